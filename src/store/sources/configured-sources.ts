import { basename, dirname, extname, resolve } from 'node:path'
import { toValidTagName } from '../../core/tags.ts'
import { findIntendedKey } from '../../core/typos.ts'
import { parsePackAddress, derivePackName } from '../../formats/packs/address.ts'
import type { SourceConfigEntry } from '../../formats/settings/config.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { expandTilde } from '../fs/paths.ts'
import { EXTERNAL_FORMATS } from '../import/external-formats.ts'
import { PackStore } from '../packs/packs.ts'
import { isExternalRulePath } from '../rules/scoped-rule-layout.ts'
import type { ProjectTrust } from '../state/trust.ts'
import { resolveEntryProvenance, type SourceListLocation } from './provenance.ts'
import type { ConfiguredSource } from './source-types.ts'
import { type WorkspacePaths, resolveConfiguredPath } from './sources.ts'

export type { ConfiguredSource }

export interface ConfiguredSourceList extends SourceListLocation {
  entries: readonly SourceConfigEntry[]
}

/** Returns whether the entry is a relative path in the user's list, which resolves differently in each project. */
export const isPerProjectEntry = ({ scope, provenance }: ConfiguredSource): boolean =>
  scope === 'personal' && provenance.isSelectedByProject

export const getEntrySource = (entry: SourceConfigEntry): string =>
  (typeof entry === 'string' ? entry : entry.source).trim()

/** Matches directory names that do not identify a source. */
const GENERIC_NAME = /^(?:commands?|snippets?|prompts|skills?|match|steno|\.dsh|\.)$/i

/** Returns the name for an entry without a `name`, such as `claude` for `~/.claude/commands`. */
export function getDefaultSourceName(source: string): string {
  const pack = parsePackAddress(source)
  if (pack) return toValidTagName(derivePackName(pack), 'pack')
  const path = source
    .replaceAll('\\', '/')
    .replace(/\/+$/, '')
    .replace(/(?<=[^/~.])\/\.dsh\/steno$/, '')
  const [baseName, parentName] = [basename(path, extname(path)), basename(dirname(path))]
  const isToolDirectory = parentName.startsWith('.') || /^(?:opencode|espanso)$/i.test(parentName)
  // Each tool's rule directory has a generic name, and the tool's name alone is that of its commands.
  if (isToolDirectory && isExternalRulePath(`/${parentName}/${baseName}`))
    return toValidTagName(`${parentName}-${baseName}`, 'source').toLowerCase()
  return toValidTagName(
    GENERIC_NAME.test(baseName) && isToolDirectory && /\w/.test(parentName) ? parentName : baseName,
    'source',
  ).toLowerCase()
}

/** Resolves each entry of `list` to a path. It reads no source file and runs no command. */
export function resolveConfiguredSources(
  list: ConfiguredSourceList,
  paths: WorkspacePaths,
  stores: { packs: PackStore; trust: ProjectTrust },
  diagnostics: Diagnostic[],
): ConfiguredSource[] {
  const { entries, scope, settingsFile, baseDirectory } = list
  return entries.flatMap((entry): ConfiguredSource[] => {
    const source = getEntrySource(entry)
    const entryOptions: Exclude<SourceConfigEntry, string> = typeof entry === 'string' ? { source } : entry
    const name = entryOptions.name ? toValidTagName(entryOptions.name, 'source') : getDefaultSourceName(source)
    const format = EXTERNAL_FORMATS.find((candidate) => candidate === entryOptions.from?.toLowerCase())
    if (entryOptions.from && !format) {
      const suggestedFormats = [findIntendedKey(entryOptions.from, EXTERNAL_FORMATS) ?? EXTERNAL_FORMATS].flat()
      diagnostics.push({
        severity: 'error',
        file: settingsFile,
        message: createMessage('use.bad-from', { name, format: entryOptions.from, tools: suggestedFormats }),
      })
      return []
    }
    const pack = parsePackAddress(source)
    const provenance = resolveEntryProvenance({ source, isPack: pack !== undefined }, list, paths, stores.trust)
    if (provenance.isSelectedByProject && paths.directories.length === 0) return []
    const configuredSource = { name, source, declaredFormat: format, scope, settingsFile, provenance, pack }
    if (pack) {
      const { commit, directory, diagnostics: lockDiagnostics } = stores.packs.locate(settingsFile, source)
      diagnostics.push(...lockDiagnostics)
      // If the lock file has an error and no commit, `sync` cannot fetch the pack.
      if (directory === undefined && (commit !== undefined || lockDiagnostics.length === 0))
        diagnostics.push({
          severity: 'warning',
          file: settingsFile,
          message: createMessage(provenance.isTrusted ? 'use.not-fetched' : 'use.not-fetched-untrusted', { name }),
        })
      const lacksFileModes = directory !== undefined && !stores.packs.checkouts.hasFileModes(directory)
      return [{ ...configuredSource, commit, path: directory, lacksFileModes }]
    }
    try {
      // A project's settings are shared between operating systems, and must not read environment variables.
      const path =
        scope === 'project'
          ? resolve(baseDirectory, expandTilde(source.replaceAll('\\', '/')))
          : resolveConfiguredPath(source, paths)
      return [{ ...configuredSource, path }]
    } catch (error) {
      if (!(error instanceof FileError)) throw error
      diagnostics.push(error.diagnostic)
      return [configuredSource]
    }
  })
}
