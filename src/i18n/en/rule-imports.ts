import type { Reader } from '../reader.ts'

type NoticeParameters = { agent: string; ruleFile: string; name: string }

/** Messages about the import of the project's rule file in CLAUDE.md and GEMINI.md. */
export const RULE_IMPORTS_EN = {
  'did.add-rule-import': "import the project's rules for other agents",
  'rule-import.help-fix': "Import the project's rule file in a CLAUDE.md or GEMINI.md that misses it",
  'rule-import.missing': (
    { agent, ruleFile, importLine, name }: NoticeParameters & { importLine: string },
    { program }: Reader,
  ) =>
    `${agent} does not read ${ruleFile} in this project, so it misses the rules. Add the line "${importLine}" to ${name}, or run "${program} check --fix".`,
  'rule-import.unchecked': ({ agent, ruleFile, name, cause }: NoticeParameters & { cause: string }) =>
    `${agent} may miss the rules in ${ruleFile}. ${name}: ${cause}`,
  'rule-import.invalid-path':
    "This agent's imports cannot contain a character in the rule file's path, such as a space or #. Rename the rule file, and update rules.projectFile.",
  'rule-import.added': ({ file, importLine }: { file: string; importLine: string }, { program }: Reader) =>
    `Added the line "${importLine}" to ${file}. To revert it, run "${program} undo".`,
  'rule-import.after-outcome': ({ outcome, notices }: { outcome: string; notices: string[] }) =>
    `${outcome}. ${notices.join(' ')}`,
}
