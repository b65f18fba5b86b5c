import assert from 'node:assert/strict'
import { appendFileSync, linkSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'

test('undo of a rule keeps a later manual edit, and is rejected in a read-only session', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const file = writeFixtureFile(join(fixture.project, 'AGENTS.md'), '# Shop\n')
  const dsh = await fixture.startDriver()
  const [session, readOnlySession] = [
    await dsh.call('create', fixture.project),
    await dsh.call('create', fixture.project),
  ]
  await dsh.call('command', readOnlySession, '/permission read-only')
  await dsh.call('command', session, '/steno rule add Use pnpm')
  appendFileSync(file, 'Run the tests.\n')
  const editedContent = readUtf8File(file)

  assert.match((await dsh.call('command', readOnlySession, '/steno undo')).text, /read-only/)
  assert.equal(readUtf8File(file), editedContent)
  assert.match((await dsh.call('command', session, '/steno undo')).text, /^Undid "add the rule Use pnpm"/)
  assert.equal(readUtf8File(file), '# Shop\nRun the tests.\n')
  assert.match((await dsh.call('command', readOnlySession, '/steno redo')).text, /read-only/)
  assert.match((await dsh.call('command', session, '/steno redo')).text, /^Redid/)
  assert.equal(readUtf8File(file), editedContent)
})

test('a rule saved through dsh reaches a CLAUDE.md that is a hard link to AGENTS.md', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const [file, hardLink] = [
    writeFixtureFile(join(fixture.project, 'AGENTS.md'), '# Shop\n'),
    join(fixture.project, 'CLAUDE.md'),
  ]
  linkSync(file, hardLink)
  const dsh = await fixture.startDriver()
  await dsh.call('command', await dsh.call('create', fixture.project), '/steno rule add Use pnpm')
  assert.match(readUtf8File(hardLink), /^# Shop\n[^]*- Use pnpm/)
  assert.deepEqual([statSync(hardLink).ino, statSync(hardLink).nlink], [statSync(file).ino, 2])
})
