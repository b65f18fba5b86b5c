import assert from 'node:assert/strict'
import { readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../../support/fixture.ts'
import { CACHE_DIRECTORY } from '../../support/host.ts'
import { getRequestTexts } from '../../support/model.ts'
import { createRepository } from '../../support/repository.ts'

// The sandbox always allows the temporary directory, so a project there would hide a write.
async function setUpRepositoryFixture(t, libraryPath = 'libs/en.yaml') {
  const fixture = await setUpDshFixture(t, { parent: join(CACHE_DIRECTORY, 'worlds') })
  const libraryFile = fixture.writePersonalFile('core.yaml', readUtf8File(join(REPOSITORY_ROOT, libraryPath)))
  const repository = createRepository(fixture.project)
  repository.commitFiles({ 'a.ts': 'one\n', 'touched.ts': 'same\n' })
  repository.stageFiles({ '.env': 'DB_PASSWORD=LEAK_1x9\n', 'app.yml': 'password: LEAK_2x9\n', '说明.md': '你好\n' })
  return { ...fixture, ...repository, libraryFile }
}

test('#review sends the diff without secrets, and writes nothing in a read-only dsh session', needsDsh, async (t) => {
  const { project, model, runHeadless, writeFiles } = await setUpRepositoryFixture(t)
  writeFiles({ 'a.ts': 'two\n', 'new.ts': 'three\n' })
  utimesSync(join(project, 'touched.ts'), 1, 1)
  const gitIndex = readFileSync(join(project, '.git/index'))
  const { stderr } = await runHeadless('#review', { DSH_PERMISSION_MODE: 'read-only' })
  assert.match(getRequestTexts(model.last)[0], /: 5 files\nA .env .*credential[^]*\+two\n[^]*\+你好\n[^]*\+three\n```$/)
  assert.doesNotMatch(JSON.stringify([model.turns, model.auxiliaryRequests]), /LEAK/)
  assert.equal(stderr, 'steno: Masked 1 secret in "uncommitted changes": app.yml:1\n')
  assert.deepEqual(readFileSync(join(project, '.git/index')), gitIndex)
})

test("a patch over dsh's output limit does not displace the other files", needsDsh, async (t) => {
  const { model, runHeadless, stageFiles } = await setUpRepositoryFixture(t)
  const createTable = (megabytes) => `${'x'.repeat(999)}\n`.repeat(megabytes * 1000)
  stageFiles({ 'huge.csv': createTable(70), 'large.csv': createTable(6), 'z.ts': 'last\n' })
  await runHeadless('#commit')
  assert.match(
    getRequestTexts(model.last)[0],
    /huge.csv \+70000 -0 \[truncated[^]*large.csv \+6000 -0 \[truncated: \d+ [^]*\+last\n/,
  )
})

test('the first prompt after an upgrade uses the new starters, and undo restores the old ones', needsDsh, async (t) => {
  const { project, model, startDriver, libraryFile } = await setUpRepositoryFixture(
    t,
    'test/cases/starters/6e9814c.en.yaml',
  )
  const oldLibrary = readUtf8File(libraryFile)
  const dsh = await startDriver()
  const session = await dsh.call('create', project)
  await dsh.call('send', session, '#commit')
  assert.match(getRequestTexts(model.last)[0], /Staged changes: 3 files/)
  assert.doesNotMatch(JSON.stringify(model.last), /LEAK|Updated the starters/)
  assert.match(dsh.stderr, /Updated the starters that you had not edited.*#review, #commit, #pr/)
  await dsh.call('command', session, '/steno undo')
  await dsh.call('send', session, '#focus')
  assert.equal(readUtf8File(libraryFile), oldLibrary)
})
