/** Who reads a message. `chat` is the reply to a slash command, and `page` is the rest of the web client. */
export type ReaderKind = 'shell' | 'chat' | 'page' | 'model';
/** The second argument of a template. With it, a message gives advice that its reader can follow. */
export interface Reader {
    /** The first word of a command line. The model gets the chat's, so that it cannot run the command in its shell. */
    program: 'dsh-steno' | '/steno';
    /** Returns the reader's variant, or `fallback`. `command` is for the shell and the chat, which have options. */
    selectAdvice: (fallback: string, variants: {
        command?: string;
        page?: string;
        model?: string;
    }) => string;
}
export declare const READERS: Record<ReaderKind, Reader>;
