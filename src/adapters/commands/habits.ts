import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { findHabits } from '../../operations/habits/find.ts'
import type { HabitSuggestion } from '../../operations/habits/suggest.ts'
import { toHabitJson } from '../json/suggestions.ts'
import { type Command, createCommandRunner } from './command.ts'
import { describeSuggestion } from './rules.ts'

/** Formats `habit`. dsh logs the reply, so it quotes only examples that are already in dsh's log. */
function formatHabit(habit: HabitSuggestion): (string | LocalizedMessage)[] {
  const examples = habit.examples.filter(({ isExternal }) => !isExternal).map(({ text }) => `   > ${text}`)
  const { elsewhere: root } = habit
  return [describeSuggestion(habit), ...examples, ...(root ? [createMessage('habits.elsewhere', { root })] : [])]
}

export const HABITS_COMMAND: Command = {
  positionals: [],
  summary: createMessage('habits.help'),
  options: {},
  run: createCommandRunner(
    findHabits,
    () => ({}),
    ({ habits, notSentReason, warnings }) => ({
      lines: [
        ...habits.flatMap(formatHabit),
        notSentReason ?? createMessage(habits.length > 0 ? 'suggestion.how-to-answer' : 'habits.none'),
      ],
      notices: warnings,
      value: habits.map(toHabitJson),
    }),
  ),
}
