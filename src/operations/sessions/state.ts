import z from '@deepseek-ai/schemastery'
import type { LocalizedMessage } from '../../i18n/message.ts'
import { isBoundToDirectory } from '../../store/glossaries/glossaries.ts'
import type { RuleDecision, SentMessageRecord } from '../../store/state/sessions.ts'
import { describeMissingFeatures } from '../features.ts'
import { isGlossaryEnabled, getVocabulary } from '../glossaries/vocabulary.ts'
import type { Operation } from '../operation.ts'
import type { RpcOperation } from '../page-context.ts'
import { type ListedPin, listPinsWithStatus } from '../pins/pin.ts'
import { describeRuleDecision } from '../rules/outcome.ts'
import { listPendingSuggestions } from '../suggestions/pending.ts'
import { type SuggestionDetails, getSuggestionDetails } from '../suggestions/review.ts'
import { needsTrustNotice } from '../trust/notices.ts'
import { requireSession, type TaskGlossaryMode } from './switches.ts'

export interface SessionState {
  paused: boolean
  menu: boolean
  skipCode: boolean
  /** Whether the project is untrusted and this session has not been notified. */
  untrusted: boolean
  pins: ListedPin[]
  /** `null` if the settings disable the glossary. */
  glossary: {
    muted: boolean
    hasTerms: boolean
    tasks: { id: string; title: string; mode: TaskGlossaryMode; bound: boolean }[]
  } | null
}

export const getSessionState: Operation<object, SessionState> = {
  input: z.object({}),
  async run(workspace, _, context) {
    const sessionContext = requireSession(context)
    const { paused } = workspace.runtime.sessions.read(sessionContext.id)
    const { muted, tasks: modes, pins } = workspace.runtime.sessions.read(sessionContext.owner)
    if (pins.some(({ kind }) => kind !== 'rule')) await workspace.preloadSnippets()
    const { menu, skipCode } = workspace.config
    const baseState = {
      paused,
      menu,
      skipCode,
      untrusted: needsTrustNotice(workspace, sessionContext),
      pins: listPinsWithStatus(workspace, context),
    }
    if (!isGlossaryEnabled(workspace, sessionContext.preset)) return { ...baseState, glossary: null }
    const tasks = workspace.glossaries.all
      .filter(({ layer }) => layer === 'task')
      .map((task) => ({
        id: task.id,
        title: task.title || task.id,
        mode: new Map(Object.entries(modes)).get(task.id) ?? ('follow' as const),
        bound: isBoundToDirectory(task, workspace.paths.cwd),
      }))
    return {
      ...baseState,
      glossary: { muted, tasks, hasTerms: getVocabulary(workspace, sessionContext).terms.size > 0 },
    }
  },
}

export interface SentMessageView extends Omit<SentMessageRecord, 'rule'> {
  rule?: { outcome: RuleDecision['outcome']; text: LocalizedMessage } | undefined
}

/** Lists the sent-message records of the session and its fork ancestors, whose messages a fork also displays. */
export const listSentMessages: RpcOperation<object, SentMessageView[]> = {
  input: z.object({}),
  run: async ({ runtime }, _, context) =>
    (await context.listLineage())
      .flatMap((sessionId) => runtime.sessions.read(sessionId).sent)
      .map(({ rule, ...record }) => ({
        ...record,
        rule: rule && { outcome: rule.outcome, text: describeRuleDecision(rule, 'chat', true) },
      })),
}

/** Lists the session's latest pending suggestions. `busy` is true while detection is in progress. */
export const listSessionSuggestions: RpcOperation<object, { suggestions: SuggestionDetails[]; busy: boolean }> = {
  input: z.object({}),
  async run(workspace, _, context) {
    const isBusy = context.isDetecting()
    const sessionSuggestions = await listPendingSuggestions(workspace, context, requireSession(context).id)
    return {
      busy: isBusy,
      suggestions: await Promise.all(
        sessionSuggestions.slice(-5).map((suggestion) => getSuggestionDetails(workspace, suggestion, context)),
      ),
    }
  },
}

/** Describes the expected dsh services that are missing, and the features that this disables. */
export const listMissingFeatures: RpcOperation<object, LocalizedMessage[]> = {
  input: z.object({}),
  run: (_workspace, _input, context) => describeMissingFeatures(context.host.listFeatures?.() ?? []),
}
