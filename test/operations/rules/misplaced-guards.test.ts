import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { runShellCommand } from '../../support/command-line.ts'
import { createFixture, writeFixtureFile } from '../../support/fixture.ts'

const GUARDED_RULE = '- No make <!-- steno: deny-command "make" -->\n'

test('check reports a guard in a file whose guards are not enforced', async () => {
  const { home, project, writeProjectFile } = createFixture()
  for (const name of ['AGENTS.md', 'CLAUDE.local.md', 'web/AGENTS.md'])
    writeFixtureFile(join(project, name), GUARDED_RULE)
  symlinkSync('AGENTS.md', join(project, 'CLAUDE.md'))
  writeProjectFile('rules/sql.md', `---\npaths: "*.sql"\n---\n\n${GUARDED_RULE}`)
  const { output } = await runShellCommand({ home, project: join(project, 'web') }, ['check'])
  assert.deepEqual(output.replaceAll(`${project}/`, '').match(/\S+(?=: A guard in this file is not enforced)/g), [
    'web/AGENTS.md:1',
    'CLAUDE.local.md:1',
    '.dsh/steno/rules/sql.md:5',
  ])
})
