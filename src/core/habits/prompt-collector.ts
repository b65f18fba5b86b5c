import { findMostSimilarRule, toRuleKey } from '../rules/compare.ts'
import { computeFingerprint } from '../text.ts'
import { toDigestCandidate } from './digest-filter.ts'

export interface HistoricalPrompt {
  text: string
  /** Unix time in milliseconds. */
  time: number
  /** The working directory, if known. */
  directory?: string | undefined
  /** The prompt is from an external tool's history, and so in no dsh session log. */
  isExternal?: boolean
}

/** One distinct prompt, with its duplicates merged. */
export interface DigestLine {
  text: string
  hasSign: boolean
  /** The days on which it was submitted, as YYYY-MM-DD, in ascending order. */
  days: string[]
  /** `undefined` if it was submitted in several directories. */
  directory: string | undefined
  isExternal: boolean
}

interface SampledPrompt extends Omit<DigestLine, 'days'> {
  lastTimeByDay: Map<string, number>
  /** The sample keeps the prompts with the lowest hashes. */
  sampleHash: string
}

const RETRY_WINDOW_MS = 30 * 60_000
/** The number of preceding prompts that are compared to detect a retry, and the similarity threshold. */
const RETRY_LOOKBACK_COUNT = 5
const MIN_RETRY_SIMILARITY = 0.75
/** The size of each of the two samples, with and without a rule signal. It far exceeds a digest's capacity. */
const MAX_SAMPLE_SIZE = 2000

function formatLocalDate(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

/** A uniform sample of distinct prompts, of bounded size. A sampled prompt keeps all of its days. */
class PromptSample {
  readonly prompts = new Map<string, SampledPrompt>()
  private maxSampleHash: string | undefined

  add(
    candidate: Pick<DigestLine, 'text' | 'hasSign'>,
    { time, directory, isExternal = false }: HistoricalPrompt,
  ): void {
    const key = toRuleKey(candidate.text)
    const sampleHash = computeFingerprint(key).slice(-4)
    if (this.maxSampleHash !== undefined && sampleHash > this.maxSampleHash) return
    const sampled = this.prompts.get(key) ?? {
      ...candidate,
      directory,
      isExternal,
      lastTimeByDay: new Map<string, number>(),
      sampleHash,
    }
    const day = formatLocalDate(time)
    sampled.lastTimeByDay.set(day, Math.max(time, sampled.lastTimeByDay.get(day) ?? time))
    sampled.isExternal &&= isExternal
    if (sampled.directory !== directory) sampled.directory = undefined
    this.prompts.set(key, sampled)
    if (this.prompts.size >= 2 * MAX_SAMPLE_SIZE) this.downsample()
  }

  private downsample(): void {
    const maxHash = Array.from(this.prompts.values(), ({ sampleHash }) => sampleHash).toSorted()[MAX_SAMPLE_SIZE] ?? ''
    this.maxSampleHash = maxHash
    for (const [key, { sampleHash }] of this.prompts) if (sampleHash > maxHash) this.prompts.delete(key)
  }
}

/** Collects the digest candidates among historical prompts, in any order and in bounded memory. */
export class PromptCollector {
  private readonly prefixes: readonly string[]
  private readonly ruleSignalSample = new PromptSample()
  private readonly otherSample = new PromptSample()

  constructor(prefixes: readonly string[]) {
    this.prefixes = prefixes
  }

  add(prompt: HistoricalPrompt): void {
    const candidate = toDigestCandidate(prompt.text, this.prefixes)
    if (candidate) (candidate.hasSign ? this.ruleSignalSample : this.otherSample).add(candidate, prompt)
  }

  /** Returns the lines oldest first, without retries. */
  listLines(): DigestLine[] {
    const timedLines = [...this.ruleSignalSample.prompts.values(), ...this.otherSample.prompts.values()].map(
      (sampled) => {
        const times = [...sampled.lastTimeByDay.values()].toSorted((a, b) => a - b)
        // A retry just after midnight does not count as another day.
        const days = times
          .filter((time, index) => time - (times[index - 1] ?? -Infinity) > RETRY_WINDOW_MS)
          .map(formatLocalDate)
        const { text, hasSign, directory, isExternal } = sampled
        return { time: times[0] ?? 0, line: { text, hasSign, directory, isExternal, days } }
      },
    )
    timedLines.sort((a, b) => a.time - b.time)
    return timedLines
      .filter(({ time, line }, index) => {
        const recentTexts = timedLines
          .slice(Math.max(0, index - RETRY_LOOKBACK_COUNT), index)
          .filter((previous) => time - previous.time <= RETRY_WINDOW_MS && (previous.line.hasSign || !line.hasSign))
          .map((previous) => previous.line.text)
        return (
          line.days.length > 1 ||
          recentTexts.length === 0 ||
          !findMostSimilarRule(line.text, recentTexts, MIN_RETRY_SIMILARITY)
        )
      })
      .map(({ line }) => line)
  }
}
