import type { HABIT_LABELS_EN } from '../../en/page/habits.ts'
import type { Translation } from '../../template.ts'

export const HABIT_LABELS_ZH: Translation<typeof HABIT_LABELS_EN> = {
  pinned: '本次会话已固定',
  pin: ({ name }) => `在本次会话中固定 #${name}`,
  unpin: ({ name }) => `取消固定 ${name}`,
  habits: '习惯',
  habitsHint: '在过去的会话中找出你反复说的话。发送之前会先给你看。',
  findHabits: '查找习惯',
  alsoRead: ({ tools }) => `也读取我在 ${tools} 中输入过的内容`,
  digest: '将要发送的内容',
  sendDigest: '发送',
  discardDigest: '不发送',
  stop: '停止',
  dayCount: ({ days }) => `有 ${days} 天说过`,
}
