import assert from 'node:assert/strict'
import { join } from 'node:path'
import { enterFixture } from './api.ts'
import { type Fixture, writeFixtureFile } from './fixture.ts'

/** Runs `dsh-steno import` with `args`, asserts that it succeeds with an empty stderr, and returns its report. */
export function runImportCommand(fixture: Fixture, ...args: string[]) {
  const { status, stdout, stderr } = fixture.runCli(['import', ...args])
  assert.deepEqual([status, stderr], [0, ''])
  return stdout
}

/** Creates a fixture whose project contains `files`, which maps each path to its text. */
export function createImportFixture(files: Record<string, string>) {
  const fixture = enterFixture()
  for (const [path, text] of Object.entries(files)) writeFixtureFile(join(fixture.project, path), text)
  return {
    ...fixture,
    /** Returns the verbose report of an import, and asserts that a second import writes no file. */
    runImport(...importArguments: string[]) {
      const args = [...importArguments, '--verbose', ...(importArguments.includes('--project') ? [] : ['--personal'])]
      const report = runImportCommand(fixture, ...args)
      assert.deepEqual(JSON.parse(fixture.runCli(['import', '--json', ...args]).stdout).files, [])
      return report
    },
  }
}
