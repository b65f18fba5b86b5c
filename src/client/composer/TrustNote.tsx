import type { RpcResult } from '../../adapters/rpc/index.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { useMutation } from '../request-hooks.ts'
import type { SessionStore } from '../session-store.ts'

/** Renders the notice for an untrusted project, and the button that trusts it. */
export function DraftTrustNote({
  session,
  offer,
  t,
}: { session: SessionStore; offer: NonNullable<RpcResult<'previewDraft'>['trustOffer']> } & LocalizedProps) {
  const { errorMessage, run } = useMutation(t, { keepsOutcome: true })
  const trustProject = (): void =>
    void run(session.callRpc('setProjectTrust', { trusted: true }).then(session.state.refresh))
  return (
    <>
      {errorMessage || offer.text}{' '}
      <button type="button" className="steno-link" onClick={trustProject}>
        {offer.button}
      </button>
    </>
  )
}
