import type { Reader } from '../reader.ts'

type What = { what: string }

/** Messages of live values. The English text of a failure also replaces the value in the prompt. */
export const LIVE_EN = {
  'live.stand-in-run': ({ what }: What) => `[the output of: ${what}]`,
  'live.stand-in-file': ({ what }: What) => `[the file: ${what}]`,
  'live.stand-in-skill': ({ what }: What) => `[the skill: ${what}]`,
  'live.stand-in-diff': ({ what }: What) => `[${what}]`,
  'live.line': ({ line }: { line: number }) => `line ${line}`,
  'live.masked': ({ what, count, locations }: What & { count: number; locations: string[] }) =>
    `Masked ${count} ${count === 1 ? 'secret' : 'secrets'} in "${what}": ${locations.join(', ')}${count > locations.length ? ', …' : ''}`,
  'live.timed-out': ({ what, seconds }: What & { seconds: number }) =>
    `The command "${what}" timed out after ${seconds} s. Increase the timeout of its var (maximum 600).`,
  'live.stopped': ({ what }: What) => `"${what}" was stopped.`,
  'live.failed': ({ what, cause }: What & { cause: string }) => `"${what}" could not be fetched: ${cause}`,
  'live.not-text': ({ what }: What) => `"${what}" gave something that is not UTF-8 text.`,
  'live.no-file': ({ what }: What) => `There is no file "${what}".`,
  'live.outside-project': ({ what }: What) =>
    `"${what}" was not read. A project's snippet reads only inside the project, and outside .git.`,
  'live.no-skill': ({ what }: What) => `dsh has no skill "${what}".`,
  'live.skill-needs-dsh': ({ what }: What) => `The skill "${what}" can be loaded only in dsh.`,
  'live.no-service': ({ name }: { name: string }) => `This dsh has no "${name}" service.`,
  'live.not-allowed': ({ what }: What, { program, selectAdvice }: Reader) =>
    `This project has not been allowed to run or read "${what}".${selectAdvice(` To allow it, run ${program} trust.`, { page: ' To allow it, send the tag again and choose Allow.', model: '' })}`,
  'live.input-failed': ({ what }: What) => `"${what}" was skipped, because a value that it needs failed.`,
  'live.too-many': ({ what, max }: What & { max: number }) =>
    `"${what}" was skipped. One message may fetch ${max} live values.`,
  'live.cut': ({ what, max }: What & { max: number }) =>
    `"${what}" returned more than ${max} characters, so it was truncated in the middle. Increase maxValueChars to raise the limit.`,
  'live.card-question': "This project's snippet needs your approval to run or read the following. Do you approve?",
  'live.card-run': 'Run this command:',
  'live.card-file': 'Read this file:',
  'live.card-diff': 'Read this git diff:',
  'live.card-no': 'Send without it',
  'live.card-yes': 'Allow',
  'live.card-yes-means': 'You are asked again only if this text changes.',
  'live.session-not-loaded':
    'dsh has not loaded this session yet, so nothing can run in it. Sending a message loads it.',
  'live.message-not-waiting': 'That message was already sent or discarded.',
  'live.allowed': 'It may run and read these. If one changes, you are asked again.',
  'live.not-in-place':
    'A snippet here runs a command or reads a file when the message is sent, so it cannot be expanded in place.',
  'live.link-outside': ({ what }: { what: string }) =>
    `"${what}" was not read, because a link leads it out of the project or into .git. To read that file, give its real path.`,
}
