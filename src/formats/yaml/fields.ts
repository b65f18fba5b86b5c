import { findIntendedKey } from '../../core/typos.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { isEmptyScalar, toNodeList, type YamlCollection, type YamlNode } from './tree.ts'

const MAX_MERGE_DEPTH = 20

export type YamlReporter = (severity: Diagnostic['severity'], offset: number, message: LocalizedMessage) => void

export interface YamlField {
  key: YamlNode
  value: YamlNode
}

export interface KnownYamlFields<K extends string> {
  known: Partial<Record<K, YamlField>>
  /** The first known key that occurs twice. */
  repeated: (YamlField & { name: K }) | undefined
}

/** Returns the key-value pairs of a mapping. */
export function listYamlFields({ items }: YamlCollection): YamlField[] {
  return items.flatMap((key, index) => (index % 2 === 0 ? { key, value: items[index + 1] ?? key } : []))
}

/** Reads the `keys` of `map` case-insensitively, resolves `<<` merge keys, and reports unknown keys. */
export function readYamlFields<K extends string>(
  map: YamlCollection,
  keys: readonly K[],
  report: YamlReporter,
  depth = 0,
): KnownYamlFields<K> {
  const fields: KnownYamlFields<K> = { known: {}, repeated: undefined }
  const { known } = fields
  let unknownFields: (YamlField & { text: string })[] | undefined
  for (let index = 0; index < map.items.length; index += 2) {
    const key = map.items[index]
    const value = map.items[index + 1]
    if (!key || !value) break
    const text = key.kind === 'scalar' ? key.text : ''
    const name =
      keys.find((candidate) => candidate === text) ?? keys.find((candidate) => candidate === text.toLowerCase())
    if (name === undefined) (unknownFields ??= []).push({ key, value, text })
    else if (known[name]) fields.repeated ??= { key, value, name }
    else known[name] = { key, value }
  }

  for (const { key, value, text } of unknownFields ?? []) {
    if (text === '<<') {
      for (const base of toNodeList(value)) {
        if (base.kind !== 'map') continue
        if (depth === MAX_MERGE_DEPTH) {
          report('error', key.start, createMessage('yaml.merge-too-deep', { max: MAX_MERGE_DEPTH }))
          break
        }
        const inherited = readYamlFields(
          base,
          keys,
          (severity, ...reportArguments) => severity === 'error' && report(severity, ...reportArguments),
          depth + 1,
        ).known
        for (const name of keys) if (inherited[name]) known[name] ??= inherited[name]
      }
      continue
    }
    // The unknown keys of a merged mapping are reported at its definition.
    if (depth > 0) continue
    if (/^-?[^\S \t\n]/.test(text)) {
      report('error', key.start, createMessage('yaml.wide-indent'))
      continue
    }
    const suggestedKey = findIntendedKey(
      text,
      keys.filter((name) => !known[name]),
    )
    if (suggestedKey)
      report('warning', key.start, createMessage('yaml.misspelt-key', { key: text, intended: suggestedKey }))
    else if (map.isFlow && isEmptyScalar(value)) {
      report('warning', key.start, createMessage('yaml.comma-in-value', { text }))
    } else if (!text.startsWith('x-') && value.anchor === undefined) {
      // A key that resembles prose is more likely an under-indented line of the body.
      report(
        /^[a-z$_][\w.-]*$/.test(text) ? 'note' : 'warning',
        key.start,
        createMessage('yaml.unknown-key', { key: text, keys: [...keys] }),
      )
    }
  }
  return fields
}
