import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { createFixture, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'

test('a skipped label is reported, and a mute is listed and undone without changing the glossary', () => {
  const { project, runCli } = createFixture()
  const text = '**Merge Request (MR)**: a change\n\n**Usage**: metered calls\n'
  const file = writeFixtureFile(join(project, 'GLOSSARY.md'), text)
  for (const args of [
    ['use', 'GLOSSARY.md'],
    ['term', 'list'],
  ]) {
    const { stdout, stderr } = runCli(args)
    assert.equal((stdout + stderr).match(/GLOSSARY\.md:3.*"Usage" is not read as a term/g)?.length, 1)
  }
  assert.match(runCli(['term', 'mute', 'mr']).stdout, /"Merge Request" is muted/)
  assert.match(runCli(['term', 'list']).stdout, /Merge Request, MR \(muted\)/)
  assert.match(runCli(['undo']).stdout, /mute the term Merge Request/)
  assert.deepEqual(JSON.parse(runCli(['term', 'unmute', 'MR', '--json']).stdout), {
    name: 'Merge Request',
    muted: false,
    changed: false,
  })
  assert.equal(readUtf8File(file), text)
})
