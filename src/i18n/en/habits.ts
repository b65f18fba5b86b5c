import { formatCount } from '../../core/text.ts'

/** Messages of the habit search. */
export const HABITS_EN = {
  'habits.help': 'Find what you keep saying in past dsh sessions',
  'habits.needs-dsh': 'This needs the sessions and the model of dsh. Send /steno habits in dsh web.',
  'habits.no-model': 'No model is configured in dsh. Choose one under Settings → Steno → Options.',
  'habits.ask-others': ({ tools }: { tools: string[] }) =>
    `Also read what you typed in ${tools.join(' and ')}? Nothing is sent yet.`,
  'habits.listing': 'Looking for past dsh sessions…',
  'habits.reading': ({ done, total }: { done: number; total: number }) => `Reading dsh sessions: ${done} of ${total}…`,
  'habits.reading-file': ({ file }: { file: string }) => `Reading ${file}…`,
  'habits.asking': ({ model }: { model: string }) => `Waiting for ${model}…`,
  'habits.bad-sessions': ({ count }: { count: number }) =>
    `dsh could not open ${formatCount(count, 'session')}. The others were read.`,
  'habits.no-list': ({ cause }: { cause: string }) => `dsh could not list its sessions, so none was read: ${cause}`,
  'habits.bad-lines': ({ count, tool }: { count: number; tool: string }) =>
    `This line is not a history entry of ${tool}. In all, ${formatCount(count, 'line')} could not be used. The rest was read, so no action is needed.`,
  'habits.too-large': ({ max }: { max: number }) =>
    `This file is over ${max} MiB, so it was not read. Move its oldest lines to another file.`,
  'habits.too-few-days': ({ days, min }: { days: number; min: number }) =>
    `A habit needs messages from ${min} days, and there are usable ones from ${formatCount(days, 'day')}. Nothing was sent. Try again later.`,
  'habits.ask-send': ({
    count,
    size,
    days,
    provider,
    model,
  }: {
    count: number
    size: number
    days: number
    provider: string
    model: string
  }) =>
    `Send this to ${model} (${provider})? It has ${formatCount(count, 'message')} from ${days} days, and ${size} characters. Read it first: it may contain personal information.`,
  'habits.ask-on-card': ({ ask }: { ask: string }) => `${ask} Yes and No are below the text.`,
  'habits.not-sent': 'Nothing was sent.',
  'habits.stopped': 'Stopped before the model answered.',
  'habits.digest-gone': 'That digest has expired, so it was not sent. Start again.',
  'habits.call-failed': ({ cause }: { cause: string }) => `The model did not answer: ${cause}`,
  'habits.bad-answer':
    "Steno could not parse the model's response. Try again, or choose another model under Settings → Steno → Options.",
  'habits.none': 'No new habit was found. That is a normal result.',
  'habits.found': ({ count }: { count: number }) =>
    `Found ${formatCount(count, 'habit')}. Nothing is saved until you choose a scope.`,
  'habits.elsewhere': ({ root }: { root: string }) => `   It belongs to ${root}, so answer it there.`,
  'habits.some-elsewhere': ({ root }: { root: string }) => `The suggestions for ${root} are pending in that project.`,
}
