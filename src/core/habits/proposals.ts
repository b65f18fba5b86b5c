import {
  readJsonField,
  extractJsonObject,
  readScopeField,
  readTextField,
  type ProposedScope,
} from '../model-response.ts'
import { toValidTagName } from '../tags.ts'
import { foldText } from '../text.ts'
import { countDistinctDays, type PromptDigest } from './digest.ts'
import type { DigestLine } from './prompt-collector.ts'

/** Below this number of days, about half of a model's proposals are not useful. */
export const MIN_HABIT_DAYS = 4
const MAX_PROPOSALS = 5

/** A habit that the model proposed and that the cited digest lines support. */
export interface HabitProposal {
  kind: 'rule' | 'snippet' | 'term'
  /** A snippet's tag, or the term. */
  name: string
  text: string
  scope: ProposedScope
  citedLines: DigestLine[]
  days: number
}

function parseProposal(value: unknown, { lines }: PromptDigest): HabitProposal | undefined {
  const [kind, lineNumbers] = [readJsonField(value, 'kind'), readJsonField(value, 'lines')]
  if ((kind !== 'rule' && kind !== 'snippet' && kind !== 'term') || !Array.isArray(lineNumbers)) return undefined
  const [name, text] = [readTextField(value, 'name', 60), readTextField(value, 'text', 1000)]
  const referencedLines = lineNumbers.map((lineNumber) => lines[Number(lineNumber) - 1])
  if (text === '' || (kind !== 'rule' && name === '') || referencedLines.includes(undefined)) return undefined
  const citedLines = lines.filter(
    (line) => referencedLines.includes(line) && (kind !== 'term' || foldText(line.text).includes(foldText(name))),
  )
  const days = countDistinctDays(citedLines)
  if (days < MIN_HABIT_DAYS) return undefined
  return {
    kind,
    name: kind === 'snippet' ? toValidTagName(name) : name,
    text,
    scope: readScopeField(value),
    citedLines,
    days,
  }
}

/** Returns `undefined` if `response` has no `habits` array. */
export function parseHabitProposals(response: string, digest: PromptDigest): HabitProposal[] | undefined {
  const habits = readJsonField(extractJsonObject(response), 'habits')
  if (!Array.isArray(habits)) return undefined
  return habits.flatMap((habit: unknown) => parseProposal(habit, digest) ?? []).slice(0, MAX_PROPOSALS)
}
