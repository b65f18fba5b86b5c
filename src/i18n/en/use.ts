import { MAX_TAG_LENGTH } from '../../core/tags.ts'
import { formatCount, quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

/** Messages of configured sources. */
export const USE_EN = {
  'help.use': 'Read a directory, a file or a git pack in place; with no argument, list the sources',
  'help.unuse': 'Stop reading a source; its files stay',
  'option.use-project': "Add it to the project's settings, for the whole team",
  'option.use-name': "The source's name, as in #name:tag",
  'option.use-allow-commands': 'Approve its current commands',
  'option.use-verbose': 'Show the whole report and every command',
  'option.unuse-project': "Remove it from the project's settings",
  'did.use': ({ name }: { name: string }) => `use ${name}`,
  'did.unuse': ({ name }: { name: string }) => `stop using ${name}`,
  'use.project-key': ({ key, keys }: { key: string; keys: string[] }) =>
    `${quoteExcerpt(key)} is ignored, because a project's settings may contain only ${keys.join(' and ')}. Put it in your own settings.json.`,
  'use.pack-in-libraries': (_: unknown, { program }: Reader) =>
    `"libraries" takes only paths, so a git URL in it is not read. Remove it there, and run "${program} use <URL>".`,
  'use.too-many': ({ max }: { max: number }) =>
    `The directories here contain more than ${max.toLocaleString('en')} files, so the rest are not read. Use a smaller directory.`,
  'use.bad-from': ({ name, format, tools }: { name: string; format: string; tools: string[] }) =>
    `The source ${quoteExcerpt(name)} is not read, because its "from" is ${quoteExcerpt(format)}, which is not a supported format. Write one of: ${tools.join(', ')}.`,
  'use.not-fetched': ({ name }: { name: string }, { program, selectAdvice }: Reader) =>
    `The pack ${quoteExcerpt(name)} is not on this machine yet. ${selectAdvice(`To get it, run ${program} sync.`, { page: 'To fetch it, choose Fetch under Settings → Steno → Sources.' })}`,
  'use.not-fetched-untrusted': ({ name }: { name: string }, { program }: Reader) =>
    `This project uses the pack ${quoteExcerpt(name)}, which is not on this machine. To get it, run ${program} trust and then ${program} sync.`,
  'use.outside-project': ({ name }: { name: string }) =>
    `The source ${quoteExcerpt(name)} is outside the project, so it is not read. Move it into the project, or make it a pack.`,
  'use.missing': ({ name }: { name: string }, { program, selectAdvice }: Reader) =>
    `The source ${quoteExcerpt(name)} does not exist. Restore it, or ${selectAdvice(`remove it from the list with "${program} unuse".`, { page: 'remove it under Settings → Steno → Sources.' })}`,
  'use.import-only': ({ name }: { name: string }, { program }: Reader) =>
    `${quoteExcerpt(name)} has a format that cannot be read in place. Import it with "${program} import".`,
  'use.cannot-remove': ({ name, source, file }: { name: string; source: string; file: string }, { program }: Reader) =>
    `${name} comes from the source ${source}, which Steno never writes. Remove it in ${file}, or run "${program} unuse ${source}".`,
  'use.cannot-remove-from-pack': ({ name, source }: { name: string; source: string }, { program }: Reader) =>
    `${name} comes from the pack ${source}. Remove it in that repository and run "${program} sync --update", or run "${program} unuse ${source}".`,
  'use.copy-has-commands': ({ tag, source }: { tag: string; source: string }, { program }: Reader) =>
    `#${tag} runs commands or reads files, and your own copy would do so without approval. Approve them first with "${program} use ${source} --allow-commands", or edit it on the settings page.`,
  'use.own-copy': ({ name, source }: { name: string; source: string }) =>
    `${name} comes from the source ${source}, which Steno never writes. So this is now your own copy, and later changes in the source do not reach it.`,
  'use.project-copy': ({ name, source }: { name: string; source: string }) =>
    `${name} comes from the source ${source}, which Steno never writes. So this is now the project's copy, and later changes in the source do not reach it.`,
  'use.copy-needs-project': (
    { name, source, option }: { name: string; source: string; option: string },
    { selectAdvice }: Reader,
  ) =>
    `Nothing was saved. ${name} comes from the project's source ${source}, which has priority over your files, so a personal copy would have no effect here. ${selectAdvice(`To override it, save it in the project's files.`, { command: `To override it in this project, add --project. To make your own for other projects, add ${option}.`, model: 'To override it, pass project: true.' })}`,
  'use.documentation':
    "This is the repository's documentation, so it is not a snippet. To use it, move it to another directory.",
  'use.copy-shadowed': ({ tag, own }: { tag: string; own: string }) =>
    `In this project #${tag} still expands to the project's text. Type #${own} for yours, or save it in the project's library.`,
  'use.copy-omits-aliases': ({ names }: { names: string[] }) =>
    `The original is not trusted, so these aliases were not copied: ${names.join(', ')}. Add those that you want.`,
  'use.already-read': ({ path }: { path: string }) => `Steno reads ${path} already, so it needs no "use".`,
  'use.not-in-project': ({ path }: { path: string }, { selectAdvice }: Reader) =>
    `${path} is outside the project, so your teammates would not have it. ${selectAdvice('Add it for yourself', { command: 'Omit --project' })}, or give a git URL.`,
  'use.bad-name': ({ name }: { name: string }) =>
    `The name ${quoteExcerpt(name)} is not valid. A source's name starts with a letter, and contains at most ${MAX_TAG_LENGTH} letters, digits, "-" and "_".`,
  'use.name-taken': ({ name }: { name: string }) => `A source named ${name} already exists. Choose another name.`,
  'use.not-read': ({ file }: { file: string }, { program }: Reader) =>
    `The source is listed in ${file}, but Steno does not read that file here. Run "${program} paths" to see why.`,
  'use.nothing-there': ({ path }: { path: string }, { program, selectAdvice }: Reader) =>
    `No snippet or term was found in ${path}, so it is not used. If these are another tool's files, ${selectAdvice(`run "${program} use <path> --from <tool>".`, { command: 'name it with --from.' })}`,
  'use.in-project-folder': ({ source }: { source: string }) =>
    `This repository has no snippet or term at its root, but it has a .dsh/steno directory. To use that directory, give the address ${source}`,
  'use.no-source': ({ name, names }: { name: string; names: string[] }) =>
    `No source is named ${quoteExcerpt(name)}.${names.length > 0 ? ` These are in use: ${names.join(', ')}.` : ''}`,
  'use.shadowed': ({ count, names }: { count: number; names: string[] }) =>
    `Snippets with a higher priority shadow ${count} of its tags. To use its snippets, add its name as a prefix: ${names.map((name) => `#${name}`).join(', ')}.`,
  'use.overlaps': ({ name, count, tag }: { name: string; count: number; tag: string }) =>
    `The count omits ${formatCount(count, 'snippet')} that ${name} already loads from the same files, such as #${tag}.`,
  'use.everywhere': ({ name }: { name: string }, { program, selectAdvice }: Reader) =>
    `It applies in all your projects. For this project only, ${selectAdvice('remove it and add it for this project.', { command: `run "${program} unuse ${name}", and then use it with --project.` })}`,
  'use.yaml-below': 'A library is read only at the top level of the directory. Move this file there.',
  'use.other-kind': ({ tool }: { tool: string }) =>
    `This file is not read, because a project's source must resolve to the file type that ${tool} uses for prompts. Give it that extension, or fix the link.`,
  'use.other-file': 'This file is neither a .yaml library nor a .md snippet.',
  'use.holds': ({
    snippets,
    skills,
    terms,
    rules,
  }: {
    snippets: number
    skills: number
    terms: number
    rules: number
  }) =>
    [
      ...(snippets > 0 || skills + terms + rules === 0 ? [formatCount(snippets, 'snippet')] : []),
      ...(skills > 0 ? [formatCount(skills, 'skill')] : []),
      ...(terms > 0 ? [formatCount(terms, 'term')] : []),
      ...(rules > 0 ? [formatCount(rules, 'rule')] : []),
    ]
      .join(', ')
      .replace(/, (?!.*, )/, ' and '),
  'use.state-untrusted': 'not trusted, so it cannot replace yours',
  'use.state-not-fetched': (_: unknown, { program }: Reader) => `not fetched: run ${program} sync`,
  'use.state-missing': 'not found',
  'use.in-use': 'In use, highest priority first:',
  'use.none': (_: unknown, { program }: Reader) =>
    `No source is in use. To add one, run "${program} use <directory, file or git URL>".`,
  'use.could-use': 'Found on this machine. To read one in place, run:',
  'use.commands-wait': ({ name, count }: { name: string; count: number }, { program }: Reader) =>
    `Steno asks for approval before it first runs or reads what this source declares (${count} in all). To see them, run "${program} use ${name} --verbose". To approve them all, run "${program} use ${name} --allow-commands".`,
  'use.added': ({ name, file, holds }: { name: string; file: string; holds: string }) =>
    `Now using ${name}: ${holds}. It is listed in ${file}.`,
  'use.was-used': ({ name, file, holds }: { name: string; file: string; holds: string }) =>
    `${name} is in use: ${holds}. It is listed in ${file}.`,
  'use.try': ({ tag }: { tag: string }) =>
    `Try #${tag} in a message. An edit to the source applies to your next message.`,
  'use.try-pack': ({ tag }: { tag: string }, { program }: Reader) =>
    `Try #${tag} in a message. The pack stays at this commit until you run "${program} sync --update".`,
  'use.removed': ({ name, file }: { name: string; file: string }) =>
    `${name} is no longer used. It was removed from ${file}, and its own files are unchanged.`,
  'use.rules-wait': (_: unknown, { program }: Reader) =>
    `This pack has rules. To read them and add them to AGENTS.md, run "${program} sync".`,
  'use.not-allowed': ({ what, name }: { what: string; name: string }, { program, selectAdvice }: Reader) =>
    `The source ${name} has not been allowed to run or read ${quoteExcerpt(what)}.${selectAdvice(` To allow it, run "${program} use ${name} --allow-commands".`, { page: ' To allow it, send the tag again and choose Allow.', model: '' })}`,
}
