import { homedir } from 'node:os'
import { join } from 'node:path'
import { statIfExists } from '../../store/fs/files.ts'
import { resolveRealPath } from '../../store/fs/paths.ts'
import { isProjectContent } from '../../store/fs/symlink-policy.ts'
import { hashText } from '../../store/hash.ts'
import type { ExternalFormat } from '../../store/import/external-formats.ts'
import { EXTERNAL_RULE_DIRECTORIES } from '../../store/rules/scoped-rule-layout.ts'
import type { Workspace } from '../workspace.ts'

interface DiscoveredRuleDirectory {
  id: string
  tool: ExternalFormat
  path: string
  scopedRules: number
}

/** Finds the external tools' rule directories in the project's directories and in the user's home directory. */
export function discoverRuleDirectories(workspace: Workspace): DiscoveredRuleDirectory[] {
  const { root, directories } = workspace.paths
  const isPermitted = (directory: string, path: string): boolean =>
    directory === homedir() || isProjectContent(resolveRealPath(root), resolveRealPath(path))
  return [...new Set([...directories, homedir()])].flatMap((directory) =>
    EXTERNAL_RULE_DIRECTORIES.flatMap(({ format, relativePath }) => {
      const path = join(directory, relativePath)
      if (!statIfExists(path)?.isDirectory() || !isPermitted(directory, path)) return []
      const scopedRules = workspace.isolateSource(path).scopedRules.rules.length
      return { id: hashText(format + path).slice(0, 16), tool: format, path, scopedRules }
    }),
  )
}
