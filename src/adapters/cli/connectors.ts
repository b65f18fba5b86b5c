import { realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import type { Connector, ConnectorAccess } from '../../store/agents/connector.ts'
import { resolveDshHome } from '../../store/fs/paths.ts'
import { CLAUDE_CODE_CONNECTOR } from '../claude-code/connector.ts'
import { CODEX_CONNECTOR } from '../codex/connector.ts'
import { OPENCODE_CONNECTOR } from '../opencode/connector.ts'

/** The agents that `connect` supports, in display order. Only the CLI imports them. */
export const CONNECTORS: readonly Connector[] = [CLAUDE_CODE_CONNECTOR, OPENCODE_CONNECTOR, CODEX_CONNECTOR]

export function createConnectorAccess(): ConnectorAccess {
  return {
    connectors: CONNECTORS,
    context: {
      home: resolveDshHome(),
      userHome: homedir(),
      environment: process.env,
      // npm starts the CLI through a symlink in its `bin` directory.
      cliCommand: [process.execPath, realpathSync(process.argv[1] ?? '')],
    },
  }
}
