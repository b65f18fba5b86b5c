import type { USAGE_LABELS_EN } from '../../en/page/usage.ts'
import type { Translation } from '../../template.ts'

export const USAGE_LABELS_ZH: Translation<typeof USAGE_LABELS_EN> = {
  usage: '用量',
  scopedRules: '路径规则',
  guardList: '拦截条件',
  sortBy: '排序',
  byUses: '按次数',
  byTokens: '按累计 token',
  unusedOnly: '仅显示未使用',
  muteTerm: '静音',
}
