// Lists the entries of a workspace that have usage counts, in one form for every kind.
import { createTermRenderer } from '../../core/glossaries/injection-message.ts'
import { formatGuardKind } from '../../core/rules/guard.ts'
import { estimateTokens } from '../../core/usage/token-estimate.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { isExternalRulePath } from '../../store/rules/scoped-rule-layout.ts'
import { type Provenance, toScopeName } from '../../store/sources/provenance.ts'
import type { Source } from '../../store/sources/sources.ts'
import { computeEarlierTagKey, computeEarlierTermKey } from '../../store/usage/earlier-uses.ts'
import { computeFileId } from '../files/file-editor.ts'
import { getVocabulary, isTermMuted } from '../glossaries/vocabulary.ts'
import type { RequestContext } from '../request-context.ts'
import type { RuleFormInput } from '../rules/forms.ts'
import { listGuards } from '../rules/guards.ts'
import { getRuleName } from '../rules/scoped-matching.ts'
import { toListedScopedRule } from '../rules/scoped.ts'
import { listUniqueTargets, loadRuleTargets } from '../rules/targets.ts'
import { mapIncluders } from '../snippets/includes.ts'
import type { Workspace } from '../workspace.ts'
import { computeGuardKey, computeRuleKey, computeSnippetKey, computeTermKey } from './keys.ts'
import { type EntryCost, estimateSnippetCost } from './snippet-cost.ts'

export const USAGE_KINDS = ['snippet', 'term', 'rule', 'guard'] as const
export type UsageKind = (typeof USAGE_KINDS)[number]

/** The operation that deletes an entry, with its input. */
export type RemovalRequest =
  | { method: 'removeSnippetFromLibrary'; input: { library: string; tag: string } }
  | { method: 'removeTermFromGlossary'; input: { glossary: string; name: string } }
  | { method: 'saveRuleForm'; input: RuleFormInput }

export interface EntryDescription extends EntryCost {
  /** For a guard, its kind and pattern. */
  name: string
  file: string
  line: number
  scope: 'personal' | 'project'
  /** The name of its `use` entry. */
  source?: string | undefined
  isMuted?: boolean
}

export interface CountedEntry {
  key: string
  listEarlierKeys?(): string[]
  /** Says how the entry can be in use without a counted use. Such an entry is never reported as unused. */
  uncountedUse?: LocalizedMessage | undefined
  /** It expands a snippet, so it is called only for the rows that are displayed. */
  describe(): EntryDescription
  /** Returns `undefined` for an entry of a source. */
  createRemoval?(): RemovalRequest | undefined
}

const describeOrigin = ({ provenance, configuredSource }: Source) => ({
  scope: toScopeName(provenance),
  source: configuredSource?.name,
})

/** A project's glossary file in a `use` list is writable, but it is a document of the project. */
const isOwnFile = ({ provenance, parentSource }: { provenance: Provenance; parentSource: Source }): boolean =>
  provenance.isWritable && !parentSource.configuredSource && !parentSource.conversion

/** Another tool reads its own files without Steno. It cannot read the checkout of a pack. */
const describeExternalUse = ({ configuredSource }: Source, hasExternalFormat: boolean): LocalizedMessage | undefined =>
  hasExternalFormat && configuredSource && !configuredSource.pack ? createMessage('stats.external') : undefined

function listSnippetEntries(workspace: Workspace): CountedEntry[] {
  const includers = mapIncluders(workspace)
  return workspace.catalog.entries.map((entry) => {
    const { tag, library, line } = entry
    const { file, parentSource } = library
    const includer = includers.get(entry)
    return {
      key: computeSnippetKey(workspace, entry),
      listEarlierKeys: () => [tag, ...entry.aliases, ...entry.names].map(computeEarlierTagKey),
      uncountedUse: includer
        ? createMessage('stats.included', { tag: includer.tag })
        : describeExternalUse(parentSource, parentSource.conversion !== undefined),
      describe: () => ({
        name: tag,
        file,
        line,
        ...describeOrigin(parentSource),
        ...estimateSnippetCost(workspace, entry),
      }),
      createRemoval: () =>
        isOwnFile(library)
          ? { method: 'removeSnippetFromLibrary', input: { library: computeFileId(file), tag } }
          : undefined,
    }
  })
}

function listTermEntries(workspace: Workspace, { session }: RequestContext): CountedEntry[] {
  const renderTerm = createTermRenderer(workspace.config.glossary)
  return Array.from(getVocabulary(workspace, session).terms, ([term, glossary]) => {
    const { name, line, active: isActive } = term
    const { file, parentSource } = glossary
    return {
      key: computeTermKey(workspace, term, glossary),
      listEarlierKeys: () => [computeEarlierTermKey(name)],
      uncountedUse: isActive ? undefined : createMessage('stats.lookup-only'),
      describe: () => ({
        name,
        file,
        line,
        ...describeOrigin(parentSource),
        tokens: isActive ? estimateTokens(renderTerm(term)) : 0,
        isMuted: isTermMuted(workspace, term),
      }),
      createRemoval: () =>
        isOwnFile(glossary)
          ? { method: 'removeTermFromGlossary', input: { glossary: computeFileId(file), name } }
          : undefined,
    }
  })
}

function listRuleEntries(workspace: Workspace): CountedEntry[] {
  return workspace.scopedRules.rules.map((rule) => {
    const { file, text, parentSource } = rule
    const { scope, isWritable } = toListedScopedRule(rule)
    return {
      key: computeRuleKey(workspace, rule),
      uncountedUse: describeExternalUse(parentSource, isExternalRulePath(file)),
      describe: () => ({
        name: getRuleName(rule),
        file,
        line: 1,
        ...describeOrigin(parentSource),
        tokens: estimateTokens(text),
      }),
      createRemoval: () =>
        isWritable ? { method: 'saveRuleForm', input: { scope, oldText: text, scopedFile: file } } : undefined,
    }
  })
}

/** A guard has no removal: one that stopped no call still protects. Its tokens are those of its instruction file. */
async function listGuardEntries(workspace: Workspace, context: RequestContext): Promise<CountedEntry[]> {
  const entries = listUniqueTargets(await loadRuleTargets(workspace, context)).flatMap((target) =>
    listGuards([target]).map((guard): CountedEntry => ({
      key: computeGuardKey(workspace, guard),
      uncountedUse: createMessage('stats.enforced'),
      describe: () => ({
        name: `${formatGuardKind(guard)} ${guard.pattern}`,
        file: guard.file,
        line: guard.line,
        scope: target.scope === 'global' ? 'personal' : 'project',
        tokens: 0,
      }),
    })),
  )
  return [...Map.groupBy(entries, ({ key }) => key).values()].flatMap(([entry]) => entry ?? [])
}

export const ENTRY_LISTERS: Record<
  UsageKind,
  (workspace: Workspace, context: RequestContext) => CountedEntry[] | Promise<CountedEntry[]>
> = { snippet: listSnippetEntries, term: listTermEntries, rule: listRuleEntries, guard: listGuardEntries }
