import { AGENTS_EN } from './agents.ts'
import { CLAUDE_CODE_EN } from './claude-code.ts'
import { CODEX_EN } from './codex.ts'
import { COMMANDS_EN } from './commands.ts'
import { CONNECT_EN } from './connect.ts'
import { DIFF_EN } from './diff.ts'
import { ENFORCEMENT_EN } from './enforcement.ts'
import { FILES_EN } from './files.ts'
import { GLOSSARY_EN } from './glossary.ts'
import { GUARD_PATTERNS_EN } from './guard-patterns.ts'
import { HABITS_EN } from './habits.ts'
import { HISTORY_EN } from './history.ts'
import { IMPORT_EN } from './import.ts'
import { LIBRARY_EN } from './library.ts'
import { LIVE_EN } from './live.ts'
import { OPENCODE_EN } from './opencode.ts'
import { PACKS_EN } from './packs.ts'
import { PINS_EN } from './pins.ts'
import { RULE_IMPORTS_EN } from './rule-imports.ts'
import { RULE_OPTIONS_EN } from './rule-options.ts'
import { RULES_EN } from './rules.ts'
import { SCOPED_RULES_EN } from './scoped-rules.ts'
import { SETTINGS_EN } from './settings.ts'
import { SKILLS_EN } from './skills.ts'
import { SNIPPETS_EN } from './snippets.ts'
import { SUMMARIES_EN } from './summaries.ts'
import { TERMS_EN } from './terms.ts'
import { TRUST_EN } from './trust.ts'
import { USAGE_EN } from './usage.ts'
import { USE_EN } from './use.ts'
import { VAR_FIELDS_EN } from './var-fields.ts'

/** The English message templates, by code. The page labels are in page/. */
export const EN = {
  // Without a prototype, V8 builds a hash table, and not one hidden class for each key, which slows every start.
  __proto__: null,
  ...AGENTS_EN,
  ...CODEX_EN,
  ...CLAUDE_CODE_EN,
  ...COMMANDS_EN,
  ...CONNECT_EN,
  ...FILES_EN,
  ...GLOSSARY_EN,
  ...HISTORY_EN,
  ...IMPORT_EN,
  ...LIBRARY_EN,
  ...LIVE_EN,
  ...DIFF_EN,
  ...ENFORCEMENT_EN,
  ...GUARD_PATTERNS_EN,
  ...HABITS_EN,
  ...OPENCODE_EN,
  ...PINS_EN,
  ...RULE_IMPORTS_EN,
  ...RULE_OPTIONS_EN,
  ...RULES_EN,
  ...SCOPED_RULES_EN,
  ...SETTINGS_EN,
  ...SKILLS_EN,
  ...SNIPPETS_EN,
  ...SUMMARIES_EN,
  ...TERMS_EN,
  ...TRUST_EN,
  ...USAGE_EN,
  ...USE_EN,
  ...VAR_FIELDS_EN,
  ...PACKS_EN,
}
