import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parseChatArguments } from '../../../src/adapters/commands/chat-arguments.ts'
import { enterFixture } from '../../support/api.ts'
import { readUtf8File, createFixture, writeFixtureFile } from '../../support/fixture.ts'

const formatTermMarkdown = (name, definition) => `## ${name}\n- definition: ${definition}\n`
const listDefinitions = (fixture) =>
  JSON.parse(fixture.runCli(['term', 'list', '--json']).stdout).map(({ name, fields }) => `${name}=${fields[0].value}`)

test('term priority is project, then matching task glossary, then general glossary', () => {
  const fixture = createFixture()
  fixture.trustProject()
  fixture.writeProjectFile('glossary/team.md', formatTermMarkdown('a', 'project'))
  fixture.writePersonalFile(
    'glossary/general.md',
    ['a', 'b', 'c', 'd'].map((name) => formatTermMarkdown(name, 'general')).join(''),
  )
  fixture.writePersonalFile(
    'glossary/here.md',
    `> workspace: other, PROJECT\n${formatTermMarkdown('a', 'task')}${formatTermMarkdown('b', 'task')}`,
  )
  fixture.writePersonalFile('glossary/elsewhere.md', `> workspace: proj\n${formatTermMarkdown('c', 'elsewhere')}`)
  writeFixtureFile(join(fixture.base, 'dict/domains/novel.md'), formatTermMarkdown('d', 'domain'))
  for (const name of ['general.md', 'auto/ledger.md', 'general.md.bak'])
    writeFixtureFile(join(fixture.base, 'dict', name), formatTermMarkdown(name, 'dict'))
  fixture.writePersonalFile('settings.json', '{ "glossary": { "paths": ["~/dict"] } }')
  assert.deepEqual(listDefinitions(fixture), ['a=project', 'b=task', 'd=domain', 'c=general', 'general.md=dict'])
})

test('term add, show and remove edit the general glossary, and undo reverts a removal', () => {
  const fixture = createFixture()
  const file = join(fixture.home, 'steno/glossary/general.md')
  fixture.runCli(['init'])
  const initialText = readUtf8File(file)
  assert.deepEqual([listDefinitions(fixture), fixture.runCli(['check']).status], [[], 0])
  assert.equal(
    fixture.runCli(['term', 'add', 'order line', 'one', 'product', '--alias', 'line']).stdout,
    `Created "order line" in ${file}.\n`,
  )
  assert.equal(readUtf8File(file), `${initialText}\n## order line (aliases: line)\n- definition: one product\n`)
  assert.match(
    fixture.runCli(['term', 'show', 'OrderLine']).stdout,
    /^## order line \(line\)\n- definition: one product\n/,
  )
  assert.deepEqual(fixture.runCli(['term', 'show', 'order', 'lnie']), {
    status: 1,
    stdout: '',
    stderr: 'There is no term "order lnie". Similar names: "order line".\n',
  })
  fixture.runCli(['term', 'remove', 'order', 'line'])
  assert.equal(readUtf8File(file), initialText)
  fixture.runCli(['undo'])
  assert.deepEqual(listDefinitions(fixture), ['order line=one product'])
})

test('--project and --glossary select the file that term add writes', () => {
  const fixture = createFixture()
  fixture.runCli(['term', 'add', '灰度', '小流量', '--project'])
  assert.equal(readUtf8File(join(fixture.project, '.dsh/steno/glossary/project.md')), '## 灰度\n- 定义：小流量\n')
  fixture.runCli(['term', 'add', 'x', 'X', '--glossary', 'billing'])
  assert.equal(readUtf8File(join(fixture.home, 'steno/glossary/billing.md')), formatTermMarkdown('x', 'X'))
  assert.match(fixture.runCli(['term', 'add', 'x', 'X', '--glossary', './notes.md']).stderr, /would not be loaded/)
})

test('an unknown term exits with 1, and an incomplete glossary command with 2', () => {
  const fixture = createFixture()
  assert.deepEqual(
    [fixture.runCli(['term', 'remove', 'y']).status, fixture.runCli(['mute']).status, fixture.runCli(['term']).status],
    [1, 2, 2],
  )
})

test('check reports conflicting, duplicate and invalid terms', () => {
  const fixture = createFixture()
  fixture.trustProject()
  fixture.writeProjectFile(
    'glossary/team.md',
    formatTermMarkdown('ledger (aliases: book)', 'one') + formatTermMarkdown('same', 'S'),
  )
  fixture.writePersonalFile(
    'glossary/general.md',
    `${formatTermMarkdown('Ledger', 'two')}${formatTermMarkdown('same', 'S')}${formatTermMarkdown('ledgar (aliases: Book)', 'x')}## empty\n`,
  )
  fixture.writePersonalFile('glossary/loose.md', '> workspace: proj\n')
  fixture.writePersonalFile(
    'glossary/ops.md',
    formatTermMarkdown('SLA', 'a promise') + formatTermMarkdown('SLO', 'a target'),
  )
  const { status, stdout } = fixture.runCli(['check'])
  assert.equal(status, 1)
  for (const expectedMessage of [
    /:1: "Ledger" has a different meaning/,
    /:3: "same" is also at .*same meaning/,
    /:5: The alias "Book" conflicts/,
    /:5: "ledgar" differs by one character from/,
    /:7: "empty" is skipped/,
    /loose.md:1: "proj" is only part of a directory name/,
  ]) {
    assert.match(stdout, expectedMessage)
  }
  assert.doesNotMatch(stdout, /SLO/)
})

test("a project's glossary that links outside the project is not read", async () => {
  const fixture = enterFixture()
  fixture.writeProjectFile('glossary/own.md', '')
  symlinkSync(
    writeFixtureFile(join(fixture.base, 'private.md'), formatTermMarkdown('secret', 'S')),
    join(fixture.project, '.dsh/steno/glossary/link.md'),
  )
  const plugin = await fixture.createPlugin()
  assert.deepEqual(plugin.glossary.match('secret'), [])
  assert.match(plugin.warnings.join(), /outside the project.*"glossary.paths"/)
})

test('check validates nested settings and explains a dotted key', () => {
  const fixture = createFixture()
  fixture.writePersonalFile(
    'settings.json',
    '{\n"glossary.enabled": false,\n"glossary": {\n"maxterms": 1,\n"maxChars": -1 } }',
  )
  assert.match(
    fixture.runCli(['check']).stdout,
    /:2: .*Write "glossary": \{ "enabled": … \}.*\n.*:4: "glossary.maxterms".*"maxTerms".*\n.*:5: .*"glossary.maxChars"/,
  )
})

test('term remove reports only the diagnostics that remain', () => {
  const fixture = createFixture()
  fixture.writePersonalFile('glossary/general.md', '## Billing\n<!-- mine -->\n\n### ledger\n- definition: x\n')
  assert.match(fixture.runCli(['term', 'remove', 'ledger']).stderr, /^\S+:1: "Billing" is skipped[^\n]*\n$/)
  assert.equal(fixture.runCli(['term', 'remove', 'Billing']).stderr, '')
})

test('a colon, an equals sign or a dash ends the name of a term, unless it is in a URL, a time or quotes', () => {
  const fixture = createFixture()
  const cases = [
    ['order line: one product', 'order line', 'one product'],
    ['灰度:先放量', '灰度', '先放量'],
    ['大盘 ：监控首页', '大盘', '监控首页'],
    ['sku:stock unit', 'sku', 'stock unit'],
    ['cart line:one product', 'cart line', 'one product'],
    ['og:image: the picture', 'og:image', 'the picture'],
    ['"og:title" the heading', 'og:title', 'the heading'],
    ['SLA - service level', 'SLA', 'service level'],
    ['work item = a unit: one ticket', 'work item', 'a unit: one ticket'],
    ['长款 —— 多出的款项', '长款', '多出的款项'],
    ['margin the price - the cost', 'margin', 'the price - the cost'],
    ['turbo mode=fast in the config', 'turbo', 'mode=fast in the config'],
    ['std::vector a list', 'std::vector', 'a list'],
    ['ship run build:prod first', 'ship', 'run build:prod first'],
    ['dev localhost:3000', 'dev', 'localhost:3000'],
    ['16:9 the wide format', '16:9', 'the wide format'],
    ['wiki see https://example.com at 10:30', 'wiki', 'see https://example.com at 10:30'],
    ['"book" note: closed', 'book', 'note: closed'],
    ['box "note: the runner"', 'box', 'note: the runner'],
    ['ledger the table, note: no log', 'ledger', 'the table, note: no log'],
  ]
  for (const [input] of cases) fixture.runCli(parseChatArguments(`term add ${input}`).argv)
  assert.deepEqual(
    JSON.parse(fixture.runCli(['term', 'list', '--json']).stdout).map(({ name, fields }) => [name, fields[0].value]),
    cases.map(([, ...expected]) => expected),
  )
})
