// Claude Code gives a tool hook no id of the model response, so it is read from the transcript.
import { basename, dirname, join } from 'node:path'
import { isRecord } from '../../formats/settings/config.ts'
import { readLinesBackward } from '../../store/agents/transcript-lines.ts'
import { parseJson } from '../../store/fs/json.ts'
import { getStringField } from '../string-field.ts'

const MAX_SEARCHED_LINES = 200
const POLL_INTERVAL_MS = 25
/** Claude Code flushes its transcript every 100 ms. */
const MAX_POLL_COUNT = 10

/** Returns the id of the response that has the tool call of the hook `input`, or `undefined` if it is not recorded. */
export function findResponseId(input: Record<string, unknown>, shouldWait: boolean): string | undefined {
  const [mainFile, agentId] = [getStringField(input, 'transcript_path'), getStringField(input, 'agent_id')]
  const file = agentId
    ? join(dirname(mainFile), basename(mainFile, '.jsonl'), 'subagents', `agent-${agentId}.jsonl`)
    : mainFile
  const callField = `"id":${JSON.stringify(getStringField(input, 'tool_use_id'))}`
  for (let pollCount = 0; ; pollCount++) {
    const lines = readLinesBackward(file).take(MAX_SEARCHED_LINES)
    const row = parseJson<unknown>(lines.find((line) => line.includes(callField)) ?? '', (json) => json)
    if (isRecord(row)) return getStringField(row['message'], 'id') || undefined
    if (!shouldWait || pollCount === MAX_POLL_COUNT) return undefined
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_INTERVAL_MS)
  }
}
