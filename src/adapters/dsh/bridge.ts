import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Session, SessionHeader } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-user-questions'
import type { Language } from '../../i18n/message.ts'
import type { AgentHost, UserQuestion } from '../../operations/agent-host.ts'
import type { RequestContext, SessionContext } from '../../operations/request-context.ts'
import type { StenoRuntime } from '../../operations/runtime.ts'
import type { Workspace } from '../../operations/workspace.ts'
import { formatNotifications, resolveReplyLanguage } from '../../pipeline/notifications.ts'
import type { Notification } from '../../pipeline/types.ts'
import { canAskUser, getAgentPreset, getSessionDirectory, hasWebPage } from './host.ts'
import { createSessionLiveHost } from './live-host.ts'
import { createInjectionMessages } from './messages.ts'
import { callModel } from './model-call.ts'
import { createUserPermissionCheck } from './permission.ts'
import { createSessionRuleFiles } from './rule-files.ts'

/** A subagent follows the switches of the session that the user sees. */
function resolveOwnerSessionId(ctx: Context, { id, origin, parentSession }: SessionHeader): string {
  if (origin !== 'subagent' || parentSession === undefined) return id
  const parent = ctx.get('sessions')?.get(parentSession)
  return parent ? resolveOwnerSessionId(ctx, parent.header) : parentSession
}

/** Translates dsh's services and sessions into the types of the pipeline and the operations. */
export class DshBridge {
  readonly ctx: Context
  readonly runtime: StenoRuntime
  /** Aborted when Steno is unloaded, so that no prompt is left waiting for one of its questions. */
  readonly disposeSignal: AbortSignal
  /** The language and the session of the page's latest request. dsh gives them only to the page. */
  readonly page: { language?: Language | undefined; sessionId?: string | undefined } = {}

  constructor(ctx: Context, runtime: StenoRuntime) {
    const controller = new AbortController()
    ctx.effect(() => () => controller.abort())
    this.ctx = ctx
    this.runtime = runtime
    this.disposeSignal = controller.signal
  }

  readonly logError = (error: unknown): void => this.ctx.logger.warn(error)

  openWorkspace(session: Session | undefined): Workspace {
    return this.runtime.openWorkspace(getSessionDirectory(this.ctx, session))
  }

  /** Returns the language of a reply to `promptText`. */
  resolveLanguage(promptText = ''): Language {
    return resolveReplyLanguage(this.runtime.getSettings().config, promptText, this.page.language)
  }

  /** Writes `notifications` to stderr, or to dsh's log if a page or a terminal UI shows them. */
  notify(notifications: readonly Notification[], promptText = ''): void {
    if (notifications.length === 0) return
    const { ctx } = this
    const texts = formatNotifications(this.runtime.getSettings().config, notifications, promptText)
    // dsh's logger prints nothing in a headless run.
    if (hasWebPage(ctx) || (canAskUser(ctx) && process.stderr.isTTY))
      for (const text of texts) ctx.logger.warn('%s', text)
    else process.stderr.write(texts.map((text) => `steno: ${text}\n`).join(''))
  }

  createSessionContext(header: SessionHeader): SessionContext {
    const agent = this.ctx.get('agents')?.get(header.id)
    const preset = agent ? getAgentPreset(this.ctx, agent) : header.agentPreset
    return { id: header.id, owner: resolveOwnerSessionId(this.ctx, header), preset }
  }

  /** Returns the context of the user in a loaded session. Only an agent can ask a question. */
  createContext(session: Session, { agent, promptText }: { agent?: Agent; promptText?: string } = {}): RequestContext {
    const { ctx, runtime } = this
    const llm = ctx.get('llm')
    const host: AgentHost = {
      authorizeWrite: createUserPermissionCheck(ctx, session),
      ruleFiles: createSessionRuleFiles(ctx, session, runtime.writer),
      onRuleSaved: (rule) => runtime.getSessionMemory(session.id).newlySavedRules.push(rule),
      listProviders: () => llm?.listProviders().map(({ id }) => id),
      callModel: (route, call) => callModel(ctx, route, call),
      ...(agent && { askUser: (question, signal) => this.askUser(agent, question, signal) }),
      steerModel: (injection) => {
        for (const message of createInjectionMessages(session, [injection], this.resolveLanguage(promptText)))
          ctx.get('agents')?.get(session.id)?.steer(message)
      },
      hasPage: hasWebPage(ctx),
      logError: this.logError,
    }
    return { language: this.resolveLanguage(promptText), session: this.createSessionContext(session.header), host }
  }

  /** The same for a prompt that is being sent, which alone may fetch live values. */
  createPromptContext(agent: Agent, promptText: string, signal: AbortSignal): RequestContext {
    const context = this.createContext(agent.session, { agent, promptText })
    context.host.live = { host: createSessionLiveHost(this.ctx, agent.session) }
    return { ...context, signal }
  }

  private async askUser(agent: Agent, question: UserQuestion, requestSignal = this.disposeSignal) {
    const signal = AbortSignal.any([requestSignal, this.disposeSignal])
    const questions = [{ id: 'steno', header: 'Steno', ...question }]
    const reply = this.ctx.get('userQuestions')?.ask({ agent, signal, questions })
    const [answer] = (await reply?.catch(() => undefined))?.answers ?? []
    return answer && !signal.aborted ? { label: answer.selected[0], custom: answer.custom?.trim() } : undefined
  }
}
