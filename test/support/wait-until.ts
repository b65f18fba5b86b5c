import { setTimeout } from 'node:timers/promises'

const TIMEOUT_MS = 15_000

/**
 * Polls until `condition` returns `true`, or returns `undefined` without throwing. Throws on a non-boolean result,
 * because a count of 0 or a failed match would otherwise pass.
 */
export async function waitUntil(condition: () => boolean | void | Promise<boolean | void>) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await setTimeout(20)) {
    const isExpired = Date.now() > deadline
    let result
    try {
      result = await condition()
    } catch (error) {
      if (isExpired) throw error
      continue
    }
    if (result === true || result === undefined) return
    if (typeof result !== 'boolean')
      throw new TypeError(`The condition returned ${JSON.stringify(result)}, expected a boolean: ${condition}`)
    if (isExpired) throw new Error(`Timed out after ${TIMEOUT_MS} ms: ${condition}`)
  }
}
