import { join } from 'node:path'
import { LruCache } from '../../core/lru-cache.ts'
import { type Config, resolveConfig } from '../../formats/settings/config.ts'
import { parseProjectSettings } from '../../formats/settings/settings.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { createMessage } from '../../i18n/message.ts'
import { CachedFile } from '../fs/cached-file.ts'
import { getProjectStenoDirectory, resolveRealPath, getPersonalSettingsFile } from '../fs/paths.ts'
import { isProjectJson } from '../fs/symlink-policy.ts'
import type { WorkspacePaths } from '../sources/provenance.ts'

type ParsedProjectSettings = Pick<Config, 'use' | 'variables'> & { diagnostics: Diagnostic[] }

export interface ProjectSettingsFile {
  file: string
  /** The directory that contains the file's `.dsh` directory. */
  directory: string
  /** Keeps its identity while the file is unchanged. */
  parsed: ParsedProjectSettings
}

const getProjectSettingsFile = (directory: string): string => join(getProjectStenoDirectory(directory), 'settings.json')

function parseSettingsFile(text: string, file: string): ParsedProjectSettings {
  const { values, diagnostics } = parseProjectSettings(text, file)
  const { use, variables } = resolveConfig(values)
  return { use, variables, diagnostics }
}

/** Caches the `.dsh/steno/settings.json` files of projects. */
export class ProjectSettingsStore {
  private readonly files = new LruCache<string, CachedFile<ParsedProjectSettings>>(500)

  /** Returns the settings files in `directories`, nearest first. */
  listApplicable({ directories, root, home }: WorkspacePaths, diagnostics: Diagnostic[]): ProjectSettingsFile[] {
    return directories.flatMap((directory) => {
      const file = getProjectSettingsFile(directory)
      const cachedFile = this.files.getOrCreate(file, () => new CachedFile(file, parseSettingsFile))
      if (!cachedFile.refresh() || cachedFile.realPath === resolveRealPath(getPersonalSettingsFile(home))) return []
      if (!isProjectJson(resolveRealPath(root), cachedFile.realPath)) {
        diagnostics.push({
          severity: 'error',
          file,
          message: createMessage('link.refused', { file: cachedFile.realPath }),
        })
        return []
      }
      const { value, failure } = cachedFile.read()
      diagnostics.push(...(failure ? [failure] : (value?.diagnostics ?? [])))
      return value ? { file, directory, parsed: value } : []
    })
  }
}
