import type { Reader } from '../reader.ts'

/** Messages of packs, the lock file and pack rules. */
export const PACKS_EN = {
  'did.sync': ({ names }: { names: string[] }) => `lock ${names.join(', ')}`,
  'did.pack-rules': ({ name }: { name: string }) => `write the rules of ${name}`,
  'pack.fetching': ({ name, source }: { name: string; source: string }) => `Fetching ${name} from ${source}…`,
  'pack.bad-url': ({ url }: { url: string }) =>
    `"${url}" is not a supported git URL. Use an https, http, ssh, git or file URL, or the path of a repository.`,
  'pack.bad-ref': ({ ref }: { ref: string }) =>
    `"${ref}" cannot be the name of a branch, a tag or a commit. Write the address as URL#ref or URL#ref:directory.`,
  'pack.bad-folder': ({ folder }: { folder: string }) =>
    `"${folder}" is not a directory inside the repository. Give its path relative to the repository root, without "..".`,
  'pack.credentials': ({ source }: { source: string }) =>
    `${source} contains a password or a token, and a project's settings are shared. Remove it from the URL, and authenticate with a git credential helper or an ssh key.`,
  'pack.no-git': 'Packs need git, and it was not found. Install git, put it on PATH, and try again.',
  'pack.git-failed': ({ said }: { said: string }) =>
    `Git could not fetch the pack. Check the address, the network and your git credentials. Git output: ${said}`,
  'pack.interrupted': 'The fetch was stopped before it finished.',
  'pack.stalled': ({ seconds }: { seconds: number }) =>
    `The fetch timed out after ${seconds} s without data from the server. Check the network and try again.`,
  'pack.too-large':
    'The pack is over a limit: 10,000 files, 64 MiB of files, or 256 MiB to download. Name one directory with URL#ref:directory, or give the pack a repository of its own.',
  'pack.no-default-branch':
    'The repository is empty or has no default branch. Push a commit, or name a branch with URL#branch.',
  'pack.no-ref': ({ ref }: { ref: string }) =>
    `The repository has no branch or tag "${ref}". Check the name after the # in the address.`,
  'pack.no-commit': ({ commit }: { commit: string }, { program }: Reader) =>
    `The repository has no commit ${commit}. If its history was rewritten, "${program} sync --update" locks the newest commit.`,
  'pack.no-folder': ({ folder, commit }: { folder: string; commit: string }) =>
    `The repository has no directory "${folder}" in commit ${commit}. Check the directory in the address.`,
  'pack.not-stored': ({ cause }: { cause: string }) =>
    `The pack could not be stored (${cause}). Check the free disk space and the permissions, and that no two of its files differ only in letter case.`,
  'pack.skipped': ({ name, count, paths }: { name: string; count: number; paths: string[] }) =>
    `Links, submodules and unsafe paths are not fetched. ${name} has ${count}: ${paths.join(', ')}${count > paths.length ? ', …' : '.'}`,
  'pack.not-replaced': ({ name, from }: { name: string; from: string }, { selectAdvice }: Reader) =>
    `${name} stays at ${from}, because the update was not confirmed.${selectAdvice('', { command: ' --yes applies it without asking.' })}`,
  'pack.state-lock-conflict': (_: unknown, { program }: Reader) =>
    `merge conflict in the lock file: run ${program} sync --update`,
  'pack.state-rules-pending': (_: unknown, { program }: Reader) => `rules await approval: run ${program} sync`,
  'pack.state-commands-pending': ({ name, count }: { name: string; count: number }, { program }: Reader) =>
    `commands and files that await approval: ${count}, listed by ${program} use ${name} --verbose`,
  'pack-tags.not-fetched': ({ tags, pack }: { tags: string[]; pack: string }, { program, selectAdvice }: Reader) =>
    `Not expanded: #${tags.join(', #')}. The locked commit of the pack ${pack} is not on this machine. ${selectAdvice(`To fetch it, run ${program} sync.`, { page: 'To fetch it, choose Fetch under Settings → Steno → Sources.' })}`,
  'pack-tags.lock-conflict': ({ tags, pack }: { tags: string[]; pack: string }, { program }: Reader) =>
    `Not expanded: #${tags.join(', #')}. The lock entry of the pack ${pack} has a merge conflict. To repair it, run ${program} sync --update.`,
  'pack-tags.untrusted': ({ tags }: { tags: string[] }, { program }: Reader) =>
    `Not expanded: #${tags.join(', #')}. A pack of this untrusted project is not on this machine. To fetch it, run ${program} trust and then ${program} sync.`,
  'pack-tags.unknown': ({ tags, pack }: { tags: string[]; pack: string }, { program, selectAdvice }: Reader) =>
    `The pack ${pack} is not on this machine, and may define #${tags.join(', #')}. ${selectAdvice(`To fetch it, run ${program} sync.`, { page: 'To fetch it, choose Fetch under Settings → Steno → Sources.' })}`,
  'lock.conflict': (_: unknown, { program }: Reader) =>
    `This lock file contains merge conflict markers. Run "${program} sync --update" to repair it with the newest commits.`,
  'lock.damaged': (_: unknown, { program }: Reader) =>
    `This lock file is not the JSON that Steno writes. Restore it from git, or delete it and run "${program} sync" to lock the newest commits.`,
  'lock.newer': 'A newer Steno wrote this lock file. Update Steno.',
  'lock.bad-pin': ({ source }: { source: string }, { program }: Reader) =>
    `The lock entry of ${source} needs a full commit hash, and a directory inside the repository if it has one. Remove this entry and run "${program} sync".`,
  'lock.twice': ({ source }: { source: string }) => `${source} is locked to two commits. Remove one of them.`,
  'lock.link': (_: unknown, { program }: Reader) =>
    `This lock file is a link to a file outside the project, so it is not used. Remove the link and run "${program} sync".`,
  'pack-rules.markers':
    'The "steno pack" markers do not pair up here. Give each pack one start marker and one end marker, each on its own line, or remove the section.',
  'pack-rules.edited': ({ name }: { name: string }, { program }: Reader) =>
    `The rules of ${name} were edited here manually, so the pack's new rules were not written. Move your own lines out of the section, delete the section with its two markers, and run "${program} sync" again.`,
  'pack-rules.too-long': ({ size }: { size: number }) =>
    `These rules take ${size} bytes, which is over the limit of 32 KiB (half of what dsh reads). Shorten them in the pack.`,
  'pack-rules.section-removed': ({ name, file }: { name: string; file: string }) =>
    `The rules of ${name} were removed from ${file}.`,
  'pack-rules.left': ({ name, file, line }: { name: string; file: string; line: number }) =>
    `The rules of ${name} stay in ${file} from line ${line}, because they were edited manually. Delete them there if you no longer want them.`,
  'pack-rules.orphaned': ({ name }: { name: string }) =>
    `These rules are from the pack ${name}, which is no longer in use. Agents still follow them. Delete the section if you no longer want them.`,
  'pack-rules.ask': ({ name, file }: { name: string; file: string }) => `Write these rules of ${name} to ${file}?`,
  'pack-rules.ask-remove': ({ name, file }: { name: string; file: string }) =>
    `${name} has no rules any more. Remove its section from ${file}?`,
  'pack-rules.written': ({ name, file }: { name: string; file: string }) => `Wrote the rules of ${name} to ${file}.`,
  'pack-rules.removed': ({ name, file }: { name: string; file: string }) =>
    `Removed the rules of ${name} from ${file}.`,
  'pack-rules.waiting': ({ name, file }: { name: string; file: string }, { program }: Reader) =>
    `The rules of ${name} in ${file} are not up to date, and nothing was written without your approval. Run "${program} sync" to read them and answer, or "${program} sync --rules" to accept them.`,
  'confirm.yes': 'Yes',
  'confirm.no': 'No',
  'confirm.prompt': ({ question }: { question: string }) => `${question} [y/N]`,
  'sync.help': 'Fetch the locked commits of the packs in use, and offer their rules',
  'sync.help-update': 'Show what changed in the newest commits, and lock them on confirmation',
  'sync.help-dry-run': 'Show the changes, and write no lock file and no rules',
  'sync.help-yes': 'Apply the update of a pack without asking',
  'sync.help-rules': 'Write the rules of the packs without asking',
  'sync.none': (_: unknown, { program }: Reader) => `No pack is in use here. Add one with "${program} use <git URL>".`,
  'sync.unknown': ({ name, names }: { name: string; names: string[] }) =>
    `No pack named "${name}" is in use here.${names.length > 0 ? ` The packs are: ${names.join(', ')}.` : ''}`,
  'sync.current': ({ name, commit }: { name: string; commit: string }) => `${name} is ready, at ${commit}.`,
  'sync.fetched': ({ name, commit }: { name: string; commit: string }) => `Fetched ${name} at ${commit}.`,
  'sync.pinned': ({ name, commit }: { name: string; commit: string }) => `Fetched ${name} and locked it to ${commit}.`,
  'sync.updated': ({ name, from, commit }: { name: string; from: string; commit: string }) =>
    `Updated ${name} from ${from} to ${commit}.`,
  'sync.ask-update': ({ name, from, commit }: { name: string; from: string; commit: string }) =>
    `Update ${name} from ${from} to ${commit}?`,
  'sync.ask-lock': ({ name, commit }: { name: string; commit: string }) => `Lock ${name} to ${commit}?`,
  'sync.would-update': ({ name, from, commit }: { name: string; from: string; commit: string }) =>
    `${name} would be updated from ${from} to ${commit}.`,
  'sync.would-lock': ({ name, commit }: { name: string; commit: string }) => `${name} would be locked to ${commit}.`,
  'sync.not-updated': ({ name, commit }: { name: string; commit: string }) =>
    `${name} was not updated to ${commit}, because the update was not confirmed. --dry-run shows the changes, and --yes applies them without asking.`,
  'sync.summary': 'Summary of all changes',
  'sync.truncated': ({ shownCount, lineCount }: { shownCount: number; lineCount: number }) =>
    `Only the first ${shownCount} of ${lineCount} lines are shown. To read them all, decline, and update under Settings → Steno → Sources or with dsh-steno in a terminal.`,
  'sync.shadows': ({ name, file }: { name: string; file: string }) => `Shadows your ${name} in ${file}`,
  'sync.shadowed': ({ names }: { names: string[] }) => `Shadows your ${names.join(', ')}`,
  'sync.failed': ({ name, cause }: { name: string; cause: string }) => `${name} was not synced. ${cause}`,
  'sync.untrusted': (_: unknown, { program }: Reader) =>
    `This project is not trusted, so nothing is fetched for it. Read its .dsh/steno directory, then run "${program} trust" and "${program} sync".`,
  'sync.rules-failed': ({ name, cause }: { name: string; cause: string }) =>
    `The rules of ${name} were not written. ${cause}`,
  'sync.incomplete': ({ names }: { names: string[] }) =>
    `The sync is not complete for: ${names.join(', ')}. The steps that succeeded were kept.`,
  'sync.not-compared': ({ name }: { name: string }) =>
    `The old commit of ${name} could not be read, so all of its content is listed as added.`,
  'sync.no-changes': 'No snippet, skill, term, rule or command has changed.',
  'sync.snippets': 'Snippets:',
  'sync.skills': 'Skills and their files:',
  'sync.terms': 'Terms:',
  'sync.rules': 'Rules:',
  'sync.commands': 'Commands and files, which need separate approval:',
  'sync.more': ({ count }: { count: number }, { program }: Reader) =>
    `${count} more not shown. Next time, "${program} sync --update --verbose" lists every change.`,
  'sync.help-verbose': 'Show every change',
  'pack-rules.same-name': ({ name }: { name: string }) =>
    `Two packs are named ${name}, and each needs a section of its own. Give one of them another "name" in the settings.`,
  'sync.unsound': (_: unknown, { program }: Reader) =>
    `A settings file or a lock file has an error, so some packs may be missing. Fix it and run "${program} sync" again.`,
}
