import type { Diagnostic } from './diagnostic.ts'
import type { EN } from './en/index.ts'
import type { TemplateArguments, TemplateParameters } from './template.ts'

export type Language = 'en' | 'zh'
export type MessageCode = keyof typeof EN

/** Something to tell a person. A surface renders it in that person's language. */
export interface LocalizedMessage {
  code: MessageCode
  params: object
}

/** Where a sentence takes a text, it can be given another message. That one is rendered first. */
type ParameterValue<T> = T extends string
  ? string extends T
    ? string | LocalizedMessage | Diagnostic
    : T
  : T extends readonly (infer Item)[]
    ? readonly ParameterValue<Item>[]
    : T
/** The parameter names of a message. */
export type ParameterName<C extends MessageCode> = keyof TemplateParameters<(typeof EN)[C]>
type MessageParameters<P> = { [Name in keyof P]: ParameterValue<P[Name]> }
type MessageArguments<T> = TemplateArguments<T, MessageParameters<TemplateParameters<T>>>

export function createMessage<C extends MessageCode>(
  code: C,
  ...[params]: MessageArguments<(typeof EN)[C]>
): LocalizedMessage {
  return { code, params: params ?? {} }
}

/** A problem as one more sentence, with its file and line in front. */
export const diagnosticToMessage = (diagnostic: Diagnostic): LocalizedMessage =>
  createMessage('problem', { problem: diagnostic })
