// Runs the benchmarks behind docs/performance.md. Arguments select parts: `npm run bench -- engine cli`.
import { cpus } from 'node:os'
import { testHost } from '../../test/support/dsh.ts'
import { benchmarkBlocks } from './blocks.ts'
import { benchmarkDiff } from './diff.ts'
import { benchmarkEngine } from './engine.ts'
import { benchmarkFeatures } from './features.ts'
import { benchmarkGlossary, benchmarkGlossaryLayouts } from './glossary.ts'
import { benchmarkHabits, benchmarkPins } from './habits.ts'
import { benchmarkHooks } from './hooks.ts'
import { benchmarkImport } from './import.ts'
import { seed } from './inputs.ts'
import { benchmarkCli, benchmarkHeadlessDsh, benchmarkRunningDsh, benchmarkLoading } from './interfaces.ts'
import { benchmarkLiveValues } from './live.ts'
import { benchmarkSave, benchmarkSearch } from './manage.ts'
import { benchmarkMemory } from './memory.ts'
import { benchmarkTyping } from './page.ts'
import { runPartProcess } from './part-process.ts'
import { benchmarkRules } from './rules.ts'
import { benchmarkSettingsPage } from './settings.ts'
import { benchmarkPacks, benchmarkSources } from './sources.ts'
import { benchmarkStats } from './stats.ts'
import { benchmarkTagFloodInDsh } from './tag-flood.ts'

const PARTS = {
  engine: benchmarkEngine,
  tagFlood: benchmarkTagFloodInDsh,
  loading: benchmarkLoading,
  blocks: benchmarkBlocks,
  save: benchmarkSave,
  search: benchmarkSearch,
  import: benchmarkImport,
  sources: benchmarkSources,
  rules: benchmarkRules,
  packs: benchmarkPacks,
  features: benchmarkFeatures,
  glossary: benchmarkGlossary,
  layouts: benchmarkGlossaryLayouts,
  live: benchmarkLiveValues,
  diff: benchmarkDiff,
  cli: benchmarkCli,
  hooks: benchmarkHooks,
  dsh: benchmarkHeadlessDsh,
  inDsh: benchmarkRunningDsh,
  habits: benchmarkHabits,
  pins: benchmarkPins,
  stats: benchmarkStats,
  typing: benchmarkTyping,
  settings: benchmarkSettingsPage,
  memory: benchmarkMemory,
}

/** Runs each part in a child process. A part that fails prints its error, and the others still run. */
async function runParts(requestedParts: string[]): Promise<void> {
  const partNames = Object.keys(PARTS)
  const unknownPart = requestedParts.find((name) => !partNames.includes(name))
  if (unknownPart) throw new Error(`Unknown part "${unknownPart}". Available parts: ${partNames.join(', ')}.`)

  console.log(
    `Node ${process.versions.node}, dsh ${testHost.version}, ${cpus().length} cores of ${cpus()[0].model}, SEED=${seed}.`,
  )
  const sharedEnv = { SEED: String(seed), STENO_TEST_HOST: JSON.stringify(testHost) }
  const summaries: string[] = []
  for (const name of partNames) {
    if (requestedParts.length > 0 && !requestedParts.includes(name)) continue
    const start = performance.now()
    const hasSucceeded = await runPartProcess(import.meta.filename, { ...sharedEnv, STENO_BENCH_PART: name })
    summaries.push(`${name} ${Math.round((performance.now() - start) / 1000)} s${hasSucceeded ? '' : ' (FAILED)'}`)
    if (hasSucceeded) continue
    console.error(`\nPart "${name}" failed.`)
    process.exitCode = 1
  }
  console.log(`\nParts: ${summaries.join(', ')}.`)
}

// Unlike a signal's default action, `process.exit` runs the listeners that stop a part and remove its fixtures.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1))
const runPart = Object.entries(PARTS).find(([name]) => name === process.env.STENO_BENCH_PART)?.[1]
await (runPart ? runPart() : runParts(process.argv.slice(2)))
process.exit()
