import type { Diagnostic } from './diagnostic.ts';
import { type LocalizedMessage } from './message.ts';
/** An expected error that the user or the model can act on. Each adapter renders `reason` once, with no stack trace. */
export declare class StenoError extends Error {
    readonly name = "StenoError";
    readonly code: 'usage' | 'config' | 'not-found' | 'refused' | 'secret' | 'doubt' | 'changed';
    readonly reason: LocalizedMessage | Diagnostic;
    constructor(code: StenoError['code'], reason: StenoError['reason']);
}
/** An error that makes all of `file` unusable. */
export declare class FileError extends StenoError {
    readonly diagnostic: Diagnostic;
    constructor(file: string, line: number | undefined, message: Diagnostic['message']);
}
/** Returns the `reason` of a `StenoError` as a message. Rethrows any other `error`. */
export declare function getErrorReason(error: unknown): LocalizedMessage;
export declare function getErrorMessage(error: unknown): string;
