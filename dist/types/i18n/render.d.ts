import type { Diagnostic } from './diagnostic.ts';
import type { Language, LocalizedMessage } from './message.ts';
import { type ReaderKind } from './reader.ts';
export declare function isLocalizedMessage(value: object): value is LocalizedMessage;
export declare function isDiagnostic(value: object): value is Diagnostic;
/**
 * Renders `subject` in `language`, with advice for `reader`. A diagnostic becomes one line, `file:line: message`, and a
 * string is unchanged.
 */
export declare function renderMessage(subject: string | LocalizedMessage | Diagnostic, language: Language, reader?: ReaderKind): string;
export interface RenderedDiagnostic extends Omit<Diagnostic, 'message'> {
    code: string;
    message: string;
}
/** `T` with each nested message replaced by its rendered string. */
export type Rendered<T> = T extends Diagnostic ? RenderedDiagnostic : T extends LocalizedMessage ? string : T extends object ? {
    [K in keyof T]: Rendered<T[K]>;
} : T;
export declare function renderMessagesDeep<T>(value: T, language: Language, reader?: ReaderKind): Rendered<T>;
