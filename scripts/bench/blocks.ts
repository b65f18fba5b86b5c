// Measures how long the first load of a large set of files blocks the event loop of a real dsh.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { needsBrowser, openWebSession } from '../../test/support/browser.ts'
import { createDshFixture } from '../../test/support/dsh.ts'
import { createTempDirectory, readUtf8File, writeFixtureFile } from '../../test/support/fixture.ts'
import { getRequestTexts } from '../../test/support/model.ts'
import { formatDuration } from './measure.ts'
import { installScenario, type Scenario, SCENARIOS } from './scenarios.ts'
import { formatCount } from './setup.ts'

const TARGET_MS = 200

const ROWS: [Scenario, size: number][] = [
  [SCENARIOS.markdown, 50],
  [SCENARIOS.markdown, 5000],
  [SCENARIOS.commands, 5000],
  [SCENARIOS.pack, 5000],
  [SCENARIOS.skills, 500],
  [SCENARIOS.library, 10_000],
]

/** Logs the elapsed time and the CPU time between two ticks of a timer. Workers and child processes log nothing. */
const PROBE_SOURCE = `const logFile = process.env.STENO_BLOCK_LOG
delete process.env.STENO_BLOCK_LOG
const readClocks = () => {
  const { user, system } = process.threadCpuUsage()
  return [performance.now(), (user + system) / 1000]
}
let previousClocks = readClocks()
if (logFile)
  setInterval(() => {
    const durations = readClocks().map((ms, index) => ms - previousClocks[index])
    if (durations[0] > 5) require('node:fs').appendFileSync(logFile, durations.join(' ') + '\\n')
    previousClocks = readClocks()
  }, 1).unref()
`

function createBlockProbe() {
  const directory = createTempDirectory()
  const logFile = join(directory, 'blocks.log')
  const probeFile = writeFixtureFile(join(directory, 'probe.cjs'), PROBE_SOURCE)
  return {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(probeFile)}`, STENO_BLOCK_LOG: logFile },
    /** Returns a table cell with the longest block during `action`. */
    async measureLongestBlock(action: () => Promise<unknown>): Promise<string> {
      // A block is logged after it ends, so both delays let the probe's timer run.
      await setTimeout(100)
      writeFileSync(logFile, '')
      await action()
      await setTimeout(100)
      const blocks = readUtf8File(logFile).trim().split('\n')
      const [elapsedMs, cpuMs] = [0, 1].map((column) =>
        Math.max(...blocks.map((line) => Number(line.split(' ')[column] ?? 0))),
      )
      return `${formatDuration(elapsedMs)} (${formatDuration(cpuMs)})${elapsedMs > TARGET_MS ? ', missed' : ''}`
    },
  }
}

export async function benchmarkBlocks(): Promise<void> {
  if (needsBrowser.skip) return console.log(`\nThe blocks are not timed: ${needsBrowser.skip}`)
  console.log(
    `\n### The longest block of the event loop in a new dsh\n\nThe goal is ${TARGET_MS} ms. The CPU time is in parentheses. The first row shows dsh's own blocks.\n\n| Input | The first message | The first menu and preview |\n| --- | --- | --- |`,
  )
  const { env, measureLongestBlock } = createBlockProbe()
  const fixture = await createDshFixture()
  const web = await openWebSession(fixture, { env })
  for (const [scenario, size] of ROWS) {
    const { message } = await installScenario(fixture, scenario, size, 'en')
    const dsh = await fixture.startDriver(env)
    const messageCell = await measureLongestBlock(async () =>
      dsh.call('send', await dsh.call('create', fixture.project), message),
    )
    assert.ok(!getRequestTexts(fixture.model.last).includes(message), 'The message did not expand')
    await dsh.stop()

    await web.restart()
    const pageCell = await measureLongestBlock(async () => {
      await web.type('#')
      await web.page.locator('[role="listbox"] [role="option"]').first().waitFor()
      await web.editor.pressSequentially('it now')
      await web.page.locator('[data-steno="preview"] .steno-expanded').first().waitFor()
    })
    await web.fill('')
    console.log(`| ${formatCount(size)} ${scenario.name} | ${messageCell} | ${pageCell} |`)
  }
  await web.close()
  await fixture.close()
}
