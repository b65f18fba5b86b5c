// Reads the end of Codex's JSONL transcript. Its format is not a stable interface, so an unknown record is skipped.
import { isRecord } from '../../formats/settings/config.ts'
import { readLinesBackward } from '../../store/agents/transcript-lines.ts'
import { parseJson } from '../../store/fs/json.ts'
import { getStringField } from '../string-field.ts'

const EXPANSIONS_ELEMENT = /^<steno-expansions>$.*?^<\/steno-expansions>$/gms

function* readRecordsBackward(file: string) {
  for (const line of readLinesBackward(file)) {
    const record = parseJson<unknown>(line, (json) => json)
    if (!isRecord(record) || !isRecord(record['payload'])) continue
    const { payload } = record
    yield { type: getStringField(payload, 'type'), timestamp: getStringField(record, 'timestamp'), payload }
  }
}

const findLastRecord = (file: string, types: string[]) =>
  readRecordsBackward(file).find(({ type }) => types.includes(type))

export const readLastReply = (file: string): string =>
  getStringField(findLastRecord(file, ['task_complete', 'turn_aborted'])?.payload, 'last_agent_message')

/** Codex records a `token_count` once all the tool calls of a model response have finished. */
export const readStepId = (file: string): string | undefined =>
  findLastRecord(file, ['token_count', 'task_started'])?.timestamp

const joinContentText = ({ content }: Record<string, unknown>): string =>
  Array.isArray(content) ? content.map((part) => getStringField(part, 'text')).join('') : ''

/** Returns the prompts of the running turn and their expansions, oldest first. */
export function readCurrentTurn(file: string): { prompts: string[]; expansions: string[] } {
  const payloads = []
  for (const { type, payload } of readRecordsBackward(file)) {
    if (type === 'task_started') break
    if (payload['role'] === 'developer' || getStringField(payload['item'], 'type') === 'UserMessage')
      payloads.push(payload)
  }
  payloads.reverse()
  return {
    prompts: payloads.flatMap(({ item }) => (isRecord(item) ? joinContentText(item) : [])),
    // An earlier compaction of this turn has repeated them.
    expansions: [...new Set(payloads.flatMap((payload) => joinContentText(payload).match(EXPANSIONS_ELEMENT) ?? []))],
  }
}
