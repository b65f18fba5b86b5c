import type { HABITS_EN } from '../en/habits.ts'
import type { Translation } from '../template.ts'

export const HABITS_ZH: Translation<typeof HABITS_EN> = {
  'habits.help': '在过去的会话中找出你反复说的话',
  'habits.needs-dsh': '这需要 dsh 的会话和模型。请在 dsh web 中发送 /steno habits。',
  'habits.no-model': 'dsh 没有可用的模型。请在“设置 → Steno → 选项”中选择一个。',
  'habits.ask-others': ({ tools }) => `也读取你在 ${tools.join(' 和 ')} 中输入过的内容吗？现在还不会发送任何内容。`,
  'habits.listing': '正在查找过去的会话…',
  'habits.reading': ({ done, total }) => `正在读取会话：${done} / ${total}…`,
  'habits.reading-file': ({ file }) => `正在读取 ${file}…`,
  'habits.asking': ({ model }) => `正在等待 ${model}…`,
  'habits.bad-sessions': ({ count }) => `有 ${count} 个会话 dsh 无法打开，其余的已读取。`,
  'habits.no-list': ({ cause }) => `dsh 无法列出会话，因此没有读取任何会话：${cause}`,
  'habits.bad-lines': ({ count, tool }) =>
    `这一行不是 ${tool} 的历史记录。共有 ${count} 行无法使用，其余的已读取，你不需要做任何处理。`,
  'habits.too-large': ({ max }) => `这个文件超过 ${max} MiB，因此没有读取。请把最早的记录移到别的文件。`,
  'habits.too-few-days': ({ days, min }) =>
    `至少需要 ${min} 天的消息才能看出习惯，目前只有 ${days} 天的可用消息。没有发送任何内容，请过些天再试。`,
  'habits.ask-send': ({ count, size, days, provider, model }) =>
    `把以下内容发送给 ${model}（${provider}）吗？共 ${count} 条消息，来自 ${days} 天，${size} 个字符。其中可能有个人信息，请先看一遍。`,
  'habits.ask-on-card': ({ ask }) => `${ask}“是”和“否”在内容的最下方。`,
  'habits.not-sent': '没有发送任何内容。',
  'habits.stopped': '已在模型回答之前停止。',
  'habits.digest-gone': '这份摘要已失效，因此没有发送。请重新开始。',
  'habits.call-failed': ({ cause }) => `模型没有回答：${cause}`,
  'habits.bad-answer': '无法解析模型的回答。请重试，或在“设置 → Steno → 选项”中换一个模型。',
  'habits.none': '没有发现新的习惯，这是正常的结果。',
  'habits.found': ({ count }) => `发现了 ${count} 个习惯。你选好范围之后才会保存。`,
  'habits.elsewhere': ({ root }) => `   它属于 ${root}，请在那个项目中处理。`,
  'habits.some-elsewhere': ({ root }) => `属于 ${root} 的建议在那个项目中等待处理。`,
}
