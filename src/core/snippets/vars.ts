export const LIVE_KINDS = ['run', 'file', 'skill', 'diff'] as const
export type LiveKind = (typeof LIVE_KINDS)[number]

export const VAR_KINDS = [...LIVE_KINDS, 'choices'] as const
/** In the order in which they are written, which is an input of the stored import hashes. */
export const VAR_KEYS = [
  ...VAR_KINDS,
  'base',
  'exclude',
  'default',
  'optional',
  'trailing',
  'timeout',
  'description',
] as const

export const DIFF_SCOPES = ['staged', 'worktree', 'branch'] as const
export type DiffScope = (typeof DIFF_SCOPES)[number]
/** The argument that overrides the `base` of a snippet's diffs. */
export const BASE_ARGUMENT = 'base'

/**
 * How a var takes the text after a tag. `whole` takes all of the text or none of it. `word` takes one word even as the
 * last var, provided that `{{arguments}}` receives the rest.
 */
export const TRAILING_MODES = ['whole', 'word'] as const
export type TrailingMode = (typeof TRAILING_MODES)[number]

export interface DiffRequest {
  scope: DiffScope
  /** Empty for the scope's default. */
  base: string
  exclude: string[]
}

export interface VarChoice {
  label: string
  /** The replacement, which expands like a body. It defaults to `label`. */
  text?: string | undefined
}

/** A value that a snippet declares under `vars`. It has at most one of `run`, `file`, `skill`, `diff` and `choices`. */
export interface SnippetVar extends Partial<Record<LiveKind, string | undefined>> {
  name: string
  description?: string | undefined
  default?: string | undefined
  optional?: boolean | undefined
  trailing?: TrailingMode | undefined
  choices?: readonly VarChoice[] | undefined
  diff?: DiffScope | undefined
  /** For `diff`, the branch or commit to compare with. It may hold placeholders. */
  base?: string | undefined
  /** For `diff`, patterns of the files whose content is omitted. */
  exclude?: readonly string[] | undefined
  /** For `run` and `diff`, in seconds. */
  timeout?: number | undefined
}

/** Formats a diff's options as one string, for its approval and its label. */
export function formatDiffSource(scope: DiffScope, base = '', exclude: readonly string[] = []): string {
  return [scope, ...(base ? [`base: ${base}`] : []), ...exclude.map((pattern) => `exclude: ${pattern}`)].join(', ')
}

/** Returns the kind and the declared source of a live var, or `undefined` for any other var. */
export function getLiveSource(snippetVar: SnippetVar): { kind: LiveKind; raw: string } | undefined {
  if (snippetVar.diff)
    return { kind: 'diff', raw: formatDiffSource(snippetVar.diff, snippetVar.base, snippetVar.exclude) }
  for (const kind of LIVE_KINDS) if (snippetVar[kind] !== undefined) return { kind, raw: snippetVar[kind] }
  return undefined
}

/** Whether `file` has the form `@{{name}}`. Its value may be a project path or any other text. */
export const isFileMention = (file: string): boolean => /^@(?:\{\{[^{}]+\}\}|[^\s{}]+)$/.test(file)

/** Returns the var's value when no argument is given, or `undefined` if it is required. */
export function getVarFallback(snippetVar: SnippetVar): string | undefined {
  return snippetVar.default ?? (snippetVar.optional ? '' : undefined)
}

/** Returns the environment variable for `name`. A shell allows no `-` or `.` in a variable name. */
export const toEnvironmentName = (name: string): string => name.replace(/[.-]/g, '_')

/** Returns the variables that `command` references as `$name`, `${name}` or `$env:name`. */
export function findReferencedVariables(command: string): Set<string> {
  return new Set(Array.from(command.matchAll(/\$\{?(?:env:)?([\p{L}\p{N}_]+)/gu), ([, name = '']) => name))
}

/** Whether programs interpret `name`, like `PATH` or `https_proxy`. Setting it could change what a command runs. */
export function isReservedEnvironmentName(name: string): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(name) || /^npm_config_|_proxy$/i.test(name)
}
