import z from '@deepseek-ai/schemastery'
import { getErrorMessage, StenoError } from '../../i18n/error.ts'
import { createMessage, type Language } from '../../i18n/message.ts'
import { renderMessage, renderMessagesDeep } from '../../i18n/render.ts'
import { runOperation, validateInput } from '../../operations/operation.ts'
import type { RpcRequestContext } from '../../operations/page-context.ts'
import type { StenoRuntime } from '../../operations/runtime.ts'
import { RPC_OPERATIONS, type RpcReply } from './index.ts'

const REQUEST_SCHEMA = z.object({
  name: z.string().required(),
  session: z.string().min(1).max(100),
  workspace: z.string(),
  language: z.union(['en', 'zh'] as const),
  input: z.dict(z.any()),
})

/** The target of an RPC request. It identifies a session or a workspace by id, never by path. */
export interface RpcTarget {
  session: string | undefined
  workspace: string
  language: Language | undefined
}

export interface RpcServer {
  runtime: StenoRuntime
  /** Throws a `StenoError` if the host has no such session or workspace. */
  resolveTarget(target: RpcTarget): Promise<{ directory: string | undefined; context: RpcRequestContext }>
  getLanguage(): Language
  logError(error: unknown): void
}

async function runRequest(server: RpcServer, payload: unknown): Promise<unknown> {
  const {
    name,
    input: { notSecret, ...input },
    ...target
  } = validateInput(REQUEST_SCHEMA, payload)
  const operation = Object.hasOwn(RPC_OPERATIONS, name) ? RPC_OPERATIONS[name] : undefined
  if (!operation) throw new StenoError('not-found', createMessage('page.no-operation'))
  const { directory, context } = await server.resolveTarget(target)
  const workspace = server.runtime.openWorkspace(directory)
  const result = await runOperation(operation, workspace, input, { ...context, notSecret: notSecret === true })
  return renderMessagesDeep(result, context.language, 'page')
}

/** Runs the operation that `payload` names. An error is returned as a value. */
export async function handleRpcRequest(server: RpcServer, payload: unknown): Promise<RpcReply> {
  const reply = await runRequest(server, payload).then(
    (result) => ({ result }),
    (error: unknown) => {
      const isExpected = error instanceof StenoError
      if (!isExpected) server.logError(error)
      const reason = isExpected ? error.reason : createMessage('notice.failed', { cause: getErrorMessage(error) })
      return { refusal: renderMessage(reason, server.getLanguage(), 'page'), code: isExpected ? error.code : 'refused' }
    },
  )
  return { ...reply, locale: server.runtime.getSettings().config.locale }
}
