// `dsh-steno hook <name> [default home]`: reads one event from stdin, and writes the response to stdout.
import { isRecord, resolveConfig } from '../../formats/settings/config.ts'
import { getErrorMessage } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import { getSystemLanguage } from '../../operations/request-context.ts'
import { StenoRuntime } from '../../operations/runtime.ts'
import type { AgentEvent, AgentResponse } from '../../pipeline/agents/events.ts'
import { handleAgentEvent } from '../../pipeline/agents/handle-event.ts'
import { formatNotifications } from '../../pipeline/notifications.ts'
import { parseJson } from '../../store/fs/json.ts'
import { resolveDshHome } from '../../store/fs/paths.ts'
import { createLiveAccess } from '../cli/live-access.ts'
import { HOOK_ADAPTERS } from './adapters.ts'
import type { HookAdapter } from './hook-adapter.ts'

const FAILURE_CODES = {
  prompt: 'notice.sent-as-typed',
  'tool-call': 'enforce.failed',
  'context-reset': 'agent.failed',
  completion: 'agent.failed',
} as const

/** Returns the JSON value for stdout. After a failure or a timeout, it only notifies the user. */
export async function respondToHook(adapter: HookAdapter, inputText: string, home: string): Promise<unknown> {
  let event: AgentEvent | undefined
  let runtime: StenoRuntime | undefined
  const createFailure = (cause: string | LocalizedMessage): AgentResponse => {
    const message = createMessage(event ? FAILURE_CODES[event.kind] : 'agent.failed', { cause })
    const config = runtime?.getSettings().config ?? resolveConfig(undefined)
    const promptText = event?.kind === 'prompt' ? event.texts.join() : ''
    return { context: [], notifications: formatNotifications(config, [message], promptText) }
  }
  const { timeoutMs } = adapter.profile
  const abortController = new AbortController()
  const timeout = Promise.withResolvers<AgentResponse>()
  const timer = setTimeout(() => {
    timeout.resolve(createFailure(createMessage('agent.timed-out', { seconds: timeoutMs / 1000 })))
    abortController.abort()
  }, timeoutMs)
  try {
    const input = parseJson<unknown>(inputText, (json) => json)
    if (!isRecord(input)) return adapter.formatResponse(createFailure(createMessage('agent.invalid-input')), undefined)
    event = adapter.parseEvent(input)
    if (!event) return undefined
    runtime = new StenoRuntime({ home, readSettings: true })
    const access = { live: createLiveAccess(abortController), signal: abortController.signal }
    const response = handleAgentEvent(runtime, adapter.profile, event, access)
    return adapter.formatResponse(await Promise.race([timeout.promise, response]), event)
  } catch (error) {
    return adapter.formatResponse(createFailure(getErrorMessage(error)), event)
  } finally {
    clearTimeout(timer)
  }
}

/**
 * The exit code is never 2, which would make an agent discard the prompt. `defaultHome` is the home at `connect`, since
 * an agent that an editor starts lacks the shell's `DSH_HOME`.
 */
export async function runHook(name = '', defaultHome?: string): Promise<void> {
  const adapter = Object.hasOwn(HOOK_ADAPTERS, name) ? HOOK_ADAPTERS[name] : undefined
  if (!adapter || process.stdin.isTTY) {
    const usage = createMessage('agent.unknown-hook', { names: Object.keys(HOOK_ADAPTERS) })
    process.stderr.write(`${renderMessage(usage, getSystemLanguage())}\n`)
    process.exitCode = 1
    return
  }
  const inputText = Buffer.concat(await process.stdin.toArray()).toString()
  const output = await respondToHook(adapter, inputText, resolveDshHome(defaultHome))
  // After a timeout, the abandoned work may still wait for a lock or a process.
  process.stdout.write(output === undefined ? '' : JSON.stringify(output), () => process.exit(0))
}
