import type { Language } from './message.ts'

export function getSystemLanguage(): Language {
  // Every `Intl` class resolves the system locale. `PluralRules` does so without loading a large data table.
  return new Intl.PluralRules().resolvedOptions().locale.startsWith('zh') ? 'zh' : 'en'
}
