import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { runShellCommand } from '../../support/command-line.ts'
import { createFixture, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'

test("a guarded rule outside Steno's section is listed once, and is read-only", async () => {
  const fixture = createFixture()
  const file = writeFixtureFile(
    join(fixture.project, 'AGENTS.md'),
    '# Team\r\n\r\n- Be brief\r\n- No tags <!-- steno: deny-command "git tag" --> <!-- steno: ask-write "VERSION" -->\r\n',
  )
  await runShellCommand(fixture, ['rule', 'add', 'Use pnpm', '--deny-command', 'npm'])
  const { output } = await runShellCommand(fixture, ['rule', 'list'])
  assert.deepEqual(output.replaceAll(file, 'AGENTS.md').split('\n'), [
    'AGENTS.md (project)',
    '  1. Use pnpm',
    '     Guards: deny-command "npm"',
    "AGENTS.md (outside Steno's section, read-only)",
    '  2. No tags',
    '     Guards: deny-command "git tag", ask-write "VERSION"',
  ])
  const { groups }: any = await createPageClient(fixture)('listRuleGroups', {})
  assert.deepEqual(
    groups[0].packRules.map(({ text, pack }) => [text, pack]),
    [['No tags', 'AGENTS.md:4']],
  )

  const originalText = readUtf8File(file)
  assert.match((await runShellCommand(fixture, ['rule', 'remove', '2'])).output, /Change it in .*AGENTS\.md/)
  assert.equal(readUtf8File(file), originalText)
})
