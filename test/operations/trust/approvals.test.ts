import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { enterFixture } from '../../support/api.ts'
import { createFixture, createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'

const createCommandYaml = (tag: string, command = 'echo ran') =>
  `entries: [{ tag: ${tag}, body: "{{out}}", vars: { out: { run: ${JSON.stringify(command)} } } }]`

function runGit(cwd: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: '1' }
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    env,
    stdio: 'pipe',
  })
}

/** Replaces the project with a new repository that has `#deploy` and a command. */
function initializeRepository({ project, writeProjectFile, writePersonalFile }) {
  rmSync(project, { recursive: true })
  writePersonalFile('core.yaml', createLibraryYaml({ deploy: 'MINE' }))
  writeProjectFile('deploy.md', 'THEIRS')
  writeProjectFile('live.yaml', createCommandYaml('live'))
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add snippets']]) runGit(project, ...args)
}

test('a worktree shares the trust and the approvals of its repository', () => {
  const fixture = createFixture()
  initializeRepository(fixture)
  const worktree = join(fixture.base, 'feature')
  runGit(fixture.project, 'worktree', 'add', worktree)
  const expandIn = (cwd: string) => fixture.runCli(['expand', '#deploy #live'], { cwd }).stdout
  fixture.runCli(['trust'])
  assert.equal(expandIn(worktree), 'THEIRS ran\n')

  const copy = join(fixture.base, 'copy')
  cpSync(worktree, copy, { recursive: true })
  assert.match(expandIn(copy), /^MINE .*not been allowed/)

  fixture.runCli(['untrust'], { cwd: worktree })
  assert.match(expandIn(fixture.project), /^MINE .*not been allowed/)
})

test('a source and a snippet that the user added in a worktree are trusted in its repository', () => {
  const fixture = createFixture()
  initializeRepository(fixture)
  fixture.writePersonalFile('more.yaml', createLibraryYaml({ ship: 'MINE' }))
  const cwd = join(fixture.base, 'feature')
  runGit(fixture.project, 'worktree', 'add', cwd)
  writeFixtureFile(join(cwd, 'prompts/ship.md'), 'NAMED')
  fixture.runCli(['use', 'prompts', '--project'], { cwd })
  fixture.runCli(['add', 'deploy', 'OURS', '--project'], { cwd })
  for (const args of [
    ['add', '.'],
    ['commit', '-m', 'Add a source'],
  ])
    runGit(cwd, ...args)
  runGit(fixture.project, 'merge', 'feature')
  assert.equal(fixture.runCli(['expand', '#deploy #ship']).stdout, 'OURS NAMED\n')
})

test('another repository at the same path inherits no trust and no approval', () => {
  const fixture = createFixture()
  initializeRepository(fixture)
  fixture.runCli(['trust'])
  initializeRepository(fixture)
  assert.match(fixture.runCli(['expand', '#deploy #live']).stdout, /^MINE .*not been allowed/)
  assert.match(fixture.runCli(['trust', '--list']).stdout, /No project/)
})

test('trust in a directory lasts after git init', () => {
  const fixture = createFixture()
  initializeRepository(fixture)
  rmSync(join(fixture.project, '.git'), { recursive: true })
  fixture.runCli(['trust'])
  runGit(fixture.project, 'init')
  assert.equal(fixture.runCli(['expand', '#deploy #live']).stdout, 'THEIRS ran\n')
})

for (const scopeArgs of [[], ['--project']])
  test(`an approval belongs to its source, and ends with unuse ${scopeArgs.join('')}`, () => {
    const { runCli, project } = createFixture()
    for (const name of ['first', 'second']) writeFixtureFile(join(project, name, 'a.yaml'), createCommandYaml(name))
    runCli(['use', 'first', '--allow-commands', ...scopeArgs])
    assert.match(runCli(['use', 'second', '--verbose', ...scopeArgs]).stdout, /run: echo ran/)
    assert.match(runCli(['expand', '#second']).stdout, /not been allowed/)
    assert.equal(runCli(['expand', '#first #second']).stdout, 'ran ran\n')
    runCli(['unuse', 'first'])
    runCli(['use', 'first', ...scopeArgs])
    assert.match(runCli(['expand', '#first']).stdout, /not been allowed/)
  })

test('trust --list shows each approval, and untrust --approval withdraws one', () => {
  const { runCli, writeProjectFile, project, home } = createFixture()
  writeProjectFile('a.yaml', createCommandYaml('a', 'echo a'))
  writeProjectFile('b.yaml', createCommandYaml('b', 'echo b # password = "hunter2hunter2!"'))
  runCli(['trust'])
  const [{ approvals }] = JSON.parse(runCli(['trust', '--list', '--json']).stdout)
  assert.equal(
    runCli(['trust', '--list']).stdout,
    `${project}\n  ${approvals[0].id}  run: echo a  (from .dsh/steno)\n` +
      `  ${approvals[1].id}  run: echo b # password = "[secret removed]"  (from .dsh/steno)\n`,
  )
  assert.doesNotMatch(readUtf8File(join(home, 'steno/state/trust/allowed.json')), /hunter2/)
  assert.equal(runCli(['untrust', '--approval', approvals[0].id]).status, 0)
  assert.match(runCli(['expand', '#b #a']).stdout, /^b .*not been allowed/)
  assert.match(runCli(['untrust', '--approval', approvals[0].id]).stderr, /no approval/)
})

test('a command that starts with @ can be approved', () => {
  const { runCli, base } = createFixture()
  writeFixtureFile(join(base, 'team/a.yaml'), createCommandYaml('a', '@x 2>/dev/null; echo ran'))
  runCli(['use', join(base, 'team'), '--allow-commands'])
  assert.equal(runCli(['expand', '#a']).stdout, 'ran\n')
})

test('undo right after trust reverts nothing, and names untrust', () => {
  const { runCli, writeProjectFile } = createFixture()
  writeProjectFile('a.md', 'A')
  runCli(['trust'])
  assert.match(runCli(['undo']).stderr, /Run "dsh-steno untrust" for that\.\n$/)
  for (const tag of ['first', 'second']) runCli(['add', tag, 'saved'])
  runCli(['trust'])
  const { status, stderr } = runCli(['undo'])
  assert.equal(status, 1)
  assert.match(stderr, /Run "dsh-steno untrust".*#second.*"dsh-steno undo 2"/)
  assert.equal(runCli(['expand', '#second']).stdout, 'saved\n')
  runCli(['undo', '2'])
  runCli(['undo'])
  assert.equal(runCli(['expand', '#first #second']).stdout, '#first #second\n')
})

test('the model cannot remove a snippet that runs a command, or one that includes it', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('live.yaml', createCommandYaml('live'))
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ outer: 'see #live', plain: 'text' }))
  const removeTool = (await fixture.createPlugin()).tools.find(({ name }) => name === 'steno.remove')
  for (const tag of ['live', 'outer']) await assert.rejects(removeTool.run({ tag }), /cannot change, replace or remove/)
  await removeTool.run({ tag: 'plain' })
  assert.equal(fixture.runCli(['expand', '#outer #plain']).stdout, 'see ran #plain\n')
})
