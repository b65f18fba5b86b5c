import type { RULE_IMPORTS_EN } from '../en/rule-imports.ts'
import type { Translation } from '../template.ts'

export const RULE_IMPORTS_ZH: Translation<typeof RULE_IMPORTS_EN> = {
  'did.add-rule-import': '为其他智能体导入项目规则',
  'rule-import.help-fix': '在读不到项目规则的 CLAUDE.md 或 GEMINI.md 中导入规则文件',
  'rule-import.missing': ({ agent, ruleFile, importLine, name }, { program }) =>
    `${agent} 在这个项目中不会读取 ${ruleFile}，因此得不到这些规则。请在 ${name} 中加一行“${importLine}”，或运行“${program} check --fix”。`,
  'rule-import.unchecked': ({ agent, ruleFile, name, cause }) =>
    `${agent} 可能得不到 ${ruleFile} 中的规则。${name}：${cause}`,
  'rule-import.invalid-path':
    '规则文件的路径中有这个智能体无法导入的字符，例如空格或 #。请给规则文件改名，并更新 rules.projectFile。',
  'rule-import.added': ({ file, importLine }, { program }) =>
    `已在 ${file} 中加入一行“${importLine}”。如需撤销，请运行“${program} undo”。`,
  'rule-import.after-outcome': ({ outcome, notices }) => `${outcome}。${notices.join('')}`,
}
