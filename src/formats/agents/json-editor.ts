// Edits another program's JSON or JSONC settings. `source` is the text of `file`, or `undefined` if it does not exist.
// Each function throws a `FileError` for an invalid file. Removing an added value restores the original bytes.
import { isDeepStrictEqual } from 'node:util'
import { findNodeAtLocation, getNodeValue, type JSONPath, type Node } from 'jsonc-parser'
import { applyFileSplices, createInsertion } from '../../core/splices.ts'
import { createLineNumberLookup } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { getBom, stripBom } from '../line-endings.ts'
import { assertNoDuplicateKey, findJsonNode, parseJsonObject } from '../settings/json-tree.ts'
import { EMPTY_MARKER, getNodeEnd, hasEmptyMarker, insertMember, removeMember, replaceValue } from './json-members.ts'

/** jsonc-parser's objects have no prototype, so they would never equal an object literal. */
const toPlainValue = (node: Node): unknown => structuredClone(getNodeValue(node))

/** Returns the value at `path`, or `undefined`. */
export function readJsonValue(source: string | undefined, file: string, path: JSONPath = []): unknown {
  const text = stripBom(source ?? '')
  const root = parseJsonObject(text, file)
  assertNoDuplicateKey(text, file, path)
  const node = root && findNodeAtLocation(root, path)
  return node && toPlainValue(node)
}

/** Sets the value at `path`, and creates its missing parents. An index that does not exist, such as -1, appends. */
export function setJsonKey(source: string | undefined, file: string, path: JSONPath, value: unknown): string {
  const [bom, text] = [getBom(source ?? ''), stripBom(source ?? '{}\n')]
  let node = parseJsonObject(text, file)
  assertNoDuplicateKey(text, file, path)
  if (!node) {
    const edited = setJsonKey(applyFileSplices(text, [createInsertion(0, '{}\n')]), file, path, value)
    return `${bom}{${EMPTY_MARKER}${edited.slice(1)}`
  }
  for (const [depth, segment] of path.entries()) {
    const isIndex = typeof segment === 'number'
    if (node.type !== (isIndex ? 'array' : 'object')) {
      const key = path.slice(0, depth).join('.')
      const message = createMessage(isIndex ? 'connect.expected-array' : 'connect.expected-object', { key })
      throw new FileError(file, createLineNumberLookup(text)(node.offset), message)
    }
    const child: Node | undefined = findNodeAtLocation(node, [segment])
    if (!child) {
      const nestedValue = path
        .slice(depth + 1)
        .reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value)
      return bom + insertMember(text, node, isIndex ? undefined : segment, nestedValue)
    }
    node = child
  }
  return bom + (isDeepStrictEqual(toPlainValue(node), value) ? text : replaceValue(text, node, value))
}

/** Removes the value at `path`, and each parent that becomes empty, unless `setJsonKey` found it empty. */
export function removeJsonKey(source: string | undefined, file: string, path: JSONPath): string | undefined {
  if (source === undefined || readJsonValue(source, file, path) === undefined) return source
  return getBom(source) + removeValue(stripBom(source), path)
}

function removeValue(text: string, path: JSONPath): string {
  const parentPath = path.slice(0, -1)
  const node = findJsonNode(text, path)
  const member = node?.parent?.type === 'property' ? node.parent : node
  const container = member?.parent
  if (!member || !container) return text
  const edited = removeMember(text, container, member)
  const containerEnd = getNodeEnd(container) + edited.length - text.length
  if (edited.slice(container.offset + 1, containerEnd - 1).trim() !== '') return edited
  if (container.parent) return hasEmptyMarker(text, container) ? edited : removeValue(text, parentPath)
  return hasEmptyMarker(text, container)
    ? edited.slice(0, container.offset) + edited.slice(containerEnd).replace(/^\r?\n/, '')
    : edited
}
