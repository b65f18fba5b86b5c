import z from '@deepseek-ai/schemastery'
import { getErrorReason, StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { ConfiguredSource } from '../../store/sources/configured-sources.ts'
import { type Approval, hashApproval } from '../../store/state/approvals.ts'
import {
  type MutationResult,
  REQUIRED_STRING_SCHEMA,
  MAX_RPC_DIAGNOSTICS,
  computeSourceId,
} from '../files/file-editor.ts'
import { groupNotesByCause, type ImportNoteGroup } from '../import/note-groups.ts'
import { escapeInvisibleCharacters } from '../live/labels.ts'
import { type Operation, runOperation } from '../operation.ts'
import { type PackRulesProposal, proposePackRules } from '../packs/rules.ts'
import { syncPacks, type SyncedPack } from '../packs/sync.ts'
import { type PackUpdate, UnapprovedUpdateError } from '../packs/update.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import {
  listPendingApprovals,
  listSourceStatuses,
  type AvailableSource,
  findAvailableSources,
  type SourceStatus,
} from './list.ts'
import { listSourceNotes } from './report.ts'
import { removeConfiguredSource, useSource, type UseSourceInput } from './use.ts'

export type SourceRow = SourceStatus & { id: string }

export interface SourceDetails {
  noteGroups: ImportNoteGroup[]
  /** The pending approvals, each with its full text. */
  commands: (Approval & { id: string })[]
  rules?: PackRulesProposal | undefined
  /** The reason that the pack's rules cannot be written. */
  rulesCause?: LocalizedMessage
}

function resolveSourceById({ configuredSources }: Workspace, id: string): ConfiguredSource {
  const configuredSource = configuredSources.find((candidate) => computeSourceId(candidate) === id)
  if (!configuredSource) throw new StenoError('not-found', createMessage('page.no-file'))
  return configuredSource
}

export const listSourceRows: Operation<object, SourceRow[]> = {
  input: z.object({}),
  readsSnippets: true,
  run: async (workspace, _, context) =>
    (await listSourceStatuses(workspace, context)).map(([configuredSource, status]) => ({
      ...status,
      id: computeSourceId(configuredSource),
      diagnostics: status.diagnostics.slice(0, MAX_RPC_DIAGNOSTICS),
    })),
}

/** Lists the sources that can be added. It is separate from `listSourceRows` because it reads every discovered file. */
export const listAvailableSources: Operation<object, AvailableSource[]> = {
  input: z.object({}),
  run: (workspace, _, context) => findAvailableSources(workspace, context),
}

/** Returns the details of the source `id`. It handles one source per request because it converts all its files. */
export const getSourceDetails: Operation<{ id: string }, SourceDetails> = {
  input: z.object({ id: REQUIRED_STRING_SCHEMA }),
  async run(workspace, { id }, context) {
    const configuredSource = resolveSourceById(workspace, id)
    const details = {
      noteGroups: groupNotesByCause(listSourceNotes(workspace, configuredSource), MAX_RPC_DIAGNOSTICS),
      commands: listPendingApprovals(workspace, configuredSource).map((approval) => ({
        ...approval,
        id: hashApproval(approval),
        text: escapeInvisibleCharacters(approval.text),
      })),
    }
    if (!configuredSource.pack || !configuredSource.provenance.isTrusted || configuredSource.path === undefined)
      return details
    try {
      const offer = (
        await proposePackRules(workspace, { ...configuredSource, directory: configuredSource.path }, context)
      )?.offer
      return { ...details, rules: offer && { ...offer, text: escapeInvisibleCharacters(offer.text) } }
    } catch (error) {
      return { ...details, rulesCause: getErrorReason(error) }
    }
  },
}

type AddSourceResult = MutationResult & { id: string; name: string; file: string }

async function addConfiguredSource(
  workspace: Workspace,
  input: UseSourceInput,
  context: RequestContext,
): Promise<AddSourceResult> {
  const {
    source: { name },
    file,
    notes,
  } = await runOperation(useSource, workspace, input, context)
  const configuredSource = workspace
    .reopen()
    .configuredSources.find((candidate) => candidate.name === name && candidate.settingsFile === file)
  // The web client displays a pack's rules itself, so `use.rules-wait` is omitted.
  return {
    id: configuredSource ? computeSourceId(configuredSource) : '',
    name,
    file,
    warnings: notes.filter(({ code }) => code !== 'use.rules-wait'),
  }
}

/** Strips the quotes that often surround a path copied from a file manager or a terminal. */
const unquoteSourceInput = (input: string): string =>
  input
    .trim()
    .replace(/^["'`“‘「](.*)["'`”’」]$/s, '$1')
    .trim()

/**
 * Adds `source`. This is the only RPC operation that accepts a path or a URL. If `source` is another ref of a pack in
 * use, it returns the `update` and changes nothing until `approval` is that update's id.
 */
export const addSource: Operation<
  { source: string; project: boolean; approval?: string | undefined },
  AddSourceResult | { update: PackUpdate }
> = {
  input: z.object({
    source: z.string().max(2000).required(),
    project: z.boolean().default(false),
    approval: z.string(),
  }),
  async run(workspace, input, context) {
    try {
      return await addConfiguredSource(workspace, { ...input, source: unquoteSourceInput(input.source) }, context)
    } catch (error) {
      if (error instanceof UnapprovedUpdateError) return { update: error.update }
      throw error
    }
  },
}

/** Adds the discovered source `id`. A source inside the project is added to the project's `use` list. */
export const useDiscoveredSource: Operation<{ id: string }, AddSourceResult> = {
  input: z.object({ id: REQUIRED_STRING_SCHEMA }),
  async run(workspace, { id }, context) {
    const availableSource = (await findAvailableSources(workspace, context)).find((candidate) => candidate.id === id)
    if (!availableSource) throw new StenoError('not-found', createMessage('page.no-file'))
    return addConfiguredSource(
      workspace,
      { source: availableSource.path, project: availableSource.isProjects },
      context,
    )
  },
}

/**
 * Fetches a pack. An update stays `pending` until `approval` is its id. `rules` holds the ids of the rule proposals that
 * the user approved.
 */
export const syncSource: Operation<
  { id: string; update: boolean; approval?: string | undefined; rules: string[] },
  MutationResult & SyncedPack
> = {
  input: z.object({
    id: REQUIRED_STRING_SCHEMA,
    update: z.boolean().default(false),
    approval: z.string(),
    rules: z.array(REQUIRED_STRING_SCHEMA),
  }),
  async run(workspace, { id, update, approval, rules }, context) {
    const { source, scope } = resolveSourceById(workspace, id)
    const { packs } = await runOperation(syncPacks, workspace, { names: [source], update, approval, rules }, context)
    const pack = packs.find((candidate) => candidate.scope === scope)
    if (!pack || pack.cause) throw new StenoError('refused', pack?.cause ?? createMessage('page.no-file'))
    if (rules.length > 0 && pack.rulesCause) throw new StenoError('refused', pack.rulesCause)
    return { ...pack, warnings: pack.notes }
  },
}

/** Grants the approvals whose ids are in `shown`. A command that changed after it was displayed stays pending. */
export const approveSource: Operation<{ id: string; shown: string[] }, { count: number }> = {
  input: z.object({ id: REQUIRED_STRING_SCHEMA, shown: z.array(REQUIRED_STRING_SCHEMA) }),
  async run(workspace, { id, shown: displayedIds }) {
    const configuredSource = resolveSourceById(workspace, id)
    const displayedIdSet = new Set(displayedIds)
    const approvals = listPendingApprovals(workspace, configuredSource).filter((approval) =>
      displayedIdSet.has(hashApproval(approval)),
    )
    await workspace.approvalPolicy.grantForSource(configuredSource.provenance, approvals)
    return { count: approvals.length }
  },
}

export const removeSource: Operation<{ id: string }, MutationResult> = {
  input: z.object({ id: REQUIRED_STRING_SCHEMA }),
  async run(workspace, { id }, context) {
    const { notes } = await removeConfiguredSource(workspace, resolveSourceById(workspace, id), context)
    return { warnings: notes }
  },
}
