import { setImmediate } from 'node:timers/promises'
import z from '@deepseek-ai/schemastery'
import { countDistinctDays, createDigest } from '../../core/habits/digest.ts'
import { PromptCollector } from '../../core/habits/prompt-collector.ts'
import { MIN_HABIT_DAYS } from '../../core/habits/proposals.ts'
import { FileError, getErrorMessage, StenoError } from '../../i18n/error.ts'
import { diagnosticToMessage, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { findPromptHistories, type PromptHistoryFile, readPromptHistory } from '../../store/habits/prompt-histories.ts'
import type { HabitAccess, ModelRoute } from '../agent-host.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import type { HabitSearch } from './search.ts'

export function requireHabitAccess({ host: { habits } }: RequestContext): HabitAccess {
  if (!habits) throw new StenoError('refused', createMessage('habits.needs-dsh'))
  return habits
}

/** Runs `task` as a search stage. Throws a `refused` error with `abortMessage` if the stage is aborted. */
export function runHabitStage<T>(
  { runtime }: Workspace,
  context: RequestContext,
  abortMessage: LocalizedMessage,
  task: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return runtime.habitSearch.runStage(context.signal, (signal) =>
    task(signal).catch((error: unknown) => {
      throw signal.aborted ? new StenoError('refused', abortMessage) : error
    }),
  )
}

/** Returns the provider and model from `config.detect`, falling back to the host's default route. */
function resolveModelRoute({ config }: Workspace, access: HabitAccess): ModelRoute {
  const defaultRoute = access.getRoute()
  const { provider = defaultRoute?.provider, model = defaultRoute?.model } = config.detect
  if (provider === undefined || model === undefined) throw new StenoError('refused', createMessage('habits.no-model'))
  return { provider, model }
}

async function readSessions(
  search: HabitSearch,
  access: HabitAccess,
  collector: PromptCollector,
  signal: AbortSignal,
): Promise<LocalizedMessage[]> {
  search.progress = createMessage('habits.listing')
  const warnings: LocalizedMessage[] = []
  // dsh fails the whole listing if one session log has a corrupt header.
  const sessions = await access.listPastSessions(signal).catch((error: unknown) => {
    warnings.push(createMessage('habits.no-list', { cause: getErrorMessage(error) }))
    return []
  })
  let failedCount = 0
  const startReading = (index: number) => sessions[index]?.().catch(() => undefined)
  // Prefetch the next log while the current one is processed.
  let nextRead = startReading(0)
  for (const sessionIndex of sessions.keys()) {
    signal.throwIfAborted()
    search.progress = createMessage('habits.reading', { done: sessionIndex, total: sessions.length })
    const currentRead = nextRead
    nextRead = startReading(sessionIndex + 1)
    const prompts = await currentRead
    if (!prompts) failedCount++
    for (const prompt of prompts ?? []) collector.add(prompt)
    // Reading a loaded dsh session does no I/O, so yield to the event loop to avoid blocking a running turn.
    await setImmediate()
  }
  return failedCount > 0 ? [createMessage('habits.bad-sessions', { count: failedCount })] : warnings
}

async function readExternalHistories(
  search: HabitSearch,
  collector: PromptCollector,
  signal: AbortSignal,
): Promise<LocalizedMessage[]> {
  const warnings: LocalizedMessage[] = []
  for (const history of findPromptHistories()) {
    signal.throwIfAborted()
    search.progress = createMessage('habits.reading-file', { file: history.file })
    await readPromptHistory(history, (prompt) => collector.add(prompt), signal).catch((error: unknown) => {
      if (!(error instanceof FileError)) throw error
      warnings.push(diagnosticToMessage(error.diagnostic))
    })
  }
  return warnings
}

/** Lists the prompt history files of other agents that a search can include. */
export const listExternalHistories: Operation<object, PromptHistoryFile[]> = {
  input: z.object({}),
  run: findPromptHistories,
}

export interface HabitDigestResult {
  /** The digest to confirm, or `null` if the history is too short. */
  digest: { id: string; text: string } | null
  /** The confirmation prompt, or the reason that `digest` is `null`. */
  message: LocalizedMessage
  warnings: LocalizedMessage[]
}

/** Builds a digest of past prompts and stores it for confirmation, without sending it. */
export const createHabitDigest: Operation<{ otherTools?: boolean }, HabitDigestResult> = {
  input: z.object({ otherTools: z.boolean() }),
  run(workspace, { otherTools: includesExternal }, context) {
    const search = workspace.runtime.habitSearch
    const access = requireHabitAccess(context)
    const route = resolveModelRoute(workspace, access)
    return runHabitStage(workspace, context, createMessage('habits.not-sent'), async (signal) => {
      const collector = new PromptCollector(workspace.config.rules.prefixes)
      const warnings = await readSessions(search, access, collector, signal)
      if (includesExternal) warnings.push(...(await readExternalHistories(search, collector, signal)))
      signal.throwIfAborted()
      const digest = createDigest(collector.listLines())
      const { text, lines } = digest
      const dayCount = countDistinctDays(lines)
      if (dayCount < MIN_HABIT_DAYS)
        return {
          digest: null,
          message: createMessage('habits.too-few-days', { days: dayCount, min: MIN_HABIT_DAYS }),
          warnings,
        }
      const confirmation = createMessage('habits.ask-send', {
        count: lines.length,
        size: text.length,
        days: dayCount,
        ...route,
      })
      return { digest: { id: search.storeDigest(digest, route), text }, message: confirmation, warnings }
    })
  },
}
