import { toSingleLine } from '../../core/text.ts'
import { createMessage } from '../../i18n/message.ts'
import { allowBlockedCall, listBlockedCalls } from '../../operations/rules/blocked-calls.ts'
import { toBlockedCallJson } from '../json/session.ts'
import { type Command, createCommandRunner } from './command.ts'

/** A line break separates commands, so it stays visible. */
const formatSubject = (subject: string): string => toSingleLine(subject.replaceAll('\n', ' ⏎ '))

const runList = createCommandRunner(
  listBlockedCalls,
  () => ({}),
  (calls) => ({
    lines: [
      ...calls.map(({ id, subject, rule }) =>
        createMessage('enforce.list-row', { id, subject: formatSubject(subject), rule: toSingleLine(rule) }),
      ),
      createMessage(calls.length > 0 ? 'enforce.list-hint' : 'enforce.none'),
    ],
    value: calls.map(toBlockedCallJson),
  }),
)

const runAllow = createCommandRunner(
  allowBlockedCall,
  ({ positionals }) => ({ id: positionals.join(' ') }),
  (call) => ({
    lines: [createMessage('enforce.allowed', { subject: formatSubject(call.subject) })],
    value: [toBlockedCallJson(call)],
  }),
)

/** Unlike the other session commands, it has no `--session`: blocked calls exist only in the host's process. */
export const ALLOW_COMMAND: Command = {
  positionals: ['[number…]'],
  summary: createMessage('enforce.help-allow'),
  options: {},
  run: (workspace, invocation) => (invocation.positionals.length > 0 ? runAllow : runList)(workspace, invocation),
}
