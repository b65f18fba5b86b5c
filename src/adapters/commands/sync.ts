import { abbreviateCommit } from '../../core/text.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { formatChangeSummary, formatPackDiffs } from '../../operations/packs/changes.ts'
import { syncPacks, type SyncedPack } from '../../operations/packs/sync.ts'
import type { PackUpdate } from '../../operations/packs/update.ts'
import type { OperationResult } from '../json/mapping.ts'
import { toSyncJson } from '../json/packs.ts'
import { type Command, type CommandOutput, createCommandRunner } from './command.ts'

const STATE_CODES = { current: 'sync.current', fetched: 'sync.fetched', pinned: 'sync.pinned' } as const

interface OutputOptions {
  isDryRun: boolean
  isVerbose: boolean
  language: Language
}

function formatPendingUpdate({ name, changes, ...update }: PackUpdate, { isDryRun, language }: OutputOptions) {
  const params = { name, from: abbreviateCommit(update.from), commit: abbreviateCommit(update.commit) }
  if (!isDryRun) return [createMessage('sync.not-updated', params)]
  return [
    createMessage(update.from ? 'sync.would-update' : 'sync.would-lock', params),
    ...formatPackDiffs(changes, language),
  ]
}

function formatSyncedPack(pack: SyncedPack, options: OutputOptions): (string | LocalizedMessage)[] {
  const { name, state, update, rules } = pack
  if (state === 'failed') return []
  if (state === 'pending') return update ? formatPendingUpdate(update, options) : []
  const commit = abbreviateCommit(pack.commit)
  const lines = [
    state === 'updated'
      ? createMessage('sync.updated', { name, from: abbreviateCommit(update?.from), commit })
      : createMessage(STATE_CODES[state], { name, commit }),
    ...(update ? formatChangeSummary(update.changes, options) : []),
  ]
  if (!rules || pack.rulesCause) return lines
  const successCode = rules.text === '' ? 'pack-rules.removed' : 'pack-rules.written'
  return [...lines, createMessage(rules.written ? successCode : 'pack-rules.waiting', { name, file: rules.file })]
}

function listPackNotices({ name, cause, rulesCause, notes }: SyncedPack): LocalizedMessage[] {
  return [
    ...notes,
    ...(cause ? [createMessage('sync.failed', { name, cause })] : []),
    ...(rulesCause ? [createMessage('sync.rules-failed', { name, cause: rulesCause })] : []),
  ]
}

function formatSyncResult(result: OperationResult<typeof syncPacks>, options: OutputOptions): CommandOutput {
  const { packs, warnings, failure } = result
  return {
    lines: packs.length > 0 ? packs.flatMap((pack) => formatSyncedPack(pack, options)) : [createMessage('sync.none')],
    notices: [...packs.flatMap(listPackNotices), ...warnings],
    failure,
    value: toSyncJson(result),
  }
}

export const SYNC_COMMAND: Command = {
  positionals: ['[name…]'],
  hasSeparateArguments: true,
  summary: createMessage('sync.help'),
  options: {
    update: { help: createMessage('sync.help-update') },
    'dry-run': { help: createMessage('sync.help-dry-run') },
    yes: { help: createMessage('sync.help-yes') },
    rules: { help: createMessage('sync.help-rules') },
    verbose: { help: createMessage('sync.help-verbose') },
  },
  run(workspace, invocation) {
    const { positionals, options } = invocation
    const [isDryRun, isVerbose] = ['dry-run' in options, 'verbose' in options]
    const input = {
      names: positionals,
      update: 'update' in options,
      dryRun: isDryRun,
      approval: options['yes'] && true,
      rules: options['rules'] && true,
    }
    return createCommandRunner(
      syncPacks,
      () => input,
      (result, language) => formatSyncResult(result, { isDryRun, isVerbose, language }),
    )(workspace, invocation)
  },
}
