import { type LocalizedMessage } from '../../i18n/message.ts';
/** A pack or the root of a clone has documentation directories. In any other directory, `docs/` is a tag prefix. */
export type SourceLayout = 'pack' | 'repository' | 'directory';
export declare function detectSourceLayout(path: string, isPack: boolean): SourceLayout;
/** Returns the reason that `file` is not a prompt of the source at `path`, or `undefined`. */
export declare function findReservedReason(path: string, layout: SourceLayout, file: string): LocalizedMessage | undefined;
