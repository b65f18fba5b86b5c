import { composeBody } from '../../core/snippets/compose.ts'
import type { VarChoice } from '../../core/snippets/vars.ts'
import type { YamlNode } from '../yaml/tree.ts'
import { pickYamlFields, listYamlItems, getYamlText } from './yaml-access.ts'

/**
 * Reads a list of strings or `label`/`id` pairs, where `id` is the inserted value. A scalar has one choice per line.
 */
function readChoiceItems(values: YamlNode | undefined): { label: string; value: string }[] {
  const lines = getYamlText(values).split('\n')
  if (lines.some(Boolean)) return lines.map((line) => ({ label: line.trim(), value: line.trim() }))
  return listYamlItems(values).map((item) => {
    const { label = item, id = label } = pickYamlFields(item, ['label', 'id'])
    return { label: getYamlText(label).replace(/\s+/g, ' ').trim(), value: getYamlText(id) }
  })
}

/** Returns the choices of a `choice` variable or form list, or `undefined` if they are empty or use variables. */
export function readEspansoChoices(values: YamlNode | undefined): VarChoice[] | undefined {
  const choices = new Map<string, VarChoice>()
  for (const { label, value } of readChoiceItems(values)) {
    const text = composeBody([value], () => '')
    if (text === undefined || /\{\{\s*[\p{L}\d_.]+\s*\}\}/u.test(value)) return undefined
    if (label !== '' && !choices.has(label)) choices.set(label, value === label ? { label } : { label, text })
  }
  return choices.size > 0 ? [...choices.values()] : undefined
}
