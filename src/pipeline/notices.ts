import { truncateText } from '../core/text.ts'
import type { Diagnostic } from '../i18n/diagnostic.ts'
import { createMessage } from '../i18n/message.ts'
import { formatNoticeInjection } from '../i18n/model.ts'
import { getDiagnosticIdentity, redactFileContent } from '../i18n/parameter-roles.ts'
import { renderMessage } from '../i18n/render.ts'
import { collectLiveWarnings } from '../operations/live/resolve.ts'
import { collectExpansionWarnings, describeHeldBackTags } from '../operations/prompts/expansion-warnings.ts'
import { lintDetectionProvider } from '../operations/suggestions/provider.ts'
import { computeSha256 } from '../store/hash.ts'
import type { InjectionTracker } from './injection-tracker.ts'
import type { StageContext } from './stage-context.ts'
import type { ExpandedPrompt, Injection } from './types.ts'

const MAX_LINES = 5
const MAX_LINE_LENGTH = 500
/** Up to this many diagnostics get a key each. A longer list gets one key. */
const MAX_KEYS = 40

/** Returns the diagnostics that this session has not been given, with their keys. */
function takeUnreported(tracker: InjectionTracker, diagnostics: Diagnostic[]) {
  if (diagnostics.length === 0) return { unreported: [], keys: [] }
  const visibleKeys = tracker.listVisiblePayloads('notice').flatMap((payload) => payload.split(','))
  const reportedKeys = new Set([...tracker.listRecordedKeys('notice'), ...visibleKeys])
  const groups = (diagnostics.length > MAX_KEYS ? [diagnostics] : diagnostics.map((diagnostic) => [diagnostic]))
    .map((group) => ({
      group,
      key: computeSha256(group.map(getDiagnosticIdentity).join('\n'), 'base64url').slice(0, 8),
    }))
    .filter(({ key }) => !reportedKeys.has(key))
  const keys = groups.map(({ key }) => key)
  tracker.recordKeys('notice', [...reportedKeys, ...keys])
  return { unreported: groups.flatMap(({ group }) => group), keys }
}

/** Injects the warnings of `prompts`, and each diagnostic once for each session. The user is notified of the same. */
export function injectNotices(context: StageContext, prompts: readonly ExpandedPrompt[]): Injection | undefined {
  if (prompts.length === 0) return undefined
  const { workspace, request, host, tracker, notifications } = context
  const diagnostics = [...workspace.loadedDiagnostics, ...lintDetectionProvider(workspace, { ...request, host })]
  const { unreported, keys } = takeUnreported(
    tracker,
    diagnostics.filter(({ severity }) => severity !== 'note'),
  )
  const warnings = prompts.flatMap(({ expansions }) => expansions.flatMap(collectExpansionWarnings))
  const entries = [...new Map(warnings.map((warning) => [JSON.stringify(warning), warning])).values(), ...unreported]
  const lines = entries.slice(0, MAX_LINES)
  const omittedCount = entries.length - lines.length

  notifications.push(...lines)
  if (omittedCount > 0) notifications.push(createMessage('notice.more', { count: omittedCount }))
  // The model sees these in the prompt itself.
  for (const { expansions, liveResults } of prompts)
    notifications.push(...expansions.flatMap(describeHeldBackTags), ...collectLiveWarnings(liveResults))

  const [summary] = lines
  const texts = lines.map((line) =>
    truncateText(renderMessage(redactFileContent(line), 'en', 'model'), MAX_LINE_LENGTH),
  )
  return (
    summary &&
    tracker.createInjection('notice', keys.join(','), { text: formatNoticeInjection(texts, omittedCount), summary })
  )
}
