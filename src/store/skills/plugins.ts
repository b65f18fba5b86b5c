// Finds the commands and skills of Claude Code plugins and marketplaces. Nothing else of a plugin is read.
import { basename, dirname, join, resolve } from 'node:path'
import {
  type MarketplaceEntry,
  parseMarketplace,
  parsePluginManifest,
  type PluginManifest,
  UNSUPPORTED_PLUGIN_PARTS,
} from '../../formats/external/plugin.ts'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import { createMessage } from '../../i18n/message.ts'
import { resolveRealPath, toPosixPath } from '../fs/paths.ts'
import { isProjectContent } from '../fs/symlink-policy.ts'
import { isRepositoryDocument } from '../import/detect-format.ts'
import type { Pausable } from '../pausable.ts'
import { findSkillEntry, getMarketplaceFile, getPluginManifestFile, isSkillFile, SKILL_FILE_NAME } from './layout.ts'
import type { ComponentScanner, PluginLocation } from './scanner.ts'

export const STENO_PLUGIN_NAME = 'dsh-steno'

const UNSUPPORTED_PARTS = {
  agents: { defaultPath: 'agents', code: 'plugin.agents' },
  hooks: { defaultPath: 'hooks/hooks.json', code: 'plugin.hooks' },
  mcpServers: { defaultPath: '.mcp.json', code: 'plugin.mcp-servers' },
} as const

/** Scans one directory that has a plugin manifest, a marketplace manifest, or both. */
export class PluginScanner {
  private readonly scanner: ComponentScanner
  private readonly directory: string
  /** The real path of `directory`. No manifest path or symlink may leave it. */
  private readonly boundary: string

  constructor(scanner: ComponentScanner, directory: string) {
    this.scanner = scanner
    this.directory = directory
    this.boundary = resolveRealPath(directory)
  }

  *scanPlugins(): Pausable<void> {
    const { scanner, directory } = this
    const entries = this.readManifest(getMarketplaceFile(directory), parseMarketplace) ?? []
    const entriesByRoot = Map.groupBy(entries, ({ file, name, path }) => {
      if (path !== undefined) return this.resolveManifestPath(file, directory, path)
      scanner.reportSkipped(file, createMessage('plugin.remote'), name)
      return undefined
    })
    if (!entriesByRoot.has(directory) && scanner.statPath(getPluginManifestFile(directory)))
      yield* this.scanPlugin(directory, [])
    for (const [root, rootEntries] of entriesByRoot) if (root !== undefined) yield* this.scanPlugin(root, rootEntries)
  }

  private readManifest<T>(file: string, parseManifest: (text: string, file: string) => T): T | undefined {
    const { scanner, boundary } = this
    return scanner.statPath(file) && scanner.catchFileError(() => parseManifest(scanner.readText(file, boundary), file))
  }

  /** Resolves the `path` in `manifestFile` against `root`. Reports a path that is missing or leaves the boundary. */
  private resolveManifestPath(manifestFile: string, root: string, path: string): string | undefined {
    const resolvedPath = resolve(root, toPosixPath(path))
    const isInside = !path.includes('\0') && isProjectContent(this.boundary, resolveRealPath(resolvedPath))
    if (isInside && this.scanner.statPath(resolvedPath)) return resolvedPath
    const reason = createMessage(isInside ? 'plugin.missing-path' : 'plugin.path-outside', { path })
    this.scanner.reportSkipped(manifestFile, reason)
    return undefined
  }

  private *scanPlugin(root: string, entries: readonly MarketplaceEntry[]): Pausable<void> {
    const { scanner } = this
    const ownManifest = this.readManifest(getPluginManifestFile(root), parsePluginManifest)
    const manifests: PluginManifest[] = [...entries, ...(ownManifest ? [ownManifest] : [])]
    const plugin = { name: manifests[0]?.name || basename(root), root }
    // `connect` installs this plugin in Claude Code's skill directory. It has no skills or commands.
    if (plugin.name === STENO_PLUGIN_NAME) return
    const listDeclaredPaths = (key: 'skillPaths' | 'commandPaths'): string[] =>
      manifests.flatMap(({ file, [key]: paths = [] }) =>
        paths.flatMap((path) => this.resolveManifestPath(file, root, path) ?? []),
      )
    const findDefaultPath = (name: string): string[] => (scanner.statPath(join(root, name)) ? [join(root, name)] : [])

    // Entries that share the marketplace's root each select their own skills.
    const selectsSkills =
      root === this.directory && entries.length > 0 && entries.every(({ skillPaths }) => skillPaths.length > 0)
    const skillPaths = [...(selectsSkills ? [] : findDefaultPath('skills')), ...listDeclaredPaths('skillPaths')]
    for (const path of skillPaths.length > 0 ? skillPaths : findDefaultPath(SKILL_FILE_NAME))
      yield* this.scanPath(path, 'skill', plugin)

    const replacesCommands = (ownManifest ?? entries[0])?.commandPaths !== undefined
    for (const path of [...(replacesCommands ? [] : findDefaultPath('commands')), ...listDeclaredPaths('commandPaths')])
      yield* this.scanPath(path, 'command', plugin)

    for (const { file, inlineCommandNames } of manifests)
      for (const name of inlineCommandNames) scanner.reportSkipped(file, createMessage('plugin.inline-command'), name)
    for (const part of UNSUPPORTED_PLUGIN_PARTS) {
      const { defaultPath, code } = UNSUPPORTED_PARTS[part]
      const [file = manifests.find(({ unsupportedParts }) => unsupportedParts.includes(part))?.file] =
        findDefaultPath(defaultPath)
      if (file !== undefined) scanner.reportSkipped(file, createMessage(code, { plugin: plugin.name }))
    }
  }

  /** Adds the skills at `path`. If `kind` is `command`, it also adds the Markdown files outside skill directories. */
  private *scanPath(path: string, kind: 'skill' | 'command', plugin: PluginLocation): Pausable<void> {
    const { scanner, boundary } = this
    function* addFile(file: string, directories: string[] = []): Pausable<void> {
      const isSkill = isSkillFile(dirname(file), basename(file))
      if (isSkill || (kind === 'command' && isMarkdownFile(file) && !isRepositoryDocument(toPosixPath(file), true)))
        yield* scanner.addFile({ kind: isSkill ? 'skill' : 'command', file, directories, plugin }, boundary)
    }
    if (!scanner.statPath(path)?.isDirectory()) {
      yield* addFile(path)
      return
    }
    yield* scanner.walk(path, boundary, function* ({ directory, parentNames, entries }) {
      const skillEntry = findSkillEntry(directory, entries)
      for (const entry of skillEntry ? [skillEntry] : entries)
        if (!entry.isDirectory() && !entry.name.startsWith('.'))
          yield* addFile(join(directory, entry.name), parentNames)
      return !skillEntry
    })
  }
}
