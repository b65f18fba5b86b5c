import { Config } from '../../formats/settings/config.ts'
import type { StenoError } from '../../i18n/error.ts'
import type { Rendered } from '../../i18n/render.ts'
import type { RpcOperation } from '../../operations/page-context.ts'
import { type OperationName, OPERATIONS } from '../../operations/registry.ts'

/** The operations that the web client may call. Only `addSource` accepts a path. */
const RPC_METHOD_NAMES = [
  // files
  'checkFileText',
  'diffTexts',
  'mergeFieldEdit',
  'readFileText',
  'saveFileText',
  // glossaries
  'getTermForm',
  'lintTerms',
  'listGlossaryPage',
  'removeTermFromGlossary',
  'saveGlossary',
  'saveTermForm',
  'setTermMuted',
  // guards
  'allowBlockedCall',
  'dismissBlockedCall',
  'listBlockedCalls',
  // habits
  'createHabitDigest',
  'getHabitProgress',
  'listExternalHistories',
  'sendHabits',
  'stopHabitSearch',
  // history
  'getLastChange',
  'listRecentChanges',
  'undoChangeById',
  // import
  'importDiscoveredSource',
  'listDiscoveredSources',
  'listUnusedGlossaries',
  // pins
  'pinSnippets',
  'removePins',
  // prompts
  'discardUnsentMessage',
  'fetchDraftValues',
  'listRunningCommands',
  'listUnsentMessages',
  'previewDraft',
  'rewriteDraft',
  'saveDraft',
  'stopDraftValues',
  'submitMarks',
  'summarizeDiff',
  // rules
  'listRuleGroups',
  'previewRule',
  'restoreSuggestion',
  'saveRuleForm',
  // sessions
  'getCommandProgress',
  'getSessionState',
  'listMissingFeatures',
  'listSentMessages',
  'listSessionSuggestions',
  'setGlossaryMuted',
  'setSessionPaused',
  'setTaskGlossaryMode',
  'stopCommands',
  // settings
  'getHostLists',
  'getOptions',
  'listModelRoutes',
  'resetOptions',
  'setOption',
  // snippets
  'addStarters',
  'createLibrary',
  'getSnippetForm',
  'listMenuItems',
  'listSnippetPage',
  'previewSnippetForm',
  'removeSnippetFromLibrary',
  'saveSnippetForm',
  // sources
  'addSource',
  'approveSource',
  'getSourceDetails',
  'listAvailableSources',
  'listSourceRows',
  'removeSource',
  'syncSource',
  'useDiscoveredSource',
  // suggestions
  'answerSuggestion',
  // trust
  'getProjectTrust',
  'listWorkspaceApprovals',
  'revokeApproval',
  'setProjectTrust',
  // usage
  'listUsagePage',
] as const satisfies readonly OperationName[]

// `runOperation` validates each input against its operation's schema.
// oxlint-disable-next-line typescript/no-explicit-any
export const RPC_OPERATIONS: Record<string, RpcOperation<any, unknown>> = Object.fromEntries(
  RPC_METHOD_NAMES.map((name) => [name, OPERATIONS[name]]),
)

export type RpcMethodName = (typeof RPC_METHOD_NAMES)[number]
type RpcHandler<K extends RpcMethodName> = (typeof OPERATIONS)[K]['run']
/** Any request may set `notSecret` to confirm that a suspected secret is a false positive. */
export type RpcInput<K extends RpcMethodName> = Parameters<RpcHandler<K>>[1] & { notSecret?: boolean }
export type RpcResult<K extends RpcMethodName> = {
  [N in RpcMethodName]: Rendered<Awaited<ReturnType<RpcHandler<N>>>>
}[K]

/** dsh's web client cannot parse Steno's error codes, so an error is returned as a value. */
export type RpcReply<T = unknown> = ({ result: T } | { refusal: string; code: StenoError['code'] }) & {
  /** The `locale` setting, which also applies to the web client. */
  locale: Config['locale']
}
