import type { CLAUDE_CODE_EN } from '../en/claude-code.ts'
import type { Translation } from '../template.ts'

export const CLAUDE_CODE_ZH: Translation<typeof CLAUDE_CODE_EN> = {
  'claude-code.prompt-failed': ({ cause }, { program }) =>
    `Steno 出错（${cause}），消息已原样发送。如果 Steno 或 Node 的路径变了，请运行“${program} connect claude-code”。`,
  'claude-code.plugin-disabled': ({ id }) => `要启用插件，请运行“claude plugin enable ${id}”。`,
  'claude-code.hooks-disabled': ({ file }) =>
    `Claude Code 不会运行任何钩子。要启用钩子，请从 ${file} 中删除“disableAllHooks”。`,
}
