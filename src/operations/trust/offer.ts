import z from '@deepseek-ai/schemastery'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { type Operation, runOperation } from '../operation.ts'
import { describeTrustGrant, isProjectTrusted, trustProject, untrustProject } from './trust.ts'

/** The project's trust status text, and the label of the button that toggles it. */
export interface TrustOffer {
  trusted: boolean
  text: LocalizedMessage
  button: LocalizedMessage
}

export const getProjectTrust: Operation<object, TrustOffer | null> = {
  input: z.object({}),
  run(workspace) {
    const trusted = isProjectTrusted(workspace)
    if (trusted === undefined) return null
    return trusted
      ? { trusted, text: createMessage('trust.is-trusted'), button: createMessage('trust.revoke') }
      : { trusted, text: createMessage('trust.is-untrusted'), button: createMessage('trust.grant') }
  },
}

export const setProjectTrust: Operation<{ trusted: boolean }, (string | LocalizedMessage)[]> = {
  input: z.object({ trusted: z.boolean().required() }),
  run: async (workspace, { trusted }, context) =>
    trusted
      ? describeTrustGrant(await runOperation(trustProject, workspace, {}, context))
      : [createMessage('trust.revoked', await runOperation(untrustProject, workspace, {}, context))],
}
