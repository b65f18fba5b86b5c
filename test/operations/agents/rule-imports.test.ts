import assert from 'node:assert/strict'
import { existsSync, linkSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { runShellCommand } from '../../support/command-line.ts'
import { createFixture, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createPackRepository, startGitServer } from '../../support/git-server.ts'

const createGeminiSettings = (fileName: unknown) => JSON.stringify({ context: { fileName } })

/** `files` are relative to the project. An array is the target of a symlink. */
function createProject(files: Record<string, string | string[]>) {
  const fixture = createFixture()
  process.env.HOME = process.env.USERPROFILE = fixture.base
  for (const [name, content] of Object.entries(files))
    if (Array.isArray(content)) symlinkSync(content[0], join(fixture.project, name))
    else writeFixtureFile(join(fixture.project, name), content)
  return {
    ...fixture,
    runCommand: (commandLine: string) => runShellCommand(fixture, commandLine.split(' ')),
    readProjectFile: (name: string) => readUtf8File(join(fixture.project, name)),
  }
}

const listOffers = (output: string) =>
  [...output.matchAll(/Add the line "(.*?)" to (\S+), or run "dsh-steno check --fix"/g)].map(
    ([, line, name]) => `${name} ${line}`,
  )

const setProjectFile = (projectFile: string) => ({
  '../home/steno/settings.json': JSON.stringify({ rules: { projectFile } }),
})

for (const [title, files, expectedOffers] of [
  ['no instruction file', {}, []],
  ['an empty CLAUDE.md', { 'CLAUDE.md': '' }, []],
  ['CLAUDE.md', { 'CLAUDE.md': 'Read AGENTS.md.' }, ['CLAUDE.md @AGENTS.md']],
  ['an import', { 'CLAUDE.md': '@./AGENTS.md', 'GEMINI.md': '@AGENTS.md' }, []],
  ['an import in a fence', { 'CLAUDE.md': '```\n@AGENTS.md\n```' }, ['CLAUDE.md @AGENTS.md']],
  ['an indirect import', { 'CLAUDE.md': '@docs @docs/a.md', 'docs/a.md': '@../AGENTS.md' }, []],
  ['an import cycle', { 'CLAUDE.md': '@a.md', 'a.md': '@CLAUDE.md' }, ['CLAUDE.md @AGENTS.md']],
  ['a wrong relative import', { '.claude/CLAUDE.md': '@AGENTS.md' }, ['.claude/CLAUDE.md @../AGENTS.md']],
  ['an import in the second file', { 'CLAUDE.md': 'Text', '.claude/CLAUDE.md': '@../AGENTS.md' }, []],
  ['only CLAUDE.local.md', { 'CLAUDE.local.md': 'Text' }, ['CLAUDE.local.md @AGENTS.md']],
  ['an import that teammates lack', { 'CLAUDE.md': 'Text', 'CLAUDE.local.md': '@AGENTS.md' }, ['CLAUDE.md @AGENTS.md']],
  ['a link to AGENTS.md', { 'CLAUDE.md': ['AGENTS.md'], 'GEMINI.md': ['AGENTS.md'] }, []],
  ['a link from AGENTS.md', { 'CLAUDE.md': 'Text', 'AGENTS.md': ['CLAUDE.md'] }, []],
  ['a link into a directory', { 'docs/a.md': 'Text', 'CLAUDE.md': ['docs/a.md'] }, ['CLAUDE.md @../AGENTS.md']],
  [
    'a link in .claude/rules',
    { 'CLAUDE.md': 'Text', '.claude/rules/a.md': 'Text', '.claude/rules/team.md': ['../../AGENTS.md'] },
    [],
  ],
  ['both agents', { 'CLAUDE.md': 'Text', 'GEMINI.md': 'Text' }, ['CLAUDE.md @AGENTS.md', 'GEMINI.md @./AGENTS.md']],
  ['GEMINI.md that imports CLAUDE.md', { 'CLAUDE.md': 'Text', 'GEMINI.md': '@CLAUDE.md' }, ['CLAUDE.md @AGENTS.md']],
  ['only Gemini settings', { '.gemini/settings.json': '{}' }, ['GEMINI.md @./AGENTS.md']],
  ['only Gemini Code Assist', { '.gemini/config.yaml': '' }, []],
  ['context.fileName with it', { '.gemini/settings.json': createGeminiSettings(['GEMINI.md', 'AGENTS.md']) }, []],
  [
    "the user's context.fileName",
    { 'GEMINI.md': 'Text', '../.gemini/settings.json': createGeminiSettings('AGENTS.md') },
    [],
  ],
  ['context.fileName without it', { '.gemini/settings.json': createGeminiSettings('AI.md') }, ['AI.md @./AGENTS.md']],
  [
    'rules.projectFile',
    { 'CLAUDE.md': '@AGENTS.md', ...setProjectFile('docs/rules.md') },
    ['CLAUDE.md @docs/rules.md'],
  ],
  ['rules.projectFile of CLAUDE.md', { 'CLAUDE.md': 'Text', ...setProjectFile('CLAUDE.md') }, []],
  ['rules.projectFile in .claude/rules', { 'CLAUDE.md': 'Text', ...setProjectFile('.claude/rules/a.md') }, []],
] as [string, any, string[]][])
  test(`with ${title}, a save and check offer ${expectedOffers.length} imports, and --fix adds them`, async () => {
    const { runCommand } = createProject(files)
    assert.deepEqual(listOffers((await runCommand('check')).output), [])
    for (const commandLine of ['rule add Use pnpm', 'check --strict']) {
      const { exitCode, output } = await runCommand(commandLine)
      assert.deepEqual([exitCode, listOffers(output)], [0, expectedOffers], output)
    }
    const { output } = await runCommand('check --fix')
    assert.equal(output.match(/^Added the line/gm)?.length ?? 0, expectedOffers.length)
    assert.match((await runCommand('check')).output, /^No problems/)
  })

test('a save edits no instruction file, and undo reverts --fix from any directory of the project', async () => {
  const { runCommand, readProjectFile, home, project } = createProject({
    'CLAUDE.md': '# 说明\r\n',
    '.gemini/settings.json': '{}',
  })
  await runCommand('rule add Use pnpm')
  assert.equal(readProjectFile('CLAUDE.md'), '# 说明\r\n')
  await runCommand('check --fix')
  assert.deepEqual(['CLAUDE.md', 'GEMINI.md'].map(readProjectFile), ['@AGENTS.md\r\n\r\n# 说明\r\n', '@./AGENTS.md\n'])
  mkdirSync(join(project, 'src'))
  await runShellCommand({ home, project: join(project, 'src') }, ['undo'])
  assert.equal(readProjectFile('CLAUDE.md'), '# 说明\r\n')
  assert.equal(existsSync(join(project, 'GEMINI.md')), false)
  assert.match(readProjectFile('AGENTS.md'), /Use pnpm/)
})

test('a hard link to AGENTS.md needs no import', async () => {
  const { runCommand, project } = createProject({ 'AGENTS.md': 'Text' })
  linkSync(join(project, 'AGENTS.md'), join(project, 'CLAUDE.md'))
  assert.deepEqual((await runCommand('rule add Use pnpm')).diagnostics, [])
})

test("only a rule in the project's rule file gets the notice", async () => {
  const fixture = createProject({ 'CLAUDE.md': 'Text' })
  assert.equal(listOffers((await fixture.runCommand('rule add Use pnpm')).output).length, 1)
  for (const args of [
    ['Be brief', '--global'],
    ['Document each export', '--paths', 'src/**'],
  ]) {
    const { exitCode, output } = await runShellCommand(fixture, ['rule', 'add', ...args])
    assert.deepEqual([exitCode, listOffers(output)], [0, []], output)
  }
})

test('--fix writes only Markdown inside the project', async () => {
  const { runCommand, readProjectFile } = createProject({
    '../outside.md': 'Text',
    'package.json': '{}',
    'CLAUDE.md': ['../outside.md'],
    '.gemini/settings.json': createGeminiSettings(['package.json', '../outside.md']),
  })
  assert.match(
    (await runCommand('rule add Use pnpm')).output,
    /Claude Code may miss the rules in AGENTS.md. CLAUDE.md: /,
  )
  await runCommand('check --fix')
  assert.deepEqual(['../outside.md', 'package.json'].map(readProjectFile), ['Text', '{}'])
})

test('invalid Gemini settings do not fail a save, and are reported with their line', async () => {
  const { runCommand } = createProject({ '.gemini/settings.json': '{\n"a" 1}' })
  const { exitCode, output } = await runCommand('rule add Use pnpm')
  assert.equal(exitCode, 0)
  assert.match(output, /Gemini CLI may miss the rules in AGENTS.md. .gemini\/settings.json:2: .*colon/)
})

test("sync gives the notice once, when it writes a pack's rules", async (t) => {
  const { runCommand, base } = createProject({ 'CLAUDE.md': 'Text' })
  const { url } = await startGitServer(t, base)
  for (const name of ['first', 'second']) {
    createPackRepository(base, name, { 'rules.md': `- Follow the ${name} guide\n` })
    assert.equal((await runCommand(`use ${url}/${name}.git --project`)).exitCode, 0)
  }
  assert.deepEqual(listOffers((await runCommand('sync')).output), [])
  const { result } = await runCommand('sync --rules --json')
  assert.equal(result.match(/Claude Code does not read AGENTS.md/g)?.length, 1)
  assert.deepEqual(listOffers((await runCommand('sync')).output), [])
})

for (const [name, projectFile] of [
  ['GEMINI.md', 'team rules.md'],
  ['CLAUDE.md', 'c#/rules.md'],
])
  test(`--fix adds no import of ${projectFile} to ${name}, which the agent would misread`, async () => {
    const { runCommand, readProjectFile } = createProject({ [name]: 'Text', ...setProjectFile(projectFile) })
    assert.match((await runCommand('rule add Use pnpm')).output, /may miss the rules.*Rename the rule file/)
    await runCommand('check --fix')
    assert.equal(readProjectFile(name), 'Text')
  })
