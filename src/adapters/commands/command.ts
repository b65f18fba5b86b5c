import z from '@deepseek-ai/schemastery'
import { toSingleLine } from '../../core/text.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { ReaderKind } from '../../i18n/reader.ts'
import { type Operation, runOperation, validateInput } from '../../operations/operation.ts'
import type { RequestContext } from '../../operations/request-context.ts'
import type { Workspace } from '../../operations/workspace.ts'
import type { CommandJson } from '../json/index.ts'

export interface CommandOption {
  /** The value's placeholder in the help. Undefined for a boolean flag. */
  value?: string
  help: LocalizedMessage
}

/** The parsed arguments of one command line, with its input stream and request context. */
export interface CommandLineInvocation {
  positionals: string[]
  /** All values of each option. A boolean flag that is set has one value. */
  options: Partial<Record<string, string[]>>
  stdin: () => Promise<string>
  context: RequestContext
  reader: ReaderKind
}

/** The user-facing output of a command. A string in `lines` is user content or a preformatted row. */
export interface CommandOutput {
  lines: (string | LocalizedMessage | Diagnostic)[]
  /** Additional messages for the user. The CLI writes them to stderr. */
  notices?: (LocalizedMessage | Diagnostic)[]
  /** The tags that the command expanded. */
  tags?: string[]
  /** The failure reason. Undefined on success. */
  failure?: LocalizedMessage | undefined
  /** The value that `--json` prints. */
  value: CommandJson
}

export interface Command {
  /** The positional arguments in help syntax: `<one>` is exactly one, `<many…>` one or more, `[some…]` zero or more. */
  positionals: string[]
  /** In the chat, the arguments are parsed as a list instead of as one text. */
  hasSeparateArguments?: true
  /** The first argument may extend to a colon, so in the chat an unquoted text is split into words. */
  hasMultiWordName?: true
  /** The command to suggest if this one gets too many arguments. */
  alternativeCommand?: string
  summary: LocalizedMessage
  options: Record<string, CommandOption>
  /**
   * If set, the command runs despite invalid settings.
   * `notices` reports every diagnostic as a notice; with `result`, the command's own output lists them.
   */
  diagnosticsMode?: 'notices' | 'result'
  run(workspace: Workspace, invocation: CommandLineInvocation): Promise<CommandOutput>
}

/** Commands by name. */
export type CommandTable = Record<string, Command>

/** Returns the command that `args` starts with. `nameLength` is the number of arguments in its name. */
export function findCommand(
  commands: CommandTable,
  args: readonly string[],
): { name: string; command: Command; nameLength: number } | undefined {
  for (const nameLength of [2, 1]) {
    const name = args.slice(0, nameLength).join(' ')
    const command = args.length >= nameLength && Object.hasOwn(commands, name) ? commands[name] : undefined
    if (command) return { name, command, nameLength }
  }
  return undefined
}

export function createCommandRunner<I, O>(
  operation: Operation<I, O>,
  buildInput: (invocation: CommandLineInvocation) => object | Promise<object>,
  formatOutput: (result: O, language: Language, reader: ReaderKind) => CommandOutput,
): Command['run'] {
  return async (workspace, invocation) => {
    const context = { ...invocation.context, notSecret: invocation.options['not-secret'] !== undefined }
    const result = await runOperation(operation, workspace, await buildInput(invocation), context)
    return formatOutput(result, context.language, invocation.reader)
  }
}

export const COMMON_OPTIONS: Record<string, CommandOption> = {
  json: { help: createMessage('option.json') },
  help: { help: createMessage('option.help') },
}

/** Creates a command that reads or changes session state. `--session` selects the session. */
export function createSessionCommand<I, O>(
  summary: LocalizedMessage,
  operation: Operation<I, O>,
  buildInput: (args: string[]) => object,
  formatReply: (result: O) => LocalizedMessage | (string | LocalizedMessage)[],
  toJson: (result: O) => CommandJson,
  positionals: string[] = [],
): Command {
  const runCommand = createCommandRunner(
    operation,
    (invocation) => buildInput(invocation.positionals),
    (result) => ({ lines: [formatReply(result)].flat(), value: toJson(result) }),
  )
  return {
    positionals,
    summary,
    options: { session: { value: 'id', help: createMessage('option.session') } },
    run(workspace, invocation) {
      const sessionOption = invocation.options['session']?.at(-1)
      if (sessionOption === undefined) return runCommand(workspace, invocation)
      const { session: id } = validateInput(z.object({ session: z.string().min(1).max(100).required() }), {
        session: sessionOption,
      })
      return runCommand(workspace, { ...invocation, context: { ...invocation.context, session: { id, owner: id } } })
    },
  }
}

/** Formats `items` as indented rows, with a heading before each consecutive group. */
export function formatGroupedRows<T>(
  items: readonly T[],
  formatHeading: (item: T) => string,
  formatRow: (item: T) => string,
): string[] {
  let previousHeading: string | undefined
  return items.flatMap((item) => {
    const heading = formatHeading(item)
    const headingLines = heading === previousHeading ? [] : [heading]
    previousHeading = heading
    return [...headingLines, `  ${formatRow(item)}`].map(toSingleLine)
  })
}

export const ALIAS_OPTION: CommandOption = { value: 'name', help: createMessage('option.alias') }

export const NOT_SECRET_OPTIONS: Record<string, CommandOption> = {
  'not-secret': { help: createMessage('option.not-secret') },
}
