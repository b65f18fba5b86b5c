import { formatCount, quoteExcerpt } from '../../core/text.ts'
import { formatTagList } from '../lists.ts'
import type { Reader } from '../reader.ts'

/** Help text, usage errors, and messages that several features share. */
export const COMMANDS_EN = {
  'help.usage': ({ program }: { program: string }) => `Usage: ${program} <command> [options]`,
  'help.command-usage': ({ line }: { line: string }) => `Usage: ${line} [options]`,
  'help.every-command': 'Every command takes --json and --help.',
  'help.start': ({ program }: { program: string }) =>
    `New here? "${program} init" writes starter snippets, and "${program} list" shows them.`,
  'help.subject-snippets': 'Snippets: type #tag, and the model gets its text',
  'help.subject-terms': 'Glossary: the model learns what your words mean',
  'help.subject-rules': 'Rules: what the model should always do',
  'help.subject-session': 'For one dsh session',
  'help.subject-sharing': 'Teams and other tools',
  'help.subject-files': 'Your files',
  'help.steno': 'Manage Steno snippets, terms and rules',
  'help.remember': 'Save a rule to AGENTS.md, after you confirm its scope',
  'help.expand': 'Show a text as the model would get it; - reads stdin',
  'help.preview': 'Show what one tag sends',
  'help.list': 'List the snippets',
  'help.search': 'Find snippets by name, pinyin or text',
  'help.add': 'Create or update a snippet',
  'help.remove': 'Remove a snippet',
  'help.pause': 'Send #tags as typed in this dsh session',
  'help.resume': 'Expand #tags again in this dsh session',
  'help.term-list': 'List the terms that apply here',
  'help.term-show': 'Show one term',
  'help.term-add': 'Create or update a term',
  'help.term-remove': 'Remove a term',
  'help.term-mute': 'Stop explaining one term, in all your projects',
  'help.term-unmute': 'Explain a muted term again',
  'help.term-use': 'Choose whether a task glossary applies',
  'help.mute': 'Explain no terms in this dsh session; for one, see term mute',
  'help.unmute': 'Explain terms again in this dsh session',
  'help.rule-list': 'List the learned rules',
  'help.rule-add': "Save a rule, by default in the project's AGENTS.md",
  'help.rule-remove': 'Remove a rule',
  'help.review': 'List the pending suggestions of rules and terms',
  'help.review-accept': 'Save a suggestion, by default in the suggested scope',
  'help.review-skip': 'Skip a suggestion permanently',
  'help.import': "Import another tool's snippets or glossaries; with no path, list what is found",
  'help.check': 'List problems as file:line: message; fails on errors',
  'help.paths': 'Show which files are read, and every problem in them',
  'help.init': 'Write or update the starter snippets; keeps your edits',
  'option.json': 'Print the result as JSON',
  'option.help': 'Show this help',
  'option.session': 'The dsh session; needed outside dsh',
  'option.alias': 'Set the aliases; may be repeated, and "" clears them',
  'option.var': 'Give a placeholder a value; may be repeated',
  'option.library': 'Use this library',
  'option.project-library': "Use the project's library",
  'option.limit': 'Show at most this many (default: 10)',
  'option.description': 'Set the description',
  'option.prepend': 'Set the text that goes before the whole message',
  'option.append': 'Set the text that goes after the whole message',
  'option.stdin': 'Read the body from standard input',
  'option.project-glossary': "Use the project's glossary",
  'option.glossary': 'Use this glossary; a new name creates a task glossary',
  'option.project-rules': 'This project: AGENTS.md at its root',
  'option.local': "Just me: AGENTS.local.md at the project's root",
  'option.global': "Everywhere: AGENTS.md in dsh's home",
  'option.from': ({ tools }: { tools: string[] }) => `One of ${tools.join(', ')}`,
  'option.import-library': 'The library or glossary (default: named after the source)',
  'option.import-project': "Write into the project's shared files",
  'option.dry-run': 'Report, and write nothing',
  'option.dir': 'Where to write core.yaml (default: your personal directory)',
  'option.lang': "The snippets' language (default: that of these messages)",
  'usage.see-help': ({ command }: { command: string }) => `See ${command} --help.`,
  'usage.no-command': ({ word, near }: { word: string; near: string[] }) =>
    `There is no command ${quoteExcerpt(word)}.${near.length > 0 ? ` Did you mean ${near.map(quoteExcerpt).join(' or ')}?` : ''}`,
  'usage.needs-subcommand': ({ group, names }: { group: string; names: string[] }) =>
    `${group} needs a subcommand: ${names.join(', ')}.`,
  'usage.no-option': ({ option }: { option: string }) =>
    `There is no option ${quoteExcerpt(option)}. If it is text, put -- before the text.`,
  'usage.takes-no-value': ({ option }: { option: string }) => `${option} takes no value.`,
  'usage.needs-value': ({ option }: { option: string }) =>
    `${option} needs a value. If the value starts with a dash, write ${option}=value.`,
  'usage.missing': ({ name, missing }: { name: string; missing: string }) => `${name} needs ${missing}.`,
  'usage.missing-in-shell': ({ name, missing }: { name: string; missing: string }) =>
    `${name} needs ${missing}. In a shell, put quotes around anything that starts with #.`,
  'usage.extra': ({ name, extra }: { name: string; extra: string }) => `${name} does not take ${quoteExcerpt(extra)}.`,
  'usage.extra-alternative': ({ name, extra, alternative }: { name: string; extra: string; alternative: string }) =>
    `${name} does not take ${quoteExcerpt(extra)}. Did you mean "${alternative}"?`,
  'usage.var': ({ pair }: { pair: string }) => `--var takes name=value, not ${quoteExcerpt(pair)}.`,
  'usage.body-twice': 'Give the body as words or with --stdin, not both.',
  'usage.not-both': ({ first, second }: { first: string; second: string }) =>
    `Give --${first} or --${second}, not both.`,
  'usage.stdin-not-utf8': 'Standard input is not UTF-8. Convert it first.',
  'usage.no-stdin': 'There is no standard input here. Type the text itself.',
  'arguments.shape': ({ cause, shape }: { cause: string; shape: string[] }) =>
    `${cause} The arguments are { ${shape.join(', ')} }.`,
  'arguments.unknown': ({ name, meant }: { name: string; meant: string }) =>
    `There is no argument ${quoteExcerpt(name)}${meant && `; write "${meant}"`}.`,
  'check.clean': ({ snippets, terms }: { snippets: number; terms: number }) =>
    `No problems in ${formatCount(snippets, 'snippet')} and ${formatCount(terms, 'term')}.`,
  'check.failed': ({ errors, problems }: { errors: number; problems: number }) =>
    `${formatCount(errors, 'error')} among ${formatCount(problems, 'problem')}.`,
  'paths.directory': ({ path }: { path: string }) => `Working directory: ${path}`,
  'paths.root': ({ path }: { path: string }) => `Project root: ${path}`,
  'paths.settings': ({ path }: { path: string }) => `Settings: ${path}`,
  'paths.libraries': 'Libraries, highest priority first:',
  'paths.glossaries': 'Glossaries, highest priority first:',
  'paths.none': 'none',
  'paths.not-loaded': 'not loaded',
  'paths.library': ({ name, snippets }: { name: string; snippets: number }) =>
    `${name}, ${formatCount(snippets, 'snippet')}`,
  'paths.terms': ({ terms }: { terms: number }) => formatCount(terms, 'term'),
  'paths.elsewhere': 'for other workspaces',
  'origin.config': 'config',
  'origin.environment': 'environment',
  'origin.project': 'project',
  'origin.personal': 'personal',
  'init.wrote': ({ file }: { file: string }) => `Wrote ${file}.`,
  'init.wrote-library': ({ file, example }: { file: string; example: string }) => `Wrote ${file}. Try it: ${example}`,
  'init.renewed': ({ file, tags }: { file: string; tags: string[] }, { program }: Reader) =>
    `Updated the starters that you had not edited in ${file}: ${formatTagList(tags, ', ')}. To get the old ones back, run "${program} undo".`,
  'init.not-renewed': ({ cause }: { cause: string }) =>
    `Your starters are from an earlier release, and send raw git output. They could not be updated: ${cause}`,
  'init.exists': ({ file }: { file: string }, { selectAdvice }: Reader) =>
    `Every starter tag exists already, so nothing was added to ${file}.${selectAdvice('', { command: ' To get a fresh copy, choose another directory with --dir.' })}`,
  'init.not-loaded': ({ file }: { file: string }) =>
    `${file} is not loaded here. List its directory in "libraries", or use .dsh/steno in a project.`,
  'import.found-snippets': ({ path, tool, count }: { path: string; tool: string; count: number }) =>
    `${path}  (${tool}, ${formatCount(count, 'snippet')})`,
  'import.found-terms': ({ path, tool, count }: { path: string; tool: string; count: number }) =>
    `${path}  (${tool}, ${formatCount(count, 'term')})`,
  'import.how-to-take': (_: unknown, { program }: Reader) =>
    `Import one with "${program} import <path>". With --dry-run, it only reports.`,
  'import.nothing-found': "Nothing was found in the other tools' default locations. Give a file or a directory.",
  'import.report-renamed': ({ name, why }: { name: string; why: string }) =>
    `renamed${name && ` ${quoteExcerpt(name)}`}. ${why}`,
  'import.report-changed': ({ name, why }: { name: string; why: string }) =>
    `changed${name && ` ${quoteExcerpt(name)}`}. ${why}`,
  'import.report-skipped': ({ name, why }: { name: string; why: string }) =>
    `skipped${name && ` ${quoteExcerpt(name)}`}. ${why}`,
  'import.added-snippets': ({ file, count }: { file: string; count: number }) =>
    `Added ${formatCount(count, 'snippet')} to ${file}.`,
  'import.added-terms': ({ file, count }: { file: string; count: number }) =>
    `Added ${formatCount(count, 'term')} to ${file}.`,
  'import.would-add-snippets': ({ file, count }: { file: string; count: number }) =>
    `Would add ${formatCount(count, 'snippet')} to ${file}.`,
  'import.would-add-terms': ({ file, count }: { file: string; count: number }) =>
    `Would add ${formatCount(count, 'term')} to ${file}.`,
  'import.nothing-added': 'Nothing to add.',
  'import.known': ({ count }: { count: number }) => `Already there: ${count}.`,
  'import.failed': 'Nothing there could be imported.',
  'import.applies-with': ({ file }: { file: string }) => `Its terms apply wherever ${file} does.`,
  'import.terms-not-read-back': ({ source, file }: { source: string; file: string }, { selectAdvice }: Reader) =>
    `The terms of ${source} would not parse correctly in ${file}. Choose another glossary${selectAdvice('', { command: ' with --library' })}.`,
  'page.gone': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} is no longer in its file. What you typed is kept here.`,
  'page.no-file': 'That file is no longer there.',
  'page.bad-name': ({ name }: { name: string }) =>
    `The name ${quoteExcerpt(name)} is not valid. Give a name of up to 64 letters, digits, spaces, "_" and "-".`,
  'page.exists': ({ file }: { file: string }) => `${file} exists already. Choose another name.`,
  'page.no-workspace': 'There is no such dsh workspace.',
  'page.no-session': 'There is no such dsh session.',
  'page.no-operation': 'There is no such operation. Reload the page.',
  'chat.read-as-options': ({ options }: { options: string }) =>
    `Read as options: ${options}. To keep them in the text, put -- in front of it.`,
  'chat.cut-short': 'The output was truncated. Use /steno search, or dsh-steno in a terminal.',
  'notice.more': ({ count }: { count: number }, { program }: Reader) =>
    `${count} more. List them all with ${program} check.`,
  'notice.glossary': ({ names }: { names: string[] }) => `Glossary: ${names.join(', ')}`,
  'notice.rule': 'A saved rule',
  'notice.failed': ({ cause }: { cause: string }) => `Steno failed: ${cause}`,
  'notice.sent-as-typed': ({ cause }: { cause: string }) =>
    `The message was sent as typed, because Steno failed: ${cause}`,
  'permit.ask': ({ summary, file, text }: { summary: string; file: string; text: string }) =>
    `Steno would ${summary} in ${file}, outside the workspace${text ? `: ${text}` : '.'}`,
  'permit.read-only': ({ file }: { file: string }) =>
    `Nothing was written to ${file}: this dsh session is read-only. Do not write it another way; the user can run /steno.`,
  'permit.rejected': ({ file }: { file: string }) =>
    `Nothing was written to ${file}: it was not approved. Do not write it another way; the user can run /steno.`,
  'permit.unanswered': ({ file }: { file: string }) =>
    `Nothing was written to ${file}: it is outside the workspace, and nobody answered to approve it. Do not write it another way; the user can run /steno.`,
  'tool.needs-term': 'write needs "term", and for a new term "definition" or "refersTo".',
  'tool.mute-takes-no-term': ({ action }: { action: string }) =>
    `${action} applies to all terms, so omit "term". For one term, the user can type /steno term ${action} <name>.`,
  'tool.rewritten': ({ name }: { name: string }) =>
    `You have rewritten ${quoteExcerpt(name)} twice in a row. Ask the user what they mean by it before writing it again.`,
  problem: ({ problem }: { problem: string }) => problem,
  'import.on-line': ({ line }: { line: number }) => `${line}: `,
  'page.no-provider': ({ provider, providers }: { provider: string; providers: string[] }) =>
    `dsh has no provider ${quoteExcerpt(provider)}. Choose one of these: ${providers.join(', ')}.`,
  'paths.features': 'In this dsh:',
  'paths.tested-dsh': ({ version }: { version: string }) => `Steno was tested with dsh up to ${version}.`,
  'feature.rejected': ({ description, cause }: { description: string; cause: string }) =>
    `${description} dsh rejected the registration: ${cause}`,
  'feature.shell': 'Snippets can run commands.',
  'feature.no-shell': 'This dsh has no shell service, so the output of commands is omitted from snippets.',
  'feature.files': 'Snippets can read files.',
  'feature.no-files': 'This dsh has no file service, so the contents of files are omitted from snippets.',
  'feature.history': 'Steno can search past dsh sessions for habits.',
  'feature.no-history':
    "This dsh does not list its past sessions, so /steno habits reads only other agents' histories.",
  'feature.workspaces': 'The settings page can open each workspace.',
  'feature.no-workspaces':
    'This dsh does not list its workspaces, so the settings page shows only your personal files.',
  'feature.commands': 'Slash commands work.',
  'feature.no-commands':
    'This dsh has no slash commands, so /steno and /remember do not work. Use dsh-steno in a terminal.',
  'feature.tools': "The model can use Steno's tools.",
  'feature.no-tools': 'This dsh does not support plugin tools, so the model cannot look up or save snippets and terms.',
  'feature.model': 'Steno can ask the model to detect rules and terms.',
  'feature.no-model': 'This dsh does not let plugins call the model, so Steno suggests no rules or terms.',
  'feature.permissions': 'Steno can read the permission mode.',
  'feature.no-permissions':
    'This dsh does not tell Steno its permission mode, so each write by the model needs your approval.',
  'feature.approvals': 'Steno can ask you to approve a write.',
  'feature.no-approvals': 'This dsh cannot ask for approval, so Steno refuses each write that needs it.',
  'feature.questions': 'Steno can ask you questions.',
  'feature.no-questions': 'This dsh cannot ask you questions, so remember: saves nothing. Use /steno rule add.',
  'feature.skills': "The model can read Steno's skill.",
  'feature.no-skills': 'This dsh does not support plugin skills, so the model has no guide to Steno.',
  'feature.page': 'The web page is served.',
  'feature.no-page': 'This dsh has no web page, so there is no # menu, preview or settings page.',
  'option.strict': 'Fail on warnings too',
  'check.failed-strict': ({ errors, problems }: { errors: number; problems: number }) =>
    `Errors and warnings: ${errors} among ${formatCount(problems, 'problem')}.`,
  'check.nothing': (_: unknown, { program }: Reader) =>
    `There is nothing to check: no snippet, term or rule was found. To check a directory, give its path. To start, run "${program} init".`,
  'check.nothing-in': ({ path }: { path: string }) =>
    `There is nothing to check in ${path}. A pack contains .yaml libraries, .md snippets, a glossary directory or rules.md.`,
  'paths.files': ({ count }: { count: number }) => `${formatCount(count, 'file')}, read in place`,
}
