import type { Term, TermField } from '../../core/glossaries/terms.ts';
import type { TextRange } from '../../core/text-scan.ts';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
import type { LocalizedMessage } from '../../i18n/message.ts';
import type { LimitCounter } from '../limits.ts';
/** The range covers the field's lines, excluding the final line ending. */
export interface ParsedTermField extends TermField, TextRange {
    line: number;
    /** The bullet with its indentation, and the key with its colon. */
    prefix: string;
    valueStart: number;
}
/** The range extends from the heading to the end of the last field. */
export interface ParsedTerm extends Term, TextRange {
    heading: TextRange & {
        marks: string;
        aliases: string[];
    };
    /** Includes alias fields and overridden fields. */
    rawFields: ParsedTermField[];
    /** The layout, unless the term is in the native format. If set, `heading` covers only the names. */
    shape?: TermShape | undefined;
}
/** A heading followed by text, a name at the start of a line, a table row, or an emphasized name in a sentence. */
export type TermShape = {
    kind: 'heading';
} | {
    kind: 'lead';
    bullet: string;
} | {
    kind: 'row';
    columns: TableColumn[];
} | {
    kind: 'sentence';
    bullet: string;
    /** The range that a removal deletes, if the term shares its paragraph with other text. */
    inlineRange: TextRange | undefined;
};
export interface TableColumn {
    /** `name`, or the id of a field. */
    id: string;
    key: string;
}
/** A parsed glossary, with the source ranges required to edit one term. */
export interface Glossary {
    file: string;
    source: string;
    /** `source` without terminal escape codes. Every range is an offset into this text. */
    plainText: string;
    /** The display name from `> task:`. */
    title: string;
    workspaces: {
        value: string;
        line: number;
    }[];
    /** The header's `task` and `workspace` lines. */
    header: (TextRange & {
        id: 'task' | 'workspace';
    })[];
    terms: ParsedTerm[];
    /** The terms that did not load because of an invalid name, a duplicate name or a missing definition. */
    skipped: ParsedTerm[];
    diagnostics: Diagnostic[];
}
export declare const MAX_TERM_NAME_LENGTH = 200;
export interface GlossaryParseContext {
    source: string;
    limitCounter: LimitCounter;
    report: (severity: Diagnostic['severity'], line: number, message: LocalizedMessage) => void;
}
