import { type LocalizedMessage } from '../../i18n/message.ts';
/** The kind of file that a symlink in a project must resolve to. */
export interface ProjectFilePolicy {
    name: 'library' | 'glossary';
    /** The name of the setting that lists files of this kind, for error messages. */
    setting: string;
    accepts: (name: string) => boolean;
    /** Replaces the default error of `name` for a target that `accepts` rejects. */
    wrongKindError?: LocalizedMessage;
}
/**
 * Returns an error if `realPath` is outside the project or inside `.git`. A cloned repository could otherwise read any
 * of the user's files.
 */
export declare function validateProjectDirectory(realRoot: string, realPath: string, { setting }: ProjectFilePolicy): LocalizedMessage | undefined;
/** Returns whether `realPath` is inside `realRoot` and outside `.git`. */
export declare function isProjectContent(realRoot: string, realPath: string): boolean;
/** Returns an error if `realPath` fails `validateProjectDirectory`, or if `policy` rejects its file name. */
export declare function validateProjectFile(realRoot: string, realPath: string, policy: ProjectFilePolicy): LocalizedMessage | undefined;
/**
 * Returns an error unless `realPath` is project content and is a rule file: it has the name of `path`, is Markdown, or
 * is an external rule file such as `.cursorrules`.
 */
export declare function validateRuleFile(realRoot: string, { path, realPath }: {
    path: string;
    realPath: string;
}): LocalizedMessage | undefined;
/** Returns whether `realPath` is a permitted symlink target for a project's settings file or lock file. */
export declare function isProjectJson(realRoot: string, realPath: string): boolean;
