import { hasChinese, splitAtSlashes, splitAliases } from './terms.ts'

interface TermNames {
  name: string
  aliases: string[]
}

export const ALIASES_IN_BRACKETS = /[(（]\s*(?:alias(?:es)?|aka|[别別][名称稱])\s*[:：]/i
export const NUMBERING_PREFIX =
  /^(?:\d{1,3}(?:\.\d{1,3})*(?:[.)] +|[、）] *|\.(?=\p{sc=Han}))|\d{1,2}(?:\.\d{1,3})+ +(?=[\p{Lu}\p{sc=Han}])|[一二三四五六七八九十]{1,3}、 *|[(（]\d{1,3}[)）] *)/u
const SURROUNDING_EMOJI =
  /^(?:\p{Extended_Pictographic}|\ufe0f|\u200d| )+|(?:\p{Extended_Pictographic}|\ufe0f|\u200d| )+$/gu
/** A qualifier in brackets, in the other script, that is not an alias. */
const ANNOTATION =
  /^(?:[已仅]|[待可旧原非不即如指见](?:$| |[!-~])|待(?:定|确认|补充|实现)|可选$|[旧原][称名版]|不(?:推荐|再|是|含)|见[上下]|[名动]词$|默认$|核心$|重要$|(?:noun|verb|optional|deprecated|legacy|v?\d+(?![a-z\d]).*)$)|[，。；：=→]/i
const MAX_ANNOTATION_LENGTH = 30
const BILINGUAL_NAME = /^(?:([A-Za-z][ -~]*) (\p{sc=Han}+)|(\p{sc=Han}+) ([A-Za-z][ -~]*))$/u

/** Strips links, anchors, emphasis, images and numbering from a name or a label. Text in backticks is kept. */
export function stripNameMarkup(raw: string): string {
  const simpleName = /^(\*\*|_|)(\p{L}[\p{L}\d-]*(?: [\p{L}\d-]+)*)\1$/u.exec(raw)?.[2]
  if (simpleName !== undefined) return simpleName
  const text = raw
    .replace(/^(\*\*[^.。*]{1,30})[.。]\*\*$/, '$1')
    .replace(/<\/?(?:a|span|b|i|em|strong|code|sup|br)\b[^<>]*>|\{#[^{}]*\}|\[\^[^[\]]*\]/gi, ' ')
    .replace(/\[([^[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\])/g, '$1')
    .replace(/`([^`]*)`|\\([^\w\s])|\*\*|~~/g, '$1$2')
    .replace(/\s+/g, ' ')
    .replace(SURROUNDING_EMOJI, '')
  const withoutEmphasis = raw.includes('`')
    ? text
    : text.replace(/(?<![^ (（])(\*|__?)(\S(?:.*?\S)?)\1(?![^ )）:：])/g, '$2')
  return withoutEmphasis
    .replace(NUMBERING_PREFIX, '')
    .replace(/ ?[:：]$/, '')
    .replace(/^["“「【]([^"“「【]+)["”」】]$/, '$1')
}

/** Whether the letters of the abbreviation start the full name and occur in it in order, as in MR, K8s and repo. */
export function isAbbreviationOf(abbreviation: string, fullName: string): boolean {
  const [letters, text] = [abbreviation.toLowerCase().replace(/[^a-z]/g, ''), fullName.toLowerCase()]
  if (
    letters.length < 2 ||
    abbreviation.length >= fullName.length ||
    /[^!-~]/.test(abbreviation) ||
    letters[0] !== text[0]
  )
    return false
  let offset = 0
  return letters.split('').every((letter) => (offset = text.indexOf(letter, offset) + 1) > 0)
}

/** Whether an upper-case abbreviation matches the full name by a looser rule, as in XML, XSS, TX and 2FA. */
function isAcronymOf(abbreviation: string, fullName: string): boolean {
  if (!/^(?=.*[A-Z].*[A-Z])[A-Z\d]{2,6}$/.test(abbreviation) || abbreviation.length >= fullName.length) return false
  const initials =
    fullName
      .replace(/\bcross/gi, 'x')
      .match(/\b(?!ex)[a-z]|(?<=\be)x/gi)
      ?.join('')
      .toUpperCase() ?? ''
  return initials.includes(abbreviation.replace(/\d/g, '')) || abbreviation === `${fullName[0]?.toUpperCase()}X`
}

/** Splits a name such as `Batch 批次` into its English and Chinese parts. */
export function splitBilingualName(name: string): string[] {
  return BILINGUAL_NAME.exec(name)?.slice(1).filter(Boolean) ?? []
}

/** Whether the text in brackets after a name is an alias, and not a qualifier such as "legacy". */
function isAliasOf(bracketText: string, name: string): boolean {
  if (ANNOTATION.test(bracketText)) return false
  if (hasChinese(bracketText) !== hasChinese(name)) return bracketText.length <= (hasChinese(bracketText) ? 10 : 50)
  return (
    isAbbreviationOf(bracketText, name) ||
    isAbbreviationOf(name, bracketText) ||
    isAcronymOf(bracketText, name) ||
    isAcronymOf(name, bracketText)
  )
}

/**
 * Parses the names in a heading, a bold lead or a table cell. A short qualifier is kept, since it may distinguish two
 * terms.
 */
export function parseTermNames(raw: string): TermNames {
  const plainName = stripNameMarkup(raw.replace(/ ([*_])[(（][^()（）]*[)）]\1$/, ''))
  if (!/[(（《/／,.]| or | aka /.test(plainName)) return { name: plainName, aliases: [] }
  const bookTitle = /^《(.+)》$/.exec(plainName)?.[1]
  if (bookTitle) return { name: bookTitle, aliases: splitBilingualName(bookTitle) }
  const [, baseName, bracketText] = /^([^(（]+?) ?[(（]([^()（）]+)[)）]$/.exec(plainName) ?? []
  const aliasList = bracketText?.replace(
    /^\s*(?:alias(?:es)?|a\.?k\.?a\.?|also(?: called| known as)?|or|[别別][名称稱]|[简又也][称叫])(?:\s*[:：]|\s|(?<=\p{sc=Han}))/iu,
    '',
  )
  const bracketAliases = splitAliases(aliasList ?? '').filter(
    (alias) => aliasList !== bracketText || isAliasOf(alias, baseName ?? ''),
  )
  const name =
    baseName && (bracketAliases.length > 0 || (bracketText?.length ?? 0) > MAX_ANNOTATION_LENGTH) ? baseName : plainName
  const parts = (baseName ?? plainName)
    .split(/ \/ |(?<=\w) \/(?=\p{sc=Han})|(?<=\S)\/ | or (?=\p{Lu})| a\.?k\.?a\.? |(?<=\w \w+), (?=\w+ \w)/u)
    .flatMap(splitAtSlashes)
  return { name, aliases: [...(parts.length > 1 ? parts.filter(Boolean) : []), ...bracketAliases] }
}
