import { join } from 'node:path'
import { parseGuardedRules } from '../../formats/rules/guarded-rules.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { readTextIfExists } from '../../store/fs/files.ts'
import { resolveRealPath } from '../../store/fs/paths.ts'
import type { Workspace } from '../workspace.ts'
import type { RuleTarget } from './targets.ts'

const INSTRUCTION_FILE_NAMES = ['AGENTS.md', 'AGENTS.local.md', 'CLAUDE.md', 'CLAUDE.local.md']

/**
 * Reports each guard in a file that the model reads but that is not one of `targets`: a scoped rule, or an instruction
 * file between the working directory and the project root.
 */
export function lintMisplacedGuards({ paths, scopedRules }: Workspace, targets: readonly RuleTarget[]): Diagnostic[] {
  const instructionFiles = paths.directories.flatMap((directory) =>
    INSTRUCTION_FILE_NAMES.map((name) => join(directory, name)),
  )
  return [...instructionFiles, ...scopedRules.files].flatMap((file) => {
    try {
      const { guards } = parseGuardedRules(readTextIfExists(file) ?? '', file)
      if (guards.length === 0 || targets.some(({ realPath }) => realPath === resolveRealPath(file))) return []
      return Array.from(new Set(guards.map(({ line }) => line)), (line): Diagnostic => ({
        severity: 'warning',
        file,
        line,
        message: createMessage('enforce.wrong-file'),
      }))
    } catch (error) {
      // The file's own reader reports why it is unreadable.
      if (error instanceof FileError) return []
      throw error
    }
  })
}
