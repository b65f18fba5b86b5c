// Everything that differs between dsh versions on the server is in this file.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-presets'
import type { HostConnectionHandle } from '@deepseek-ai/dsh-client-connection'
import type { FileSystem } from '@deepseek-ai/dsh-fs'
import type { Message, MessageSource, UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent, SessionHeader } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-persistence'
import type { ShellExecRequest, ShellExecSpec, ShellExecutor, ShellRunResult } from '@deepseek-ai/dsh-shell'
import type {} from '@deepseek-ai/dsh-workspace'
import type { ModelRoute } from '../../operations/agent-host.ts'
import { getErrorCode } from '../../store/fs/files.ts'

declare module '@deepseek-ai/dsh-llm' {
  interface MessageSourceMap {
    goal: { kind: 'goal' }
    'user-question-reply': { kind: 'user-question-reply' }
    'plugin:dsh-steno': { kind: 'plugin:dsh-steno'; form: 'notice'; summary: string }
  }
}

export interface FinishedRequest {
  agent: Agent
  step: number
  signal: AbortSignal
}

type RetryAction = { kind: 'retry'; beforeResend?: () => Promise<void> } | undefined

declare module '@deepseek-ai/cordis' {
  interface Context {
    /** From 0.2, where a session can move. */
    workingDirectory: { get(session: Session): string | undefined }
    sessionQuery: {
      listSessions(signal: AbortSignal): Promise<{ header: SessionHeader }[]>
    }
    profileContext: { name: string }
    agentDefaultModel: { currentSelection(): ModelRoute }
  }

  interface Events {
    'goal/changed'(event: { agent: Agent; change: { operation: string; goal?: { objective: string } } }): void
    /** Replaces `agent/request-error` from 0.4.0. */
    'agent/request-finish'(request: FinishedRequest, next: () => Promise<RetryAction>): Promise<RetryAction>
  }
}

/** Returns the working directory of `session`, which can differ from that of the process. */
export function getSessionDirectory(ctx: Context, session: Session | undefined): string {
  return (session && (ctx.get('workingDirectory')?.get(session) ?? session.header.cwd)) ?? process.cwd()
}

/** Returns the local working directory of a skill lookup. In 0.4, `cwd` is on another machine if `host` is set. */
export function getLocalSkillDirectory({ cwd, host }: { cwd?: string | undefined; host?: string }): string | undefined {
  return host === undefined ? cwd : undefined
}

/** Returns the dsh mode of `agent`. A headless dsh has none. */
export function getAgentPreset(ctx: Context, agent: Agent): string | undefined {
  return ctx.get('agentPresets')?.composedPreset(agent.ctx)
}

/** Log format 4 refuses the kind `plugin`, and the upgrade to it refuses an older log that holds any other kind. */
export function createNoticeSource(session: Session, summary: string): MessageSource {
  return session.header.version >= 4
    ? { kind: 'plugin:dsh-steno', form: 'notice', summary }
    : { kind: 'plugin', plugin: 'dsh-steno', form: 'notice', summary }
}

/** Call this only inside a step. 0.2 cannot open an older log that has a message before its first step. */
export function appendToOpenStep(session: Session, message: UserMessage): void {
  session.append('user/message', message, { surfaceOp: 'append' })
}

/**
 * Whether `source` is the user or another agent. A parent agent is `coordinator` in rc.8, and `agent-message` in 0.2.
 */
export function isRequestSource(source: MessageSource): boolean {
  return ['user', 'goal', 'coordinator', 'agent-message'].includes(source.kind) && !isGuestSource(source)
}

/** Whether `source` is that of a message in which dsh sends AGENTS.md. */
export const isInstructionSource = ({ kind }: { kind: string }): boolean => kind === 'agent-instructions'

/** From 0.2 a dsh session can be shared. Only a guest's message names a principal. */
export function isGuestSource(source: MessageSource): boolean {
  return 'principal' in source && source.principal !== undefined && source.principal !== null
}

/** Whether dsh's sharing plugin is loaded. Some input does not say whether a guest sent it. */
export function canHaveGuests(ctx: Context): boolean {
  return ctx.get('liveshareShares') !== undefined
}

/** Returns the number of events that a fork copied from its parent. rc.8 records the parent instead, and returns 0. */
export function getInheritedEventCount(session: Session & { inheritedEventCount?: number }): number {
  return session.inheritedEventCount ?? 0
}

/** Calls `listener` with each step's model. rc.8 has it only in `agent/request`, a hook that 0.2 deprecates. */
export function onModelRoute(ctx: Context, listener: (agent: Agent, route: ModelRoute) => void): void {
  let hasRequestListener = false
  function addRequestListener(): void {
    hasRequestListener = true
    ctx.on(
      'agent/request',
      async ({ agent }, nextRoute) => {
        const route = await nextRoute()
        listener(agent, route)
        return route
      },
      { prepend: true },
    )
  }
  ctx.on(
    'agent/pre-step',
    async (step: { agent: Agent; modelSelection?: ModelRoute }, next) => {
      const decision = await next()
      try {
        if (step.modelSelection && decision.kind === 'enter') listener(step.agent, step.modelSelection)
        else if (!step.modelSelection && !hasRequestListener) addRequestListener()
      } catch (error) {
        // Steno may have been unloaded while the step waited. A throw here would lose the message.
        ctx.logger.warn(error)
      }
      return decision
    },
    { prepend: true },
  )
}

/** Lists the sessions on disk. rc.8 returns headers, and 0.2 returns records that contain one. */
export async function listStoredSessionHeaders(ctx: Context): Promise<SessionHeader[]> {
  const entries: (SessionHeader | { header: SessionHeader })[] = (await ctx.get('sessionPersistence')?.list()) ?? []
  return entries.map((entry) => ('header' in entry ? entry.header : entry))
}

/** From 0.2, a stored log is read through a handle. */
interface SessionHandles {
  open(id: string, access: 'read'): Promise<AsyncDisposable & { read(): Promise<{ events: readonly SessionEvent[] }> }>
}

/**
 * Reads a stored log. `sessionQuery.readSession` lists every session on each call, which is quadratic over all logs.
 */
export async function readSessionLog(ctx: Context, { id }: SessionHeader): Promise<readonly SessionEvent[]> {
  const store: (Context['sessionPersistence'] & Partial<SessionHandles>) | undefined = ctx.get('sessionPersistence')
  if (!store?.open) return (await store?.inspect(id))?.events ?? []
  await using handle = await store.open(id, 'read')
  return (await handle.read()).events
}

/**
 * Calls `listener` just before dsh resends a request within its step, after any compaction. `historyBefore` is the
 * history of the failed request. 0.4 can defer the compaction to `beforeResend`, so the listener follows that.
 */
export function onBeforeRetry(
  ctx: Context,
  listener: (request: FinishedRequest, historyBefore: readonly Message[]) => Promise<void>,
): void {
  async function extendRetry(request: FinishedRequest, next: () => Promise<RetryAction>): Promise<RetryAction> {
    const historyBefore = [...request.agent.session.deriveMessages()]
    const action = await next()
    if (action?.kind !== 'retry') return action
    async function beforeResend(): Promise<void> {
      await action?.beforeResend?.()
      await listener(request, historyBefore).catch((error: unknown) => ctx.logger.warn(error))
    }
    return { ...action, beforeResend }
  }
  ctx.on('agent/request-finish', extendRetry, { prepend: true })
  ctx.on(
    'agent/request-error',
    async (request, next) => {
      const action = await extendRetry(request, next)
      await action?.beforeResend?.()
      return action
    },
    { prepend: true },
  )
}

/** From 0.4.0 a workspace has no `path`. Its directory is the main one of its default environment. */
interface WorkspaceRegistry {
  list(): readonly { id: string; title: string; path?: string; defaultEnvironmentId?: string }[]
  environments?: { mainDirectory(environmentId: string | undefined): string }
}

/** Lists the workspaces of dsh's page, each with its directory. */
export function listWorkspaces(ctx: Context): { id: string; title: string; path: string }[] {
  const registry: WorkspaceRegistry | undefined = ctx.get('workspaceRegistry')
  return (registry?.list() ?? []).flatMap((workspace) => {
    const { id, title } = workspace
    const path = registry?.environments?.mainDirectory(workspace.defaultEnvironmentId) ?? workspace.path
    return path === undefined ? [] : { id, title, path }
  })
}

/**
 * Writes through dsh's file service, guarded by `expected`. From 0.4.1 the guard is wrapped in an options object, and
 * a bare guard is rejected before any write. An older dsh would take the options as no guard, so they come second.
 */
export async function writeGuardedText(
  fs: FileSystem,
  ...[target, text, expected, signal, policy]: Parameters<FileSystem['writeText']>
): Promise<void> {
  try {
    await fs.writeText(target, text, expected, signal, policy)
  } catch (error) {
    if (getErrorCode(error) !== 'FS_INVALID_ARGUMENT') throw error
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the types are those of dsh 0.1
    const options = { createMode: 0o644, expected } as unknown as typeof expected
    await fs.writeText(target, text, options, signal, policy)
  }
}

/** Runs `request` to completion. 0.2 returns a handle to wait on, and rc.8 returns the result. */
export async function runInShell(
  shell: ShellExecutor & { execute?(spec: ShellExecSpec): Promise<{ result(): Promise<ShellRunResult> }> },
  request: ShellExecRequest,
): Promise<ShellRunResult> {
  const spec = shell.resolve(request)
  return shell.execute ? (await shell.execute(spec)).result() : shell.run(spec)
}

export function hasWebPage(ctx: Context): boolean {
  return ctx.get('connection') !== undefined
}

/** Whether anyone answers dsh's questions. rc.8 has one provider, and later versions have listeners. */
export function canAskUser(ctx: Context): boolean {
  const questions: object | undefined = ctx.get('userQuestions')
  if (!questions) return false
  if ('registerProvider' in questions) return Reflect.get(questions, 'provider') !== undefined
  if (hasWebPage(ctx)) return true
  // dsh's SDK server listens whether or not its client can answer.
  const isSdk = ctx.get('profileContext')?.name.startsWith('sdk')
  return !isSdk && ctx.events.dispatch('emit', ['user-questions/request']).length > 0
}

/** The API with which 0.2 adds a route behind its Host, Origin and login checks. */
interface FetchRoutes {
  register(route: {
    path: string
    methods: string[]
    requestBody: 'buffered'
    fetch(request: Request): Promise<Response>
  }): () => unknown
}

const MAX_REQUEST_BYTES = 40 * 1024 * 1024

/** Serves the page's requests on dsh's connection. rc.8 has no login, so there only loopback is served. */
export function registerRpcHandler(scope: Context, handlePayload: (payload: unknown) => Promise<unknown>): void {
  async function handleFetch(request: Request): Promise<Response> {
    if (!/^application\/json\s*(?:;|$)/i.test(request.headers.get('content-type') ?? ''))
      return new Response(null, { status: 415 })
    const body = await request.arrayBuffer()
    if (body.byteLength > MAX_REQUEST_BYTES) return new Response(null, { status: 413 })
    const envelope: unknown = await new Response(body).json().catch(() => undefined)
    if (typeof envelope !== 'object' || envelope === null || !('rpcId' in envelope && 'payload' in envelope)) {
      return new Response(null, { status: 400 })
    }
    return Response.json({
      type: 'server-response',
      rpcId: envelope.rpcId,
      result: { ok: true, value: await handlePayload(envelope.payload) },
    })
  }

  const connection: HostConnectionHandle & { fetch?: FetchRoutes } = scope.connection
  const { fetch: routes } = connection
  if (routes)
    scope.effect(() =>
      routes.register({ path: '/api/dsh-steno/call', methods: ['POST'], requestBody: 'buffered', fetch: handleFetch }),
    )
  else
    connection.rpc.handle('/dsh-steno', async (_, payload) => ({ ok: true, value: await handlePayload(payload) }), {
      authority: 'loopback',
    })
}
