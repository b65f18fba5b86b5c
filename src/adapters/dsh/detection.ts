import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Workspace } from '../../operations/workspace.ts'
import { DetectionQueue } from '../../pipeline/detection-queue.ts'
import type { DshBridge } from './bridge.ts'
import { canAskUser, onModelRoute } from './host.ts'
import { isUserPrompt } from './messages.ts'

/** Connects a `DetectionQueue` for each agent to dsh's events. */
export class SuggestionDetector {
  private readonly bridge: DshBridge
  private readonly queues = new WeakMap<Agent, DetectionQueue>()

  constructor(bridge: DshBridge) {
    this.bridge = bridge
    bridge.ctx.on('agent/inbox/inserted', ({ agent, message }) => {
      if (isUserPrompt(agent.session, message)) this.queues.get(agent)?.cancelQuestion()
    })
    onModelRoute(bridge.ctx, (agent, route) => this.queues.get(agent)?.start(route))
  }

  /** Whether a suggestion may follow. */
  isBusy(agent: Agent | undefined): boolean {
    const queue = agent && this.queues.get(agent)
    return queue !== undefined && (queue.isRunning || (queue.pending !== undefined && agent?.status !== 'idle'))
  }

  enqueuePrompt(agent: Agent, workspace: Workspace, text: string): void {
    const { bridge } = this
    if (!canAskUser(bridge.ctx)) return
    const queue =
      this.queues.get(agent) ??
      new DetectionQueue({
        openWorkspace: () => bridge.openWorkspace(agent.session),
        createContext: (promptText = '') => bridge.createContext(agent.session, { agent, promptText }),
        notify: (notifications, promptText) => bridge.notify(notifications, promptText),
        logError: (error) => bridge.ctx.logger.debug(error),
        signal: bridge.disposeSignal,
      })
    this.queues.set(agent, queue)
    queue.enqueuePrompt(workspace, text)
  }
}
