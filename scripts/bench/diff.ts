import { spawnSync } from 'node:child_process'
import { createFixture } from '../../test/support/fixture.ts'
import { printHeading, compareAsyncCalls, printRow } from './measure.ts'
import { installScenario, SCENARIOS } from './scenarios.ts'
import { formatCount, loadBundledPlugin } from './setup.ts'

export async function benchmarkDiff(): Promise<void> {
  printHeading('A diff var, through the API', 'plain git diff')
  for (const fileCount of [10, 1000]) {
    const fixture = createFixture()
    const { message } = await installScenario(fixture, SCENARIOS.diff, fileCount, 'en')
    const hook = (await loadBundledPlugin(fixture)).hooks['message.beforeSend']
    const runPlainDiff = () => spawnSync('git', ['diff', 'HEAD'], { cwd: fixture.project, maxBuffer: Infinity })
    const timings = await compareAsyncCalls(7, () => hook({ message }), runPlainDiff)
    // The target is 1.5 times git's time plus 50 ms.
    const target = Number((1.5 + 50 / timings.baseline).toFixed(2))
    printRow({ name: `${formatCount(fileCount)} files`, target, ...timings })
  }
}
