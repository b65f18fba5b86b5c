import { formatCount, quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

/** Diagnostics and results of imports from external formats. */
export const IMPORT_EN = {
  'import.include-as-text': ({ name }: { name: string }) =>
    `${name} stays as text, because a tag does not expand in code, a URL or a word.`,
  'import.fixed-default': ({ name }: { name: string }) =>
    `{{${name}}} is replaced by its default, because a placeholder cannot have that default at that position.`,
  'import.dollar-in-code': ({ written }: { written: string }) => `${written} is in code, so it stays as text.`,
  'import.dollar-as-text': ({ written }: { written: string }) =>
    `${written} is read as a price, because the command uses no argument with the number before it.`,
  'import.dollar-as-argument': ({ written, place, name }: { written: string; place: number; name: string }) =>
    `${written} is read as argument ${place}, {{${name}}}.`,
  'import.argument-unused': ({ position, name }: { position: number; name: string }) =>
    `The text does not use argument ${position}, so the value of {{${name}}} follows the text.`,
  'import.field-constraints': ({ name, keys }: { name: string; keys: string[] }) =>
    `Steno does not check these constraints of {{${name}}}: ${keys.join(', ')}.`,
  'import.field-name': ({ name }: { name: string }) =>
    `The field ${quoteExcerpt(name)} is omitted, because its name is reserved or invalid. Rename it.`,
  'import.bad-fields':
    '"fields:" is not a valid YAML mapping, so the template stays as text. Write each field as an indented "name:" with its settings below it.',
  'import.bad-template':
    'The template stays as text, because it is not valid Handlebars, or a condition ends inside a block such as <append>. Check that each {{#if}} and each block is closed in order.',
  'import.template-as-text': ({ expression }: { expression: string }) =>
    `${quoteExcerpt(expression)} stays as text, because Steno has no equivalent of this Handlebars expression.`,
  'import.template-loop': ({ name }: { name: string }) =>
    `The {{#each ${name}}} block is sent once, with the whole value of {{${name}}}.`,
  'import.dropped-settings': ({ keys }: { keys: string[] }) =>
    `These settings are omitted, because Steno does not use them: ${keys.join(', ')}.`,
  'import.not-contextive': 'This file has no "contexts:", so it is not a Contextive glossary.',
  'import.not-followed': 'Files under "imports:" are not read. Import that file too.',
  'import.context-paths': 'The terms of this context are no longer limited to its paths.',
  'import.context-extras': "The context's own vision statement and meta are omitted.",
  'import.image': 'This match inserts an image, and a snippet contains only text.',
  'import.variables-too-long': ({ max }: { max: number }) =>
    `The variables of this match add more than ${max} characters.`,
  'import.cursor': 'The cursor mark $|$ is omitted.',
  'import.form-choices': ({ name, choices }: { name: string; choices: string[] }) =>
    `{{${name}}} now takes any text. It was one of: ${choices.join(', ')}.`,
  'import.variable-loop': ({ max }: { max: number }) =>
    `This match uses variables more than ${max} times, or in a loop.`,
  'import.missing-match': ({ trigger }: { trigger: string }) =>
    `This match uses the match ${quoteExcerpt(trigger)}, which is in none of these files. Import both files together.`,
  'import.variable-type': ({ name, type }: { name: string; type: string }) =>
    `{{${name}}} is now a placeholder that you fill. It was a variable of the type ${quoteExcerpt(type)}.`,
  'import.regex': ({ regex }: { regex: string }) =>
    `The pattern ${regex} is now a tag, with a placeholder for each named group.`,
  'import.no-trigger': 'This match had no trigger, so Steno chose a tag for it.',
  'import.case': "The text no longer follows the trigger's letter case.",
  'import.not-espanso': 'This file has no "matches:", so it is not an espanso match file.',
  'import.several-documents': 'This file contains several YAML documents. Remove the "---" between them.',
  'import.shell-as-text': 'The shell commands in this snippet stay as text, and are not run.',
  'import.inject': 'The <inject> block is now appended to the message, once.',
  'import.too-many-files': ({ folder, max }: { folder: string; max: number }) =>
    `${folder} contains more than ${max} files. Specify a subdirectory.`,
  'import.outside-project':
    'This link resolves outside the project, so it is not read. If you trust it, import it by its own path.',
  'import.too-much-text': ({ max }: { max: number }) =>
    `One import reads at most ${max} characters. Import fewer files at a time.`,
  'import.unused-glossary': ({ count, path }: { count: number; path: string }, { program }: Reader) =>
    `This glossary has ${formatCount(count, 'term')}, and Steno does not use it yet. To copy it into the project's Steno directory, run ${program} import "${path}".`,
  'import.bad-csv':
    'A double quote that opens in this row is not closed. Close it, or save the file from the spreadsheet again.',
  'import.no-columns': 'No header row identifies the term and meaning columns. Add a first row such as "Term,Meaning".',
  'import.missing-path': ({ path }: { path: string }) => `${path} does not exist. Check the path.`,
  'import.which-tool': ({ path, tools }: { path: string; tools: string[] }, { program, selectAdvice }: Reader) =>
    `${path} could be from any of these tools: ${tools.join(', ')}. ${selectAdvice(`Name one with "${program} import <path> --from <tool>".`, { command: 'Specify one with --from.' })}`,
  'import.unknown-tool': (_: unknown, { program, selectAdvice }: Reader) =>
    `Steno cannot tell which tool this file is from. Import it by itself, ${selectAdvice(`with "${program} import <path> --from <tool>".`, { command: 'with --from.' })}`,
  'import.escaped-include': ({ written }: { written: string }) =>
    `${written} stays as text. To include your snippet of that name, remove the backslash before it.`,
  'import.no-text': 'This entry has no text.',
  'import.braces':
    'Steno cannot write the braces and backslashes in this entry with the same meaning. Add it manually.',
  'import.alias-not-added': ({ tag }: { tag: string }) =>
    `#${tag} has this text already, so this alias is not added to it.`,
  'import.same-name': ({ tag }: { tag: string }) => `This name becomes #${tag}, which the snippet has already.`,
  'import.illegal-tag': ({ tag }: { tag: string }) =>
    `The new name is #${tag}, because the old name is not a valid tag.`,
  'import.tag-taken': ({ tag, wanted }: { tag: string; wanted: string }) =>
    `The new name is #${tag}, because #${wanted} is taken.`,
  'import.no-definition': 'This term has no definition.',
  'import.bad-term-name': 'A term cannot have this name. Rename it and import again.',
  'import.alias-taken': ({ alias }: { alias: string }) =>
    `The alias ${quoteExcerpt(alias)} is omitted, because another term has it.`,
  'import.term-exists': ({ alias }: { alias: string }) =>
    `The alias ${quoteExcerpt(alias)} is omitted, because the term is there already.`,
  'import.term-marks': ({ name }: { name: string }) =>
    `The new name is ${quoteExcerpt(name)}, because a name cannot contain Markdown syntax or similar symbols.`,
  'import.term-taken': ({ name }: { name: string }) =>
    `The new name is ${quoteExcerpt(name)}, because the old name already has another meaning.`,
  'import.aliases-split': ({ list }: { list: string }) =>
    `An alias with a comma is split into several. The aliases are now: ${list}`,
  'import.file-mentions': ({ paths }: { paths: string[] }) =>
    `These stay as text, because they name no file of this project that is safe to attach: ${paths.join(', ')}.`,
  'import.file-attached': ({ file }: { file: string }) => `The file ${file} is now sent with this snippet.`,
  'import.skill': ({ skill }: { skill: string }) =>
    `This snippet now loads the skill ${quoteExcerpt(skill)} from dsh. Install the skill there if it is missing.`,
  'import.runs-command': ({ name }: { name: string }) =>
    `This match runs a shell command for {{${name}}}. Approve commands to import it.`,
  'import.runs-script': ({ name }: { name: string }) =>
    `This match runs a script for {{${name}}}. Add it manually, with a "run" var.`,
  'import.other-shell': ({ shell }: { shell: string }) =>
    `This match has a command for ${quoteExcerpt(shell)}, and only commands for sh or bash are imported. Add it manually.`,
  'import.command-needs-tool': ({ command, variable }: { command: string; variable: string }) =>
    `The command ${quoteExcerpt(command)} will not run, because only the other tool sets $${variable}. Add it manually.`,
  'import.command-value': ({ command }: { command: string }) =>
    `The command ${quoteExcerpt(command)} will not run, because Steno cannot give it its values as plain text. Add it manually.`,
  'import.commands-added': ({ tag }: { tag: string }) => `#${tag} was imported before, and now runs its commands.`,
  'import.commands-listed':
    'These files have the commands below. Read them. To approve them, import again with --allow-commands.',
  'import.commands-allowed': 'With --allow-commands, each command below runs whenever you use its snippet.',
  'import.commands-changed':
    'The commands have changed since they were listed. Go back, open the import again, and read the new list.',
  'import.bad-vars': ({ vars, choices, command }: { vars: number; choices: number; command: number }) =>
    `A snippet can have ${vars} vars, ${choices} choices in a list, and ${command} characters but no placeholder in a command. This entry does not fit. Add it manually.`,
  'import.argument-attached': ({ name }: { name: string }) =>
    `If {{${name}}} names a file of the project that git does not ignore, that file is sent with this snippet.`,
  'import.editor-variable': ({ written, name }: { written: string; name: string }) =>
    `${written} came from the editor. It is now {{${name}}}, which you fill.`,
  'import.editor-references': ({ references }: { references: string[] }) =>
    `These stay as text, and add no tool or file to the message: ${references.join(', ')}.`,
  'import.open-brace': 'A "!{" or "@{" is not closed, so it stays as text. Add the missing "}".',
  'import.bad-toml': 'This file is not valid TOML. Check the quotes and backslashes on this line.',
  'import.not-gemini': 'This file has no text under "prompt", so it is not a Gemini command.',
  'import.no-prompt-columns':
    'No header row identifies the name and prompt columns. Add a first row such as "name,prompt".',
  'import.dropped-columns': ({ keys }: { keys: string[] }) =>
    `These columns are omitted, because Steno does not use them: ${keys.join(', ')}.`,
  'import.extra-cells':
    'A comma or another separator splits a text in this row into more cells. Put that text in double quotes.',
  'import.entry-runs': 'This snippet runs a command or reads a file. Approve commands to import it.',
  'import.tag-taken-as-written': ({ tag, wanted }: { tag: string; wanted: string }) =>
    `The new name is #${tag}, because #${wanted} is taken. A snippet that includes #${wanted} gets the other one.`,
  'import.document': 'This file is a document of the repository, and not a prompt.',
  'import.other-markdown':
    'The tool does not read this Markdown file as a prompt. If it is one, pass its path separately.',
  'import.other-tool': (_: unknown, { program, selectAdvice }: Reader) =>
    `This file is not in the format of the tool that is read here. ${selectAdvice(`Import it by itself, with "${program} import <path>".`, { command: 'Pass its path separately, without --from.' })}`,
  'import.other-kind': 'Steno reads no prompts from this kind of file.',
  'import.empty-file': 'This file is empty.',
  'import.terms-or-rules':
    'This file contains terms or rules, so it is not a snippet. To import a glossary, pass its path separately.',
  'import.cause-skipped': ({ count, example, why }: { count: number; example: string; why: string }) =>
    `${count} skipped (${example}${count > 1 ? ', …' : ''}): ${why}`,
  'import.cause-renamed': ({ count, example, why }: { count: number; example: string; why: string }) =>
    `${count} renamed (${example}${count > 1 ? ', …' : ''}): ${why}`,
  'import.cause-changed': ({ count, example, why }: { count: number; example: string; why: string }) =>
    `${count} changed (${example}${count > 1 ? ', …' : ''}): ${why}`,
  'import.more-causes': ({ count }: { count: number }) =>
    `Other causes: ${count}. Add --verbose to see every diagnostic.`,
  'import.see-verbose': 'Add --verbose to see every diagnostic.',
  'import.commands-counted': ({ count }: { count: number }) =>
    `These files have ${formatCount(count, 'command')}, and this import approves none. Read them with --dry-run --verbose. To approve them, import again with --allow-commands.`,
  'import.option-allow-commands': 'Approve the commands of the imported snippets (--dry-run --verbose lists them)',
  'import.option-verbose': 'Show every diagnostic and command, and not a summary',
  'import.updated': ({ tag }: { tag: string }) => `#${tag} was imported before, and now has the source's new text.`,
  'import.edited': ({ tag }: { tag: string }) =>
    `You have edited #${tag}, so it was not modified. To take the source's text, remove #${tag} and import again.`,
  'import.unrecorded': ({ tag }: { tag: string }) =>
    `#${tag} has another text, and you may have edited it, so it was not modified. To take the source's text, remove or rename #${tag} and import again.`,
  'import.commands-differ': ({ tag }: { tag: string }) =>
    `The source of #${tag} has new commands, so it was not modified. Read them, and approve them to update it.`,
  'import.not-writable': ({ tag }: { tag: string }) =>
    `#${tag} is in a library that Steno does not write to, so it is not updated.`,
  'import.updated-snippets': ({ file, count }: { file: string; count: number }) =>
    `Updated ${formatCount(count, 'snippet')} in ${file}.`,
  'import.would-update-snippets': ({ file, count }: { file: string; count: number }) =>
    `Would update ${formatCount(count, 'snippet')} in ${file}.`,
  'import.term-updated': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} was imported before, and now has the source's new text.`,
  'import.term-edited': ({ name }: { name: string }) =>
    `You have edited ${quoteExcerpt(name)}, so it was not modified. To take the source's text, remove the term and import again.`,
  'import.updated-terms': ({ file, count }: { file: string; count: number }) =>
    `Updated ${formatCount(count, 'term')} in ${file}.`,
  'import.would-update-terms': ({ file, count }: { file: string; count: number }) =>
    `Would update ${formatCount(count, 'term')} in ${file}.`,
  'import.kept': ({ count }: { count: number }) => `Not modified: ${count}.`,
  'import.option-personal': "Write into your own files, even if the source is the project's",
  'import.project-or-personal': (_: unknown, { selectAdvice }: Reader) =>
    selectAdvice('Choose one destination.', { command: 'Give either --project or --personal, and not both.' }),
  'import.library-full': (
    { file, count, max }: { file: string; count: number; max: number },
    { selectAdvice }: Reader,
  ) =>
    `${file} would have ${count} snippets, and the maximum for a library is ${max}. Nothing was imported. Import fewer files at a time, each part ${selectAdvice('into another library', { command: 'with its own --library' })}.`,
}
