import { LiveValues } from '../../core/snippets/live.ts'

/** U+FFFC is no word character and no whitespace, so it matches no term and keeps a section's condition true. */
const VALUE_PLACEHOLDER = '\ufffc'

/**
 * Returns `liveValues` with a placeholder for each output, or `undefined` if there is none. Expanding with the result
 * gives the text to scan for terms. Searching the expanded text for an output could also remove the user's own words.
 */
export function redactLiveValues({ values, unmaskedValues, requests }: LiveValues): LiveValues | undefined {
  if (values.size + requests.length === 0) return undefined
  const redacted = new LiveValues(() => VALUE_PLACEHOLDER)
  for (const [key, value] of values) {
    redacted.values.set(key, value.trim() === '' ? value : VALUE_PLACEHOLDER)
    // The key of a dependent value contains the original.
    redacted.unmaskedValues.set(key, unmaskedValues.get(key) ?? value)
  }
  return redacted
}
