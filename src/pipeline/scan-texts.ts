// The text of a prompt in which terms are matched.
import type { SessionContext } from '../operations/request-context.ts'
import type { Workspace } from '../operations/workspace.ts'
import type { Prompt } from './types.ts'

const MAX_RECORDED_TEXTS = 8

/** Records the `scanTexts` of an expanded prompt, which the host repeats after a compaction and in a goal's rounds. */
export function recordScanTexts({ runtime }: Workspace, { id }: SessionContext, { texts, scanTexts }: Prompt): void {
  if (!scanTexts) return
  const memory = runtime.getSessionMemory(id)
  const pairs = texts.map((text, index) => ({ text, scanText: scanTexts[index] ?? text }))
  memory.scanTexts = [...memory.scanTexts, ...pairs].slice(-MAX_RECORDED_TEXTS)
}

/** Returns the texts of `prompt` without the output of live values. An agent's prompt may repeat or quote a user's. */
export function listScanTexts({ runtime }: Workspace, { id }: SessionContext, prompt: Prompt): string[] {
  if (prompt.author === 'user') return prompt.scanTexts ?? prompt.texts
  const pairs = runtime.getSessionMemory(id).scanTexts
  return prompt.texts.map((promptText) =>
    pairs.reduce(
      (current, { text, scanText }) =>
        current === text ? scanText : current.replace(JSON.stringify(text), () => scanText),
      promptText,
    ),
  )
}
