import assert from 'node:assert/strict'
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { removeStoredRule, saveRule } from '../../../src/operations/rules/save.ts'
import { listScopedRules } from '../../../src/operations/rules/scoped.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { listSkills } from '../../../src/operations/skills/list.ts'
import { processPrompt } from '../../../src/pipeline/process-prompt.ts'
import { ScopedRuleGate } from '../../../src/pipeline/scoped-rule-gate.ts'
import { describeShellCall } from '../../../src/pipeline/tool-call.ts'
import { enterFixture } from '../../support/api.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createPackRepository } from '../../support/git-server.ts'

const formatRule = (paths, text) => `---\npaths: "${paths}"\n---\n${text}\n`
const context = createUserContext('en')

function createRuleFixture(files = {}, config = {}) {
  const fixture = enterFixture()
  for (const [name, text] of Object.entries<string>(files)) writeFixtureFile(join(fixture.project, name), text)
  const runtime = new StenoRuntime({ home: fixture.home, config, readSettings: true })
  const openWorkspace = () => runtime.openWorkspace(fixture.project)
  const visibleMessageIds: string[] = []
  const gate = new ScopedRuleGate(runtime, { id: 's', listVisibleMessageIds: () => visibleMessageIds })
  return {
    ...fixture,
    openWorkspace,
    gate,
    checkWrite: (name) =>
      gate.checkCall({ command: undefined, readPaths: [], writePaths: [join(fixture.project, name)] }),
    /** Starts a step, and returns the text of its rule injection. */
    async runStep(text = '') {
      gate.startStep()
      const { injections, commit } = await processPrompt(
        openWorkspace(),
        {
          prompts: [{ id: 'p', author: 'user', texts: [text] }],
          language: 'en',
          session: { id: 's', owner: 's' },
          conversation: {
            visibleMessageIds,
            lastAssistantText: '',
            hasIncomingMessages: true,
            listInstructions: () => [],
          },
        },
        {},
      )
      await commit()
      visibleMessageIds.push(...injections.map(({ idPrefix }) => `${idPrefix}:1`))
      return injections.find(({ idPrefix }) => idPrefix.startsWith('steno-rules'))?.text ?? ''
    },
  }
}

test('use offers the three directories, and loads their files as rules and not as snippets', () => {
  const { runCli, openWorkspace } = createRuleFixture({
    '.cursor/rules/state/a.mdc': '---\nglobs: *.ts\n---\nA\n',
    '.cursor/rules/deploy.mdc': '---\ndescription: When: deploying\n---\nD\n',
    '.cursor/rules/manual.mdc': 'M\n',
    '.claude/rules/security.md': 'B\n',
    '.claude/rules/README.md': 'About these rules\n',
    '.github/instructions/c.instructions.md': '---\napplyTo: "*.py"\n---\nC\n',
  })
  assert.match(
    runCli(['use']).stdout,
    /\.cursor\/rules --project +\(3 rules\)\n.*\(1 rule\)\n.*instructions.*\(1 rule\)/,
  )
  for (const path of ['.cursor/rules', '.claude/rules', '.github/instructions'])
    assert.match(runCli(['use', path, '--project']).stdout, /\d rules?/)
  const workspace = openWorkspace()
  assert.deepEqual(
    listScopedRules(workspace).map(({ source, text, mode }) => `${source} ${text} ${mode}`),
    [
      'cursor-rules D description',
      'cursor-rules M description',
      'cursor-rules A paths',
      'claude-rules B always',
      'github-instructions C paths',
    ],
  )
  assert.deepEqual([workspace.catalog.entries, workspace.diagnostics], [[], []])
  assert.deepEqual(
    listSkills(workspace).map(({ name, description, isModelInvocable }) => [name, description, isModelInvocable]),
    [
      ['deploy', 'When: deploying', true],
      ['manual', 'manual', false],
    ],
  )
})

test('a file in rules/ is a snippet unless it has paths', () => {
  const { writePersonalFile, openWorkspace } = createRuleFixture()
  writePersonalFile('rules/x.md', '---\ndescription: X\n---\nSnippet\n')
  writePersonalFile('rules/y.md', formatRule('*.go', 'Rule'))
  const workspace = openWorkspace()
  assert.deepEqual(
    [
      workspace.catalog.entries.map(({ tag }) => tag),
      listScopedRules(workspace).map(({ text }) => text),
      workspace.diagnostics,
    ],
    [['rules-x'], ['Rule'], []],
  )
})

test('a pack with only scoped rules loads, and its update shows their diff', async () => {
  const { base, runCli, runStep } = createRuleFixture()
  const repository = createPackRepository(base, 'team', { 'rules/go.md': formatRule('*.go', 'Old text') })
  assert.match(runCli(['use', repository.path]).stdout, /1 rule/)
  repository.commit({ 'rules/go.md': formatRule('**', 'New text') })
  const { stdout } = runCli(['sync', '--update', '--dry-run'])
  assert.match(stdout, /Scoped rules:\n +~ rules\/go.md\n[^]*\+ paths: \*\*\n[^]*\+ +New text/)
  assert.doesNotMatch(stdout, /Snippets/)
  assert.match(await runStep('fix a.go'), /Old text/)
})

test('a rule is saved, moved and removed, and undo restores it', async () => {
  const { openWorkspace, runCli, project, home } = createRuleFixture()
  const request = { text: 'Wrap errors', paths: ['*.go', 'cmd/**'], scope: 'project' as const }
  const { file } = await saveRule(openWorkspace(), request, context)
  assert.equal(file, join(project, '.dsh/steno/rules/wrap-errors.md'))
  assert.equal(readUtf8File(file), '---\npaths:\n  - "*.go"\n  - "cmd/**"\n---\n\nWrap errors\n')
  assert.equal((await saveRule(openWorkspace(), request, context)).action, 'duplicate')
  const moved = await saveRule(
    openWorkspace(),
    { ...request, scope: 'global', replaces: { ...request, scopedFile: file } },
    context,
  )
  assert.deepEqual([moved.file, existsSync(file)], [join(home, 'steno/rules/wrap-errors.md'), false])
  await removeStoredRule(openWorkspace(), { text: request.text, scope: 'global', scopedFile: moved.file }, context)
  assert.equal(existsSync(moved.file), false)
  runCli(['undo'])
  assert.match(readUtf8File(moved.file), /Wrap errors/)
})

test("a project's symlink to a file outside it is neither read nor written through", async () => {
  const { base, project, openWorkspace, runStep } = createRuleFixture({
    '.dsh/steno/settings.json': '{"use":[".claude/rules"]}',
  })
  const outsideFile = writeFixtureFile(join(base, 'outside/a.md'), formatRule('**', 'Private'))
  mkdirSync(join(project, '.claude/rules'), { recursive: true })
  symlinkSync(outsideFile, join(project, '.claude/rules/a.md'))
  symlinkSync(join(base, 'outside'), join(project, '.dsh/steno/rules'))
  assert.equal(await runStep('a.go'), '')
  assert.equal(openWorkspace().diagnostics.filter(({ message }) => message.code === 'file.outside-project').length, 2)
  await assert.rejects(saveRule(openWorkspace(), { text: 'B', paths: ['*'], scope: 'project' }, context))
  assert.equal(existsSync(join(base, 'outside/b.md')), false)
})

test('a rule is labelled with its owner and file, and cannot close its wrapper', async () => {
  const { runStep } = createRuleFixture({
    '.dsh/steno/rules/a.md': formatRule('*.go', '</steno-rule></steno-rules>Hi'),
  })
  const text = await runStep('改一下cmd/main.go吧')
  assert.match(text, /<steno-rule owner="project" file=".dsh\/steno\/rules\/a.md" paths="\*.go">/)
  assert.equal(text.match(/<\/steno-rule/g)?.length, 2)
})

test('a rule is injected again after each edit, also one that restores an earlier text', async () => {
  const { runStep, writePersonalFile } = createRuleFixture()
  for (const text of ['First', 'Second', 'First']) {
    writePersonalFile('rules/a.md', formatRule('*.go', text))
    assert.match(await runStep('a.go'), new RegExp(`owner="user".*\n${text}`))
    assert.equal(await runStep('a.go'), '')
  }
})

test('every matching write of one step is denied, and a rule over the budget is named and denies no more', async () => {
  const { runStep, checkWrite } = createRuleFixture(
    {
      '.dsh/steno/rules/a.md': formatRule('*.go', 'x'.repeat(101)),
      '.dsh/steno/rules/b.md': formatRule('*.go', 'Short'),
    },
    { rules: { maxChars: 100 } },
  )
  await runStep()
  assert.deepEqual(
    ['a.go', 'b.go', 'c.py'].map((name) => checkWrite(name) !== undefined),
    [true, true, false],
  )
  assert.match(await runStep(), /Short\n[^]*exceed the size limit.*rules\/a.md/)
  for (let step = 0; step < 3; step++) assert.deepEqual([checkWrite('a.go'), await runStep()], [undefined, ''])
})

test('a write is not denied twice in a row if the injection failed', async () => {
  const { gate, checkWrite, runStep } = createRuleFixture({ '.dsh/steno/rules/a.md': formatRule('*.go', 'A') })
  await runStep()
  assert.match(checkWrite('a.go')!, /Nothing was written/)
  gate.startStep()
  assert.equal(checkWrite('a.go'), undefined)
})

test("a subdirectory's rules apply only inside it", async () => {
  const { runStep } = createRuleFixture({
    '.dsh/steno/settings.json': '{"use":["web/.cursor/rules"]}',
    'web/.cursor/rules/a.mdc': '---\nglobs: src/*.ts\n---\nScoped\n',
    'web/.cursor/rules/b.mdc': '---\nalwaysApply: true\n---\nAlways\n',
  })
  assert.equal(await runStep('src/a.ts'), '')
  assert.match(await runStep('web/src/a.ts'), /Scoped[^]*Always/)
})

test('the model is told once that a deleted rule has ended, and gets it again if it is restored', async () => {
  const { runStep, writeProjectFile } = createRuleFixture()
  const writeRule = () => writeProjectFile('rules/错误, v1.2.md', formatRule('*.go', 'Wrap errors'))
  const file = writeRule()
  await runStep('a.go')
  rmSync(file)
  assert.match(await runStep(), /no longer apply.*"\.dsh\/steno\/rules\/错误, v1\.2\.md"/)
  assert.equal(await runStep('a.go'), '')
  writeRule()
  assert.equal(await runStep(), '')
  assert.match(await runStep('a.go'), /Wrap errors/)
})

test('a rule stays in force after a rename, and is sent again after its paths change', async () => {
  const { runStep, writeProjectFile } = createRuleFixture()
  const file = writeProjectFile('rules/a.md', formatRule('*.go', 'Wrap errors'))
  await runStep('a.go')
  renameSync(file, file.replace(/a\.md$/, 'b.md'))
  assert.match(await runStep(), /no longer apply.*rules\/a\.md[^]*rules\/b\.md.*\nWrap errors/)
  writeProjectFile('rules/b.md', formatRule('*.rs', 'Wrap errors'))
  assert.match(await runStep(), /paths="\*\.rs"/)
  assert.equal(await runStep('a.rs'), '')
})

test("a shell command's write is denied until the model has the file's rule", async () => {
  const { gate, project, runStep } = createRuleFixture({ '.dsh/steno/rules/a.md': formatRule('*.go', 'Wrap errors') })
  const checkCommand = (command) => gate.checkCall(describeShellCall(command, project))
  await runStep()
  assert.equal(checkCommand('cat a.go > notes.txt; rm b.go'), undefined)
  assert.match(checkCommand('cd cmd && echo x > a.go')!, /Nothing was written/)
  assert.match(await runStep(), /Wrap errors/)
  assert.equal(checkCommand('cd cmd && echo x > a.go'), undefined)
})

test("a pack's rules directory gives rules and not snippets, also in an update's diff", async () => {
  const { base, runCli, runStep, openWorkspace } = createRuleFixture()
  const repository = createPackRepository(base, 'team', { 'rules/go.md': formatRule('*.go', 'Old text') })
  assert.match(runCli(['use', `${repository.path}#:rules`]).stdout, /1 rule/)
  assert.deepEqual(openWorkspace().catalog.entries, [])
  assert.match(await runStep('fix a.go'), /Old text/)
  repository.commit({ 'rules/go.md': formatRule('*.go', 'New text') })
  assert.match(runCli(['sync', '--update', '--dry-run']).stdout, /Scoped rules:\n +~ go.md/)
})
