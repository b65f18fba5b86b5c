import { isAbbreviationOf } from './names.ts'
import { isUpperCase, splitAtSlashes } from './terms.ts'

/** One spelling of a name. Its words are separated by single spaces. */
export interface TermSpelling {
  text: string
  /**
   * The constraint on the matched text: upper case apart from a plural suffix, an inner capital, or exact, as for
   * `--force`.
   */
  constraint: 'upper-case' | 'camel-case' | 'literal' | undefined
  /** The length of the plural suffix. */
  suffixLength: number
}

/** A word boundary without a space, as in `orderLine` and `AI导入`. */
const WORD_BOUNDARY = /(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\p{sc=Han})|(?<=\p{sc=Han})(?=[A-Za-z])/gu

const normalizeSeparators = (name: string): string =>
  (/[^\S ]|[_-]|  /.test(name) ? name.replace(/[\s_-]+/g, ' ') : name).trim()

/** Returns the literal spelling of a name. */
export function createExactSpelling(name: string): TermSpelling {
  if (/^[_-]|[_-]$/.test(name)) return { text: name, constraint: 'literal', suffixLength: 0 }
  return { text: normalizeSeparators(name), constraint: isUpperCase(name) ? 'upper-case' : undefined, suffixLength: 0 }
}

/** Returns the derived spellings: as an identifier, in the plural, and the parts of `词条/词目` or `灰度（发布）`. */
export function deriveSpellings(name: string, exact: TermSpelling): TermSpelling[] {
  const { text, constraint } = exact
  const spellings: TermSpelling[] = []
  if (constraint === 'literal') return spellings
  if (name.length > 3 && name.endsWith('的')) spellings.push(createExactSpelling(name.slice(0, -1).trim()))
  if (/^[\u4e00-\u9fa5]+$/.test(name)) return spellings

  const isAscii = !/[^ -~]/.test(name)
  if (!isAscii || name.includes('(')) {
    const parts = [
      ...splitAtSlashes(name),
      name.replace(/ ?[(（].*[)）]$/, ''),
      name.normalize('NFC'),
      name.normalize('NFD'),
    ]
    const [, fullName = '', abbreviation = ''] = /^(.+) \(([A-Z][A-Z\d]+)\)$/.exec(name) ?? []
    if (isAbbreviationOf(abbreviation, fullName)) parts.push(abbreviation)
    for (const part of new Set(parts))
      if (part !== name && part.trim() !== '') spellings.push(createExactSpelling(part.trim()))
  }
  if (text.includes(' ')) {
    // Without a capital inside, "no table" would be found in "notable". Chinese needs no space beside a Latin word.
    const joined = text.replaceAll(' ', '')
    spellings.push({
      text: joined,
      constraint: constraint ?? (/[a-z] [a-z]/i.test(text) ? 'camel-case' : undefined),
      suffixLength: 0,
    })
  }
  const splitText = isAscii && !/[a-z][A-Z]/.test(text) ? text : text.replace(WORD_BOUNDARY, ' ')
  if (splitText !== text) spellings.push({ text: splitText, constraint, suffixLength: 0 })
  if (!(constraint ? /[A-Z\d]{2}$/ : /[a-z]{3}$/i).test(text)) return spellings

  const pluralSuffix = constraint ? 's' : /[^aeiou]y$/i.test(text) ? 'ies' : /(?:[sxz]|[cs]h)$/i.test(text) ? 'es' : 's'
  const pluralize = (spelling: TermSpelling): TermSpelling => ({
    text: (pluralSuffix === 'ies' ? spelling.text.slice(0, -1) : spelling.text) + pluralSuffix,
    constraint: spelling.constraint,
    suffixLength: constraint ? 1 : 0,
  })
  return spellings.concat(pluralize(exact), spellings.map(pluralize))
}
