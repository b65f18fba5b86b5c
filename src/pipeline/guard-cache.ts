import { existsSync } from 'node:fs'
import { LruCache } from '../core/lru-cache.ts'
import type { Config } from '../formats/settings/config.ts'
import type { Diagnostic } from '../i18n/diagnostic.ts'
import { getDiagnosticIdentity } from '../i18n/parameter-roles.ts'
import type { RequestContext } from '../operations/request-context.ts'
import type { GuardSet } from '../operations/rules/guard-set.ts'
import { createGuardSet, lintGuards } from '../operations/rules/guards.ts'
import { loadRuleTargets } from '../operations/rules/targets.ts'
import type { StenoRuntime } from '../operations/runtime.ts'
import type { Workspace } from '../operations/workspace.ts'
import { listProjectDirectories } from '../store/fs/paths.ts'
import { createFreshnessCheck } from '../store/fs/stat-cache.ts'

const MAX_DIRECTORIES = 64

interface CacheEntry {
  guardSet?: GuardSet | undefined
  isCurrent?: (config: Config, root: string | undefined) => boolean
  reportedKeys?: Set<string>
}

/** `diagnostics` has the invalid guards, and the `readErrors` of the rule files. */
export async function loadGuards(workspace: Workspace, context: Pick<RequestContext, 'host'>) {
  const targets = await loadRuleTargets(workspace, context)
  const readErrors = targets.flatMap(({ diagnostic, content }) => (diagnostic && !content.source ? diagnostic : []))
  const diagnostics = [...readErrors, ...lintGuards(targets)]
  return { guardSet: createGuardSet(targets), files: targets.map(({ path }) => path), readErrors, diagnostics }
}

/** Caches the guards of each working directory. A hit costs one `stat` for each rule file, and reads none. */
export class GuardCache {
  private readonly runtime: StenoRuntime
  private readonly entries = new LruCache<string, CacheEntry>(MAX_DIRECTORIES)

  constructor(runtime: StenoRuntime) {
    this.runtime = runtime
  }

  /** `newDiagnostics` has the invalid guards and unreadable rule files that no earlier call returned. */
  async load(
    cwd: string,
    createContext: () => Pick<RequestContext, 'host'>,
  ): Promise<{ guardSet: GuardSet | undefined; newDiagnostics: Diagnostic[] }> {
    const entry = this.entries.getOrCreate(cwd, () => ({}))
    const root = listProjectDirectories(cwd).at(-1)
    if (entry.isCurrent?.(this.runtime.getSettings().config, root))
      return { guardSet: entry.guardSet, newDiagnostics: [] }

    const startTime = Date.now()
    const workspace = this.runtime.openWorkspace(cwd)
    const { guardSet, files, readErrors, diagnostics } = await loadGuards(workspace, createContext())
    const areFilesUnchanged = createFreshnessCheck(files, startTime)
    // Local stats say nothing about a directory on another machine, and a read error may be temporary.
    const isCacheable = existsSync(cwd) && readErrors.length === 0
    const { config: loadedConfig } = workspace.settings
    const newDiagnostics = diagnostics.filter((item) => !entry.reportedKeys?.has(getDiagnosticIdentity(item)))
    entry.guardSet = guardSet
    entry.reportedKeys = new Set(diagnostics.map(getDiagnosticIdentity))
    entry.isCurrent = (config, currentRoot) =>
      isCacheable && config === loadedConfig && currentRoot === root && areFilesUnchanged()
    return { guardSet: entry.guardSet, newDiagnostics }
  }
}
