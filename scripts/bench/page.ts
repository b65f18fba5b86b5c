import { needsBrowser, openWebSession, type WebSession } from '../../test/support/browser.ts'
import { createDshFixture } from '../../test/support/dsh.ts'
import {
  formatLibraryYaml,
  generatePaste,
  pickRandom,
  generateProse,
  generateSnippets,
  generateArray,
} from './inputs.ts'
import { printHeading, computePercentile, printRow } from './measure.ts'

/** Returns a function that types one key and returns the main thread's CPU time over the next 150 ms. */
async function createKeystrokeTimer({ page }: WebSession): Promise<(key: string) => Promise<number>> {
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' })
  const readCpuTimeMs = async (): Promise<number> => {
    const { metrics } = await devtools.send('Performance.getMetrics')
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value
  }
  return async (key) => {
    const before = await readCpuTimeMs()
    await page.keyboard.type(key)
    await page.waitForTimeout(150)
    return (await readCpuTimeMs()) - before
  }
}

export async function benchmarkTyping(): Promise<void> {
  if (needsBrowser.skip) return console.log(`\nThe page is not timed: ${needsBrowser.skip}`)
  const entries = generateSnippets(10_000)
  const englishEntries = entries.filter((_, index) => index % 2 === 0)
  const pickTag = (): string => pickRandom(englishEntries).tag
  const text = generateArray(3, () => ` #${pickTag()} ${generateProse('en', 4)}`).join('')
  const variants = []
  for (const isInstalled of [true, false]) {
    const fixture = await createDshFixture({ installed: isInstalled })
    fixture.writePersonalFile('core.yaml', formatLibraryYaml(entries))
    const web = await openWebSession(fixture)
    const timeKeystroke = await createKeystrokeTimer(web)
    for (const key of '#warm up') await timeKeystroke(key)
    variants.push({ fixture, web, timeKeystroke })
  }
  printHeading(
    'A keystroke in dsh web, 10,000 snippets, 95th percentile',
    'the same typing without Steno. The goal is a difference under 8 ms',
  )
  for (const [name, draft] of Object.entries({
    'an empty draft': '',
    'a 100 KB draft': generatePaste('en', 100_000, generateArray(4, pickTag)),
  })) {
    for (const { web } of variants) await web.fill(draft)
    await variants[0].web.page.waitForTimeout(1000)
    const cpuTimes: number[][] = [[], []]
    for (const key of text)
      for (const [variantIndex, { timeKeystroke }] of variants.entries())
        cpuTimes[variantIndex].push(await timeKeystroke(key))
    printRow({ name, steno: computePercentile(cpuTimes[0], 0.95), baseline: computePercentile(cpuTimes[1], 0.95) })
  }
  for (const { fixture, web } of variants) {
    await web.close()
    await fixture.close()
  }
}
