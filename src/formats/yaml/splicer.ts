import { createDeletion, createInsertion, type Splice } from '../../core/splices.ts'
import { normalizeLineEndings } from '../line-endings.ts'
import type { YamlField } from './fields.ts'
import { createLineDeletion, findBlockMemberLines, findFlowMemberLines, findItemDash } from './member-lines.ts'
import { isBlockScalar, getScalarQuote, YamlSpans } from './spans.ts'
import { isEmptyScalar, type YamlCollection, type YamlNode } from './tree.ts'
import { type YamlStyle, type WritableValue, formatYamlValue } from './values.ts'

/** The fields of a list item, or the unindented source text of a block list item. */
export type YamlRecord = Record<string, WritableValue> | string

const createIndent = (columns: number): string => ' '.repeat(columns)

/**
 * Computes minimal splices for a YAML file, matching the style of the surrounding text. New lines are inserted before a
 * line ending, so a file without a final newline is not a special case.
 */
export class YamlSplicer {
  readonly source: string
  readonly spans: YamlSpans
  /** If true, every value is double-quoted, which parses identically in any context. */
  readonly isConservative: boolean

  constructor(source: string, normalizedText: string, isConservative: boolean) {
    this.source = source
    this.spans = new YamlSpans(normalizedText)
    this.isConservative = isConservative
  }

  /** Adds `key` with a list of `items` at the end of `root`, or at the end of the file if there is no `root`. */
  addList(root: YamlCollection | undefined, key: string, items: YamlRecord[]): Splice {
    const { spans, source } = this
    if (root?.isFlow) return this.addToFlow(root, `${JSON.stringify(key)}: [${this.formatFlowItems(items, true)}]`)
    const column = root ? spans.getColumn(root.start) : 0
    const text = `${createIndent(column)}${key}:\n${this.formatBlockItems(items, column + 2)}`
    if (root) return createInsertion(spans.findEndWithComments(spans.getNodeEnd(root), column), `\n${text}`)
    return createInsertion(source.length, /(?:^\ufeff?|[\r\n])$/.test(source.slice(-2)) ? `${text}\n` : `\n${text}`)
  }

  addItems(parent: YamlCollection, { key, value: list }: YamlField, items: YamlRecord[]): Splice[] {
    const { spans } = this
    const lastItem = list.kind === 'list' ? list.items.findLast((node) => !isEmptyScalar(node)) : undefined
    if (list.kind === 'list' && list.isFlow && (lastItem || parent.isFlow)) {
      const isJson = /^\{\s*"/.test(this.source.slice((lastItem ?? parent).start, (lastItem ?? parent).start + 80))
      return [this.addToFlow(list, this.formatFlowItems(items, isJson))]
    }
    if (list.kind === 'list' && !list.isFlow) {
      const dashColumn = spans.getColumn(list.start)
      const end = spans.findEndWithComments(lastItem ? spans.getNodeEnd(lastItem) : list.start, dashColumn)
      const firstKey = lastItem?.kind === 'map' && !lastItem.isFlow ? lastItem.items[0] : undefined
      const blockScalar = lastItem?.kind === 'map' ? lastItem.items.find(isBlockScalar) : undefined
      const column = firstKey ? spans.getColumn(spans.getNodeStart(firstKey)) : dashColumn + 2
      return [
        createInsertion(
          end,
          `\n${this.formatBlockItems(items, dashColumn, Math.max(column, dashColumn + 2), this.getBlockIndent(blockScalar, column))}`,
        ),
      ]
    }
    // An empty list, as `key:` or `key: []`, becomes a block list.
    const column = spans.getColumn(spans.getNodeStart(key))
    const end = spans.getNodeEnd(list)
    const comments = normalizeLineEndings(this.source.slice(list.start + 1, end - 1)).replace(/^\s*$|\s+$/, '')
    const bracketSplices = list.kind === 'list' ? [{ start: this.findColonEnd(key), end, text: comments }] : []
    const offset = spans.findEndWithComments(end, column)
    // A blank line keeps an existing comment from becoming that of the first item.
    const separator = /^ *#/.test(spans.text.slice(spans.findLineStart(offset), offset)) ? '\n\n' : '\n'
    return [...bracketSplices, createInsertion(offset, `${separator}${this.formatBlockItems(items, column + 2)}`)]
  }

  /** Removes `item` with the comments in it and directly above it. */
  removeItem(list: YamlCollection, item: YamlNode): Splice[] {
    const { spans } = this
    if (list.isFlow) return this.removeFromFlow(list, item)
    const range = { start: findItemDash(spans, list, item), end: spans.getNodeEnd(item) }
    const { start, end } = findBlockMemberLines(spans, range, this.isConservative)
    const removalStart = spans.findLineEnd(spans.findLineStart(start - 1))
    // A preceding block scalar could absorb the remaining blank lines, or lose the file's final newline.
    if (this.isConservative && /^\s*$/.test(this.source.slice(end)))
      return [{ start, end: this.source.length, text: '' }]
    return [
      {
        start: removalStart,
        end: this.isConservative ? spans.skipPattern(/(?:\r?\n[ \t]*(?=\r?\n))*/y, end) : end,
        text: '',
      },
    ]
  }

  /** Replaces a value. Preserves its key, its anchor, its trailing comment and, where possible, its quoting style. */
  setField(map: YamlCollection, { key, value: oldValue }: YamlField, value: WritableValue): Splice {
    const { spans, source } = this
    const valueStart = this.findValueStart(key)
    const end = Math.max(valueStart, spans.getNodeEnd(oldValue))
    const quote = getScalarQuote(oldValue.kind === 'list' ? (oldValue.items[0] ?? oldValue) : oldValue)
    if (map.isFlow)
      return { start: valueStart, end, text: ` ${formatYamlValue(value, this.resolveStyle({ quote })).head}` }

    const column = spans.getColumn(spans.getNodeStart(key))
    const isBlockList = oldValue.kind === 'list' && !oldValue.isFlow
    const isOnKeyLine = !isBlockScalar(oldValue) && spans.getNodeStart(oldValue) <= spans.findLineEnd(valueStart)
    const commentStart = isOnKeyLine ? end : spans.skipPattern(/[ \t]*[|>][-+\d]*/y, valueStart)
    const comment = source.slice(commentStart, spans.findLineEnd(commentStart))
    const lineEnd = spans.findLineEnd(end)
    // Comments between the lines of the old value move below the new value.
    const innerComments = spans.listComments(
      oldValue,
      isOnKeyLine ? valueStart : spans.findLineEnd(valueStart),
      isOnKeyLine ? end : lineEnd,
    )
    const preservedComments = indentLines(innerComments, column)
    if (isBlockList && typeof value === 'object' && 'length' in value && value.length > 0) {
      const items = value.map((name) => `- ${formatYamlValue(name, this.resolveStyle({ quote })).head}`)
      const lines = indentLines(items, spans.getColumn(oldValue.start))
      return { start: valueStart, end: lineEnd, text: comment + lines + preservedComments }
    }
    const blockIndent = this.getBlockIndent(oldValue, column)
    const formatted = formatYamlValue(
      value,
      this.resolveStyle({ quote, blockIndent, preferBlock: isBlockScalar(oldValue) }),
    )
    const blockLines = indentLines(formatted.lines, column + blockIndent)
    // A scalar below its key is replaced on its own line if comments surround it.
    if (innerComments.length > 0 && oldValue.kind === 'scalar' && !isBlockScalar(oldValue) && formatted.head !== '')
      return {
        start: spans.getNodeStart(oldValue),
        end: lineEnd,
        text: formatted.head + source.slice(end, lineEnd) + blockLines,
      }
    const separator = (isOnKeyLine && /^[ \t]+(?=[^\s#])/.exec(source.slice(valueStart, end))?.[0]) || ' '
    return {
      start: valueStart,
      end: lineEnd,
      text: `${formatted.head && separator}${formatted.head}${comment}${blockLines}${preservedComments}`,
    }
  }

  /** Adds `key` after the first key of `map`. */
  addField(map: YamlCollection, key: string, value: WritableValue): Splice {
    const { spans } = this
    const [firstKey = map, firstValue = map] = map.items
    if (map.isFlow) return this.addToFlow(map, this.formatFlowField(key, value, getScalarQuote(firstKey) === '"'))
    const column = spans.getColumn(spans.getNodeStart(firstKey))
    return createInsertion(
      spans.findEndWithComments(spans.getNodeEnd(firstValue), column),
      `\n${createIndent(column)}${this.formatBlockField(key, value, column, 2)}`,
    )
  }

  resolveStyle(style: YamlStyle): YamlStyle {
    return this.isConservative ? { quote: '"' } : style
  }

  private getBlockIndent(blockScalar: YamlNode | undefined, keyColumn: number): number {
    const indent =
      blockScalar?.kind === 'scalar' && isBlockScalar(blockScalar) ? blockScalar.event.indent - keyColumn : 0
    return indent > 0 && indent < 10 ? indent : 2
  }

  /** Returns the offset after the colon of `key` and after the anchor of its value. */
  findValueStart(key: YamlNode): number {
    return this.spans.skipPattern(/(?:[ \t]+(?:&\S*|!!str(?!\S)))*/y, this.findColonEnd(key))
  }

  /** A full-width colon is one character after its substitute in the normalized text. */
  private findColonEnd(key: YamlNode): number {
    const offset = this.spans.skipPattern(/\s*:/y, this.spans.getNodeEnd(key))
    return this.source[offset - 1] === ':' ? offset : offset + 1
  }

  formatBlockField(key: string, value: WritableValue, column: number, blockIndent: number): string {
    const { head, lines } = formatYamlValue(value, this.resolveStyle({ blockIndent }))
    return `${key}:${head && ` ${head}`}${indentLines(lines, column + blockIndent)}`
  }

  private formatBlockItems(items: YamlRecord[], dashColumn: number, column = dashColumn + 2, blockIndent = 2): string {
    const [prefix, separator] = [`${createIndent(dashColumn)}-`.padEnd(column), `\n${createIndent(column)}`]
    const formatFields = (item: YamlRecord): string[] =>
      Object.entries(item).map(([key, value]) => this.formatBlockField(key, value, column, blockIndent))
    return items
      .map((item) =>
        typeof item === 'string'
          ? item.replace(/^(?=.)/gm, createIndent(dashColumn))
          : prefix + formatFields(item).join(separator),
      )
      .join('\n')
  }

  private formatFlowField(key: string, value: WritableValue, isJson: boolean): string {
    return `${isJson ? `"${key}"` : key}: ${formatYamlValue(value, this.resolveStyle(isJson ? { quote: '"' } : {})).head}`
  }

  private formatFlowItems(items: YamlRecord[], isJson: boolean): string {
    const formatFields = (item: YamlRecord): string[] =>
      Object.entries(item).map(([key, value]) => this.formatFlowField(key, value, isJson))
    return items.map((item) => `{ ${formatFields(item).join(', ')} }`).join(', ')
  }

  private addToFlow(collection: YamlCollection, text: string): Splice {
    const { spans } = this
    const lastItem = collection.items.at(-1)
    if (!lastItem) return createInsertion(collection.start + 1, text)
    const prefix = spans.text.slice(spans.findLineStart(lastItem.start), lastItem.start)
    const end = spans.getNodeEnd(lastItem)
    if (collection.kind === 'map' || !/^ +$/.test(prefix)) return createInsertion(end, `, ${text}`)
    // With one item per line, the last item's comment remains on its line.
    const [trailingComment = '', comma = ''] =
      /^(?: *(,))? +#.*/.exec(spans.text.slice(end, spans.findLineEnd(end))) ?? []
    return {
      start: end,
      end: end + trailingComment.length,
      text: `${comma ? '' : ','}${trailingComment}\n${prefix}${text}${comma}`,
    }
  }

  private removeFromFlow(list: YamlCollection, item: YamlNode): Splice[] {
    const { spans } = this
    const lines = findFlowMemberLines(spans, { start: item.start, end: spans.getNodeEnd(item) })
    const hasComma = spans.text[spans.getNodeEnd(item)] === ','
    if (lines && (hasComma || spans.listComments(item, lines.start, lines.end).length > 0))
      return [createLineDeletion(spans, lines)]
    const previousItem = list.items[list.items.indexOf(item) - 1]
    const triviaPattern = /(?:\s|#.*)*/y
    const findCommaOffset = (node: YamlNode): number => spans.skipPattern(triviaPattern, spans.getNodeEnd(node))
    const commaOffset = findCommaOffset(previousItem ?? item)
    const start = spans.skipPattern(triviaPattern, previousItem ? commaOffset + 1 : list.start + 1)
    const end = spans.getNodeEnd(item)
    if (spans.text[commaOffset] !== ',') return [createDeletion(start, end)]
    if (!previousItem)
      return [
        createDeletion(start, end),
        createDeletion(commaOffset, spans.skipPattern(/\s*(?=[{&*])/y, commaOffset + 1)),
      ]
    if (spans.skipPattern(/\s*/y, commaOffset + 1) === start) return [createDeletion(commaOffset, end)]
    const afterComma = spans.skipPattern(/ *,/y, end)
    const removalStart =
      spans.findLineEnd(afterComma) === afterComma
        ? spans.findLineEnd(spans.findLineStart(spans.findLineStart(start) - 1))
        : start
    return afterComma > end
      ? [createDeletion(removalStart, afterComma)]
      : [createDeletion(commaOffset, commaOffset + 1), createDeletion(removalStart, end)]
  }
}

function indentLines(lines: readonly string[], column: number): string {
  return lines.map((line) => (line === '' ? '\n' : `\n${createIndent(column)}${line}`)).join('')
}
