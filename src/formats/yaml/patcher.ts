import { isDeepStrictEqual } from 'node:util'
import { createInsertion, createReplacement, type Splice } from '../../core/splices.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { MemberArranger, type PlannedMember } from './arrange.ts'
import { listYamlFields, type YamlField } from './fields.ts'
import { listRows, matchRows, type Row, type WritableCollection } from './match-rows.ts'
import { createLineDeletion, findBlockMemberLines, findItemDash } from './member-lines.ts'
import { getScalarQuote, isBlockScalar } from './spans.ts'
import type { YamlSplicer } from './splicer.ts'
import { isEmptyScalar, isPlainScalar, type YamlCollection, type YamlNode } from './tree.ts'
import { formatYamlValue, type WritableValue, type YamlStyle } from './values.ts'

/** A list item or a key-value pair. The range includes the dash of a block list item. */
interface Member extends TextRange {
  name: string
  nameNode: YamlNode
  /** The list item, or a mapping of only this pair. */
  node: YamlNode
  /** Set for a pair, and for a list item that is a mapping with one key. */
  pair: { map: YamlCollection; field: YamlField } | undefined
}

/** Throws if `node` or, with `includeDescendants`, one of its descendants must not change. */
type EditGuard = (node: YamlNode, includeDescendants: boolean) => void

/** Computes the splices for a changed value by descending into it, so that only the parts that differ are written. */
export class YamlPatcher {
  private readonly splicer: YamlSplicer
  private readonly assertEditable: EditGuard
  private arranger: MemberArranger | undefined

  constructor(splicer: YamlSplicer, assertEditable: EditGuard) {
    this.splicer = splicer
    this.assertEditable = assertEditable
  }

  /** `oldValue` is the parsed value of `field`. If it is `undefined`, the whole value is replaced. */
  patchField(
    map: YamlCollection,
    field: YamlField,
    oldValue: WritableValue | undefined,
    newValue: WritableValue,
  ): Splice[] {
    if (isDeepStrictEqual(oldValue, newValue)) return []
    this.assertEditable(field.value, false)
    const splices =
      typeof oldValue === 'object' &&
      typeof newValue === 'object' &&
      (this.patchCollection(field, oldValue, newValue) ?? this.patchSeparatedText(field.value, oldValue, newValue))
    if (splices) return splices
    this.assertEditable(field.value, true)
    return [this.splicer.setField(map, field, newValue)]
  }

  /** Removes `field`, which must not be the first key, from a block mapping. */
  removeField({ key, value }: YamlField): Splice {
    const { spans } = this.splicer
    this.assertEditable(value, true)
    const range = { start: spans.getNodeStart(key), end: spans.getNodeEnd(value) }
    return createLineDeletion(spans, findBlockMemberLines(spans, range))
  }

  /** Keeps a list that is written as `a, b` in that form. */
  private patchSeparatedText(
    node: YamlNode,
    oldValue: WritableCollection,
    newValue: WritableCollection,
  ): Splice[] | undefined {
    if (node.kind !== 'scalar' || 'pairs' in oldValue || 'pairs' in newValue) return undefined
    const separator = / \| |[,，、] ?/.exec(node.text)?.[0]
    if (this.splicer.isConservative || !isPlainScalar(node) || !separator || newValue.length === 0) return undefined
    return [createReplacement(node.start, node.event.valueEnd, newValue.join(separator))]
  }

  private patchCollection(
    { key, value: collection }: YamlField,
    oldValue: WritableCollection,
    newValue: WritableCollection,
  ): Splice[] | undefined {
    if (!('items' in collection) || collection.items.length === 0) return undefined
    const { source, spans } = this.splicer
    const { isFlow } = collection
    const isMapping = 'pairs' in newValue
    const end = spans.getNodeEnd(collection)
    if (
      isFlow &&
      isMapping !== 'pairs' in oldValue &&
      spans.listComments(collection, collection.start, end).length === 0
    )
      return undefined
    if (isFlow && collection.kind === 'map' && !isMapping) return undefined
    const members = this.listMembers(collection, isMapping && newValue.hasFixedKeys === true)
    const names = members?.map(({ name }) => name)
    const matches = names && matchRows(names, oldValue, newValue)
    if (!members || !matches) return undefined

    const isList = collection.kind === 'list' || !isMapping
    const membersByName = new Map(members.map((member) => [member.name, member]))
    const oldValues = new Map(listRows(oldValue))
    // In a mapping of labels to texts, a label without a text stands for itself.
    const allowsBareNames = listRows(newValue).some(([name, value]) => value !== name)
    const quote = getScalarQuote(members[0]?.nameNode ?? collection)
    const style = this.splicer.resolveStyle({ quote: isList || quote === '"' ? quote : undefined })
    const lastValue = members.at(-1)?.pair?.field.value
    const prefersFlow = lastValue?.kind === 'map' && lastValue.isFlow
    const plan = matches.map(({ oldName, row }): PlannedMember => {
      const member = oldName === undefined ? undefined : membersByName.get(oldName)
      if (!member) {
        const isInline = isFlow || this.splicer.isConservative || (prefersFlow && !JSON.stringify(row).includes('\\n'))
        return { text: row ? formatRow(row, isList, isFlow, isInline ? style : { ...style, blockIndent: 2 }) : '' }
      }
      membersByName.delete(member.name)
      if (!row) return { member, splices: [] }
      const [name, value] = row
      const { pair } = member
      const renameSplices = name === member.name ? [] : [this.renameMember(member, name)]
      const hasValue = pair !== undefined && !isEmptyScalar(pair.field.value)
      const isBareName = value === undefined ? !pair : value === name && allowsBareNames && !hasValue
      if (isBareName && !(isMapping && newValue.hasFixedKeys)) return { member, splices: renameSplices }
      const previousValue = oldValues.get(member.name)
      if (pair && value !== undefined && (hasValue || !pair.map.isFlow || isDeepStrictEqual(previousValue, value)))
        return { member, splices: [...renameSplices, ...this.patchField(pair.map, pair.field, previousValue, value)] }
      this.assertEditable(member.node, true)
      const comments = isFlow ? [] : spans.listComments(member.node, member.start, member.end)
      const text = [formatRow(row, isList, isFlow, style), ...comments].join(' ')
      return { member, splices: [createReplacement(member.start, member.end, text)] }
    })
    for (const { node } of membersByName.values()) this.assertEditable(node, true)

    const emptyText = isMapping ? '{}' : '[]'
    this.arranger ??= new MemberArranger(source)
    if (isFlow)
      return plan.length === 0
        ? [createReplacement(collection.start, end, emptyText)]
        : this.arranger.arrangeFlow(members, plan, end - 1)
    return [
      ...(plan.length === 0 ? [createInsertion(this.splicer.findValueStart(key), ` ${emptyText}`)] : []),
      ...this.arranger.arrangeBlock(members, plan),
    ]
  }

  /** Returns `undefined` if a member has no name that can be edited in place. */
  private listMembers(collection: YamlCollection, ignoresCase: boolean): Member[] | undefined {
    const { spans } = this.splicer
    const isList = collection.kind === 'list'
    const nodes = isList
      ? collection.items
      : listYamlFields(collection).map(({ key, value }) => ({ ...collection, start: key.start, items: [key, value] }))
    const members: Member[] = []
    for (const node of nodes) {
      const [field] = node.kind === 'map' && node.items.length === 2 ? listYamlFields(node) : []
      const nameNode = field?.key ?? node
      if (nameNode.kind !== 'scalar' || nameNode.anchor || isBlockScalar(nameNode) || isEmptyScalar(nameNode))
        return undefined
      const start = Math.min(node.start, spans.getNodeStart(nameNode))
      members.push({
        name: ignoresCase ? nameNode.text.toLowerCase() : nameNode.text.trim(),
        nameNode,
        node,
        pair: field && node.kind === 'map' ? { map: node, field } : undefined,
        start: isList && !collection.isFlow ? findItemDash(spans, collection, node) : start,
        end: Math.max(spans.getNodeEnd(nameNode), spans.getNodeEnd(isList || !field ? node : field.value)),
      })
    }
    return members
  }

  private renameMember({ nameNode, pair }: Member, name: string): Splice {
    const { source, spans } = this.splicer
    const { head } = formatYamlValue(name, this.splicer.resolveStyle({ quote: getScalarQuote(nameNode) }))
    const [start, end] = [spans.getNodeStart(nameNode), spans.getNodeEnd(nameNode)]
    // Only known keys may have a full-width colon, which is one character after the key's normalized end.
    return pair && spans.text[end] === ':' && source[end + 1] === '：'
      ? createReplacement(start, end + 2, `${head}: `)
      : createReplacement(start, end, head)
  }
}

/** Formats one member without indentation. */
function formatRow([name, value]: Row, isList: boolean, isFlow: boolean, style: YamlStyle): string {
  const dash = isList && !isFlow ? '- ' : ''
  if (value === undefined) return dash + formatYamlValue(name, { quote: style.quote }).head
  const { head, lines } = formatYamlValue({ pairs: [[name, value]] }, style)
  if (lines.length > 0) return dash + lines.join('\n').replace(/\n(?=.)/g, dash ? '\n  ' : '\n')
  return isList && isFlow ? head : dash + head.slice('{ '.length, -' }'.length)
}
