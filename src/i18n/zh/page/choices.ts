import type { CHOICE_LABELS_EN } from '../../en/page/choices.ts'
import type { Translation } from '../../template.ts'

export const CHOICE_LABELS_ZH: Translation<typeof CHOICE_LABELS_EN> = {
  project: '当前项目',
  local: '仅自己',
  global: '全局',
  session: '仅本次会话',
  replace: '替换相似的规则',
  move: '移到全局',
  stay: '保持不变',
  askMove: '当前项目已有这条规则，要改为全局使用吗？',
  ruleExists: ({ file }) => `${file} 中已有这条规则。`,
  savedAs: ({ text }) => `将保存为：${text}`,
  similarRuleExists: ({ rule }) => `已有一条相似的规则：“${rule}”`,
  edit: '编辑后保存…',
  skip: '跳过',
  askRule: '保存为规则吗？',
  askTerm: '把这个术语加入术语表吗？',
  askSnippet: '保存为片段吗？',
  askEdit: '请输入要保存的内容',
  askSecret: '这可能是密钥，要放弃保存吗？',
  keepOut: '不保存',
  notSecret: '这不是密钥',
  saveNotSecret: '这不是密钥，保存',
  secretInDraft: '这条消息含有疑似密钥。发送后 dsh 会把它记入日志，新版 dsh 默认会上传日志。',
  unignored: 'git 未忽略此文件',
}
