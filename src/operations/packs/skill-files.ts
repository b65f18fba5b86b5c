// Lists the files that a pack's skills and plugin commands can use, for the comparison of two checkouts.
import { isUtf8 } from 'node:buffer'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { toPosixPath } from '../../store/fs/paths.ts'
import { computeSha256 } from '../../store/hash.ts'
import type { Workspace } from '../workspace.ts'

/** A larger file is compared by its hash. */
const MAX_DIFFED_BYTES = 256 * 1024

interface SkillFile {
  /** Relative to the checkout. */
  path: string
  /** The name of the skill that contains the file. Empty for another file of a plugin. */
  skillName: string
  /** The tags that the file defines. */
  tags: string[]
  /** The mode, then the text or the hash. */
  lines: string[]
}

function formatFileLines(file: string): string[] {
  const bytes = readFileSync(file)
  const modeLine = `mode: ${statSync(file).mode & 0o100 ? 755 : 644}`
  if (bytes.length > MAX_DIFFED_BYTES || bytes.includes(0) || !isUtf8(bytes))
    return [modeLine, `size: ${bytes.length}`, `sha256: ${computeSha256(bytes, 'hex')}`]
  const textLines = bytes.toString().replace(/\n$/, '').split('\n')
  return [modeLine, ...textLines.map((line) => `  ${line}`)]
}

const listFilesBelow = (directory: string): string[] =>
  readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .toSorted()

/** Lists the files of each skill of an isolated checkout, and of each plugin that uses `${CLAUDE_PLUGIN_ROOT}`. */
export const listSkillFiles = memoizeByIdentity(({ componentSources: [source] }: Workspace): SkillFile[] => {
  if (!source) return []
  const components = source.conversion?.components ?? []
  const componentsByFile = new Map(components.map((component) => [component.file, component]))
  const skillNamesByFile = new Map<string, string>()
  const pluginRoots = components.flatMap(({ text, pluginRoot }) =>
    pluginRoot !== undefined && text.includes('CLAUDE_PLUGIN_ROOT') ? pluginRoot : [],
  )
  // A plugin's commands are compared as snippets.
  for (const file of [...new Set(pluginRoots)].flatMap(listFilesBelow))
    if (!componentsByFile.has(file)) skillNamesByFile.set(file, '')
  for (const { name, skillDirectory } of components)
    for (const file of skillDirectory === undefined ? [] : listFilesBelow(skillDirectory))
      skillNamesByFile.set(file, name)
  return Array.from(skillNamesByFile, ([file, skillName]) => {
    const { name, short } = componentsByFile.get(file) ?? {}
    const tags = [name, short].filter((tag) => tag !== undefined)
    return { path: toPosixPath(relative(source.path, file)), skillName, tags, lines: formatFileLines(file) }
  })
})
