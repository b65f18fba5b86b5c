import { type Term } from '../../core/glossaries/terms.ts';
import { type Glossary, type ParsedTerm } from './glossary.ts';
/** A partial update of a term. An omitted property keeps its value, and an empty field is removed. */
export interface TermChange {
    name: string;
    rename?: string | undefined;
    aliases?: string[] | undefined;
    fields: Record<string, string>;
}
type GlossaryParser = (text: string) => Glossary;
/** Finds a term by `name`, including skipped terms so that they can be repaired or removed. */
export declare function findTerm<T extends Term>({ terms, skipped }: {
    terms: T[];
    skipped: T[];
}, name: string): T | undefined;
/** Formats the heading and fields of a new term. */
export declare function formatTermBlock(change: TermChange, isChinese?: boolean): string;
/** Returns the source of `glossary` with one term added or updated. All other bytes are preserved. */
export declare function upsertTerm(glossary: Glossary, change: TermChange, parse?: GlossaryParser): string;
interface TermRemoval {
    text: string;
    /** The comments above the term, which were removed with it. */
    comment: string;
    /** The group heading that now parses as a term. */
    formerGroup: ParsedTerm | undefined;
}
/** Removes `term` from the source of `glossary`, with any group heading that becomes empty. */
export declare function removeGlossaryTerm(glossary: Glossary, term: ParsedTerm, parse?: GlossaryParser): TermRemoval;
export {};
