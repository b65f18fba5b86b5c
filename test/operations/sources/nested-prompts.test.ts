import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { enterFixture } from '../../support/api.ts'
import { runShellCommand } from '../../support/command-line.ts'
import { createLibraryYaml, writeFixtureFile } from '../../support/fixture.ts'

test('use names the source that already loads the nested prompts of a directory', async () => {
  for (const [first, second, expected] of [
    ['team/git', 'team', /omits 1 snippet that git already loads from the same files, such as #commit\./],
    ['team', 'team/git', /omits 1 snippet that team already loads from the same files, such as #git-commit\./],
  ] as const) {
    const fixture = enterFixture()
    writeFixtureFile(join(fixture.base, 'team/git/commit.md'), 'Commit it.')
    assert.doesNotMatch((await runShellCommand(fixture, ['use', join(fixture.base, first)])).result, /omits/)
    assert.match((await runShellCommand(fixture, ['use', join(fixture.base, second)])).result, expected)
  }
})

test('use names a nested library if the directory has no other snippet', async () => {
  const fixture = enterFixture()
  writeFixtureFile(join(fixture.base, 'team/ci/build.yaml'), 'jobs: []\n')
  const useDirectory = async () => (await runShellCommand(fixture, ['use', join(fixture.base, 'team')])).output
  assert.match(await useDirectory(), /No snippet or term was found/)
  writeFixtureFile(join(fixture.base, 'team/git/core.yaml'), createLibraryYaml({ commit: 'Commit it.' }))
  assert.match(await useDirectory(), /core\.yaml.*only at the top level/)
})
