import type { SnippetVar } from '../../core/snippets/vars.ts'
import { quoteExcerpt } from '../../core/text.ts'
import { SETTINGS_LABELS_EN } from './page/settings.ts'

/** Validation errors of the vars in the snippet form. */
export const VAR_FIELDS_EN = {
  'var-field.invalid': ({
    number,
    name,
    field,
    reason,
  }: {
    number: number
    name: string
    field: keyof SnippetVar
    reason: string
  }) => `Var ${name ? quoteExcerpt(name) : number}, field "${SETTINGS_LABELS_EN[`var.${field}`]}": ${reason}`,
  'var-field.empty': 'This field is required.',
  'var-field.bad-name': ({ max }: { max: number }) => `Use at most ${max} letters, digits, "_", "-" and ".".`,
  'var-field.same-name': ({ name }: { name: string }) =>
    `It conflicts with the var ${quoteExcerpt(name)}. Rename or remove one.`,
  'var-field.var-count': ({ max }: { max: number }) => `A snippet may have at most ${max} vars.`,
  'var-field.too-long': ({ max }: { max: number }) => `Use at most ${max} characters.`,
  'var-field.control-character': 'It contains a control character. Remove it.',
  'var-field.choice-count': ({ max }: { max: number }) => `Enter from 1 to ${max} choices.`,
  'var-field.no-label': 'A choice has a text but no label. Enter a label, or remove the choice.',
  'var-field.same-choice': ({ label }: { label: string }) => `${quoteExcerpt(label)} is listed twice. Remove one.`,
  'var-field.bad-exclude': ({ max }: { max: number }) =>
    `Enter at most ${max} patterns, with no braces and no leading "!".`,
  'var-field.bad-timeout': ({ max }: { max: number }) => `Enter a number of seconds above 0 and up to ${max}.`,
}
