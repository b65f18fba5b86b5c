export interface HistoricalPrompt {
    text: string;
    /** Unix time in milliseconds. */
    time: number;
    /** The working directory, if known. */
    directory?: string | undefined;
    /** The prompt is from an external tool's history, and so in no dsh session log. */
    isExternal?: boolean;
}
/** One distinct prompt, with its duplicates merged. */
export interface DigestLine {
    text: string;
    hasSign: boolean;
    /** The days on which it was submitted, as YYYY-MM-DD, in ascending order. */
    days: string[];
    /** `undefined` if it was submitted in several directories. */
    directory: string | undefined;
    isExternal: boolean;
}
/** Collects the digest candidates among historical prompts, in any order and in bounded memory. */
export declare class PromptCollector {
    private readonly prefixes;
    private readonly ruleSignalSample;
    private readonly otherSample;
    constructor(prefixes: readonly string[]);
    add(prompt: HistoricalPrompt): void;
    /** Returns the lines oldest first, without retries. */
    listLines(): DigestLine[];
}
