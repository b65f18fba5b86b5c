import assert from 'node:assert/strict'
import { cpSync, readdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { runOperation } from '../../../src/operations/operation.ts'
import { previewDraft } from '../../../src/operations/prompts/preview.ts'
import { localHost } from '../../../src/store/live/local-host.ts'
import { enterFixture } from '../../support/api.ts'
import { runShellCommand } from '../../support/command-line.ts'
import { createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createPackRepository } from '../../support/git-server.ts'
import { createLibraryFromEntries } from '../../support/live-values.ts'
import { createUsageSession, mapUseCounts } from '../../support/usage.ts'

const LEDGER_TERM = '## ledger\n- definition: The table of payments.\n'
const SQL_RULE = '---\npaths: ["*.sql"]\n---\nUse upper case.\n'

const readStats = async (location, ...args) =>
  JSON.parse((await runShellCommand(location, ['stats', '--json', ...args])).result)

async function sendPrompts(location, ...texts) {
  const session = createUsageSession(location)
  for (const text of texts) await session.sendPrompt(text)
  session.runtime.dispose()
}

test('a snippet counts once for each message, by its tag, an alias, a qualified name or an include', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      { tag: 'review', aliases: ['审查'], body: 'Review it. #focus' },
      { tag: 'focus', body: 'Stay here' },
      { tag: 'idle', body: '请专注，不要跑题' },
    ),
  )
  const startTime = new Date().toISOString()
  await sendPrompts(fixture, '#review and #审查', '请#审查', '#core:focus', '`#idle`')
  const { snippets, since } = await readStats(fixture)
  assert.deepEqual(
    snippets.map((row) => [row.name, row.uses, row.estimatedTokensPerUse, row.estimatedTotalTokens]),
    [
      ['focus', 3, 3, 9],
      ['review', 2, 6, 12],
      ['idle', 0, 5, 0],
    ],
  )
  assert.ok(startTime <= since && since <= snippets[0].lastUsed)
  assert.deepEqual(mapUseCounts((await readStats(fixture, '--unused')).snippets), { idle: 0 })
})

test('a live value is in the total of its snippet and of those that include it, and stats runs no command', async () => {
  const fixture = enterFixture()
  const runLog = join(fixture.project, 'runs')
  writeFixtureFile(join(fixture.project, 'notes.txt'), 'x'.repeat(1000))
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      { tag: 'notes', body: '{{text}}', vars: { text: { file: 'notes.txt' } } },
      { tag: 'outer', body: '#notes' },
      { tag: 'short', body: '{{text}}', vars: { text: { run: 'echo run >> runs; echo ok' } } },
    ),
  )
  await sendPrompts(fixture, '#outer #short')
  assert.deepEqual(
    (await readStats(fixture)).snippets.map((row) => [row.name, row.hasLiveValues, row.estimatedTotalTokens]),
    [
      ['notes', true, 300],
      ['outer', true, 300],
      ['short', true, 1],
    ],
  )
  assert.equal(readUtf8File(runLog), 'run\n')
})

test('a pin, a term and a scoped rule count each time that they are sent', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ brief: 'Be brief.' }))
  fixture.writePersonalFile('glossary/general.md', LEDGER_TERM)
  fixture.writePersonalFile('rules/sql.md', SQL_RULE)
  const { runtime, context, history, sendPrompt } = createUsageSession(fixture)
  await runtime.sessions.update(context.session.id, () => ({
    pins: [{ kind: 'snippet', name: '#brief', text: '#brief' }],
  }))
  for (const isCompacted of [false, false, true]) {
    if (isCompacted) history.length = 0
    await sendPrompt('fix the ledger in db/schema.sql')
  }
  runtime.dispose()
  const { snippets, terms, rules } = await readStats(fixture)
  assert.deepEqual(
    [...snippets, ...terms, ...rules].map((row) => [row.name, row.uses, row.estimatedTotalTokens]),
    [
      ['brief', 2, 6],
      ['ledger', 2, 28],
      ['sql', 2, 10],
    ],
  )
})

test('previews, searches, checks and tests count nothing', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ pay: 'Check the ledger in a.sql' }))
  fixture.writePersonalFile('glossary/general.md', LEDGER_TERM)
  fixture.writePersonalFile('rules/sql.md', SQL_RULE)
  writeFixtureFile(join(fixture.project, 'AGENTS.md'), '- Use pnpm <!-- steno: deny-command npm -->\n')
  const { openWorkspace, context } = createUsageSession(fixture)
  const pageContext = { ...context, host: {}, listVisibleMessageIds: () => [] }
  const preview = await runOperation(previewDraft, openWorkspace(), { text: '#pay' }, pageContext)
  assert.match(JSON.stringify(preview), /Check the ledger/)
  for (const line of ['preview pay', 'search pay', 'check', 'term show ledger', 'rule test npm', 'stats'])
    assert.notEqual((await runShellCommand(fixture, line.split(' '), { live: { host: localHost } })).exitCode, 2, line)
  t.mock.timers.tick(1000)
  assert.equal((await readStats(fixture)).since, null)
})

test('a guard counts the calls that it denies or holds, and the state has no text', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ confidential: 'private body' }))
  const rules = `- Use pnpm <!-- steno: deny-command npm -->
- Ask first <!-- steno: ask-command "git push" -->
- Keep out <!-- steno: deny-write "dist/**|~/.ssh/**" -->
- No root <!-- steno: deny-command sudo -->
`
  const ruleFile = writeFixtureFile(join(fixture.project, 'AGENTS.md'), rules)
  const { runtime, checkCall, checkCommand, sendPrompt } = createUsageSession(fixture)
  for (const command of ['npm i private', 'npm ci', 'ls']) await checkCommand(command)
  await checkCommand('git push', { askUser: async () => ({ label: 'Allow once' }) })
  for (const path of ['project/dist/a.js', '.ssh/config']) await checkCall({ writePaths: [join(fixture.base, path)] })
  await sendPrompt('private #confidential')
  runtime.dispose()
  writeFixtureFile(ruleFile, `# Rules\n\n${rules.replace('Use pnpm', 'Always use pnpm')}`)
  assert.deepEqual(mapUseCounts((await readStats(fixture)).guards), {
    'deny-command npm': 2,
    'deny-write dist/**|~/.ssh/**': 2,
    'ask-command git push': 1,
    'deny-command sudo': 0,
  })
  const directory = join(fixture.home, 'steno/state/usage')
  const [batchName] = readdirSync(directory).filter((name) => name.startsWith('batch-'))
  assert.doesNotMatch(readUtf8File(join(directory, batchName)), /private|confidential|npm|push|project/)
})

test('two projects have separate counts, and the worktrees of one share them', async () => {
  const fixture = enterFixture()
  const { home, base, project } = fixture
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ mine: 'M' }))
  fixture.writeProjectFile('team.yaml', createLibraryYaml({ deploy: 'D' }))
  fixture.writeProjectFile('glossary/general.md', LEDGER_TERM)
  fixture.writeProjectFile('rules/sql.md', SQL_RULE)
  writeFixtureFile(join(project, 'AGENTS.md'), '- Use pnpm <!-- steno: deny-command npm -->\n')
  const [other, worktree] = [join(base, 'other'), join(base, 'worktree')]
  cpSync(project, other, { recursive: true })
  cpSync(project, worktree, { recursive: true, filter: (path) => !path.endsWith('.git') })
  writeFixtureFile(join(worktree, '.git'), `gitdir: ${join(project, '.git/worktrees/w')}\n`)
  writeFixtureFile(join(project, '.git/worktrees/w/gitdir'), `${join(worktree, '.git')}\n`)
  const session = createUsageSession({ home, project: worktree })
  await session.sendPrompt('#deploy #mine the ledger in db/a.sql')
  await session.checkCommand('npm i')
  session.runtime.dispose()
  for (const [directory, count] of [
    [project, 1],
    [other, 0],
  ]) {
    const { snippets, terms, rules, guards } = await readStats({ home, project: directory })
    assert.deepEqual(mapUseCounts([...snippets, ...terms, ...rules, ...guards]), {
      mine: 1,
      deploy: count,
      ledger: count,
      sql: count,
      'deny-command npm': count,
    })
  }
})

test('definitions of one tag have separate counts, which a move to another library keeps', async () => {
  const fixture = enterFixture()
  const file = fixture.writePersonalFile('a.yaml', createLibraryYaml({ note: 'A' }))
  fixture.writePersonalFile('b.yaml', createLibraryYaml({ note: 'B' }))
  await sendPrompts(fixture, '#note', '#note', '#b:note')
  renameSync(file, file.replace('a.yaml', 'aa.yaml'))
  fixture.writeProjectFile('team.yaml', createLibraryYaml({ note: 'T' }))
  fixture.trustProject()
  assert.deepEqual(
    (await readStats(fixture)).snippets.map((row) => [row.file.match(/\w+\.yaml/)[0], row.uses]),
    [
      ['aa.yaml', 2],
      ['b.yaml', 1],
      ['team.yaml', 0],
    ],
  )
})

test("a pack's entries keep their counts after an update", async () => {
  const fixture = enterFixture()
  const repository = createPackRepository(fixture.base, 'team', {
    'core.yaml': createLibraryYaml({ hi: 'One' }),
    'glossary/general.md': LEDGER_TERM,
    'rules/sql.md': SQL_RULE,
  })
  fixture.writePersonalFile('settings.json', JSON.stringify({ use: [repository.path] }))
  await runShellCommand(fixture, ['sync'])
  await sendPrompts(fixture, '#hi the ledger in db/a.sql')
  repository.commit({ 'core.yaml': null, 'moved.yaml': createLibraryYaml({ hi: 'x'.repeat(100) }) })
  await runShellCommand(fixture, ['sync', '--update'], { confirm: async () => true })
  const { snippets, terms, rules } = await readStats(fixture)
  assert.deepEqual(mapUseCounts([...snippets, ...terms, ...rules]), { hi: 1, ledger: 1, sql: 1 })
  assert.partialDeepStrictEqual(snippets, [{ source: 'team', estimatedTokensPerUse: 30, estimatedTotalTokens: 1 }])
})

test('a connected agent counts tags, terms, scoped rules and guards', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ pay: 'Check the ledger.' }))
  fixture.writePersonalFile('glossary/general.md', LEDGER_TERM)
  fixture.writePersonalFile('rules/sql.md', SQL_RULE)
  writeFixtureFile(join(fixture.project, 'AGENTS.md'), '- Use pnpm <!-- steno: deny-command npm -->\n')
  const patch = '*** Begin Patch\n*** Add File: a.sql\n+x\n*** End Patch'
  for (const [event, expectedOutput] of [
    [{ hook_event_name: 'UserPromptSubmit', prompt: '#pay' }, /The table of payments/],
    [{ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'npm i' } }, /Use pnpm/],
    [{ hook_event_name: 'PreToolUse', tool_name: 'apply_patch', tool_input: { command: patch } }, /Use upper case/],
  ]) {
    const input = JSON.stringify({ ...event, cwd: fixture.project, session_id: 'one' })
    assert.match(fixture.runCli(['hook', 'codex'], { input }).stdout, expectedOutput)
  }
  const { snippets, terms, rules, guards } = await readStats(fixture)
  assert.deepEqual(mapUseCounts([...snippets, ...terms, ...rules, ...guards]), {
    pay: 1,
    ledger: 1,
    sql: 1,
    'deny-command npm': 1,
  })
})

test('after an upgrade, an entry that a session record names is not unused', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries({ tag: 'review', aliases: ['cr'], body: 'R' }, { tag: 'ledger', body: 'L' }),
  )
  fixture.writePersonalFile('glossary/general.md', `${LEDGER_TERM}\n## cart\n- definition: An order.\n`)
  fixture.writePersonalFile('state/sessions/invalid.json', '{')
  fixture.writePersonalFile(
    'state/sessions/old.json',
    JSON.stringify({ sent: [{ id: 'a', tags: ['cr'], terms: ['ledger'] }] }),
  )
  const { since, snippets, terms } = await readStats(fixture, '--unused')
  assert.deepEqual([mapUseCounts(snippets), mapUseCounts(terms)], [{ ledger: 0 }, { cart: 0 }])
  assert.notEqual(since, null)
  assert.match((await runShellCommand(fixture, ['stats'])).result, /0 +earlier +1 +0 +#review/)
})

test("expand, the API hook and the model's tool count a snippet", async () => {
  const fixture = enterFixture()
  const file = fixture.writePersonalFile('core.yaml', createLibraryYaml({ script: 'A', hook: 'B', tool: 'C' }))
  assert.equal(fixture.runCli(['expand', '#script']).stdout.trim(), 'A')
  const plugin = await fixture.createPlugin({ libraries: [file] })
  await plugin.hooks['message.beforeSend']({ message: '#hook' })
  await plugin.tools.find(({ name }) => name === 'steno.expand').run({ text: '#tool' })
  plugin.dispose()
  assert.deepEqual(mapUseCounts((await readStats(fixture)).snippets), { script: 1, hook: 1, tool: 1 })
})
