// The identity of an entry in the usage counts. The inputs of these hashes are stored, so they never change.
import { dirname, join, relative } from 'node:path'
import { type Term, toTermKey } from '../../core/glossaries/terms.ts'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { formatGuardKind } from '../../core/rules/guard.ts'
import { normalizeTag } from '../../core/tags.ts'
import { computeFingerprint } from '../../core/text.ts'
import type { ActiveGuard } from '../../formats/rules/guarded-rules.ts'
import { isPathInside, resolveRealPath, toPosixPath } from '../../store/fs/paths.ts'
import type { LoadedGlossary } from '../../store/glossaries/glossaries.ts'
import type { Catalog, CatalogEntry } from '../../store/libraries/catalog.ts'
import { getRulePathInSource, type ScopedRule } from '../../store/rules/scoped-rules.ts'
import type { Source } from '../../store/sources/sources.ts'
import type { Workspace } from '../workspace.ts'

const computeKey = (...parts: string[]): string => computeFingerprint(parts.join('\0'))

/** Returns a text for `path` that is equal in all worktrees of a repository, and after dsh's home has moved. */
function getPathIdentity({ paths, trust }: Workspace, path: string): string {
  if (isPathInside(paths.home, path)) return toPosixPath(relative(paths.home, path))
  const { worktree, key } = trust.identity
  const realPath = resolveRealPath(path)
  return isPathInside(worktree, realPath) ? join(key.root, relative(worktree, realPath)) : realPath
}

/** A file in `libraries` has the same keys as when Steno discovers it in its directory. */
const getSourceDirectory = ({ kind, path }: Source): string => (kind === 'file' ? dirname(path) : path)

/** A pack's identity omits its ref and its checkout, so an update keeps the counts. */
const getSourceIdentity = memoizeByIdentity((workspace: Workspace) =>
  memoizeByIdentity((source: Source): string => {
    const { configuredSource, provenance } = source
    if (!configuredSource?.pack) return getPathIdentity(workspace, configuredSource?.path ?? getSourceDirectory(source))
    return provenance.sourceId + (provenance.owner === 'project' ? `\0${workspace.trust.identity.key.root}` : '')
  }),
)

const groupEntriesByTag = memoizeByIdentity(({ entries }: Catalog) =>
  Map.groupBy(entries, ({ tag }) => normalizeTag(tag)),
)

/**
 * The key omits the library, so a snippet keeps its count when it moves within a source. If a source defines a tag
 * several times, each definition but the one with the highest priority has its file in the key.
 */
export function computeSnippetKey(workspace: Workspace, entry: CatalogEntry): string {
  const { library, shadowed } = entry
  const getIdentity = getSourceIdentity(workspace)
  const [sourceIdentity, tag] = [getIdentity(library.parentSource), normalizeTag(entry.tag)]
  const definitions = (shadowed.length > 0 && groupEntriesByTag(workspace.catalog).get(tag)) || [entry]
  const ownDefinitions = definitions.filter((other) => getIdentity(other.library.parentSource) === sourceIdentity)
  const isPrimary = entry === (ownDefinitions.find(({ isStarter }) => !isStarter) ?? ownDefinitions[0])
  const file = isPrimary ? '' : toPosixPath(relative(getSourceDirectory(library.parentSource), library.file))
  return computeKey('snippet', sourceIdentity, file, tag)
}

/** The key has the glossary, because two task glossaries can define one name for different projects. */
export const computeTermKey = (workspace: Workspace, { name }: Term, { id, parentSource }: LoadedGlossary): string =>
  computeKey('term', getSourceIdentity(workspace)(parentSource), id, toTermKey(name))

export const computeRuleKey = (workspace: Workspace, rule: ScopedRule): string =>
  computeKey('rule', getSourceIdentity(workspace)(rule.parentSource), getRulePathInSource(rule))

/** The key omits the rule's text, so rewording a rule keeps the count of its guard. */
export const computeGuardKey = (workspace: Workspace, guard: ActiveGuard): string =>
  computeKey(
    'guard',
    getPathIdentity(workspace, guard.file),
    formatGuardKind(guard),
    guard.declaredPattern ?? guard.pattern,
  )
