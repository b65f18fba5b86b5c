import type { ChildProcess } from 'node:child_process'
import { dirname } from 'node:path'
import { ignoreSystemErrors } from './fs/files.ts'

/**
 * Kills `child` and its descendants, if they still run. On POSIX, a child without `isDetached` has no process group, so
 * only it is signalled.
 */
export function killProcessTree(child: ChildProcess, isDetached: boolean): void {
  const { pid } = child
  if (pid === undefined) return
  ignoreSystemErrors(() => {
    if (process.platform === 'win32') {
      if (child.exitCode !== null) return
      const { spawn } = process.getBuiltinModule('node:child_process')
      // Windows searches the working directory first, where a cloned repository could supply its own taskkill.
      spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { cwd: dirname(process.execPath) }).on('error', () => {})
    } else if (isDetached) process.kill(-pid, 'SIGKILL')
    else child.kill()
  })
}
