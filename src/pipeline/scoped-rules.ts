// Injects the scoped rules that a step needs. `scoped-rule-gate.ts` records the files of the model's tool calls.
import { computeFingerprint } from '../core/text.ts'
import { createMessage } from '../i18n/message.ts'
import { formatEndedRulesInjection, formatScopedRulesInjection, type InjectedRule } from '../i18n/model.ts'
import type { AgentHost } from '../operations/agent-host.ts'
import {
  getRuleDisplayPath,
  getRuleName,
  isAlwaysOn,
  matchScopedRules,
  resolveMentionedPaths,
} from '../operations/rules/scoped-matching.ts'
import { recordRuleUses } from '../operations/usage/record.ts'
import type { ScopedRule } from '../store/rules/scoped-rules.ts'
import type { InjectionTracker } from './injection-tracker.ts'
import { listScanTexts } from './scan-texts.ts'
import type { StageContext } from './stage-context.ts'
import type { Injection, Prompt } from './types.ts'

const MAX_NOTIFIED_NAMES = 5

type RuleKeys = Pick<ScopedRule, 'fileKey' | 'textKey'> & { paths: readonly string[] }

/** One item of an injection's payload. A saved rule, and a rule that an earlier release sent, has only two keys. */
interface SentRule {
  fileKey: string
  /** Empty if the rule has ended. */
  textKey: string
  pathsKey?: string | undefined
  /** The path that the model was given, which outlasts the file. */
  file?: string | undefined
}

const computePathsKey = ({ paths }: RuleKeys): string => computeFingerprint(paths.join('\n'))

const serializeSentRule = ({ fileKey, textKey, pathsKey = '', file = '' }: SentRule): string =>
  [fileKey, textKey, pathsKey, Buffer.from(file).toString('base64url')].join('.')

function parseSentRule(item: string): SentRule {
  const [fileKey = '', textKey = '', pathsKey, file] = item.split('.')
  return { fileKey, textKey, pathsKey, file: file && Buffer.from(file, 'base64url').toString() }
}

/** The rules in the model's context. A rule that was only named, because of the budget, counts too. */
export class VisibleRules {
  /** The latest version of each file key. */
  private readonly rulesByFile = new Map<string, SentRule>()
  private readonly textKeys: ReadonlySet<string>

  /** Those of `rules` that `host` loads by itself count as visible. */
  constructor(tracker: InjectionTracker, rules: readonly ScopedRule[] = [], host: AgentHost = {}) {
    for (const key of tracker.listVisiblePayloads('rules').flatMap((payload) => payload.split(','))) {
      const rule = parseSentRule(key)
      if (rule.textKey === '') this.rulesByFile.delete(rule.fileKey)
      else this.rulesByFile.set(rule.fileKey, rule)
    }
    const nativeRules = rules.filter(({ file }) => host.isNativeRuleFile?.(file))
    this.textKeys = new Set([...this.rulesByFile.values(), ...nativeRules].map(({ textKey }) => textKey))
  }

  /** Compares texts, because projects keep a copy of one rule for each tool. */
  has({ textKey }: RuleKeys): boolean {
    return this.textKeys.has(textKey)
  }

  hasOutdatedVersion(rule: RuleKeys): boolean {
    const sentRule = this.rulesByFile.get(rule.fileKey)
    if (!sentRule) return false
    return sentRule.textKey !== rule.textKey || (!!sentRule.pathsKey && sentRule.pathsKey !== computePathsKey(rule))
  }

  /** Returns the visible scoped rules that are not among `activeRules`. */
  listEnded(activeRules: readonly RuleKeys[]): SentRule[] {
    const activeKeys = new Set(activeRules.map(({ fileKey }) => fileKey))
    return [...this.rulesByFile.values()].filter(({ fileKey, file }) => file && !activeKeys.has(fileKey))
  }
}

/** Selects `rules` in order while their texts fit in `maxChars`. A rule that does not fit displaces no later one. */
function applyBudget(rules: readonly ScopedRule[], maxChars: number) {
  let remainingChars = maxChars
  const { included = [], omitted = [] } = Object.groupBy(rules, ({ text }) => {
    if (text.length > remainingChars) return 'omitted'
    remainingChars -= text.length
    return 'included'
  })
  return { included, omitted }
}

/**
 * Injects each rule that the model cannot see, if it is always on or matches a file of `prompts` or of the last tool
 * calls. An edited rule replaces its visible version, and a deleted one is ended. With `isRetry`, the step's files are those of its first attempt.
 */
export function injectScopedRules(
  { workspace, host, session, tracker, notifications, commitActions }: StageContext,
  prompts: readonly Prompt[],
  { isRetry = false } = {},
): Injection | undefined {
  const { paths, config, runtime, scopedRules } = workspace
  const memory = runtime.getSessionMemory(session.id)
  const accessedPaths = isRetry ? memory.stepPaths : [...memory.accessedPaths]
  commitActions.push(() => {
    memory.stepRules = { scopedRules, paths }
    memory.stepPaths = accessedPaths
    for (const path of accessedPaths) memory.accessedPaths.delete(path)
  })
  const visibleRules = new VisibleRules(tracker, scopedRules.rules, host)
  const activeRules = scopedRules.rules.filter(({ mode }) => mode !== 'description')
  const endedRules = visibleRules.listEnded(activeRules)
  if (activeRules.length + endedRules.length === 0) return undefined

  const promptText = prompts.flatMap((prompt) => listScanTexts(workspace, session, prompt)).join('\n')
  const matchedRules = new Set(
    matchScopedRules(workspace, [...accessedPaths, ...resolveMentionedPaths(paths, promptText)]),
  )
  // The model may know a renamed or duplicated rule only by the file that has ended.
  const endedTextKeys = new Set(endedRules.map(({ textKey }) => textKey))
  const isRequired = (rule: ScopedRule): boolean =>
    endedTextKeys.has(rule.textKey) ||
    visibleRules.hasOutdatedVersion(rule) ||
    (!visibleRules.has(rule) && (matchedRules.has(rule) || isAlwaysOn(rule, paths)))
  const requiredRules = activeRules.filter(isRequired)
  if (requiredRules.length + endedRules.length === 0) return undefined

  const distinctRules = [...Map.groupBy(requiredRules, ({ textKey }) => textKey).values()].flatMap(
    ([rule]) => rule ?? [],
  )
  const { maxChars } = config.rules
  const { included, omitted } = applyBudget(distinctRules, maxChars)
  commitActions.push(() => recordRuleUses(workspace, requiredRules, included))
  const describeRule = (rule: ScopedRule): InjectedRule => ({
    file: getRuleDisplayPath(rule, paths),
    owner: rule.parentSource.provenance.owner,
    paths: rule.paths,
    text: rule.text,
  })
  if (omitted.length > 0) {
    const names = omitted.slice(0, MAX_NOTIFIED_NAMES).map((rule) => getRuleDisplayPath(rule, paths))
    notifications.push(createMessage('scoped-rule.omitted', { names, count: omitted.length, max: maxChars }))
  }
  const sentRules = [
    ...endedRules.map(({ fileKey }) => ({ fileKey, textKey: '' })),
    ...requiredRules.map((rule) => ({
      ...rule,
      pathsKey: computePathsKey(rule),
      file: getRuleDisplayPath(rule, paths),
    })),
  ]
  const endedFiles = endedRules.flatMap(({ file }) => file ?? [])
  const texts = [
    ...(endedFiles.length > 0 ? [formatEndedRulesInjection(endedFiles)] : []),
    ...(requiredRules.length > 0
      ? [formatScopedRulesInjection(included.map(describeRule), omitted.map(describeRule))]
      : []),
  ]
  return tracker.createInjection('rules', sentRules.map(serializeSentRule).join(','), {
    text: texts.join('\n'),
    summary:
      requiredRules.length > 0
        ? createMessage('scoped-rule.injected', { names: distinctRules.map(getRuleName) })
        : createMessage('scoped-rule.ended', { names: endedFiles }),
  })
}
