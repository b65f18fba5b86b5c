import type { Diagnostic } from './diagnostic.ts';
import type { EN } from './en/index.ts';
import type { LocalizedMessage, MessageCode } from './localized-message.ts';
import type { TemplateArguments, TemplateParameters } from './template.ts';
export type { LocalizedMessage, MessageCode };
export type Language = 'en' | 'zh';
/** A `string` parameter also accepts a message or a diagnostic, which is rendered first. */
type ParameterValue<T> = T extends string ? string extends T ? string | LocalizedMessage | Diagnostic : T : T extends readonly (infer Item)[] ? readonly ParameterValue<Item>[] : T;
/** The parameter names of a message. */
export type ParameterName<C extends MessageCode> = keyof TemplateParameters<(typeof EN)[C]>;
type MessageParameters<P> = {
    [Name in keyof P]: ParameterValue<P[Name]>;
};
type MessageArguments<T> = TemplateArguments<T, MessageParameters<TemplateParameters<T>>>;
export declare function createMessage<C extends MessageCode>(code: C, ...[params]: MessageArguments<(typeof EN)[C]>): LocalizedMessage;
/** Wraps `diagnostic` in a message that renders with a `file:line:` prefix. */
export declare const diagnosticToMessage: (diagnostic: Diagnostic) => LocalizedMessage;
