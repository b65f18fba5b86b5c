import assert from 'node:assert/strict'
import { join } from 'node:path'
import { StenoRuntime } from '../../src/operations/runtime.ts'
import { ENTRY_LISTERS } from '../../src/operations/usage/entries.ts'
import { recordSnippetUses } from '../../src/operations/usage/record.ts'
import { MERGE_BATCH_COUNT } from '../../src/store/usage/usage-store.ts'
import { needsBrowser, openSettings, openWebSession } from '../../test/support/browser.ts'
import { createDshFixture } from '../../test/support/dsh.ts'
import { createFixture, type Fixture, writeFixtureFile } from '../../test/support/fixture.ts'
import { createUsageSession } from '../../test/support/usage.ts'
import { formatLibraryYaml, generateGlossaryText, generateSnippets, generateTermNames } from './inputs.ts'
import { compareAsyncCalls, computePercentile, printHeading, printRow } from './measure.ts'
import { PEAK_MEMORY_ENV, readPeakMemory } from './memory.ts'
import { formatCount } from './setup.ts'

const SNIPPET_COUNTS = [1000, 10_000]

/** Prints the milliseconds from `process.exit` to the last exit listener, which is when a hook writes its counts. */
const EXIT_PROBE = `const { exit } = process
process.exit = (code) => {
  const start = performance.now()
  process.on('exit', () => console.error(performance.now() - start))
  exit(code)
}`

/** Writes `snippetCount` snippets and half as many terms, with a count for each. */
async function writeCountedEntries(fixture: Fixture, snippetCount: number) {
  const snippets = generateSnippets(snippetCount)
  fixture.writePersonalFile('core.yaml', formatLibraryYaml(snippets))
  fixture.writePersonalFile('glossary/general.md', generateGlossaryText(generateTermNames(snippetCount / 2)))
  const workspace = new StenoRuntime({ home: fixture.home, readSettings: true }).openWorkspace(fixture.project)
  const context = { language: 'en', host: {} } as const
  const rows = [...(await ENTRY_LISTERS.snippet(workspace, context)), ...(await ENTRY_LISTERS.term(workspace, context))]
  const entries = rows.map(({ key }, index) => [key, { uses: 1 + (index % 97), tokens: index, time: Date.now() }])
  const counts = { since: Date.now(), entries: Object.fromEntries(entries) }
  fixture.writePersonalFile('state/usage/counts.json', JSON.stringify(counts))
  return { tag: snippets[0].tag, label: `${formatCount(snippetCount)} snippets` }
}

async function measureCommand(fixture: Fixture, label: string): Promise<void> {
  const runCommand = (name: string, env?: Record<string, string>) => {
    const result = fixture.runCli([name], { env })
    assert.equal(result.status, 0, result.stderr)
    return result
  }
  const timings = await compareAsyncCalls(
    3,
    () => runCommand('stats'),
    () => runCommand('list'),
  )
  const peakMemory = readPeakMemory(runCommand('stats', PEAK_MEMORY_ENV))
  printRow({ name: `\`stats\` over \`list\`, ${label} (${peakMemory})`, ...timings })
}

async function measureMessage(fixture: Fixture, tag: string, label: string): Promise<void> {
  const { runtime, openWorkspace, sendPrompt } = createUsageSession(fixture)
  const workspace = openWorkspace()
  const timings = await compareAsyncCalls(
    21,
    () => recordSnippetUses(workspace, [{ tags: [tag] }]),
    () => sendPrompt(`#${tag}`),
  )
  printRow({ name: `in dsh, counting over the whole message, ${label}`, ...timings })
  runtime.dispose()
}

function measureHook(fixture: Fixture, tag: string, label: string): void {
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(writeFixtureFile(join(fixture.base, 'probe.cjs'), EXIT_PROBE))}`,
  }
  const event = { hook_event_name: 'UserPromptSubmit', prompt: `#${tag}`, cwd: fixture.project, session_id: 'one' }
  function measureRow(name: string, prepareRun: () => void): void {
    const samples = [0, 1, 2].map(() => {
      prepareRun()
      const start = performance.now()
      const { stderr } = fixture.runCli(['hook', 'codex'], { input: JSON.stringify(event), env })
      return { steno: Number(stderr), baseline: performance.now() - start }
    })
    const [steno, baseline] = (['steno', 'baseline'] as const).map((key) =>
      computePercentile(
        samples.map((sample) => sample[key]),
        0.5,
      ),
    )
    printRow({ name: `${name}, ${label}`, steno, baseline })
  }
  measureRow('in a hook, counting over the whole run', () => {})
  measureRow(`the same with a merge, once in ${MERGE_BATCH_COUNT} runs`, () => {
    const batch = JSON.stringify({ entries: { key: { uses: 1, tokens: 1, time: 1 } } })
    for (let index = 0; index < MERGE_BATCH_COUNT; index++)
      fixture.writePersonalFile(`state/usage/batch-${crypto.randomUUID()}.json`, batch)
  })
}

/** Runs in the page. Returns the milliseconds from a click on the tab `name` until its list has a row. */
function measureTabOpening(name: string): Promise<number> {
  const start = performance.now()
  ;[...document.querySelectorAll<HTMLElement>('[role="tab"]')].find((tab) => tab.textContent === name)!.click()
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(`ul[aria-label="${name}"] > li`)) return
      observer.disconnect()
      resolve(performance.now() - start)
    })
    observer.observe(document.body, { subtree: true, childList: true })
  })
}

async function measurePage(): Promise<void> {
  const fixture = await createDshFixture()
  const web = await openWebSession(fixture)
  await openSettings(web.page)
  for (const snippetCount of SNIPPET_COUNTS) {
    const { label } = await writeCountedEntries(fixture, snippetCount)
    const timings = await compareAsyncCalls(
      7,
      () => web.page.evaluate(measureTabOpening, 'Usage'),
      () => web.page.evaluate(measureTabOpening, 'Snippets'),
    )
    printRow({ name: `the Usage tab over the Snippets tab, ${label}`, ...timings })
  }
  await web.close()
  await fixture.close()
}

export async function benchmarkStats(): Promise<void> {
  printHeading('Usage statistics, with half as many terms as snippets and a count for each', 'named in each row')
  for (const snippetCount of SNIPPET_COUNTS) {
    const fixture = createFixture()
    const { tag, label } = await writeCountedEntries(fixture, snippetCount)
    await measureCommand(fixture, label)
    await measureMessage(fixture, tag, label)
    measureHook(fixture, tag, label)
  }
  if (needsBrowser.skip) console.log(`\nThe Usage tab is not timed: ${needsBrowser.skip}`)
  else await measurePage()
}
