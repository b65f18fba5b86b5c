import { derivePromptName } from './prompt-file.ts';
import { type ExternalFile, type ExternalReader } from './reader.ts';
import type { SkillDocument } from './skill.ts';
export interface ComponentFile extends ExternalFile {
    /** The syntax of the body. `skill` is plain text, except in opencode's directories. */
    format: 'claude-code' | 'skill';
    name: string;
    short?: string | undefined;
    /** `undefined` for a command. */
    skill: SkillDocument | undefined;
    /** The value of `${CLAUDE_SKILL_DIR}`. */
    skillDirectory: string | undefined;
    /** The value of `${CLAUDE_PLUGIN_ROOT}`. */
    pluginRoot: string | undefined;
}
export declare const isComponentFile: (file: ExternalFile) => file is ComponentFile;
/** Fills `${CLAUDE_SKILL_DIR}` and `${CLAUDE_PLUGIN_ROOT}` in `text`. */
export declare const fillPathVariables: (text: string, component: ComponentFile) => string;
/** Returns the tag of a component, or of any other single-prompt file. */
export declare function deriveComponentName(file: ExternalFile): ReturnType<typeof derivePromptName>;
/** Extends the single-prompt reader that `selectReader` returns with the names and the directories of components. */
export declare function createComponentReader(selectReader: (file: ExternalFile) => ExternalReader): ExternalReader;
/** Reads skills in which no argument is filled and no command is run. */
export declare const readPlainSkills: ExternalReader;
