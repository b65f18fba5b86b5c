import type { Diagnostic } from '../../i18n/diagnostic.ts'
import type { Language, LocalizedMessage } from '../../i18n/message.ts'
import type { ReaderKind } from '../../i18n/reader.ts'
import { renderMessagesDeep } from '../../i18n/render.ts'
import type { Operation } from '../../operations/operation.ts'

/** A string in the output. `serializeJson` renders it in the request's language. */
export type MessageText = LocalizedMessage

export type OperationResult<T extends Pick<Operation<never, unknown>, 'run'>> = Awaited<ReturnType<T['run']>>

type LeafValue = string | number | boolean | null | undefined | MessageText
type LeafKey<T> = { [K in keyof T]-?: T[K] extends LeafValue | readonly LeafValue[] ? K : never }[keyof T]

/**
 * Copies `keys` in the given order. A key that holds an object is a type error, because its fields need a mapping too.
 */
export function pickKeys<T, K extends LeafKey<T>>(source: T, ...keys: K[]): { [P in K]: T[P] }
export function pickKeys<T>(source: T, ...keys: (keyof T)[]): object {
  return Object.fromEntries(keys.map((key) => [key, source[key]]))
}

/** Renders each `MessageText` in `value` and omits keys whose value is `undefined`. */
export const serializeJson = (value: unknown, language: Language, reader: ReaderKind): string =>
  JSON.stringify(renderMessagesDeep(value, language, reader), null, 2)

export interface DiagnosticJson {
  severity: 'error' | 'warning' | 'note'
  file: string
  line: number | undefined
  message: MessageText
  code: string
}

export const toDiagnosticJson = (diagnostic: Diagnostic): DiagnosticJson => ({
  ...pickKeys(diagnostic, 'severity', 'file', 'line', 'message'),
  code: diagnostic.message.code,
})
