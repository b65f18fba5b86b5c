import { applyEdits, getNodeValue, modify, type Node } from 'jsonc-parser'
import { applyFileSplices, createDeletion, createInsertion, type Splice } from '../../core/splices.ts'
import { createLineNumberLookup } from '../../core/text.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { getBom, stripBom } from '../line-endings.ts'
import { listConfigKeys, resolveConfig, validateConfigKey } from './config.ts'
import { rewriteJsonList } from './json-list.ts'
import { assertNoDuplicateKey, findJsonNode, parseJsonObject } from './json-tree.ts'

export interface ParsedSettings {
  /** Only the keys that the file sets to a valid value. */
  values: Record<string, unknown>
  diagnostics: Diagnostic[]
}

/** Parses JSON with comments and trailing commas. An invalid value discards only its own key. */
export function parseSettings(source: string, file: string, allowedKeys?: readonly string[]): ParsedSettings {
  const text = stripBom(source)
  const getLineNumber = createLineNumberLookup(text)
  const root = parseJsonObject(text, file)

  const diagnostics: Diagnostic[] = []
  function readValues(object: Node | undefined, group?: string): Record<string, unknown> {
    const values: Record<string, unknown> = {}
    for (const { offset, children: [keyNode, valueNode] = [] } of object?.children ?? []) {
      const report = (severity: Diagnostic['severity'], reason: LocalizedMessage): void => {
        diagnostics.push({ severity, file, line: getLineNumber(offset), message: reason })
      }
      const key = String(keyNode?.value)
      const isDisallowed = allowedKeys && group === undefined && key !== '$schema' && !allowedKeys.includes(key)
      const keyError = isDisallowed
        ? createMessage('use.project-key', { key, keys: allowedKeys })
        : validateConfigKey(key, group)
      if (keyError) report('warning', keyError)
      if (keyError || !valueNode || valueNode.type === 'null') continue
      if (Object.hasOwn(values, key)) report('warning', createMessage('config.repeated-key', { key }))
      try {
        const isGroup = group === undefined && listConfigKeys(key) && valueNode.type === 'object'
        const value: unknown = isGroup ? readValues(valueNode, key) : getNodeValue(valueNode)
        resolveConfig(group === undefined ? { [key]: value } : { [group]: { [key]: value } })
        values[key] = value
      } catch (error) {
        if (!(error instanceof StenoError)) throw error
        report('error', createMessage('config.bad-value', { fault: error.reason, key }))
      }
    }
    return values
  }
  return { values: readValues(root), diagnostics }
}

/** Accepts only `use` and `variables`, because a cloned repository must not change Steno's behaviour. */
export const parseProjectSettings = (source: string, file: string): ParsedSettings =>
  parseSettings(source, file, ['use', 'variables'])

/**
 * Returns `source` with the key at `path` set to `value`, or removed if `value` is `undefined`. Comments and other keys
 * are preserved.
 */
export function updateSettingsText(
  source: string | undefined,
  file: string,
  path: string[],
  value: unknown,
): string | undefined {
  parseSettings(source ?? '', file)
  const bom = getBom(source ?? '')
  let text = source?.slice(bom.length) ?? '{}\n'
  assertNoDuplicateKey(text, file, path)
  if (value === undefined && !findJsonNode(text, path)) return source
  const group = path.slice(0, -1)
  const groupNode = findJsonNode(text, group)
  if (group.length > 0 && groupNode && groupNode.type !== 'object') text = setJsonValue(text, group, {})
  text = setJsonValue(text, path, value)
  const updatedGroupNode = group.length > 0 ? findJsonNode(text, group) : undefined
  if (
    updatedGroupNode &&
    /^\{\s*\}$/.test(text.slice(updatedGroupNode.offset, updatedGroupNode.offset + updatedGroupNode.length))
  )
    text = removeJsonProperty(text, updatedGroupNode)
  parseSettings(text, file)
  return bom + text
}

/** Updates an array or object per element, in order to preserve its comments. */
export function setJsonValue(text: string, path: string[], value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length }
  const applyModification = (currentText: string): string =>
    applyEdits(currentText, modify(currentText, path, value, { formattingOptions }))
  const existingNode = findJsonNode(text, path)
  if (value === undefined) return removeJsonProperty(text, existingNode)
  if (!existingNode)
    return addKeyPreservingComment(
      text,
      findJsonNode(text, path.slice(0, -1)) ? path.slice(0, -1) : [],
      applyModification,
    )
  if (JSON.stringify(getNodeValue(existingNode)) === JSON.stringify(value)) return text
  if (Array.isArray(value)) {
    const content = existingNode.type === 'array' ? rewriteJsonList(text, existingNode, value, indent) : undefined
    if (content !== undefined)
      return applyEdits(text, [{ offset: existingNode.offset, length: existingNode.length, content }])
  } else if (existingNode.type === 'object' && typeof value === 'object' && value !== null) {
    const keys = existingNode.children?.map(({ children }) => String(children?.[0]?.value)) ?? []
    // Only the last occurrence of a duplicate key takes effect, so remove the others.
    const removedKeys = keys.filter((key, index) => !Object.hasOwn(value, key) || keys.lastIndexOf(key) !== index)
    const prunedText = removedKeys.reduce(
      (currentText, key) => setJsonValue(currentText, [...path, key], undefined),
      text,
    )
    return Object.entries(value).reduce(
      (currentText, [key, childValue]) => setJsonValue(currentText, [...path, key], childValue),
      prunedText,
    )
  }
  return applyModification(text)
}

/** jsonc-parser inserts a key between the last property and its comment, so the comment is removed and reinserted. */
function addKeyPreservingComment(text: string, path: string[], addKey: (text: string) => string): string {
  const object = findJsonNode(text, path)
  if (!object) return addKey(text)
  const lastIndex = (object.children?.length ?? 0) - 1
  const commentOffset = findPropertyEnd(text, object, lastIndex)
  const comment = /^(?:[ \t]*(?:\/\/.*|\/\*.*?\*\/))*/.exec(text.slice(commentOffset))?.[0] ?? ''
  const editedText = addKey(applyFileSplices(text, [createDeletion(commentOffset, commentOffset + comment.length)]))
  return applyFileSplices(editedText, [
    createInsertion(findPropertyEnd(editedText, findJsonNode(editedText, path), lastIndex), comment),
  ])
}

/** Returns the offset after the property at `index` and its comma, or after the opening brace if there is none. */
function findPropertyEnd(text: string, object: Node | undefined, index: number): number {
  const { offset = 0, length } = object?.children?.[index] ?? { offset: object?.offset, length: 1 }
  return offset + length + (/^[ \t]*,/.exec(text.slice(offset + length))?.[0].length ?? 0)
}

/** Removes a property but not its adjacent comments, which jsonc-parser's own removal would delete. */
function removeJsonProperty(text: string, value: Node | undefined): string {
  const property = value?.parent
  const siblings = property?.parent?.children ?? []
  if (!property) return text
  const planCommaRemoval = ({ offset, length }: Node): Splice[] => {
    const lengthThroughComma = /^(?:\s|\/\/.*(?!.)|\/\*[^]*?\*\/)*,/.exec(text.slice(offset + length))?.[0].length
    return lengthThroughComma === undefined
      ? []
      : [createDeletion(offset + length + lengthThroughComma - 1, offset + length + lengthThroughComma)]
  }
  const previousProperty = siblings[siblings.indexOf(property) - 1]
  const commaSplices = planCommaRemoval(property)
  const end = property.offset + property.length
  const isAtLineEnd = /^ *,? *\r?\n/.test(text.slice(end))
  const removalStart = isAtLineEnd ? text.slice(0, property.offset).trimEnd().length : property.offset
  return applyFileSplices(text, [
    createDeletion(removalStart, end),
    ...(commaSplices.length > 0 || !previousProperty ? commaSplices : planCommaRemoval(previousProperty)),
  ])
}
