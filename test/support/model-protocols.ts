// The wire protocols of the scripted model: chat completions (dsh 0.1), Anthropic Messages (later dsh) and Responses (Codex).

/** A request in chat-completions format, regardless of its wire protocol. */
export interface ModelRequest {
  messages: { role: string; content: string | { type: string; text?: string }[] | null }[]
  model?: string
  stream?: boolean
  thinking?: { type: string }
  tools?: { function: { name: string } }[]
}

export interface ModelReply {
  text?: string
  reasoning?: string
  toolCall?: { id: string; name: string; arguments: string }
  /** The usage that the Responses protocol reports. */
  totalTokens?: number
  parallelCalls?: ModelReply['toolCall'][]
}

interface ModelProtocol {
  parseRequest(body: any): ModelRequest
  formatReply(reply: ModelReply, request: ModelRequest): string
}

const chatCompletions: ModelProtocol = {
  parseRequest: (body) => body,
  formatReply({ text, reasoning, toolCall }, { stream }) {
    if (stream === false) return JSON.stringify({ choices: [{ message: { content: text } }] })
    const { id, ...call } = toolCall ?? {}
    const deltas = [
      reasoning && { reasoning_content: reasoning },
      text && { content: text },
      toolCall && { tool_calls: [{ index: 0, id, type: 'function', function: call }] },
    ]
    const chunks = [
      ...deltas.filter(Boolean).map((delta) => ({ choices: [{ index: 0, delta }] })),
      {
        choices: [{ index: 0, delta: {}, finish_reason: toolCall ? 'tool_calls' : 'stop' }],
        usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
      },
    ]
    return `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`
  },
}

/** Returns one message per block, because dsh merges consecutive messages and tool results into one user message. */
function splitBlocks({ role, content }): ModelRequest['messages'] {
  if (role !== 'user' || typeof content === 'string') return [{ role, content }]
  return content.map((block) =>
    block.type === 'tool_result'
      ? {
          role: 'tool',
          content: [block.content]
            .flat()
            .map((part) => (typeof part === 'string' ? part : (part.text ?? '')))
            .join(''),
        }
      : { role, content: [block] },
  )
}

const anthropicMessages: ModelProtocol = {
  parseRequest: ({ system, messages, tools, ...otherFields }) => ({
    ...otherFields,
    messages: [...(system ? [{ role: 'system', content: system }] : []), ...messages.flatMap(splitBlocks)],
    tools: tools?.map(({ input_schema: parameters, ...tool }) => ({ function: { ...tool, parameters } })),
  }),
  formatReply({ text, reasoning, toolCall, parallelCalls }) {
    const blocks = [
      reasoning && {
        start: { type: 'thinking', thinking: '' },
        delta: { type: 'thinking_delta', thinking: reasoning },
      },
      text && { start: { type: 'text', text: '' }, delta: { type: 'text_delta', text } },
      ...(parallelCalls ?? [toolCall]).map(
        (call) =>
          call && {
            start: { type: 'tool_use', id: call.id, name: call.name, input: {} },
            delta: { type: 'input_json_delta', partial_json: call.arguments },
          },
      ),
    ].filter((block) => typeof block === 'object')
    const events = [
      {
        type: 'message_start',
        message: { id: `msg_${crypto.randomUUID()}`, role: 'assistant', usage: { input_tokens: 1 } },
      },
      ...blocks.flatMap(({ start, delta }, index) => [
        { type: 'content_block_start', index, content_block: start },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      {
        type: 'message_delta',
        delta: { stop_reason: toolCall || parallelCalls ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: 1 },
      },
      { type: 'message_stop' },
    ]
    return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
  },
}

/** Converts one input item. A message from another agent has the `user` role, and its payload is not encrypted. */
function convertResponsesItem({ type, role, content, output }): ModelRequest['messages'] {
  if (type === 'message') return [{ role, content }]
  if (type === 'agent_message')
    return [{ role: 'user', content: content.map((part) => part.text ?? part.encrypted_content).join('') }]
  return type.endsWith('_call_output') ? [{ role: 'tool', content: output }] : []
}

/** The name of a tool call is `<namespace>.<name>` or `<name>`. The input of `exec` is a program, not JSON. */
const responses: ModelProtocol = {
  parseRequest({ model, input, client_metadata: metadata }) {
    const isTurn = JSON.parse(metadata['x-codex-turn-metadata']).request_kind === 'turn'
    const namespaces = input.filter(({ type }) => type === 'additional_tools').flatMap(({ tools }) => tools)
    return {
      model,
      messages: input.flatMap(convertResponsesItem),
      // A compaction request has the tools too, but it is not an agent step.
      tools: isTurn ? namespaces.flatMap(({ tools = [] }) => tools.map((tool) => ({ function: tool }))) : undefined,
    }
  },
  formatReply({ text, toolCall, totalTokens = 2 }) {
    const [name, namespace] = toolCall?.name.split('.').toReversed() ?? []
    const items = [
      text && { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] },
      toolCall &&
        (name === 'exec'
          ? { type: 'custom_tool_call', call_id: toolCall.id, name, input: toolCall.arguments }
          : { type: 'function_call', call_id: toolCall.id, namespace, name, arguments: toolCall.arguments }),
    ]
    const events = [
      ...items.filter(Boolean).map((item) => ({ type: 'response.output_item.done', item })),
      {
        type: 'response.completed',
        response: {
          id: 'response',
          usage: { input_tokens: totalTokens - 1, output_tokens: 1, total_tokens: totalTokens },
        },
      },
    ]
    return events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')
  },
}

export const PROTOCOLS_BY_PATH = new Map([
  ['/chat/completions', chatCompletions],
  ['/v1/messages', anthropicMessages],
  ['/v1/responses', responses],
])
