import { StenoRuntime } from '../../src/operations/runtime.ts'
import { GuardEnforcer } from '../../src/pipeline/guard-enforcer.ts'
import { processPrompt } from '../../src/pipeline/process-prompt.ts'
import { localHost } from '../../src/store/live/local-host.ts'

let sessionCount = 0

/** Creates an in-process session in `project`. Its uses are written by `runtime.usage.flush()`. */
export function createUsageSession({ home, project }) {
  const runtime = new StenoRuntime({ home, readSettings: true })
  const id = `session-${sessionCount++}`
  const context = { language: 'en', session: { id, owner: id } } as const
  const history: string[] = []
  const enforcer = new GuardEnforcer(runtime)
  const openWorkspace = () => runtime.openWorkspace(project)
  async function sendPrompt(text: string) {
    const conversation = {
      visibleMessageIds: history,
      lastAssistantText: '',
      hasIncomingMessages: true,
      listInstructions: () => [],
    }
    const request = { ...context, conversation, prompts: [{ id: '', author: 'user' as const, texts: [text] }] }
    const result = await processPrompt(openWorkspace(), request, { live: { host: localHost } })
    await result.commit()
    history.push(...result.injections.map(({ idPrefix }) => `${idPrefix}:unique`))
    return result
  }
  const checkCall = (call, host = {}) =>
    enforcer.checkCall({
      call: { command: undefined, readPaths: [], writePaths: [], ...call },
      cwd: project,
      identity: call,
      createContext: () => ({ ...context, host }),
    })
  const checkCommand = (command: string, host?) => checkCall({ command }, host)
  return { runtime, context, history, openWorkspace, sendPrompt, checkCall, checkCommand }
}

/** Maps the name of each row of `stats --json` to its uses, or to the calls that it stopped. */
export const mapUseCounts = (rows) =>
  Object.fromEntries(rows.map(({ name, uses, callsStopped }) => [name, uses ?? callsStopped]))
