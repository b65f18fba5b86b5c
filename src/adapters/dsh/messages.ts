import { randomUUID } from 'node:crypto'
import type { Message, MessageId, UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session } from '@deepseek-ai/dsh-session'
import { truncateText, toSingleLine } from '../../core/text.ts'
import type { Language } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import type { Conversation, Injection } from '../../pipeline/types.ts'
import { createNoticeSource, isGuestSource, isInstructionSource } from './host.ts'

/** Whether the user, and not a guest, typed the message. In a subagent, only a message from the page has an `rpcId`. */
export function isUserPrompt(session: Pick<Session, 'header'>, { source }: UserMessage): boolean {
  return source.kind === 'user' && !isGuestSource(source) && (session.header.origin !== 'subagent' || 'rpcId' in source)
}

/** Returns the text and reasoning blocks of a message, joined by blank lines. */
export function getMessageText({ content }: Message): string {
  return content
    .flatMap((block) => (block.type === 'text' || block.type === 'reasoning' ? [block.text] : []))
    .join('\n\n')
}

export function createUserMessage(idPrefix: string, text: string, source: UserMessage['source']): UserMessage {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- dsh's own constructor for the brand is a runtime import
  const id = `${idPrefix}:${randomUUID()}` as MessageId
  return { id, role: 'user', content: [{ type: 'text', text }], source }
}

export function createInjectionMessage(session: Session, idPrefix: string, text: string, summary: string): UserMessage {
  return createUserMessage(idPrefix, text, createNoticeSource(session, truncateText(toSingleLine(summary), 120)))
}

export function createInjectionMessages(
  session: Session,
  injections: readonly Injection[],
  language: Language,
): UserMessage[] {
  return injections.map(({ idPrefix, text, summary }) =>
    createInjectionMessage(session, idPrefix, text, renderMessage(summary, language, 'page')),
  )
}

export function listTexts({ content }: Message): string[] {
  return content.flatMap((block) => (block.type === 'text' ? block.text : []))
}

/** Returns `message` with `texts` in its text blocks. Its id, its source and its other blocks stay. */
export function replaceTexts(message: UserMessage, texts: readonly string[]): UserMessage {
  if (listTexts(message).every((text, index) => text === texts[index])) return message
  const remainingTexts = texts.values()
  const content = message.content.map((block) =>
    block.type === 'text' ? { ...block, text: remainingTexts.next().value ?? block.text } : block,
  )
  return { ...message, content }
}

/** Describes `history` for the pipeline. `incoming` are the messages that are about to follow it. */
export function describeConversation(history: readonly Message[], incoming: readonly Message[]): Conversation {
  const messages = [...history, ...incoming]
  const lastPrompt = messages.findLast(({ source }) => source.kind === 'user')
  const reply = history.findLast(({ role }) => role === 'assistant')
  return {
    visibleMessageIds: history.map(({ id }) => id),
    // A reply to a guest would repeat the guest's words.
    lastAssistantText: reply && !(lastPrompt && isGuestSource(lastPrompt.source)) ? getMessageText(reply) : '',
    hasIncomingMessages: incoming.length > 0,
    listInstructions: () => messages.filter(({ source }) => isInstructionSource(source)).map(getMessageText),
  }
}
