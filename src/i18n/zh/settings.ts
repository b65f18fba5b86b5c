import { quoteExcerpt } from '../../core/text.ts'
import type { SETTINGS_EN } from '../en/settings.ts'
import type { Translation } from '../template.ts'

export const SETTINGS_ZH: Translation<typeof SETTINGS_EN> = {
  'value.missing': ({ key }) => `缺少 ${quoteExcerpt(key)}。请提供它的值。`,
  'value.no-provider': ({ provider, providers }) =>
    `dsh 中没有提供方 ${quoteExcerpt(provider)}，因此 Steno 不会建议规则或术语。请删除 "detect.provider"，或改为以下之一：${providers.join('、')}。`,
  'value.empty': ({ key }) => `${quoteExcerpt(key)} 不能为空。请提供它的值。`,
  'value.quoted': ({ key, got }) => `${quoteExcerpt(key)} 不能是字符串 ${got}。请去掉引号。`,
  'value.unquoted': ({ key, got }) => `${quoteExcerpt(key)} 必须是字符串，不能是 ${got}。请加上引号。`,
  'value.too-small': ({ key, min, got }) => `${quoteExcerpt(key)} 不能小于 ${min}，当前是 ${got}。`,
  'value.too-large': ({ key, max, got }) => `${quoteExcerpt(key)} 不能大于 ${max}，当前是 ${got}。`,
  'value.too-long': ({ key, length, max }) => `${quoteExcerpt(key)} 有 ${length} 个字符，上限是 ${max} 个。请缩短。`,
  'value.too-many': ({ key, count, max }) => `${quoteExcerpt(key)} 有 ${count} 项，上限是 ${max} 项。请删掉一些。`,
  'value.not-whole': ({ key, got }) => `${quoteExcerpt(key)} 必须是整数，不能是 ${got}。`,
  'value.not-number': ({ key, got }) => `${quoteExcerpt(key)} 必须是数字，不能是 ${got}。`,
  'value.not-text': ({ key, got }) => `${quoteExcerpt(key)} 必须是字符串，不能是 ${got}。`,
  'value.not-boolean': ({ key, got }) => `${quoteExcerpt(key)} 必须是 true 或 false，不能是 ${got}。`,
  'value.not-list': ({ key, got }) => `${quoteExcerpt(key)} 必须是列表，不能是 ${got}。请写成 ["one", "two"]。`,
  'value.not-object': ({ key, got }) => `${quoteExcerpt(key)} 必须是对象，不能是 ${got}。请写成 { "key": value }。`,
  'value.no-object': '值必须是对象。请写成 { "key": value }。',
  'value.not-choice': ({ key, got, choices }) => `${quoteExcerpt(key)} 不能是 ${got}。可选值：${choices.join('、')}。`,
  'value.invalid': ({ key, got }) => `${quoteExcerpt(key)} 不能是 ${got}。请换一个值。`,
  'config.invalid': ({ fault }) => `Steno 配置无效。${fault}`,
  'config.dotted-key': ({ name, group, key }) =>
    `${quoteExcerpt(name)} 不是 Steno 的设置项，已被忽略。请写成 "${group}": { "${key}": … }。`,
  'config.misspelt-key': ({ name, intended }) =>
    `${quoteExcerpt(name)} 不是 Steno 的设置项，已被忽略。请写成 "${intended}"。`,
  'config.unknown-key': ({ name, keys }) =>
    `${quoteExcerpt(name)} 不是 Steno 的设置项，已被忽略。可用的设置项：${keys.join('、')}。`,
  'json.invalid': ({ fault }) => `文件不是有效的 JSON。${fault}`,
  'json.symbol': '这一行有 JSON 不允许的单词或符号。请用半角双引号括起文本，并使用半角标点。',
  'json.key': '这里缺少键。请写成 "key": value，并删除多余的逗号。',
  'json.value': '这里缺少值。请补上值，或删除这个键或多余的逗号。',
  'json.colon': '这里缺少冒号。请在键后面加上 ":"。',
  'json.comma': '缺少逗号。请在上一个值后面加上 ","。',
  'json.unclosed': '有引号、括号或注释没有闭合。请闭合它。',
  'json.extra': '最后的 "}" 后面还有内容。请删除它，或移到花括号里面。',
  'json.number': '这里的数字不完整。请写成 8 或 0.5 这样的形式。',
  'json.escape': '这里的字符串含有 JSON 不允许的反斜杠或控制字符。请把 "\\" 写成 "\\\\"，把制表符写成 "\\t"。',
  'json.not-object': '文件内容不是 JSON 对象。请写成 { "key": value }。',
  'config.repeated-key': ({ key }) => `"${key}" 设置了两次，以这一处为准。请删除另一处。`,
  'config.bad-value': ({ fault, key }) => `${fault}请改正或删除 "${key}"。`,
  'config.edit-repeated-key': ({ key }) => `"${key}" 设置了两次，无法修改。请删除其中一处。`,
}
