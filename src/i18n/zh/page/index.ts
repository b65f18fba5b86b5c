import { APPROVAL_LABELS_ZH } from './approvals.ts'
import { CHOICE_LABELS_ZH } from './choices.ts'
import { COMPOSER_LABELS_ZH } from './composer.ts'
import { HABIT_LABELS_ZH } from './habits.ts'
import { SETTINGS_LABELS_ZH } from './settings.ts'
import { SOURCE_LABELS_ZH } from './sources.ts'
import { USAGE_LABELS_ZH } from './usage.ts'

/** The Chinese page labels, by key. */
export const PAGE_ZH = {
  ...APPROVAL_LABELS_ZH,
  ...CHOICE_LABELS_ZH,
  ...COMPOSER_LABELS_ZH,
  ...HABIT_LABELS_ZH,
  ...SETTINGS_LABELS_ZH,
  ...SOURCE_LABELS_ZH,
  ...USAGE_LABELS_ZH,
}
