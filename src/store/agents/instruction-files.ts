// Finds the instruction files that Claude Code and Gemini CLI load in a project, and follows their imports.
import { globSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { type ImportDialect, listImportPaths } from '../../formats/agents/instruction-imports.ts'
import { readJsonValue } from '../../formats/agents/json-editor.ts'
import { FileError } from '../../i18n/error.ts'
import { isPathInside, resolveRealPath } from '../fs/paths.ts'
import { localRuleFiles, type RuleFiles } from '../rules/rule-files.ts'

const CLAUDE_SHARED_FILES = ['CLAUDE.md', '.claude/CLAUDE.md']
const CLAUDE_LOCAL_FILE = 'CLAUDE.local.md'
const GEMINI_FILE = 'GEMINI.md'
const GEMINI_SETTINGS_FILE = '.gemini/settings.json'
/** The default instruction files of both agents, relative to the project root. */
export const INSTRUCTION_FILES = [...CLAUDE_SHARED_FILES, CLAUDE_LOCAL_FILE, GEMINI_FILE]

/** Claude Code loads four levels of imports. */
const MAX_IMPORT_DEPTH = 4
const MAX_LOADED_FILES = 200

export interface InstructionFile {
  path: string
  realPath: string
  /** Undefined if the file does not exist. */
  text: string | undefined
}

export interface InstructionReader {
  title: string
  dialect: ImportDialect
  /** Returns the files that the agent starts from, or none if the project is not set up for it. */
  listEntryFiles: (files: RuleFiles, root: string) => Promise<InstructionFile[]>
}

async function readInstructionFile(files: RuleFiles, path: string): Promise<InstructionFile> {
  const realPath = await files.resolveRealPath(path)
  return { path, realPath, text: await files.read(realPath) }
}

/** Returns the files at those of `names` that are inside `root`. */
function readInstructionFiles(files: RuleFiles, root: string, names: readonly string[]): Promise<InstructionFile[]> {
  const paths = names.map((name) => resolve(root, name)).filter((path) => isPathInside(root, path))
  return Promise.all(paths.map((path) => readInstructionFile(files, path)))
}

/** With none of these files, or only empty ones, Claude Code reads AGENTS.md. Teammates do not have the local file. */
async function listClaudeEntryFiles(files: RuleFiles, root: string): Promise<InstructionFile[]> {
  for (const names of [CLAUDE_SHARED_FILES, [CLAUDE_LOCAL_FILE]]) {
    const entryFiles = (await readInstructionFiles(files, root, names)).filter(({ text }) => text?.trim())
    if (entryFiles.length > 0) return entryFiles
  }
  return []
}

/** Returns whether one of the project's `.claude/rules` files is a symlink to the rule file at `realPath`. */
export function hasClaudeRuleLink(root: string, realPath: string): boolean {
  return globSync('.claude/rules/**/*.md', { cwd: root }).some((name) => resolveRealPath(join(root, name)) === realPath)
}

/** Returns whether Claude Code gets the rule file at `realPath`, whose text is `text`, only through an import or a rule link. */
export async function isOnlyImportedByClaude(root: string, realPath: string, text: string): Promise<boolean> {
  const realRoot = resolveRealPath(root)
  const entryFiles = await listClaudeEntryFiles(localRuleFiles, realRoot)
  if (entryFiles.length === 0 || entryFiles.some((file) => file.text === text)) return false
  if (hasClaudeRuleLink(realRoot, realPath)) return true
  return (await loadImportedFiles(localRuleFiles, realRoot, entryFiles, 'claude')).some((file) => file.text === text)
}

async function listGeminiEntryFiles(files: RuleFiles, root: string): Promise<InstructionFile[]> {
  const setupPaths = [GEMINI_FILE, GEMINI_SETTINGS_FILE, '.gemini/commands'].map((name) => join(root, name))
  if (!(await Promise.all(setupPaths.map((path) => files.exists(path)))).includes(true)) return []
  for (const settingsFile of [root, homedir()].map((directory) => join(directory, GEMINI_SETTINGS_FILE))) {
    const setting = readJsonValue(await files.read(settingsFile), settingsFile, ['context', 'fileName'])
    const names = [setting].flat().filter((name) => typeof name === 'string')
    if (names.length > 0) return readInstructionFiles(files, root, names.slice(0, MAX_LOADED_FILES))
  }
  return readInstructionFiles(files, root, [GEMINI_FILE])
}

export const INSTRUCTION_READERS: readonly InstructionReader[] = [
  { title: 'Claude Code', dialect: 'claude', listEntryFiles: listClaudeEntryFiles },
  { title: 'Gemini CLI', dialect: 'gemini', listEntryFiles: listGeminiEntryFiles },
]

/** Returns the directory that the imports of `file` are relative to. Claude Code resolves a symlink first. */
export const getImportBase = (file: InstructionFile, dialect: ImportDialect): string =>
  dirname(dialect === 'claude' ? file.realPath : file.path)

/** Returns `entryFiles` and the files that they import, directly or indirectly, from inside `root`. */
export async function loadImportedFiles(
  files: RuleFiles,
  root: string,
  entryFiles: readonly InstructionFile[],
  dialect: ImportDialect,
): Promise<InstructionFile[]> {
  const queue = entryFiles.map((file) => ({ file, depth: 0 }))
  const visitedPaths = new Set(entryFiles.map(({ path }) => path))
  for (const { file, depth } of queue)
    for (const importPath of depth < MAX_IMPORT_DEPTH ? listImportPaths(file.text ?? '', dialect) : []) {
      const path = resolve(getImportBase(file, dialect), importPath)
      if (visitedPaths.has(path) || visitedPaths.size >= MAX_LOADED_FILES || !isPathInside(root, path)) continue
      visitedPaths.add(path)
      try {
        queue.push({ file: await readInstructionFile(files, path), depth: depth + 1 })
      } catch (error) {
        // An `@word` may name a directory or a binary file.
        if (!(error instanceof FileError)) throw error
      }
    }
  return queue.map(({ file }) => file)
}
