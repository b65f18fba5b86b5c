import { homedir } from 'node:os'
import z from '@deepseek-ai/schemastery'
import { redactSourceCredentials } from '../../formats/packs/address.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { statIfExists } from '../../store/fs/files.ts'
import { isPathInside, resolveRealPath } from '../../store/fs/paths.ts'
import type { ExternalFormat } from '../../store/import/external-formats.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import { detectScopedRuleFormat, isExternalRulePath } from '../../store/rules/scoped-rule-layout.ts'
import type { ConfiguredSource } from '../../store/sources/configured-sources.ts'
import { IMPORT_ONLY_FORMATS } from '../../store/sources/source-files.ts'
import type { Source } from '../../store/sources/sources.ts'
import type { Approval } from '../../store/state/approvals.ts'
import { type DiscoveredSource, listDiscoveredSources } from '../import/discover.ts'
import { type Operation, runOperation } from '../operation.ts'
import { hasPendingPackRules } from '../packs/rules.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import { discoverRuleDirectories } from './rule-directories.ts'

export interface ListedSource extends Pick<ConfiguredSource, 'name' | 'source' | 'scope' | 'commit'> {
  isPack: boolean
  format: ExternalFormat
  state: 'ready' | 'untrusted' | 'not-fetched' | 'lock-conflict' | 'missing'
  snippets: number
  /** The number of `snippets` that are skills. */
  skills: number
  terms: number
  scopedRules: number
  diagnostics: Diagnostic[]
}

export interface SourceStatus extends ListedSource {
  hasPendingRules: boolean
  /** The number of commands and files that await approval. */
  pendingCommandCount: number
}

/** An external tool's files, found at their default path, that can be added as a source. */
export interface AvailableSource extends Pick<
  DiscoveredSource,
  'id' | 'tool' | 'path' | 'snippets' | 'skills' | 'terms'
> {
  scopedRules: number
  isProjects: boolean
}

/** Returns whether a source was resolved from the given `use` list entry. */
export function isFromConfiguredSource(
  { configuredSource }: Pick<Source, 'configuredSource'>,
  { source, settingsFile }: ConfiguredSource,
): boolean {
  return configuredSource?.source === source && configuredSource.settingsFile === settingsFile
}

export function listSourceSnippets({ catalog }: Workspace, configuredSource: ConfiguredSource): CatalogEntry[] {
  return catalog.entries.filter(({ library }) => isFromConfiguredSource(library.parentSource, configuredSource))
}

export function listPendingApprovals(workspace: Workspace, configuredSource: ConfiguredSource): Approval[] {
  return workspace.approvalPolicy.listMissingApprovals(
    configuredSource.provenance,
    listSourceSnippets(workspace, configuredSource),
  )
}

export function toListedSource(workspace: Workspace, configuredSource: ConfiguredSource): ListedSource {
  const { name, source, scope, commit, pack, path, provenance, settingsFile } = configuredSource
  const libraries = workspace.catalog.libraries.filter(({ parentSource }) =>
    isFromConfiguredSource(parentSource, configuredSource),
  )
  const glossaries = workspace.glossaries.all.filter(({ parentSource }) =>
    isFromConfiguredSource(parentSource, configuredSource),
  )
  const isPresent = path !== undefined && statIfExists(path) !== undefined
  const format =
    path !== undefined && isExternalRulePath(path)
      ? detectScopedRuleFormat(path)
      : (libraries[0]?.parentSource.conversion?.format ?? configuredSource.declaredFormat)
  const lock = pack && workspace.runtime.packs.readLock(settingsFile)
  const absentState = lock?.conflict ? 'lock-conflict' : pack ? 'not-fetched' : 'missing'
  return {
    name,
    source: pack ? redactSourceCredentials(source) : source,
    scope,
    commit,
    isPack: pack !== undefined,
    format: format ?? (glossaries[0]?.parentSource.kind === 'file' ? 'glossary' : 'steno'),
    state: !isPresent ? absentState : provenance.isTrusted ? 'ready' : 'untrusted',
    snippets: libraries.reduce((sum, { entries }) => sum + entries.length, 0),
    skills: workspace.sources
      .filter((librarySource) => isFromConfiguredSource(librarySource, configuredSource))
      .flatMap(({ conversion }) => conversion?.components?.filter(({ skill }) => skill) ?? []).length,
    terms: glossaries.reduce((sum, { terms }) => sum + terms.length, 0),
    scopedRules: workspace.scopedRules.rules.filter(({ parentSource }) =>
      isFromConfiguredSource(parentSource, configuredSource),
    ).length,
    diagnostics: [
      ...(lock?.failure ? [lock.failure] : []),
      ...workspace.diagnostics.filter(({ file, severity }) => severity !== 'note' && path && isPathInside(path, file)),
    ],
  }
}

export async function findAvailableSources(workspace: Workspace, context: RequestContext): Promise<AvailableSource[]> {
  const { configuredSources, paths } = workspace
  const configuredPaths = configuredSources.flatMap(({ path }) => (path === undefined ? [] : resolveRealPath(path)))
  const isHome = resolveRealPath(paths.root) === resolveRealPath(homedir())
  const discoveredSources = await runOperation(listDiscoveredSources, workspace, {}, context)
  return [
    ...discoveredSources.map((source) => ({ ...source, scopedRules: 0 })),
    ...discoverRuleDirectories(workspace).map((source) => ({ ...source, snippets: 0, skills: 0, terms: 0 })),
  ]
    .filter(
      ({ tool: format, path, snippets: snippetCount, terms: termCount, scopedRules }) =>
        snippetCount + termCount + scopedRules > 0 &&
        !IMPORT_ONLY_FORMATS.includes(format) &&
        !configuredPaths.some((configuredPath) => isPathInside(configuredPath, resolveRealPath(path))),
    )
    .map(({ id, tool: format, path, snippets: snippetCount, skills, terms: termCount, scopedRules }) => {
      const isProjectSource = paths.directories.length > 0 && !isHome && isPathInside(paths.root, path)
      return {
        id,
        tool: format,
        path,
        snippets: snippetCount,
        skills,
        terms: termCount,
        scopedRules,
        isProjects: isProjectSource,
      }
    })
}

/** Lists the configured sources, each with what awaits the user's approval. */
export function listSourceStatuses(
  workspace: Workspace,
  context: RequestContext,
): Promise<[ConfiguredSource, SourceStatus][]> {
  return Promise.all(
    workspace.configuredSources.map(async (configuredSource): Promise<[ConfiguredSource, SourceStatus]> => {
      const listedSource = toListedSource(workspace, configuredSource)
      const { pack, path: directory } = configuredSource
      const isReady = listedSource.state === 'ready'
      const hasPendingRules =
        isReady &&
        pack !== undefined &&
        directory !== undefined &&
        (await hasPendingPackRules(workspace, { ...configuredSource, directory }, context))
      const pendingCommandCount = isReady ? listPendingApprovals(workspace, configuredSource).length : 0
      return [configuredSource, { ...listedSource, hasPendingRules, pendingCommandCount }]
    }),
  )
}

export const listSources: Operation<object, { used: SourceStatus[]; usable: AvailableSource[] }> = {
  input: z.object({}),
  run: async (workspace, _, context) => ({
    used: (await listSourceStatuses(workspace, context)).map(([, status]) => status),
    usable: await findAvailableSources(workspace, context),
  }),
}
