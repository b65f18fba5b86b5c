import { runCommandLine } from '../../src/adapters/commands/command-line.ts'
import { createUserContext } from '../../src/operations/request-context.ts'
import { StenoRuntime } from '../../src/operations/runtime.ts'

/** Runs a `dsh-steno` command line in this process. `output` is its stdout, followed by its stderr. */
export async function runShellCommand({ home, project }, argv: string[], host = {}) {
  const workspace = new StenoRuntime({ home, readSettings: true }).openWorkspace(project)
  const context = createUserContext('en', host)
  const reply = await runCommandLine(argv, { program: 'dsh-steno', workspace, context, stdin: async () => '' })
  return { ...reply, output: [reply.result, ...reply.diagnostics].join('\n') }
}
