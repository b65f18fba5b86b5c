// Runs inside opencode, which calls every export of a plugin file as a plugin.
import { execFile } from 'node:child_process'
import { isMainThread } from 'node:worker_threads'
import { hasChinese } from '../../core/glossaries/terms.ts'
import { toSingleLine, truncateText } from '../../core/text.ts'
import { OPENCODE_EN } from '../../i18n/en/opencode.ts'
import { READERS } from '../../i18n/reader.ts'
import { getSystemLanguage } from '../../i18n/system-language.ts'
import { OPENCODE_ZH } from '../../i18n/zh/opencode.ts'
import type { AgentContext, AgentResponse } from '../../pipeline/agents/events.ts'
import {
  createContextMetadata,
  dropCompactedMessages,
  formatDenial,
  getLastAssistantText,
  listContextIds,
} from './history.ts'
import type { Part, PluginHooks, PluginHost } from './host.ts'
import { CHECKED_TOOLS, type HookInput, type PluginSettings } from './protocol.ts'

declare const STENO_SETTINGS: PluginSettings

const TOAST_DURATION_MS = 20_000
const MAX_CAUSE_LENGTH = 300
const LOADED_MARK = Symbol.for('dsh-steno')
/** `opencode run` loads plugins in its own thread, and the terminal UI in a worker. */
const IS_RUN_PROCESS = isMainThread && process.argv.includes('run')

const selectMessages = (text: string) => (hasChinese(text) || getSystemLanguage() === 'zh' ? OPENCODE_ZH : OPENCODE_EN)

const formatLines = (lines: string[]): string => lines.map((line) => `Steno: ${line}`).join('\n')

function isResponse(value: Partial<AgentResponse> | null): value is AgentResponse {
  return Array.isArray(value?.context) && Array.isArray(value.notifications)
}

async function runHook(input: HookInput): Promise<AgentResponse> {
  const { cliCommand, home, timeoutMs } = STENO_SETTINGS
  const env = { ...process.env, DSH_HOME: process.env.DSH_HOME || home }
  const options = { env, timeout: timeoutMs, killSignal: 'SIGKILL', maxBuffer: Infinity, windowsHide: true } as const
  const output = await new Promise<string>((resolve, reject) => {
    const { stdin } = execFile(cliCommand[0], [cliCommand[1], 'hook', 'opencode'], options, (error, stdout, stderr) => {
      if (!error) resolve(stdout)
      else reject(new Error(error.killed ? 'ETIMEDOUT' : (/^\w*Error\b.*/m.exec(stderr)?.[0] ?? error.message)))
    })
    // The callback reports why the CLI did not read its input.
    stdin?.on('error', () => {}).end(JSON.stringify(input))
  })
  const response: Partial<AgentResponse> | null = JSON.parse(output)
  if (!isResponse(response)) throw new TypeError(`Unexpected output: ${output}`)
  return response
}

function createFailureResponse(code: 'opencode.prompt-failed' | 'opencode.check-failed', error: unknown, text = '') {
  const cause = truncateText(toSingleLine(error instanceof Error ? error.message : String(error)), MAX_CAUSE_LENGTH)
  const response: AgentResponse = { context: [], notifications: [selectMessages(text)[code]({ cause }, READERS.shell)] }
  return response
}

export default async function createHooks(host: PluginHost): Promise<PluginHooks> {
  // opencode has several config directories, and a second copy would expand the expanded prompt.
  if (LOADED_MARK in host) return {}
  Object.assign(host, { [LOADED_MARK]: true })
  const { client, directory: cwd, worktree } = host
  let instructions: string[] = []
  /** What the model could see at the start of each session's current step, and the context of its running calls. */
  const steps = new Map<string, { id: string; visibleContextIds: string[]; callContext: Map<string, AgentContext[]> }>()
  let toast = { lines: [] as string[], endTime: 0 }

  async function notifyUser(lines: string[]): Promise<void> {
    if (lines.length === 0) return
    if (IS_RUN_PROCESS) {
      process.stderr.write(`${formatLines(lines)}\n`)
      return
    }
    // A toast replaces the previous one, so it repeats the lines that are still displayed.
    const displayedLines = Date.now() < toast.endTime ? toast.lines.slice(-3) : []
    toast = { lines: [...new Set([...displayedLines, ...lines])], endTime: Date.now() + TOAST_DURATION_MS }
    const message = toast.lines.join('\n\n')
    const body = { title: 'Steno', message, variant: 'warning', duration: TOAST_DURATION_MS } as const
    await client.tui.showToast({ body }).catch(() => {})
  }

  async function describeSession(id: string) {
    const { parentID, permission } = (await client.session.get({ path: { id }, throwOnError: true })).data
    // With `--attach`, `opencode run` is another process. It creates its sessions with this permission rule.
    const hasRunRule = permission?.some((rule) => rule.permission === 'plan_exit' && rule.action === 'deny') ?? false
    return {
      origin: { sessionId: parentID ?? id, subagentId: parentID && id, cwd, worktree, instructions },
      hasRunRule,
    }
  }

  async function requestPromptResponse(id: string, texts: string[], isCommand: boolean): Promise<AgentResponse> {
    const { origin, hasRunRule } = await describeSession(id)
    const messages = dropCompactedMessages((await client.session.messages({ path: { id }, throwOnError: true })).data)
    return runHook({
      ...origin,
      kind: 'prompt',
      texts,
      author: isCommand || origin.subagentId ? 'agent' : 'user',
      isFromRun: IS_RUN_PROCESS || (isMainThread && hasRunRule),
      visibleContextIds: listContextIds(messages),
      lastAssistantText: getLastAssistantText(messages),
    })
  }

  return {
    config: async (config) => {
      instructions = config.instructions ?? []
    },

    'command.execute.before': async (_, { parts }) => {
      for (const part of parts) if (part.type === 'text') part.metadata = { ...part.metadata, stenoIsCommand: true }
    },

    'chat.message': async ({ sessionID }, { message, parts }) => {
      const textParts = parts.filter(({ type, synthetic, ignored }) => type === 'text' && !synthetic && !ignored)
      if (textParts.length === 0) return
      const typedTexts = textParts.map(({ text = '' }) => text)
      const isCommand = textParts.some(({ metadata }) => metadata?.stenoIsCommand)
      const { texts, context, notifications } = await requestPromptResponse(sessionID, typedTexts, isCommand).catch(
        (error: unknown) => createFailureResponse('opencode.prompt-failed', error, typedTexts.join('')),
      )
      for (const [index, part] of textParts.entries()) part.text = texts?.[index] ?? part.text
      // opencode sorts parts by id, so each new id extends the greatest one.
      const appendPart = (fields: Partial<Part> & { time?: object }): void => {
        const id = `${parts.reduce((greatest, part) => (part.id > greatest ? part.id : greatest), '')}0`
        const part = { id, sessionID, messageID: message.id, type: 'text', synthetic: true, ...fields }
        parts.push(part)
      }
      // Some providers join the parts without a separator.
      for (const item of context) appendPart({ text: `\n\n${item.text}`, metadata: createContextMetadata([item]) })
      // `opencode run --attach` shows no toast, but prints each text part that has an end time.
      if (notifications.length > 0 && !IS_RUN_PROCESS) {
        appendPart({ text: formatLines(notifications), ignored: true, time: { start: Date.now(), end: Date.now() } })
      }
      await notifyUser(notifications)
    },

    'experimental.chat.messages.transform': async (_, { messages }) => {
      const sessionId = messages[0]?.info.sessionID
      if (sessionId)
        steps.set(sessionId, {
          id: crypto.randomUUID(),
          visibleContextIds: listContextIds(messages),
          callContext: new Map(),
        })
    },

    'tool.execute.before': async ({ tool, sessionID, callID }, { args }) => {
      if (!CHECKED_TOOLS.has(tool)) return
      const step = steps.get(sessionID)
      const call = {
        kind: 'tool-call',
        tool,
        args,
        stepId: step?.id,
        visibleContextIds: step?.visibleContextIds,
      } as const
      const { decision, context, notifications } = await describeSession(sessionID)
        .then(({ origin }) => runHook({ ...origin, ...call }))
        .catch((error: unknown) => createFailureResponse('opencode.check-failed', error))
      await notifyUser(notifications)
      if (decision) throw new Error(formatDenial(decision.reason, decision.contextId))
      if (context.length > 0) step?.callContext.set(callID, context)
    },

    'tool.execute.after': async ({ sessionID, callID }, result) => {
      const context = steps.get(sessionID)?.callContext.get(callID)
      if (!context) return
      result.output = [result.output, ...context.map(({ text }) => text)].join('\n\n')
      result.metadata = { ...result.metadata, ...createContextMetadata(context) }
    },
  }
}
