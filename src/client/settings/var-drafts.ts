// The form state of a snippet's vars, and its conversions and merge.
import { renameCommandVariables, renamePlaceholders } from '../../core/snippets/rename-vars.ts'
import { type SnippetVar, VAR_KEYS } from '../../core/snippets/vars.ts'
import type { VarInput } from '../../formats/libraries/vars-field.ts'
import type { Translator } from '../../i18n/page/index.ts'
import { type FieldMerger, isJsonEqual } from './rebase.ts'

export type VarField = Exclude<keyof VarInput, 'name'>

export const VAR_KINDS = ['text', 'choices', 'run', 'file', 'skill', 'diff'] as const
type VarKind = (typeof VAR_KINDS)[number]

const FIELDS_BY_KIND: Record<VarKind, readonly VarField[]> = {
  text: ['default', 'optional', 'description'],
  choices: ['choices', 'default', 'optional', 'description'],
  run: ['run', 'timeout', 'description'],
  file: ['file', 'description'],
  skill: ['skill', 'description'],
  diff: ['diff', 'base', 'exclude', 'timeout', 'description'],
}
/** All fields, in display order. */
/** A var in the form. It keeps the values of the other kinds, so that switching `kind` and back loses nothing. */
export interface VarDraft extends VarInput {
  kind: VarKind
  /** The var as it is in the file. Undefined for a new var. */
  stored?: SnippetVar | undefined
}

const getVarKind = (snippetVar: SnippetVar): VarKind =>
  VAR_KINDS.find((kind) => kind !== 'text' && snippetVar[kind] !== undefined) ?? 'text'

export function toVarDraft(stored: SnippetVar): VarDraft {
  return { ...stored, timeout: stored.timeout?.toString(), kind: getVarKind(stored), stored }
}

/** Returns the fields that are shown and saved: those of the kind, and any other that the file has. */
export function listVarFields({ kind, stored }: VarDraft): VarField[] {
  const storedVar = stored && getVarKind(stored) === kind ? stored : undefined
  return VAR_KEYS.filter((field) => FIELDS_BY_KIND[kind].includes(field) || storedVar?.[field] !== undefined)
}

/** Converts `draft` to the input of a save. The field that defines its kind is always present. */
export function toVarInput(draft: VarDraft): VarInput {
  const values: VarInput = {
    ...draft,
    run: draft.run ?? '',
    file: draft.file ?? '',
    skill: draft.skill ?? '',
    diff: draft.diff ?? 'staged',
    choices: draft.choices?.filter(({ label, text }) => label.trim() !== '' || text) ?? [],
  }
  return { name: draft.name, ...Object.fromEntries(listVarFields(draft).map((field) => [field, values[field]])) }
}

export const isBlankVar = (draft: VarDraft): boolean => isJsonEqual(toVarInput(draft), { name: '' })

interface SnippetTexts {
  body: string
  prepend: string
  append: string
  vars: VarDraft[]
}

/** Returns `snippet` with each reference to a renamed var updated, unless another var has taken the old name. */
export function renameVarReferences({ body, prepend, append, vars }: SnippetTexts): SnippetTexts {
  const newNames = new Map(
    vars.flatMap(({ name, stored }) =>
      stored && name.trim() !== '' && vars.every((other) => other.name.trim() !== stored.name)
        ? [[stored.name, name.trim()] as const]
        : [],
    ),
  )
  const renameIn = (text: string): string => renamePlaceholders(text, newNames)
  return {
    body: renameIn(body),
    prepend: renameIn(prepend),
    append: renameIn(append),
    vars: vars.map((draft) => ({
      ...draft,
      run: draft.run && renameCommandVariables(draft.run, newNames),
      file: draft.file && renameIn(draft.file),
      base: draft.base && renameIn(draft.base),
      choices: draft.choices?.map(({ label, text }) => ({ label, text: text && renameIn(text) })),
    })),
  }
}

/** Merges `ours` and `theirs` field by field. `preferredSide` wins where both have changed the same field. */
function mergeVars(
  base: VarDraft[],
  ours: VarDraft[],
  theirs: VarDraft[],
  preferredSide: 'ours' | 'theirs',
): VarDraft[] {
  const selectValue = <V>(baseValue: V, ourValue: V, theirValue: V): V =>
    isJsonEqual(ourValue, baseValue) || (preferredSide === 'theirs' && !isJsonEqual(theirValue, baseValue))
      ? theirValue
      : ourValue
  const unmatchedVars = new Set(ours)
  const mergedVars = [...new Set([...theirs, ...base].map(({ name }) => name))].flatMap((name) => {
    const [baseVar, theirVar] = [base, theirs].map((vars) => vars.find((draft) => draft.name === name))
    const ourVar =
      ours.find((draft) => draft.stored?.name === name) ?? ours.find((draft) => !draft.stored && draft.name === name)
    if (ourVar) unmatchedVars.delete(ourVar)
    if (!ourVar || ourVar.kind !== theirVar?.kind) return selectValue(baseVar, ourVar, theirVar) ?? []
    const fields = (['name', ...VAR_KEYS] as const).map(
      (field) => [field, selectValue(baseVar?.[field], ourVar[field], theirVar[field])] as const,
    )
    return { ...theirVar, ...Object.fromEntries(fields) }
  })
  return [...mergedVars, ...unmatchedVars]
}

/** Formats `draft` as one line for each value, with the var's name and the field's label. */
function formatVar(draft: VarDraft, t: Translator): string[] {
  const input = toVarInput(draft)
  const formatValues = (field: VarField): readonly unknown[] =>
    field === 'choices'
      ? (input.choices ?? []).map(({ label, text }) => (text === undefined ? label : `${label} → ${text}`))
      : [input[field] === true ? t('on') : (input[field] ?? [])].flat()
  return [
    `${draft.name} · ${t('var.kind')}: ${t(`var-kind.${draft.kind}`)}`,
    ...listVarFields(draft).flatMap((field) =>
      formatValues(field).map((value) => `${draft.name} · ${t(`var.${field}`)}: ${String(value)}`),
    ),
  ]
}

export function createVarsMerger(t: Translator): FieldMerger<VarDraft[]> {
  return {
    merge: (base, ours, theirs) => ({
      ours: mergeVars(base, ours, theirs, 'ours'),
      theirs: mergeVars(base, ours, theirs, 'theirs'),
    }),
    format: (vars) => vars.flatMap((draft) => formatVar(draft, t)).join('\n'),
  }
}
