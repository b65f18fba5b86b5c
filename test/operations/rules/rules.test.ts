import assert from 'node:assert/strict'
import { chmodSync, existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { SuggestionStore } from '../../../src/store/state/suggestions.ts'
import { readUtf8File, createFixture, writeFixtureFile } from '../../support/fixture.ts'

test('rule commands work from a subdirectory and through a symlink', () => {
  const fixture = createFixture()
  const cwd = join(fixture.project, 'sub')
  mkdirSync(cwd)
  const runRuleCommand = (...args) => fixture.runCli(['rule', ...args], { cwd })
  const [linkPath, targetPath] = [
    join(fixture.project, 'AGENTS.md'),
    writeFixtureFile(join(fixture.project, 'CLAUDE.md'), '# Mine'),
  ]
  symlinkSync('CLAUDE.md', linkPath)
  assert.equal(runRuleCommand('add', 'Use', 'pnpm').stdout, `Saved the rule "Use pnpm" in ${linkPath}.\n`)
  assert.equal(runRuleCommand('add', 'use PNPM.').stdout, `That rule is in ${linkPath} already.\n`)
  runRuleCommand('add', 'Use tabs', '--local')
  runRuleCommand('add', '用中文回答', '--global')
  assert.equal(
    runRuleCommand('list').stdout,
    `${linkPath} (project)\n  1. Use pnpm\n${fixture.project}/AGENTS.local.md (local)\n  2. Use tabs\n${fixture.home}/AGENTS.md (global)\n  3. 用中文回答\n`,
  )
  assert.match(runRuleCommand('remove', 'use').stderr, /matches the rules 1, 2/)
  assert.deepEqual(
    [
      runRuleCommand('remove', '9').status,
      runRuleCommand('remove', '3').status,
      runRuleCommand('remove', 'pnpm').status,
    ],
    [1, 0, 0],
  )
  assert.deepEqual([readUtf8File(targetPath), lstatSync(linkPath).isSymbolicLink()], ['# Mine', true])
  fixture.runCli(['undo'])
  assert.match(readUtf8File(targetPath), /- Use pnpm/)
})

test('rule add rejects a symlink out of the project and a secret', () => {
  const fixture = createFixture()
  const outsideFile = writeFixtureFile(join(fixture.base, 'profile'), 'mine')
  symlinkSync(outsideFile, join(fixture.project, 'AGENTS.md'))
  assert.match(fixture.runCli(['rule', 'add', 'x']).stderr, /links outside the project/)
  const { status, stderr } = fixture.runCli(['rule', 'add', '密码是 hunter2', '--global'])
  assert.deepEqual(
    [status, stderr.includes('hunter2'), readUtf8File(outsideFile), existsSync(join(fixture.home, 'AGENTS.md'))],
    [1, false, 'mine', false],
  )
})

test("rules.projectFile selects the project's rule file", () => {
  const fixture = createFixture()
  fixture.writePersonalFile('settings.json', '{ "rules": { "projectFile": "docs/RULES.md" } }')
  fixture.runCli(['rule', 'add', 'x'])
  assert.match(readUtf8File(join(fixture.project, 'docs/RULES.md')), /- x/)
})

test("check reports an unpaired marker and a rule file near dsh's size limit", () => {
  const fixture = createFixture()
  writeFixtureFile(join(fixture.project, 'AGENTS.local.md'), '\n<!-- end steno -->')
  writeFixtureFile(join(fixture.home, 'AGENTS.md'), 'x'.repeat(60_000))
  const { status, stdout } = fixture.runCli(['check'])
  assert.equal(status, 1)
  assert.match(stdout, /AGENTS.local.md:2: This end marker.*\n.*home\/AGENTS.md: .*59 KiB of dsh's 64 KiB/)
})

test('the suggestion store keeps the newest 50 suggestions', async () => {
  const store = new SuggestionStore(createFixture().home)
  for (let index = 0; index < 60; index++)
    await store.add({
      kind: 'rule',
      text: `rule ${index}`,
      scope: 'project',
      root: '',
      session: 's',
      said: `said ${index}`,
    })
  assert.deepEqual([store.pending.length, store.pending[0].text], [50, 'rule 10'])
})

test('concurrently added suggestions get distinct numbers', async () => {
  const { home } = createFixture()
  const addSuggestion = (text) =>
    new SuggestionStore(home).add({ kind: 'rule', text, scope: 'project', root: '', session: 's', said: text })
  const suggestions = await Promise.all(['a', 'b', 'c'].map(addSuggestion))
  assert.equal(new Set(suggestions.map(({ number }) => number)).size, 3)
})

// With "." in PATH, Linux searches the working directory for programs, as Windows always does.
test("a project's own git program is not run", () => {
  const fixture = createFixture()
  const markerFile = join(fixture.base, 'ran')
  chmodSync(writeFixtureFile(join(fixture.project, 'git'), `#!/bin/sh\n: > '${markerFile}'\n`), 0o755)
  const { status } = fixture.runCli(['rule', 'add', '--local', 'Use pnpm'], { env: { PATH: `.:${process.env.PATH}` } })
  assert.deepEqual([status, existsSync(markerFile)], [0, false])
})

test('an earlier rule can be undone and redone without altering a later rule that starts with a dash', () => {
  const fixture = createFixture()
  const file = writeFixtureFile(join(fixture.project, 'AGENTS.md'), '# Mine\n')
  for (const rule of ['first', '- is the separator']) fixture.runCli(['rule', 'add', '--', rule])
  assert.equal(fixture.runCli(['undo', '1']).stderr, '')
  assert.match(readUtf8File(file), /^# Mine\n[^]*rules\n\n- \\- is the separator\n\n<!-- end/)
  assert.equal(fixture.runCli(['redo']).stderr, '')
  assert.match(readUtf8File(file), /\n- first\n/)
})

test('a saved or skipped suggestion is removed, and its number is not reused', async () => {
  const fixture = createFixture()
  const store = new SuggestionStore(fixture.home)
  const addSuggestion = (text, term?) =>
    store.add({ kind: term ? 'term' : 'rule', term, text, scope: 'global', root: '', session: 's', said: text })
  for (const term of ['box', 'ledger']) await addSuggestion(`a guess at ${term}`, term)
  await addSuggestion('Use tabs')
  const glossaryFile = fixture.writePersonalFile('glossary/general.md', '## box\n- definition: mine\n')
  assert.equal(fixture.runCli(['review', 'accept', '1']).status, 1)
  assert.equal(readUtf8File(glossaryFile), '## box\n- definition: mine\n')
  fixture.runCli(['term', 'add', 'ledger', 'L'])
  fixture.runCli(['rule', 'add', 'Always use tabs'])
  assert.match(fixture.runCli(['review']).stdout, /^No suggestion/)
  assert.equal((await addSuggestion('Use pnpm, not npm')).number, 4)
  fixture.runCli(['review', 'skip', '4'])
  assert.equal(await addSuggestion('Always use pnpm instead of npm'), undefined)
})

test('rule list indents the continuation lines of a rule', () => {
  const fixture = createFixture()
  fixture.runCli(['rule', 'add', 'Release:\n1. test\n2. tag'])
  fixture.runCli(['rule', 'add', 'Use tabs'])
  assert.equal(
    fixture.runCli(['rule', 'list']).stdout,
    `${join(fixture.project, 'AGENTS.md')} (project)\n  1. Release:\n     1. test\n     2. tag\n  2. Use tabs\n`,
  )
})
