import { resolve } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { type ActiveGuard, parseGuardedRules } from '../../formats/rules/guarded-rules.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { expandTilde } from '../../store/fs/paths.ts'
import type { Operation } from '../operation.ts'
import { GuardSet } from './guard-set.ts'
import { listUniqueTargets, loadRuleTargets, type RuleTarget } from './targets.ts'

const parseTargetGuards = memoizeByIdentity(({ content, path }: RuleTarget) => parseGuardedRules(content.source, path))

export const listGuards = (targets: readonly RuleTarget[]): ActiveGuard[] =>
  listUniqueTargets(targets).flatMap((target) => parseTargetGuards(target).guards)

/** Reports each guard of `targets` that is not enforced because it is invalid. */
export function lintGuards(targets: readonly RuleTarget[]): Diagnostic[] {
  return listUniqueTargets(targets).flatMap((target) => parseTargetGuards(target).diagnostics)
}

/** Returns `undefined` if `targets` have no guard. */
export function createGuardSet(targets: readonly RuleTarget[]): GuardSet | undefined {
  const guards = listGuards(targets)
  const globalGuards = listGuards(targets.filter(({ scope }) => scope === 'global'))
  return targets[0] && guards.length > 0 ? new GuardSet(targets[0].root, guards, globalGuards) : undefined
}

/** Finds the guard that would stop `command`, or a write to `path`. It runs and writes nothing. */
export const testGuards: Operation<
  { command?: string | undefined; path?: string | undefined },
  { guard: ActiveGuard | undefined; diagnostics: Diagnostic[] }
> = {
  input: z.object({ command: z.string(), path: z.string() }),
  async run(workspace, { command, path }, context) {
    const targets = await loadRuleTargets(workspace, context)
    const writePaths = path === undefined ? [] : [resolve(workspace.paths.cwd, expandTilde(path))]
    const call = { command, directory: workspace.paths.cwd, writePaths }
    return { guard: createGuardSet(targets)?.findGuard(call), diagnostics: lintGuards(targets) }
  },
}
