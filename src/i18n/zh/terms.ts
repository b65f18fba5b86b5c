import { quoteExcerpt } from '../../core/text.ts'
import type { TERMS_EN } from '../en/terms.ts'
import type { Translation } from '../template.ts'

export const TERMS_ZH: Translation<typeof TERMS_EN> = {
  'term.created': ({ name, file }) => `已在 ${file} 中创建 ${quoteExcerpt(name)}。`,
  'term.updated': ({ name, file }) => `已更新 ${file} 中的 ${quoteExcerpt(name)}。`,
  'term.unchanged': ({ name, file }) => `没有改动：${file} 中的 ${quoteExcerpt(name)} 已经是这些值。`,
  'term.removed': ({ name, file }) => `已从 ${file} 中删除 ${quoteExcerpt(name)}。`,
  'term.not-found': ({ name, near }) =>
    `没有术语 ${quoteExcerpt(name)}。${near.length > 0 ? `相近的名称：${near.map(quoteExcerpt).join('、')}。` : ''}`,
  'term.projects-own': ({ name, file }, { selectAdvice }) =>
    `${quoteExcerpt(name)} 属于项目，位于 ${file}。${selectAdvice('请在项目的术语表里修改或删除它。', { command: '要修改或删除项目里的，请加上 --project；要建一个自己的供其他项目使用，请在 term add 命令后加上 --glossary general。', model: '要修改项目里的，请传入 project: true；要建个人术语，请传入 glossary: "general"。' })}`,
  'term.taken': ({ name, file }) => `${file} 里已经有 ${quoteExcerpt(name)} 了。请换一个名称。`,
  'term.name-length': ({ length, limit }) => `术语名称的长度应为 1 到 ${limit} 个字符，当前是 ${length} 个。`,
  'term.bad-key': ({ key }) => `${quoteExcerpt(key)} 不能用作字段名。请以文字或数字开头，并且不要包含冒号。`,
  'term.bad-status': ({ value, statuses }) => `${quoteExcerpt(value)} 不是有效的状态。可选值：${statuses.join('、')}。`,
  'term.not-here': ({ file }) => `术语表 ${file} 在当前目录下不生效。`,
  'term.none': (_, { program }) => `这里还没有生效的术语。可以用“${program} term add”添加。`,
  'term.look-up-only': ({ names }) => `${names}（仅供查询）`,
  'term.names-muted': ({ names }) => `${names}（已静音）`,
  'term.muted': ({ name }, { program }) =>
    `${quoteExcerpt(name)} 已在你的所有项目中静音。可以用“${program} term unmute”恢复。`,
  'term.unmuted': ({ name }) => `${quoteExcerpt(name)} 现在没有静音。`,
  'term.session-muted': '当前会话中的所有术语仍处于静音状态。',
  'term.general-reserved': '“general”是通用术语表的名称，请换一个。',
  'layer.project': '项目',
  'layer.task': '任务',
  'layer.general': '通用',
  'switch.paused': '已暂停：当前会话中的 #标签 将原样发送。',
  'switch.resumed': '已恢复：#标签 会重新展开。',
  'switch.muted': '已静音：当前会话不再解释术语。',
  'switch.unmuted': '已取消静音：会继续解释术语。',
  'switch.follow': ({ glossary }) => `当前会话中，${quoteExcerpt(glossary)} 按它绑定的工作区生效。`,
  'switch.on': ({ glossary }) => `当前会话中，${quoteExcerpt(glossary)} 已开启。`,
  'switch.off': ({ glossary }) => `当前会话中，${quoteExcerpt(glossary)} 已关闭。`,
  'switch.no-glossary': ({ name, names }) =>
    `没有任务术语表 ${quoteExcerpt(name)}。现有的：${names.join('、') || '无'}。`,
  'switch.no-session': (_, { selectAdvice }) =>
    `这个命令针对某一个 dsh 会话。请在那个会话里用 /steno 输入${selectAdvice('', { command: '，或加上 --session' })}。`,
  'term.is-alias': ({ name, holder }) =>
    `${quoteExcerpt(name)} 在这里是 ${quoteExcerpt(holder)} 的别名。请改为保存 ${quoteExcerpt(holder)}，或先去掉它的这个别名。`,
  'term.aliases-dropped': ({ names }) =>
    `这些别名已被替换，不再生效：${names.map(quoteExcerpt).join('、')}。如需保留，请把它们一并列出。`,
}
