import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import { toSingleLine } from '../../core/text.ts'
import { STOPPED_ANSWERS_PREFIX } from '../../i18n/model.ts'
import type { DshBridge } from './bridge.ts'
import { canHaveGuests } from './host.ts'
import { createUserMessage } from './messages.ts'
import type { PromptInputs } from './prompt-inputs.ts'
import { rewriteToolValues } from './tool-values.ts'
import type { UnsentMessages } from './unsent-messages.ts'

/** The value of dsh's `ask_user_question`. Only `custom` is typed by the user; the model wrote the option labels. */
type QuestionAnswers = { answers: { selected: string[]; custom?: string }[] }

function hasAnswers(value: unknown): value is QuestionAnswers {
  return typeof value === 'object' && value !== null && 'answers' in value && Array.isArray(value.answers)
}

/** The labels are in a code span, so that a tag in one does not expand. */
function createAnswersMessage({ answers }: QuestionAnswers): UserMessage {
  const header = createUserMessage('answers', STOPPED_ANSWERS_PREFIX, { kind: 'user' })
  const texts = answers.flatMap(({ selected, custom }) => [
    ...selected.map((label) => `\`${toSingleLine(label).replaceAll('`', "'")}\``),
    ...(custom ? [custom] : []),
  ])
  return {
    ...header,
    content: [...header.content, ...texts.map((text) => ({ type: 'text', text: `\n${text}` }) as const)],
  }
}

/** Expands the tags in the user's answers to the model's questions. */
export class AnswerExpander {
  private readonly bridge: DshBridge
  private readonly inputs: PromptInputs
  private readonly unsentMessages: UnsentMessages

  constructor(bridge: DshBridge, inputs: PromptInputs, unsentMessages: UnsentMessages) {
    this.bridge = bridge
    this.inputs = inputs
    this.unsentMessages = unsentMessages
    rewriteToolValues(bridge, ['ask_user_question'], async (agent, value, signal) => {
      if (!this.needsExpansion(agent, value)) return undefined
      // After Stop or an exit, dsh has no result of the tool. The answers then go with the next message.
      return unsentMessages.keepIfInterrupted({ agent, signal }, createAnswersMessage(value), () =>
        this.expandAnswers(agent, value, signal),
      )
    })
  }

  /** An answer that comes after its question timed out is a message, which does not say whether a guest sent it. */
  async expandLateAnswer(agent: Agent, answer: UserMessage, signal: AbortSignal): Promise<UserMessage> {
    const [block, ...otherBlocks] = answer.content
    if (answer.source.kind !== 'user-question-reply' || block?.type !== 'text' || canHaveGuests(this.bridge.ctx))
      return answer
    const value: unknown = JSON.parse(block.text)
    if (!this.needsExpansion(agent, value)) return answer
    const text = JSON.stringify(await this.expandAnswers(agent, value, signal))
    // dsh queues a late answer again after a crash, but not after Stop.
    if (signal.aborted) await this.unsentMessages.keepMessage(agent, createAnswersMessage(value))
    return { ...answer, content: [{ ...block, text }, ...otherBlocks] }
  }

  private needsExpansion({ session }: Agent, value: unknown): value is QuestionAnswers {
    return (
      hasAnswers(value) &&
      value.answers.some(({ custom }) => custom) &&
      !this.bridge.runtime.sessions.read(session.id).paused
    )
  }

  /** Returns `value` with each typed answer expanded. */
  private async expandAnswers(agent: Agent, value: QuestionAnswers, signal: AbortSignal): Promise<QuestionAnswers> {
    const typedTexts = value.answers.map(({ custom = '' }) => custom)
    const texts = await this.inputs.expandEmbedded(agent, typedTexts, signal)
    const answers = value.answers.map((answer, index) =>
      answer.custom ? { ...answer, custom: texts[index] ?? answer.custom } : answer,
    )
    return { ...value, answers }
  }
}
