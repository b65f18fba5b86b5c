import type { Agent } from '@deepseek-ai/dsh-agent'
import { isGlossaryEnabled } from '../../operations/glossaries/vocabulary.ts'
import type { DshBridge } from './bridge.ts'
import { getAgentPreset } from './host.ts'

const GLOSSARY_TOOL_NAME = 'steno_glossary'

/** Hides the glossary tool from an agent for which the glossary is disabled. */
export function registerGlossaryToolFilter(bridge: DshBridge): void {
  const { ctx } = bridge
  const restrictionDisposers = new Map<Agent, () => void>()
  const removeRestriction = (agent: Agent): void => {
    restrictionDisposers.get(agent)?.()
    restrictionDisposers.delete(agent)
  }
  // dsh builds the tool list before pre-step, so this is the last event that can change it.
  ctx.on('agent/inbox/inserted', ({ agent }) => {
    try {
      if (isGlossaryEnabled(bridge.openWorkspace(agent.session), getAgentPreset(ctx, agent))) removeRestriction(agent)
      else if (!restrictionDisposers.has(agent) && ctx.get('tools'))
        restrictionDisposers.set(agent, agent.ctx.tools.restrict({ deny: [GLOSSARY_TOOL_NAME] }))
    } catch (error) {
      ctx.logger.warn(error)
    }
  })
  ctx.on('agent/disposed', ({ agent }) => void restrictionDisposers.delete(agent))
  ctx.effect(() => () => [...restrictionDisposers.keys()].forEach(removeRestriction))
}
