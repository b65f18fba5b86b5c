// The HTML comments on a rule's list item. They are not part of the rule's text, and an edit keeps them.
import { CodeRegions } from '../../core/markdown/code-regions.ts'

export interface RuleComments {
  /** The comments on the item's first line, each with its leading whitespace. */
  inline: string
  /** The comments further down, each after a line break. */
  trailing: string
}

/** Separates the comments outside code from the text of a list `item`. An item of only comments stays whole. */
export function splitRuleComments(item: string): { text: string; comments?: RuleComments } {
  if (!item.includes('<!--')) return { text: item }
  const codeRegions = new CodeRegions(item)
  const comments = { inline: '', trailing: '' }
  let [text, offset, isFirstLine] = ['', 0, true]
  for (let start = item.indexOf('<!--'); start >= 0; start = item.indexOf('<!--', Math.max(start + 1, offset))) {
    if (codeRegions.containsOffset(start)) continue
    const closeOffset = item.indexOf('-->', start + 2)
    if (closeOffset < 0) break
    const precedingText = item.slice(offset, start)
    const keptText = precedingText.trimEnd()
    isFirstLine &&= !precedingText.includes('\n')
    text += keptText
    offset = closeOffset + '-->'.length
    if (isFirstLine) comments.inline += (precedingText.slice(keptText.length) || ' ') + item.slice(start, offset)
    else comments.trailing += `\n${item.slice(start, offset)}`
  }
  text = (text + item.slice(offset)).trim()
  return offset === 0 || text === '' ? { text: item } : { text, comments }
}

export function attachRuleComments(text: string, comments: RuleComments | undefined): string {
  return comments ? text.replace(/$/m, () => comments.inline) + comments.trailing : text
}
