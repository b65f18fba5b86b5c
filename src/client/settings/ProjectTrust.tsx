import { useAction, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert } from './controls.tsx'

/** Renders the trust state of the selected workspace's project, and the button that toggles it. */
export function ProjectTrustBar({ onChange }: { onChange: (lines: string[]) => void }) {
  const { callRpc } = useSettingsPage()
  const { value: offer } = useSettingsQuery('getProjectTrust', {})
  const [actionError, runAction] = useAction()
  if (!offer) return null
  return (
    <>
      <div className="steno-bar" data-steno="trust">
        <span className="steno-fill steno-dim" style={{ whiteSpace: 'normal' }}>
          {offer.text}
        </span>
        <Button
          outline
          onClick={() => void runAction(callRpc('setProjectTrust', { trusted: !offer.trusted }).then(onChange))}
        >
          {offer.button}
        </Button>
      </div>
      <ErrorAlert text={actionError} />
    </>
  )
}
