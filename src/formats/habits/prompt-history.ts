import type { HistoricalPrompt } from '../../core/habits/prompt-collector.ts'
import { isRecord } from '../settings/config.ts'

export type PromptHistoryFormat = 'Claude Code' | 'Codex'

/** Matches the placeholder that Claude Code substitutes for pasted content. */
const PASTE_PLACEHOLDER = /\[(?:Pasted text|Image|\.\.\.Truncated text) #\d+[^\]\n]{0,30}\]/g
const MAX_TIMESTAMP_MS = Date.UTC(9999, 0)

function tryParseJson(line: string): unknown {
  try {
    return JSON.parse(line.trim())
  } catch {
    return undefined
  }
}

/** Parses one `line` of an external tool's `history.jsonl`. Returns `undefined` if it is invalid. */
export function parsePromptHistoryLine(format: PromptHistoryFormat, line: string): HistoricalPrompt | undefined {
  const entry = tryParseJson(line)
  if (!isRecord(entry)) return undefined
  const { display, timestamp, project, text: codexText, ts } = entry
  const [text, rawTimestamp, millisecondsPerUnit] = format === 'Codex' ? [codexText, ts, 1000] : [display, timestamp, 1]
  if (
    typeof text !== 'string' ||
    typeof rawTimestamp !== 'number' ||
    rawTimestamp < 0 ||
    rawTimestamp * millisecondsPerUnit > MAX_TIMESTAMP_MS
  )
    return undefined
  const directory = typeof project === 'string' ? project : undefined
  return {
    text: text.replace(PASTE_PLACEHOLDER, ''),
    time: rawTimestamp * millisecondsPerUnit,
    directory,
    isExternal: true,
  }
}
