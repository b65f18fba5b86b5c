import type { LineDiff } from '../../formats/history/line-diff.ts'
import type { RpcCall } from '../session-store.ts'
import type { FormState } from './context.ts'

/** The two resolutions of a merge. They differ only where both sides have changed the same part. */
interface Resolutions<V> {
  ours: V
  theirs: V
}

/** A field that was changed both in the form and on disk. */
export interface FieldConflict extends Resolutions<unknown> {
  key: string
  formValue: unknown
  diskValue: unknown
  /** The diff from `theirs` to `ours`. */
  diff: LineDiff
}

/** The three-way merge of a field that is not a string. */
export interface FieldMerger<V> {
  merge(base: V, ours: V, theirs: V): Resolutions<V>
  /** Formats `value` as the lines that a conflict shows. Values with equal texts do not conflict. */
  format(value: V): string
}

export type FieldMergers = Partial<Record<string, FieldMerger<unknown>>>

export const isJsonEqual = (left: unknown, right: unknown): boolean => JSON.stringify(left) === JSON.stringify(right)

const toFieldMap = (values: object): Map<string, unknown> => new Map(Object.entries(values))
const toStringOrEmpty = (value: unknown): string => (typeof value === 'string' ? value : '')
const formatField = (value: unknown, merger: FieldMerger<unknown> | undefined): string =>
  merger ? merger.format(value) : toStringOrEmpty(value)

async function mergeText(callRpc: RpcCall, base: unknown, ours: string, theirs: unknown): Promise<Resolutions<string>> {
  const result = await callRpc('mergeFieldEdit', { base: toStringOrEmpty(base), ours, theirs: toStringOrEmpty(theirs) })
  return 'text' in result ? { ours: result.text, theirs: result.text } : result
}

/** Merges the form's edits onto `diskValues`. Returns the new form state, or the first conflict. */
export async function rebaseForm<T extends object>(
  callRpc: RpcCall,
  { values, initialValues }: FormState<T>,
  diskValues: T,
  mergers: FieldMergers,
): Promise<FormState<T> | FieldConflict> {
  const [initialFields, diskFields, merged] = [toFieldMap(initialValues), toFieldMap(diskValues), { ...diskValues }]
  for (const [key, formValue] of toFieldMap(values)) {
    const [base, diskValue, merger] = [initialFields.get(key), diskFields.get(key), mergers[key]]
    if (isJsonEqual(formValue, base)) continue
    Object.assign(merged, { [key]: formValue })
    if (formatField(base, merger) === formatField(diskValue, merger)) continue
    const { ours, theirs } =
      merger?.merge(base, formValue, diskValue) ??
      (await mergeText(callRpc, base, toStringOrEmpty(formValue), diskValue))
    const [oldText, newText] = [formatField(theirs, merger), formatField(ours, merger)]
    if (oldText !== newText)
      return { key, formValue, diskValue, ours, theirs, diff: await callRpc('diffTexts', { oldText, newText }) }
    Object.assign(merged, { [key]: ours })
  }
  return { values: merged, initialValues: diskValues }
}

/** Returns whether any field other than the file's `version` differs. */
export function isEntryChanged(initialValues: object, diskValues: object, mergers: FieldMergers): boolean {
  const initialFields = toFieldMap(initialValues)
  return [...toFieldMap(diskValues)].some(
    ([key, value]) =>
      key !== 'version' && formatField(value, mergers[key]) !== formatField(initialFields.get(key), mergers[key]),
  )
}
