import { maskSpans } from '../../core/secrets/keys.ts'
import { findSecretSpans, maskSecrets } from '../../core/secrets/secrets.ts'
import { toSingleLine, truncateText } from '../../core/text.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import type { RequestContext } from '../../operations/request-context.ts'
import type { Workspace } from '../../operations/workspace.ts'
import { parseChatArguments } from './chat-arguments.ts'
import { type CommandEnvironment, runCommandLine } from './command-line.ts'

/** Maximum reply length. The host logs and displays each reply. */
const MAX_REPLY_CHARS = 20_000

/** Masks the secrets of `input` in `reply`, since an error may quote them. */
function maskInputSecrets(input: string, reply: string): string {
  const secrets = new Set(findSecretSpans(input).map(({ start, end }) => input.slice(start, end)))
  return secrets
    .values()
    .reduce((text, secret) => text.replaceAll(secret, maskSpans(secret, [{ start: 0, end: secret.length }])), reply)
}

/** Runs `/steno <input>` in a chat. An empty `input` shows the help and the snippets. */
export async function runChatCommand(
  workspace: Workspace,
  input: string,
  context: RequestContext,
): Promise<{ kind: 'success' | 'error'; text: string }> {
  const environment: CommandEnvironment = {
    program: '/steno',
    context,
    workspace,
    stdin: () => Promise.reject(new StenoError('usage', createMessage('usage.no-stdin'))),
  }
  const { argv, trailing } = parseChatArguments(input)
  const replies = await Promise.all(
    (argv.length > 0 ? [argv] : [['help'], ['list']]).map((args) => runCommandLine(args, environment)),
  )
  const results = replies.map(({ result }) => result).join('\n\n')
  const notices = [
    results.length > MAX_REPLY_CHARS && createMessage('chat.cut-short'),
    (argv.includes('add') || argv[1] === 'edit') &&
      trailing.length > 0 &&
      createMessage('chat.read-as-options', { options: trailing.join(' ') }),
  ].flatMap((notice) => (notice ? renderMessage(notice, context.language) : []))
  const diagnostics = replies.flatMap((reply) => reply.diagnostics.slice(-20)).join('\n')
  const text = [truncateText(results, MAX_REPLY_CHARS), ...notices, truncateText(diagnostics, MAX_REPLY_CHARS)]
    .filter((part) => part !== '')
    .join('\n')
  // The web client displays the first line as the reply's heading.
  const heading = context.host.hasPage
    ? `/steno ${truncateText(toSingleLine(maskSecrets(input.trim())), MAX_REPLY_CHARS)}\n`
    : ''
  return replies.every(({ exitCode }) => exitCode === 0)
    ? { kind: 'success', text: heading + text }
    : { kind: 'error', text: heading + maskInputSecrets(input, text) }
}
