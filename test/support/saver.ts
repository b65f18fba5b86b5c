// A child process that runs `add` for each tag that its parent sends, and replies with the result.
import { runCommandLine } from '../../src/adapters/commands/command-line.ts'
import { createUserContext } from '../../src/operations/request-context.ts'
import { StenoRuntime } from '../../src/operations/runtime.ts'

const runtime = new StenoRuntime({ home: process.argv[2], readSettings: true })
async function addSnippet(tag: string) {
  const environment = {
    program: 'dsh-steno',
    workspace: runtime.openWorkspace(process.argv[3]),
    context: createUserContext('en'),
  }
  const { exitCode, diagnostics } = await runCommandLine(['add', tag, 'text', '--project'], environment)
  process.send!({ exitCode, diagnostics })
}
process.on('message', (tag: string) => void addSnippet(tag))
process.send!('ready')
