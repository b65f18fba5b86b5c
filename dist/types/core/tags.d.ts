import { foldText } from './text.ts';
export declare const MAX_TAG_LENGTH = 64;
/** Returns the form in which tags and aliases are compared. */
export declare const normalizeTag: typeof foldText;
/** Whether `codePoint` belongs to a script without spaces between words. */
export declare function isUnspacedScript(codePoint: number): boolean;
/** Whether the character at `offset` is a letter, and so can start a tag name. */
export declare function isLetterAt(text: string, offset: number): boolean;
/** Returns the end of the name characters at `startOffset`, reading at most `maxLength` of them. */
export declare function findTagNameEnd(text: string, startOffset: number, maxLength?: number): number;
/** Returns the part of `name` before an unspaced script: `review` for `review一下`. */
export declare function getFirstWord(name: string): string;
/** Returns the reason that `name` is not a valid tag or alias, or `undefined`. */
export declare function validateTagName(name: string): 'start' | 'characters' | 'length' | undefined;
/** Converts `name` to a valid tag name. A converted name is short enough for a numeric suffix. */
export declare function toValidTagName(name: string, fallback?: string): string;
export declare function stripTagPrefix(name: string): string;
/** Returns the tag name of a call such as `teach(monads)`. */
export declare const getCallTag: (call: string) => string;
/** Returns `[owner, name]` for each name that exactly one of `owners` requests. */
export declare function findUniquelyClaimedNames<T>(owners: readonly T[], getRequestedName: (owner: T) => string | undefined): [T, string][];
interface TagMatch<T> {
    /** The normalized tag or alias that matched. */
    name: string;
    end: number;
    value: T;
}
/** Maps normalized names to values, and matches those names in text. */
export declare class TagIndex<T> {
    private readonly values;
    /** For each first character, a flag at the length of each name. It limits the lookups in a Chinese sentence. */
    private readonly lengthFlagsByInitial;
    /** Returns the index of the library or source `name`, for a qualified `name:tag`. */
    findGroup: (name: string) => TagIndex<T> | undefined;
    get(name: string): T | undefined;
    set(name: string, value: T): void;
    names(): Iterable<string>;
    /** Returns the known name at `startOffset`, which may be a qualified `name:tag`. */
    matchAt(text: string, startOffset: number): TagMatch<T> | undefined;
    /** Matches the whole word, or else the longest known name that ends next to an unspaced script. */
    private matchUnqualified;
}
export {};
