import type { Context } from '@deepseek-ai/cordis'
import type { SessionHeader } from '@deepseek-ai/dsh-session'
import { LruCache } from '../../core/lru-cache.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { HostLists, ProviderRoute } from '../../operations/page-context.ts'
import { createUserContext } from '../../operations/request-context.ts'
import { handleRpcRequest, type RpcServer } from '../rpc/handler.ts'
import type { DshBridge } from './bridge.ts'
import type { SuggestionDetector } from './detection.ts'
import type { HostFeatures } from './features.ts'
import { createHabitAccess } from './habit-access.ts'
import { getSessionDirectory, listStoredSessionHeaders, listWorkspaces, registerRpcHandler } from './host.ts'
import { createSessionLiveHost } from './live-host.ts'
import { createUserPermissionCheck } from './permission.ts'
import type { UnsentMessages } from './unsent-messages.ts'

const MAX_LINEAGE_DEPTH = 10

async function loadHostLists(ctx: Context): Promise<HostLists> {
  const presets = (await ctx.get('agentPresets')?.list()) ?? []
  return { workspaces: listWorkspaces(ctx), presets: presets.map(({ id, name }) => ({ id, name: name ?? id })) }
}

function listProviderRoutes(ctx: Context): Promise<ProviderRoute[]> {
  const llm = ctx.get('llm')
  return Promise.all(
    llm?.listProviders().map(async ({ id, name }) => {
      // A provider that cannot list its models can still be called.
      const models = await llm.listModels(id).catch(() => [])
      return { id, name, models: models.map((model) => ({ id: model.id, name: model.name })) }
    }) ?? [],
  )
}

/** Registers the page's one endpoint. A request names a session or a workspace, and dsh resolves its directory. */
export function registerEndpoint(
  ctx: Context,
  bridge: DshBridge,
  detector: SuggestionDetector,
  features: HostFeatures,
  unsentMessages: UnsentMessages,
): void {
  const headerCache = new LruCache<string, Promise<SessionHeader | undefined>>(200)

  const listLoadedSessions = () => ctx.get('sessions')?.list() ?? []
  const findLoadedSession = (id: string) => listLoadedSessions().find((session) => session.id === id)

  /** Also finds a session that has not been loaded since dsh started, since the page can show one. */
  async function findSessionHeader(id: string): Promise<SessionHeader | undefined> {
    const findStoredHeader = async () => (await listStoredSessionHeaders(ctx)).find((header) => header.id === id)
    const header =
      findLoadedSession(id)?.header ?? (await headerCache.getOrCreate(id, findStoredHeader).catch(() => undefined))
    if (!header) headerCache.clear()
    return header
  }

  async function listSessionLineage(id: string | undefined, depth = 1): Promise<string[]> {
    if (id === undefined || depth > MAX_LINEAGE_DEPTH) return []
    return [id, ...(await listSessionLineage((await findSessionHeader(id))?.parentSession, depth + 1))]
  }

  function resolveWorkspaceDirectory(id: string): string | undefined {
    const hostWorkspace = listWorkspaces(ctx).find((workspace) => workspace.id === id)
    if (id !== '' && !hostWorkspace) throw new StenoError('not-found', createMessage('page.no-workspace'))
    return hostWorkspace?.path
  }

  const resolveTarget: RpcServer['resolveTarget'] = async ({ session: sessionId, workspace, language }) => {
    bridge.page.language = language ?? bridge.page.language
    bridge.page.sessionId = sessionId ?? bridge.page.sessionId
    const header = sessionId === undefined ? undefined : await findSessionHeader(sessionId)
    if (sessionId !== undefined && !header) throw new StenoError('not-found', createMessage('page.no-session'))
    const session = header && findLoadedSession(header.id)
    const unloadedHost = header && { authorizeWrite: createUserPermissionCheck(ctx, undefined) }
    const { host, ...identity } = session
      ? bridge.createContext(session)
      : createUserContext(bridge.resolveLanguage(), unloadedHost)
    const sessionDirectory = session ? getSessionDirectory(ctx, session) : header && (header.cwd ?? process.cwd())
    return {
      directory: sessionDirectory ?? resolveWorkspaceDirectory(workspace),
      context: {
        ...identity,
        session: header && bridge.createSessionContext(header),
        host: { ...host, habits: createHabitAccess(ctx, session), listFeatures: () => features.listFeatures() },
        liveHost: session && createSessionLiveHost(ctx, session),
        unsentMessages: header && unsentMessages.createPageAccess(header),
        loadHostLists: () => loadHostLists(ctx),
        listProviderRoutes: () => listProviderRoutes(ctx),
        listLineage: () => listSessionLineage(sessionId),
        listVisibleMessageIds: () => session?.deriveMessages().map(({ id }) => id) ?? [],
        isDetecting: () => detector.isBusy(header && ctx.get('agents')?.get(header.id)),
      },
    }
  }
  const { runtime, logError } = bridge
  const server = { runtime, logError, resolveTarget, getLanguage: () => bridge.resolveLanguage() }
  registerRpcHandler(ctx, (payload) => handleRpcRequest(server, payload))
}
