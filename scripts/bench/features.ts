// Times each snippet feature through each interface, with the peak memory of each process.
import assert from 'node:assert/strict'
import { needsBrowser, openWebSession } from '../../test/support/browser.ts'
import { createDshFixture } from '../../test/support/dsh.ts'
import { createPromptEvent, runCodexHook } from './hooks.ts'
import type { InputLanguage } from './inputs.ts'
import { printInterfaceRow, printInterfaceHeading } from './interface-table.ts'
import { measureDshMemory, PEAK_MEMORY_ENV, readPeakMemory } from './memory.ts'
import { installScenario, type Scenario, SCENARIOS } from './scenarios.ts'
import { formatCount, loadBundledPlugin, runCliOrThrow } from './setup.ts'

/** A scenario's last row has ten times its usual size. */
const ROWS: [Scenario, size: number, InputLanguage][] = [
  [SCENARIOS.paste, 100_000, 'zh'],
  [SCENARIOS.output, 50_000, 'en'],
  [SCENARIOS.commands, 1000, 'en'],
  [SCENARIOS.glossary, 1000, 'zh'],
  [SCENARIOS.skills, 50, 'zh'],
  [SCENARIOS.skills, 500, 'en'],
  [SCENARIOS.diff, 20, 'zh'],
  [SCENARIOS.diff, 200, 'en'],
]

/** Starts dsh and a browser page on one fixture. `prepareInterfaces` replaces its Steno files for each row. */
async function startEnvironment() {
  const fixture = await createDshFixture()
  const [dsh, web] = [await fixture.startDriver(), await openWebSession(fixture)]
  const preview = web.page.locator('[data-steno="preview"] .steno-expanded').first()
  async function prepareInterfaces(scenario: Scenario, size: number, language: InputLanguage) {
    const { message, term, config } = await installScenario(fixture, scenario, size, language)
    const { hooks, glossary } = await loadBundledPlugin(fixture, config)
    const hook = hooks['message.beforeSend']
    assert.ok((await hook({ message })).meta?.steno.applied, 'The message did not expand')
    const runCli = (env?: Record<string, string>) =>
      runCliOrThrow(fixture, term ? ['term', 'show', term] : ['expand', '-'], { input: message, env })
    const runHook = (env?: Record<string, string>) =>
      runCodexHook(fixture, createPromptEvent(message), /<steno-expansions>/, env)
    const calls = {
      API: () => (term ? glossary.match(`${message} ${term}`) : hook({ message })),
      CLI: () => runCli(),
      Hook: () => runHook(),
      'A turn in dsh': async () => dsh.call('send', await dsh.call('create', fixture.project), message),
      async Preview() {
        await web.fill('')
        await preview.waitFor({ state: 'detached' })
        await web.fill(message)
        const start = performance.now()
        await web.page.waitForFunction('document.querySelector(".steno-expanded")', undefined, { polling: 5 })
        return performance.now() - start
      },
    }
    const peakMemory = {
      CLI: readPeakMemory(runCli(PEAK_MEMORY_ENV)),
      hook: readPeakMemory(runHook(PEAK_MEMORY_ENV)),
      dsh: await measureDshMemory(fixture, message),
    }
    return { calls, peakMemory }
  }
  return { prepareInterfaces, close: () => web.close().then(() => fixture.close()) }
}

export async function benchmarkFeatures(): Promise<void> {
  if (needsBrowser.skip) return console.log(`\nThe features are not timed: ${needsBrowser.skip}`)
  const [measuredEnvironment, baselineEnvironment] = [await startEnvironment(), await startEnvironment()]
  const baseline = await baselineEnvironment.prepareInterfaces(SCENARIOS.library, 50, 'en')
  printInterfaceHeading('One message, by feature', 'a plain tag in a library of 50 snippets', baseline)
  for (const [scenario, size, language] of ROWS) {
    const measured = await measuredEnvironment.prepareInterfaces(scenario, size, language)
    await printInterfaceRow(`${formatCount(size)} ${scenario.name}, ${language}`, measured, baseline)
  }
  await Promise.all([measuredEnvironment.close(), baselineEnvironment.close()])
}
