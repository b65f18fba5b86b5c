import { isatty } from 'node:tty'
import { toSingleLine } from '../../core/text.ts'
import { type Language, createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import type { AgentHost, ConfirmationRequest } from '../../operations/agent-host.ts'
import { escapeInvisibleCharacters } from '../../operations/live/labels.ts'

export const TERMINATION_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Resolves to `true` only for `y`, `yes` or `是`. Ctrl+D resolves to `false`, and Ctrl+C also aborts the command. */
async function promptForConfirmation(
  { ask, text }: ConfirmationRequest,
  language: Language,
  abortController: AbortController,
): Promise<boolean> {
  const { signal } = abortController
  const { createInterface } = await import('node:readline')
  if (text !== '') process.stderr.write(`\n${escapeInvisibleCharacters(text).replace(/^/gm, '  | ')}\n\n`)
  const readline = createInterface({ input: process.stdin, output: process.stderr, signal })
  readline.once('SIGINT', () => abortController.abort())
  const prompt = toSingleLine(renderMessage(createMessage('confirm.prompt', { question: ask }), language))
  const answer = await new Promise<string>((resolve) => {
    readline.once('close', () => resolve('')).question(`${prompt} `, resolve)
  })
  readline.close()
  return /^(?:y|yes|是)$/i.test(answer.normalize('NFKC').trim())
}

/** Creates a host that writes progress to stderr and prompts only on a TTY. */
export function createTerminalAccess(language: Language): AgentHost & { signal: AbortSignal } {
  const abortController = new AbortController()
  let isListening = false
  const isTerminal = isatty(0) && isatty(2)
  return {
    signal: abortController.signal,
    hasTerminal: isTerminal,
    loadConnectors: async () => (await import('./connectors.ts')).createConnectorAccess(),
    reportProgress(progressMessage) {
      // After the first progress report, a signal aborts the fetch and completed results are still written. A second
      // signal terminates the process.
      if (!isListening)
        for (const signalName of TERMINATION_SIGNALS) process.once(signalName, () => abortController.abort())
      isListening = true
      process.stderr.write(`${toSingleLine(renderMessage(progressMessage, language))}\n`)
    },
    confirm: async (question) => isTerminal && promptForConfirmation(question, language, abortController),
  }
}
