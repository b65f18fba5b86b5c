import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type { Session } from '@deepseek-ai/dsh-session'
import type { ToolRunContext } from '@deepseek-ai/dsh-tools'
import type {} from '@deepseek-ai/dsh-user-approval'
import { truncateText, toSingleLine } from '../../core/text.ts'
import { StenoError } from '../../i18n/error.ts'
import { type Language, createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import type { AgentHost } from '../../operations/agent-host.ts'
import { isPathInside, resolveRealPath } from '../../store/fs/paths.ts'

type WriteCheck = NonNullable<AgentHost['authorizeWrite']>

/** Returns a check that rejects a rule change if `session` is read-only, or is not loaded and so may be read-only. */
export function createUserPermissionCheck(ctx: Context, session: Session | undefined): WriteCheck {
  return async ({ kind, file }) => {
    if (kind !== 'rules' && kind !== 'scoped-rule') return
    if (!session) throw new StenoError('refused', createMessage('rule.session-not-loaded'))
    if (ctx.get('sandboxPolicy')?.resolve({ session }).mode === 'read-only')
      throw new StenoError('refused', createMessage('rule.read-only', { file }))
  }
}

/**
 * Returns a check that applies dsh's permission mode to the model's writes, since the sandbox does not cover plugins.
 */
export function createModelPermissionCheck(ctx: Context, toolContext: ToolRunContext, language: Language): WriteCheck {
  const { agent, callId, name, signal } = toolContext
  return async ({ file: path, summary, text = '' }) => {
    const policy = ctx.get('sandboxPolicy')?.resolve(agent ? { session: agent.session } : {})
    const file = resolveRealPath(path)
    if (policy?.mode === 'read-only') throw new StenoError('refused', createMessage('permit.read-only', { file }))
    // Under full access dsh rejects every question, so none is asked.
    if (policy?.mode === 'danger-full-access' || (policy && isPathInside(resolveRealPath(policy.workspaceRoot), file)))
      return

    const reason = toSingleLine(
      renderMessage(createMessage('permit.ask', { summary, file, text: truncateText(text, 600) }), language),
    )
    const outcome = agent && (await ctx.get('approval')?.request({ agent, toolName: name, callId, reason, signal }))
    if (outcome === 'allowed-once') return
    throw new StenoError(
      'refused',
      createMessage(outcome === 'rejected' ? 'permit.rejected' : 'permit.unanswered', { file }),
    )
  }
}
