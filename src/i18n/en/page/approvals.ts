/** Labels of the list of approvals, and of blocked calls. */
export const APPROVAL_LABELS_EN = {
  approvals: ({ count }: { count: number }) => `Approved commands and files (${count})`,
  approvalWithoutText: 'An earlier version did not store the text of this approval.',
  withdrawApproval: 'Withdraw',
  callBlocked: ({ rule }: { rule: string }) => `Blocked by the rule: ${rule}`,
  callAllowed: ({ rule }: { rule: string }) => `Allowed once, despite the rule: ${rule}`,
  allowOnce: 'Allow once',
  approvalWithdrawn: 'The approval is withdrawn.',
}
