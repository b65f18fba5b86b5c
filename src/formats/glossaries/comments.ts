// Keeps the HTML comments of a glossary with the text that they annotate.
import { iterateMarkdownLines } from '../../core/markdown/file-lines.ts'
import { createReplacement, type Splice } from '../../core/splices.ts'
import { isBannerComment } from '../banner.ts'
import { LINE_ENDING } from '../line-endings.ts'
import { stripTrailingComment } from './fields.ts'

const CODE_OR_COMMENT = /`[^`]{0,2000}`|<!--.{0,2000}?-->/g
/** A marker for a tool, which applies to a range of the file rather than to one term. */
const DIRECTIVE =
  /^\s*(?:\/|(?:markdownlint|prettier-ignore-|vale |cspell|textlint|toc\b|tocstop|BEGIN\b|END\b))|[:_-](?:start|end)\s*$/

interface ValueLine {
  raw: string
  /** The text without trailing comments. */
  content: string
  kind: 'text' | 'fence' | 'comment'
}

function classifyLines(text: string): ValueLine[] {
  const hasCommentEnd = text.includes('-->')
  let [isInFence, isInComment] = [false, false]
  return text.split(LINE_ENDING).map((raw, index) => {
    const isFenceDelimiter = !isInComment && /^\s*(?:```[^`]*$|~~~)/.test(raw)
    if (isFenceDelimiter) isInFence = !isInFence
    if (isInFence || isFenceDelimiter) return { raw, content: raw.trimEnd(), kind: 'fence' }
    const content = stripTrailingComment(raw)
    // As in the parser, only an unindented comment can span lines.
    const opensBlock = index > 0 && /^ ?<!--/.test(raw) && hasCommentEnd
    const isComment = isInComment || opensBlock || (content === '' && raw.includes('<!--'))
    isInComment = isComment && !raw.includes('-->')
    return { raw, content, kind: isComment ? 'comment' : 'text' }
  })
}

function listLineComments({ raw, content }: ValueLine): string[] {
  const innerComments = (content.match(CODE_OR_COMMENT) ?? []).filter((match) => match.startsWith('<'))
  return [...innerComments.map((comment) => ` ${comment}`), raw.slice(content.length).trimEnd()].filter(Boolean)
}

/** Removes the leading lines that both lists share, and returns the old ones with the comments among them. */
function takeCommonLines(oldLines: ValueLine[], newLines: ValueLine[]): string[] {
  let [oldCount, newCount] = [0, 0]
  for (const [index, { kind, content }] of oldLines.entries()) {
    const followsComment = oldLines[index - 1]?.kind === 'comment'
    if (
      kind !== 'comment' &&
      content.trim() === newLines[newCount]?.content.trim() &&
      newLines[newCount]?.raw.trimEnd() === content
    )
      newCount++
    else if (kind !== 'comment' && !(followsComment && content === '')) break
    oldCount++
  }
  newLines.splice(0, newCount)
  return oldLines.splice(0, oldCount).map(({ raw }) => raw)
}

/** Returns `newText` with the comments of `oldText`, each on the line that corresponds to its old one. */
export function mergeComments(oldText: string, newText: string): string {
  if (!oldText.includes('<!--')) return newText
  const [oldLines, newLines] = [classifyLines(oldText), classifyLines(newText)]
  const hasText = oldLines.some(({ kind }) => kind !== 'comment')
  const prefix = hasText && newText !== '' ? takeCommonLines(oldLines, newLines) : []
  const [reversedOld, reversedNew] = [oldLines.toReversed(), newLines.toReversed()]
  const suffix = hasText && newText !== '' ? takeCommonLines(reversedOld, reversedNew).toReversed() : []
  const changedLines = reversedNew.toReversed()
  const textLines = changedLines.filter(({ kind, content }) => kind === 'text' && (content !== '' || newText === ''))
  const linesByContent = new Map(textLines.map((line) => [line.content.trim(), line]))
  const ownLines: string[] = []
  for (const [index, oldLine] of reversedOld.toReversed().entries()) {
    if (oldLine.kind === 'fence') continue
    const line = linesByContent.get(oldLine.content.trim()) ?? textLines[index] ?? textLines.at(-1)
    const isBlockComment = oldLine.kind === 'comment' && (oldLine.content !== '' || oldLine.raw.trim() === '')
    if (isBlockComment) ownLines.push(oldLine.raw)
    else
      for (const comment of listLineComments(oldLine)) {
        if (newText.includes(comment.trim())) continue
        const lastPrefixLine = prefix.at(-1) ?? ''
        if (line) line.raw += oldLine.kind === 'comment' ? ` ${comment.trim()}` : comment
        else if (changedLines.length === 0 && /^(?!\s*(?:```|~~~|$))/.test(lastPrefixLine))
          prefix.push(`${prefix.pop()}${comment}`)
        else ownLines.push(comment.trim())
      }
  }
  return [...prefix, ...changedLines.map(({ raw }) => raw), ...suffix, ...ownLines].join('\n')
}

/** Replaces the range of `source` with `text`, and keeps the comments in it. */
export const replaceKeepingComments = (source: string, start: number, end: number, text: string): Splice =>
  createReplacement(start, end, mergeComments(source.slice(start, end), text))

/**
 * Returns the start of the comments directly above the term at `termStart`, or `termStart`. The comment that opens the
 * file, a banner, a tool's marker and a commented-out term are not part of the term.
 */
export function findTermCommentStart(source: string, termStart: number): number {
  let start: number | undefined
  let comment: { start: number; text: string } | undefined
  for (const line of iterateMarkdownLines(source)) {
    if (line.start >= termStart) break
    if (line.enclosedBy !== 'comment') {
      start = undefined
      continue
    }
    comment = { start: comment?.start ?? line.start, text: `${comment?.text ?? ''}${line.text}\n` }
    if (!line.text.includes('-->')) continue
    const [content = '', followingText = ''] = comment.text.trim().slice('<!--'.length).split('-->')
    const isAttached =
      comment.start > 1 &&
      followingText === '' &&
      !isBannerComment(content) &&
      !DIRECTIVE.test(content) &&
      !/^\s*(?:\||(?:[-*] )?\*\*)/.test(content)
    start = isAttached ? (start ?? comment.start) : undefined
    comment = undefined
  }
  return start ?? termStart
}
