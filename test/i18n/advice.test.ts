import assert from 'node:assert/strict'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { COMMANDS } from '../../src/adapters/commands/index.ts'
import { EN } from '../../src/i18n/en/index.ts'
import { PAGE_EN } from '../../src/i18n/en/page/index.ts'
import { createMessage } from '../../src/i18n/message.ts'
import { type ReaderKind, READERS } from '../../src/i18n/reader.ts'
import { renderMessage } from '../../src/i18n/render.ts'
import { renderTemplate } from '../../src/i18n/template.ts'
import { ZH } from '../../src/i18n/zh/index.ts'
import { PAGE_ZH } from '../../src/i18n/zh/page/index.ts'
import { createFixture, readUtf8File, writeFixtureFile, REPOSITORY_ROOT } from '../support/fixture.ts'
import { createLibraryFromEntries } from '../support/live-values.ts'

const ALL_READERS: ReaderKind[] = ['shell', 'chat', 'page', 'model']
/** The readers of the messages that a file creates. Those of any other file can reach every reader. */
const READERS_BY_PATH: [RegExp, ReaderKind[]][] = [
  [/^adapters\/commands\/chat|^adapters\/dsh\/slash-command/, ['chat']],
  [/^adapters\/(?:commands|cli)\//, ['shell', 'chat']],
  [/^adapters\/tools\/|model-guard|rewrite-limit/, ['model']],
]
const MODEL_ONLY_CODES = /^permit\.(?:read-only|rejected|unanswered)$/
/** These send the user to another program, because the current one cannot do the task. */
const REDIRECT_CODES =
  /^(?:feature\.no-|habits\.needs-dsh|connect\.needs-terminal|enforce\.needs-chat|switch\.no-session|chat\.cut-short|sync\.truncated)/
/** These name a command or a key, and do not advise running it. */
const MENTION_CODES = /^(?:use\.already-read)$/

const SOURCES = globSync('**/*.ts', { cwd: join(REPOSITORY_ROOT, 'src'), exclude: ['i18n/**'] }).map((path) => ({
  path: path.replaceAll('\\', '/'),
  strings: new Set(readUtf8File(join(REPOSITORY_ROOT, 'src', path)).match(/(?<=')[\w.-]+(?=')/g)),
}))

function listReaders(code: string): ReaderKind[] {
  if (MODEL_ONLY_CODES.test(code)) return ['model']
  const readers = SOURCES.filter(({ strings }) => strings.has(code)).flatMap(
    ({ path }) => READERS_BY_PATH.find(([pattern]) => pattern.test(path))?.[1] ?? ALL_READERS,
  )
  return readers.length > 0 ? [...new Set(readers)] : ALL_READERS
}

const BARE_COMMAND = new RegExp(`(?:["“]|\\b[Rr]un |运行 ?)(?:${Object.keys(COMMANDS).join('|')})(?:["”]|$| [-<x])`)

/** Returns why `reader` cannot follow `text`, or `undefined`. */
function findUnusableAdvice(text: string, reader: ReaderKind, code = ''): string | undefined {
  const otherProgram = reader === 'shell' ? /(?<![\w.])\/steno\b/ : /dsh-steno\b/
  const textOutsideCommands = text.replaceAll(/\/steno [^"”.。]*/g, '')
  if (otherProgram.test(text) && !REDIRECT_CODES.test(code)) return "another reader's program: use `program`"
  if (BARE_COMMAND.test(text) && !MENTION_CODES.test(code)) return 'a command without `program`'
  if ((reader === 'page' || reader === 'model') && /(?<![\w!-])--[a-z]/.test(textOutsideCommands))
    return 'an option outside a command: use `selectAdvice`'
  if (reader !== 'model' && /\bthe user\b|用户|steno_[a-z]/i.test(text)) return 'wording for the model'
  return undefined
}

/** Renders `template` with a sample for each parameter. The sample has the methods of a list and of a string. */
function renderSample(template: any, reader: ReaderKind): string {
  const sample = Object.assign(['x'], { replaceAll: () => 'x', replace: () => 'x' })
  const params = new Proxy({}, { get: (_, name) => (name === 'program' ? READERS[reader].program : sample) })
  return renderTemplate(template, params, READERS[reader])
}

test('every message gives advice that each of its readers can follow', () => {
  const violations = [EN, ZH].flatMap(Object.entries).flatMap(([code, template]) =>
    listReaders(code).flatMap((reader) => {
      const text = renderSample(template, reader)
      const reason = findUnusableAdvice(text, reader, code)
      return reason ? `${code} (${reader}) has ${reason}: ${text}` : []
    }),
  )
  assert.deepEqual(violations, [])
})

test("the page's labels give no shell advice", () => {
  const texts = [PAGE_EN, PAGE_ZH].flatMap(Object.values).map((template) => renderSample(template, 'page'))
  assert.deepEqual(
    texts.filter((text) => findUnusableAdvice(text, 'page')),
    [],
  )
})

for (const [reader, text] of [
  ['page', 'Run dsh-steno sync.'],
  ['page', 'Add --project.'],
  ['page', 'The user can allow it.'],
  ['chat', 'Call steno_list.'],
  ['chat', 'Run "sync --update".'],
  ['shell', '请运行 /steno trust。'],
  ['model', 'Run dsh-steno trust.'],
] as const)
  test(`${text} is rejected for the ${reader}`, () => assert.ok(findUnusableAdvice(text, reader)))

test('a nested message is rendered for the same reader', () => {
  const problem = createMessage('use.not-allowed', { what: 'make', name: 'team' })
  const [shell, chat, page, model] = ALL_READERS.map((reader) =>
    renderMessage(createMessage('problem', { problem }), 'en', reader),
  )
  assert.match(shell, /"dsh-steno use team --allow-commands"/)
  assert.match(chat, /"\/steno use team --allow-commands"/)
  assert.match(page, /choose Allow\.$/)
  assert.match(model, /"make"\.$/)
})

test("an unapproved command of a project's source names the command that approves only that source", () => {
  const { project, runCli, writeProjectFile } = createFixture()
  const library = createLibraryFromEntries({ tag: 'ci', vars: { x: { run: 'echo green' } }, body: '{{x}}' })
  writeFixtureFile(join(project, 'prompts/team.yaml'), library)
  writeProjectFile('settings.json', '{ "use": ["prompts"] }')
  assert.match(runCli(['expand', '#ci']).stderr, /run "dsh-steno use prompts --allow-commands"/)
  runCli(['use', 'prompts', '--allow-commands'])
  assert.equal(runCli(['expand', '#ci']).stdout, 'green\n')
})
