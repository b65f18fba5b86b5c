import { createReadStream, existsSync } from 'node:fs'
import { join } from 'node:path'
import type { HistoricalPrompt } from '../../core/habits/prompt-collector.ts'
import { type PromptHistoryFormat, parsePromptHistoryLine } from '../../formats/habits/prompt-history.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { getErrorCode, statIfExists } from '../fs/files.ts'
import { resolveClaudeHome, resolveCodexHome } from '../fs/paths.ts'

/** A year of heavy use produces about a tenth of this. */
const MAX_HISTORY_MIB = 256

/** The prompt history file of another coding agent. */
export interface PromptHistoryFile {
  tool: PromptHistoryFormat
  file: string
}

export function findPromptHistories(): PromptHistoryFile[] {
  const histories: PromptHistoryFile[] = [
    { tool: 'Claude Code', file: join(resolveClaudeHome(), 'history.jsonl') },
    { tool: 'Codex', file: join(resolveCodexHome(), 'history.jsonl') },
  ]
  return histories.filter(({ file }) => existsSync(file))
}

/** Calls `onPrompt` for each prompt in `file`. Afterwards it throws a `FileError` if any line was invalid. */
export async function readPromptHistory(
  { tool, file }: PromptHistoryFile,
  onPrompt: (prompt: HistoricalPrompt) => void,
  signal: AbortSignal,
): Promise<void> {
  const stats = statIfExists(file)
  if (!stats?.isFile()) throw new FileError(file, undefined, createMessage('file.not-ordinary'))
  if (stats.size > MAX_HISTORY_MIB * 2 ** 20)
    throw new FileError(file, undefined, createMessage('habits.too-large', { max: MAX_HISTORY_MIB }))
  const { createInterface } = await import('node:readline')
  let [lineNumber, invalidLineCount, firstInvalidLine] = [0, 0, 0]
  try {
    for await (const line of createInterface({ input: createReadStream(file, { signal }), crlfDelay: Infinity })) {
      lineNumber++
      const prompt = parsePromptHistoryLine(tool, line)
      if (prompt) onPrompt(prompt)
      else if (line.trim() !== '' && invalidLineCount++ === 0) firstInvalidLine = lineNumber
    }
  } catch (error) {
    const cause = getErrorCode(error)
    if (signal.aborted || cause === undefined) throw error
    throw new FileError(file, undefined, createMessage('file.unreadable', { cause }))
  }
  if (invalidLineCount > 0)
    throw new FileError(file, firstInvalidLine, createMessage('habits.bad-lines', { count: invalidLineCount, tool }))
}
