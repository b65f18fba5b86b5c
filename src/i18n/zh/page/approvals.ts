import type { APPROVAL_LABELS_EN } from '../../en/page/approvals.ts'
import type { Translation } from '../../template.ts'

export const APPROVAL_LABELS_ZH: Translation<typeof APPROVAL_LABELS_EN> = {
  approvals: ({ count }) => `已批准的命令和文件（${count}）`,
  approvalWithoutText: '旧版本没有记录这项批准的具体内容。',
  withdrawApproval: '撤回',
  callBlocked: ({ rule }) => `已按规则拦截：${rule}`,
  callAllowed: ({ rule }) => `已破例允许一次：${rule}`,
  allowOnce: '允许一次',
  approvalWithdrawn: '已撤回这项批准。',
}
