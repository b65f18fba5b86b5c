import type { TextRange } from '../text-scan.ts'
import { findSecretKeys, maskSpans, mergeSpans } from './keys.ts'
import { findSuspectedSecrets } from './suspected-secrets.ts'

interface DetectedSecrets {
  /** Keys of known formats. */
  keys: string[]
  /** Password-like values near a credential word. */
  suspectedSecrets: string[]
}

export function detectSecrets(text: string): DetectedSecrets {
  const getDistinctValues = (spans: TextRange[]): string[] => [
    ...new Set(spans.map(({ start, end }) => text.slice(start, end))),
  ]
  return {
    keys: getDistinctValues(findSecretKeys(text)),
    suspectedSecrets: getDistinctValues(mergeSpans(findSuspectedSecrets(text))),
  }
}

/** Whether `text` contains a key or a suspected secret. */
export function hasSecret(text: string): boolean {
  return findSecretKeys(text).length > 0 || findSuspectedSecrets(text).length > 0
}

/**
 * Returns the keys and suspected secrets that start before `end`. A private key with a blank line may extend past it.
 */
export function findSecretSpans(text: string, end = text.length): TextRange[] {
  return mergeSpans([
    ...findSecretKeys(text).filter(({ start }) => start < end),
    ...findSuspectedSecrets(text.slice(0, end)),
  ])
}

export function maskSecrets(text: string): string {
  return maskSpans(text, findSecretSpans(text))
}
