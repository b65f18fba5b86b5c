import { join } from 'node:path'
import { createFixture, writeFixtureFile } from '../../test/support/fixture.ts'
import { formatLibraryYaml, generateSnippets } from './inputs.ts'
import { printHeading, compareAsyncCalls, printRow } from './measure.ts'
import { runCliOrThrow } from './setup.ts'

export async function benchmarkImport(): Promise<void> {
  const entries = generateSnippets(10_000)
  const fixture = createFixture()
  const toJson = JSON.stringify
  const sources = {
    'one espanso file': writeFixtureFile(
      join(fixture.base, 'base.yml'),
      `matches:\n${entries.map(({ tag, aliases, description, body }) => `  - triggers: ${toJson([tag, ...aliases].map((name) => `:${name}`))}\n    label: ${toJson(description)}\n    replace: ${toJson(body)}\n`).join('')}`,
    ),
    'a directory of opencode files': join(fixture.base, 'opencode/snippet'),
  }
  for (const { tag, aliases, description, body } of entries)
    writeFixtureFile(
      join(fixture.base, `opencode/snippet/${tag}.md`),
      `---\naliases: ${toJson(aliases)}\ndescription: ${toJson(description)}\n---\n${body}\n`,
    )
  fixture.writePersonalFile('core.yaml', formatLibraryYaml(entries))
  const runCli = (args: string[], home: string) => runCliOrThrow(fixture, args, { env: { DSH_HOME: home } })
  printHeading('`dsh-steno import`, 10,000 entries', '`dsh-steno list` of the same entries in a library')
  for (const [name, path] of Object.entries(sources)) {
    const result = await compareAsyncCalls(
      3,
      (round) => runCli(['import', path], join(fixture.base, name, String(round))),
      () => runCli(['list'], fixture.home),
    )
    printRow({ name, target: 3, ...result })
  }
}
