import { hasSecret } from '../../core/secrets/secrets.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import type { RuleDecision } from '../../store/state/sessions.ts'

const OUTCOME_CODES = {
  editing: 'outcome.editing',
  pinned: 'outcome.pinned',
  skipped: 'outcome.skipped',
  saved: 'outcome.saved',
  known: 'outcome.known',
  refused: 'outcome.refused',
} as const

/** Formats the command that adds `rule`. For a shell, `rule` is single-quoted to prevent expansion. */
function formatAddRuleCommand(rule: string, surface: 'chat' | 'shell'): string {
  const subcommand = hasSecret(rule) ? 'rule add --not-secret' : 'rule add'
  if (surface === 'chat') return `/steno ${subcommand} -- ${rule}`
  // The command is printed on one line, so a newline is encoded as $'\n'.
  const quotedRule = rule.replaceAll("'", String.raw`'\''`).replaceAll('\n', String.raw`'$$'\n''`)
  return `dsh-steno ${subcommand} -- '${quotedRule}'`
}

/** Returns the user notice for a rule decision. `isLogged` is whether the prompt is in dsh's session log. */
export function describeRuleDecision(
  decision: RuleDecision,
  surface: 'chat' | 'shell',
  isLogged: boolean,
): LocalizedMessage {
  const { importNotices: notices } = decision
  const baseOutcome = describeOutcome(decision, surface, isLogged)
  const outcome = notices ? createMessage('rule-import.after-outcome', { outcome: baseOutcome, notices }) : baseOutcome
  return decision.isMasked ? createMessage('outcome.masked', { outcome }) : outcome
}

function describeOutcome(
  { outcome, text, detail }: RuleDecision,
  surface: 'chat' | 'shell',
  isLogged: boolean,
): LocalizedMessage {
  if (outcome === 'unanswered')
    return createMessage('outcome.unanswered', { command: formatAddRuleCommand(text, surface) })
  if (outcome === 'editing' || outcome === 'pinned' || outcome === 'skipped')
    return createMessage(OUTCOME_CODES[outcome])
  if (outcome === 'secret') return createMessage(isLogged ? 'outcome.secret-logged' : 'outcome.secret')
  if (outcome === 'doubt') {
    const program = surface === 'chat' ? '/steno' : 'dsh-steno'
    return createMessage(isLogged ? 'outcome.doubt-logged' : 'outcome.doubt', { program })
  }
  return createMessage(OUTCOME_CODES[outcome], { detail })
}
