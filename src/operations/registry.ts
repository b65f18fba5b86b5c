import { connectAgent, disconnectAgent, listAgents } from './agents/connect.ts'
import { checkWorkspace } from './check.ts'
import { checkFileText, diffTexts, mergeFieldEdit, readFileText, saveFileText } from './files/file-editor.ts'
import {
  getTermForm,
  lintTerms,
  listGlossaryPage,
  removeTermFromGlossary,
  saveGlossary,
  saveTermForm,
} from './glossaries/forms.ts'
import { checkGlossaries } from './glossaries/lint.ts'
import { setTermMuted } from './glossaries/mute.ts'
import { listTerms, showTerm } from './glossaries/terms.ts'
import { removeTerm, saveTerm } from './glossaries/write.ts'
import { findHabits } from './habits/find.ts'
import { getHabitProgress, sendHabits, stopHabitSearch } from './habits/progress.ts'
import { createHabitDigest, listExternalHistories } from './habits/read.ts'
import { sendHabitDigest } from './habits/send.ts'
import { getLastChange, listRecentChanges, undoChangeById } from './history/recent-changes.ts'
import { listChanges, redoChange, undoChange } from './history/undo.ts'
import { importDiscoveredSource, listDiscoveredSources } from './import/discover.ts'
import { importPaths } from './import/paths.ts'
import { listUnusedGlossaries } from './import/unused-glossaries.ts'
import { syncPacks } from './packs/sync.ts'
import { listPins, pinSnippets, removePins } from './pins/pin.ts'
import { fetchDraftValues, listRunningCommands, stopDraftValues, summarizeDiff } from './prompts/draft-values.ts'
import { expandSnippets, previewSnippet } from './prompts/expand.ts'
import { submitMarks } from './prompts/marked-draft.ts'
import { previewDraft, rewriteDraft } from './prompts/preview.ts'
import { saveDraft } from './prompts/save-draft.ts'
import { discardUnsentMessage, listUnsentMessages } from './prompts/unsent.ts'
import { getResolvedPaths } from './resolved-paths.ts'
import { allowBlockedCall, dismissBlockedCall, listBlockedCalls } from './rules/blocked-calls.ts'
import { listRuleGroups, previewRule, restoreSuggestion, saveRuleForm } from './rules/forms.ts'
import { testGuards } from './rules/guards.ts'
import { addRule, editRule, listRules, removeRule } from './rules/rules.ts'
import { getCommandProgress, stopCommands } from './sessions/command-progress.ts'
import { getSessionState, listMissingFeatures, listSentMessages, listSessionSuggestions } from './sessions/state.ts'
import { setGlossaryMuted, setSessionPaused, setTaskGlossaryMode } from './sessions/switches.ts'
import { getHostLists } from './settings/host-lists.ts'
import { getOptions, listModelRoutes, resetOptions, setOption } from './settings/options.ts'
import {
  createLibrary,
  getSnippetForm,
  previewSnippetForm,
  removeSnippetFromLibrary,
  saveSnippetForm,
} from './snippets/forms.ts'
import { initializeLibrary } from './snippets/init.ts'
import { listSnippetPage } from './snippets/list-page.ts'
import { listSnippets } from './snippets/list.ts'
import { addStarters, listMenuItems } from './snippets/menu.ts'
import { removeSnippet } from './snippets/remove.ts'
import { saveSnippet } from './snippets/save.ts'
import { searchSnippets } from './snippets/search.ts'
import { listSources } from './sources/list.ts'
import {
  addSource,
  approveSource,
  getSourceDetails,
  listAvailableSources,
  listSourceRows,
  removeSource,
  syncSource,
  useDiscoveredSource,
} from './sources/rows.ts'
import { unuseSource, useSource } from './sources/use.ts'
import { answerSuggestion, listSuggestions } from './suggestions/review.ts'
import { listTrustedProjects, listWorkspaceApprovals, revokeApproval } from './trust/list.ts'
import { getProjectTrust, setProjectTrust } from './trust/offer.ts'
import { trustProject, untrustProject } from './trust/trust.ts'
import { listUsagePage } from './usage/list-page.ts'
import { getUsageReport } from './usage/report.ts'

/**
 * Every operation by name. Commands and tools import their entries from the defining modules: the bundler cannot drop
 * an unused `z.object(…)` call, so importing this table would make the CLI evaluate every operation at startup.
 */
export const OPERATIONS = {
  // agents
  connectAgent,
  disconnectAgent,
  listAgents,
  // files
  checkFileText,
  diffTexts,
  mergeFieldEdit,
  readFileText,
  saveFileText,
  // glossaries
  checkGlossaries,
  getTermForm,
  lintTerms,
  listGlossaryPage,
  listTerms,
  removeTerm,
  removeTermFromGlossary,
  saveGlossary,
  saveTerm,
  saveTermForm,
  setTermMuted,
  showTerm,
  // guards
  allowBlockedCall,
  dismissBlockedCall,
  listBlockedCalls,
  // habits
  createHabitDigest,
  findHabits,
  getHabitProgress,
  listExternalHistories,
  sendHabitDigest,
  sendHabits,
  stopHabitSearch,
  // history
  getLastChange,
  listChanges,
  listRecentChanges,
  redoChange,
  undoChange,
  undoChangeById,
  // import
  importDiscoveredSource,
  importPaths,
  listDiscoveredSources,
  listUnusedGlossaries,
  // packs
  syncPacks,
  // pins
  listPins,
  pinSnippets,
  removePins,
  // prompts
  discardUnsentMessage,
  expandSnippets,
  fetchDraftValues,
  listRunningCommands,
  listUnsentMessages,
  previewDraft,
  previewSnippet,
  rewriteDraft,
  saveDraft,
  stopDraftValues,
  submitMarks,
  summarizeDiff,
  // rules
  addRule,
  editRule,
  listRuleGroups,
  listRules,
  previewRule,
  removeRule,
  restoreSuggestion,
  saveRuleForm,
  testGuards,
  // sessions
  getCommandProgress,
  getSessionState,
  listMissingFeatures,
  listSentMessages,
  listSessionSuggestions,
  setGlossaryMuted,
  setSessionPaused,
  setTaskGlossaryMode,
  stopCommands,
  // settings
  getHostLists,
  getOptions,
  listModelRoutes,
  resetOptions,
  setOption,
  // snippets
  addStarters,
  createLibrary,
  getSnippetForm,
  initializeLibrary,
  listMenuItems,
  listSnippetPage,
  listSnippets,
  previewSnippetForm,
  removeSnippet,
  removeSnippetFromLibrary,
  saveSnippet,
  saveSnippetForm,
  searchSnippets,
  // sources
  addSource,
  approveSource,
  getSourceDetails,
  listAvailableSources,
  listSourceRows,
  listSources,
  removeSource,
  syncSource,
  unuseSource,
  useDiscoveredSource,
  useSource,
  // suggestions
  answerSuggestion,
  listSuggestions,
  // trust
  getProjectTrust,
  listTrustedProjects,
  listWorkspaceApprovals,
  revokeApproval,
  setProjectTrust,
  trustProject,
  untrustProject,
  // usage
  getUsageReport,
  listUsagePage,
  // workspace
  checkWorkspace,
  getResolvedPaths,
}

export type OperationName = keyof typeof OPERATIONS
