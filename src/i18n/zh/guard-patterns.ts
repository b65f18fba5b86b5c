import { quoteExcerpt } from '../../core/text.ts'
import type { GUARD_PATTERNS_EN } from '../en/guard-patterns.ts'
import type { Translation } from '../template.ts'

export const GUARD_PATTERNS_ZH: Translation<typeof GUARD_PATTERNS_EN> = {
  'pattern.empty': '模式为空，或其中有一个备选项为空。',
  'pattern.too-complex': ({ pattern }) =>
    `模式 ${quoteExcerpt(pattern)} 超出了限制：500 个字符、四个“**”，或一个名称里四个“*”。请把它拆成几条。`,
  'pattern.unclosed-brace': ({ pattern }) => `模式 ${quoteExcerpt(pattern)} 里的花括号不配对。`,
  'pattern.bad-path': ({ pattern }) =>
    `模式 ${quoteExcerpt(pattern)} 不是路径。请写成 src/generated/** 这样的通配模式。`,
  'pattern.bad-command': ({ pattern, character }) =>
    `模式 ${quoteExcerpt(pattern)} 不能包含 ${quoteExcerpt(character)}。它既不是 shell 代码，也不是正则表达式：请写出程序和它的参数，可以用 | 和 *，例如 npm install|i。`,
  'pattern.no-program': ({ pattern }) =>
    `模式 ${quoteExcerpt(pattern)} 以选项开头。请先写程序名；要匹配任意程序就写 *。`,
  'pattern.bad-kind': ({ kinds }) =>
    `这条注释不是有效的拦截条件。请在“steno:”后面写 ${kinds.join('、')} 之一，再写模式。`,
}
