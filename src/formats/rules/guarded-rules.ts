import type { Guard } from '../../core/rules/guard.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { createMessage } from '../../i18n/message.ts'
import { readGuardComments } from './guard-comments.ts'
import { splitRuleComments } from './rule-comments.ts'
import { parseRuleBlocks } from './section.ts'

/** A valid guard, with the text and the location of its rule. */
export interface ActiveGuard extends Guard {
  rule: string
  file: string
  line: number
  /** The whole pattern, if `pattern` has only some of its alternatives. */
  declaredPattern?: string
}

/** It has the prefix of a guard comment. */
const SECTION_START_MARKER = /<!--[ \t]*steno ?[:：][ \t]*learned[ \t]+rules[ \t]*-->/gi

/** Removes each comment that contains another opener, which is how a guarded rule looks once it is commented out. */
const removeNestedComments = (comments: string): string =>
  comments
    .split(/(?<=-->)/)
    .filter((comment) => comment.indexOf('<!--') === comment.lastIndexOf('<!--'))
    .join('')

/** Parses the guards of a rule file. Its sections are ignored, so a hand-written rule outside them is enforced too. */
export function parseGuardedRules(source: string, file: string): { guards: ActiveGuard[]; diagnostics: Diagnostic[] } {
  const [guards, diagnostics]: [ActiveGuard[], Diagnostic[]] = [[], []]
  const items = source.includes('<!--') ? parseRuleBlocks(source.replace(SECTION_START_MARKER, '')) : []
  for (const { text: item, line } of items) {
    const { text: rule, comments } = splitRuleComments(item)
    const hasOnlyComments = !comments && item.startsWith('<!--')
    const commentText = hasOnlyComments ? item : comments ? comments.inline + comments.trailing : ''
    const parsed = readGuardComments({ inline: removeNestedComments(commentText), trailing: '' })
    for (const guard of parsed.guards)
      if (hasOnlyComments) parsed.errors.push(createMessage('enforce.no-rule'))
      else guards.push({ ...guard, rule, file, line })
    for (const message of parsed.errors) diagnostics.push({ severity: 'error', file, line, message })
  }
  return { guards, diagnostics }
}
