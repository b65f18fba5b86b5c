import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { findPackSection, isEquivalentMarkdown, setPackRules } from '../../../src/formats/rules/pack-section.ts'
import {
  CLI_PATH,
  REPOSITORY_ROOT,
  createFixture,
  createLibraryYaml,
  readUtf8File,
  writeFixtureFile,
} from '../../support/fixture.ts'
import { createPackRepository } from '../../support/git-server.ts'
import { parseManualPage } from '../../support/manual.ts'

const GLOSSARY = '## Tenant\n- definition: A customer.\n- boundary: No trials.\n'
const UNFORMATTED_RULES = [
  'Team rules\n==========',
  '* Use *pnpm*, __not__ npm\n* Keep snake_case and 2*3\n    + 嵌套的*规则*',
  '1) First\n1) Second',
  '***',
  '|a|b|\n|-|:-:|\n|long cell|`x`|',
  "~~~js\nconst a = {b:'c'}\n~~~\n",
].join('\n\n')

const formatMarkdown = (input, cwd) =>
  execFileSync(join(REPOSITORY_ROOT, 'node_modules/.bin/oxfmt'), ['--stdin-filepath', 'AGENTS.md'], {
    input,
    cwd,
    encoding: 'utf8',
  })

function createPackFixture(files, prepareProject = (_) => {}) {
  const fixture = createFixture()
  const repo = createPackRepository(fixture.base, 'team', files)
  const runSuccessfully = (...args) => {
    const { status, stdout, stderr } = fixture.runCli(args)
    assert.equal(status, 0, stdout + stderr)
    return stdout.trim()
  }
  const assertFailure = (args, pattern) => {
    const { status, stdout, stderr } = fixture.runCli(args)
    assert.equal(status, 1, stdout + stderr)
    assert.match(stdout + stderr, pattern)
  }
  prepareProject(fixture)
  fixture.trustProject()
  runSuccessfully('use', repo.path, '--project')
  return { ...fixture, repo, runSuccessfully, assertFailure, agentsFile: join(fixture.project, 'AGENTS.md') }
}

test('check --strict fails for a section that is unwritten, outdated, edited or deleted', () => {
  const { repo, runSuccessfully, assertFailure, agentsFile } = createPackFixture({ 'rules.md': '- Use pnpm.\n' })
  const strictCheck = ['check', '--strict']
  assertFailure(strictCheck, /not in this file/)
  runSuccessfully('sync', '--rules')
  runSuccessfully(...strictCheck)
  const text = readUtf8File(agentsFile)
  writeFixtureFile(agentsFile, text.replace('pnpm', 'yarn'))
  assertFailure(strictCheck, /AGENTS\.md:1: .*edited manually/)
  rmSync(agentsFile)
  assertFailure(strictCheck, /not in this file/)
  writeFixtureFile(agentsFile, text)
  repo.commit({ 'rules.md': '- Use bun.\n' })
  runSuccessfully('sync', '--update')
  assertFailure(strictCheck, /not those of the locked commit/)
})

test("a formatter's output is no edit for check, sync or unuse", () => {
  const { base, repo, runSuccessfully, agentsFile } = createPackFixture({ 'rules.md': UNFORMATTED_RULES })
  const formatAgentsFile = () => writeFixtureFile(agentsFile, formatMarkdown(readUtf8File(agentsFile), base))
  runSuccessfully('sync', '--rules')
  formatAgentsFile()
  assert.match(readUtf8File(agentsFile), /- Use _pnpm_, \*\*not\*\* npm/)
  runSuccessfully('check', '--strict')
  repo.commit({ 'rules.md': `${UNFORMATTED_RULES}\n+ Be brief.\n` })
  runSuccessfully('sync', '--update', '--rules')
  formatAgentsFile()
  // An earlier release wrote no checksum in the end marker.
  writeFixtureFile(agentsFile, readUtf8File(agentsFile).replace(/(end steno pack: team) \(\w+\)/, '$1'))
  assert.match(readUtf8File(agentsFile), /- Be brief/)
  assert.match(runSuccessfully('unuse', 'team'), /The rules of team were removed from \S+AGENTS\.md/)
  assert.equal(existsSync(agentsFile), false)
})

test('another bullet is never an edit, with or without the end checksum, and another word always is', async () => {
  const bullets = fc.constantFrom('-', '*', '+')
  const items = fc.array(fc.constantFrom('Use pnpm', '使用 *pnpm*', 'Keep `_a_`', '__No__ a_b'), { minLength: 1 })
  const isEdited = (source) => findPackSection(source, 'f', 'p')!.isEdited
  await fc.assert(
    fc.property(items, bullets, bullets, (texts, oldBullet, newBullet) => {
      const written = setPackRules('', 'f', 'p', texts.map((text) => `${oldBullet} ${text}`).join('\n'))
      const formatted = written.replace(/^[-*+] /gm, `\n${newBullet} `)
      assert.equal(isEdited(formatted), false)
      assert.equal(isEdited(formatted.replace(/(end steno pack: p) \(\w+\)/, '$1')), false)
      assert.equal(isEdited(formatted.replace(/^[-*+] /m, '$&Never ')), true)
    }),
    { seed: 28, numRuns: 50 },
  )
  for (const [a, b] of [
    ['`_a_`', '`*a*`'],
    ['a_b', 'a*b'],
    ['Wait 1 s', 'Wait 2 s'],
    ['```diff\n+ a\n```', '```diff\n- a\n```'],
  ])
    assert.equal(isEquivalentMarkdown(a, b), false, a)
})

test("the manual's CI recipe passes in a fresh clone with an empty home, and fails without the rules", () => {
  const { base, project, runSuccessfully, agentsFile } = createPackFixture({ 'rules.md': '- Use pnpm.\n' })
  runSuccessfully('sync', '--rules')
  const names = ['.dsh/steno/settings.json', '.dsh/steno/packs.lock.json']
  const origin = createPackRepository(
    base,
    'app',
    Object.fromEntries(names.map((name) => [name, readUtf8File(join(project, name))])),
  )
  chmodSync(
    writeFixtureFile(join(base, 'bin/dsh-steno'), `#!/bin/sh\nexec "${process.execPath}" "${CLI_PATH}" "$@"\n`),
    0o755,
  )
  const recipe = parseManualPage('docs/rules.md').fences.find(({ code }) => code.includes('check --strict'))!.code
  const runRecipe = (name) => {
    origin.git('clone', '.', join(base, name))
    const env = { PATH: join(base, 'bin') + delimiter + process.env.PATH, HOME: join(base, `${name}-home`) }
    return spawnSync('sh', ['-ec', recipe], { cwd: join(base, name), env, encoding: 'utf8' })
  }
  const failure = runRecipe('without-rules')
  assert.equal(failure.status, 1)
  assert.match(failure.stdout, /not in this file/)
  origin.commit({ 'AGENTS.md': readUtf8File(agentsFile) })
  const { status, stdout, stderr } = runRecipe('with-rules')
  assert.equal(status, 0, stdout + stderr)
})

test("a pack's rules are listed, read-only and not saved twice", () => {
  const { runSuccessfully, assertFailure, agentsFile } = createPackFixture({
    'rules.md': '# Rules\n\n* Use pnpm.\n  * Not npm.\n* Be brief.\n\n用中文回答。\n',
  })
  runSuccessfully('sync', '--rules')
  runSuccessfully('rule', 'add', 'Write tests')
  const lines = readUtf8File(agentsFile).split('\n')
  const { rules } = JSON.parse(runSuccessfully('rule', 'list', '--json'))
  assert.deepEqual(
    rules.map(({ pack, text }) => [pack, text]),
    [
      [undefined, 'Write tests'],
      ['team', 'Use pnpm.\n* Not npm.'],
      ['team', 'Be brief.'],
      ['team', '用中文回答。'],
    ],
  )
  assert.equal(lines[rules[2].line - 1], '* Be brief.')
  assert.match(runSuccessfully('rule', 'list'), /\(pack team, read-only\)/)
  assert.match(runSuccessfully('rule', 'add', 'be brief'), /already, from the pack team/)
  assertFailure(['rule', 'remove', '3'], /read-only/)
  assert.deepEqual(readUtf8File(agentsFile).split('\n'), lines)
})

for (const commandFile of ['.claude/commands/fix.md', 'fix.md'])
  test(`a pack loads ${commandFile} and its glossary, but not its documentation or rules as snippets`, () => {
    const { runSuccessfully } = createPackFixture({
      [commandFile]: 'Fix $ARGUMENTS now.',
      'glossary/words.md': GLOSSARY,
      'docs/review.md': 'How we review.',
      '.github/ISSUE_TEMPLATE/bug.md': 'A bug.',
      'rules.md': '- Use pnpm.\n',
    })
    assert.equal(
      runSuccessfully('expand', '#review #words #rules #bug #fix(it)'),
      '#review #words #rules #bug Fix it now.',
    )
    assert.match(runSuccessfully('term', 'show', 'Tenant'), /A customer/)
  })

test("docs/ is documentation in a pack, and a tag prefix in the user's directories", () => {
  const { base, runSuccessfully, writePersonalFile } = createPackFixture({
    'qa/start.md': 'Start.',
    'docs/review.md': 'Manual.',
  })
  writePersonalFile('docs/review.md', 'Mine.')
  writeFixtureFile(join(base, '.claude/commands/docs/update.md'), 'Update.')
  runSuccessfully('use', '~/.claude/commands')
  assert.equal(runSuccessfully('expand', '#start #review #docs-update'), 'Start. Mine. Update.')
})

test("a copy of a project pack's entry is saved only where it takes effect, or where the user says", () => {
  const { project, home, runSuccessfully, assertFailure } = createPackFixture({
    'core.yaml': createLibraryYaml({ hi: 'Theirs' }),
    'glossary/words.md': GLOSSARY,
  })
  writeFixtureFile(join(project, 'GLOSSARY.md'), '# Glossary\n\n- **Seat**: One login.\n- **Plan**: A price.\n')
  runSuccessfully('use', 'GLOSSARY.md', '--project')
  assertFailure(['add', 'hi', 'Mine'], /add --project.*--library core/)
  assertFailure(['term', 'add', 'Tenant', 'A company.'], /add --project.*--glossary general/)
  assert.deepEqual(readdirSync(join(home, 'steno')), ['state'])
  runSuccessfully('add', 'hi', 'Elsewhere', '--library', 'core')
  runSuccessfully('add', 'hi', 'Ours', '--project')
  runSuccessfully('term', 'add', 'Tenant', 'A company.', '--project')
  assert.equal(runSuccessfully('expand', '#hi'), 'Ours')
  assert.match(runSuccessfully('term', 'show', 'Tenant'), /A company\.[^]*No trials/)
})

test('unuse deletes the empty files and directories that Steno created, after their records expired too', () => {
  const { project, home, runSuccessfully } = createPackFixture({ 'rules.md': '- Use pnpm.\n' })
  runSuccessfully('sync', '--rules')
  const historyDirectory = join(home, 'steno/state/history')
  for (const name of readdirSync(historyDirectory)) if (/^\d+\.json$/.test(name)) rmSync(join(historyDirectory, name))
  const readFiles = () =>
    ['AGENTS.md', '.dsh/steno/settings.json', '.dsh/steno/packs.lock.json'].map((name) =>
      readUtf8File(join(project, name)),
    )
  const texts = readFiles()
  runSuccessfully('unuse', 'team')
  assert.deepEqual(readdirSync(project), ['.git'])
  runSuccessfully('undo')
  assert.deepEqual(readFiles(), texts)
  runSuccessfully('redo')
  assert.deepEqual(readdirSync(project), ['.git'])
})

test('unuse keeps the empty files that the user created', () => {
  const { project, runSuccessfully, agentsFile } = createPackFixture({ 'rules.md': '- Use pnpm.\n' }, (fixture) => {
    fixture.writeProjectFile('settings.json', '{}\n')
    writeFixtureFile(join(fixture.project, 'AGENTS.md'), '')
  })
  runSuccessfully('sync', '--rules')
  runSuccessfully('unuse', 'team')
  assert.equal(readUtf8File(agentsFile), '')
  assert.deepEqual(readdirSync(join(project, '.dsh/steno')), ['settings.json'])
})
