import { quoteExcerpt } from '../../core/text.ts'
import type { CODEX_EN } from '../en/codex.ts'
import type { Translation } from '../template.ts'

export const CODEX_ZH: Translation<typeof CODEX_EN> = {
  'codex.not-started': (_, { program }) => `Steno 未能运行。请运行 ${program} connect codex 修复。`,
  'codex.hooks-untrusted': ({ events }) =>
    `在你信任之前，Codex 会跳过这些钩子：${events.join('、')}。请重启 Codex 并按提示审查，或在 /hooks 中审查。`,
  'codex.hooks-disabled': ({ events }) => `这些钩子已被禁用：${events.join('、')}。请在 Codex 中用 /hooks 启用。`,
  'codex.feature-disabled': ({ file, key }) => `${file} 禁用了所有钩子。请从 [features] 中删除“${key} = false”。`,
  'codex.not-strict-json':
    '这个文件不是严格的 JSON，Codex 会忽略它。请删除注释和末尾多余的逗号，并保存为不带 BOM 的格式。',
  'codex.unknown-key': ({ key }) =>
    `这个文件含有顶层键 ${quoteExcerpt(key)}，Codex 会忽略它。顶层只允许 "hooks" 和 "description"。`,
  'codex.hooks-moved': 'Codex 按位置识别钩子，因此会请你重新信任排在后面的钩子。',
}
