import { dirname, join, resolve } from 'node:path'
import { type RuleScope, RULE_SCOPES } from '../../core/rules/rule.ts'
import { listPackRules, type PackRule } from '../../formats/rules/pack-section.ts'
import { parseRuleFile, type RuleFile } from '../../formats/rules/section.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { diagnosticToMessage, createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { isPathInside } from '../../store/fs/paths.ts'
import { validateRuleFile } from '../../store/fs/symlink-policy.ts'
import { localRuleFiles, type RuleFiles } from '../../store/rules/rule-files.ts'
import { resolveConfiguredPath } from '../../store/sources/sources.ts'
import { INSTRUCTIONS_BUDGET_BYTES } from '../../store/usage/dsh-instructions.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'

/** The rule file of one scope. */
export interface RuleTarget {
  scope: RuleScope
  /** The git root, or the working directory outside a repository. */
  root: string
  path: string
  /** `path` with symlinks resolved, which is the write destination. */
  realPath: string
  content: RuleFile
  /** The read-only rules in the file's pack sections. */
  packRules: PackRule[]
  /** The reason that the file is not writable. */
  diagnostic: Diagnostic | undefined
}

/** Returns the git root, or else the working directory. Searches through `files`, which may be on a remote host. */
async function findRuleRoot({ paths }: Workspace, files: RuleFiles): Promise<string> {
  for (let directory = paths.cwd; ; directory = dirname(directory)) {
    if (await files.exists(join(directory, '.git'))) return directory
    if (directory === dirname(directory)) return paths.cwd
  }
}

export async function loadRuleTargets(
  workspace: Workspace,
  context: Pick<RequestContext, 'host'>,
): Promise<RuleTarget[]> {
  const files = context.host.ruleFiles ?? localRuleFiles
  const root = await findRuleRoot(workspace, files)
  const { projectFile = 'AGENTS.md', globalFile = 'AGENTS.md' } = workspace.config.rules
  const paths = { ...workspace.paths, root }
  const pathResolvers: Record<RuleScope, () => string> = {
    project: () => resolveConfiguredPath(projectFile, paths),
    local: () => resolve(root, 'AGENTS.local.md'),
    global: () => resolveConfiguredPath(globalFile, { ...paths, root: paths.home }),
  }
  const resolvedRoot = await files.resolveRealPath(root)
  return Promise.all(
    RULE_SCOPES.filter((scope) => scope === 'global' || paths.directories.length > 0).map(async (scope) => {
      const target: RuleTarget = {
        scope,
        root,
        path: '',
        realPath: '',
        content: parseRuleFile('', ''),
        packRules: [],
        diagnostic: undefined,
      }
      try {
        target.realPath = target.path = pathResolvers[scope]()
        target.realPath = await files.resolveRealPath(target.path)
        // Otherwise a symlink in a cloned repository could redirect a rule into any of the user's files.
        const reason = scope !== 'global' && isPathInside(root, target.path) && validateRuleFile(resolvedRoot, target)
        if (reason) throw new FileError(target.path, undefined, reason)
        target.content = parseRuleFile((await files.read(target.realPath)) ?? '', target.path)
        target.packRules = listPackRules(target.content.source, target.path)
        return { ...target, diagnostic: target.content.markerError }
      } catch (error) {
        if (!(error instanceof FileError)) throw error
        return { ...target, diagnostic: error.diagnostic }
      }
    }),
  )
}

/** Returns the first target of each file, since two scopes can have the same one. */
export function listUniqueTargets(targets: readonly RuleTarget[]): RuleTarget[] {
  return targets.filter((target) => target === targets.find(({ realPath }) => realPath === target.realPath))
}

/** Returns the path and symlink target for an approval prompt, or the `diagnostic` if there is one. */
export function describeRuleTarget({ path, realPath, diagnostic }: RuleTarget): string | LocalizedMessage {
  if (diagnostic) return diagnosticToMessage(diagnostic)
  return path === realPath ? path : `${path} → ${realPath}`
}

export function lintRuleTargets(targets: readonly RuleTarget[]): Diagnostic[] {
  const sizes = [
    ...new Map(
      targets.map(({ realPath, path, content }) => [realPath, { path, size: Buffer.byteLength(content.source) }]),
    ).values(),
  ]
  const totalBytes = sizes.reduce((sum, { size }) => sum + size, 0)
  const [largest] = sizes.toSorted((a, b) => b.size - a.size)
  const diagnostics = targets.flatMap(({ diagnostic }) => diagnostic ?? [])
  if (!largest || totalBytes < 0.8 * INSTRUCTIONS_BUDGET_BYTES) return diagnostics
  return [
    ...diagnostics,
    {
      severity: 'warning',
      file: largest.path,
      message: createMessage('rule.over-budget', { size: Math.round(totalBytes / 1024) }),
    },
  ]
}
