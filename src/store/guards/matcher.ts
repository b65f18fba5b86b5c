import type { Guard } from '../../core/rules/guard.ts'
import { createPathMatcher } from '../../formats/globs.ts'
import { listInvocations } from '../../formats/guards/invocations.ts'
import {
  type CommandPattern,
  matchesAny,
  matchesArguments,
  parseCommandPatterns,
  splitWritePattern,
  validateGuard,
} from '../../formats/guards/pattern.ts'
import { type ParsedArguments, parseProgramArguments } from '../../formats/guards/program-options.ts'
import type { ShellKind } from '../../formats/shell-quoting.ts'
import { lazy } from '../../lazy.ts'

const CMDLET_NAME = /^[a-z]+-[a-z]+$/

const toLowerCase = (words: readonly string[]): string[] => words.map((word) => word.toLowerCase())

/** Finds the guard that stops a command or a write. A guard that denies has priority, and an invalid one is ignored. */
export class GuardMatcher<T extends Guard> {
  private readonly commandGuards: { guard: T; pattern: CommandPattern }[] = []
  private readonly writeGuards: { guard: T; matchesPath: (path: string) => boolean }[] = []

  constructor(guards: readonly T[]) {
    const validGuards = guards.filter((guard) => !validateGuard(guard))
    for (const guard of validGuards.toSorted((a, b) => Number(b.action === 'deny') - Number(a.action === 'deny')))
      if (guard.target === 'write')
        this.writeGuards.push({ guard, matchesPath: createPathMatcher(splitWritePattern(guard.pattern)) })
      else for (const pattern of parseCommandPatterns(guard.pattern)) this.commandGuards.push({ guard, pattern })
  }

  findForCommand(command: string, shell?: ShellKind): T | undefined {
    if (this.commandGuards.length === 0) return undefined
    const invocations = listInvocations(command, lazy('unbash'), shell)
    const parsedArguments: ParsedArguments[] = []
    const isPowerShell = shell === 'powershell'
    return this.commandGuards.find(({ pattern }) =>
      invocations.some((invocation, index) => {
        const program = isPowerShell ? invocation.program.toLowerCase() : invocation.program
        if (!matchesAny(isPowerShell ? toLowerCase(pattern.programs) : pattern.programs, program)) return false
        // A cmdlet ignores the case of its parameters, and a native program such as git does not.
        const isCmdlet = isPowerShell && CMDLET_NAME.test(program)
        const args = isCmdlet ? toLowerCase(invocation.args) : invocation.args
        const { words, options } = pattern
        const argumentPattern = isCmdlet
          ? { ...pattern, words: words.map(toLowerCase), options: options.map(toLowerCase) }
          : pattern
        return matchesArguments(argumentPattern, (parsedArguments[index] ??= parseProgramArguments(program, args)))
      }),
    )?.guard
  }

  /** `path` is a POSIX path relative to the project root. */
  findForWrite(path: string): T | undefined {
    return this.writeGuards.find(({ matchesPath }) => matchesPath(path))?.guard
  }
}
