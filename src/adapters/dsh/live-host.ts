import { createReadStream } from 'node:fs'
import { text } from 'node:stream/consumers'
import type { Context } from '@deepseek-ai/cordis'
import type { Session } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-skill'
import { MAX_FILE_BYTES } from '../../formats/limits.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { LiveHost } from '../../store/live/host.ts'
import { getSessionDirectory, runInShell } from './host.ts'

/** Reads the start of a long output from dsh's spill file. dsh keeps only the end in memory, and may keep no file. */
function readSpilledOutput(spillPath: string | undefined, maxBytes: number): Promise<string> | string {
  return spillPath === undefined ? '' : text(createReadStream(spillPath, { end: maxBytes })).catch(() => '')
}

/** Accesses commands, files and skills only through dsh's services, under the sandbox mode of `session`. */
export function createSessionLiveHost(ctx: Context, session: Session): LiveHost {
  const requireService = <K extends 'shell' | 'fs' | 'skills'>(name: K): Context[K] => {
    const instance = ctx.get(name)
    if (!instance) throw new StenoError('refused', createMessage('live.no-service', { name }))
    return instance
  }
  return {
    async runCommand({ command, cwd, env, stdin, timeoutMs, maxBytes, signal }) {
      const { stdout, stderr, exitCode, timedOut } = await runInShell(requireService('shell'), {
        command,
        workdir: cwd,
        env,
        stdin,
        timeoutMs,
        stdoutMaxBytes: maxBytes,
        signal,
        sandboxPolicy: ctx.get('sandboxPolicy')?.resolve({ session }),
      })
      const outputHead = stdout.truncated ? await readSpilledOutput(stdout.spillPath, maxBytes) : undefined
      return { stdout: stdout.text, outputHead, stderr: stderr.text, exitCode, timedOut }
    },
    resolveRealPath: async (path) => requireService('fs').processPath(await requireService('fs').resolve(path)),
    async readFile(path, signal) {
      const fs = requireService('fs')
      const target = await fs.resolve(path, { signal })
      return (await fs.stat(target, signal))?.type === 'file' ? fs.readBytes(target, signal, MAX_FILE_BYTES) : undefined
    },
    async readSkill(name, signal) {
      const scope = ctx.get('agents')?.get(session.id)
      return (await requireService('skills').get(name, { cwd: getSessionDirectory(ctx, session), signal, scope }))
        ?.content
    },
  }
}
