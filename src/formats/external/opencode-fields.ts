// Reads the `fields:` of an opencode-snippets file.
import type { SnippetVar, VarChoice } from '../../core/snippets/vars.ts'
import { createMessage } from '../../i18n/message.ts'
import type { YamlNode } from '../yaml/tree.ts'
import type { MessageSet } from './reader.ts'
import { getYamlText, listYamlPairs, listYamlTexts } from './yaml-access.ts'

export interface OpencodeField {
  type: string
  snippetVar: SnippetVar
}

export const FIELD_NAME = /^(?!arguments$)\p{L}[\p{L}\d_]{0,63}$/u
const CONSTRAINT_KEYS = ['min', 'max', 'integer', 'minLength', 'maxLength', 'pattern']
/** An unchecked box has an empty text, so that a section on it is omitted. */
const CHECKBOX_CHOICES: VarChoice[] = [
  { label: 'yes', text: 'yes' },
  { label: 'no', text: '' },
  { label: 'true', text: 'yes' },
  { label: 'false', text: '' },
]

/** Converts the field `name` to a var. Without a `definition`, it is an optional text. */
export function readField(name: string, definition: YamlNode | undefined, changes: MessageSet): OpencodeField {
  const settings = new Map(listYamlPairs(definition))
  const getSetting = (key: string): string => getYamlText(settings.get(key))
  const isTrue = (key: string): boolean => /^(?:true|yes)$/i.test(getSetting(key))
  const type = getSetting('type').toLowerCase() || 'text'
  const labels = new Set(listYamlTexts(settings.get('options')).map((label) => label.replace(/\s+/g, ' ').trim()))
  labels.delete('')
  const defaultValue = listYamlTexts(settings.get('default')).join(', ')
  // Fields have no order, so the words of a sentence are not distributed over them.
  const snippetVar: SnippetVar = { name, trailing: 'whole' }
  if (getSetting('label').trim() !== '') snippetVar.description = getSetting('label').trim()
  if (type === 'checkbox') {
    snippetVar.choices = CHECKBOX_CHOICES
    snippetVar.default = isTrue('default') ? 'yes' : 'no'
  } else if (defaultValue !== '') snippetVar.default = defaultValue
  else if (!isTrue('required')) snippetVar.optional = true
  if (type === 'select' && labels.size > 0) snippetVar.choices = Array.from(labels, (label) => ({ label }))
  if (type === 'multiselect') changes.add(createMessage('import.form-choices', { name, choices: [...labels] }))
  const keys = CONSTRAINT_KEYS.filter((key) => settings.has(key))
  if (keys.length > 0) changes.add(createMessage('import.field-constraints', { name, keys }))
  return { type, snippetVar }
}

/** Returns the fields of the mapping `node` by name, in source order. */
export function readFields(node: YamlNode | undefined, changes: MessageSet): Map<string, OpencodeField> {
  const fields = new Map<string, OpencodeField>()
  for (const [name, definition] of listYamlPairs(node)) {
    if (FIELD_NAME.test(name)) fields.set(name, readField(name, definition, changes))
    else changes.add(createMessage('import.field-name', { name }))
  }
  return fields
}
