import { CodeRegions } from '../../core/markdown/code-regions.ts'
import { type BodySegment, splitIntoSegments } from '../../core/snippets/compose.ts'
import { ARGUMENTS_PLACEHOLDER } from '../../core/snippets/placeholders.ts'
import { toEnvironmentName, findReferencedVariables } from '../../core/snippets/vars.ts'
import { truncateText } from '../../core/text.ts'
import { createMessage } from '../../i18n/message.ts'
import { VAR_LIMITS } from '../libraries/read-vars.ts'
import {
  type ArgumentReference,
  type CommandSyntax,
  createClaudeSyntax,
  OPENCODE_SYNTAX,
  toArgumentReference,
} from './command-syntax.ts'
import type { MarkdownDocument } from './front-matter.ts'
import { countPositionalArguments, declarePositionalArguments } from './positional-arguments.ts'
import { createDeclaredNameDeriver, createMarkdownReader, type ConvertedPrompt } from './prompt-file.ts'
import { type ImportPermissions, type ExternalSnippet, MessageSet } from './reader.ts'
import { createMentionAttachments, findInlineCommands, type InlineCommand } from './references.ts'
import { convertInterleaved } from './segments.ts'
import {
  isProgramFieldReference,
  createShellScanner,
  type CommandSlot,
  isSafeEnvironmentName,
  substituteEnvironmentVariables,
} from './shell.ts'
import { VarDeclarations, deriveVarName } from './var-declarations.ts'

interface ParsedCommand extends InlineCommand {
  /** The argument references, and each `\$1` whose backslash the shell would not remove. */
  references: ArgumentReference[]
}

function parseCommandArguments(rawCommand: InlineCommand, { shellArgument }: CommandSyntax): ParsedCommand {
  const getShellContext = createShellScanner(rawCommand.command)
  const references = Array.from(rawCommand.command.matchAll(shellArgument), toArgumentReference).filter(
    ({ escape, digit, offset }) => {
      const { quote, hasOwnArguments } = getShellContext(offset)
      return escape ? quote === "'" : !(digit && hasOwnArguments)
    },
  )
  return { ...rawCommand, references }
}

/** Converts the body of one command file to segments and vars, and records behaviour differences in `changes`. */
class CommandConverter {
  readonly changes = new MessageSet()
  private readonly body: string
  private readonly syntax: CommandSyntax
  /** The preferred name of each argument: its declared name, or else its name in `argument-hint`. */
  private readonly hints: string[]
  private readonly commands: ParsedCommand[]
  private readonly vars: VarDeclarations
  private readonly codeRegions: CodeRegions
  /** The digit that denotes the first argument. */
  private readonly firstDigit: number
  /** A `$N` in prose is an argument if its index is below this count. */
  private readonly argumentCount: number
  /** The shell variables that the commands already reference. */
  private readonly shellVariableNames: Set<string>
  /** Argument indexes in order of first use. -1 denotes the whole input. */
  private readonly argumentOrder = new Set<number>()
  /** The arguments that follow an `@` and may therefore be file paths. */
  private readonly fileArguments = new Set<string>()
  /** True if a command references a positional argument, whose name is then that of an environment variable. */
  private readonly hasCommandArguments: boolean
  /** True if the only argument appears in code, where `{{arguments}}` is filled without a declaration. */
  private readonly usesWholeInput: boolean
  /** True if a positional argument was substituted in code, where only a declared name is filled. */
  private hasPlaceholderInCode = false

  constructor(body: string, hints: string[], syntax: CommandSyntax, permissions: ImportPermissions) {
    this.body = body
    this.syntax = syntax
    this.hints = [...syntax.names, ...hints.slice(syntax.names.length)]
    const rawCommands = findInlineCommands(body, syntax.commandExtension).filter(
      ({ start }) => !/\w/.test(body[start - 1] ?? ''),
    )
    if (!permissions.commands && rawCommands.length > 0) this.changes.add(createMessage('import.shell-as-text'))
    this.commands = permissions.commands ? rawCommands.map((command) => parseCommandArguments(command, syntax)) : []
    const commandReferences = this.commands.flatMap(({ references }) => references).filter(({ escape }) => !escape)
    this.hasCommandArguments = commandReferences.some(({ subscript, digit, name }) => subscript ?? digit ?? name)
    this.shellVariableNames = findReferencedVariables(this.commands.map(({ command }) => command).join('\n'))
    this.vars = new VarDeclarations(body, this.hints)
    this.codeRegions = new CodeRegions(body)

    const codeRegions = new CodeRegions(body)
    const bodyReferences = Array.from(body.matchAll(syntax.textArgument), toArgumentReference)
    const proseReferences = bodyReferences.filter(({ offset }) => !codeRegions.containsOffset(offset))
    const textReferences = proseReferences.filter(({ escape }) => !escape)
    const isZeroBased = [...textReferences, ...commandReferences].some(
      ({ subscript, digit }) => (subscript ?? digit) === '0',
    )
    this.firstDigit = isZeroBased ? 0 : 1
    this.argumentCount = countPositionalArguments(
      body,
      [
        ...textReferences.map((reference) => ({
          index: this.getArgumentIndex(reference),
          offset: reference.digit ? reference.offset : undefined,
        })),
        ...commandReferences.map((reference) => ({ index: this.getArgumentIndex(reference) })),
      ],
      this.hints.length,
    )
    this.usesWholeInput =
      hints.length === 1 &&
      syntax.names.length === 0 &&
      this.argumentCount === 1 &&
      proseReferences.length < bodyReferences.length &&
      bodyReferences.every(({ subscript = '0' }) => subscript === '0')
  }

  convert(permissions: ImportPermissions): Pick<ExternalSnippet, 'body' | 'vars'> {
    const body = [
      ...convertInterleaved(
        this.commands,
        (start, end) => this.convertText(start, end),
        (command) => this.convertCommand(command),
      ),
      ...createMentionAttachments(this.body, permissions, this.vars, this.changes),
    ]
    for (const name of this.fileArguments) {
      this.changes.add(createMessage('import.argument-attached', { name }))
      body.push('\n\n', {
        placeholder: this.vars.declareUnique({ name: `file_${deriveVarName(name, 4)}`, file: `@{{${name}}}` }),
      })
    }
    const usedIndexes = [...this.argumentOrder].filter(
      (argumentIndex) => this.getArgumentName(argumentIndex) !== ARGUMENTS_PLACEHOLDER,
    )
    const usesArguments = usedIndexes.length < this.argumentOrder.size
    // Undeclared placeholders are filled in reading order.
    const needsDeclarations =
      this.hasCommandArguments ||
      this.hasPlaceholderInCode ||
      usesArguments ||
      usedIndexes.some((argumentIndex, index) => argumentIndex !== index)
    if (!needsDeclarations) return { body, vars: this.vars.all }
    const positional = declarePositionalArguments(
      Array.from({ length: Math.max(-1, ...usedIndexes) + 1 }, (_, index) => this.getArgumentName(index)),
      new Set(usedIndexes),
      usesArguments && !this.syntax.hasRestArgument,
      this.changes,
    )
    return { body: [...body, ...positional.segments], vars: [...positional.vars, ...this.vars.all] }
  }

  /** Returns the index of the argument that a reference denotes, or -1 for the whole input. */
  private getArgumentIndex({ subscript, digit, name }: ArgumentReference): number {
    if (name) return this.syntax.names.indexOf(name)
    return digit ? Number(digit) - this.firstDigit : Number(subscript ?? -1)
  }

  private getArgumentName(argumentIndex: number): string {
    if (argumentIndex < 0 || (argumentIndex === 0 && this.usesWholeInput)) return ARGUMENTS_PLACEHOLDER
    const hint = this.hints[argumentIndex] ?? ''
    const environmentName = toEnvironmentName(hint)
    const isShellVariable = this.shellVariableNames.has(environmentName) && !this.syntax.names.includes(hint)
    const isUsableName =
      /^\p{L}[\p{L}\d_-]*$/u.test(hint) &&
      hint.length <= VAR_LIMITS.name &&
      this.hints.findIndex((other) => toEnvironmentName(other) === environmentName) === argumentIndex &&
      (hint !== ARGUMENTS_PLACEHOLDER || this.argumentCount === 1) &&
      (!this.hasCommandArguments || (isSafeEnvironmentName(hint) && !isShellVariable))
    return isUsableName ? hint : `arg${argumentIndex + 1}`
  }

  private registerArgument(reference: ArgumentReference): string {
    const argumentIndex = this.getArgumentIndex(reference)
    const name = this.getArgumentName(argumentIndex)
    this.argumentOrder.add(argumentIndex)
    if (reference.digit && name !== ARGUMENTS_PLACEHOLDER)
      this.changes.add(
        createMessage('import.dollar-as-argument', { written: reference.rawText, place: argumentIndex + 1, name }),
      )
    return name
  }

  private convertText(start: number, end?: number): BodySegment[] {
    return splitIntoSegments(this.body.slice(start, end), this.syntax.textArgument, (match) => {
      const reference = toArgumentReference(match)
      const { rawText, escape, digit } = reference
      if (escape) return rawText.slice(1)
      const offset = start + reference.offset
      const isInCode = this.codeRegions.containsOffset(offset)
      const argumentIndex = this.getArgumentIndex(reference)
      const isArgument = isInCode
        ? this.hints[argumentIndex] !== undefined && !isProgramFieldReference(this.body, offset)
        : argumentIndex < this.argumentCount
      if (digit && !isArgument) {
        this.changes.add(
          createMessage(isInCode ? 'import.dollar-in-code' : 'import.dollar-as-text', { written: rawText }),
        )
        return rawText
      }
      const name = this.registerArgument(reference)
      this.hasPlaceholderInCode ||= isInCode && name !== ARGUMENTS_PLACEHOLDER
      const precedingText = this.body.slice(Math.max(0, offset - 2), offset)
      const followingText = this.body.slice(offset + rawText.length).slice(0, 2)
      if (!isInCode && /(?<![^\s(（:：，、*])@$/.test(precedingText) && !/^(?:[\w/-]|\.\w)/.test(followingText))
        this.fileArguments.add(name)
      return { placeholder: name }
    })
  }

  private convertCommand({ command, references, start, end }: ParsedCommand): BodySegment[] {
    const slots = references.map((reference): CommandSlot => {
      const { rawText, offset, escape } = reference
      const range = { start: offset, end: offset + rawText.length }
      return escape ? { ...range, text: rawText.slice(1) } : { ...range, name: this.registerArgument(reference) }
    })
    const variable = [...findReferencedVariables(command)].find((name) => name.startsWith('CLAUDE_'))
    const run = variable ? undefined : substituteEnvironmentVariables(command, slots)
    if (run !== undefined) return [{ placeholder: this.vars.declareUnique({ name: deriveVarName(command, 2), run }) }]
    this.changes.add(
      variable
        ? createMessage('import.command-needs-tool', { command: truncateText(command, 70), variable })
        : createMessage('import.command-value', { command: truncateText(command, 70) }),
    )
    return this.convertText(start, end)
  }
}

function convertCommandFile(
  { getRawValue, body }: MarkdownDocument,
  syntax: CommandSyntax,
  permissions: ImportPermissions,
): ConvertedPrompt {
  const hints = Array.from(getRawValue('argument-hint').matchAll(/[[<]([^[\]<>]+)[\]>]/g), ([, hint = '']) => hint)
  const converter = new CommandConverter(body, hints, syntax, permissions)
  return { ...converter.convert(permissions), changes: converter.changes }
}

function convertClaudeCommand(markdown: MarkdownDocument, permissions: ImportPermissions): ConvertedPrompt {
  return convertCommandFile(markdown, createClaudeSyntax(markdown), permissions)
}

export const readClaudeCodeCommands = createMarkdownReader(convertClaudeCommand, [
  'allowed-tools',
  'model',
  'context',
  'agent',
  'hooks',
])

/** In opencode, `name:` renames a command. */
export const deriveOpencodeCommandName = createDeclaredNameDeriver(/^[\p{L}\p{N}_./:-]+$/u)

export const readOpencodeCommands = createMarkdownReader(
  (markdown, permissions) => convertCommandFile(markdown, OPENCODE_SYNTAX, permissions),
  ['agent', 'model', 'subtask'],
  deriveOpencodeCommandName,
)
