// The public output of `--json` and of the tools. An output type spells out its keys and never extends an internal
// type. An optional key is declared as `T | undefined`, so that its mapping cannot omit it.
import type { PublicExpansion } from '../../operations/prompts/expansion-warnings.ts'
import type { AgentJson, ConnectionJson } from './agents.ts'
import type { RemovedTermJson, SavedTermJson, TermJson, TermLookupJson, TermMuteJson } from './glossaries.ts'
import type { ChangeListJson, RevertJson } from './history.ts'
import type { DiscoveredSourceJson, ImportJson } from './import.ts'
import type { SyncJson } from './packs.ts'
import type { EditedRuleJson, RuleJson, RuleListJson, RuleTestJson, SavedRuleJson } from './rules.ts'
import type { BlockedCallJson, GlossaryModeJson, MuteStateJson, PauseStateJson, PinJson } from './session.ts'
import type { CheckJson, InitJson, PathsJson } from './setup.ts'
import type { ListedSnippetJson, RemovedSnippetJson, SavedSnippetJson, SearchResultJson } from './snippets.ts'
import type { AddedSourceJson, RemovedSourceJson, SourceListJson } from './sources.ts'
import type { HabitJson, SuggestionAnswerJson, SuggestionJson } from './suggestions.ts'
import type { TrustGrantJson, TrustJson, UntrustJson } from './trust.ts'
import type { UsageJson } from './usage.ts'

/** Output of a command that succeeded or returned a failure. A failure adds a leading `code` key. */
export type CommandJson =
  | PublicExpansion
  | AgentJson[]
  | ConnectionJson
  | RemovedTermJson
  | SavedTermJson
  | TermJson[]
  | TermLookupJson
  | TermMuteJson
  | ChangeListJson
  | RevertJson
  | DiscoveredSourceJson[]
  | ImportJson
  | SyncJson
  | EditedRuleJson
  | RuleJson
  | RuleListJson
  | RuleTestJson
  | SavedRuleJson
  | GlossaryModeJson
  | MuteStateJson
  | PauseStateJson
  | PinJson[]
  | BlockedCallJson[]
  | CheckJson
  | InitJson
  | PathsJson
  | ListedSnippetJson[]
  | RemovedSnippetJson
  | SavedSnippetJson
  | SearchResultJson[]
  | AddedSourceJson
  | RemovedSourceJson
  | SourceListJson
  | HabitJson[]
  | SuggestionAnswerJson
  | SuggestionJson[]
  | TrustGrantJson[]
  | TrustJson
  | UntrustJson
  | UsageJson

/** Output of a command that threw a `StenoError`. */
export interface ErrorJson {
  code: string
  message: string
}
