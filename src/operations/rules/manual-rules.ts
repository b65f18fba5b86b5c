import type { Guard } from '../../core/rules/guard.ts'
import { parseGuardedRules } from '../../formats/rules/guarded-rules.ts'
import type { RuleTarget } from './targets.ts'

/** Lists the rules of `target` that have guards and are outside the sections that Steno manages. */
export function listManualRules({
  content,
  packRules,
  path,
}: RuleTarget): { text: string; line: number; guards: Guard[] }[] {
  const managedLines = new Set([...content.rules, ...packRules].map(({ line }) => line))
  const manualGuards = parseGuardedRules(content.source, path).guards.filter(({ line }) => !managedLines.has(line))
  return Array.from(
    Map.groupBy(manualGuards, ({ line }) => line),
    ([line, guards]) => ({
      text: guards[0]?.rule ?? '',
      line,
      guards: guards.map(({ action, target, pattern }) => ({ action, target, pattern })),
    }),
  )
}
