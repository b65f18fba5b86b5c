import { proposeGuards } from '../core/rules/guard-proposals.ts'
import { detectSecrets } from '../core/secrets/secrets.ts'
import { toSingleLine } from '../core/text.ts'
import { validateGlob } from '../formats/globs.ts'
import { splitGlobs } from '../formats/rules/glob-list.ts'
import { StenoError } from '../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../i18n/message.ts'
import { PAGE_TRANSLATORS } from '../i18n/page/index.ts'
import { renderMessage } from '../i18n/render.ts'
import type { UserAnswer, UserQuestion } from '../operations/agent-host.ts'
import type { RequestContext } from '../operations/request-context.ts'
import { describeConditions, formatGuard, type RuleConditions } from '../operations/rules/conditions.ts'
import { prepareRuleText } from '../operations/rules/expand-tags.ts'
import { acceptSuggestion, type SuggestionChoice, listSuggestionChoices } from '../operations/suggestions/choices.ts'
import type { Workspace } from '../operations/workspace.ts'
import type { RuleDecision } from '../store/state/sessions.ts'
import { type SuggestionContent, formatSuggestion } from '../store/state/suggestions.ts'

/**
 * Quotes `text` for a question's Markdown detail. Text that looks like markup becomes code, so that it loads nothing.
 */
function quoteAsMarkdown(text: string): string {
  const fence = '`'.repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map((backticks) => backticks.length)))
  const lines = text
    .trim()
    .split(/\r\n?|\n/)
    .map(toSingleLine)
  if (lines.length > 1) return [fence.padEnd(3, '`'), ...lines, fence.padEnd(3, '`')].join('\n')
  const [line = ''] = lines
  return /[\\`*_[\]<>~&$|]|:\/\/|www\.|^[\d#+-]/.test(line) ? `> ${fence} ${line} ${fence}` : `> ${line}`
}

/** Asks for a rule's globs until they are valid. Returns `undefined` if nobody answers, and `[]` for an empty answer. */
async function askForPaths({ host, language, signal }: RequestContext, rule: string): Promise<string[] | undefined> {
  for (let error: LocalizedMessage | undefined; ;) {
    const question = renderMessage(createMessage('rule-card.ask-paths'), language)
    const detail = quoteAsMarkdown(error ? renderMessage(error, language) : rule)
    const answer = await host.askUser?.({ question, detail }, signal)
    if (!answer) return undefined
    const paths = splitGlobs(answer.custom ?? '')
    error = paths.map(validateGlob).find(Boolean)
    if (!error) return paths
  }
}

/**
 * Asks the user about `suggestion`, and saves it if they choose a destination. A refusal is returned, not thrown.
 * `promptSecrets` are the values in its text that are suspected secrets in the context of the whole prompt.
 */
export async function confirmSuggestion(
  workspace: Workspace,
  suggestion: SuggestionContent,
  requestContext: RequestContext,
  promptSecrets: readonly string[] = [],
): Promise<RuleDecision> {
  const { language, host, signal } = requestContext
  const askUser = async (question: UserQuestion) => host.askUser?.(question, signal)
  const term = suggestion.kind === 'term' ? suggestion.term : undefined
  const getChoiceText = PAGE_TRANSLATORS[language]
  const describeChoice = ({ destination, isTrackedByGit, similar, note }: SuggestionChoice): string =>
    similar === undefined
      ? renderMessage(destination, language) + (isTrackedByGit ? ` (${getChoiceText('unignored')})` : '')
      : [`“${similar}”`, destination, note ?? []]
          .flat()
          .map((part) => renderMessage(part, language))
          .join(' · ')
  // The page's card has a Skip button of its own, which answers with no option.
  const skipOption = host.hasPage ? [] : [{ label: getChoiceText('skip') }]
  const [enforceLabel, doNotEnforceLabel, pathsLabel] = [
    renderMessage(createMessage('rule-card.enforce'), language),
    renderMessage(createMessage('rule-card.do-not-enforce'), language),
    renderMessage(createMessage('rule-card.set-paths'), language),
  ]
  let { text } = suggestion
  let conditions: RuleConditions = {}
  /** The suspected secrets that the user has confirmed to be none. */
  const clearedValues = new Set<string>()
  const createDecision = (outcome: RuleDecision['outcome'], detail: RuleDecision['detail'] = ''): RuleDecision => {
    const originalSecrets = detectSecrets(suggestion.text)
    const isCleared =
      clearedValues.size > 0 &&
      originalSecrets.keys.length === 0 &&
      [...originalSecrets.suspectedSecrets, ...promptSecrets].every((value) => clearedValues.has(value))
    const mayContainSecret = outcome === 'secret' || outcome === 'doubt'
    return { outcome, text: mayContainSecret ? '' : text, detail, ...(isCleared && { notSecret: true }) }
  }
  try {
    for (;;) {
      const wording = formatSuggestion({ ...suggestion, text })
      const secretScans = [wording, toSingleLine(wording)].map(detectSecrets)
      if (secretScans.some(({ keys }) => keys.length > 0)) return createDecision('secret')
      // A pasted tag inside a secret has been escaped.
      const unescapedWording = wording.replace(/\\(?=[#＃])/g, '')
      const suspectedSecrets = [
        ...new Set([
          ...secretScans.flatMap((scan) => scan.suspectedSecrets),
          ...promptSecrets.filter((value) => wording.includes(value) || unescapedWording.includes(value)),
        ]).difference(clearedValues),
      ]
      const context = { ...requestContext, notSecret: suspectedSecrets.length === 0 }
      let answer: UserAnswer | undefined
      if (suspectedSecrets.length > 0) {
        const options = [
          { label: getChoiceText('keepOut') },
          { label: getChoiceText('notSecret'), description: suspectedSecrets.join(' · ') },
          { label: getChoiceText('edit') },
        ]
        answer = await askUser({
          question: getChoiceText('askSecret'),
          detail: quoteAsMarkdown(wording),
          options,
        })
        if (answer?.label === getChoiceText('notSecret')) {
          for (const value of suspectedSecrets) clearedValues.add(value)
          continue
        }
      } else {
        if (suggestion.kind === 'rule') text = prepareRuleText(workspace, text, context)
        const { choices, existingFile: existingLocation } = await listSuggestionChoices(
          workspace,
          { ...suggestion, text },
          context,
          conditions,
        )
        const [firstChoice] = choices
        if (existingLocation !== undefined && !firstChoice) return createDecision('known', existingLocation)
        if (firstChoice?.isRefused) return createDecision('refused', firstChoice.destination)
        const { guards = [], paths = [] } = conditions
        const isRule = suggestion.kind === 'rule'
        const proposedGuards = isRule && paths.length === 0 ? proposeGuards(text) : []
        const guardOption =
          guards.length > 0
            ? { label: doNotEnforceLabel }
            : { label: enforceLabel, description: proposedGuards.map(formatGuard).join(' · ') }
        const options = [
          ...choices.map((choice) => ({ label: getChoiceText(choice.id), description: describeChoice(choice) })),
          ...(proposedGuards.length > 0 ? [guardOption] : []),
          ...(isRule && guards.length === 0 && existingLocation === undefined ? [{ label: pathsLabel }] : []),
          ...(existingLocation === undefined
            ? [{ label: getChoiceText('edit') }, ...skipOption]
            : [{ label: getChoiceText('stay'), description: existingLocation }]),
        ]
        const question = getChoiceText(
          term ? 'askTerm' : existingLocation === undefined || guards.length > 0 ? 'askRule' : 'askMove',
        )
        answer = await askUser({
          question,
          detail: [formatSuggestion({ ...suggestion, text }), ...describeConditions(conditions)]
            .map((part) => quoteAsMarkdown(renderMessage(part, language)))
            .join('\n\n'),
          options,
        })
        if (answer?.label === guardOption.label) {
          conditions = { guards: guards.length > 0 ? [] : proposedGuards }
          continue
        }
        if (answer?.label === pathsLabel) {
          conditions = { paths: await askForPaths(context, text) }
          if (!conditions.paths) return createDecision('unanswered')
          continue
        }
        const choice = choices.find(({ id }) => getChoiceText(id) === answer?.label)
        if (choice) {
          const saved = await acceptSuggestion(workspace, { ...suggestion, text }, choice, context, conditions)
          if (saved.file === undefined) return createDecision('pinned')
          const { isDuplicate, file, importNotices } = saved
          return { ...createDecision(isDuplicate ? 'known' : 'saved', file), ...(importNotices && { importNotices }) }
        }
        if (existingLocation !== undefined && !answer?.custom) return createDecision('known', existingLocation)
        // A question's text box cannot be prefilled, but the page's form can. That form stores no suspected secret.
        if (answer?.label === getChoiceText('edit') && host.hasPage && clearedValues.size === 0)
          return createDecision('editing')
      }
      const createUnsavedDecision = (outcome: 'skipped' | 'unanswered'): RuleDecision =>
        createDecision(suspectedSecrets.length > 0 ? 'doubt' : outcome)
      // Text typed into the card is a new wording, and is confirmed like the first.
      const finalAnswer =
        answer?.label === getChoiceText('edit')
          ? await askUser({ question: getChoiceText('askEdit'), detail: quoteAsMarkdown(wording) })
          : answer
      if (!finalAnswer) return createUnsavedDecision('unanswered')
      if (finalAnswer.label === getChoiceText('skip') || finalAnswer.label === getChoiceText('keepOut'))
        return createUnsavedDecision('skipped')
      if (finalAnswer.custom) {
        text = finalAnswer.custom
        // The guards were selected for the previous wording.
        conditions = { paths: conditions.paths }
      } else if (finalAnswer === answer) return createUnsavedDecision('skipped')
      else if (finalAnswer.label !== undefined) return createUnsavedDecision('unanswered')
    }
  } catch (error) {
    if (!(error instanceof StenoError)) throw error
    return error.code === 'secret' || error.code === 'doubt'
      ? createDecision(error.code)
      : createDecision('refused', error.reason)
  }
}

/** Whether Steno, and not the user, declined to save. */
export function isRefusal({ outcome }: RuleDecision): boolean {
  return outcome === 'refused' || outcome === 'secret' || outcome === 'doubt'
}
