import type { LocalizedMessage } from '../i18n/message.ts'
import { createTrustNotice, needsTrustNotice } from '../operations/trust/notices.ts'
import type { ExpandedPin } from './pins.ts'
import type { StageContext } from './stage-context.ts'
import type { ExpandedPrompt } from './types.ts'

/**
 * Notifies the user, once for each session, of what an untrusted project supplied or was denied. The model gets none
 * of it.
 */
export function notifyOfUntrustedProject(
  { workspace, session, conversation, notifications, commitActions }: StageContext,
  prompts: readonly ExpandedPrompt[],
  pins: readonly ExpandedPin[],
): LocalizedMessage | undefined {
  if (!needsTrustNotice(workspace, session)) return undefined
  const reply = workspace.config.glossary.scanReplies ? conversation.lastAssistantText : ''
  const tags = [...prompts, ...pins].flatMap((tagged) => tagged.tags)
  const text = [...prompts.flatMap(({ texts, scanTexts = texts }) => scanTexts), reply].join('\n\n')
  const notice = createTrustNotice(workspace, tags, { session, text })
  if (!notice) return undefined
  notifications.push(notice)
  commitActions.push(() =>
    workspace.runtime.sessions.update(session.id, () => ({ toldUntrusted: workspace.paths.root })),
  )
  return notice
}
