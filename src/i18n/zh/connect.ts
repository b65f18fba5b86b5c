import { quoteExcerpt } from '../../core/text.ts'
import type { CONNECT_EN } from '../en/connect.ts'
import type { Translation } from '../template.ts'

export const CONNECT_ZH: Translation<typeof CONNECT_EN> = {
  'connect.help': '把 Steno 接入 Claude Code、Codex 或 opencode；不带参数时列出它们的状态',
  'connect.help-disconnect': '从其他智能体中移除 Steno',
  'connect.needs-terminal': '这是终端命令。请在终端中运行“dsh-steno connect”或“dsh-steno disconnect <智能体>”。',
  'connect.unknown-agent': ({ name, similarId, ids }) =>
    `Steno 无法接入 ${quoteExcerpt(name)}。${similarId && `你是指“${similarId}”吗？`}请指定其中一个智能体：${ids.join('、')}。`,
  'connect.created': ({ file }) => `已创建 ${file}`,
  'connect.changed': ({ file }) => `已修改 ${file}`,
  'connect.deleted': ({ file }) => `已删除 ${file}`,
  'connect.unchanged': '没有需要修改的文件。',
  'connect.external-file': '这个文件不是 Steno 写入的，因此不会被覆盖。请先移走它，再重新接入。',
  'connect.restart': ({ title }) => `重启 ${title} 后生效。`,
  'connect.disconnected': ({ title }) => `${title}：未接入。`,
  'connect.not-found': ({ title }) => `${title}：未找到。`,
  'connect.install-agent': ({ title }) => `PATH 中没有 ${title}，此前也没有它的配置目录。安装后接入即可生效。`,
  'connect.state-connected': ({ title }) => `${title}：已接入。`,
  'connect.state-disconnected': ({ id, title }, { program }) => `${title}：未接入。请运行“${program} connect ${id}”。`,
  'connect.state-outdated': ({ id, title }, { program }) =>
    `${title}：接入配置已过期。请重新运行“${program} connect ${id}”。`,
  'connect.state-awaiting-approval': ({ title }) => `${title}：已配置，等待你批准。`,
  'connect.state-disabled': ({ title }) => `${title}：已配置，但在它的设置中被禁用。`,
  'connect.state-unknown': ({ title }) => `${title}：无法读取它的设置。`,
  'connect.expected-object': ({ key }) => `${quoteExcerpt(key)} 的值必须是对象。请写成 { … }，或删除这个键。`,
  'connect.expected-array': ({ key }) => `${quoteExcerpt(key)} 的值必须是数组。请写成 [ … ]，或删除这个键。`,
}
