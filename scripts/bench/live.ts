import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { createDshFixture } from '../../test/support/dsh.ts'
import { createFixture, writeFixtureFile } from '../../test/support/fixture.ts'
import { createLibraryFromEntries } from '../../test/support/live-values.ts'
import { generateProse } from './inputs.ts'
import { printHeading, compareAsyncCalls, printRow } from './measure.ts'
import { loadBundledPlugin } from './setup.ts'

const createCommandSnippet = (tag: string, ...commands: string[]) => ({
  tag,
  vars: Object.fromEntries(commands.map((run, index) => [`v${index}`, { run }])),
  body: commands.map((_, index) => `{{v${index}}}`).join('\n'),
})
const LIBRARY = createLibraryFromEntries(
  createCommandSnippet('one', 'sleep 1'),
  createCommandSnippet('three', 'sleep 1; echo a', 'sleep 1; echo b', 'sleep 1; echo c'),
  createCommandSnippet('small', 'cat small.txt'),
  createCommandSnippet('large', 'cat large.txt'),
)

export async function benchmarkLiveValues(): Promise<void> {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', LIBRARY)
  const hook = (await loadBundledPlugin(fixture)).hooks['message.beforeSend']
  const interfaces: Record<string, (tag: string) => unknown> = {
    API: (tag) => hook({ message: `#${tag}` }),
    CLI: (tag) => fixture.runCli(['expand', `#${tag}`]),
  }
  const dshFixture = await createDshFixture()
  dshFixture.writePersonalFile('core.yaml', LIBRARY)
  const dsh = await dshFixture.startDriver()
  const session = await dsh.call('create', dshFixture.project)
  interfaces['a turn in dsh'] = (tag) => dsh.call('send', session, `go #${tag}`)
  printHeading('Three commands of one second', 'one such command')
  for (const [name, send] of Object.entries(interfaces))
    printRow({
      name,
      target: 1.1,
      ...(await compareAsyncCalls(
        1,
        () => send('three'),
        () => send('one'),
      )),
    })
  await dshFixture.close()

  printHeading("A command's output, through the API", 'the same command in a bare child process')
  for (const [tag, name, size] of [
    ['small', '5,000 characters', 5000],
    ['large', '2,000,000 characters', 2_000_000],
  ] as const) {
    writeFixtureFile(join(fixture.project, `${tag}.txt`), generateProse('en', size))
    const runBareCommand = () =>
      spawnSync('bash', ['-c', `cat ${tag}.txt`], { cwd: fixture.project, maxBuffer: Infinity })
    printRow({ name, ...(await compareAsyncCalls(11, () => interfaces.API(tag), runBareCommand)) })
  }
}
