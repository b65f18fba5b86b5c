import assert from 'node:assert/strict'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { StenoRuntime } from '../../src/operations/runtime.ts'
import { processPrompt } from '../../src/pipeline/process-prompt.ts'
import type { PromptRequest } from '../../src/pipeline/types.ts'
import { createDshFixture, type DshFixture } from '../../test/support/dsh.ts'
import { createTempDirectory, createFixture, writeFixtureFile } from '../../test/support/fixture.ts'
import {
  generateGlossaryText,
  formatLibraryYaml,
  pickRandom,
  generateProse,
  generateSnippets,
  generateTermNames,
  generateArray,
} from './inputs.ts'
import { formatCount } from './setup.ts'

const formatMegabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`

const probeFile = writeFixtureFile(
  join(createTempDirectory(), 'probe.cjs'),
  'process.on("exit", () => console.error(process.resourceUsage().maxRSS))',
)

/** Makes a Node process print its peak RSS as the last line of stderr, for `readPeakMemory`. */
export const PEAK_MEMORY_ENV = { NODE_OPTIONS: `--require ${JSON.stringify(probeFile)}` }
export const readPeakMemory = ({ stderr }: { stderr: string }): string =>
  formatMegabytes(1024 * Number(stderr.trim().split('\n').at(-1)))

/** Returns the peak memory of one headless run of `prompt`. */
export async function measureDshMemory(fixture: DshFixture, prompt: string): Promise<string> {
  const result = await fixture.runHeadless(prompt, PEAK_MEMORY_ENV)
  assert.equal(result.status, 0, result.stderr)
  return readPeakMemory(result)
}

export async function benchmarkMemory(): Promise<void> {
  await measurePeakMemory()
  await measureHeapGrowth()
}

async function measurePeakMemory(): Promise<void> {
  console.log(
    '\n### Peak memory\n\nResident size in one run.\n\n| Files | `expand` | `search` | `check` | A headless dsh run | The same without Steno |\n| --- | --- | --- | --- | --- | --- |',
  )
  const hosts = [await createDshFixture(), await createDshFixture({ installed: false })]
  const env = PEAK_MEMORY_ENV
  for (const size of [50, 10_000]) {
    const [entries, names] = [generateSnippets(size), generateTermNames(Math.max(50, size / 2))]
    const fixture = createFixture()
    for (const targetFixture of [fixture, ...hosts]) {
      targetFixture.writePersonalFile('core.yaml', formatLibraryYaml(entries))
      targetFixture.writePersonalFile('glossary/general.md', generateGlossaryText(names))
    }
    const message = `check #${entries[0].tag}`
    const runs = [['expand', message], ['search', 'qingqiu'], ['check']].map((args) => fixture.runCli(args, { env }))
    const sizes = runs.map(readPeakMemory)
    for (const host of hosts) sizes.push(await measureDshMemory(host, message))
    console.log(`| ${formatCount(size)} snippets, ${formatCount(names.length)} terms | ${sizes.join(' | ')} |`)
  }
  await Promise.all(hosts.map((host) => host.close()))
}

async function measureHeapGrowth(): Promise<void> {
  setFlagsFromString('--expose-gc')
  const collectGarbage: () => void = runInNewContext('gc')
  const fixture = createFixture()
  const [entries, names] = [generateSnippets(50), generateTermNames(50)]
  fixture.writePersonalFile('core.yaml', formatLibraryYaml(entries))
  fixture.writePersonalFile('glossary/general.md', generateGlossaryText(names))
  const projects = generateArray(100, (index) => join(fixture.base, `project${index}`))
  for (const project of projects)
    writeFixtureFile(join(project, '.dsh/steno/core.yaml'), formatLibraryYaml(generateSnippets(50)))
  const measureHeap = (): number => {
    collectGarbage()
    return process.memoryUsage().heapUsed
  }
  const initialHeapBytes = measureHeap()
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  console.log(
    '\n### Memory over time\n\nRetained heap size, with 1,000 dsh sessions in 100 workspaces.\n\n| Messages | Retained |\n| --- | --- |',
  )
  for (let messageNumber = 1; messageNumber <= 3000; messageNumber++) {
    const [session, workspace] = [
      `session${messageNumber % 1000}`,
      runtime.openWorkspace(projects[messageNumber % 100]),
    ]
    const text = `${generateProse('en', 150)} ${pickRandom(names)} #${pickRandom(entries).tag}`
    const request: PromptRequest = {
      prompts: [{ id: `message${messageNumber}`, author: 'user', texts: [text] }],
      language: 'en',
      session: { id: session, owner: session },
      conversation: {
        visibleMessageIds: [],
        lastAssistantText: '',
        hasIncomingMessages: true,
        listInstructions: () => [],
      },
    }
    await (await processPrompt(workspace, request, {})).commit()
    if (messageNumber % 1000 === 0)
      console.log(`| ${formatCount(messageNumber)} | ${formatMegabytes(measureHeap() - initialHeapBytes)} |`)
  }
  runtime.dispose()
}
