import { join } from 'node:path'
import { createDigest } from '../../src/core/habits/digest.ts'
import { PromptCollector } from '../../src/core/habits/prompt-collector.ts'
import { MIN_HABIT_DAYS, parseHabitProposals } from '../../src/core/habits/proposals.ts'
import { HABITS_CALL_OPTIONS } from '../../src/operations/habits/send.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../../test/support/fixture.ts'
import { requestCompletion } from './endpoint.ts'

/**
 * Prints the precision and recall of the habit prompt on the labelled history, mixed with unlabelled messages. A
 * proposal is a true positive if most of its cited lines belong to one habit.
 */
export async function scoreHabits(endpoint: Parameters<typeof requestCompletion>[0]): Promise<void> {
  const readCaseLines = (name: string) =>
    readUtf8File(join(REPOSITORY_ROOT, 'test/cases', name))
      .trim()
      .split('\n')
  const labelledMessages = readCaseLines('habits.jsonl').map((line) => JSON.parse(line))
  const unlabelledTexts = [
    ...readCaseLines('everyday.txt'),
    ...readCaseLines('tasks.jsonl').map((line) => JSON.parse(line).text),
  ]
  const collector = new PromptCollector([])
  const history = [...labelledMessages, ...unlabelledTexts.map((text, index) => ({ text, day: 1 + (index % 28) }))]
  for (const [index, { text, day }] of history.entries())
    collector.add({ text, time: new Date(2026, 0, day, 8, index * 5).getTime() })
  const digest = createDigest(collector.listLines())
  const proposals = parseHabitProposals(
    await requestCompletion(endpoint, { ...HABITS_CALL_OPTIONS, input: digest.text }),
    digest,
  )
  if (!proposals) return console.log('Habits: the response could not be parsed')

  const habitByText = new Map<string, string>(labelledMessages.map(({ text, habit }) => [text, habit]))
  const expectedHabits = [...new Set(habitByText.values())].filter(Boolean)
  const foundHabits = proposals.flatMap(({ kind, text, citedLines }) => {
    const countCitations = (habit: string) => citedLines.filter((line) => habitByText.get(line.text) === habit).length
    const habit = expectedHabits.find(
      (candidate) => countCitations(candidate) >= MIN_HABIT_DAYS && countCitations(candidate) > citedLines.length / 2,
    )
    console.log(`${habit ? `found ${habit}` : 'false positive'}: ${kind}: ${text}`)
    return habit ?? []
  })
  console.log(
    `Habits: precision ${foundHabits.length}/${proposals.length}, recall ${new Set(foundHabits).size}/${expectedHabits.length}`,
  )
}
