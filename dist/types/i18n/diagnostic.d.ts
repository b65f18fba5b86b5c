import type { LocalizedMessage } from './localized-message.ts';
/** An error, warning or note about a user's file. `message` states the cause and then the fix. */
export interface Diagnostic {
    /** `error`: content was not loaded. `warning`: it may be parsed differently than intended. `note`: informational. */
    severity: 'error' | 'warning' | 'note';
    file: string;
    line?: number;
    message: LocalizedMessage;
}
