// The guards and the paths that a user sets on a rule.
import z from '@deepseek-ai/schemastery'
import { formatGuardKind, type Guard } from '../../core/rules/guard.ts'
import type { RuleScope } from '../../core/rules/rule.ts'
import { validateGlob } from '../../formats/globs.ts'
import { validateGuard } from '../../formats/guards/pattern.ts'
import { readGuardComments } from '../../formats/rules/guard-comments.ts'
import type { RuleComments } from '../../formats/rules/rule-comments.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'

export interface RuleConditions {
  guards?: Guard[] | undefined
  paths?: string[] | undefined
}

export const GUARDS_SCHEMA: z<Guard[]> = z.array(
  z.object({
    action: z.union(['deny', 'ask'] as const).required(),
    target: z.union(['command', 'write'] as const).required(),
    pattern: z.string().required(),
  }),
)

export const PATHS_SCHEMA = z.array(z.string())

export const formatGuard = (guard: Guard): string => `${formatGuardKind(guard)} "${guard.pattern}"`

export function describeConditions({ guards = [], paths = [] }: RuleConditions): LocalizedMessage[] {
  return [
    ...(guards.length > 0 ? [createMessage('rule.guards', { guards: guards.map(formatGuard) })] : []),
    ...(paths.length > 0 ? [createMessage('rule.paths', { paths })] : []),
  ]
}

export const listRuleGuards = (rule: { text?: string; comments?: RuleComments | undefined } | undefined): Guard[] =>
  readGuardComments(rule?.comments).guards

/** Returns the members of `guards` that are not in `otherGuards`. */
export function subtractGuards(guards: readonly Guard[], otherGuards: readonly Guard[]): Guard[] {
  const keys = new Set(otherGuards.map(formatGuard))
  return guards.filter((guard) => !keys.has(formatGuard(guard)))
}

/** Merges two lists. For the same target and pattern, the action in `addedGuards` wins. */
export function mergeGuards(guards: readonly Guard[], addedGuards: readonly Guard[]): Guard[] {
  return [...new Map([...guards, ...addedGuards].map((guard) => [`${guard.target} ${guard.pattern}`, guard])).values()]
}

/** Throws unless `guards` and `paths` are valid, and can be stored together in `scope`. */
export function assertConditionsValid({ guards = [], paths = [] }: RuleConditions, scope?: RuleScope): void {
  const reason = [...guards.map(validateGuard), ...paths.map(validateGlob)].find(Boolean)
  if (reason) throw new StenoError('usage', reason)
  if (paths.length > 0 && guards.length > 0) throw new StenoError('refused', createMessage('rule.paths-with-guard'))
  if (paths.length > 0 && scope === 'local') throw new StenoError('refused', createMessage('rule.paths-with-local'))
}
