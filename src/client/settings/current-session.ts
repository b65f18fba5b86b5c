import { useEffect } from 'react'
import type { ComposerProps } from '../dsh.ts'
import { type RpcClient, useRpcClient } from '../rpc-client.ts'

/** Returns a ref to the id of the last displayed session, which is initially empty. */
export const getCurrentSessionRef = (client: RpcClient): { value: string } =>
  client.getPersistentRef('current chat', '')

/** Records the current `sessionId` for the settings page, because dsh passes it only to composer slots. */
export function CurrentSessionTracker({ sessionId }: ComposerProps): null {
  const client = useRpcClient()
  useEffect(() => {
    getCurrentSessionRef(client).value = sessionId
  }, [client, sessionId])
  return null
}
