import type { TagDecisions } from '../../core/snippets/tag-decisions.ts';
/**
 * Stores the tag decisions of drafts that the client is about to send. A dsh message has no field for them, so they
 * arrive in a separate request, usually just before the message.
 */
export declare class SubmissionStore {
    private readonly bySession;
    private readonly events;
    add(sessionId: string, text: string, decisions: TagDecisions): void;
    /**
     * Returns the decisions of the latest submission that matches `text` and the tags of `undecided`, and removes it and
     * all earlier submissions. Waits at most `timeoutMs` for a match.
     */
    takeDecisions(sessionId: string, text: string, undecided: TagDecisions, timeoutMs: number): Promise<TagDecisions | undefined>;
}
