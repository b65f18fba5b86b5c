import { createGlossaryMessage } from '../core/glossaries/injection-message.ts'
import { createMessage } from '../i18n/message.ts'
import { formatGlossaryInjection } from '../i18n/model.ts'
import {
  getProjectGlossaryPath,
  getVocabulary,
  isGlossaryActive,
  matchUnmutedTerms,
} from '../operations/glossaries/vocabulary.ts'
import { recordTermUses } from '../operations/usage/record.ts'
import type { ExpandedPin } from './pins.ts'
import { listScanTexts } from './scan-texts.ts'
import type { StageContext } from './stage-context.ts'
import type { Injection, Prompt } from './types.ts'

interface TermStageResult {
  injection?: Injection
  /** The names of the injected terms. */
  names: string[]
  /** Returns those of `names` that `texts` mention. */
  listNamesIn(texts: readonly string[]): string[]
}

const NO_TERMS: TermStageResult = { names: [], listNamesIn: () => [] }

/** Injects the definition of each term in `prompts`, `pins` or the last reply that the model cannot see. */
export function injectTerms(
  { workspace, session, conversation, tracker, commitActions }: StageContext,
  prompts: readonly Prompt[],
  pins: readonly ExpandedPin[],
): TermStageResult {
  if (!isGlossaryActive(workspace, session)) return NO_TERMS
  const { glossary: config } = workspace.config
  const vocabulary = getVocabulary(workspace, session)
  if (vocabulary.terms.size === 0) return NO_TERMS
  const promptTerms = matchUnmutedTerms(
    workspace,
    vocabulary,
    [
      ...prompts.flatMap((prompt) => listScanTexts(workspace, session, prompt)),
      ...pins.map(({ text, scanText = text }) => scanText),
    ].join('\n\n'),
  )
  const replyTerms = config.scanReplies ? matchUnmutedTerms(workspace, vocabulary, conversation.lastAssistantText) : []
  if (promptTerms.length + replyTerms.length === 0) return NO_TERMS

  const message = createGlossaryMessage(
    promptTerms,
    replyTerms,
    tracker.listVisiblePayloads('terms'),
    config,
    (term) => {
      const file = getProjectGlossaryPath(workspace, vocabulary.terms.get(term))
      return file !== undefined ? { file, trusted: !vocabulary.untrustedTerms.has(term) } : undefined
    },
  )
  if (!message) return NO_TERMS
  commitActions.push(() => recordTermUses(workspace, vocabulary, message))
  const { payload, injectedTerms, omittedTerms } = message
  const summary = createMessage('notice.glossary', {
    names: [...injectedTerms, ...omittedTerms].map(({ name }) => name),
  })
  return {
    injection: tracker.createInjection('terms', payload, { text: formatGlossaryInjection(message), summary }),
    names: injectedTerms.map(({ name }) => name),
    listNamesIn: (texts) =>
      vocabulary.match(texts.join('\n\n')).flatMap((term) => (injectedTerms.includes(term) ? term.name : [])),
  }
}
