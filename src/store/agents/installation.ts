import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Connector, ConnectorContext } from './connector.ts'

/** Returns whether the agent's config directory exists, or its executable is on PATH. */
export function isAgentInstalled(connector: Connector, context: ConnectorContext): boolean {
  const { PATH = '', PATHEXT = '' } = context.environment
  const names = PATHEXT.split(';').map((extension) => connector.program + extension)
  const executables = PATH.split(delimiter)
    .filter((directory) => directory !== '')
    .flatMap((directory) => names.map((name) => join(directory, name)))
  return [connector.getConfigDirectory(context), ...executables].some((path) => existsSync(path))
}
