import {
  findNodeAtLocation,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser'
import { createLineNumberLookup } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { type MessageCode, createMessage } from '../../i18n/message.ts'

const CODES_BY_PARSE_ERROR: Partial<
  Record<ReturnType<typeof printParseErrorCode>, Exclude<MessageCode & `json.${string}`, 'json.invalid'>>
> = {
  PropertyNameExpected: 'json.key',
  ValueExpected: 'json.value',
  ColonExpected: 'json.colon',
  CommaExpected: 'json.comma',
  CloseBraceExpected: 'json.unclosed',
  CloseBracketExpected: 'json.unclosed',
  UnexpectedEndOfComment: 'json.unclosed',
  UnexpectedEndOfString: 'json.unclosed',
  EndOfFileExpected: 'json.extra',
  InvalidNumberFormat: 'json.number',
  UnexpectedEndOfNumber: 'json.number',
  InvalidUnicode: 'json.escape',
  InvalidEscapeCharacter: 'json.escape',
  InvalidCharacter: 'json.escape',
}

/** Parses `text`, which has no BOM, as JSONC. Returns `undefined` if it has no value, and throws unless it is an object. */
export function parseJsonObject(text: string, file: string): Node | undefined {
  const getLineNumber = createLineNumberLookup(text)
  const errors: ParseError[] = []
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors[0]) {
    const { error, offset } = errors[0]
    const causeCode = text.startsWith('```', offset)
      ? 'file.code-fence'
      : (CODES_BY_PARSE_ERROR[printParseErrorCode(error)] ?? 'json.symbol')
    throw new FileError(file, getLineNumber(offset), createMessage('json.invalid', { fault: createMessage(causeCode) }))
  }
  if (root && root.type !== 'object') {
    throw new FileError(file, getLineNumber(root.offset), createMessage('json.not-object'))
  }
  return root
}

export function findJsonNode(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text)
  return root && findNodeAtLocation(root, path)
}

/** Throws if a key on `path` is duplicated: the last occurrence takes effect, but jsonc-parser edits the first. */
export function assertNoDuplicateKey(text: string, file: string, path: JSONPath): void {
  for (const [depth, key] of path.entries()) {
    const [, duplicate] =
      findJsonNode(text, path.slice(0, depth))?.children?.filter(({ children }) => children?.[0]?.value === key) ?? []
    if (duplicate)
      throw new FileError(
        file,
        createLineNumberLookup(text)(duplicate.offset),
        createMessage('config.edit-repeated-key', { key: String(key) }),
      )
  }
}
