import { APPROVAL_LABELS_EN } from './approvals.ts'
import { CHOICE_LABELS_EN } from './choices.ts'
import { COMPOSER_LABELS_EN } from './composer.ts'
import { HABIT_LABELS_EN } from './habits.ts'
import { SETTINGS_LABELS_EN } from './settings.ts'
import { SOURCE_LABELS_EN } from './sources.ts'
import { USAGE_LABELS_EN } from './usage.ts'

/** The English page labels, by key. */
export const PAGE_EN = {
  ...APPROVAL_LABELS_EN,
  ...CHOICE_LABELS_EN,
  ...COMPOSER_LABELS_EN,
  ...HABIT_LABELS_EN,
  ...SETTINGS_LABELS_EN,
  ...SOURCE_LABELS_EN,
  ...USAGE_LABELS_EN,
}
