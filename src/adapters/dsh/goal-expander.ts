import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session } from '@deepseek-ai/dsh-session'
import type { DshBridge } from './bridge.ts'
import { canHaveGuests } from './host.ts'
import type { PromptInputs } from './prompt-inputs.ts'
import { rewriteToolValues } from './tool-values.ts'

/** The objective, as a JSON string, in dsh's prompt for a goal's round or for its end. */
const OBJECTIVE_LITERAL = /(?<=^<goal_\w+>\nObjective: )"[^\n]*"(?=\n)/

function hasGoal(value: unknown): value is { goal: { objective?: string } } {
  return typeof value === 'object' && value !== null && 'goal' in value && value.goal instanceof Object
}

/**
 * Expands the tags of a goal that the user set. dsh repeats the objective in each round, so it is expanded once, and
 * the model gets that text wherever it reads the objective. The goal itself keeps the typed text.
 */
export class GoalExpander {
  private readonly inputs: PromptInputs
  private readonly expandedGoals = new WeakMap<Session, { objective: string; text: string }>()
  /** The objective of the `/goal` command that is running. */
  private readonly commandObjectives = new WeakMap<Session, string>()

  constructor(bridge: DshBridge, inputs: PromptInputs) {
    const { ctx } = bridge
    this.inputs = inputs
    ctx.on('session/event', (session, event) => {
      if (event.type === 'command/done') this.commandObjectives.delete(session)
      else if (event.type === 'command/run' && event.data.name === 'goal')
        this.commandObjectives.set(session, (event.data.args ?? '').trim().replace(/^edit\s+/i, ''))
    })
    ctx.on('goal/changed', ({ agent: { session }, change: { operation, goal } }) => {
      if (!goal || (operation !== 'create' && operation !== 'edit')) return
      // A throw from this listener would fail dsh's command.
      try {
        // The model's tool call has an initiator. A guest can edit a goal on the page, but cannot run a command.
        const isFromUser =
          ctx.get('agents')?.currentInitiator() === undefined &&
          (!canHaveGuests(ctx) || this.commandObjectives.get(session) === goal.objective)
        const isEdit = operation === 'edit'
        inputs.intents.recordGoal(session.id, goal.objective, { isFromUser, isEdit }, () =>
          this.expandedGoals.delete(session),
        )
      } catch (error) {
        bridge.logError(error)
      }
    })
    rewriteToolValues(bridge, ['get_goal', 'update_goal'], async ({ session }, value) => {
      const expanded = this.expandedGoals.get(session)
      if (!expanded || !hasGoal(value) || value.goal.objective !== expanded.objective) return undefined
      return { ...value, goal: { ...value.goal, objective: expanded.text } }
    })
  }

  /** Returns `message` with its objective expanded, if it is dsh's prompt about a goal that the user typed. */
  async expandPrompt(agent: Agent, message: UserMessage, signal: AbortSignal): Promise<UserMessage> {
    const [block, ...otherBlocks] = message.content
    if (message.source.kind === 'user' || block?.type !== 'text') return message
    const [literal] = OBJECTIVE_LITERAL.exec(block.text) ?? []
    if (literal === undefined) return message
    const { session } = agent
    const objective = String(JSON.parse(literal))
    let goal = this.expandedGoals.get(session)
    if (goal?.objective !== objective) {
      const intent = await this.inputs.intents.getGoalIntent(this.inputs.describeInput(session, objective))
      if (!intent) return message
      const [text = objective] = await this.inputs.expandEmbedded(agent, [objective], signal, intent.decisions)
      goal = { objective, text }
      if (!signal.aborted) this.expandedGoals.set(session, goal)
    }
    const text = block.text.replace(OBJECTIVE_LITERAL, () => JSON.stringify(goal.text))
    return { ...message, content: [{ ...block, text }, ...otherBlocks] }
  }
}
