import type { LIVE_EN } from '../en/live.ts'
import type { Translation } from '../template.ts'

export const LIVE_ZH: Translation<typeof LIVE_EN> = {
  'live.stand-in-run': ({ what }) => `[命令输出：${what}]`,
  'live.stand-in-file': ({ what }) => `[文件：${what}]`,
  'live.stand-in-skill': ({ what }) => `[技能：${what}]`,
  'live.stand-in-diff': ({ what }) => `[${what}]`,
  'live.line': ({ line }) => `第 ${line} 行`,
  'live.masked': ({ what, count, locations }) =>
    `已遮盖“${what}”中的 ${count} 处密钥：${locations.join('、')}${count > locations.length ? '等' : ''}`,
  'live.timed-out': ({ what, seconds }) =>
    `命令“${what}”运行超过 ${seconds} 秒，已被终止。可以调大该变量的 timeout（最大 600）。`,
  'live.stopped': ({ what }) => `“${what}”已停止。`,
  'live.failed': ({ what, cause }) => `无法获取“${what}”：${cause}`,
  'live.not-text': ({ what }) => `“${what}”的内容不是 UTF-8 文本。`,
  'live.no-file': ({ what }) => `找不到文件“${what}”。`,
  'live.outside-project': ({ what }) => `没有读取“${what}”。项目的片段只能读取项目内、.git 之外的文件。`,
  'live.no-skill': ({ what }) => `dsh 中没有技能“${what}”。`,
  'live.skill-needs-dsh': ({ what }) => `技能“${what}”只能在 dsh 中加载。`,
  'live.no-service': ({ name }) => `这个 dsh 没有“${name}”服务。`,
  'live.not-allowed': ({ what }, { program, selectAdvice }) =>
    `还没有允许这个项目运行或读取“${what}”。${selectAdvice(`要允许，请运行 ${program} trust。`, { page: '要允许，请再发送一次这个标签，并选择“允许”。', model: '' })}`,
  'live.input-failed': ({ what }) => `已跳过“${what}”，因为它依赖的值获取失败。`,
  'live.too-many': ({ what, max }) => `已跳过“${what}”。一条消息最多获取 ${max} 个实时值。`,
  'live.cut': ({ what, max }) =>
    `“${what}”的内容超过 ${max} 个字符，中间部分已截断。可以用设置 maxValueChars 提高上限。`,
  'live.card-question': '这个项目的片段需要运行或读取以下内容。是否批准？',
  'live.card-run': '运行命令：',
  'live.card-file': '读取文件：',
  'live.card-diff': '读取 git diff：',
  'live.card-no': '不允许，直接发送',
  'live.card-yes': '允许',
  'live.card-yes-means': '只有这段文本改变时才会再次询问。',
  'live.session-not-loaded': 'dsh 还没有加载这个会话，暂时无法运行。发送一条消息即可加载。',
  'live.message-not-waiting': '这条消息已经发送或丢弃。',
  'live.allowed': '它可以运行和读取以下内容。其中任何一项改变后，都会再次询问。',
  'live.not-in-place': '这里有片段会在发送时运行命令或读取文件，因此无法就地展开。',
  'live.link-outside': ({ what }) =>
    `没有读取“${what}”，因为它通过链接指向项目之外或 .git 之内。如需读取，请写出该文件的真实路径。`,
}
