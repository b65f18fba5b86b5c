import type { Splice } from '../../core/splices.ts'
import { createLineNumberLookup } from '../../core/text.ts'
import type { FileError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { createRefusedEditError } from '../edit-error.ts'
import type { YamlField } from '../yaml/fields.ts'
import { YamlPatcher } from '../yaml/patcher.ts'
import type { YamlSplicer } from '../yaml/splicer.ts'
import type { YamlCollection, YamlNode } from '../yaml/tree.ts'
import type { WritableValue } from '../yaml/values.ts'
import type { ENTRY_KEYS } from './entry.ts'
import type { Library } from './parse.ts'

type EntryKey = (typeof ENTRY_KEYS)[number]

export interface FieldChange {
  key: EntryKey
  /** `undefined` if the field's text may not have parsed. */
  oldValue: WritableValue | undefined
  value: WritableValue
}

/** Returns the splices that apply `changes` to `map`, an entry or front matter, whose existing keys are `fields`. */
export function planFieldChanges(
  library: Library,
  splicer: YamlSplicer,
  map: YamlCollection,
  fields: Partial<Record<EntryKey, YamlField | undefined>>,
  changes: readonly FieldChange[],
): Splice[] {
  const patcher = new YamlPatcher(splicer, (node, includeDescendants) =>
    assertNotAliased(library, node, includeDescendants),
  )
  const hasMergeKey = map.items.some((node) => node.kind === 'scalar' && node.text === '<<')
  const additions: Splice[] = []
  const updates = changes.flatMap(({ key, oldValue, value }) => {
    const field = fields[key]
    if (!field || !map.items.includes(field.key)) {
      additions.push(splicer.addField(map, key, value))
      return []
    }
    const isEmptyMapping = typeof value === 'object' && 'pairs' in value && value.pairs.length === 0
    return isEmptyMapping && !map.isFlow && !hasMergeKey && field.key !== map.items[0]
      ? patcher.removeField(field)
      : patcher.patchField(map, field, oldValue, value)
  })
  // At the same offset, a line that extends a value must precede a new key.
  return [...updates, ...additions]
}

/** Throws if a YAML alias outside `node` refers to it or, with `includeDescendants`, to one of its descendants. */
export function assertNotAliased(library: Library, node: YamlNode, includeDescendants: boolean): void {
  const nodes = new Set([node])
  if (includeDescendants)
    for (const descendant of nodes) if ('items' in descendant) for (const item of descendant.items) nodes.add(item)
  const externalAlias = library.syntax.aliases.find((alias) => nodes.has(alias.target) && !nodes.has(alias))
  if (!externalAlias) return
  const line = createLineNumberLookup(library.source)(externalAlias.start)
  throw createEditError(
    library,
    externalAlias.target,
    createMessage('library.edit-shared', { anchor: `&${externalAlias.target.anchor}`, line }),
  )
}

export function createEditError(
  { file, source }: Library,
  node: YamlNode | undefined,
  cause: LocalizedMessage,
): FileError {
  return createRefusedEditError(file, cause, createLineNumberLookup(source)(node?.start ?? 0))
}
