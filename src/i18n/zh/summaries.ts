import { isKnownField, TERM_FIELD_KEYS } from '../../core/glossaries/terms.ts'
import { truncateText } from '../../core/text.ts'
import type { SUMMARIES_EN } from '../en/summaries.ts'
import type { Translation } from '../template.ts'
import { SETTINGS_LABELS_ZH } from './page/settings.ts'

const quoteLabel = (key: string): string => `「${Reflect.get(SETTINGS_LABELS_ZH, key) ?? key}」`

export const SUMMARIES_ZH: Translation<typeof SUMMARIES_EN> = {
  'did.create-snippet': ({ tag }) => `新建 #${tag}`,
  'did.edit-snippet': ({ tag }) => `编辑 #${tag}`,
  'did.rename-snippet': ({ oldTag, tag }) => `把 #${oldTag} 改名为 #${tag}`,
  'did.create-term': ({ name }) => `新建术语 ${name}`,
  'did.edit-term': ({ name }) => `编辑术语 ${name}`,
  'did.rename-term': ({ oldName, name }) => `把术语 ${oldName} 改名为 ${name}`,
  'did.create-glossary': ({ name }) => `新建术语表 ${name}`,
  'did.edit-glossary': ({ name }) => `编辑术语表 ${name}`,
  'did.rename-glossary': ({ oldName, name }) => `把术语表 ${oldName} 改名为 ${name}`,
  'did.add-rule': ({ rule }) => `添加规则：${rule}`,
  'did.edit-rule': ({ oldRule, rule }) => `编辑规则：${oldRule} → ${rule}`,
  'did.change-option': ({ key, oldValue, newValue }) => `修改${quoteLabel(key)}：${oldValue} → ${newValue}`,
  'did.add-option-items': ({ key, items }) => `在${quoteLabel(key)}中添加：${items}`,
  'did.remove-option-items': ({ key, items }) => `从${quoteLabel(key)}中移除：${items}`,
  'did.save-snippet': ({ tag }) => `保存 #${tag}`,
  'did.move-snippet': ({ tag }) => `移动 #${tag}`,
  'did.remove-snippet': ({ tag }) => `删除 #${tag}`,
  'did.create-library': ({ name }) => `新建片段库 ${name}`,
  'did.save-term': ({ name }) => `保存术语 ${name}`,
  'did.remove-term': ({ name }) => `删除术语 ${name}`,
  'did.mute-term': ({ name }) => `静音术语 ${name}`,
  'did.unmute-term': ({ name }) => `取消静音术语 ${name}`,
  'did.set-up-glossary': ({ name }) => `设置术语表 ${name}`,
  'did.save-rule': ({ rule }) => `保存规则：${rule}`,
  'did.move-rule': ({ rule }) => `移动规则：${rule}`,
  'did.remove-rule': ({ rule }) => `删除规则：${rule}`,
  'did.edit-source': '编辑文件',
  'did.set-option': ({ key }) => `设置${quoteLabel(key)}`,
  'did.reset-option': ({ key }) => `重置${quoteLabel(key)}`,
  'did.reset-options': '重置所有选项',
  'did.init': '初始化',
  'did.renew-starters': '更新入门片段',
  'did.import': ({ tools }) => `从 ${tools} 导入`,
  'did.other': ({ text }) => text,
  'did.undo': ({ summary }) => `撤销“${summary}”`,
  'did.redo': ({ summary }) => `重做“${summary}”`,

  'option.on': '开',
  'option.off': '关',
  'option.unset': '未设置',
  'option.list': ({ items }) => truncateText(items.join('、'), 200),
  'option.term-fields': ({ ids }) =>
    truncateText(ids.map((id) => (isKnownField(id) ? TERM_FIELD_KEYS[id][1] : id)).join('、'), 200),
}
