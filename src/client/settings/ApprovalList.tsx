import { useAction, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert } from './controls.tsx'

/** Renders the approved commands and files of the selected workspace, each with a button that withdraws it. */
export function ApprovalList() {
  const { t, callRpc, notify } = useSettingsPage()
  const { value: approvals = [], queryError } = useSettingsQuery('listWorkspaceApprovals', {})
  const [actionError, runAction] = useAction()
  const revokeApproval = (id: string) => callRpc('revokeApproval', { id }).then(() => notify(t('approvalWithdrawn')))
  return (
    <>
      <ErrorAlert text={queryError || actionError} />
      {approvals.length > 0 && (
        <details className="steno-sources" data-steno="approvals">
          <summary>{t('approvals', { count: approvals.length })}</summary>
          <ul className="steno-rows">
            {approvals.map(({ id, approval, sources }) => (
              <li key={id} className="steno-bar">
                <div className="steno-fill">
                  <div className="steno-text-block steno-approval-text">
                    {approval
                      ? t(approval.kind === 'run' ? 'runsCommand' : 'readsFile', { text: approval.text })
                      : t('approvalWithoutText')}
                  </div>
                  <span className="steno-row-note">{sources.join(', ')}</span>
                </div>
                <Button outline onClick={() => void runAction(revokeApproval(id))}>
                  {t('withdrawApproval')}
                </Button>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  )
}
