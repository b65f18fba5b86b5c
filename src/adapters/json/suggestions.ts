import type { HabitSuggestion } from '../../operations/habits/suggest.ts'
import type { ListedSuggestion, SuggestionAnswerResult } from '../../operations/suggestions/review.ts'
import { type MessageText, pickKeys } from './mapping.ts'

interface SuggestionFieldsJson {
  id: string
  number: number
  kind: 'rule' | 'term' | 'snippet'
  tag: string | undefined
  text: string
  scope: 'project' | 'global'
  toEdit: true | undefined
  days: number | undefined
}

export interface SuggestionJson extends SuggestionFieldsJson {
  /** Empty unless `kind` is `term`. */
  term: string
}

export const toSuggestionJson = (suggestion: ListedSuggestion): SuggestionJson => ({
  term: suggestion.kind === 'term' ? suggestion.term : '',
  ...pickKeys(suggestion, 'id', 'number', 'text', 'scope', 'toEdit', 'days', 'kind'),
  tag: suggestion.kind === 'snippet' ? suggestion.tag : undefined,
})

export interface HabitJson extends SuggestionFieldsJson {
  term: string | undefined
  elsewhere: string | undefined
}

export const toHabitJson = (habit: HabitSuggestion): HabitJson => ({
  kind: habit.kind,
  term: habit.kind === 'term' ? habit.term : undefined,
  tag: habit.kind === 'snippet' ? habit.tag : undefined,
  ...pickKeys(habit, 'text', 'scope', 'toEdit', 'days', 'id', 'number', 'elsewhere'),
})

export interface SuggestionAnswerJson {
  file: string | null
  message: MessageText
  warnings: MessageText[]
}

export const toSuggestionAnswerJson = (result: SuggestionAnswerResult): SuggestionAnswerJson =>
  pickKeys(result, 'file', 'message', 'warnings')
