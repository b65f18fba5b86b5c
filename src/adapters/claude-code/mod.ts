// Runs inside Claude Code, without Node's API. Guards and compaction are left to the plugin's command hooks.
import { hasChinese } from '../../core/glossaries/terms.ts'
import { CLAUDE_CODE_EN } from '../../i18n/en/claude-code.ts'
import { READERS } from '../../i18n/reader.ts'
import { CLAUDE_CODE_ZH } from '../../i18n/zh/claude-code.ts'
import type { AgentResponse } from '../../pipeline/agents/events.ts'
import type { Engine, PromptSubmission, RegisterHook } from './mod-api.ts'
import type { ModEvent, ModInput, ModSettings } from './protocol.ts'

declare const STENO_SETTINGS: ModSettings

/** The terminal, Remote Control, and `claude -p` or an SDK host such as the desktop app. */
const USER_ORIGINS = new Set(['composer', 'bridge', 'sdk'])
/** The number of history rows that are searched for the model's last reply. */
const RECENT_ROW_COUNT = 8

async function runHook($: Engine, event: ModEvent): Promise<Partial<AgentResponse>> {
  const input: ModInput = { ...event, sessionId: await $.session.id(), cwd: await $.session.root() }
  const { hookCommand, timeoutMs } = STENO_SETTINGS
  const { exitCode, stdout, stderr } = await $.process.run(hookCommand, { stdin: JSON.stringify(input), timeoutMs })
  if (exitCode !== 0) throw new Error(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? `exit code ${exitCode}`)
  return stdout === '' ? {} : JSON.parse(stdout)
}

async function processSubmission($: Engine, submission: PromptSubmission): Promise<PromptSubmission> {
  const rows = await $.session.messages({ last: RECENT_ROW_COUNT })
  const {
    texts,
    context = [],
    notifications = [],
  } = await runHook($, {
    kind: 'prompt',
    texts: [submission.text],
    author: USER_ORIGINS.has(submission.origin.kind) && !submission.isMeta ? 'user' : 'agent',
    isReadOnly: submission.command !== undefined,
    lastAssistantText: rows.findLast(({ role, text }) => role === 'assistant' && text !== '')?.text ?? '',
  })
  for (const line of notifications) $.ui.log(line)
  const contextText = context.map(({ text }) => text).join('\n\n')
  return {
    ...submission,
    text: texts?.[0] ?? submission.text,
    ...(contextText !== '' && { context: [...(submission.context ?? []), contextText] }),
  }
}

async function reportFailure($: Engine, error: unknown, promptText: string): Promise<void> {
  const isChinese = hasChinese(promptText) || (await $.env.get('LANG'))?.startsWith('zh')
  const cause = String(error).replace(/^Error: |\n.*/gs, '')
  $.ui.log((isChinese ? CLAUDE_CODE_ZH : CLAUDE_CODE_EN)['claude-code.prompt-failed']({ cause }, READERS.shell))
}

export function register(on: RegisterHook): void {
  on('prompt.submit', async ($, submission, next) => {
    // The command hook runs inside `next`. If the variable cannot be set, that hook handles the prompt.
    const result = await $.env.set('DSH_STENO_MOD_SESSION', await $.session.id())
    if (result?.deny !== undefined) return next(submission)
    let processedSubmission = submission
    try {
      processedSubmission = await processSubmission($, submission)
    } catch (error) {
      await reportFailure($, error, submission.text)
    }
    return next(processedSubmission)
  })

  on('prompt.autocomplete', { token: /[#＃][^#＃]*$/ }, async ($, draft, next) => {
    const { text, cursor, token } = draft
    // A failure would be reported at every key, so only a prompt reports it.
    const { completions = [] } = await runHook($, { kind: 'draft', text, cursor }).catch(() => ({ completions: [] }))
    // A suggestion replaces the whole token, which in Chinese includes the words before the tag.
    const prefix = token.replace(/[#＃][^#＃]*$/, '')
    const rows = completions.map(({ text: tag, description }) => ({
      text: `${prefix}${tag} `,
      label: tag,
      description,
    }))
    return { suggestions: [...(await next(draft)).suggestions, ...rows] }
  })

  on('session.load', async ($, load, next) => {
    const result = await next(load)
    const isRewind = load.id !== undefined && load.messages !== undefined
    if (isRewind && result.skip === undefined) await runHook($, { kind: 'context-reset' })
    return result
  })
}
