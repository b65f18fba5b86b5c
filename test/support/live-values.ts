import { readFileSync } from 'node:fs'

/** Returns the YAML of a library with `entries`, each serialized as JSON. */
export const createLibraryFromEntries = (...entries: object[]) =>
  `entries:\n${entries.map((entry) => `  - ${JSON.stringify(entry)}\n`).join('')}`

/** Returns whether the process `pid` is running. A zombie process is not. */
export function isProcessRunning(pid: number) {
  try {
    process.kill(pid, 0)
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}
