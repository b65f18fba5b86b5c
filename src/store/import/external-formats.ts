import { readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import {
  deriveOpencodeCommandName,
  readClaudeCodeCommands,
  readOpencodeCommands,
} from '../../formats/external/claude-code.ts'
import { readCodexPrompts } from '../../formats/external/codex.ts'
import { createComponentReader, deriveComponentName, readPlainSkills } from '../../formats/external/component.ts'
import { readContextiveGlossaries } from '../../formats/external/contextive.ts'
import { deriveCopilotPromptName, readCopilotPrompts } from '../../formats/external/copilot.ts'
import { readCursorCommands } from '../../formats/external/cursor.ts'
import { readEspansoMatches } from '../../formats/external/espanso.ts'
import { listGeminiFileMentions, createGeminiReader } from '../../formats/external/gemini.ts'
import { readExternalGlossaries } from '../../formats/external/glossary.ts'
import { readOpencodeSnippets } from '../../formats/external/opencode.ts'
import { derivePromptName } from '../../formats/external/prompt-file.ts'
import { hasPromptColumn, readPromptsCsv } from '../../formats/external/prompts-csv.ts'
import type { ExternalReader } from '../../formats/external/reader.ts'
import { listFileMentions } from '../../formats/external/references.ts'
import { readStenoLibraries } from '../../formats/external/steno.ts'
import { lazy } from '../../lazy.ts'
import { withFileErrors, statIfExists } from '../fs/files.ts'
import { resolveRealPath, resolveCodexHome, toPosixPath } from '../fs/paths.ts'
import { isProjectContent } from '../fs/symlink-policy.ts'
import { detectSkillFormatByPath, isOpencodeSkillPath } from '../skills/layout.ts'
import type { WorkspacePaths } from '../sources/provenance.ts'

export const EXTERNAL_FORMATS = [
  'opencode',
  'claude-code',
  'codex',
  'cursor',
  'opencode-commands',
  'copilot',
  'gemini',
  'skill',
  'prompts-csv',
  'steno',
  'espanso',
  'contextive',
  'term-dict',
  'glossary',
] as const
export type ExternalFormat = (typeof EXTERNAL_FORMATS)[number]

type TextMatcher = Pick<RegExp, 'test'>

interface FormatDefinition {
  read: ExternalReader
  /** Matches the POSIX paths of the files that `read` supports. */
  filePattern: RegExp
  /** Matches a path that identifies this format. If no format's path signature matches, `contentSignature` decides. */
  pathSignature?: TextMatcher
  contentSignature?: TextMatcher
  /** Matches the end of the path of the directory that prompt names are relative to. */
  rootPattern?: RegExp
  /** Returns the name of a file's prompt. Set only for formats with one prompt per file and no includes. */
  getPromptName?: typeof derivePromptName
  /** Returns the paths that `text` may reference as attachments. */
  findMentions?: (text: string) => string[]
  /** Returns the default locations of the format's files, highest priority first. */
  listDefaultPaths(paths: WorkspacePaths): string[]
}

const getConfigHome = (): string => process.env['XDG_CONFIG_HOME'] || join(homedir(), '.config')

/** Returns the application settings directories of Linux, macOS and Windows. */
const listSettingsDirectories = (): string[] =>
  [getConfigHome(), join(homedir(), 'Library', 'Application Support'), process.env['APPDATA'] ?? []].flat()

const getCodexPromptsDirectory = (): string => join(resolveCodexHome(), 'prompts')

/** Returns a function that resolves `names` against the project root and then the user's home directory. */
const createProjectAndHomeLocator =
  (...names: string[]) =>
  ({ root }: WorkspacePaths): string[] =>
    [root, homedir()].flatMap((directory) => names.map((name) => join(directory, name)))

const createOpencodeLocator =
  (name: string) =>
  ({ root }: WorkspacePaths): string[] =>
    [join(root, '.opencode'), join(getConfigHome(), 'opencode')].flatMap((directory) => [
      join(directory, name),
      join(directory, `${name}s`),
    ])

const CODEX_ROOT = /\/\.codex\/prompts\//i
const CURSOR_ROOT = /\/\.cursor\/commands\//i
const GEMINI_ROOT = /\/\.gemini\/(?:extensions\/[^/]+\/)?commands\//i
const OPENCODE_ROOT = /[/.]opencode\/commands?\//i

export const GLOSSARY_FILE_NAME =
  /\/(?:glossary|ubiquitous[-_ ]language|context|terminology|术语表?|術語表|词汇表|名词解释)\.md$/i

/** Returns the files in `root` and `root/docs` that match `GLOSSARY_FILE_NAME`, except symlinks out of the project. */
function findProjectGlossaries({ root, directories }: WorkspacePaths): string[] {
  const searchDirectories = directories.length > 0 ? [root, join(root, 'docs')] : []
  return searchDirectories
    .filter((directory) => statIfExists(directory)?.isDirectory())
    .flatMap((directory) =>
      withFileErrors(directory, () => readdirSync(directory)).flatMap((name) =>
        GLOSSARY_FILE_NAME.test(`/${name}`) ? join(directory, name) : [],
      ),
    )
    .filter(
      (file) => /\.md$/i.test(resolveRealPath(file)) && isProjectContent(resolveRealPath(root), resolveRealPath(file)),
    )
}

export const FORMAT_DEFINITIONS: Record<ExternalFormat, FormatDefinition> = {
  opencode: {
    read: readOpencodeSnippets,
    filePattern: /\.md$/i,
    pathSignature: /[/.]opencode\/snippets?\/[^/]+$/i,
    contentSignature: /^alias(?:es)?:|<(?:append|prepend|inject)>|(?<![^])---\n(?:(?!---).*\n){0,200}?fields:/im,
    findMentions: listFileMentions,
    listDefaultPaths: createOpencodeLocator('snippet'),
  },
  'claude-code': {
    read: createComponentReader(() => readClaudeCodeCommands),
    filePattern: /\.md$/i,
    pathSignature: /\/\.claude\/(?:commands\/|skills\/[^/]+\/SKILL\.md$)/i,
    contentSignature: /\$ARGUMENTS|^(?:allowed-tools|argument-hint|disable-model-invocation|model):/m,
    rootPattern: /\/\.claude\/(?:commands|skills)\//i,
    getPromptName: deriveComponentName,
    findMentions: listFileMentions,
    listDefaultPaths: createProjectAndHomeLocator('.claude/commands', '.claude/skills'),
  },
  codex: {
    read: readCodexPrompts,
    filePattern: /\.md$/i,
    pathSignature: {
      test: (path) => CODEX_ROOT.test(path) || path.startsWith(`${toPosixPath(getCodexPromptsDirectory())}/`),
    },
    contentSignature: /^argument[-_]hint: *["'[]*[A-Z][A-Z\d_]*=/m,
    rootPattern: CODEX_ROOT,
    getPromptName: derivePromptName,
    // Codex reads only the user's directory. Teams keep prompts in the project and point `CODEX_HOME` at it.
    listDefaultPaths: ({ root }) => [join(root, '.codex', 'prompts'), getCodexPromptsDirectory()],
  },
  cursor: {
    read: readCursorCommands,
    filePattern: /\.md$/i,
    pathSignature: CURSOR_ROOT,
    rootPattern: CURSOR_ROOT,
    getPromptName: derivePromptName,
    findMentions: listFileMentions,
    listDefaultPaths: createProjectAndHomeLocator('.cursor/commands'),
  },
  'opencode-commands': {
    read: readOpencodeCommands,
    filePattern: /\.md$/i,
    pathSignature: OPENCODE_ROOT,
    contentSignature: /^subtask: *(?:true|false)/m,
    rootPattern: OPENCODE_ROOT,
    getPromptName: deriveOpencodeCommandName,
    findMentions: listFileMentions,
    listDefaultPaths: createOpencodeLocator('command'),
  },
  copilot: {
    read: readCopilotPrompts,
    filePattern: /\.md$/i,
    pathSignature: /\.prompt\.md$/i,
    rootPattern: /\/(?:\.github|User)\/prompts\//,
    getPromptName: deriveCopilotPromptName,
    listDefaultPaths: ({ root }) => [
      join(root, '.github', 'prompts'),
      ...listSettingsDirectories().flatMap((directory) =>
        ['Code', 'Code - Insiders'].map((name) => join(directory, name, 'User', 'prompts')),
      ),
    ],
  },
  gemini: {
    read: createGeminiReader(() => lazy('smol-toml')),
    filePattern: /\.toml$/i,
    pathSignature: GEMINI_ROOT,
    contentSignature: /^[ \t]*["']?prompt["']?[ \t]*=/m,
    rootPattern: GEMINI_ROOT,
    getPromptName: derivePromptName,
    findMentions: listGeminiFileMentions,
    listDefaultPaths: createProjectAndHomeLocator('.gemini/commands'),
  },
  skill: {
    read: createComponentReader(({ file }) =>
      isOpencodeSkillPath(toPosixPath(file)) ? readOpencodeCommands : readPlainSkills,
    ),
    findMentions: listFileMentions,
    filePattern: /\/SKILL\.md$/,
    pathSignature: { test: (path) => detectSkillFormatByPath(path) === 'skill' },
    getPromptName: deriveComponentName,
    listDefaultPaths: (paths) => [
      ...['.codex', '.github'].map((name) => join(paths.root, name, 'skills')),
      ...createProjectAndHomeLocator('.agents/skills', '.cursor/skills', '.gemini/skills')(paths),
      ...createOpencodeLocator('skill')(paths),
      join(resolveCodexHome(), 'skills'),
      join(homedir(), '.copilot', 'skills'),
    ],
  },
  'prompts-csv': {
    read: readPromptsCsv,
    filePattern: /\.[ct]sv$/i,
    contentSignature: { test: hasPromptColumn },
    listDefaultPaths: () => [],
  },
  steno: {
    read: readStenoLibraries,
    filePattern: /\.(?:md|ya?ml)$/i,
    // Matches a library's `entries` list, or front matter with a key that is unique to Steno.
    contentSignature:
      /^["']?entries["']? ?[:：](?:[^]{0,5000}?\btag["']? ?[:：]|\s*(?:\[\s*\])?\s*(?![^]))|(?<![^])---\n(?:(?!---).*\n){0,200}?(?:vars|prepend|append) ?[:：]/im,
    listDefaultPaths: () => [],
  },
  espanso: {
    read: readEspansoMatches,
    filePattern: /(?<!\/_manifest|\/_pkgsource|\/espanso\/config\/[^/]+)\.ya?ml$/i,
    pathSignature: /\/espanso\/match\//i,
    contentSignature: /^["']?(?:matches|global_vars)["']? ?:/im,
    listDefaultPaths: () => listSettingsDirectories().map((directory) => join(directory, 'espanso', 'match')),
  },
  contextive: {
    read: readContextiveGlossaries,
    filePattern: /\.ya?ml$/i,
    pathSignature: /\.glossary\.ya?ml$|\/\.contextive\/definitions\.ya?ml$/i,
    contentSignature: /^["']?contexts["']? ?:[^]*\sterms:/im,
    listDefaultPaths: ({ directories }) => [
      ...directories,
      ...directories.map((directory) => join(directory, '.contextive')),
    ],
  },
  'term-dict': {
    read: readExternalGlossaries,
    filePattern: /\.md$/i,
    pathSignature: /\/dict\/(?:general|domains\/[^/]+)\.md$/i,
    contentSignature: /^# 术语字典/m,
    listDefaultPaths: ({ home }) => [join(home, 'evolve', 'dict'), join(home, 'dict')],
  },
  glossary: {
    read: readExternalGlossaries,
    filePattern: /\.(?:md|[ct]sv)$/i,
    pathSignature: GLOSSARY_FILE_NAME,
    contentSignature:
      /^#+ .*(?:glossary|terminology|ubiquitous language|术语表|词汇表|名词解释)|^\W*(?:terms?|术语)\W*\|/im,
    listDefaultPaths: findProjectGlossaries,
  },
}
