import { type LocalizedMessage } from '../../i18n/message.ts';
/** The location of a pack. `ref` defaults to the default branch, and `folder` to the repository root. */
export interface PackAddress {
    url: string;
    ref?: string;
    folder?: string;
    /**
     * In a browser URL, the boundary between a branch name with slashes and the directory depends on the remote's refs.
     */
    isBrowserUrl?: true;
}
export declare const isLocalPackUrl: (url: string) => boolean;
/**
 * Returns `undefined` if `source` is a plain path. Never throws; `validatePackAddress` decides if it may be fetched.
 */
export declare function parsePackAddress(source: string): PackAddress | undefined;
/** Returns the name of the pack's directory, or else of its repository. A trailing `.dsh/steno` is ignored. */
export declare function derivePackName({ url, folder: directory }: PackAddress): string;
/** Replaces any password or token in `source` with `***`. The result is used for display and as the lock key. */
export declare function redactSourceCredentials(source: string): string;
export declare const hasCredentials: (source: string) => boolean;
/** Returns whether `path` could escape a checkout or create a `.git` entry in it, on any platform. */
export declare const isUnsafeRepositoryPath: (path: string) => boolean;
/** Returns the error if the address must not be passed to git, or `undefined`. */
export declare function validatePackAddress({ url, ref, folder: directory }: PackAddress): LocalizedMessage | undefined;
