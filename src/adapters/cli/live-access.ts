import type { LiveAccess } from '../../operations/agent-host.ts'
import { localHost } from '../../store/live/local-host.ts'
import { TERMINATION_SIGNALS } from './terminal.ts'

/**
 * Creates the CLI's `LiveAccess`. Snippet commands run in separate process groups, which Ctrl+C does not reach, so
 * termination signals are forwarded while they run.
 */
export function createLiveAccess(abortController = new AbortController()): LiveAccess {
  const forwardSignal = (signal: NodeJS.Signals): void => {
    abortController.abort()
    process.kill(process.pid, signal)
  }
  return {
    host: localHost,
    signal: abortController.signal,
    onRunningChange(commands) {
      for (const signal of TERMINATION_SIGNALS) {
        process.off(signal, forwardSignal)
        if (commands.length > 0) process.once(signal, forwardSignal)
      }
    },
  }
}
