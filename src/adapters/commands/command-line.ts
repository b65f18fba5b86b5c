import { parseArgs } from 'node:util'
import { toSingleLine } from '../../core/text.ts'
import { findSimilarWords } from '../../core/typos.ts'
import { isRecord } from '../../formats/settings/config.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { StenoError } from '../../i18n/error.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { ReaderKind } from '../../i18n/reader.ts'
import { renderMessage } from '../../i18n/render.ts'
import { type RequestContext, resolveLanguage } from '../../operations/request-context.ts'
import { createTrustNotice } from '../../operations/trust/notices.ts'
import type { Workspace } from '../../operations/workspace.ts'
import { takeStateNotices } from '../../store/state/state-file.ts'
import type { ErrorJson } from '../json/index.ts'
import { serializeJson } from '../json/mapping.ts'
import { type Command, findCommand, COMMON_OPTIONS, type CommandLineInvocation } from './command.ts'
import { formatCommandHelp, formatHelpOverview } from './help.ts'
import { COMMANDS } from './index.ts'

/** The environment in which a command line runs: a shell or the chat. */
export interface CommandEnvironment {
  /** The program name that starts a command line. */
  program: 'dsh-steno' | '/steno'
  workspace: Workspace
  context: RequestContext
  stdin(): Promise<string>
}

export interface CommandReply {
  /** 0 for success, 1 for a failure, 2 for a usage error. */
  exitCode: 0 | 1 | 2
  result: string
  diagnostics: string[]
}

const HELP_KEYWORDS = ['help', '帮助']
const isHelpArgument = (arg: string): boolean => ['--help', '-h', ...HELP_KEYWORDS].includes(arg)

/** Runs the command line `argv`. A `StenoError` is returned as a reply; any other error is rethrown. */
export async function runCommandLine(argv: readonly string[], environment: CommandEnvironment): Promise<CommandReply> {
  const { program, workspace, context } = environment
  const reader = program === '/steno' ? 'chat' : 'shell'
  const commandIndex = argv.findIndex((arg) => arg !== '--json' && !isHelpArgument(arg))
  const commandMatch = findCommand(COMMANDS, argv.slice(commandIndex))
  const isChineseHelp = argv.slice(0, commandIndex < 0 ? undefined : commandIndex).includes('帮助')
  const language = isChineseHelp ? resolveLanguage(workspace.config, 'zh') : context.language
  const createReply = (
    exitCode: CommandReply['exitCode'],
    result: string,
    diagnostics: (LocalizedMessage | Diagnostic)[] = [],
  ): CommandReply => ({
    exitCode,
    result,
    diagnostics: [
      ...new Set(
        [...takeStateNotices(workspace.paths.home), ...diagnostics].map((diagnostic) =>
          toSingleLine(renderMessage(diagnostic, language, reader)),
        ),
      ),
    ],
  })

  if (commandIndex < 0) return createReply(0, formatHelpOverview(program, '', language))
  const [group = '', subcommand] = argv.slice(commandIndex).filter((arg) => !arg.startsWith('-'))
  // `review` is both a command and a group.
  const isGroup =
    listSubcommands(group).length > 0 && (!commandMatch || (commandMatch.name === group && subcommand !== undefined))
  if (isGroup) {
    const help = formatHelpOverview(program, `${group} `, language)
    if (argv.some(isHelpArgument)) return createReply(0, help)
    const reason = describeMissingSubcommand(group, subcommand)
    return createReply(2, argv.includes('--json') ? serializeError(reason, language, reader) : help, [reason])
  }

  // Includes only the diagnostics of the files that the command loaded.
  const collectDiagnostics = (): Diagnostic[] =>
    workspace.loadedDiagnostics.filter(({ severity }) =>
      commandMatch?.command.diagnosticsMode ? commandMatch.command.diagnosticsMode === 'notices' : severity !== 'note',
    )
  try {
    if (!commandMatch) throw createUnknownCommandError(argv[commandIndex] ?? '')
    const { name, command, nameLength } = commandMatch
    const args = argv
      .map((arg, index) => (index < commandIndex && isHelpArgument(arg) ? '--help' : arg))
      .toSpliced(commandIndex, nameLength)
    const { positionals, options } = parseCommandArguments(command, args)
    if (options['help']) return createReply(0, formatCommandHelp(`${program} ${name}`, command, language))
    validatePositionals(program, name, command, positionals)
    const settingsError = workspace.settings.diagnostics.find(({ severity }) => severity === 'error')
    if (settingsError && !command.diagnosticsMode) throw new StenoError('config', settingsError)

    const output = await command.run(workspace, {
      positionals,
      options,
      context,
      reader,
      stdin: () => environment.stdin(),
    })
    const { lines, failure, tags = [] } = output
    const value: unknown = output.value
    const notices = [...(output.notices ?? []), createTrustNotice(workspace, tags) ?? []].flat()
    const result = options['json']
      ? serializeJson(failure && isRecord(value) ? { code: failure.code, ...value } : value, language, reader)
      : lines
          .map((line) => (typeof line === 'string' ? line : toSingleLine(renderMessage(line, language, reader))))
          .join('\n')
    return createReply(failure ? 1 : 0, result, [...collectDiagnostics(), ...notices, ...(failure ? [failure] : [])])
  } catch (error) {
    if (!(error instanceof StenoError)) throw error
    const { reason } = error
    const result = argv.includes('--json') ? serializeError(reason, language, reader) : ''
    if (error.code === 'doubt')
      return createReply(1, result, [...collectDiagnostics(), reason, createMessage('secret.use-option')])
    if (error.code !== 'usage') return createReply(1, result, [...collectDiagnostics(), reason])
    return createReply(2, result, [
      reason,
      createMessage('usage.see-help', { command: commandMatch ? `${program} ${commandMatch.name}` : program }),
    ])
  }
}

function serializeError(reason: LocalizedMessage | Diagnostic, language: Language, reader: ReaderKind): string {
  const { code } = 'code' in reason ? reason : reason.message
  const errorJson: ErrorJson = { code, message: renderMessage(reason, language, reader) }
  return serializeJson(errorJson, language, reader)
}

/** Returns the full names of the commands in `group`. */
const listSubcommands = (group: string): string[] =>
  Object.keys(COMMANDS).filter((name) => name.startsWith(`${group} `))

function describeMissingSubcommand(group: string, subcommand: string | undefined): LocalizedMessage {
  const names = listSubcommands(group).map((name) => name.slice(group.length + 1))
  if (subcommand === undefined) return createMessage('usage.needs-subcommand', { group, names })
  const similarNames = findSimilarWords(subcommand, names)
  const near = (similarNames.length > 0 ? similarNames : names).map((name) => `${group} ${name}`)
  return createMessage('usage.no-command', { word: `${group} ${subcommand}`, near })
}

function createUnknownCommandError(commandName: string): StenoError {
  // `terms` suggests the subcommands of `term`.
  const subcommands = listSubcommands(commandName.replace(/s$/, ''))
  const similarNames = subcommands.length > 0 ? subcommands : findSimilarWords(commandName, Object.keys(COMMANDS))
  return new StenoError('usage', createMessage('usage.no-command', { word: commandName, near: similarNames }))
}

function parseCommandArguments(
  command: Command,
  args: string[],
): Pick<CommandLineInvocation, 'positionals' | 'options'> {
  const knownOptions = { ...command.options, ...COMMON_OPTIONS }
  const optionEntries = Object.entries(knownOptions).map(([name, { value }]) => {
    const type = value === undefined ? 'boolean' : 'string'
    return [name, { type, ...(name === 'help' && { short: 'h' }) }] as const
  })
  // Text such as "- first point" is not an option. Arguments cannot contain NUL, so a NUL prefix escapes the dash.
  const escapedArgs = args.map((arg) => (/^-[^=]*\s/.test(arg) ? `\0${arg}` : arg))
  const unescapeArgument = (arg: string): string => (arg.startsWith('\0') ? arg.slice(1) : arg)
  const { tokens } = parseArgs({
    args: escapedArgs,
    options: Object.fromEntries(optionEntries),
    strict: false,
    tokens: true,
  })
  const parsed: Pick<CommandLineInvocation, 'positionals' | 'options'> = { positionals: [], options: {} }
  for (const token of tokens) {
    if (token.kind === 'positional') parsed.positionals.push(unescapeArgument(token.value))
    if (token.kind !== 'option') continue
    const { name, rawName: option, value, inlineValue } = token
    if (!Object.hasOwn(knownOptions, name)) throw new StenoError('usage', createMessage('usage.no-option', { option }))
    const isBooleanFlag = knownOptions[name]?.value === undefined
    if (isBooleanFlag && value !== undefined)
      throw new StenoError('usage', createMessage('usage.takes-no-value', { option }))
    if (!isBooleanFlag && (value === undefined || (!inlineValue && /^-./.test(value))))
      throw new StenoError('usage', createMessage('usage.needs-value', { option }))
    ;(parsed.options[name] ??= []).push(unescapeArgument(value ?? ''))
  }
  return parsed
}

function validatePositionals(
  program: CommandEnvironment['program'],
  name: string,
  command: Command,
  positionals: string[],
): void {
  const missingArgument = command.positionals.slice(positionals.length).find((positional) => positional.startsWith('<'))
  if (missingArgument)
    throw new StenoError(
      'usage',
      createMessage(
        program === 'dsh-steno' && /tag|text|term/.test(missingArgument) ? 'usage.missing-in-shell' : 'usage.missing',
        {
          name,
          missing: missingArgument,
        },
      ),
    )
  const extraArgument = positionals[command.positionals.length]
  if (extraArgument === undefined || command.positionals.at(-1)?.includes('…')) return
  const { alternativeCommand: alternative } = command
  throw new StenoError(
    'usage',
    alternative
      ? createMessage('usage.extra-alternative', { name, extra: extraArgument, alternative })
      : createMessage('usage.extra', { name, extra: extraArgument }),
  )
}
