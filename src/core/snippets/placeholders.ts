import { execAt, matchesAt, type TextRange } from '../text-scan.ts'

const BUILT_IN_NAMES = [
  'now.date',
  'now.time',
  'now.weekday',
  'now.yesterday',
  'now.weekStart',
  'project.name',
  'project.path',
  'git.branch',
] as const
export type BuiltInName = (typeof BUILT_IN_NAMES)[number]

export function isBuiltInName(name: string): name is BuiltInName {
  return BUILT_IN_NAMES.some((builtIn) => builtIn === name)
}

/** The placeholder that receives all trailing text. It defaults to an empty string. */
export const ARGUMENTS_PLACEHOLDER = 'arguments'

/** `${{ github.ref }}`, `style={{color: 'red'}}` and `<p style={{top:0}}>`, but not `${{price}}` or `--level={{n:3}}`. */
const LITERAL_BRACES =
  /(?<=\$)\{\{(?:\s|[\w-]+\.)|(?<==)\{\{(?:\s+[\w-]+\s*:|[\w-]+:[\s'"])|(?<=<[A-Za-z][^<>]{0,200}\s\w{1,40}=)\{\{[\w-]+:/y

/** Whether the braces at `offset` in a body belong to another language, and so are literal text. */
export function isLiteralBraces(text: string, offset: number): boolean {
  return matchesAt(LITERAL_BRACES, text, offset)
}

/** The source of a pattern for a placeholder's name. */
export const PLACEHOLDER_NAME = String.raw`[\p{L}\p{M}\p{Nd}_.\-]+`

const PLACEHOLDER_START = new RegExp(String.raw`\{\{\s*(${PLACEHOLDER_NAME})\s*(?:([:：])|\}\})`, 'uy')

export interface Placeholder extends TextRange {
  name: string
  fallback: string | undefined
}

/** Parses `pair` as `{{name}}` or `{{name:default}}`. Returns `undefined` for other text or a rejected name. */
export function parsePlaceholder(
  text: string,
  pair: TextRange,
  isAcceptedName: (name: string) => boolean = () => true,
): Placeholder | undefined {
  const [, name, colon] = execAt(PLACEHOLDER_START, text, pair.start) ?? []
  if (name === undefined || !isAcceptedName(name)) return undefined
  let { end } = pair
  if (!colon) return { start: pair.start, end, name, fallback: undefined }
  // A default may end in braces of its own, as in {{shape:{a}}}.
  const fallbackStart = PLACEHOLDER_START.lastIndex
  const fallbackText = text.slice(fallbackStart, end - 2)
  for (
    let openBraceCount = fallbackText.split('{').length - fallbackText.split('}').length;
    openBraceCount > 0 && text[end] === '}';
    openBraceCount--
  )
    end++
  return { start: pair.start, end, name, fallback: text.slice(fallbackStart, end - 2).trim() }
}
