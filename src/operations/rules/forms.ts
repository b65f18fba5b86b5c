import { basename } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { proposeGuards } from '../../core/rules/guard-proposals.ts'
import type { Guard } from '../../core/rules/guard.ts'
import type { RuleScope } from '../../core/rules/rule.ts'
import { splitGlobs } from '../../formats/rules/glob-list.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage, diagnosticToMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { hashText } from '../../store/hash.ts'
import { type MutationResult, REQUIRED_STRING_SCHEMA, VERSION_SCHEMA } from '../files/file-editor.ts'
import type { Operation } from '../operation.ts'
import { lintPackSections } from '../packs/rules.ts'
import { listSuggestionChoices, type SuggestionChoice } from '../suggestions/choices.ts'
import { listPendingSuggestions } from '../suggestions/pending.ts'
import { type SuggestionDetails, getSuggestionDetails } from '../suggestions/review.ts'
import { GUARDS_SCHEMA, listRuleGuards } from './conditions.ts'
import { tryPrepareRuleText } from './expand-tags.ts'
import { lintGuards } from './guards.ts'
import { listManualRules } from './manual-rules.ts'
import { SCOPE_SCHEMA } from './rules.ts'
import { hashScopedRule, removeStoredRule, saveRule } from './save.ts'
import { listScopedRules } from './scoped.ts'
import { describeRuleTarget, loadRuleTargets } from './targets.ts'

interface RuleRow {
  text: string
  line: number
  guards: Guard[]
  paths?: string[]
  /** The file of a scoped rule. */
  scopedFile?: string
  /** The hash of a scoped rule, which takes the place of its group's `version`. */
  version?: string
}

export interface RuleGroup {
  scope: RuleScope
  file: string | LocalizedMessage
  rules: RuleRow[]
  /** The read-only rules. `pack` is the name of their pack or source, or the location of a manual rule. */
  packRules: (RuleRow & { pack: string; isManual?: true })[]
  /** The pack sections that are missing, outdated or edited, and the invalid guards. */
  packDiagnostics: Diagnostic[]
  diagnostic: Diagnostic | null
  version: string
}

export const listRuleGroups: Operation<
  object,
  { groups: RuleGroup[]; suggestions: SuggestionDetails[]; pendingCount: number }
> = {
  input: z.object({}),
  async run(workspace, _, context) {
    const scopedRules = listScopedRules(workspace)
    const listScopedRows = (scope: RuleScope, isWritable: boolean) =>
      scopedRules
        .filter((rule) => rule.scope === scope && rule.isWritable === isWritable)
        .map((rule) => ({
          text: rule.text,
          line: 1,
          guards: [],
          paths: rule.paths,
          scopedFile: rule.file,
          version: hashScopedRule(rule),
          pack: rule.source ?? rule.file,
        }))
    const groups = (await loadRuleTargets(workspace, context)).map((target): RuleGroup => ({
      scope: target.scope,
      file: describeRuleTarget({ ...target, diagnostic: undefined }),
      rules: [
        ...target.content.rules.map((rule) => ({ text: rule.text, line: rule.line, guards: listRuleGuards(rule) })),
        ...listScopedRows(target.scope, true),
      ],
      packRules: [
        ...target.packRules.map((rule) => ({
          text: rule.text,
          line: rule.line,
          pack: rule.pack,
          guards: listRuleGuards(rule),
        })),
        ...listScopedRows(target.scope, false),
        ...listManualRules(target).map((rule) => ({
          ...rule,
          pack: `${basename(target.path)}:${rule.line}`,
          isManual: true as const,
        })),
      ],
      packDiagnostics: [...lintPackSections(workspace, [target]), ...lintGuards([target])],
      diagnostic: target.diagnostic ?? null,
      version: hashText(target.content.source),
    }))
    const pendingSuggestions = await listPendingSuggestions(workspace, context)
    return {
      groups,
      pendingCount: pendingSuggestions.length,
      suggestions: await Promise.all(
        pendingSuggestions
          .slice(-5)
          .toReversed()
          .map((suggestion) => getSuggestionDetails(workspace, suggestion, context)),
      ),
    }
  },
}

export interface RulePreview {
  /** The text that was previewed. */
  input: string
  /** The text that would be saved. */
  text: string
  /** The reason that `input` cannot be saved. */
  error?: LocalizedMessage
  choices: SuggestionChoice[]
  existingFile: string | undefined
  proposedGuards: Guard[]
}

/** Returns what a form displays for the rule `text`: its saved form, any duplicate, and the choices. */
export const previewRule: Operation<{ text: string; paths?: string; isEnforced?: boolean }, RulePreview> = {
  input: z.object({ text: REQUIRED_STRING_SCHEMA, paths: z.string(), isEnforced: z.boolean() }),
  async run(workspace, input, context) {
    const { text, error } = tryPrepareRuleText(workspace, input.text, context)
    const proposedGuards = proposeGuards(text)
    const conditions = { guards: input.isEnforced ? proposedGuards : [], paths: splitGlobs(input.paths ?? '') }
    return {
      proposedGuards,
      input: input.text,
      text,
      ...(error && { error: 'code' in error ? error : diagnosticToMessage(error) }),
      ...(await listSuggestionChoices(workspace, { kind: 'rule', text }, context, conditions)),
    }
  },
}

export interface RuleFormInput {
  /** If omitted, the rule `oldText` is deleted. */
  text?: string
  scope: RuleScope
  oldText?: string
  oldLine?: number
  oldScope?: RuleScope
  /** The file of the rule `oldText`, if it is a scoped rule. */
  scopedFile?: string | undefined
  /** All guards of the rule. If omitted, they are unchanged. */
  guards?: Guard[] | undefined
  /** The rule's globs, separated by commas. If omitted, they are unchanged. */
  paths?: string | undefined
  version?: string
}

/** Adds, edits, moves or deletes a rule as a single change. */
export const saveRuleForm: Operation<RuleFormInput, MutationResult> = {
  input: z.object({
    text: z.string(),
    scope: SCOPE_SCHEMA.required(),
    oldText: z.string(),
    oldLine: z.natural(),
    oldScope: SCOPE_SCHEMA,
    scopedFile: z.string(),
    // An array defaults to `[]`, which would remove the guards.
    guards: z.union([GUARDS_SCHEMA]),
    paths: z.string(),
    version: VERSION_SCHEMA,
  }),
  async run(
    workspace,
    { text, scope, oldText, oldLine, oldScope = scope, scopedFile, guards, paths, version },
    context,
  ) {
    const oldRule =
      oldText === undefined ? undefined : { text: oldText, line: oldLine, scope: oldScope, scopedFile, version }
    const conditions = { guards, paths: paths === undefined ? undefined : splitGlobs(paths) }
    const replacesGuards = oldRule !== undefined && guards !== undefined
    if (text !== undefined)
      return saveRule(workspace, { text, scope, replaces: oldRule, replacesGuards, ...conditions }, context)
    if (oldRule) await removeStoredRule(workspace, oldRule, context)
    return { warnings: [] }
  },
}

/** Reverts the most recent skip of a suggestion. A skip changes no user file, so it has no history record. */
export const restoreSuggestion: Operation<{ suggestion: string }, MutationResult> = {
  input: z.object({ suggestion: REQUIRED_STRING_SCHEMA }),
  async run({ runtime }, { suggestion }) {
    if (!(await runtime.suggestions.unskip(suggestion)))
      throw new StenoError('not-found', createMessage('suggestion.skipped-since'))
    return { warnings: [] }
  },
}
