import type { Context } from '@deepseek-ai/cordis'
import type { CommandInvocation, CommandResult } from '@deepseek-ai/dsh-commands'
import { toSingleLine } from '../../core/text.ts'
import { createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import { getSystemLanguage, type RequestContext, resolveLanguage } from '../../operations/request-context.ts'
import { describeRuleDecision } from '../../operations/rules/outcome.ts'
import { isRefusal } from '../../pipeline/confirm-suggestion.ts'
import { requestConfirmation } from '../../pipeline/questions.ts'
import { handleExplicitRule } from '../../pipeline/remember.ts'
import { runChatCommand } from '../commands/chat.ts'
import type { DshBridge } from './bridge.ts'
import type { HostFeatures } from './features.ts'
import { createHabitAccess } from './habit-access.ts'

/** Registers `/remember` and `/steno`. */
export function registerSlashCommands({ commands }: Context, bridge: DshBridge, features: HostFeatures): void {
  function createContext({ agent, rawInput, signal }: CommandInvocation): RequestContext {
    const context = { ...bridge.createContext(agent.session, { agent, promptText: rawInput }), signal }
    context.host.habits = createHabitAccess(bridge.ctx, agent.session)
    context.host.listFeatures = () => features.listFeatures()
    return context
  }
  async function handleRemember(invocation: CommandInvocation): Promise<CommandResult> {
    const [{ agent, rawInput }, context] = [invocation, createContext(invocation)]
    const decision = await handleExplicitRule(bridge.openWorkspace(agent.session), rawInput, rawInput, context)
    const text = toSingleLine(renderMessage(describeRuleDecision(decision, 'chat', false), context.language, 'chat'))
    return { kind: isRefusal(decision) ? 'error' : 'success', text }
  }
  async function handleSteno(invocation: CommandInvocation): Promise<CommandResult> {
    const { agent, rawInput, signal } = invocation
    const controller = new AbortController()
    const context = createContext({ ...invocation, signal: AbortSignal.any([signal, controller.signal]) })
    const { commandProgress } = bridge.runtime.getSessionMemory(agent.session.id)
    context.host.reportProgress = (step) => {
      if (context.host.hasPage) commandProgress.set(controller, step)
      else bridge.notify([step], rawInput)
    }
    context.host.confirm = (request) => {
      commandProgress.delete(controller)
      return requestConfirmation(context, request)
    }
    try {
      return await runChatCommand(bridge.openWorkspace(agent.session), rawInput, context)
    } finally {
      commandProgress.delete(controller)
    }
  }

  const language = resolveLanguage(bridge.runtime.getSettings().config, getSystemLanguage())
  for (const [name, code, hint, handler] of [
    ['remember', 'help.remember', '<rule>', handleRemember],
    ['steno', 'help.steno', '[command]', handleSteno],
  ] as const) {
    const description = renderMessage(createMessage(code), language)
    // dsh would log the input before Steno can look for a secret in it.
    commands.register({ name, description, input: { hint }, recordInput: false, handler })
  }
}
