// Other sessions and other agents read a rule file as it is, so a rule is saved with its tags expanded.
import { detectSecrets } from '../../core/secrets/secrets.ts'
import { ExpansionEngine } from '../../core/snippets/engine.ts'
import { LiveValues } from '../../core/snippets/live.ts'
import { mayContainTag } from '../../core/snippets/tag-classifier.ts'
import { applyTagDecisions, type TagDecisions } from '../../core/snippets/tag-decisions.ts'
import { isActiveTag, tokenizePrompt } from '../../core/snippets/tokens.ts'
import { applySortedSplices, createInsertion } from '../../core/splices.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { normalizeRuleText } from '../../formats/rules/rule-text.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { collectExpansionWarnings } from '../prompts/expansion-warnings.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'

const listSecrets = (text: string): string[] => Object.values(detectSecrets(text)).flat()

/** Expands the tags of `text`, and keeps its escapes. Throws unless they are trusted, static and complete. */
function expandStaticTags({ engine, catalog }: Workspace, text: string): string {
  let hasChangingValue = false
  const recordingEngine = new ExpansionEngine(engine.templates, engine.options, (name) => {
    hasChangingValue ||= !name.startsWith('project.')
    return engine.getBuiltIn(name)
  })
  const liveValues = new LiveValues()
  const { expansion, edits } = recordingEngine.traceExpansion(text, undefined, liveValues)
  const tagEdits = edits.filter(({ name }) => name)
  const expandedText = applySortedSplices(text, tagEdits)
  const tags = [...new Set(tagEdits.map(({ name }) => `#${name}`))]
  const untrustedTag = expansion.touched.find((tag) => catalog.tags.get(tag)?.isTrusted === false)
  const typedSecrets = new Set(listSecrets(text))
  let reason: LocalizedMessage | undefined = collectExpansionWarnings(expansion)[0]
  if (untrustedTag !== undefined) reason = createMessage('rule.tag-untrusted', { tag: untrustedTag })
  else if (hasChangingValue || liveValues.requests.length > 0) reason = createMessage('rule.tag-not-static', { tags })
  else if (listSecrets(expandedText).some((value) => !typedSecrets.has(value)))
    reason = createMessage('rule.tag-secret', { tags })
  if (reason) throw new StenoError('refused', createMessage('rule.tag-refused', { reason }))
  return expandedText
}

/** Escapes the active tags of `text`, except those that start at one of `exemptOffsets`. */
function escapeTags({ engine, config }: Workspace, text: string, exemptOffsets?: ReadonlySet<number>): string {
  const tags = tokenizePrompt(text, engine.tags, config.skipCode, undefined).filter(
    (token) => isActiveTag(token) && !exemptOffsets?.has(token.start),
  )
  return applySortedSplices(
    text,
    tags.map(({ start }) => createInsertion(start, '\\')),
  )
}

/** Returns the rule in `range` of `promptText`, and escapes the tags that `decisions` keep as text in the prompt. */
export function escapeSuppressedTags(
  workspace: Workspace,
  promptText: string,
  range: TextRange,
  decisions: TagDecisions,
): string {
  const tokens = tokenizePrompt(promptText, workspace.engine.tags, workspace.config.skipCode, undefined)
  const activeTags = applyTagDecisions(promptText, tokens, decisions).filter(isActiveTag)
  const activeOffsets = new Set(activeTags.map(({ start }) => start - range.start))
  return escapeTags(workspace, promptText.slice(range.start, range.end), activeOffsets)
}

/**
 * Returns `text` as it is displayed and saved: normalized, and with its tags expanded unless the session is paused. A
 * tag that remains is escaped, so a second call changes nothing.
 */
export function prepareRuleText(workspace: Workspace, text: string, { session }: RequestContext): string {
  if (!mayContainTag(text)) return normalizeRuleText(text)
  const isPaused = session && workspace.runtime.sessions.read(session.id).paused
  const expandedText = isPaused ? text : expandStaticTags(workspace, text)
  return escapeTags(workspace, normalizeRuleText(expandedText))
}

/** Like `prepareRuleText`, but returns the unchanged `text` and the reason if it cannot be saved. */
export function tryPrepareRuleText(
  workspace: Workspace,
  text: string,
  context: RequestContext,
): { text: string; error?: StenoError['reason'] } {
  try {
    return { text: prepareRuleText(workspace, text, context) }
  } catch (error) {
    if (!(error instanceof StenoError)) throw error
    return { text, error: error.reason }
  }
}
