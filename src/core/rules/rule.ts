import { type MarkdownFileLine, iterateMarkdownLines } from '../markdown/file-lines.ts'
import type { TextRange } from '../text-scan.ts'

export const RULE_SCOPES = ['project', 'local', 'global'] as const
export type RuleScope = (typeof RULE_SCOPES)[number]

const LEADING_PLEASE = /^(?:(?:please|pls),? +|请你?|麻烦你?)/i

/**
 * Returns the text after one of `prefixes`, or `undefined`. Case, the width of the colon and a leading "please" are
 * ignored.
 */
export function stripRememberPrefix(prompt: string, prefixes: readonly string[]): string | undefined {
  const text = prompt.trimStart()
  return stripPrefix(text, prefixes) ?? stripPrefix(text.replace(LEADING_PLEASE, ''), prefixes)
}

function stripPrefix(text: string, prefixes: readonly string[]): string | undefined {
  for (const prefix of prefixes) {
    const keyword = prefix.replace(/\s*[:：]\s*$/, '')
    if (text.slice(0, keyword.length).toLowerCase() !== keyword.toLowerCase()) continue
    // "记住，" introduces a directive, while "Remember," usually introduces a recollection.
    const separatorPattern = /\p{sc=Han}$/u.test(keyword) ? /^ ?[:：,，](?!:)/ : /^ ?[:：](?!:)/
    const separator = separatorPattern.exec(text.slice(keyword.length, keyword.length + 3))
    if (separator) return text.slice(keyword.length + separator[0].length).trim()
  }
  return undefined
}

export const LIST_ITEM = /^\s*(?:(?:[-*+•]|\d{1,9}[.)])\s|\d{1,9}、)/
const FENCE = /^\s*(?:```|~~~)/

/** Emphasis may follow the colon, as in `**Order:**`. */
export const endsWithColon = (line: string): boolean => /[:：][*_]{0,3}$/.test(line.trimEnd())

/** Returns the range of the rule in a `remember:` prompt, or `undefined` for any other prompt. */
export function findRuleRange(prompt: string, prefixes: readonly string[]): TextRange | undefined {
  // A headless run parses no commands, so `/remember` arrives as a prompt.
  const text = /^\/remember\s+([^]*)/.exec(prompt)?.[1]?.trimEnd() ?? stripRememberPrefix(prompt, prefixes)
  if (text === undefined) return undefined
  const start = prompt.trimEnd().length - text.length
  return { start, end: start + text.slice(0, findRuleEnd(text)).trimEnd().length }
}

/** Returns the rule of a `remember:` prompt, or `undefined` for any other prompt. */
export function extractRule(prompt: string, prefixes: readonly string[]): string | undefined {
  const range = findRuleRange(prompt, prefixes)
  return range && prompt.slice(range.start, range.end)
}

/** A rule is the first paragraph, plus each paragraph, list or fence that a colon introduces. */
function findRuleEnd(text: string): number {
  let previousLine: MarkdownFileLine | undefined
  let isInList = false
  for (const line of iterateMarkdownLines(text)) {
    if (line.text.trim() === '') continue
    const isItem = LIST_ITEM.test(line.text)
    if (previousLine && !(previousLine.enclosedBy === 'fence' && line.enclosedBy === 'fence')) {
      const isCode = FENCE.test(line.text)
      const isContinuation = (isInList && (isItem || /^\s/.test(line.text))) || endsWithColon(previousLine.text)
      if (!isContinuation && (isCode || line.number > previousLine.number + 1)) break
    }
    isInList ||= isItem && !line.enclosedBy
    previousLine = line
  }
  return previousLine?.end ?? 0
}
