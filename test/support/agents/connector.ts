import { join } from 'node:path'
import { readJsonValue, removeJsonKey, setJsonKey } from '../../../src/formats/agents/json-editor.ts'
import { createMessage } from '../../../src/i18n/message.ts'
import type { Connector } from '../../../src/store/agents/connector.ts'
import { readTextIfExists } from '../../../src/store/fs/files.ts'

/** Returns a host capability with one connector, which sets a key and writes a plugin in `<userHome>/.sample`. */
export function createSampleConnectorHost(userHome: string, environment = {}) {
  const settingsFile = join(userHome, '.sample', 'settings.json')
  const pluginFile = join(userHome, '.sample', 'plugins', 'steno', 'index.js')
  const keyPath = ['plugins', 'steno']
  const notes = [createMessage('problem', { problem: 'Restart it.' })]
  const connector: Connector = {
    id: 'sample',
    title: 'Sample Code',
    program: 'smp',
    getConfigDirectory: () => join(userHome, '.sample'),
    getStatus: async () => ({
      state: readJsonValue(readTextIfExists(settingsFile), settingsFile, keyPath) ? 'connected' : 'disconnected',
      notes: [],
    }),
    planConnect: async () => ({
      edits: [
        { file: pluginFile, transform: () => 'export {}\n' },
        { file: settingsFile, transform: (text) => setJsonKey(text, settingsFile, keyPath, true) },
      ],
      notes,
    }),
    planDisconnect: async () => ({
      edits: [
        { file: pluginFile, transform: () => undefined },
        { file: settingsFile, transform: (text) => removeJsonKey(text, settingsFile, keyPath) },
      ],
      notes,
    }),
  }
  const context = { home: join(userHome, '.dsh'), userHome, environment, cliCommand: ['node', 'cli.cjs'] as const }
  return { loadConnectors: async () => ({ connectors: [connector], context }) }
}
