import type { RuleScope } from '../../core/rules/rule.ts'
import { StenoError } from '../../i18n/error.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import { describeConditions } from '../../operations/rules/conditions.ts'
import { addRule, editRule, type ListedRule, listRules, removeRule } from '../../operations/rules/rules.ts'
import { describeSavedRule } from '../../operations/rules/save.ts'
import {
  type SuggestionAnswerResult,
  answerSuggestion,
  type ListedSuggestion,
  listSuggestions,
} from '../../operations/suggestions/review.ts'
import { getSuggestionName } from '../../store/state/suggestions.ts'
import type { OperationResult } from '../json/mapping.ts'
import { toEditedRuleJson, toRuleJson, toRuleListJson, toSavedRuleJson } from '../json/rules.ts'
import { toSuggestionAnswerJson, toSuggestionJson } from '../json/suggestions.ts'
import {
  type CommandTable,
  formatGroupedRows,
  type CommandLineInvocation,
  NOT_SECRET_OPTIONS,
  type CommandOption,
  createCommandRunner,
  type CommandOutput,
} from './command.ts'
import { CONDITION_OPTIONS, parseConditionOptions, RULE_TEST_COMMAND } from './rule-conditions.ts'

const SCOPE_CODES = { project: 'scope.project', local: 'scope.local', global: 'scope.global' } as const
const MODE_CODES = { always: 'rule.mode-always', description: 'rule.mode-description' } as const
/** A scoped rule can be a whole document, so the list shows only its start. */
const MAX_SCOPED_RULE_LINES = 3
const SUGGESTION_CODES = { rule: 'suggestion.rule', term: 'suggestion.term', snippet: 'suggestion.snippet' } as const

const SCOPE_OPTIONS: Record<RuleScope, CommandOption> = {
  project: { help: createMessage('option.project-rules') },
  local: { help: createMessage('option.local') },
  global: { help: createMessage('option.global') },
}

/** Returns the one scope option, or `replace`, that was given. */
function parseScopeOption({ options }: CommandLineInvocation): string | undefined {
  const [first, second] = [...Object.keys(SCOPE_OPTIONS), 'replace'].filter((name) => options[name])
  if (first && second) throw new StenoError('usage', createMessage('usage.not-both', { first, second }))
  return first
}

function formatRules(result: OperationResult<typeof listRules>, language: Language): CommandOutput {
  const formatHeading = ({ file, scope, pack, scoped, isManual }: ListedRule): string => {
    let label = createMessage(SCOPE_CODES[scope])
    if (pack !== undefined) label = createMessage('rule.pack-label', { name: pack })
    else if (isManual) label = createMessage('rule.manual-label')
    else if (scoped?.source !== undefined && !scoped.isWritable)
      label = createMessage('rule.source-label', { name: scoped.source })
    return `${file} (${renderMessage(label, language)})`
  }
  const rows = result.rules.flatMap((rule) => {
    const numberPrefix = `${rule.number}. `
    const { text, guards, scoped } = rule
    const textLines = text.split('\n').filter((line) => !scoped || line.trim() !== '')
    if (scoped && textLines.length > MAX_SCOPED_RULE_LINES) textLines.splice(MAX_SCOPED_RULE_LINES, Infinity, '…')
    const details = [
      ...describeConditions({ guards, paths: scoped?.paths }),
      ...(scoped && scoped.mode !== 'paths' ? [createMessage(MODE_CODES[scoped.mode])] : []),
    ]
    return [...textLines, ...details.map((detail) => renderMessage(detail, language))].map((line, lineIndex) => ({
      ...rule,
      text: (lineIndex === 0 ? numberPrefix : ' '.repeat(numberPrefix.length)) + line,
    }))
  })
  const lines = formatGroupedRows(rows, formatHeading, ({ text }) => text)
  return {
    lines: lines.length > 0 ? lines : [createMessage('rule.none')],
    notices: result.diagnostics,
    value: toRuleListJson(result),
  }
}

function formatEditedRule(result: OperationResult<typeof editRule>): CommandOutput {
  const { action, rule, file, previous, warnings } = result
  const isReworded = action === 'replaced' && rule !== previous.text
  const isMoved = action === 'replaced' && file !== previous.file
  const savedMessage = isMoved ? createMessage('rule.moved', { rule, file }) : describeSavedRule(result)
  return {
    lines: [
      isReworded ? createMessage('rule.edited', { previous: previous.text, rule, file }) : savedMessage,
      ...describeConditions(result),
    ],
    notices: warnings,
    value: toEditedRuleJson(result),
  }
}

export function describeSuggestion(suggestion: ListedSuggestion): LocalizedMessage {
  const { kind, number, text, scope, days } = suggestion
  const line = createMessage(SUGGESTION_CODES[kind], {
    number,
    text,
    scope: createMessage(SCOPE_CODES[scope]),
    name: getSuggestionName(suggestion) ?? '',
  })
  return days === undefined ? line : createMessage('suggestion.with-days', { line, days })
}

function formatSuggestions(suggestions: ListedSuggestion[]): CommandOutput {
  const lines = suggestions.map(describeSuggestion)
  return {
    lines: [...lines, createMessage(lines.length > 0 ? 'suggestion.how-to-answer' : 'suggestion.none')],
    value: suggestions.map(toSuggestionJson),
  }
}

const formatSuggestionAnswer = (result: SuggestionAnswerResult): CommandOutput => ({
  lines: [result.message],
  notices: result.warnings,
  value: toSuggestionAnswerJson(result),
})

export const RULE_COMMANDS: CommandTable = {
  'rule list': {
    positionals: [],
    summary: createMessage('help.rule-list'),
    options: {},
    run: createCommandRunner(listRules, () => ({}), formatRules),
  },
  'rule add': {
    positionals: ['<text…>'],
    summary: createMessage('help.rule-add'),
    options: { ...SCOPE_OPTIONS, ...CONDITION_OPTIONS, ...NOT_SECRET_OPTIONS },
    run: createCommandRunner(
      addRule,
      (invocation) => ({
        text: invocation.positionals.join(' '),
        scope: parseScopeOption(invocation),
        ...parseConditionOptions(invocation, invocation.positionals),
      }),
      (saved) => ({
        lines: [describeSavedRule(saved), ...describeConditions(saved)],
        notices: saved.warnings,
        value: toSavedRuleJson(saved),
      }),
    ),
  },
  'rule edit': {
    positionals: ['<number|text>', '[new text…]'],
    summary: createMessage('help.rule-edit'),
    options: {
      ...SCOPE_OPTIONS,
      ...CONDITION_OPTIONS,
      'no-guards': { help: createMessage('option.no-guards') },
      'no-paths': { help: createMessage('option.no-paths') },
      ...NOT_SECRET_OPTIONS,
    },
    run: createCommandRunner(
      editRule,
      (invocation) => {
        const [rule, ...words] = invocation.positionals
        return {
          rule,
          text: words.length > 0 ? words.join(' ') : undefined,
          scope: parseScopeOption(invocation),
          ...parseConditionOptions(invocation, words),
          removesGuards: 'no-guards' in invocation.options,
          removesPaths: 'no-paths' in invocation.options,
        }
      },
      formatEditedRule,
    ),
  },
  'rule remove': {
    positionals: ['<number|text…>'],
    summary: createMessage('help.rule-remove'),
    options: SCOPE_OPTIONS,
    run: createCommandRunner(
      removeRule,
      (invocation) => ({ rule: invocation.positionals.join(' '), scope: parseScopeOption(invocation) }),
      (rule) => ({
        lines: [createMessage('rule.removed', { rule: rule.text, file: rule.file })],
        value: toRuleJson(rule),
      }),
    ),
  },
  'rule test': RULE_TEST_COMMAND,
  review: {
    positionals: [],
    summary: createMessage('help.review'),
    options: {},
    run: createCommandRunner(listSuggestions, () => ({}), formatSuggestions),
  },
  'review accept': {
    positionals: ['<number>'],
    summary: createMessage('help.review-accept'),
    options: { ...SCOPE_OPTIONS, replace: { help: createMessage('option.replace') }, ...NOT_SECRET_OPTIONS },
    run: createCommandRunner(
      answerSuggestion,
      (invocation) => ({ suggestion: invocation.positionals[0], choice: parseScopeOption(invocation) }),
      formatSuggestionAnswer,
    ),
  },
  'review skip': {
    positionals: ['<number>'],
    summary: createMessage('help.review-skip'),
    options: {},
    run: createCommandRunner(
      answerSuggestion,
      ({ positionals }) => ({ suggestion: positionals[0], choice: 'skip' }),
      formatSuggestionAnswer,
    ),
  },
}
