import type { PreStepDecision } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import { getErrorMessage } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { describeRuleDecision } from '../../operations/rules/outcome.ts'
import { processPrompt } from '../../pipeline/process-prompt.ts'
import { handleRememberPrompt, maskRuleSecrets } from '../../pipeline/remember.ts'
import type { Prompt } from '../../pipeline/types.ts'
import { AnswerExpander } from './answer-expander.ts'
import type { DshBridge } from './bridge.ts'
import type { SuggestionDetector } from './detection.ts'
import { GoalExpander } from './goal-expander.ts'
import {
  createInjectionMessages,
  describeConversation,
  getMessageText,
  isUserPrompt,
  listTexts,
  replaceTexts,
} from './messages.ts'
import { PromptInputs } from './prompt-inputs.ts'
import type { RuleDecisions, Step, UnsentMessages } from './unsent-messages.ts'

/** Runs the messages that enter each step through the pipeline. */
export function registerPreStepHook(
  bridge: DshBridge,
  detector: SuggestionDetector,
  unsentMessages: UnsentMessages,
): void {
  const inputs = new PromptInputs(bridge, unsentMessages)
  const goalExpander = new GoalExpander(bridge, inputs)
  const answerExpander = new AnswerExpander(bridge, inputs, unsentMessages)

  async function handleRules({ agent, messages, signal }: Step, decisions: RuleDecisions): Promise<void> {
    for (const message of messages.filter((candidate) => isUserPrompt(agent.session, candidate))) {
      if (decisions.has(message.id)) continue
      const [workspace, promptText] = [bridge.openWorkspace(agent.session), getMessageText(message)]
      const context = { ...bridge.createContext(agent.session, { agent, promptText }), signal }
      const getTagDecisions = async () => (await inputs.toPrompt(agent.session, message))?.decisions
      const decision = await handleRememberPrompt(workspace, promptText, context, getTagDecisions)
      // A card that Stop withdrew is shown again when its message is sent.
      if (!signal.aborted) decisions.set(message.id, decision)
      if (decision) bridge.notify([describeRuleDecision(decision, 'shell', true)], promptText)
      else detector.enqueuePrompt(agent, workspace, promptText)
    }
  }

  /** Returns the messages to send. It expands a goal's objective and a late answer inside `incoming`. */
  async function processStep({ agent, step, signal }: Step, incoming: UserMessage[], decisions: RuleDecisions) {
    const { session } = agent
    const prompts: Prompt[] = []
    for (const [index, original] of incoming.entries()) {
      const withGoal = await goalExpander.expandPrompt(agent, original, signal)
      const message = await answerExpander.expandLateAnswer(agent, withGoal, signal)
      const prompt = await inputs.toPrompt(session, message)
      if (prompt) prompts.push({ ...prompt, ruleDecision: decisions.get(message.id) })
      incoming[index] = message
    }
    const embeddedPrompts = inputs.takeEmbeddedPrompts(session)
    const history = session.deriveMessages()
    // With nothing incoming, dsh calls the model only to follow up a tool call. An injection must not cause a call.
    if (incoming.length === 0 && !(step > 1 && history.at(-1)?.source.kind === 'tool')) return incoming

    const promptText = prompts.flatMap(({ author, texts }) => (author === 'user' ? texts : [])).join()
    const { host, ...context } = bridge.createPromptContext(agent, promptText, signal)
    const conversation = describeConversation(history, incoming)
    const request = { ...context, prompts, embeddedPrompts, conversation }
    const result = await processPrompt(bridge.openWorkspace(session), request, host)
    if (signal.aborted) return incoming
    // The message does not wait for another process's lock.
    void result.commit()
    bridge.notify(result.notifications, promptText)
    const textsById = new Map(result.prompts.map(({ id, texts }) => [id, texts]))
    const expanded = incoming.map((message) => replaceTexts(message, textsById.get(message.id) ?? listTexts(message)))
    return [...expanded, ...createInjectionMessages(session, result.injections, context.language)]
  }

  async function enterStep(step: Step, next: () => Promise<PreStepDecision>): Promise<PreStepDecision> {
    const decisions: RuleDecisions = new Map()
    await unsentMessages.restoreMessages(step, decisions).catch(bridge.logError)
    // This precedes dsh's own listeners, so that they load a saved rule for this very request.
    await unsentMessages.trackDuring(step, decisions, () => handleRules(step, decisions)).catch(bridge.logError)
    const entry = await next()
    if (entry.kind !== 'enter') return entry
    const incoming = entry.messages.map((message) => {
      if (!isUserPrompt(step.agent.session, message)) return message
      const { config } = bridge.runtime.getSettings()
      return replaceTexts(message, maskRuleSecrets(listTexts(message), config, decisions.get(message.id)))
    })
    try {
      const messages = await unsentMessages.trackDuring(step, decisions, () => processStep(step, incoming, decisions))
      return { ...entry, messages }
    } catch (error) {
      // A throw from a listener would end the turn and lose the message.
      bridge.notify([createMessage('notice.sent-as-typed', { cause: getErrorMessage(error) })])
      return { ...entry, messages: incoming }
    }
  }

  bridge.ctx.on(
    'agent/pre-step',
    async (step, next) => {
      let entry: PreStepDecision | undefined
      try {
        return (entry = await enterStep(step, next))
      } finally {
        unsentMessages.settleStep(step, entry !== undefined && !step.signal.aborted)
      }
    },
    { prepend: true },
  )
}
