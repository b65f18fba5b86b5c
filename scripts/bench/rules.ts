// Times guards and scoped rules through each interface, at their usual count and at ten times that count.
import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { createDshFixture } from '../../test/support/dsh.ts'
import { type Fixture, writeFixtureFile } from '../../test/support/fixture.ts'
import { createPageClient } from '../../test/support/page-client.ts'
import { createToolEvent, runCodexHook } from './hooks.ts'
import { generateArray, generateProse } from './inputs.ts'
import { printInterfaceHeading, printInterfaceRow } from './interface-table.ts'
import { measureDshMemory, PEAK_MEMORY_ENV, readPeakMemory } from './memory.ts'
import { installScenario, type Scenario } from './scenarios.ts'
import { runCliOrThrow } from './setup.ts'

/** Every call writes this path. The first guard and the first scoped rule apply to it. */
const FILE_PATH = 'src/m0/file.ts'
const RULE_MARKER = /RULE-0/

const getGuardFile = ({ home }: Fixture): string => join(home, 'AGENTS.md')

const GUARDS: Scenario = {
  name: 'guards',
  writeFiles(fixture, size) {
    const rules = generateArray(size, (index) => {
      const guard = index % 2 === 0 ? `deny-write "src/m${index}/**"` : `deny-command "git word${index}|other"`
      return `- RULE-${index} <!-- steno: ${guard} -->\n`
    })
    writeFixtureFile(getGuardFile(fixture), rules.join(''))
  },
}

const SCOPED_RULES: Scenario = {
  name: 'scoped rules',
  writeFiles(fixture, size, language) {
    for (let index = 0; index < size; index++)
      fixture.writePersonalFile(
        `rules/r${index}.md`,
        `---\npaths: "src/m${index}/**/*.{ts,tsx}, *.x${index}"\n---\nRULE-${index} ${generateProse(language, 500)}\n`,
      )
  },
}

async function startEnvironment() {
  const fixture = await createDshFixture()
  const dsh = await fixture.startDriver()
  async function prepareInterfaces(scenario: Scenario, size: number) {
    rmSync(getGuardFile(fixture), { force: true })
    await installScenario(fixture, scenario, size, 'zh')
    const scriptWrite = (): void => {
      rmSync(join(fixture.project, FILE_PATH), { force: true })
      fixture.model.script.push({ tool: 'write', args: { file_path: FILE_PATH, content: 'x' } })
    }
    const patchEvent = createToolEvent('apply_patch', `*** Begin Patch\n*** Add File: ${FILE_PATH}\n+x\n*** End Patch`)
    const runHook = (env?: Record<string, string>) =>
      runCodexHook(fixture, patchEvent, size > 0 ? RULE_MARKER : /^$/, env)
    const runCli = (env?: Record<string, string>) => runCliOrThrow(fixture, ['rule', 'list'], { env })
    const callPage = createPageClient(fixture)
    const calls = {
      async 'A turn with a write in dsh'() {
        scriptWrite()
        const elapsedMs = await dsh.call('send', await dsh.call('create', fixture.project), 'go')
        assert.equal(RULE_MARKER.test(JSON.stringify(fixture.model.last.messages)), size > 0)
        return elapsedMs
      },
      "A write's hook": () => runHook(),
      '`rule list`': () => runCli(),
      "The Rules tab's request": () => callPage('listRuleGroups', {}),
    }
    scriptWrite()
    const peakMemory = {
      CLI: readPeakMemory(runCli(PEAK_MEMORY_ENV)),
      hook: readPeakMemory(runHook(PEAK_MEMORY_ENV)),
      dsh: await measureDshMemory(fixture, 'go'),
    }
    return { calls, peakMemory }
  }
  return { prepareInterfaces, close: () => fixture.close() }
}

export async function benchmarkRules(): Promise<void> {
  const [measuredEnvironment, baselineEnvironment] = [await startEnvironment(), await startEnvironment()]
  const baseline = await baselineEnvironment.prepareInterfaces(SCOPED_RULES, 0)
  printInterfaceHeading('Guards and scoped rules, of which one applies', 'no rules', baseline)
  for (const [scenario, usualSize] of [
    [GUARDS, 5],
    [SCOPED_RULES, 20],
  ] as const)
    for (const size of [usualSize, 10 * usualSize])
      await printInterfaceRow(
        `${size} ${scenario.name}`,
        await measuredEnvironment.prepareInterfaces(scenario, size),
        baseline,
      )
  await Promise.all([measuredEnvironment.close(), baselineEnvironment.close()])
}
