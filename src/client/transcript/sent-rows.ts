import type { LoggedMessage, RowDefinition, RowRegistry } from '../dsh.ts'
import type { RowPlacement } from '../host.ts'

export const SENT_ROW_KIND = 'steno-sent'
const INBOX_STATE_KIND = 'steno-typed'

/** The maximum number of inbox batches searched for a raw prompt. Only a queued message is beyond the latest batch. */
const MAX_LOOKBACK_BATCHES = 200

export interface SentRowData {
  id: string
  /** Undefined while that part of the log is not loaded. */
  rawPrompt: string | undefined
  sentText: string
  precedesMessage: RowPlacement['precedesMessage']
}

interface InboxBatch {
  messages: readonly LoggedMessage[]
  previous: InboxBatch | undefined
}

/** Collects raw prompts. dsh logs a message on arrival, and again under the same id after expansion. */
const inboxDefinition: RowDefinition<InboxBatch> = {
  kind: INBOX_STATE_KIND,
  match: ({ type, seq, data }) =>
    type === 'agent/inbox/spliced' && data.inserted?.length ? { id: String(seq), role: 'start' } : null,
  start: (_, { event }, reader) => ({
    messages: event.data.inserted ?? [],
    previous: reader.previous<InboxBatch>(INBOX_STATE_KIND)?.state,
  }),
  update: ({ state }) => state,
  publication: () => 'none',
}

function joinTextContent(content: LoggedMessage['content']): string {
  return content.flatMap(({ text }) => text ?? []).join('\n')
}

function findRawPrompt(id: string, latestBatch: InboxBatch | undefined): string | undefined {
  for (let batch = latestBatch, depth = 0; batch && depth < MAX_LOOKBACK_BATCHES; batch = batch.previous, depth++) {
    const message = batch.messages.find((candidate) => candidate.id === id)
    if (message) return joinTextContent(message.content)
  }
  return undefined
}

/** Creates the definition that adds a node for each user message. */
const createSentRowDefinition = ({ precedesMessage, nodeFields }: RowPlacement): RowDefinition<SentRowData> => ({
  kind: SENT_ROW_KIND,
  target: 'chat',
  match: ({ type, data, surfaceOp }) =>
    type === 'user/message' && data.source?.kind === 'user' && typeof surfaceOp !== 'object' && data.id
      ? { id: data.id, role: 'start' }
      : null,
  start: (
    _,
    {
      event: {
        data: { id = '', content = [] },
      },
    },
    reader,
  ) => ({
    id,
    rawPrompt: findRawPrompt(id, reader.previous<InboxBatch>(INBOX_STATE_KIND)?.state),
    sentText: joinTextContent(content),
    precedesMessage,
  }),
  update: ({ state }) => state,
  buildViewNode: ({ key, id, state, start }) =>
    state && start
      ? {
          key,
          id,
          kind: SENT_ROW_KIND,
          target: 'chat',
          anchorSeq: start.event.seq + (precedesMessage ? -0.01 : 0.01),
          location: start.location,
          visibility: 'visible',
          data: state,
          ...nodeFields,
        }
      : null,
})

export function registerSentRows(registry: RowRegistry, placement: RowPlacement): void {
  registry.register(inboxDefinition)
  registry.register(createSentRowDefinition(placement))
}
