// The yes-or-no questions that Steno asks through `AgentHost.askUser`.
import { widenFence } from '../core/snippets/fences.ts'
import { createMessage, type LocalizedMessage } from '../i18n/message.ts'
import { renderMessage } from '../i18n/render.ts'
import type { ConfirmationRequest } from '../operations/agent-host.ts'
import { escapeInvisibleCharacters } from '../operations/live/labels.ts'
import type { RequestContext } from '../operations/request-context.ts'
import type { Approval } from '../store/state/approvals.ts'

const APPROVAL_HEADING_CODES = {
  run: 'live.card-run',
  file: 'live.card-file',
  diff: 'live.card-diff',
} as const

interface YesNoQuestion {
  question: LocalizedMessage
  detail: string
  declineLabel: LocalizedMessage
  acceptLabel: LocalizedMessage
  acceptDescription?: LocalizedMessage
}

/** A question's detail is Markdown, so a text to approve goes in a fence, with no character hidden. */
export function formatAsCodeBlock(text: string): string {
  const fence = widenFence('```', [text])
  return `${fence}\n${escapeInvisibleCharacters(text)}\n${fence}`
}

/** Returns whether the user chose `acceptLabel`. No answer, or a typed one, declines. */
async function askYesNo({ host, language, signal }: RequestContext, content: YesNoQuestion): Promise<boolean> {
  const { question, detail, declineLabel, acceptLabel, acceptDescription } = content
  const accept = {
    label: renderMessage(acceptLabel, language),
    ...(acceptDescription && { description: renderMessage(acceptDescription, language) }),
  }
  const options = [{ label: renderMessage(declineLabel, language) }, accept]
  const answer = await host.askUser?.(
    { question: renderMessage(question, language), ...(detail !== '' && { detail }), options },
    signal,
  )
  return answer?.label === accept.label
}

/** Asks whether the project may run and read what `approvals` name. */
export function requestApproval(context: RequestContext, approvals: readonly Approval[]): Promise<boolean> {
  const sections = approvals.flatMap(({ kind, text }) => [
    renderMessage(createMessage(APPROVAL_HEADING_CODES[kind]), context.language),
    formatAsCodeBlock(text),
  ])
  return askYesNo(context, {
    question: createMessage('live.card-question'),
    detail: sections.join('\n\n'),
    declineLabel: createMessage('live.card-no'),
    acceptLabel: createMessage('live.card-yes'),
    acceptDescription: createMessage('live.card-yes-means'),
  })
}

/** Implements `AgentHost.confirm` for a host that has `askUser`. */
export function requestConfirmation(context: RequestContext, { ask, text }: ConfirmationRequest): Promise<boolean> {
  return askYesNo(context, {
    question: ask,
    detail: text === '' ? '' : formatAsCodeBlock(text),
    declineLabel: createMessage('confirm.no'),
    acceptLabel: createMessage('confirm.yes'),
  })
}

/** Asks whether the suspected secrets `values` may reach the model unmasked. */
export function requestUnmasking(context: RequestContext, values: readonly string[]): Promise<boolean> {
  return askYesNo(context, {
    question: createMessage('secret.ask-mask'),
    detail: formatAsCodeBlock(values.join('\n')),
    declineLabel: createMessage('secret.mask'),
    acceptLabel: createMessage('secret.send-as-typed'),
  })
}
