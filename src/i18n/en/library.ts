import { MAX_TAG_LENGTH } from '../../core/tags.ts'
import { truncateText, quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

type Name = { name: string; what: 'tag' | 'alias' }

/** Diagnostics and edit errors of libraries and their YAML. */
export const LIBRARY_EN = {
  'library.save-no-text': ({ tag }: { tag: string }) =>
    `#${tag} would have no text. Give it a body, or a text to prepend or append.`,
  'name.start': ({ name, what }: Name) => `The ${what} ${quoteExcerpt(name)} must start with a letter. Rename it.`,
  'name.characters': ({ name, what }: Name) =>
    `The ${what} ${quoteExcerpt(name)} may contain only letters, digits, "_" and "-". Rename it.`,
  'name.length': ({ name, what }: Name) =>
    `The ${what} ${quoteExcerpt(name)} may have at most ${MAX_TAG_LENGTH} characters. Shorten it.`,
  'yaml.merge-too-deep': ({ max }: { max: number }) =>
    `"<<" is nested more than ${max} deep, so it is not followed. Write the keys out.`,
  'yaml.misspelt-key': ({ key, intended }: { key: string; intended: string }) =>
    `The key ${quoteExcerpt(key)} is ignored. Write "${intended}".`,
  'yaml.comma-in-value': ({ text }: { text: string }) =>
    `${quoteExcerpt(text)} is ignored: a comma ends a value inside { }. Put the whole value in quotes.`,
  'yaml.unknown-key': ({ key, keys }: { key: string; keys: string[] }) =>
    `The key ${quoteExcerpt(key)} is not one of ${keys.join(', ')}, so it is ignored. If it is part of a body, indent it further. If it is your own key, start it with "x-".`,
  'yaml.invalid': ({ fault }: { fault: string }) => `This file is not valid YAML, so it is not loaded. ${fault}`,
  'yaml.unknown-anchor': ({ text }: { text: string }) =>
    `YAML reads ${quoteExcerpt(text)} as a reference, but no anchor has that name. If it is text, put it in quotes.`,
  'yaml.too-large':
    'The YAML references in this file expand past the limit of 16 MiB. Include shared text with a #tag instead.',
  'yaml.control-character': 'The text here has control characters, such as colour codes from a terminal. Remove them.',
  'yaml.closing-bracket': 'This closing bracket is too far left. Indent it past its key.',
  'yaml.title': ({ title }: { title: string }) =>
    `The line ${quoteExcerpt(title)} is not a key with a value. If it is a title, put "# " in front of it.`,
  'yaml.wide-indent':
    'This line is indented with tabs or wide spaces, or with no-break spaces from a web page. Indent with ordinary spaces.',
  'yaml.unclosed':
    'A quote or a bracket above is still open. Close it, or indent this line past its key if it belongs inside.',
  'yaml.text-as-syntax': ({ key }: { key: string }) =>
    `YAML reads part of this text as syntax. Write "${key}: |" and indent the text below it.`,
  'yaml.layout':
    'The layout is wrong on this line or the one before. Check the indentation, the space after each "-" and ":", and the quotes and brackets.',
  'yaml.escape':
    'Inside double quotes, a backslash starts an escape, and this one is not valid. Write "\\\\", or use single quotes.',
  'yaml.comma': 'A comma is missing or extra inside [ ] or { }. Put one comma between items, and close each bracket.',
  'yaml.too-deep': 'Lists or mappings are nested too deep here. Use fewer levels.',
  'library.not-library':
    'This file is not a library, so it is not loaded. Start with "entries:" and list each "- tag:" and "body:" below it.',
  'library.second-document': 'The text after "---" is not loaded. Move its entries into the first "entries:".',
  'library.repeated-key': ({ key }: { key: string }) => `This second "${key}:" is not loaded. Merge it into the first.`,
  'library.no-entries':
    'This file has no "entries:", so no snippet is loaded. Add that key, and list each "- tag:" and "body:" below it.',
  'library.entries-not-list':
    '"entries" is not a list, so this file is not loaded. Start each entry with "- tag:" and give it a "body:".',
  'library.duplicate-tag': ({ tag, line }: { tag: string; line: number }) =>
    `The duplicate tag ${quoteExcerpt(tag)} is skipped: line ${line} has it already. Rename or remove one.`,
  'library.entry-no-keys': 'This entry is skipped: it has no keys. Write "- tag: name" with "body:" on the next line.',
  'library.entry-repeated-key': ({ key }: { key: string }) =>
    `This entry is skipped: it has "${key}" twice. Start each new entry with "- ", or remove one.`,
  'library.entry-no-tag': 'This entry is skipped: it has no tag. Add "tag:" and one name.',
  'library.bad-tag': ({ fault }: { fault: string }) => `This entry is skipped. ${fault}`,
  'library.bad-text': ({ tag, fault }: { tag: string; fault: string }) => `${quoteExcerpt(tag)} is skipped. ${fault}`,
  'library.no-body': ({ tag }: { tag: string }) =>
    `${quoteExcerpt(tag)} is skipped: it has no body. Write "body: |" and indent the text below it.`,
  'library.lost-anchor': ({ key, tag, text }: { key: string; tag: string; text: string }) =>
    `In the ${key} of ${quoteExcerpt(tag)}, ${quoteExcerpt(text)} is read as an anchor and omitted. Write "${key}: |" and indent the text below it.`,
  'library.lost-brackets': ({ key, tag }: { key: string; tag: string }) =>
    `In the ${key} of ${quoteExcerpt(tag)}, the [ ] are read as a list and omitted. Write "${key}: |" and indent the text below it.`,
  'library.lost-comment': ({ key, tag }: { key: string; tag: string }) =>
    `In the ${key} of ${quoteExcerpt(tag)}, a line that starts with "#" is read as a comment and omitted. Write "${key}: |" and indent the text below it.`,
  'library.text-is-list': ({ key }: { key: string }) =>
    `YAML reads the ${key} as a list inside a list. Write "${key}: |" and indent the text below it.`,
  'library.text-has-brace': ({ key }: { key: string }) =>
    `YAML reads the ${key} as a mapping because it starts with "{". Write "${key}: |" and indent the text below it.`,
  'library.text-has-colon': ({ key }: { key: string }) =>
    `YAML reads the ${key} as a mapping because it contains ": ". Write "${key}: |" and indent the text below it.`,
  'library.text-has-type': ({ type, key }: { type: string; key: string }) =>
    `YAML reads ${quoteExcerpt(type)} in the ${key} as a type because it starts with "!". Write "${key}: |" and indent the text below it.`,
  'library.field-ignored': ({ key, fault }: { key: string; fault: string }) => `The ${key} is ignored. ${fault}`,
  'library.alias-not-name': ({ tag }: { tag: string }) =>
    `An alias of ${quoteExcerpt(tag)} is skipped: it is not a name. Write "aliases: [one, two]".`,
  'library.bad-alias': ({ fault }: { fault: string }) =>
    `An alias is skipped. ${fault} If you meant several aliases, put commas between them.`,
  'library.edit-reference': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} is a reference to a YAML anchor elsewhere.`,
  'library.edit-not-portable': ({ tag }: { tag: string }) =>
    `${quoteExcerpt(tag)} has comments, anchors or keys of your own that cannot be carried over to that library. Move it by hand.`,
  'library.edit-layout': 'With the YAML layout here, this edit would also change something else.',
  'library.edit-shared': ({ anchor, line }: { anchor: string; line: number }) =>
    `The anchor ${quoteExcerpt(anchor)} is used on line ${line}, which would change too.`,
  'library.hash-as-text': ({ word }: { word: string }) =>
    `${quoteExcerpt(word)} is not a known tag, so it could be text or a comment. It is read as text. Put the value in quotes, or write a comment as "# " with a space.`,
  'library.hash-as-comment': ({ word }: { word: string }) =>
    `${quoteExcerpt(word)} is a known tag, but here YAML reads it as a comment. Move it inside the body, or write a comment as "# " with a space.`,
  'library.shadowed': ({ name, tag, file, line }: { name: string; tag: string; file: string; line: number }) =>
    `#${name} is shadowed by ${quoteExcerpt(tag)} at ${file}:${line}. Rename one of them to use both.`,
  'library.comment-in-text': ({ tag, key }: { tag: string; key: string }) =>
    `In the ${key} of ${quoteExcerpt(tag)}, the text after "# " is read as a comment and omitted. If it is text, write "${key}: |" and indent the text below it. If it is a comment, move it above the key.`,
  'library.escape-in-text': ({ tag, key, escape }: { tag: string; key: string; escape: string }) =>
    `In the ${key} of ${quoteExcerpt(tag)}, ${escape} is read as an escape because of the double quotes. If you mean a backslash, use single quotes.`,
  'vars.not-mapping':
    '"vars" must have a name on each line, with its keys after it. Write, for example, "diff: { run: git diff }" below it.',
  'vars.bad-name': ({ name, max }: { name: string; max: number }) =>
    `${quoteExcerpt(name)} cannot be the name of a var. Use at most ${max} letters, digits, "_", "-" and ".", and put ": " after the name.`,
  'vars.same-name': ({ name, other }: { name: string; other: string }) =>
    `The var ${quoteExcerpt(name)} has the same normalized name as ${quoteExcerpt(other)} above it. Rename or remove one.`,
  'vars.too-many': ({ max }: { max: number }) => `It has more than ${max} vars. Split it into several snippets.`,
  'vars.no-keys': ({ name }: { name: string }) =>
    `The var ${quoteExcerpt(name)} does not say what its value is. Put "run:" before a command, "file:" before a path, "choices:" before a list or "default:" before a text, as in "${name}: { run: git diff }".`,
  'vars.bad-diff': ({ text, scopes }: { text: string; scopes: string[] }) =>
    `"diff" is ${quoteExcerpt(text)}, which is not one of ${scopes.join(', ')}. To compare with a branch, add "base".`,
  'vars.bad-exclude': ({ name, max }: { name: string; max: number }) =>
    `"exclude" of the var ${quoteExcerpt(name)} takes at most ${max} patterns, with no braces and no leading "!". List each pattern separately.`,
  'vars.two-kinds': ({ name, kind, second }: { name: string; kind: string; second: string }) =>
    `The var ${quoteExcerpt(name)} has both "${kind}" and "${second}". Remove one, or make two vars.`,
  'vars.repeated-key': ({ name, key }: { name: string; key: string }) =>
    `The var ${quoteExcerpt(name)} has "${key}" twice. Remove one.`,
  'vars.unknown-key': ({ name, key, keys }: { name: string; key: string; keys: string[] }) =>
    `The var ${quoteExcerpt(name)} has the key ${quoteExcerpt(key)}, which is not one of ${keys.join(', ')}. Correct it, or remove it.`,
  'vars.loose-text': ({ name, text }: { name: string; text: string }) =>
    `In the var ${quoteExcerpt(name)}, ${quoteExcerpt(text)} is a key with no value. Inside { }, put a space after each ":", and put a value that has a comma in quotes.`,
  'vars.text-is-list': ({ key }: { key: string }) =>
    `YAML reads ${quoteExcerpt(key)} as a list, but it must be one text. Put it in single quotes, or write "${key}: |" and indent the text below it.`,
  'vars.cut-at-hash': ({ key }: { key: string }) =>
    `In ${quoteExcerpt(key)}, YAML reads the text after "#" as a comment. If it is text, put the whole value in quotes. If it is a comment, move it to a line of its own.`,
  'vars.empty': ({ key }: { key: string }) => `"${key}" is empty. Give it a value, or remove it.`,
  'vars.escape': ({ key }: { key: string }) =>
    `In "${key}", a backslash is read as an escape because of the double quotes. Use single quotes.`,
  'vars.one-line': ({ key }: { key: string }) =>
    `"${key}" has a line break or a tab in it. Write it on one line, and in single quotes if it has a backslash.`,
  'vars.joined-lines': ({ key }: { key: string }) =>
    `YAML would join the lines of this command into one. Write "${key}: |" and indent the lines below it.`,
  'vars.curly-quotes': ({ key }: { key: string }) =>
    `"${key}" starts with a curly quote, which YAML keeps as text. Use straight quotes.`,
  'vars.too-long': ({ key, length, max }: { key: string; length: number; max: number }) =>
    `"${key}" has ${length} characters, and the maximum is ${max}. Shorten it, or move a long command into a script.`,
  'vars.placeholder-in-command': ({ name, variable }: { name: string; variable: string }) =>
    `{{${name}}} is not filled in inside a command. A command gets the snippet's own values as environment variables, so write "$${variable}" with the double quotes.`,
  'vars.bad-flag': ({ text }: { text: string }) => `"optional" cannot be ${quoteExcerpt(text)}. Write true or false.`,
  'vars.bad-trailing': ({ text }: { text: string }) =>
    `"trailing" cannot be ${quoteExcerpt(text)}. Write whole or word.`,
  'vars.bad-timeout': ({ text, max }: { text: string; max: number }) =>
    `"timeout" cannot be ${quoteExcerpt(text)}. Write a number of seconds above 0 and up to ${max}, such as 30.`,
  'vars.bad-choices': ({ name }: { name: string }) =>
    `A choice of ${quoteExcerpt(name)} is empty or is not a text. Write "choices: [one, two]", or a "label: text" on each line below "choices:".`,
  'vars.same-choice': ({ name, label }: { name: string; label: string }) =>
    `The var ${quoteExcerpt(name)} has the choice ${quoteExcerpt(label)} twice. Remove one.`,
  'vars.too-many-choices': ({ name, max }: { name: string; max: number }) =>
    `The var ${quoteExcerpt(name)} has more than ${max} choices. Remove some.`,
  'vars.unpaired': ({ tag, marker }: { tag: string; marker: string }) =>
    `In #${tag}, ${marker} has no matching marker, so it is sent as text. Open a section with {{#name}} or {{^name}}, close it with {{/name}}, and close the inner one first.`,
  'vars.unused': ({ tag, name }: { tag: string; name: string }) =>
    `#${tag} declares the var ${quoteExcerpt(name)}, but does not use it. Write {{${name}}} in the body, or remove the var.`,
  'library.comment-removed': ({ comment }: { comment: string }) => `The comment above it was removed too: ${comment}`,
  'vars.removed-unused': ({ tag, names }: { tag: string; names: string[] }) =>
    `Only the old text of #${tag} used these vars, so they were removed with their comments: ${names.map(quoteExcerpt).join(', ')}. Undo restores them.`,
  'vars.default-no-choice': ({
    tag,
    name,
    value,
    choices,
  }: {
    tag: string
    name: string
    value: string
    choices: string[]
  }) =>
    `In #${tag}, the default ${quoteExcerpt(value)} of ${quoteExcerpt(name)} is not one of its choices: ${truncateText(choices.join(', '), 200)}. Use one of them, or add it.`,
  'vars.no-effect': ({ tag, name, key }: { tag: string; name: string; key: string }) =>
    `In #${tag}, "${key}" has no effect on a var of the kind of ${quoteExcerpt(name)}. Remove it.`,
  'vars.model-changes': ({ tag }: { tag: string }) =>
    `#${tag} runs a command or reads a file or a skill, itself or through a snippet that it includes. The model cannot change, replace or remove it. The user can edit it in its library file.`,
  'vars.model-includes': ({ tag }: { tag: string }) =>
    `The text includes #${tag}, which runs a command or reads a file or a skill. The model cannot save such a snippet. Write \\#${tag} to keep it as text, or let the user save it.`,
  'vars.quote-value': ({ key }: { key: string }) =>
    `YAML reads part of this value as syntax. Put the whole value in single quotes, or write "${key}: |" on a line of its own and indent the text below it.`,
  'library.matter-unclosed':
    'The front matter that starts here is not closed. Add a line of --- between the keys and the text.',
  'library.matter-no-keys':
    'The front matter has no keys. Write each line as "key: value", such as "description: Review a change".',
  'library.matter-misplaced':
    'These keys are sent as text, because front matter is recognized only at the top of the file. Move them above the title.',
  'library.foreign-arguments': (_: unknown, { program }: Reader) =>
    `$ARGUMENTS is another tool's placeholder, and is sent unchanged. Write {{arguments}}, or read the directory with "${program} use <directory> --from claude-code".`,
  'library.markdown-one-tag': ({ tag }: { tag: string }) =>
    `This Markdown file contains one snippet, #${tag}, which is named after the file. Choose another library.`,
}
