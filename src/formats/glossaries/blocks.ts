import { stripNameMarkup } from '../../core/glossaries/names.ts'
import type { MarkdownFileLine } from '../../core/markdown/file-lines.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { measureIndent, stripTrailingComment, THEMATIC_BREAK } from './fields.ts'
import { resolveLabelFieldId } from './label-patterns.ts'

/** A name or label at the start of a line. The range includes any parenthesized suffix. */
interface LeadingLabel extends TextRange {
  rawText: string
  /** The name without markup. */
  label: string
  /** The field id, if this is a field label. */
  id: string
  /** `plain` lacks markup or a colon, and is therefore the most ambiguous. */
  style: 'bold' | 'code' | 'italic' | 'plain'
  valueStart: number
}

/** A paragraph, list item, table, code block, block quote or thematic break. */
export interface GlossaryBlock {
  kind: 'text' | 'table' | 'code' | 'quote' | 'rule'
  firstLine: MarkdownFileLine
  lines: MarkdownFileLine[]
  /** The list marker with its surrounding whitespace. Empty for a paragraph. */
  bullet: string
  indent: number
  lead: LeadingLabel | undefined
  /** True if no blank line separates it from the previous block. */
  isAttached: boolean
}

/** The markers of a heading inside a list item count as part of the bullet. */
const BULLET = /^\s*(?:[-*+]\s+(?:#{2,6} +)?|[•－＊·]\s*|\d{1,3}(?:[.)]\s+|、\s*))/
const LINK = String.raw`\]\((?:[^()\s]|\([^()\s]*\)){0,500}\)`
const NAME_PATTERNS = {
  bold: String.raw`\*\*(?!\s)(?:[^*]|\*(?!\*)){1,500}\*\*|__[^_]{1,200}__|\[\*\*[^*]{1,200}\*\*${LINK}|<(?:b|strong)>[^<]{1,200}</(?:b|strong)>`,
  code: String.raw`\x60[^\x60]{1,200}\x60|\[[^[\]]{1,200}${LINK}|《[^《》]{1,100}》`,
  italic: String.raw`_[^_]{1,40}_|\*[^*\s][^*]{0,39}\*`,
}
const NAME = `(?:${NAME_PATTERNS.bold})|(${NAME_PATTERNS.code})|(${NAME_PATTERNS.italic})`
const ANCHOR = String.raw`(?:<a [^<>]{0,200}>(?:</a>)?\s*)?`
const ALTERNATE_NAMES = String.raw`(?: ?[/／] ?(?:${NAME_PATTERNS.bold}|${NAME_PATTERNS.code})){0,5}`
const BRACKETS = String.raw`(?: ?[*_]?[(（][^()（）]{1,120}[)）][*_]?)?`
const MARKED_NAME = new RegExp(`^(${ANCHOR})((?:${NAME})${ALTERNATE_NAMES}${BRACKETS})`)
const SEPARATOR = /^(?:\s{0,9}(?:[:：]|[—–―]{1,2}|－)\s*|\s{1,9}(?:--?|=|→)\s+)/
const ENDS_WITH_COLON = /[:：] ?(?:\*\*?|__?|<\/\w+>)$/
const PLAIN_NAME = /^([^\s:：*`[>|#][^:：。，,;；!?*`[]{0,59}?)(?: ?：\s*|:(?:\s+|$|(?=\p{sc=Han}))| [—–-] +| ?——\s*)/u
const TABLE_DELIMITER_ROW = /^\s*\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*(?:\|\s*)?$/

function parseLeadingLabel(
  { text, start }: MarkdownFileLine,
  column: number,
  nextLine: MarkdownFileLine | undefined,
): LeadingLabel | undefined {
  const content = text.includes('-->') ? stripTrailingComment(text.slice(column)) : text.slice(column)
  const createLabel = (
    style: LeadingLabel['style'],
    nameOffset: number,
    rawText: string,
    length: number,
  ): LeadingLabel => {
    const label = stripNameMarkup(rawText)
    const nameStart = start + column + nameOffset
    return {
      style,
      rawText,
      label,
      id: resolveLabelFieldId(label),
      start: nameStart,
      end: nameStart + rawText.length,
      valueStart: start + (length < content.length ? column + length : text.length),
    }
  }
  const [markedMatch, anchor = '', rawText = '', code, italic] = MARKED_NAME.exec(content) ?? []
  if (markedMatch === undefined) {
    const [plainMatch, name] = PLAIN_NAME.exec(content) ?? []
    // In `A _basket_ holds two things: …`, the colon ends no name.
    if (plainMatch !== undefined && name !== undefined && !/^(?:An?|The|Each) _[^_]+_+ \p{Ll}/u.test(name))
      return createLabel('plain', 0, name, plainMatch.length)
    // In a definition list, the line after the name starts with a colon.
    return content.length < 100 && nextLine?.text.startsWith(': ')
      ? createLabel('bold', 0, content.trimEnd(), content.length)
      : undefined
  }
  const style = code ? 'code' : italic && !text.slice(0, column).includes('#') ? 'italic' : 'bold'
  const nameWithoutBrackets = rawText.replace(/ ?[(（][^()（）]*[)）]$/, '')
  if (ENDS_WITH_COLON.test(nameWithoutBrackets))
    return createLabel(
      style,
      anchor.length,
      nameWithoutBrackets,
      anchor.length +
        nameWithoutBrackets.length +
        (/^\s*/.exec(content.slice(anchor.length + nameWithoutBrackets.length))?.[0].length ?? 0),
    )
  const followingText = content.slice(markedMatch.length)
  const separator =
    SEPARATOR.exec(followingText)?.[0] ??
    (style === 'bold' ? /^\s*(?:\\|<br ?\/?>|$)\s*/.exec(followingText)?.[0] : undefined)
  if (separator !== undefined) return createLabel(style, anchor.length, rawText, markedMatch.length + separator.length)
  // A bold word followed only by a space may be the start of a sentence.
  return style === 'bold' && followingText.startsWith(' ')
    ? createLabel('plain', anchor.length, rawText, markedMatch.length + 1)
    : undefined
}

function classifyLine(
  { text, enclosedBy }: MarkdownFileLine,
  nextLine: MarkdownFileLine | undefined,
  currentBlock: GlossaryBlock | undefined,
): GlossaryBlock['kind'] {
  if (enclosedBy) return 'code'
  if (
    text.includes('|') &&
    (currentBlock?.kind === 'table' ||
      (nextLine?.text.includes('|') && nextLine.text.length < 5000 && TABLE_DELIMITER_ROW.test(nextLine.text)))
  )
    return 'table'
  if (/^\s*[>＞]/.test(text)) return 'quote'
  return THEMATIC_BREAK.test(text) ? 'rule' : 'text'
}

/** Splits the `body` of one section into blocks, skipping HTML comments. */
export function readBlocks(body: readonly MarkdownFileLine[]): GlossaryBlock[] {
  const blocks: GlossaryBlock[] = []
  let currentBlock: GlossaryBlock | undefined
  for (const [index, line] of body.entries()) {
    const { text, enclosedBy } = line
    if (
      enclosedBy === 'comment' ||
      (!enclosedBy &&
        (text.trim() === '' ||
          /^\s*(?:<a [^<>]*>(?:<\/a>)?|\[[^[\]]+\]: \S+|<\/?(?:details|div|br)[^<>]*>)\s*$/.test(text)))
    ) {
      currentBlock = undefined
      continue
    }
    const nextLine = body[index + 1]
    const kind = classifyLine(line, nextLine, currentBlock)
    const bullet = (kind === 'text' && BULLET.exec(text)?.[0]) || ''
    const indentation = /^\s*/.exec(text)?.[0] ?? ''
    let lead = kind === 'text' ? parseLeadingLabel(line, bullet.length || indentation.length, nextLine) : undefined
    if (lead && currentBlock && bullet === '' && !startsNewBlock(lead, line, currentBlock)) lead = undefined
    if (currentBlock?.kind === kind && bullet === '' && !lead) currentBlock.lines.push(line)
    else {
      const isAttached = currentBlock !== undefined
      blocks.push(
        (currentBlock = {
          kind,
          firstLine: line,
          lines: [line],
          bullet,
          indent: measureIndent(indentation),
          lead,
          isAttached,
        }),
      )
    }
  }
  return blocks
}

/** Returns whether a label inside a paragraph starts a new block. Line wrapping can put any word at a line start. */
function startsNewBlock(
  { style, id, label, valueStart, start }: LeadingLabel,
  line: MarkdownFileLine,
  currentBlock: GlossaryBlock,
): boolean {
  if (style === 'plain') return id !== label.toLowerCase() || id === 'avoid' || id === 'aliases' || id === 'definition'
  if (style !== 'bold') return style === 'italic' || currentBlock.lead?.style === 'code'
  const previousLineText = currentBlock.lines.at(-1)?.text ?? ''
  return (
    /[:：]/.test(line.text.slice(start - line.start, valueStart - line.start)) ||
    currentBlock.kind !== 'text' ||
    !/[\p{Ll},]\s*$/u.test(previousLineText) ||
    (currentBlock.lines.length === 1 && currentBlock.lead !== undefined && valueStart < line.end)
  )
}
