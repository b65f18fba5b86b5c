import z from '@deepseek-ai/schemastery'
import { resolveRealPath } from '../../store/fs/paths.ts'
import type { HostLists, RpcOperation } from '../page-context.ts'

/** Returns the host lists. `current` is the workspace id of the calling session, or empty if there is none. */
export const getHostLists: RpcOperation<object, HostLists & { current: string }> = {
  input: z.object({}),
  async run({ paths }, _, context) {
    const hostLists = await context.loadHostLists()
    const currentWorkspace =
      context.session && hostLists.workspaces.find(({ path }) => resolveRealPath(path) === resolveRealPath(paths.cwd))
    return { ...hostLists, current: currentWorkspace?.id ?? '' }
  },
}
