import { type RawArgument } from './arguments.ts';
import type { TrailingMode } from './vars.ts';
/** A name that an argument can fill, merged over its occurrences in a snippet and its includes. */
export interface SnippetParameter {
    name: string;
    /** `text` is outside code. Inside code, `code` accepts a positional argument and `named` only `name=value`. */
    usage: 'text' | 'code' | 'named';
    /** Its first default, if every use outside code has one. */
    fallback: string | undefined;
    description?: string;
    choices?: string[];
    trailing?: TrailingMode;
}
/** Returns the parameters that positional arguments fill, in order. */
export declare function listPositionalParameters(parameters: readonly SnippetParameter[], isVariable: (name: string) => boolean): SnippetParameter[];
export declare function isRequiredParameter(parameter: SnippetParameter, isVariable: (name: string) => boolean): boolean;
export interface ArgumentBinding {
    /** `undefined` for a surplus argument. */
    name: string | undefined;
    value: string;
    /** The source text, which remains in the prompt if the argument is unused. */
    source: string;
}
/** Binds `items` to `parameters`. Returns `undefined` if the brackets are literal text and not arguments. */
export declare function bindArguments(items: readonly RawArgument[], parameters: readonly SnippetParameter[], isVariable: (name: string) => boolean): ArgumentBinding[] | undefined;
