// Lets one implementation of a long computation serve both synchronous callers and dsh's event loop.
import { setImmediate } from 'node:timers/promises'

/** A synchronous computation that yields wherever it may be paused, such as between two files. */
export type Pausable<T> = Generator<void, T, void>

const TIME_SLICE_MS = 20

/** Settles when the last scheduled task has ended. */
let queueTail: Promise<unknown> = Promise.resolve()

export function runSynchronously<T>(task: Pausable<T>): T {
  for (;;) {
    const step = task.next()
    if (step.done) return step.value
  }
}

/**
 * Runs `task`, and returns to the event loop every `TIME_SLICE_MS`. Tasks run one at a time in call order, so a later
 * one finds the caches that an earlier one filled, and requests keep their order.
 */
export function runInTimeSlices<T>(task: Pausable<T>): Promise<T> {
  const result = queueTail.then(async () => {
    for (let sliceStart = performance.now(); ;) {
      const step = task.next()
      if (step.done) return step.value
      if (performance.now() - sliceStart < TIME_SLICE_MS) continue
      await setImmediate()
      sliceStart = performance.now()
    }
  })
  queueTail = result.catch(() => {})
  return result
}

/** Like `items.flatMap`, for a pausable `mapItem`. It also yields after each item. */
export function* flatMapPausably<T, U>(items: Iterable<T>, mapItem: (item: T) => Pausable<U[]>): Pausable<U[]> {
  const results: U[][] = []
  for (const item of items) {
    results.push(yield* mapItem(item))
    yield
  }
  return results.flat()
}
