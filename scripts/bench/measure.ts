import { spawnSync } from 'node:child_process'

export interface ResultRow {
  name: string
  /** Milliseconds per call. */
  steno: number
  baseline: number
  /** The maximum ratio of `steno` to `baseline`. */
  target?: number
}

/** Receives each timed call's result, so that the JIT compiler cannot eliminate the call. */
export const sink: { value: unknown } = { value: undefined }

export function computePercentile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))]
}

const SAMPLE_COUNT = { min: 3, max: 15 }
/** Slow calls get fewer samples after this many milliseconds. */
const SAMPLING_TIMEOUT_MS = 2000

function timeBatch(call: (round: number) => unknown, batchSize: number): number {
  const start = performance.now()
  for (let round = 0; round < batchSize; round++) sink.value = call(round)
  return (performance.now() - start) / batchSize
}

/** Returns the median time of each of `calls`. Samples are interleaved, so all run under the same load. */
export function timeSyncCalls(calls: ((round: number) => unknown)[]): number[] {
  const variants = calls.map((call) => {
    let batchSize = 1
    for (const start = performance.now(); performance.now() - start < 120;)
      if (timeBatch(call, batchSize) * batchSize < 8) batchSize *= 2
    return { call, batchSize, timings: [] as number[] }
  })
  const deadline = performance.now() + SAMPLING_TIMEOUT_MS
  for (let sample = 0; sample < (performance.now() < deadline ? SAMPLE_COUNT.max : SAMPLE_COUNT.min); sample++)
    for (const { call, batchSize, timings } of variants) timings.push(timeBatch(call, batchSize))
  return variants.map(({ timings }) => computePercentile(timings, 0.5))
}

export function compareSyncCalls(steno: (round: number) => unknown, baseline: (round: number) => unknown) {
  const [stenoMs, baselineMs] = timeSyncCalls([steno, baseline])
  return { steno: stenoMs, baseline: baselineMs }
}

/**
 * Returns the median times of two slow or async calls over `roundCount` rounds, after one warm-up round. A call that
 * returns a number reports its own duration in milliseconds.
 */
export async function compareAsyncCalls(
  roundCount: number,
  steno: (round: number) => unknown,
  baseline: (round: number) => unknown,
) {
  const timings: number[][] = [[], []]
  for (let round = 0; round <= roundCount; round++) {
    for (const [variantIndex, call] of [steno, baseline].entries()) {
      const start = performance.now()
      const selfReportedMs = await call(round)
      if (round > 0)
        timings[variantIndex].push(typeof selfReportedMs === 'number' ? selfReportedMs : performance.now() - start)
    }
  }
  return { steno: computePercentile(timings[0], 0.5), baseline: computePercentile(timings[1], 0.5) }
}

export const runEmptyNode = () => spawnSync(process.execPath, ['-e', '0'], { env: {} })

export function formatDuration(ms: number): string {
  const [value, unit] = ms < 0.001 ? [ms * 1e6, 'ns'] : ms < 1 ? [ms * 1e3, 'µs'] : [ms, 'ms']
  return `${Number(value.toPrecision(3))} ${unit}`
}

export function printHeading(title: string, baseline: string): void {
  console.log(
    `\n### ${title}\n\nBaseline: ${baseline}.\n\n| Input | Steno | Baseline | Ratio | Goal |\n| --- | --- | --- | --- | --- |`,
  )
}

export function printRow({ name, steno, baseline, target }: ResultRow): void {
  const ratio = steno / baseline
  const goal = target === undefined ? '' : `${target}${ratio > target ? ', missed' : ''}`
  console.log(
    `| ${name} | ${formatDuration(steno)} | ${formatDuration(baseline)} | ${ratio.toFixed(ratio < 0.1 ? 3 : 2)} | ${goal} |`,
  )
}
