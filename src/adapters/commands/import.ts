import { type Language, createMessage } from '../../i18n/message.ts'
import type { ReaderKind } from '../../i18n/reader.ts'
import { type DiscoveredSource, listDiscoveredSources } from '../../operations/import/discover.ts'
import { type ImportPathsResult, importPaths } from '../../operations/import/paths.ts'
import type { ImportResult } from '../../operations/import/plan.ts'
import { EXTERNAL_FORMATS } from '../../store/import/external-formats.ts'
import { toDiscoveredSourceJson, toImportJson } from '../json/import.ts'
import {
  type Command,
  formatGroupedRows,
  NOT_SECRET_OPTIONS,
  createCommandRunner,
  type CommandOutput,
} from './command.ts'
import { formatImportReport } from './import-report.ts'

const MAX_COMMAND_ROWS = 5
const APPLIED_CODES = {
  added: { snippet: 'import.added-snippets', term: 'import.added-terms' },
  updated: { snippet: 'import.updated-snippets', term: 'import.updated-terms' },
} as const
const DRY_RUN_CODES = {
  added: { snippet: 'import.would-add-snippets', term: 'import.would-add-terms' },
  updated: { snippet: 'import.would-update-snippets', term: 'import.would-update-terms' },
} as const

function formatDiscoveredSources(sources: DiscoveredSource[]): CommandOutput {
  const rows = sources.map(({ tool, path, snippets, terms }) =>
    createMessage(terms > 0 ? 'import.found-terms' : 'import.found-snippets', { path, tool, count: terms || snippets }),
  )
  return {
    lines: [...rows, createMessage(rows.length > 0 ? 'import.how-to-take' : 'import.nothing-found')],
    value: sources.map(toDiscoveredSourceJson),
  }
}

/**
 * Formats each command in full, one row per line. Above `MAX_COMMAND_ROWS`, it prints only the count, unless
 * `commandsAllowed` or `isVerbose` is set.
 */
function formatImportedCommands(
  { commands, commandsAllowed }: ImportResult,
  isVerbose: boolean,
): CommandOutput['lines'] {
  if (commands.length === 0) return []
  const rows = commands.flatMap(({ file, command, isFile }) =>
    command
      .split('\n')
      .map((line, lineIndex) => ({ file, text: `${lineIndex > 0 ? '>' : isFile ? 'file:' : '$'} ${line}` })),
  )
  if (rows.length > MAX_COMMAND_ROWS && !commandsAllowed && !isVerbose)
    return [createMessage('import.commands-counted', { count: commands.length })]
  return [
    createMessage(commandsAllowed ? 'import.commands-allowed' : 'import.commands-listed'),
    ...formatGroupedRows(
      rows,
      ({ file }) => file,
      ({ text }) => text,
    ),
  ]
}

function formatImportResult(
  result: ImportPathsResult,
  isVerbose: boolean,
  language: Language,
  reader: ReaderKind,
): CommandOutput {
  const { dryRun, files, known: knownCount, kept: keptCount, report } = result
  const codes = dryRun ? DRY_RUN_CODES : APPLIED_CODES
  const fileMessages = files.flatMap(({ file, kind, added, updated }) => [
    ...(added > 0 ? [createMessage(codes.added[kind], { file, count: added })] : []),
    ...(updated > 0 ? [createMessage(codes.updated[kind], { file, count: updated })] : []),
  ])
  return {
    lines: [
      ...formatImportReport(report, isVerbose, language, reader),
      ...formatImportedCommands(result, isVerbose),
      ...result.notes,
      ...(fileMessages.length > 0 ? fileMessages : [createMessage('import.nothing-added')]),
      ...(knownCount > 0 ? [createMessage('import.known', { count: knownCount })] : []),
      ...(keptCount > 0 ? [createMessage('import.kept', { count: keptCount })] : []),
    ],
    value: toImportJson(result),
    failure: result.failure,
  }
}

const runListSources = createCommandRunner(listDiscoveredSources, () => ({}), formatDiscoveredSources)
const runImport: Command['run'] = (workspace, invocation) =>
  createCommandRunner(
    importPaths,
    ({ positionals, options }) => ({
      paths: positionals,
      from: options['from']?.at(-1),
      library: options['library']?.at(-1),
      project: options['project'] !== undefined,
      personal: options['personal'] !== undefined,
      dryRun: options['dry-run'] !== undefined,
      allowCommands: options['allow-commands'] !== undefined,
    }),
    (result, language, reader) =>
      formatImportResult(result, invocation.options['verbose'] !== undefined, language, reader),
  )(workspace, invocation)

export const IMPORT_COMMAND: Command = {
  positionals: ['[path…]'],
  hasSeparateArguments: true,
  summary: createMessage('help.import'),
  options: {
    from: { value: 'tool', help: createMessage('option.from', { tools: EXTERNAL_FORMATS }) },
    library: { value: 'name', help: createMessage('option.import-library') },
    project: { help: createMessage('option.import-project') },
    personal: { help: createMessage('import.option-personal') },
    'dry-run': { help: createMessage('option.dry-run') },
    'allow-commands': { help: createMessage('import.option-allow-commands') },
    verbose: { help: createMessage('import.option-verbose') },
    ...NOT_SECRET_OPTIONS,
  },
  run: (workspace, invocation) =>
    (invocation.positionals.length > 0 ? runImport : runListSources)(workspace, invocation),
}
