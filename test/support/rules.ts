import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { runChatCommand } from '../../src/adapters/commands/chat.ts'
import { runOperation } from '../../src/operations/operation.ts'
import { StenoRuntime } from '../../src/operations/runtime.ts'
import { handleRememberPrompt, maskRuleSecrets } from '../../src/pipeline/remember.ts'
import { enterFixture } from './api.ts'
import { readUtf8File } from './fixture.ts'

/** Creates an in-process session. `sendPrompt` answers each card with the next of `answers`, or dismisses it. */
export function createRuleSession() {
  const fixture = enterFixture()
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  const openWorkspace = () => runtime.openWorkspace(fixture.project)
  const context = { language: 'en', session: { id: 'session', owner: 'session' }, host: { hasPage: true } }
  const file = join(fixture.project, 'AGENTS.md')
  async function sendPrompt(text, ...answers) {
    const cards = []
    async function askUser(question) {
      const answer = answers[cards.push(question) - 1]
      return typeof answer === 'string' ? { label: answer } : answer
    }
    const workspace = openWorkspace()
    const decision = await handleRememberPrompt(workspace, text, { ...context, host: { hasPage: true, askUser } })
    return { decision, cards, sentText: maskRuleSecrets([text], workspace.config, decision)[0] }
  }
  return {
    ...fixture,
    runtime,
    file,
    sendPrompt,
    readRuleFile: () => (existsSync(file) ? readUtf8File(file) : ''),
    runCommand: (input) => runChatCommand(openWorkspace(), input, { ...context, host: {} }),
    callOperation: (operation, input = {}) => runOperation(operation, openWorkspace(), input, context),
  }
}
