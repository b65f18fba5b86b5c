import z from '@deepseek-ai/schemastery'
import type { ClassifierResult } from '../../core/rules/classifier.ts'
import { proposeGuards } from '../../core/rules/guard-proposals.ts'
import type { Guard } from '../../core/rules/guard.ts'
import { RULE_SCOPES } from '../../core/rules/rule.ts'
import { splitGlobs } from '../../formats/rules/glob-list.ts'
import { normalizeRuleText } from '../../formats/rules/rule-text.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { getSuggestionName, type SuggestionContent, type Suggestion } from '../../store/state/suggestions.ts'
import { findTermByName } from '../glossaries/terms.ts'
import { getVocabulary } from '../glossaries/vocabulary.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext } from '../request-context.ts'
import { assertConditionsValid, GUARDS_SCHEMA } from '../rules/conditions.ts'
import { prepareRuleText } from '../rules/expand-tags.ts'
import { requireSession } from '../sessions/switches.ts'
import type { Workspace } from '../workspace.ts'
import { acceptSuggestion, type SuggestionChoice, listSuggestionChoices } from './choices.ts'
import { listPendingSuggestions, resolveSuggestion } from './pending.ts'

/** Stores the rule and terms of a classifier result that meet the thresholds. Returns the added suggestions. */
export async function addDetectedSuggestions(
  workspace: Workspace,
  { rule, terms }: ClassifierResult,
  prompt: string,
  context: RequestContext,
): Promise<Suggestion[]> {
  const { suggestions } = workspace.runtime
  const { threshold, termSessions } = workspace.config.detect
  const origin = { said: prompt, session: requireSession(context).id, root: workspace.paths.root }
  const addedSuggestions: (Suggestion | undefined)[] = []
  if (rule && rule.confidence >= threshold) {
    const content = { kind: 'rule', text: normalizeRuleText(rule.text) } as const
    if ((await listSuggestionChoices(workspace, content, context)).existingFile === undefined)
      addedSuggestions.push(await suggestions.add({ ...origin, ...content, scope: rule.scope }))
  }
  for (const { name, meaning, defined: isDefined } of terms) {
    if (findTermByName(getVocabulary(workspace, context.session), name)) continue
    if (isDefined || (await suggestions.recordTermOccurrence(name, origin.session)) >= termSessions)
      addedSuggestions.push(
        await suggestions.add({ ...origin, kind: 'term', term: name, text: meaning, scope: 'global' }),
      )
  }
  return addedSuggestions.filter((suggestion) => suggestion !== undefined)
}

/** The user-visible fields of a suggestion. */
export type ListedSuggestion = SuggestionContent & Pick<Suggestion, 'id' | 'number' | 'scope' | 'toEdit' | 'days'>

export const toListedSuggestion = ({
  root: _,
  session: __,
  said: ___,
  ...visibleFields
}: Suggestion): ListedSuggestion => visibleFields

export const listSuggestions: Operation<object, ListedSuggestion[]> = {
  input: z.object({}),
  run: async (workspace, _, context) =>
    (await listPendingSuggestions(workspace, context)).map(toListedSuggestion).toSorted((a, b) => a.number - b.number),
}

export interface SuggestionAnswer {
  /** The suggestion's id or list number. */
  suggestion: string
  /** Defaults to the suggested scope. `stay` leaves a duplicate of the rule in its file. */
  choice?: SuggestionChoice['id'] | 'stay' | 'skip' | undefined
  /** For `replace`: the similar rule that was displayed. No other rule is replaced. */
  similar?: string | undefined
  /** The user's replacement for the suggested text. */
  text?: string | undefined
  /** For a rule: the guards that the user selected. */
  guards?: Guard[] | undefined
  /** For a rule: its globs, separated by commas. */
  paths?: string | undefined
}

export interface SuggestionAnswerResult {
  file: string | null
  message: LocalizedMessage
  warnings: LocalizedMessage[]
}

export const answerSuggestion: Operation<SuggestionAnswer, SuggestionAnswerResult> = {
  input: z.object({
    suggestion: z.string().required(),
    choice: z.union([...RULE_SCOPES, 'replace', 'move', 'session', 'stay', 'skip'] as const),
    similar: z.string(),
    text: z.string(),
    guards: GUARDS_SCHEMA,
    paths: z.string(),
  }),
  async run(workspace, input, context) {
    const pendingSuggestions = await listPendingSuggestions(workspace, context)
    const suggestion = pendingSuggestions.find(({ id, number }) => [id, String(number)].includes(input.suggestion))
    if (!suggestion)
      throw new StenoError('not-found', createMessage('suggestion.not-waiting', { suggestion: input.suggestion }))
    if (input.choice === 'skip') {
      await resolveSuggestion(workspace, suggestion, 'skipped')
      const text = getSuggestionName(suggestion) ?? suggestion.text
      return { file: null, message: createMessage('suggestion.skipped', { text }), warnings: [] }
    }
    const text = input.text ?? suggestion.text
    const content = {
      ...suggestion,
      text: suggestion.kind === 'rule' ? prepareRuleText(workspace, text, context) : text,
    }
    const conditions = { guards: input.guards, paths: splitGlobs(input.paths ?? '') }
    assertConditionsValid(conditions)
    const { choices, existingFile } = await listSuggestionChoices(workspace, content, context, conditions)
    const scope = input.choice ?? suggestion.scope
    const choice = choices.find(({ id, similar }) => id === scope && (input.similar ?? similar) === similar)
    if (!choice && existingFile !== undefined) {
      await resolveSuggestion(workspace, suggestion, 'known', existingFile)
      return { file: existingFile, message: createMessage('rule.known', { file: existingFile }), warnings: [] }
    }
    if (!choice && scope === 'replace') throw new StenoError('refused', createMessage('suggestion.no-similar-rule'))
    if (!choice)
      throw new StenoError(
        'refused',
        createMessage('suggestion.not-there', {
          scope,
          number: suggestion.number,
          scopes: choices.filter(({ isRefused }) => !isRefused).map(({ id }) => id),
        }),
      )
    const saved = await acceptSuggestion(workspace, content, choice, context, conditions)
    await resolveSuggestion(workspace, suggestion, saved.file === undefined ? 'pinned' : 'saved', saved.file)
    return { file: saved.file ?? null, message: saved.message, warnings: saved.warnings }
  },
}

export type SuggestionDetails = ListedSuggestion & {
  choices: SuggestionChoice[]
  examples: string[]
  proposedGuards: Guard[]
}

export async function getSuggestionDetails(
  workspace: Workspace,
  suggestion: Suggestion,
  context: RequestContext,
): Promise<SuggestionDetails> {
  const { choices } = await listSuggestionChoices(workspace, suggestion, context)
  return {
    ...toListedSuggestion(suggestion),
    choices,
    proposedGuards: suggestion.kind === 'rule' ? proposeGuards(suggestion.text) : [],
    examples: workspace.runtime.habitSearch.examples.getOrCreate(suggestion.id, () => []),
  }
}
