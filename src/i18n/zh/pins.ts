import type { PINS_EN } from '../en/pins.ts'
import type { Translation } from '../template.ts'

export const PINS_ZH: Translation<typeof PINS_EN> = {
  'pin.help': '让片段在整个会话中持续生效，或列出已固定的内容',
  'pin.help-unpin': '取消一个或全部固定',
  'pin.done': ({ name }) => `已固定 ${name}，模型会随你的下一条消息收到它。`,
  'pin.ended': ({ name }) => `已取消固定：${name}`,
  'pin.none': (_, { program }) => `本次会话没有固定任何内容。可以用“${program} pin <标签>”固定片段。`,
  'pin.not-pinned': ({ name }) => `“${name}”没有被固定。pin 命令会列出已固定的内容及其编号。`,
  'pin.too-many': ({ max }) => `一个会话最多固定 ${max} 项，请先取消一项。`,
  'pin.too-long': ({ tag, max }) => `#${tag} 超过固定内容的上限（${max} 个字符）。请缩短。`,
  'pin.runs': ({ tag }) => `#${tag} 会运行命令，因此不能固定。请直接在消息中使用它。`,
  'pin.has-diff': ({ tag }) => `#${tag} 包含 git diff，因此不能固定。请直接在消息中使用它。`,
  'pin.not-allowed': ({ tag }) => `#${tag} 要读取一个你还没有批准的文件。请先在消息中发送一次并批准。`,
  'pin.gone': ({ tag }) => `#${tag} 已不存在，因此这个固定不再生效。`,
  'pin.in-no-file': '固定在本次会话中，不写入规则文件',
  'pin.notice': ({ names }) => `已固定：${names.join('、')}`,
}
