// A guard is stored as a comment on its rule's list item: `<!-- steno: deny-command "npm install" -->`.
import { createGuard, formatGuardKind, type Guard, GUARD_KINDS } from '../../core/rules/guard.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { validateGuard } from '../guards/pattern.ts'
import type { RuleComments } from './rule-comments.ts'

/** Includes the whitespace before the comment. */
const STENO_COMMENT = /(?<!\s)\s*<!--\s*steno\s?[:：]([^]*?)-->/gi
const GUARD_TEXT = /^-*([a-z]+)[-_ ]([a-z]+)\s*[:：=]?\s*(.*)$/is
const QUOTED_TEXT = /^["'`“‘「](.*)["'`”’」]$/s

/** Returns the valid guards in `comments`, and a reason for each comment of Steno's that is not one. */
export function readGuardComments(comments: RuleComments | undefined): { guards: Guard[]; errors: LocalizedMessage[] } {
  const guards: Guard[] = []
  const errors: LocalizedMessage[] = []
  for (const [, text = ''] of comments ? (comments.inline + comments.trailing).matchAll(STENO_COMMENT) : []) {
    const [, action, target, pattern = ''] = GUARD_TEXT.exec(text.trim()) ?? []
    const kind = GUARD_KINDS.find((candidate) => candidate === `${action}-${target}`.toLowerCase())
    const guard = kind && createGuard(kind, pattern.replace(QUOTED_TEXT, '$1'))
    const error = guard ? validateGuard(guard) : createMessage('pattern.bad-kind', { kinds: [...GUARD_KINDS] })
    if (error) errors.push(error)
    else if (guard) guards.push(guard)
  }
  return { guards, errors }
}

export const formatGuardComment = (guard: Guard): string =>
  `<!-- steno: ${formatGuardKind(guard)} "${guard.pattern}" -->`

/** Returns `comments` with exactly the valid `guards`. Other comments, unparsable guards and unchanged ones stay. */
export function setGuardComments(
  comments: RuleComments | undefined,
  guards: readonly Guard[],
): RuleComments | undefined {
  const missingComments = new Set(guards.map(formatGuardComment))
  const removeOtherGuards = (text = ''): string =>
    text.replace(STENO_COMMENT, (comment) => {
      const [guard] = readGuardComments({ inline: comment, trailing: '' }).guards
      return !guard || missingComments.delete(formatGuardComment(guard)) ? comment : ''
    })
  const [retainedInline, trailing] = [removeOtherGuards(comments?.inline), removeOtherGuards(comments?.trailing)]
  const inline = [retainedInline, ...missingComments].join(' ')
  return inline === '' && trailing === '' ? undefined : { inline, trailing }
}
