import type { ENFORCEMENT_EN } from '../en/enforcement.ts'
import type { Translation } from '../template.ts'

export const ENFORCEMENT_ZH: Translation<typeof ENFORCEMENT_EN> = {
  'enforce.no-rule': '这个拦截条件不属于任何规则，因此不会生效。请把它移到所属规则那一行的末尾。',
  'enforce.wrong-file':
    '写在这个文件里的拦截条件不会生效。请把这条规则移到项目根目录的 AGENTS.md，或共享包的 rules.md。',
  'enforce.blocked': ({ subject, rule, location }) => `已按规则“${rule}”（${location}）拦截“${subject}”。`,
  'enforce.unanswered': ({ subject, rule, location }) =>
    `已拦截“${subject}”：规则“${rule}”（${location}）要求先经你批准，但无人应答。`,
  'enforce.failed': ({ cause }) => `对一次工具调用的拦截检查失败：${cause}`,
  'enforce.inactive': ({ problem }) => `有拦截条件可能没有生效。${problem}`,
  'enforce.card-command': '允许模型运行这条命令吗？',
  'enforce.card-write': '允许模型修改这些文件吗？',
  'enforce.card-rule': '这条规则要求先经你批准：',
  'enforce.card-no': '拦截',
  'enforce.card-yes': '允许一次',
  'enforce.help-allow': '允许一次被规则拦截的调用，或列出被拦截的调用',
  'enforce.none': '本次会话没有被拦截的调用。',
  'enforce.list-row': ({ id, subject, rule }) => `${id}. ${subject}（规则：${rule}）`,
  'enforce.list-hint': (_, { program }) => `要允许某个调用一次，请运行“${program} allow <编号>”。`,
  'enforce.allowed': ({ subject }) => `已允许一次：${subject}`,
  'enforce.not-found': ({ id }, { program }) => `没有编号为 ${id} 的被拦截调用。可以用“${program} allow”列出它们。`,
  'enforce.needs-chat': '被拦截的调用只能在它所在的 dsh 会话中允许。请在那里输入“/steno allow”。',
}
