import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { createDshFixture } from '../../test/support/dsh.ts'
import { createFixture } from '../../test/support/fixture.ts'
import { createPackRepository } from '../../test/support/git-server.ts'
import { generateProse, generateArray } from './inputs.ts'
import { printHeading, compareAsyncCalls, printRow } from './measure.ts'
import { installScenario, SCENARIOS } from './scenarios.ts'
import { runCliOrThrow } from './setup.ts'

export async function benchmarkSources(): Promise<void> {
  printHeading('A whole headless dsh run with a tag from a source', 'the same run without Steno')
  const [withSteno, withoutSteno] = [await createDshFixture(), await createDshFixture({ installed: false })]
  const { message } = await installScenario(withSteno, SCENARIOS.commands, 350, 'zh')
  const result = await compareAsyncCalls(
    5,
    () => withSteno.runHeadless(message),
    () => withoutSteno.runHeadless(message),
  )
  printRow({ name: '350 command files', target: 1.25, ...result })
  await Promise.all([withSteno.close(), withoutSteno.close()])
}

export async function benchmarkPacks(): Promise<void> {
  printHeading('`dsh-steno sync` of a local pack', '`git clone` of it')
  for (const size of [100, 1000]) {
    const fixture = createFixture()
    const files = generateArray(size, (index) => [
      `task${index}.md`,
      generateProse(index % 2 === 0 ? 'en' : 'zh', 2000),
    ])
    const { path, git } = createPackRepository(fixture.base, 'team', Object.fromEntries(files))
    fixture.writePersonalFile('settings.json', JSON.stringify({ use: [path] }))
    function timeSync(): number {
      rmSync(join(fixture.home, 'steno/state/packs'), { recursive: true, force: true })
      const start = performance.now()
      runCliOrThrow(fixture, ['sync'])
      return performance.now() - start
    }
    const cloneRepository = (round: number) => git('clone', '--no-local', path, join(fixture.base, `clone${round}`))
    printRow({ name: `${size} files`, ...(await compareAsyncCalls(3, timeSync, cloneRepository)) })
  }
}
