import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { type ModelReply, type ModelRequest, PROTOCOLS_BY_PATH } from './model-protocols.ts'

/** `calls` are parallel tool calls, which only the Anthropic Messages protocol sends. */
export type ScriptedReply =
  | string
  | { text?: string; reasoning?: string; tool?: string; args?: unknown; totalTokens?: number; calls?: any[] }
export type ScriptStep = ScriptedReply | ((request: ModelRequest) => ScriptedReply | Promise<ScriptedReply>)

/** Returns the text of each message in `request` that has `role`. */
export function getRequestTexts(request: ModelRequest, role = 'user') {
  return request.messages
    .filter((message) => message.role === role)
    .map(({ content }) =>
      typeof content === 'string' ? content : (content ?? []).map(({ text }) => text ?? '').join(''),
    )
}

/** Creates a tool call. Code Mode offers only `run_code`, so there the call is a program that prints the result. */
function createToolCall(request: ModelRequest, name: string, args: unknown = {}) {
  const serializedArgs = typeof args === 'string' ? args : JSON.stringify(args)
  if (name === 'run_code' || !request.tools?.some((tool) => tool.function.name === 'run_code'))
    return { name, arguments: serializedArgs }
  // The programs of dsh 0.1 are function bodies, and have no `inspect`.
  const printExpression = `(typeof inspect === 'function' ? inspect : (value) => console.log(JSON.stringify(value)))`
  const code = `${printExpression}(await tools.${name}(${serializedArgs}))`
  return { name: 'run_code', arguments: JSON.stringify({ code, description: `Call ${name}` }) }
}

/** Starts a loopback model server that records each request, and replies from `script` or with `defaultStep`. */
export async function startMockModel(defaultStep: ScriptStep = 'Done.') {
  const model = {
    url: '',
    /** The requests of agent steps, which carry tools. */
    turns: [] as ModelRequest[],
    /** The requests without tools, such as title generation. */
    auxiliaryRequests: [] as ModelRequest[],
    /** The replies for the next turns, in order. */
    script: [] as ScriptStep[],
    auxiliaryReply: 'A title' as ScriptStep,
    get last() {
      return model.turns.at(-1)!
    },
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
  let toolCallCount = 0
  async function createReply(request: ModelRequest): Promise<ModelReply> {
    ;(request.tools ? model.turns : model.auxiliaryRequests).push(request)
    const step = request.tools ? (model.script.shift() ?? defaultStep) : model.auxiliaryReply
    const reply = typeof step === 'function' ? await step(request) : step
    const { text, reasoning, tool, args, calls, totalTokens } =
      typeof reply === 'string' ? ({ text: reply } as Exclude<ScriptedReply, string>) : reply
    return {
      text,
      reasoning,
      totalTokens,
      toolCall: tool ? { id: `call_${++toolCallCount}`, ...createToolCall(request, tool, args) } : undefined,
      parallelCalls: calls?.map((call) => ({
        id: `call_${++toolCallCount}`,
        ...createToolCall(request, call.tool, call.args),
      })),
    }
  }
  const server = createServer((request, response) => {
    const protocol = PROTOCOLS_BY_PATH.get(request.url?.split('?')[0] ?? '')
    if (!protocol) return void response.writeHead(404).end()
    json(request)
      .then(protocol.parseRequest)
      .then(async (modelRequest) => protocol.formatReply(await createReply(modelRequest), modelRequest))
      .then(
        (events) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events),
        (error) => response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } })),
      )
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  model.url = `http://127.0.0.1:${(server.address() as { port: number }).port}`
  return model
}

export type MockModel = Awaited<ReturnType<typeof startMockModel>>
