import { formatGuardKind, type Guard } from '../core/rules/guard.ts'
import type { Translator } from '../i18n/page/index.ts'

export const formatGuards = (guards: readonly Guard[], t: Translator): string =>
  guards.map((guard) => `${t(formatGuardKind(guard))}: ${guard.pattern}`).join(' · ')
