import assert from 'node:assert/strict'
import { appendFileSync, existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { RPC_OPERATIONS } from '../../../src/adapters/rpc/index.ts'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'
import { runOperation } from '../../../src/operations/operation.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { isOutdatedStarter, isUneditedStarter } from '../../../src/store/libraries/starters.ts'
import { readUtf8File, REPOSITORY_ROOT, createFixture, writeFixtureFile } from '../../support/fixture.ts'

const snapshot: { session: string; files: Record<string, string> } = JSON.parse(
  readUtf8File(join(REPOSITORY_ROOT, 'test/cases/upgrade.json')),
)
const { session: sessionId } = snapshot

/** Creates the home and the project that the first release wrote. */
function createInstallation() {
  const fixture = createFixture()
  const escapedBase = JSON.stringify(fixture.base).slice(1, -1)
  for (const [path, text] of Object.entries(snapshot.files))
    writeFixtureFile(join(fixture.base, path), text.replaceAll('<base>', escapedBase))
  const runCommand = (commandLine) => {
    const { status, stdout, stderr } = fixture.runCli(commandLine.split(' '))
    assert.equal(status, 0, stderr)
    return stdout
  }
  return { fixture, runCommand, runtime: new StenoRuntime({ home: fixture.home, readSettings: true }) }
}

test('the libraries, glossaries, rules and settings of the first release still apply', () => {
  const { fixture, runCommand, runtime } = createInstallation()
  assert.equal(runCommand('expand #r #审查 #ship'), 'Review this closely. 请仔细审查。 Ship it.\n')
  assert.match(runCommand('term show 灰度') + runCommand('term show SKU'), /先向 5% 的用户发布[^]*one product variant/)
  assert.match(runCommand('rule list'), /1\. Use pnpm\n.*2\. Keep commits small\n[^]*3\. Answer briefly/)
  const { config, diagnostics } = runtime.openWorkspace(fixture.project)
  assert.deepEqual([config.menu, diagnostics], [false, []])
})

test('the session switches and sent message records of the first release are preserved', async () => {
  const { fixture, runCommand, runtime } = createInstallation()
  const context = { ...createUserContext('en'), session: { id: sessionId, owner: sessionId } }
  const { paused, glossary } = await runOperation(
    RPC_OPERATIONS.getSessionState,
    runtime.openWorkspace(fixture.project),
    {},
    context,
  )
  assert.deepEqual(
    [paused, glossary.muted, glossary.tasks.map(({ id, mode }) => [id, mode])],
    [true, true, [['billing', 'on']]],
  )
  runCommand(`unmute --session ${sessionId}`)
  const { paused: isStillPaused, muted, sent } = runtime.sessions.read(sessionId)
  assert.deepEqual(
    [isStillPaused, muted, sent.map(({ tags, terms }) => [tags, terms])],
    [true, false, [[['review'], ['SKU']]]],
  )
  assert.deepEqual(runtime.sessions.listRecentTags(), ['review'])
})

test('a suggestion of the first release stays pending, and a skipped one stays suppressed', async () => {
  const { fixture, runCommand, runtime } = createInstallation()
  assert.match(runCommand('review'), /^2\. .*Use tabs\n/)
  const suggestion = {
    kind: 'rule',
    text: 'Use yarn',
    scope: 'project',
    root: fixture.project,
    session: sessionId,
    said: 'other',
  } as const
  assert.equal(await runtime.suggestions.add(suggestion), undefined)
  runCommand('review accept 2')
  assert.match(readUtf8File(join(fixture.project, 'AGENTS.md')), /- Use pnpm\n- Keep commits small\n- Use tabs\n/)
})

test('the history of the first release is listed, undone byte for byte, and redone', () => {
  const { fixture, runCommand, runtime } = createInstallation()
  assert.deepEqual(
    runtime.writer.history
      .listRecords()
      .map(({ summary, changes }) => [summary.code, ...Object.values(summary.params), changes[0].kind].join(' ')),
    [
      'did.set-option menu settings',
      'did.save-rule Keep commits small rules',
      'did.save-rule Answer briefly rules',
      'did.save-rule Use pnpm rules',
      'did.save-term SKU glossary',
      'did.save-term 灰度 glossary',
      'did.save-snippet ship library',
      'did.remove-snippet old library',
      'did.save-snippet old library',
      'did.save-snippet review library',
    ],
  )
  assert.match(
    runCommand('undo --list'),
    /^10\. set “Open a menu when you type #” \(.*settings\.json\)\n[^]*\n1\. save #review /,
  )
  const readUserFiles = () =>
    Object.fromEntries(
      Object.keys(snapshot.files)
        .filter((path) => !path.includes('/state/') && existsSync(join(fixture.base, path)))
        .map((path) => [path, readUtf8File(join(fixture.base, path))]),
    )
  const upgradedFiles = readUserFiles()
  for (let index = 0; index < 10; index++) runCommand('undo')
  assert.deepEqual(readUserFiles(), {
    'home/steno/glossary/billing.md': snapshot.files['home/steno/glossary/billing.md'],
    'project/.dsh/steno/core.yaml': '\ufeff# 团队的片段\r\nentries:\r\n  - tag: 审查\r\n    body: 请仔细审查。\r\n',
    'project/AGENTS.md': '# Shop\n\nRun the tests first.\n',
  })
  for (let index = 0; index < 10; index++) runCommand('redo')
  assert.deepEqual(readUserFiles(), upgradedFiles)
})

test('a version 1 change can be undone after a later change', () => {
  const { runCommand } = createInstallation()
  runCommand('add new N --project')
  runCommand('undo 4')
  assert.equal(runCommand('expand #ship #new'), '#ship N\n')
})

test('undoing a version 1 change after a manual edit is rejected, because it has no snapshot', () => {
  const { fixture } = createInstallation()
  const file = join(fixture.project, 'AGENTS.md')
  appendFileSync(file, 'Mine.\n')
  assert.match(fixture.runCli(['undo', '9']).stderr, /AGENTS\.md: .*no copy from that time/)
  assert.match(readUtf8File(file), /Keep commits small[^]*Mine\./)
})

const readEntries = (file) => parseLibrary(readUtf8File(file), file).entries
const pickExpansionFields = ({ tag, body, vars }) => ({ tag, body, vars })

for (const name of readdirSync(join(REPOSITORY_ROOT, 'test/cases/starters')))
  test(`the starters of ${name} count as unedited, and init updates them in one change`, () => {
    const fixture = createFixture()
    const language = name.split('.')[1]
    const oldText = readUtf8File(join(REPOSITORY_ROOT, 'test/cases/starters', name))
    const file = fixture.writePersonalFile('core.yaml', oldText)
    assert.deepEqual(
      readEntries(file).filter((entry) => !isUneditedStarter(entry)),
      [],
    )
    const runInit = () => fixture.runCli(['init', '--lang', language])
    assert.match(runInit().stdout, /Updated the starters.*#(?:review|审查).*#(?:commit|提交), #(?:pr|合并请求)/)
    assert.deepEqual(
      readEntries(file).map(pickExpansionFields),
      readEntries(join(REPOSITORY_ROOT, `libs/${language}.yaml`)).map(pickExpansionFields),
    )
    assert.match(runInit().stderr, /Every starter tag exists already/)
    assert.equal(fixture.runCli(['undo']).status, 0)
    assert.equal(readUtf8File(file), oldText)
  })

for (const name of readdirSync(join(REPOSITORY_ROOT, 'test/cases/starters')))
  test(`the starters of ${name} are migrated at the first tag, and not again after an undo`, () => {
    const fixture = createFixture()
    const oldText = readUtf8File(join(REPOSITORY_ROOT, 'test/cases/starters', name))
    const file = fixture.writePersonalFile('core.yaml', oldText)
    fixture.runCli(['expand', 'no tag'])
    assert.equal(readUtf8File(file), oldText)
    const { stdout, stderr } = fixture.runCli(['expand', '#commit'])
    assert.match(stdout, /Nothing is staged yet|目前没有已暂存的改动/)
    assert.match(stderr, /^Updated the starters that you had not edited.*"dsh-steno undo"\.\n$/)
    assert.deepEqual(
      readEntries(file).map(pickExpansionFields),
      readEntries(join(REPOSITORY_ROOT, 'libs', name.slice(8)))
        .map(pickExpansionFields)
        .slice(0, readEntries(file).length),
    )
    assert.match(fixture.runCli(['undo']).stdout, /^Undid "update the starters"/)
    assert.doesNotMatch(fixture.runCli(['expand', '#focus']).stderr, /Updated/)
    assert.equal(readUtf8File(file), oldText)
  })

test('the current starters are not migrated', () => {
  for (const language of ['en', 'zh'])
    assert.deepEqual(readEntries(join(REPOSITORY_ROOT, `libs/${language}.yaml`)).filter(isOutdatedStarter), [])
})

test('init keeps an old starter with an edited body or var, and the aliases of one that it updates', () => {
  const fixture = createFixture()
  const oldText = readUtf8File(join(REPOSITORY_ROOT, 'test/cases/starters/d1f5d14.en.yaml'))
    .replace('aliases: [cr]', 'aliases: [cr, mine] # my names')
    .replace('stop and tell me.', 'split it.')
    .replace('      base:\n', '      base:\n        timeout: 60\n')
  const file = fixture.writePersonalFile('moved.yaml', oldText)
  const [, reviewEntry, ...otherEntries] = readEntries(file).map(pickExpansionFields)
  assert.match(fixture.runCli(['init', '--lang', 'en']).stdout, /moved\.yaml: #review\. /)
  assert.deepEqual(readEntries(file).slice(2).map(pickExpansionFields), otherEntries)
  assert.notEqual(readEntries(file)[1].body, reviewEntry.body)
  assert.match(readUtf8File(file), /aliases: \[cr, mine\] # my names/)
})
