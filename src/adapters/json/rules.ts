import type { Guard } from '../../core/rules/guard.ts'
import type { testGuards } from '../../operations/rules/guards.ts'
import type { addRule, editRule, ListedRule, listRules } from '../../operations/rules/rules.ts'
import { type DiagnosticJson, type MessageText, type OperationResult, pickKeys, toDiagnosticJson } from './mapping.ts'

interface GuardJson {
  action: 'deny' | 'ask'
  target: 'command' | 'write'
  pattern: string
}

const toGuardJson = (guard: Guard): GuardJson => pickKeys(guard, 'action', 'target', 'pattern')

const toGuardsField = (guards: readonly Guard[]): { guards?: GuardJson[] } =>
  guards.length > 0 ? { guards: guards.map(toGuardJson) } : {}

export interface RuleJson {
  number: number
  scope: 'project' | 'local' | 'global'
  file: string
  line: number
  text: string
  /** Present only for a pack's rule. */
  pack?: string
  /** Present only for a rule with guards. */
  guards?: GuardJson[]
  /** This key and the next two are present only for a scoped rule. */
  paths?: string[]
  mode?: 'paths' | 'always' | 'description'
  source?: string | undefined
  /** Present for a scoped rule, and for a guarded rule outside Steno's section. */
  writable?: boolean
}

export const toRuleJson = (rule: ListedRule): RuleJson => ({
  ...pickKeys(rule, 'number', 'scope', 'file', 'line', 'text'),
  ...(rule.pack !== undefined && { pack: rule.pack }),
  ...toGuardsField(rule.guards),
  ...(rule.isManual && { writable: false }),
  ...(rule.scoped && { ...pickKeys(rule.scoped, 'paths', 'mode', 'source'), writable: rule.scoped.isWritable }),
})

export interface RuleListJson {
  rules: RuleJson[]
  problems: MessageText[]
}

export const toRuleListJson = (result: OperationResult<typeof listRules>): RuleListJson => ({
  rules: result.rules.map(toRuleJson),
  problems: result.diagnostics,
})

export interface SavedRuleJson {
  rule: string
  file: string
  action: 'added' | 'replaced' | 'duplicate'
  warnings: MessageText[]
  guards?: GuardJson[]
  paths?: string[]
}

export const toSavedRuleJson = (result: OperationResult<typeof addRule>): SavedRuleJson => ({
  ...pickKeys(result, 'rule', 'file', 'action', 'warnings'),
  ...toGuardsField(result.guards),
  ...(result.paths.length > 0 && { paths: result.paths }),
})

export interface EditedRuleJson extends SavedRuleJson {
  previous: RuleJson
}

export const toEditedRuleJson = (result: OperationResult<typeof editRule>): EditedRuleJson => ({
  ...toSavedRuleJson(result),
  previous: toRuleJson(result.previous),
})

export interface RuleTestJson {
  action: 'allow' | 'deny' | 'ask'
  guard: (GuardJson & { rule: string; file: string; line: number }) | null
  problems: DiagnosticJson[]
}

export const toRuleTestJson = ({ guard, diagnostics }: OperationResult<typeof testGuards>): RuleTestJson => ({
  action: guard?.action ?? 'allow',
  guard: guard ? { ...toGuardJson(guard), ...pickKeys(guard, 'rule', 'file', 'line') } : null,
  problems: diagnostics.map(toDiagnosticJson),
})
