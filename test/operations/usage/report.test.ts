import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { join, relative } from 'node:path'
import { test } from 'node:test'
import { runChatCommand } from '../../../src/adapters/commands/chat.ts'
import { estimateTokens } from '../../../src/core/usage/token-estimate.ts'
import { enterFixture } from '../../support/api.ts'
import { runShellCommand } from '../../support/command-line.ts'
import { createLibraryYaml, writeFixtureFile } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'
import { createUsageSession } from '../../support/usage.ts'

delete process.env.DSH_AGENTS_HOME

async function listInstructionFiles(fixture, project = fixture.project) {
  const { result } = await runShellCommand({ ...fixture, project }, ['stats', '--json'])
  return JSON.parse(result).instructionFiles.map((row) => [
    relative(fixture.base, row.file).replaceAll('\\', '/'),
    row.estimatedTokensPerRequest,
    row.overBudget,
  ])
}

test('an English character is 0.3 tokens, and a Chinese one 0.6', () => {
  const texts = ['', 'a', 'a'.repeat(100), '字，'.repeat(50), 'ab字'.repeat(10)]
  assert.deepEqual(texts.map(estimateTokens), [0, 1, 30, 60, 12])
})

test('the instruction files are the global ones and those from the root to the working directory', async () => {
  const fixture = enterFixture()
  for (const [path, text] of Object.entries({
    'AGENTS.md': 'above the root',
    'home/AGENTS.md': 'a'.repeat(10),
    '.agents/AGENTS.md': 'b'.repeat(20),
    'project/AGENTS.md': 'c'.repeat(30),
    'project/CLAUDE.md': `${'c'.repeat(30)}\r\n`,
    'project/AGENTS.local.md': '\n',
    'project/app/CLAUDE.local.md': 'c'.repeat(30),
    'project/app/deep/AGENTS.md': 'below the working directory',
  }))
    writeFixtureFile(join(fixture.base, path), text)
  mkdirSync(join(fixture.project, 'app/AGENTS.md'))
  assert.deepEqual(await listInstructionFiles(fixture, join(fixture.project, 'app')), [
    ['home/AGENTS.md', 3, false],
    ['.agents/AGENTS.md', 6, false],
    ['project/AGENTS.md', 9, false],
    ['project/app/CLAUDE.local.md', 9, false],
  ])
})

test("above dsh's budget, a broader file is dropped and the last one is truncated", async () => {
  const fixture = enterFixture()
  writeFixtureFile(join(fixture.home, 'AGENTS.md'), 'g'.repeat(60_000))
  writeFixtureFile(join(fixture.project, 'AGENTS.md'), 'a'.repeat(1000))
  writeFixtureFile(join(fixture.project, 'CLAUDE.md'), 'b'.repeat(70_000))
  assert.deepEqual(await listInstructionFiles(fixture), [
    ['home/AGENTS.md', 18_000, false],
    ['project/AGENTS.md', 0, true],
    ['project/CLAUDE.md', 19_661, true],
  ])
})

test('stats prints aligned tables, and says since when it counts', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: new Date(2027, 0, 2, 12) })
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ 专注: '请专注', focus: 'Stay on the task.' }))
  const file = writeFixtureFile(join(fixture.project, 'AGENTS.md'), '- Use pnpm <!-- steno: deny-command npm -->\n')
  assert.match((await runShellCommand(fixture, ['stats', '--unused'])).result, /No use has been counted/)
  const session = createUsageSession(fixture)
  await session.sendPrompt('#focus')
  session.runtime.dispose()
  assert.equal(
    (await runShellCommand(fixture, ['stats'])).result,
    `Snippets
  Uses    Last use  Tokens/use  Total tokens
     1  2027-01-02           6             6  #focus
1 unused. For the list, run "dsh-steno stats --unused".

Guards
  Calls stopped  Last use
              0         -  deny-command npm (project, enforced)

Instruction files: about 14 tokens in every request
  14  ${file}

Counted on this machine since 2027-01-02. An unused entry may have been used before that, or by a teammate.
Tokens are estimates.`,
  )
  const { text } = await runChatCommand(session.openWorkspace(), 'stats', { language: 'zh', host: {} })
  assert.ok(text.includes('  次数    最近使用  每次 token  累计 token\n     1  2027-01-02           6           6'))
})

test('a large library is paged in the tab, and displaces no other kind in the chat', async () => {
  const fixture = enterFixture()
  const snippets = Array.from({ length: 600 }, (_, index) => [`tag${index}`, 'x'.repeat(index + 1)])
  fixture.writePersonalFile('core.yaml', createLibraryYaml(Object.fromEntries(snippets)))
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: L\n')
  const session = createUsageSession(fixture)
  for (const text of ['#tag9', '#tag9', '#tag599']) await session.sendPrompt(text)
  const { text } = await runChatCommand(session.openWorkspace(), 'stats', { language: 'en', host: {} })
  assert.match(text, /#tag9\n.*#tag599\n598 unused.*--unused.*\n\nTerms\n1 unused[^]*Tokens are estimates/)
  const unusedReply = await runChatCommand(session.openWorkspace(), 'stats --unused', { language: 'en', host: {} })
  assert.match(unusedReply.text, /558 more[^]*ledger/)
  assert.equal(JSON.parse((await runShellCommand(fixture, ['stats', '--json'])).result).snippets.length, 600)
  const callPage = createPageClient(fixture)
  const listBars = async (input) =>
    (await callPage('listUsagePage', input)).rows.slice(0, 2).map(({ name, fraction }) => `${name} ${fraction}`)
  assert.deepEqual(await listBars({}), ['#tag9 1', '#tag599 0.5'])
  assert.deepEqual(await listBars({ measure: 'totalTokens' }), ['#tag599 1', `#tag9 ${6 / 180}`])
  const { rows, hasMore } = await callPage('listUsagePage', { unused: true, page: 11 })
  assert.deepEqual([rows.length, hasMore], [48, false])
})

test("only the user's unused entries can be deleted, and a source's terms can be muted", async () => {
  const fixture = enterFixture()
  for (const [directory, name] of [
    ['home/steno', 'own'],
    ['shared', 'listed'],
  ]) {
    const writeFile = (path, text) => writeFixtureFile(join(fixture.base, directory, path), text)
    writeFile('core.yaml', createLibraryYaml({ [name]: 'Text', [`${name}-used`]: 'Text', [`${name}-outer`]: '#own' }))
    writeFile('glossary/general.md', `## ${name}\n- definition: D\n`)
    writeFile(`rules/${name}.md`, '---\npaths: ["*.sql"]\n---\nUse upper case.\n')
  }
  fixture.writePersonalFile('settings.json', JSON.stringify({ use: [join(fixture.base, 'shared')] }))
  writeFixtureFile(join(fixture.project, 'AGENTS.md'), '- Use pnpm <!-- steno: deny-command npm -->\n')
  const session = createUsageSession(fixture)
  await session.sendPrompt('#own-used')
  session.runtime.dispose()
  const callPage = createPageClient(fixture)
  async function listRows() {
    const kinds = ['snippet', 'term', 'rule', 'guard']
    return (await Promise.all(kinds.map((kind) => callPage('listUsagePage', { kind })))).flatMap(({ rows }) => rows)
  }
  const rows = await listRows()
  assert.deepEqual(
    rows.filter(({ canMute }) => canMute).map(({ name }) => name),
    ['own', 'listed'],
  )
  for (const { removal } of rows) if (removal) await callPage(removal.method, removal.input)
  assert.deepEqual(
    (await listRows()).map(({ name }) => name),
    ['#own-used', '#own', '#listed', '#listed-used', '#listed-outer', 'listed', 'listed', 'deny-command npm'],
  )
})

test('an entry that can be in use without a count is not reported as unused', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ outer: '#core:inner', inner: 'Text' }))
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: L\n- inject: no\n')
  const claudeDirectory = join(fixture.base, '.claude')
  writeFixtureFile(join(claudeDirectory, 'commands/ship.md'), 'Ship $ARGUMENTS')
  writeFixtureFile(join(claudeDirectory, 'rules/style.md'), 'Be brief.')
  const use = ['commands', 'rules'].map((name) => join(claudeDirectory, name))
  fixture.writePersonalFile('settings.json', JSON.stringify({ use }))
  writeFixtureFile(join(fixture.project, 'AGENTS.md'), '- Use pnpm <!-- steno: deny-command npm -->\n')
  const report = JSON.parse((await runShellCommand(fixture, ['stats', '--unused', '--json'])).result)
  assert.deepEqual(
    [report.snippets, report.terms, report.rules, report.guards].flat().map(({ name }) => name),
    ['outer'],
  )
  assert.match(
    (await runShellCommand(fixture, ['stats'])).result,
    /#inner \(included by #outer\)[^]*#ship .*another tool[^]*ledger \(lookup only\)[^]*style .*another tool/,
  )
  const { rows } = await createPageClient(fixture)('listUsagePage', {})
  assert.deepEqual(
    rows.filter(({ removal }) => removal).map(({ name }) => name),
    ['#outer'],
  )
})

test("stats limits the rows of another tool's directory, and estimates the descriptions that the model gets", async () => {
  const fixture = enterFixture()
  const directory = join(fixture.base, '.claude')
  for (let index = 0; index < 30; index++) writeFixtureFile(join(directory, `commands/c${index}.md`), 'Text')
  for (const [name, field] of Object.entries({ pdf: '', manual: 'disable-model-invocation: true\n' }))
    writeFixtureFile(
      join(directory, `skills/${name}/SKILL.md`),
      `---\ndescription: ${'d'.repeat(900)}\n${field}---\nText`,
    )
  const use = ['commands', 'skills'].map((name) => join(directory, name))
  fixture.writePersonalFile('settings.json', JSON.stringify({ use }))
  const { result } = await runShellCommand(fixture, ['stats'])
  assert.match(result, /22 more[^]*Skill descriptions: about 153 tokens in every request, for 1 skill /)
  const report = JSON.parse((await runShellCommand(fixture, ['stats', '--json'])).result)
  assert.deepEqual(report.skillDescriptions, { count: 1, estimatedTokensPerRequest: 153 })
})
