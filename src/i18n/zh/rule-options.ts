import { quoteExcerpt } from '../../core/text.ts'
import type { RULE_OPTIONS_EN } from '../en/rule-options.ts'
import type { Translation } from '../template.ts'

export const RULE_OPTIONS_ZH: Translation<typeof RULE_OPTIONS_EN> = {
  'option.rule-paths': '规则只用于匹配的文件；可重复',
  'option.deny-command': '禁止某个命令，例如 "npm install|i|ci"；可重复',
  'option.ask-command': '运行某个命令前先询问，例如 "git push"；可重复',
  'option.deny-write': '禁止写入匹配的文件；可重复',
  'option.ask-write': '写入匹配的文件前先询问；可重复',
  'option.no-guards': '删除规则已有的拦截条件',
  'option.no-paths': '让规则重新用于所有文件',
  'option.test-write': '测试对这个文件的写入，而不是命令',
  'help.rule-test': '查看哪条规则会拦截某个命令或某次写入',
  'usage.rule-unquoted': ({ option }) =>
    `无法确定 ${option} 的值到哪里结束，因此没有保存。请给规则加上引号，每个模式也各自加上引号。`,
  'usage.rule-test-input': '请给出一个加了引号的命令，或用 --write 给出一个路径，二者选一。',
  'rule-test.denied': ({ rule, guard, location }) => `会被规则 ${quoteExcerpt(rule)} 禁止（${guard}，${location}）。`,
  'rule-test.asked': ({ rule, guard, location }) =>
    `按规则 ${quoteExcerpt(rule)}，需要你批准（${guard}，${location}）。`,
  'rule-test.allowed': '没有规则会拦截它。',
  'rule-test.stopped': '这次调用会被拦截。',
  'rule.guards': ({ guards }) => `拦截条件：${guards.join('、')}`,
  'rule.paths': ({ paths }) => `路径：${paths.join('、')}`,
  'rule.mode-always': '用于所有文件',
  'rule.mode-description': '由模型根据描述选用',
  'rule.manual-label': '不在 Steno 的小节内，只读',
  'rule.source-label': ({ name }) => `来源 ${name}，只读`,
  'rule.file-read-only': ({ file }) => `Steno 只读取这条规则。请在 ${file} 中修改。`,
  'rule.file-without-paths': ({ file }) => `这条规则没有路径。请为它设置路径，或直接编辑 ${file}。`,
  'rule.guards-kept': ({ guards }, { selectAdvice }) =>
    `修改后的规则仍会执行 ${guards.join('、')}。如果已不适用，请${selectAdvice('删除拦截条件', { command: '加上 --no-guards 再修改一次' })}。`,
  'rule.guards-removed': ({ guards }) => `不再拦截：${guards.join('、')}`,
  'rule.paths-with-guard': (_, { selectAdvice }) =>
    `拦截条件对整个项目生效，因此一条规则不能同时有路径和拦截条件。请分成两条规则，或${selectAdvice('去掉其中一项', { command: '在修改规则时加上 --no-paths 或 --no-guards' })}。`,
  'rule.paths-with-local': '带路径的规则不能保存到“仅自己”。请保存到当前项目；如果只想自己用，请保存到全局。',
  'rule.known-without-paths': ({ file }, { selectAdvice }) =>
    `${file} 中已有这条规则，用于所有文件。如需限定范围，请${selectAdvice('编辑那条规则并设置路径', { command: '用 --paths 修改那条规则' })}。`,
  'rule-card.enforce': '同时强制执行…',
  'rule-card.do-not-enforce': '不强制执行',
  'rule-card.set-paths': '只用于部分文件…',
  'rule-card.ask-paths': '这条规则用于哪些文件？请输入 glob，例如 src/**/*.go，多个用逗号分隔。',
}
