import type { OPENCODE_EN } from '../en/opencode.ts'
import type { Translation } from '../template.ts'

export const OPENCODE_ZH: Translation<typeof OPENCODE_EN> = {
  'opencode.prompt-failed': ({ cause }, { program }) =>
    `Steno 运行失败（${cause}），消息已按原样发送。如果 Steno 或 Node 的位置变了，请运行“${program} connect opencode”。`,
  'opencode.check-failed': ({ cause }, { program }) =>
    `Steno 运行失败（${cause}），有一次工具调用未经规则检查。如果 Steno 或 Node 的位置变了，请运行“${program} connect opencode”。`,
}
