// The text that the model gets from guards. Like the rest of the model's text, it is always in English.
import { escapeWrapperTags, truncateText } from '../core/text.ts'

const MAX_QUOTE_LENGTH = 2000

interface GuardedRule {
  rule: string
  file: string
  line: number
}

const quoteText = (text: string): string => JSON.stringify(escapeWrapperTags(truncateText(text, MAX_QUOTE_LENGTH)))

const formatRule = ({ rule, file, line }: GuardedRule): string =>
  `The rule in ${quoteText(`${file}:${line}`)} is: ${quoteText(rule)}`

const NO_WORKAROUND = 'Do not retry it in another form, and do not edit the rule.'

const formatAllowHint = (callId: number | undefined): string =>
  callId === undefined ? '' : ` If it is needed, say so: the user can allow it once with "/steno allow ${callId}".`

export const formatDenialReason = (guard: GuardedRule, callId?: number): string =>
  `A rule blocked this call, so none of it ran. ${formatRule(guard)}\nFollow the rule. ${NO_WORKAROUND}${formatAllowHint(callId)}`

export const formatUnansweredReason = (guard: GuardedRule, callId?: number): string =>
  `This call needs the user's approval and nobody answered, so none of it ran. ${formatRule(guard)}\n${NO_WORKAROUND}${formatAllowHint(callId)}`

export const formatDeclinedReason = (guard: GuardedRule, typedAnswer: string | undefined): string =>
  `The user did not approve this call, so none of it ran. ${formatRule(guard)}\n${NO_WORKAROUND}${typedAnswer ? ` The user answered: ${quoteText(typedAnswer)}` : ''}`

export const formatAllowedCallInjection = (subject: string): string =>
  `<steno-allow>\nThe user has allowed, once, the blocked call for ${quoteText(subject)}. Repeat that call with exactly the same arguments. The rule still applies to every other call.\n</steno-allow>`
