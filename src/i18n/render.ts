import { toSingleLine } from '../core/text.ts'
import type { Diagnostic } from './diagnostic.ts'
import { EN } from './en/index.ts'
import type { MessageCode, Language, LocalizedMessage } from './message.ts'
import { type ReaderKind, READERS } from './reader.ts'
import { renderTemplate, type Template } from './template.ts'
import { ZH } from './zh/index.ts'

const MESSAGE_TABLES: Record<Language, Record<MessageCode, Template>> = { en: EN, zh: ZH }

export function isLocalizedMessage(value: object): value is LocalizedMessage {
  return 'code' in value && 'params' in value && typeof value.params === 'object'
}

export function isDiagnostic(value: object): value is Diagnostic {
  return 'severity' in value && 'file' in value && 'message' in value && value.message instanceof Object
}

/**
 * Renders `subject` in `language`, with advice for `reader`. A diagnostic becomes one line, `file:line: message`, and a
 * string is unchanged.
 */
export function renderMessage(
  subject: string | LocalizedMessage | Diagnostic,
  language: Language,
  reader: ReaderKind = 'shell',
): string {
  if (typeof subject === 'string') return subject
  if (!isLocalizedMessage(subject))
    return toSingleLine(
      `${subject.file}${subject.line === undefined ? '' : `:${subject.line}`}: ${renderMessage(subject.message, language, reader)}`,
    )
  const renderParameter = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(renderParameter)
    return value instanceof Object && (isLocalizedMessage(value) || isDiagnostic(value))
      ? renderMessage(value, language, reader)
      : value
  }
  // A stored message may come from a later version, which has more codes.
  const template = MESSAGE_TABLES[language][subject.code] ?? subject.code
  const params = Object.fromEntries(
    Object.entries(subject.params).map(([name, value]) => [name, renderParameter(value)]),
  )
  return renderTemplate(template, params, READERS[reader])
}

export interface RenderedDiagnostic extends Omit<Diagnostic, 'message'> {
  code: string
  message: string
}

/** `T` with each nested message replaced by its rendered string. */
export type Rendered<T> = T extends Diagnostic
  ? RenderedDiagnostic
  : T extends LocalizedMessage
    ? string
    : T extends object
      ? { [K in keyof T]: Rendered<T[K]> }
      : T

export function renderMessagesDeep<T>(value: T, language: Language, reader?: ReaderKind): Rendered<T>
export function renderMessagesDeep(value: unknown, language: Language, reader?: ReaderKind): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map((item) => renderMessagesDeep(item, language, reader))
  if (isLocalizedMessage(value)) return renderMessage(value, language, reader)
  const entries = Object.entries(value).map(([key, item]) => [key, renderMessagesDeep(item, language, reader)])
  if (isDiagnostic(value)) entries.push(['code', value.message.code])
  return Object.fromEntries(entries)
}
