// Recognizes file paths and URLs, inside which a term does not match.
import { findMatchEnd, type TextRange } from '../text-scan.ts'

/** These scripts put no space around a path, so their letters belong to it only next to a separator or an extension. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]`
const PATH_CHARACTER = String.raw`[[\p{L}\p{M}\p{N}_.@~%+$\/\\\-]--${UNSPACED}]`
/** A word such as 里 or 下的 after a separator resumes the sentence. */
const UNSPACED_SEGMENT = String.raw`(?![里中的和与是这]|下[的面有]|目录)${UNSPACED}+`
const EXTENSION = String.raw`\.(?:[cm]?[jt]sx?|json[cl5]?|ya?ml|toml|ini|conf|cfg|env|lock|xml|html?|s?css|less|vue|svelte|mdx?|rst|txt|[ct]sv|log|sql|proto|graphql|py|ipynb|rb|go|rs|java|kts?|scala|swift|cs|cc|[ch](?:pp)?|php|lua|dart|exs?|sh|ps1|bat|tf|gradle|properties|png|jpe?g|gif|svg|webp|pdf|docx?|xlsx?|pptx?|zip|gz|tgz|jar|exe|dll|com|org|net|io|dev|cn)`
const URL_PATTERN = String.raw`(?:[A-Za-z]{2,20}:\/\/|www\.|git@)(?:[[!-~]--[<>"'\x60\)\]]]|(?<=[\/=#])${UNSPACED_SEGMENT})+`
const CANDIDATE = new RegExp(
  String.raw`(?<url>${URL_PATTERN})|(?:[A-Za-z]:(?=[\/\\])|(?<!${UNSPACED})${UNSPACED}+(?=\/${UNSPACED}|${EXTENSION}\b))?(?:${PATH_CHARACTER}|(?<=[\/\\][\d_.\-]{0,12})${UNSPACED_SEGMENT})+`,
  'gv',
)
const FILE_NAME = new RegExp(`${EXTENSION}$`)
/** `Node.js` and `Vue.js` are products. */
const PRODUCT_NAME = /^[A-Z][A-Za-z\d]*\.js$/
const ROOT_SEGMENT = /^(?:~|\.{1,2}|[A-Za-z]:|[$%@.][\w%-]+)$/
const SOURCE_DIRECTORY =
  /^(?:src|libs?|docs?|tests|packages|apps|pkg|cmd|internal|bin|dist|scripts|components|node_modules|vendor|crates|services|modules)$/
const CONVENTIONAL_FILE_NAME = /^(?:[A-Z][a-z]+file|README|LICENSE|CHANGELOG|CODEOWNERS)$/
const NON_WHITESPACE = /\S*/y
const WHITESPACE = /\s/

/** Whether `candidate` is a path, and not alternatives such as `and/or`. `before` is the character that precedes it. */
function isPath(candidate: string, before: string): boolean {
  const segments = candidate.split(/[/\\]/)
  const [firstSegment = '', lastSegment = ''] = [segments[0], segments.at(-1)]
  if (segments.length === 1) return FILE_NAME.test(candidate) && !PRODUCT_NAME.test(candidate)
  // In `订单/Order`, the slash is not a root.
  if (firstSegment === '' && (segments.length > 2 || !/\p{L}/u.test(before))) return true
  return (
    before === '`' ||
    lastSegment === '' ||
    candidate.includes('\\') ||
    (/\.[a-z][a-z\d]{0,9}$/.test(lastSegment) && !PRODUCT_NAME.test(lastSegment)) ||
    CONVENTIONAL_FILE_NAME.test(lastSegment) ||
    ROOT_SEGMENT.test(firstSegment) ||
    (FILE_NAME.test(firstSegment) && !PRODUCT_NAME.test(firstSegment)) ||
    segments.slice(0, -1).some((segment) => SOURCE_DIRECTORY.test(segment)) ||
    (segments.length > 2 && /[a-z][_-][a-z]/.test(candidate))
  )
}

/** Returns the ranges of the paths and URLs in `token`, which contains no whitespace, last first. */
function findPathRanges(token: string, tokenStart: number): TextRange[] {
  if (!/[/\\]|\.\w/.test(token)) return []
  const ranges: TextRange[] = []
  for (const { 0: match, index, groups } of token.matchAll(CANDIDATE)) {
    const candidate = match.replace(/\.{1,3}$/, '')
    if (groups?.['url'] || isPath(candidate, token.charAt(index - 1)))
      ranges.push({ start: tokenStart + index, end: tokenStart + index + candidate.length })
  }
  return ranges.toReversed()
}

/** Tests matches at non-decreasing offsets. It reads only the tokens that contain one, each once. */
export class PathFilter {
  private readonly text: string
  private tokenEnd = 0
  private pathRanges: TextRange[] = []

  constructor(text: string) {
    this.text = text
  }

  /** Whether the match from `start` to `end` is only a word of a path. A name that is itself a path is not. */
  isPathFragment(start: number, end: number): boolean {
    if (start >= this.tokenEnd) this.readToken(start)
    while ((this.pathRanges.at(-1)?.end ?? Infinity) <= start) this.pathRanges.pop()
    if ((this.pathRanges.at(-1)?.start ?? Infinity) > start) return false
    const name = this.text.slice(start, end)
    return !/[./\\]/.test(name) && !CONVENTIONAL_FILE_NAME.test(name)
  }

  private readToken(offset: number): void {
    const { text } = this
    let start = offset
    while (start > this.tokenEnd && !WHITESPACE.test(text.charAt(start - 1))) start--
    this.tokenEnd = findMatchEnd(NON_WHITESPACE, text, offset)
    this.pathRanges = findPathRanges(text.slice(start, this.tokenEnd), start)
  }
}
