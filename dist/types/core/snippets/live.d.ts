import type { Snippet } from './tokens.ts';
import type { DiffRequest, LiveKind } from './vars.ts';
/** One command to run, file to read, skill to load or diff to compute. */
export interface LiveValueRequest {
    /** Equal requests have the same key, and are fetched once. */
    key: string;
    kind: LiveKind;
    /** The command, path or skill name as declared in the snippet. An approval applies to this text. */
    raw: string;
    /** `raw` with the placeholders of a path filled in. */
    target: string;
    /** For a command, the snippet's other values. */
    env: Record<string, string>;
    /** The names in `env` whose values are arguments. */
    argumentNames: string[];
    diff: DiffRequest | undefined;
    /** In seconds. */
    timeout: number | undefined;
    /** The var and the snippet that make the request. */
    name: string;
    description: string | undefined;
    snippet: Snippet;
    /** The include chain that leads to `snippet`, outermost first. */
    includedBy: readonly Snippet[];
    /** The request depends on another pending request, and must not be fetched before that one is resolved. */
    isTentative: boolean;
}
/**
 * The live values of one prompt. The engine performs no I/O: it lists the missing values in `requests`. The caller
 * fetches them into `values` and expands the prompt again, until no request remains.
 */
export declare class LiveValues {
    readonly values: Map<string, string>;
    /** The originals of values with masked secrets. They are inputs of commands and paths, and never enter the prompt. */
    readonly unmaskedValues: Map<string, string>;
    requests: LiveValueRequest[];
    /** Returns the text that is rendered for a pending value. */
    readonly formatPendingValue: (request: LiveValueRequest) => string;
    constructor(formatPendingValue?: LiveValues['formatPendingValue']);
    /** Whether `text` ends in a multi-line value, whose last line any following words would appear to continue. */
    endsWithMultilineValue(text: string): boolean;
}
export declare function createLiveRequestKey(kind: LiveKind, target: string, env: Record<string, string>): string;
