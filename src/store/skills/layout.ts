// Identifies skill directories and plugin directories, whose other files are not prompts.
import { type Dirent, existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { FileError } from '../../i18n/error.ts'
import { readTextIfExists } from '../fs/files.ts'
import { resolveCodexHome, toPosixPath } from '../fs/paths.ts'

export const SKILL_FILE_NAME = 'SKILL.md'
const MANIFEST_DIRECTORY = '.claude-plugin'
const TOOL_NAME = String.raw`\.(?:claude|agents|codex|copilot|cursor|gemini|github|opencode)|opencode`
const TOOL_DIRECTORY = new RegExp(`^(?:${TOOL_NAME})$`, 'i')
const TOOL_SKILL_PATH = new RegExp(`^.*/(${TOOL_NAME})/(?:extensions/[^/]+/)?skills?/`, 'i')

export const getPluginManifestFile = (directory: string): string => join(directory, MANIFEST_DIRECTORY, 'plugin.json')
export const getMarketplaceFile = (directory: string): string => join(directory, MANIFEST_DIRECTORY, 'marketplace.json')

/** `skill.md` in any other letter case counts only in `skills/<name>`, because elsewhere it may be a command. */
export function isSkillFile(directory: string, name: string): boolean {
  return name === SKILL_FILE_NAME || (/^skill\.md$/i.test(name) && /^skills?$/i.test(basename(dirname(directory))))
}

export const findSkillEntry = (directory: string, entries: readonly Dirent[]): Dirent | undefined =>
  entries.find((entry) => isSkillFile(directory, entry.name) && !entry.isDirectory())

export function isPluginDirectory(directory: string, entries: readonly Dirent[]): boolean {
  return (
    entries.some(({ name }) => name === MANIFEST_DIRECTORY) &&
    [getPluginManifestFile(directory), getMarketplaceFile(directory)].some((file) => existsSync(file))
  )
}

/** Returns the syntax of the tool whose skill directory contains `posixPath`, or `undefined` if none does. */
export function detectSkillFormatByPath(posixPath: string): 'claude-code' | 'skill' | undefined {
  const toolName = TOOL_SKILL_PATH.exec(posixPath)?.[1]
  if (toolName !== undefined) return toolName.toLowerCase() === '.claude' ? 'claude-code' : 'skill'
  return posixPath.startsWith(toPosixPath(join(resolveCodexHome(), 'skills/'))) ? 'skill' : undefined
}

export const isOpencodeSkillPath = (posixPath: string): boolean =>
  /opencode/i.test(TOOL_SKILL_PATH.exec(posixPath)?.[1] ?? '')

/** Returns whether the subdirectory `name` of `directory` is searched for skills and plugins. */
export function canContainSkills(directory: string, name: string, isRoot: boolean): boolean {
  // `.system` has the skills that are bundled with Codex.
  if (/^(?:node_modules|\.git|\.system)$/.test(name)) return false
  const directoryName = basename(directory)
  const isHidden = !isRoot && directoryName.startsWith('.') && basename(dirname(directory)) !== 'skills'
  // A tool's directory also has worktrees, and caches of plugins that are not installed.
  return !(isHidden || TOOL_DIRECTORY.test(directoryName)) || /^(?:skills?|commands?|prompts|extensions)$/i.test(name)
}

const isLibraryFile = (directory: string, entry: Dirent): boolean =>
  entry.isFile() && /\.ya?ml$/i.test(entry.name) && hasLibraryEntries(join(directory, entry.name))

/** Returns whether the YAML `file` has the `entries` key of a library. */
export function hasLibraryEntries(file: string): boolean {
  try {
    return /^\ufeff?["']?entries["']? ?[:：]/im.test(readTextIfExists(file) ?? '')
  } catch (error) {
    if (error instanceof FileError) return false
    throw error
  }
}

/**
 * Removes from `entries` the files of a skill or a plugin. `SKILL.md` remains, because its path can identify a format.
 * So do the Steno libraries of a plugin.
 */
export function excludeComponentEntries(directory: string, entries: Dirent[]): Dirent[] {
  if (isPluginDirectory(directory, entries)) return entries.filter((entry) => isLibraryFile(directory, entry))
  return findSkillEntry(directory, entries) ? entries.filter(({ name }) => name === SKILL_FILE_NAME) : entries
}
