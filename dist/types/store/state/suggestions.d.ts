import type { ProposedScope } from '../../core/model-response.ts';
import { StateFile } from './state-file.ts';
/** The content of a suggestion. `text` is the rule, the term's definition or the snippet's body. */
export type SuggestionContent = {
    kind: 'rule';
    text: string;
} | {
    kind: 'term';
    term: string;
    text: string;
} | {
    kind: 'snippet';
    tag: string;
    text: string;
};
/** Returns the term or `#tag`, or `undefined` for a rule. */
export declare function getSuggestionName(content: SuggestionContent): string | undefined;
/** Formats `content` for display. */
export declare const formatSuggestion: (content: SuggestionContent) => string;
type NewSuggestion = SuggestionContent & {
    /** The scope that the classifier proposed. */
    scope: ProposedScope;
    /** `root` and `session` are the project root and the ID of the session in which it was detected. */
    root: string;
    session: string;
    /** The source prompt, stored as a hash. It identifies a repeat that the classifier words differently. */
    said: string;
    /** The user stated the rule explicitly, and chose to edit it before saving. */
    toEdit?: true;
    /** For a habit, the number of distinct days on which it occurred. */
    days?: number;
};
/** A detected rule, term or snippet. It is written to the user's files only after approval. */
export type Suggestion = NewSuggestion & {
    id: string;
    /** The identifier that the user sees. It is stable while the suggestion is pending. */
    number: number;
};
interface StoredSuggestions {
    /** The pending suggestions, oldest first. */
    waiting: Suggestion[];
    /** The ID, prompt and signature hashes of skipped suggestions. */
    skipped: string[];
    /** The highest number assigned so far. Numbers are never reused. */
    lastNumber: number;
    /** The number of the most recently skipped suggestion. */
    skippedNumber: number;
    /** The most recently skipped suggestion, which only earlier versions stored. A migration empties it. */
    lastSkipped: Suggestion[];
    /** Term occurrence counts: each term's hash, with the hashes of the sessions in which it occurred. */
    counted: {
        id: string;
        sessions: string[];
    }[];
}
export declare const isEquivalentSuggestion: (first: SuggestionContent, second: SuggestionContent) => boolean;
export declare const createSuggestionFile: (home: string) => StateFile<StoredSuggestions>;
/** The bounded store of suggestions. */
export declare class SuggestionStore {
    private readonly file;
    /** Kept for `unskip`, in memory only. */
    private lastSkipped;
    constructor(home: string);
    /** Oldest first. */
    get pending(): Suggestion[];
    /**
     * Adds `candidate` and returns it, or returns `undefined` if it was skipped before or may contain a secret. A pending
     * duplicate moves to the candidate's session.
     */
    add(candidate: NewSuggestion): Promise<Suggestion | undefined>;
    /** Records that `term` occurred in `sessionId`. Returns the number of sessions in which it has occurred. */
    recordTermOccurrence(term: string, sessionId: string): Promise<number>;
    /** Makes the most recently skipped suggestion pending again if it has `id`. Returns whether `id` is now pending. */
    unskip(id: string): Promise<boolean>;
    /**
     * Removes `suggestion` from the pending list. With `isSkipped`, it and its paraphrases are suppressed, even if it was
     * never pending.
     */
    resolvePending(suggestion: Suggestion | SuggestionContent, isSkipped: boolean): Promise<void>;
}
export {};
