import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { listYamlFields as listFieldPairs, readYamlFields } from '../yaml/fields.ts'
import { isPlainScalar, parseYaml, resolveAlias, type YamlNode } from '../yaml/tree.ts'
import type { ExternalFile } from './reader.ts'

type OptionalNode = YamlNode | undefined

/** Returns the root node of `text`, parsed as strict YAML as the external tool does. */
export function parseYamlRoot({ text, file }: Pick<ExternalFile, 'file' | 'text'>): OptionalNode {
  const [root, secondDocument] = parseYaml(text, file, false).documents
  if (secondDocument) throw new FileError(file, undefined, createMessage('import.several-documents'))
  return root
}

export function pickYamlFields<K extends string>(node: OptionalNode, keys: readonly K[]): Partial<Record<K, YamlNode>> {
  const map = node && resolveAlias(node)
  const values: Partial<Record<K, YamlNode>> = {}
  if (map?.kind !== 'map') return values
  const { known } = readYamlFields(map, keys, () => {})
  for (const key of keys) if (known[key]) values[key] = known[key].value
  return values
}

/** Returns the pairs of a mapping with user-defined keys. */
export function listYamlPairs(node: OptionalNode): [string, OptionalNode][] {
  const map = node && resolveAlias(node)
  return map?.kind === 'map' ? listFieldPairs(map).map(({ key, value }) => [getYamlText(key), value]) : []
}

/** Returns the items of a list. Any other non-null `node` is treated as a one-item list. */
export function listYamlItems(node: OptionalNode): YamlNode[] {
  const value = node && resolveAlias(node)
  if (!value || (value.kind === 'scalar' && getYamlText(value) === '')) return []
  return value.kind === 'list' ? value.items : [value]
}

/** Returns the text of a scalar, or the empty string for null and for a collection. */
export function getYamlText(node: OptionalNode): string {
  const value = node && resolveAlias(node)
  if (value?.kind !== 'scalar') return ''
  return (value.text === '~' || value.text === 'null') && isPlainScalar(value) ? '' : value.text
}

export function listYamlTexts(node: OptionalNode): string[] {
  return listYamlItems(node)
    .map(getYamlText)
    .filter((text) => text !== '')
}
