import { quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

/** Diagnostics and edit errors of glossaries. */
export const GLOSSARY_EN = {
  'glossary.bad-name': ({ name, max }: { name: string; max: number }) =>
    `${quoteExcerpt(name)} is skipped: a name has 1 to ${max} characters. Rename it.`,
  'glossary.no-meaning': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} is skipped: no meaning is given. Add a line "- definition: …" or "- refers to: …".`,
  'glossary.duplicate': ({ name, line }: { name: string; line: number }) =>
    `${quoteExcerpt(name)} is skipped: it is a duplicate of the term on line ${line}. Merge the two.`,
  'glossary.no-terms':
    'No term was found in this file. Write each as a heading with a paragraph, as "**name**: meaning", or in a table with the columns Term and Meaning.',
  'glossary.terms-read': ({ names, more }: { names: string[]; more: number }) =>
    `Read as terms: ${names.map((name) => quoteExcerpt(name)).join(', ')}${more > 0 ? `, and ${more} more` : ''}.`,
  'glossary.whole-names': ({ name, count }: { name: string; count: number }) =>
    `${count} names such as ${quoteExcerpt(name)} match only as a whole, because too few of this file's names are in both English and Chinese. If each half is a name, put one half in brackets, as in "Batch (批次)".`,
  'glossary.read-as-prose': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} is not read as a term, because the headings beside it are groups. If it is one, start its text with "**Definition**:".`,
  'glossary.read-as-section': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} is not read as a term, because it is a usual title for other text. If it is one, start its text with "**Definition**:".`,
  'glossary.read-as-label': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} is not read as a term, because it is a usual label for a note. If it is one, make it a heading with "- definition: …" under it.`,
  'glossary.read-as-maintenance': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} is not read as a term, because its section is about maintaining the file. If it is one, move it to another section.`,
  'glossary.more-skipped': ({ count }: { count: number }, { program }: Reader) =>
    `Other lines that are not read as terms: ${count}. "${program} check" lists them.`,
  'glossary.no-column': ({ name, key }: { name: string; key: string }) =>
    `The table of ${quoteExcerpt(name)} has no column for ${quoteExcerpt(key)}. Add the column manually, or omit that field.`,
  'glossary.group-is-term': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} has no terms under it now, so it reads as a term itself. Remove it too if it is not a term.`,
  'glossary.no-heading': 'This line is under no term, so it is ignored. Put "## name" above it.',
  'glossary.misspelt-header': ({ key }: { key: string }) => `${quoteExcerpt(key)} is ignored. Write "> workspace:".`,
  'glossary.repeated-field': ({ key, name }: { key: string; name: string }) =>
    `${quoteExcerpt(key)} is given twice for ${quoteExcerpt(name)}, and this value is used. Merge the two.`,
  'glossary.misspelt-field': ({ key, intended }: { key: string; intended: string }) =>
    `${quoteExcerpt(key)} is read as a custom field. Write "${intended}" if you meant that.`,
  'glossary.unknown-status': ({ value, name, statuses }: { value: string; name: string; statuses: string[] }) =>
    `${quoteExcerpt(value)} is an unknown status, so ${quoteExcerpt(name)} is treated as in use. Write one of ${statuses.join(', ')}.`,
  'glossary.not-yes-or-no': ({ value }: { value: string }) =>
    `${quoteExcerpt(value)} is not yes or no, and is read as yes. Write yes or no.`,
  'glossary.not-field':
    'This line is not a field, so it is ignored. Indent it to continue the field above, or write it as "- key: value".',
  'glossary.save-no-meaning': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} needs a definition or a "refers to". Give one of them.`,
  'glossary.edit-term': ({ name }: { name: string }) =>
    `${quoteExcerpt(name)} would not parse as given, or would change another term.`,
  'glossary.edit-removal': ({ name }: { name: string }) => `Removing ${quoteExcerpt(name)} would change another term.`,
  'glossary.edit-header': 'That name or workspace would not parse as given. Remove commas and brackets.',
  'glossary.same-meaning': ({ name, at }: { name: string; at: string }) =>
    `${quoteExcerpt(name)} is also at ${at}, with the same meaning. You can remove one of them.`,
  'glossary.other-meaning': ({ name, at }: { name: string; at: string }) =>
    `${quoteExcerpt(name)} has a different meaning at ${at}, which has priority. Rename one to use both, or remove one.`,
  'glossary.name-clash': ({ name, other, at }: { name: string; other: string; at: string }) =>
    `The name ${quoteExcerpt(name)} conflicts with ${quoteExcerpt(other)} at ${at}, which has priority. Use it for only one term.`,
  'glossary.alias-clash': ({ name, other, at }: { name: string; other: string; at: string }) =>
    `The alias ${quoteExcerpt(name)} conflicts with ${quoteExcerpt(other)} at ${at}, which has priority. Use it for only one term.`,
  'glossary.near-name': ({ name, other, at }: { name: string; other: string; at: string }) =>
    `${quoteExcerpt(name)} differs by one character from ${quoteExcerpt(other)} at ${at}. If they are one term, make one an alias.`,
  'glossary.partial-workspace': ({ value, cwd }: { value: string; cwd: string }) =>
    `${quoteExcerpt(value)} is only part of a directory name in ${cwd}. dsh-term-dict would apply this glossary here, but Steno matches whole path segments. Write the whole name if it should apply.`,
  'glossary.unused-field': ({ key }: { key: string }) =>
    `"glossary.fields" names ${quoteExcerpt(key)}, which no term has. Check its spelling.`,
}
