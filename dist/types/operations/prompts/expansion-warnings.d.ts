import type { Expansion } from '../../core/snippets/expansion.ts';
import { type Language, type LocalizedMessage } from '../../i18n/message.ts';
import type { ReaderKind } from '../../i18n/reader.ts';
/** Returns a warning that lists the unresolved `names`, with an example invocation of `tag`. */
export declare function describeMissingValues(names: readonly string[], tag?: string): LocalizedMessage[];
/** An expansion whose `warnings` may include some from outside the engine. */
export type ExpansionWithWarnings = Omit<Expansion, 'warnings'> & {
    warnings: LocalizedMessage[];
};
export declare function collectExpansionWarnings({ warnings, unresolved, incompleteTag, }: ExpansionWithWarnings): LocalizedMessage[];
/** Returns a user notice that lists the suppressed tags. The model needs none, since it receives them unexpanded. */
export declare function describeHeldBackTags({ heldBack }: Pick<Expansion, 'heldBack'>): LocalizedMessage[];
/** An expansion in the public API, with its warnings rendered as strings. */
export interface PublicExpansion extends Omit<Expansion, 'warnings' | 'incompleteTag'> {
    warnings: string[];
}
export declare function toPublicExpansion(expansion: ExpansionWithWarnings, language: Language, reader?: ReaderKind): PublicExpansion;
