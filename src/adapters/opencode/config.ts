// Locates opencode's config directory, and the instruction files that opencode loads by itself.
import { existsSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, matchesGlob, relative, resolve } from 'node:path'
import type { ConnectorContext } from '../../store/agents/connector.ts'
import type { HookInput } from './protocol.ts'

export function getConfigDirectory({
  environment,
  userHome,
}: Pick<ConnectorContext, 'environment' | 'userHome'>): string {
  const { OPENCODE_CONFIG_DIR, XDG_CONFIG_HOME } = environment
  return resolve(OPENCODE_CONFIG_DIR || join(XDG_CONFIG_HOME || join(userHome, '.config'), 'opencode'))
}

/** Returns whether `file` is opencode's global rule file, or matches a pattern of its `instructions` setting. */
export function isInstructionFile(file: string, { cwd, worktree, instructions }: HookInput): boolean {
  const userHome = homedir()
  const globalFile = [
    join(getConfigDirectory({ environment: process.env, userHome }), 'AGENTS.md'),
    join(userHome, '.claude', 'CLAUDE.md'),
  ].find((path) => existsSync(path))
  if (globalFile && realpathSync(globalFile) === file) return true
  // A relative pattern applies in each directory from `cwd` up to `worktree`.
  for (let directory = cwd; ; directory = dirname(directory)) {
    const matchesPattern = (pattern: string): boolean =>
      matchesGlob(
        relative(directory, file),
        relative(
          directory,
          resolve(
            directory,
            pattern.replace(/^~(?=\/)/, () => userHome),
          ),
        ),
      )
    if (instructions.some(matchesPattern)) return true
    if (directory === worktree || directory === dirname(directory)) return false
  }
}
