import z from '@deepseek-ai/schemastery'
import { createMessage, type MessageCode } from '../../i18n/message.ts'
import { readJsonFile } from '../fs/json.ts'
import { DELTA_RANGE_FIELDS } from '../history/delta.ts'
import { FILE_CHANGE_FIELDS, type FileRole, type HistoryRecord } from '../history/record.ts'

const RECORD_V1_SCHEMA = z.object({
  version: z.const(1).required(),
  summary: z.string().required(),
  changes: z.array(z.object({ ...FILE_CHANGE_FIELDS, ...DELTA_RANGE_FIELDS })).min(1),
})

/** Version 1 stored the summary as an English sentence. These patterns cover every sentence that it wrote. */
const V1_SUMMARY_PATTERNS: [RegExp, MessageCode, FileRole?][] = [
  [/^save #(?<tag>.*)/s, 'did.save-snippet', 'library'],
  [/^move #(?<tag>.*)/s, 'did.move-snippet', 'library'],
  [/^remove #(?<tag>.*)/s, 'did.remove-snippet', 'library'],
  [/^create the library (?<name>.*)/s, 'did.create-library', 'library'],
  [/^save the term (?<name>.*)/s, 'did.save-term', 'glossary'],
  [/^remove the term (?<name>.*)/s, 'did.remove-term', 'glossary'],
  [/^set up the glossary (?<name>.*)/s, 'did.set-up-glossary', 'glossary'],
  [/^save the rule (?<rule>.*)/s, 'did.save-rule', 'rules'],
  [/^move the rule (?<rule>.*)/s, 'did.move-rule', 'rules'],
  [/^remove the rule (?<rule>.*)/s, 'did.remove-rule', 'rules'],
  [/^reset the options$/, 'did.reset-options', 'settings'],
  [/^set (?<key>.*)/s, 'did.set-option', 'settings'],
  [/^reset (?<key>.*)/s, 'did.reset-option', 'settings'],
  [/^edit the source$/, 'did.edit-source'],
  [/^init$/, 'did.init'],
  [/^import from (?<tools>.*)/s, 'did.import'],
]

function convertV1Record({ summary, changes }: ReturnType<typeof RECORD_V1_SCHEMA>, number: number): HistoryRecord {
  const [pattern, code, kind] = V1_SUMMARY_PATTERNS.find(([candidate]) => candidate.test(summary)) ?? []
  return {
    number,
    step: number,
    summary: code
      ? { code, params: { ...pattern?.exec(summary)?.groups } }
      : createMessage('did.other', { text: summary }),
    undone: false,
    changes: changes.map(({ from, to, old, ...change }) => ({
      ...change,
      kind: kind ?? (/\.md$/i.test(change.file) ? 'glossary' : 'library'),
      delta: [{ from, to, old }],
    })),
  }
}

/**
 * Returns the version 1 record at `path` in the current format, or `undefined` for any other file. Version 1 did not
 * store `number`.
 */
export function readV1Record(path: string, number: number): HistoryRecord | undefined {
  return readJsonFile(path, (value) => convertV1Record(RECORD_V1_SCHEMA(value), number))
}
