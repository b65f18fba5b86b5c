import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { ignoreSystemErrors } from '../../src/store/fs/files.ts'

const TIMEOUT_MS = 5 * 60_000

/**
 * Runs `script` in its own process group, and resolves to whether it succeeded. The group is then terminated, so the
 * dsh of a failed part cannot slow down the next part.
 */
export async function runPartProcess(script: string, env: Record<string, string>): Promise<boolean> {
  const child = spawn(process.execPath, [script], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'inherit', 'inherit'],
    detached: true,
  })
  const terminateGroup = () => ignoreSystemErrors(() => process.kill(-child.pid!), ['ESRCH'])
  const timer = setTimeout(() => {
    console.error(`Timed out after ${TIMEOUT_MS / 1000} s.`)
    terminateGroup()
  }, TIMEOUT_MS)
  process.on('exit', terminateGroup)
  const [exitCode] = await once(child, 'exit')
  clearTimeout(timer)
  process.off('exit', terminateGroup)
  terminateGroup()
  return exitCode === 0
}
