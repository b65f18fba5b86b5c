import { AGENTS_ZH } from './agents.ts'
import { CLAUDE_CODE_ZH } from './claude-code.ts'
import { CODEX_ZH } from './codex.ts'
import { COMMANDS_ZH } from './commands.ts'
import { CONNECT_ZH } from './connect.ts'
import { DIFF_ZH } from './diff.ts'
import { ENFORCEMENT_ZH } from './enforcement.ts'
import { FILES_ZH } from './files.ts'
import { GLOSSARY_ZH } from './glossary.ts'
import { GUARD_PATTERNS_ZH } from './guard-patterns.ts'
import { HABITS_ZH } from './habits.ts'
import { HISTORY_ZH } from './history.ts'
import { IMPORT_ZH } from './import.ts'
import { LIBRARY_ZH } from './library.ts'
import { LIVE_ZH } from './live.ts'
import { OPENCODE_ZH } from './opencode.ts'
import { PACKS_ZH } from './packs.ts'
import { PINS_ZH } from './pins.ts'
import { RULE_IMPORTS_ZH } from './rule-imports.ts'
import { RULE_OPTIONS_ZH } from './rule-options.ts'
import { RULES_ZH } from './rules.ts'
import { SCOPED_RULES_ZH } from './scoped-rules.ts'
import { SETTINGS_ZH } from './settings.ts'
import { SKILLS_ZH } from './skills.ts'
import { SNIPPETS_ZH } from './snippets.ts'
import { SUMMARIES_ZH } from './summaries.ts'
import { TERMS_ZH } from './terms.ts'
import { TRUST_ZH } from './trust.ts'
import { USAGE_ZH } from './usage.ts'
import { USE_ZH } from './use.ts'
import { VAR_FIELDS_ZH } from './var-fields.ts'

/** The Chinese message templates, by code. The page labels are in page/. */
export const ZH = {
  __proto__: null,
  ...AGENTS_ZH,
  ...CODEX_ZH,
  ...CLAUDE_CODE_ZH,
  ...COMMANDS_ZH,
  ...CONNECT_ZH,
  ...FILES_ZH,
  ...GLOSSARY_ZH,
  ...HISTORY_ZH,
  ...IMPORT_ZH,
  ...LIBRARY_ZH,
  ...LIVE_ZH,
  ...DIFF_ZH,
  ...ENFORCEMENT_ZH,
  ...GUARD_PATTERNS_ZH,
  ...HABITS_ZH,
  ...OPENCODE_ZH,
  ...PINS_ZH,
  ...RULE_IMPORTS_ZH,
  ...RULE_OPTIONS_ZH,
  ...RULES_ZH,
  ...SCOPED_RULES_ZH,
  ...SETTINGS_ZH,
  ...SKILLS_ZH,
  ...SNIPPETS_ZH,
  ...SUMMARIES_ZH,
  ...TERMS_ZH,
  ...TRUST_ZH,
  ...USAGE_ZH,
  ...USE_ZH,
  ...VAR_FIELDS_ZH,
  ...PACKS_ZH,
}
