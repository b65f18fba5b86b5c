import { join, resolve } from 'node:path'
import { formatHookCommand } from '../../formats/agents/hook-command.ts'
import {
  type HookGroup,
  type HookHandler,
  listHookHandlers,
  removeHookGroups,
  setHookGroups,
} from '../../formats/agents/hook-groups.ts'
import { isRecord } from '../../formats/settings/config.ts'
import { quoteShellArgument } from '../../formats/shell-quoting.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import type { ConnectionStatus, Connector, ConnectorContext } from '../../store/agents/connector.ts'
import { readTextIfExists } from '../../store/fs/files.ts'
import { parseJson } from '../../store/fs/json.ts'
import { resolveRealPath } from '../../store/fs/paths.ts'
import { getStringField } from '../string-field.ts'
import { readHookSettings } from './hook-state.ts'

/** Above the `timeoutMs` of the hook adapter, so that Steno reports a timeout itself. */
const HOOK_TIMEOUT_SECONDS = 70

/** Codex resolves the symlinks of `CODEX_HOME` but not those of its default, and identifies a hook by that path. */
function getConfigDirectory({ environment, userHome }: ConnectorContext): string {
  const codexHome = environment['CODEX_HOME']
  return codexHome ? resolveRealPath(resolve(codexHome)) : join(userHome, '.codex')
}

const getHooksFile = (context: ConnectorContext): string => join(getConfigDirectory(context), 'hooks.json')

const isStenoHandler = (handler: HookHandler): boolean =>
  /(?:cli\.cjs|dsh-steno)['"]? hook codex(?: |$)/.test(getStringField(handler, 'command'))

function formatCommand({ cliCommand, home }: ConnectorContext): string {
  const args = ['hook', 'codex', home]
  if (process.platform === 'win32') return formatHookCommand(cliCommand, args, 'powershell')
  // If Node or the CLI has moved, Codex would show only an exit code. The command must not depend on the locale.
  const systemMessage = (['en', 'zh'] as const)
    .map((language) => renderMessage(createMessage('codex.not-started'), language))
    .join(' ')
  const fallbackOutput = quoteShellArgument(JSON.stringify({ systemMessage }), 'posix')
  return `${formatHookCommand(cliCommand, args)} || echo ${fallbackOutput}`
}

/** After any change of a group, the user must run `connect` and trust the hook again. */
function createHookGroups(context: ConnectorContext): Record<string, [HookGroup]> {
  const handler = { type: 'command', command: formatCommand(context), timeout: HOOK_TIMEOUT_SECONDS }
  // By default, Codex truncates context above 10,000 bytes. It warns of this key in `PostCompact`.
  const hooks = [{ ...handler, additionalContextLimit: 0 }]
  return {
    UserPromptSubmit: [{ hooks }],
    PreToolUse: [{ matcher: 'Bash|apply_patch', hooks }],
    PostCompact: [{ hooks: [handler] }],
    SessionStart: [{ matcher: 'compact', hooks }],
  }
}

/** Codex skips the whole file if it has a BOM, a comment, a trailing comma or an unknown top-level key. */
function assertLoadable(text: string, file: string): void {
  const root = parseJson<unknown>(text, (json) => json)
  if (!isRecord(root)) throw new FileError(file, undefined, createMessage('codex.not-strict-json'))
  const key = Object.keys(root).find((name) => name !== 'hooks' && name !== 'description')
  if (key !== undefined) throw new FileError(file, undefined, createMessage('codex.unknown-key', { key }))
}

function readStatus(context: ConnectorContext): ConnectionStatus {
  const file = getHooksFile(context)
  const text = readTextIfExists(file)
  const handlers = listHookHandlers(text, file, isStenoHandler)
  if (text === undefined || handlers.length === 0) return { state: 'disconnected', notes: [] }
  assertLoadable(text, file)
  const groups = createHookGroups(context)
  if (setHookGroups(text, file, groups, isStenoHandler) !== text) return { state: 'outdated', notes: [] }

  const configFile = join(getConfigDirectory(context), 'config.toml')
  const { disabledFeature, isDisabled, isTrusted } = readHookSettings(configFile, file)
  if (disabledFeature) {
    const note = createMessage('codex.feature-disabled', { file: configFile, key: disabledFeature })
    return { state: 'disabled', notes: [note] }
  }
  const disabledEvents = handlers.filter(isDisabled).map(({ event }) => event)
  if (disabledEvents.length > 0)
    return { state: 'disabled', notes: [createMessage('codex.hooks-disabled', { events: disabledEvents })] }
  const untrustedEvents = handlers
    .filter((handler) => !groups[handler.event]?.some((group) => isTrusted(handler, group)))
    .map(({ event }) => event)
  if (untrustedEvents.length > 0)
    return { state: 'awaiting-approval', notes: [createMessage('codex.hooks-untrusted', { events: untrustedEvents })] }
  return { state: 'connected', notes: [] }
}

/** Codex stores trust by index, so the removal of a hook revokes the trust of the later hooks of its event. */
function hasLaterHooks(file: string): boolean {
  const handlers = listHookHandlers(readTextIfExists(file), file, () => true)
  return handlers.some(({ event, handler }, index) => isStenoHandler(handler) && handlers[index + 1]?.event === event)
}

export const CODEX_CONNECTOR: Connector = {
  id: 'codex',
  title: 'Codex',
  program: 'codex',
  getConfigDirectory,
  getStatus: async (context) => readStatus(context),
  async planConnect(context) {
    const file = getHooksFile(context)
    return {
      edits: [{ file, transform: (text) => setHookGroups(text, file, createHookGroups(context), isStenoHandler) }],
      notes: [],
    }
  },
  async planDisconnect(context) {
    const file = getHooksFile(context)
    return {
      edits: [{ file, transform: (text) => removeHookGroups(text, file, isStenoHandler) }],
      notes: [
        createMessage('connect.restart', { title: 'Codex' }),
        ...(hasLaterHooks(file) ? [createMessage('codex.hooks-moved')] : []),
      ],
    }
  },
}
