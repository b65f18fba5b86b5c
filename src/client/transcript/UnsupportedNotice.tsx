import { useEffect, useState } from 'react'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { useSession } from '../hooks.ts'
import { findEditorElement, hasRowRegistry } from '../host.ts'
import { useRpcClient } from '../rpc-client.ts'
import { DismissibleNotice } from './DismissibleNotice.tsx'

const DISMISSED_STORAGE_KEY = 'dsh-steno:unsupported'

/**
 * Lists the features that this dsh lacks, until the user dismisses the notice. Dismissal is stored in `localStorage`.
 */
export function UnsupportedNotice({ sessionId, t }: { sessionId: string } & LocalizedProps) {
  const { ctx } = useRpcClient()
  const session = useSession(sessionId)
  const [text, setText] = useState('')
  useEffect(() => {
    async function checkHostFeatures(): Promise<void> {
      const lines = await session.callRpc('listMissingFeatures', {})
      if (!hasRowRegistry(ctx)) lines.push(t('noRows'))
      if (document.querySelector('textarea,[contenteditable]') && !findEditorElement(document.body))
        lines.push(t('noEditor'))
      if (lines.length > 0 && localStorage.getItem(DISMISSED_STORAGE_KEY) !== lines.join('\n'))
        setText(lines.join('\n'))
    }
    // A failed request does not imply a missing feature.
    checkHostFeatures().catch(() => {})
  }, [ctx, session, t])
  if (text === '') return null

  function dismissNotice(): void {
    setText('')
    localStorage.setItem(DISMISSED_STORAGE_KEY, text)
  }
  return (
    <DismissibleNotice kind="unsupported" title={t('steno')} onDismiss={dismissNotice} t={t}>
      <div className="steno-reply-text">{text}</div>
    </DismissibleNotice>
  )
}
