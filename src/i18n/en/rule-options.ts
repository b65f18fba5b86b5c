import { quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

/** Messages of the commands, cards and forms that set a rule's guards and paths. */
export const RULE_OPTIONS_EN = {
  'option.rule-paths': 'Apply the rule only to the files that match; repeatable',
  'option.deny-command': 'Block a command, such as "npm install|i|ci"; repeatable',
  'option.ask-command': 'Ask before a command, such as "git push"; repeatable',
  'option.deny-write': 'Block writes to the files that match; repeatable',
  'option.ask-write': 'Ask before writes to the files that match; repeatable',
  'option.no-guards': 'Remove the guards that the rule has',
  'option.no-paths': 'Apply the rule to all files again',
  'option.test-write': 'Test a write to this file instead of a command',
  'help.rule-test': 'Show which rule would stop a command or a write',
  'usage.rule-unquoted': ({ option }: { option: string }) =>
    `Nothing was saved, because it is unclear where the value of ${option} ends. Put the rule in one pair of quotes, and each pattern in its own.`,
  'usage.rule-test-input': 'Give either a command in quotes, or --write with a path.',
  'rule-test.denied': ({ rule, guard, location }: { rule: string; guard: string; location: string }) =>
    `Blocked by the rule ${quoteExcerpt(rule)} (${guard}, ${location}).`,
  'rule-test.asked': ({ rule, guard, location }: { rule: string; guard: string; location: string }) =>
    `Needs your approval because of the rule ${quoteExcerpt(rule)} (${guard}, ${location}).`,
  'rule-test.allowed': 'No rule would stop it.',
  'rule-test.stopped': 'A guard would stop this call.',
  'rule.guards': ({ guards }: { guards: string[] }) => `Guards: ${guards.join(', ')}`,
  'rule.paths': ({ paths }: { paths: string[] }) => `Paths: ${paths.join(', ')}`,
  'rule.mode-always': 'Applies to all files',
  'rule.mode-description': 'Offered to the model by its description',
  'rule.manual-label': "outside Steno's section, read-only",
  'rule.source-label': ({ name }: { name: string }) => `source ${name}, read-only`,
  'rule.file-read-only': ({ file }: { file: string }) => `Steno only reads that rule. Change it in ${file}.`,
  'rule.file-without-paths': ({ file }: { file: string }) =>
    `That rule has no paths. Give it paths, or edit ${file} directly.`,
  'rule.guards-kept': ({ guards }: { guards: string[] }, { selectAdvice }: Reader) =>
    `The reworded rule still enforces ${guards.join(', ')}. If that no longer fits, ${selectAdvice('remove the guard', { command: 'edit the rule with --no-guards' })}.`,
  'rule.guards-removed': ({ guards }: { guards: string[] }) => `No longer enforced: ${guards.join(', ')}`,
  'rule.paths-with-guard': (_: unknown, { selectAdvice }: Reader) =>
    `A rule cannot have both paths and a guard, because a guard applies to the whole project. Save two rules, or ${selectAdvice('remove one of the two', { command: 'edit the rule with --no-paths or --no-guards' })}.`,
  'rule.paths-with-local':
    'A rule with paths cannot be saved in the local scope. Save it for the project, or in the global scope to keep it to yourself.',
  'rule.known-without-paths': ({ file }: { file: string }, { selectAdvice }: Reader) =>
    `That rule is in ${file} already, for all files. To limit it, ${selectAdvice('edit that rule and set its paths', { command: 'edit that rule with --paths' })}.`,
  'rule-card.enforce': 'Enforce it too…',
  'rule-card.do-not-enforce': 'Do not enforce it',
  'rule-card.set-paths': 'Only for some files…',
  'rule-card.ask-paths': 'Which files is the rule for? Type globs, such as src/**/*.go, separated by commas.',
}
