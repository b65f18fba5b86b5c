// Parses a list of globs without a YAML parser. In YAML, an unquoted `*.ts` is an alias, `!a` a tag and `{a,b}` a mapping.

const COMMENT = /^\s*#.*|(?<=["'\]])\s+#.*|\s#[^"']*$/
const EMPTY_VALUE = /^(?:|~|null|[|>][+-]?)$/
const SURROUNDING_QUOTES = /^["'`“”‘’]+|["'`“”‘’]+$/g

const WORD = /(?:\{[^{}]*\}|\S)+/g
const CONJUNCTION = /^(?:and|or|&|和|或|与|以及)$/i
/** Matches a word that has a wildcard, or ends like a directory or a file name. */
const COMPLETE_GLOB = /\*|(?:\/|\.[a-z]\w*)["'`”’]?$/i

/** A file name can contain a space, so spaces separate the words of `item` only if each is a complete glob. */
function splitAtSpaces(item: string): string[] {
  const words = (item.match(WORD) ?? []).filter((word) => !CONJUNCTION.test(word))
  return words.length > 0 && words.every((word) => COMPLETE_GLOB.test(word)) ? words : [item]
}

/** Splits `text` at each comma and semicolon outside braces, and at line breaks. Surrounding quotes are removed. */
export function splitGlobs(text: string): string[] {
  const items: string[] = []
  let [start, depth] = [0, 0]
  for (const { 0: char, index } of `${text}\n`.matchAll(/[{},;，；、\n]/g)) {
    if (char === '{') depth++
    else if (char === '}') depth = Math.max(0, depth - 1)
    else if (depth === 0 || char === '\n') {
      items.push(text.slice(start, index))
      ;[start, depth] = [index + 1, 0]
    }
  }
  return items
    .flatMap(splitAtSpaces)
    .map((item) => item.trim().replace(SURROUNDING_QUOTES, '').trim())
    .map((item) => (item.includes('{') ? item.replace(/[,，] */g, ',') : item))
    .filter((item) => item !== '')
}

/** Parses the raw front matter value of a key: a block list, a flow list, or a string with separators. */
export function parseGlobList(rawValue: string): string[] {
  const text = rawValue
    .split('\n')
    .map((line) =>
      line
        .replace(COMMENT, '')
        .trim()
        .replace(/^-(?:\s+|$|(?=["'*]))/, ''),
    )
    .filter((line) => !EMPTY_VALUE.test(line))
    .map((line) => (line.includes('"') ? line.replace(/\\(["\\])/g, '$1') : line))
    .join('\n')
  return splitGlobs(text.replace(/^\[([^]*)\]$/, '$1'))
}
