import type { Context } from '@deepseek-ai/cordis'
import type { ToolRunContext } from '@deepseek-ai/dsh-tools'
import { LruCache } from '../../core/lru-cache.ts'
import { rethrowForModel } from '../tools/errors.ts'
import { TOOLS } from '../tools/index.ts'
import type { DshBridge } from './bridge.ts'
import { createInjectionMessage } from './messages.ts'
import { createModelPermissionCheck } from './permission.ts'

export function registerTools(ctx: Context, bridge: DshBridge): void {
  /** A Code Mode program that pages makes many calls, and gets one notice for each tool. */
  const notifiedCalls = new LruCache<string, boolean>(100)
  function notifyOfPartialResult(toolContext: ToolRunContext, notice: string): void {
    const { agent, name, rootCallId } = toolContext
    if (!agent) return
    notifiedCalls.getOrCreate(`${agent.id} ${rootCallId} ${name}`, () => {
      toolContext.deferContext(createInjectionMessage(agent.session, 'steno-page', notice, notice))
      return true
    })
  }

  for (const tool of TOOLS) {
    ctx.tools.register({
      // Providers reject a request if a tool's name contains a dot.
      name: tool.name.replace('.', '_'),
      description: tool.description,
      parameters: tool.inputSchema,
      output: { schema: {}, render: (_, value) => [{ type: 'text', text: tool.formatValue(value) }] },
      async execute(input, toolContext) {
        const session = toolContext.agent?.session
        const host = {
          authorizeWrite: createModelPermissionCheck(ctx, toolContext, bridge.resolveLanguage(JSON.stringify(input))),
          onPartialResult: (notice: string) => notifyOfPartialResult(toolContext, notice),
        }
        const sessionContext = session && bridge.createSessionContext(session.header)
        const context = { language: 'en', host, session: sessionContext } as const
        return tool.call(bridge.openWorkspace(session), input, context).catch(rethrowForModel)
      },
    })
  }
}
