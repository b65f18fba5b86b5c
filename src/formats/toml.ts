import type * as Toml from 'smol-toml'
import { FileError } from '../i18n/error.ts'
import { createMessage } from '../i18n/message.ts'

export type TomlLibrary = Pick<typeof Toml, 'parse' | 'TomlError'>

export function parseTomlTable(
  { file, text }: { file: string; text: string },
  { parse, TomlError }: TomlLibrary,
): Record<string, unknown> {
  try {
    return parse(text)
  } catch (error) {
    throw error instanceof TomlError ? new FileError(file, error.line, createMessage('import.bad-toml')) : error
  }
}
