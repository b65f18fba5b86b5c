// The options that set a rule's guards and paths, and the command that tests the guards.
import { createGuard, GUARD_KINDS } from '../../core/rules/guard.ts'
import { splitGlobs } from '../../formats/rules/glob-list.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { formatGuard, type RuleConditions } from '../../operations/rules/conditions.ts'
import { testGuards } from '../../operations/rules/guards.ts'
import { toRuleTestJson } from '../json/rules.ts'
import { type Command, type CommandLineInvocation, type CommandOption, createCommandRunner } from './command.ts'

export const CONDITION_OPTIONS: Record<string, CommandOption> = {
  paths: { value: 'glob', help: createMessage('option.rule-paths') },
  'deny-command': { value: 'pattern', help: createMessage('option.deny-command') },
  'ask-command': { value: 'pattern', help: createMessage('option.ask-command') },
  'deny-write': { value: 'glob', help: createMessage('option.deny-write') },
  'ask-write': { value: 'glob', help: createMessage('option.ask-write') },
}

const CONDITION_OPTION_IN_TEXT = new RegExp(
  String.raw`(?<=^|\s)--(?:${Object.keys(CONDITION_OPTIONS).join('|')})(?=[\s=]|$)`,
)

/**
 * Throws if a part of an unquoted pattern may have been parsed as the rule's text, as in `--deny-command npm install`
 * or in a glob that the shell expanded.
 */
function assertTextSeparate({ options, reader }: CommandLineInvocation, textArguments: readonly string[]): void {
  const name = Object.keys(CONDITION_OPTIONS).findLast((candidate) => options[candidate])
  const text = textArguments.join(' ')
  const isAmbiguous = name !== undefined && (textArguments.length > 1 || /^[!-~]+$/.test(text))
  // The chat parses no option in the middle of a text.
  const unparsedOption =
    reader === 'chat' ? CONDITION_OPTION_IN_TEXT.exec(text.replace(/`[^`]*`/g, ''))?.[0] : undefined
  const option = isAmbiguous ? `--${name}` : unparsedOption
  if (option) throw new StenoError('usage', createMessage('usage.rule-unquoted', { option }))
}

export function parseConditionOptions(
  invocation: CommandLineInvocation,
  textArguments: readonly string[],
): RuleConditions {
  assertTextSeparate(invocation, textArguments)
  const { options } = invocation
  return {
    guards: GUARD_KINDS.flatMap((kind) => options[kind]?.map((pattern) => createGuard(kind, pattern)) ?? []),
    // A blank value stays, so that validation rejects it.
    paths: options['paths']?.flatMap((value) => (splitGlobs(value).length > 0 ? splitGlobs(value) : '')),
  }
}

const RESULT_CODES = { deny: 'rule-test.denied', ask: 'rule-test.asked' } as const

export const RULE_TEST_COMMAND: Command = {
  positionals: ['[command…]'],
  summary: createMessage('help.rule-test'),
  options: { write: { value: 'path', help: createMessage('option.test-write') } },
  run: createCommandRunner(
    testGuards,
    ({ positionals, options }) => {
      const [command, paths = []] = [positionals.join(' ').trim() || undefined, options['write']]
      if (paths.length !== (command === undefined ? 1 : 0))
        throw new StenoError('usage', createMessage('usage.rule-test-input'))
      return { command, path: paths[0] }
    },
    (result, _, reader) => {
      const { guard, diagnostics } = result
      const line = guard
        ? createMessage(RESULT_CODES[guard.action], {
            rule: guard.rule,
            guard: formatGuard(guard),
            location: `${guard.file}:${guard.line}`,
          })
        : createMessage('rule-test.allowed')
      // The failure sets the exit code for a script. The chat would display it as an error.
      const failure = guard && reader === 'shell' ? createMessage('rule-test.stopped') : undefined
      return { lines: [line], notices: diagnostics, failure, value: toRuleTestJson(result) }
    },
  ),
}
