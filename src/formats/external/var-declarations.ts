import { ARGUMENTS_PLACEHOLDER } from '../../core/snippets/placeholders.ts'
import { toEnvironmentName, findReferencedVariables, type SnippetVar } from '../../core/snippets/vars.ts'

/** Matches a single well-known command without side effects. */
const READ_ONLY_COMMAND =
  /^(?:git (?:status|diff|log|show|rev-parse|branch --show-current)|ls|pwd|cat|date|echo|whoami|basename \$\(pwd\))(?: [^;&|<>`$\n]*)?(?:\| *(?:head|tail|wc)[\w -]*)?$/

/** Derives a valid shell variable name from the first `wordCount` words of a command or path. */
export function deriveVarName(text: string, wordCount: number): string {
  const words = text.slice(0, 200).match(/(?<![\w-])[a-z][a-z\d]{0,19}/gi) ?? ['value']
  return words.slice(0, wordCount).join('_').toLowerCase()
}

/** Converts a `label` such as `Job title` to a placeholder name. */
export function toPlaceholderName(label: string): string {
  return label.match(/[\p{L}\p{M}\p{Nd}_-]+/gu)?.join('_') ?? 'value'
}

/** The uniquely named vars of one imported snippet. */
export class VarDeclarations {
  private readonly vars = new Map<string, SnippetVar>()
  private readonly reservedNames: Set<string>
  private readonly suffixByName = new Map<string, number>()
  private readonly namesBySource = new Map<unknown, string>()
  private lastCommandName: string | undefined
  private hasSideEffects = false

  /** Reserves the shell variables that `text` references, and the names in `reserved`. */
  constructor(text = '', reserved: readonly string[] = []) {
    this.reservedNames = new Set([
      ...findReferencedVariables(text),
      ...reserved.map(toEnvironmentName),
      ARGUMENTS_PLACEHOLDER,
      'backslash',
    ])
  }

  get all(): SnippetVar[] {
    return [...this.vars.values()]
  }

  get(name: string): SnippetVar | undefined {
    return this.vars.get(name)
  }

  /** Declares `snippetVar` under its exact name, unless that name is already declared. */
  declareExact(snippetVar: SnippetVar): void {
    if (snippetVar.name === ARGUMENTS_PLACEHOLDER || this.vars.has(snippetVar.name)) return
    this.vars.set(snippetVar.name, snippetVar)
    this.reservedNames.add(toEnvironmentName(snippetVar.name))
  }

  /** Declares one var per `source` and returns its name, which has a numeric suffix if the requested name is taken. */
  declareUnique(snippetVar: SnippetVar, source: unknown = JSON.stringify(snippetVar)): string {
    const existingName = this.namesBySource.get(source)
    if (existingName !== undefined) return existingName
    let { name } = snippetVar
    let suffix = this.suffixByName.get(snippetVar.name) ?? 1
    while (this.reservedNames.has(toEnvironmentName(name))) name = `${snippetVar.name}_${++suffix}`
    this.suffixByName.set(snippetVar.name, suffix)
    this.namesBySource.set(source, name)
    this.declareExact({ ...snippetVar, name })
    return name
  }

  /**
   * Declares a command from a tool that runs commands sequentially. Steno runs them concurrently, but a command waits
   * for every var that it references, even in a comment.
   */
  declareSequentialCommand(name: string, command: string, source?: unknown): string {
    const existingName = this.namesBySource.get(source)
    if (existingName !== undefined) return existingName
    const hasSideEffects = !READ_ONLY_COMMAND.test(command)
    const dependencies = this.hasSideEffects
      ? [this.lastCommandName ?? '']
      : hasSideEffects
        ? this.listCommandNames()
        : []
    const dependencyComment = `# after ${dependencies.map((dependency) => `$${toEnvironmentName(dependency)}`).join(' ')}`
    const run =
      dependencies.length === 0
        ? command
        : command.includes('\n')
          ? `${dependencyComment}\n${command}`
          : `${command} ${dependencyComment}`
    this.hasSideEffects ||= hasSideEffects
    return (this.lastCommandName = this.declareUnique({ name, run }, source))
  }

  private listCommandNames(): string[] {
    return this.all.filter(({ run }) => run !== undefined).map(({ name }) => name)
  }
}
