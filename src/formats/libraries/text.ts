import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { toNodeList, resolveAlias, type YamlNode, type YamlValue } from '../yaml/tree.ts'

/** Returns the text of a scalar or the joined lines of a list, or an error for any other `node`. */
export function readNodeText(
  node: YamlNode,
  key: string,
  source: string,
): string | { node: YamlNode; error: LocalizedMessage } {
  const value = resolveAlias(node)
  const lines: string[] = []
  for (const item of toNodeList(value)) {
    const reason = validateTextNode(item, key, source)
    if (reason) return { node: item, error: reason }
    if (item.kind === 'scalar') lines.push(value.kind === 'list' ? item.text.replace(/\n$/, '') : item.text)
  }
  return lines.join('\n')
}

function validateTextNode(node: YamlValue, key: string, source: string): LocalizedMessage | undefined {
  if (node.kind === 'list') return createMessage('library.text-is-list', { key })
  if (node.kind !== 'scalar')
    return createMessage(source[node.start] === '{' ? 'library.text-has-brace' : 'library.text-has-colon', { key })
  const { tagStart, tagEnd } = node.event
  const type = tagStart < 0 ? '!!str' : source.slice(tagStart, tagEnd)
  return type === '!!str' ? undefined : createMessage('library.text-has-type', { key, type })
}
