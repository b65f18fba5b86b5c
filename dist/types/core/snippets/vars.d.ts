export declare const LIVE_KINDS: readonly ['run', 'file', 'skill', 'diff'];
export type LiveKind = (typeof LIVE_KINDS)[number];
export declare const VAR_KINDS: readonly ["run", "file", "skill", "diff", "choices"];
/** In the order in which they are written, which is an input of the stored import hashes. */
export declare const VAR_KEYS: readonly ["run", "file", "skill", "diff", "choices", "base", "exclude", "default", "optional", "trailing", "timeout", "description"];
export declare const DIFF_SCOPES: readonly ['staged', 'worktree', 'branch'];
export type DiffScope = (typeof DIFF_SCOPES)[number];
/** The argument that overrides the `base` of a snippet's diffs. */
export declare const BASE_ARGUMENT = "base";
/**
 * How a var takes the text after a tag. `whole` takes all of the text or none of it. `word` takes one word even as the
 * last var, provided that `{{arguments}}` receives the rest.
 */
export declare const TRAILING_MODES: readonly ['whole', 'word'];
export type TrailingMode = (typeof TRAILING_MODES)[number];
export interface DiffRequest {
    scope: DiffScope;
    /** Empty for the scope's default. */
    base: string;
    exclude: string[];
}
export interface VarChoice {
    label: string;
    /** The replacement, which expands like a body. It defaults to `label`. */
    text?: string | undefined;
}
/** A value that a snippet declares under `vars`. It has at most one of `run`, `file`, `skill`, `diff` and `choices`. */
export interface SnippetVar extends Partial<Record<LiveKind, string | undefined>> {
    name: string;
    description?: string | undefined;
    default?: string | undefined;
    optional?: boolean | undefined;
    trailing?: TrailingMode | undefined;
    choices?: readonly VarChoice[] | undefined;
    diff?: DiffScope | undefined;
    /** For `diff`, the branch or commit to compare with. It may hold placeholders. */
    base?: string | undefined;
    /** For `diff`, patterns of the files whose content is omitted. */
    exclude?: readonly string[] | undefined;
    /** For `run` and `diff`, in seconds. */
    timeout?: number | undefined;
}
/** Formats a diff's options as one string, for its approval and its label. */
export declare function formatDiffSource(scope: DiffScope, base?: string, exclude?: readonly string[]): string;
/** Returns the kind and the declared source of a live var, or `undefined` for any other var. */
export declare function getLiveSource(snippetVar: SnippetVar): {
    kind: LiveKind;
    raw: string;
} | undefined;
/** Whether `file` has the form `@{{name}}`. Its value may be a project path or any other text. */
export declare const isFileMention: (file: string) => boolean;
/** Returns the var's value when no argument is given, or `undefined` if it is required. */
export declare function getVarFallback(snippetVar: SnippetVar): string | undefined;
/** Returns the environment variable for `name`. A shell allows no `-` or `.` in a variable name. */
export declare const toEnvironmentName: (name: string) => string;
/** Returns the variables that `command` references as `$name`, `${name}` or `$env:name`. */
export declare function findReferencedVariables(command: string): Set<string>;
/** Whether programs interpret `name`, like `PATH` or `https_proxy`. Setting it could change what a command runs. */
export declare function isReservedEnvironmentName(name: string): boolean;
