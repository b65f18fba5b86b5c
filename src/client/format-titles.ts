import type { LocalizedProps } from '../i18n/page/index.ts'
import type { ExternalFormat } from '../store/import/external-formats.ts'

const FORMAT_TITLES: Partial<Record<ExternalFormat, string>> = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  cursor: 'Cursor',
  copilot: 'Copilot',
  gemini: 'Gemini',
  skill: 'Agent Skills',
  steno: 'Steno',
}

/** Returns the product name for `format`. */
export const getFormatDisplayName = (format: ExternalFormat, t: LocalizedProps['t']): string =>
  format === 'glossary' ? t('glossary') : (FORMAT_TITLES[format] ?? format)
