import { truncateText } from '../core/text.ts'

/** Formats `names` as `#a, #b`. */
export const formatTagList = (names: readonly string[], separator: string): string =>
  truncateText(names.map((name) => `#${name}`).join(separator), 400)

/** Formats `names` as `{{a}}, {{b}}`. */
export const formatPlaceholderList = (names: readonly string[], separator: string): string =>
  truncateText(names.map((name) => `{{${name}}}`).join(separator), 200)
