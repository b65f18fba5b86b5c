import type { AGENTS_EN } from '../en/agents.ts'
import type { Translation } from '../template.ts'

export const AGENTS_ZH: Translation<typeof AGENTS_EN> = {
  'agent.timed-out': ({ seconds }) => `${seconds} 秒后超时。`,
  'agent.failed': ({ cause }) => `Steno 出错：${cause}`,
  'agent.invalid-input': '标准输入不是 JSON 对象。',
  'agent.unknown-hook': ({ names }, { program }) =>
    `“hook”由已连接的智能体调用，参数为：${names.join('、')}。要连接智能体，请运行“${program} connect”。`,
  'agent.masked': 'Steno 已遮盖消息中的疑似密钥。智能体自己的历史记录可能仍有原文，如果是真的密钥，请更换。',
  'agent.not-masked': '消息中有疑似密钥。这个智能体不允许 Steno 遮盖它，模型已经收到。如果是真的密钥，请更换。',
  'agent.long-context': ({ length, max }) =>
    `附加的文本有 ${length} 个字符，而这个智能体最多直接发送 ${max} 个。全文已存入文件，并已要求模型读取。`,
  'agent.tag-typo': ({ word, tag }) => `#${word} 不是标签，已原样发送。是不是 #${tag}？`,
  'agent.approval': ({ rule, location }) => `规则“${rule}”（${location}）要求先经你批准。`,
  'agent.cannot-ask': ({ subject, rule, location }) =>
    `已拦截“${subject}”：规则“${rule}”（${location}）要求先经你批准，但这个智能体无法询问。如果同意，请自己执行。`,
  'agent.rules-not-recorded': 'Steno 的状态目录不可写，因此有一次写入没有按路径规则检查。',
}
