import { quoteExcerpt } from '../../core/text.ts'
import type { VAR_FIELDS_EN } from '../en/var-fields.ts'
import type { Translation } from '../template.ts'
import { SETTINGS_LABELS_ZH } from './page/settings.ts'

export const VAR_FIELDS_ZH: Translation<typeof VAR_FIELDS_EN> = {
  'var-field.invalid': ({ number, name, field, reason }) =>
    `变量 ${name ? quoteExcerpt(name) : number} 的“${SETTINGS_LABELS_ZH[`var.${field}`]}”：${reason}`,
  'var-field.empty': '这一项必须填写。',
  'var-field.bad-name': ({ max }) => `只能使用文字、数字、“_”、“-”和“.”，最多 ${max} 个字符。`,
  'var-field.same-name': ({ name }) => `与变量 ${quoteExcerpt(name)} 重名。请给其中一个改名，或将其移除。`,
  'var-field.var-count': ({ max }) => `一个片段最多有 ${max} 个变量。`,
  'var-field.too-long': ({ max }) => `最多 ${max} 个字符。`,
  'var-field.control-character': '其中含有控制字符，请删除。',
  'var-field.choice-count': ({ max }) => `请填写 1 到 ${max} 个可选值。`,
  'var-field.no-label': '有一个可选值只有文本，没有名称。请填写名称，或将其移除。',
  'var-field.same-choice': ({ label }) => `${quoteExcerpt(label)} 出现了两次，请移除一个。`,
  'var-field.bad-exclude': ({ max }) => `最多 ${max} 个模式，不能含花括号，也不能以“!”开头。`,
  'var-field.bad-timeout': ({ max }) => `请填写大于 0、不超过 ${max} 的秒数。`,
}
