import { abbreviateCommit, toSingleLine } from '../../core/text.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { ReaderKind } from '../../i18n/reader.ts'
import { renderMessage } from '../../i18n/render.ts'
import { listSources, type AvailableSource, type SourceStatus } from '../../operations/sources/list.ts'
import { unuseSource, type UseSourceResult, useSource } from '../../operations/sources/use.ts'
import { EXTERNAL_FORMATS } from '../../store/import/external-formats.ts'
import { IMPORT_ONLY_FORMATS } from '../../store/sources/source-files.ts'
import type { OperationResult } from '../json/mapping.ts'
import { toAddedSourceJson, toRemovedSourceJson, toSourceListJson } from '../json/sources.ts'
import { ORIGIN_CODES } from '../message-codes.ts'
import { type CommandTable, createCommandRunner, type CommandOutput } from './command.ts'
import { formatImportReport } from './import-report.ts'
import { formatApprovals } from './trust.ts'

const STATE_CODES = {
  untrusted: 'use.state-untrusted',
  'not-fetched': 'use.state-not-fetched',
  'lock-conflict': 'pack.state-lock-conflict',
  missing: 'use.state-missing',
} as const

const describeContents = ({
  snippets,
  skills,
  terms,
  scopedRules,
}: Pick<SourceStatus, 'snippets' | 'skills' | 'terms' | 'scopedRules'>): LocalizedMessage =>
  createMessage('use.holds', { snippets: snippets - skills, skills, terms, rules: scopedRules })

function formatSourceRow(
  { name, source, scope, commit, state, hasPendingRules, pendingCommandCount, ...counts }: SourceStatus,
  language: Language,
  reader: ReaderKind,
): string {
  const contents = state === 'ready' || state === 'untrusted' ? [describeContents(counts)] : []
  const details = [
    createMessage(ORIGIN_CODES[scope]),
    ...contents,
    ...(state === 'ready' ? [] : [createMessage(STATE_CODES[state])]),
    ...(hasPendingRules ? [createMessage('pack.state-rules-pending')] : []),
    ...(pendingCommandCount > 0
      ? [createMessage('pack.state-commands-pending', { name, count: pendingCommandCount })]
      : []),
  ]
  const commitSuffix = commit ? ` @ ${abbreviateCommit(commit)}` : ''
  return toSingleLine(
    `  ${name}  ${source}${commitSuffix}  (${details.map((detail) => renderMessage(detail, language, reader)).join(language === 'zh' ? '；' : '; ')})`,
  )
}

const quotePath = (path: string): string => (/^[\p{L}\p{N}_./:\\~-]+$/u.test(path) ? path : `"${path}"`)

function formatSources(
  result: OperationResult<typeof listSources>,
  language: Language,
  reader: ReaderKind,
): CommandOutput {
  const { used: configuredSources, usable: availableSources } = result
  const formatAvailableSource = ({ path, isProjects, ...counts }: AvailableSource): string =>
    toSingleLine(
      `  use ${quotePath(path)}${isProjects ? ' --project' : ''}  (${renderMessage(describeContents(counts), language)})`,
    )
  return {
    lines: [
      createMessage(configuredSources.length > 0 ? 'use.in-use' : 'use.none'),
      ...configuredSources.map((source) => formatSourceRow(source, language, reader)),
      ...(availableSources.length > 0
        ? [createMessage('use.could-use'), ...availableSources.map(formatAvailableSource)]
        : []),
    ],
    value: toSourceListJson(result),
  }
}

function formatUseResult(
  result: UseSourceResult,
  language: Language,
  reader: ReaderKind,
  isVerbose: boolean,
): CommandOutput {
  const {
    source: { name, isPack },
    file,
    changed,
    example,
    report,
    commands,
    commandsAllowed,
    notes,
  } = result
  const commandLines: (string | LocalizedMessage)[] = commandsAllowed
    ? [createMessage('live.allowed'), ...formatApprovals(commands)]
    : [
        ...(isVerbose ? formatApprovals(commands) : []),
        createMessage('use.commands-wait', { name, count: commands.length }),
      ]
  return {
    lines: [
      ...formatImportReport(report, isVerbose, language, reader),
      ...(commands.length > 0 ? commandLines : []),
      createMessage(changed ? 'use.added' : 'use.was-used', {
        name,
        file,
        holds: describeContents(result.source),
      }),
      ...notes,
      ...(example ? [createMessage(isPack ? 'use.try-pack' : 'use.try', { tag: example })] : []),
    ],
    value: toAddedSourceJson(result),
  }
}

const runListSources = createCommandRunner(listSources, () => ({}), formatSources)

export const SOURCE_COMMANDS: CommandTable = {
  use: {
    positionals: ['[source…]'],
    summary: createMessage('help.use'),
    options: {
      project: { help: createMessage('option.use-project') },
      name: { value: 'name', help: createMessage('option.use-name') },
      from: {
        value: 'tool',
        help: createMessage('option.from', {
          tools: EXTERNAL_FORMATS.filter((tool) => !IMPORT_ONLY_FORMATS.includes(tool)),
        }),
      },
      'allow-commands': { help: createMessage('option.use-allow-commands') },
      yes: { help: createMessage('sync.help-yes') },
      verbose: { help: createMessage('option.use-verbose') },
    },
    run(workspace, invocation) {
      const { positionals, options } = invocation
      if (positionals.length === 0) return runListSources(workspace, invocation)
      const input = {
        source: positionals.join(' ').replace(/^(["'])(.*)\1$/, '$2'),
        project: options['project'] !== undefined,
        name: options['name']?.at(-1),
        from: options['from']?.at(-1),
        allowCommands: options['allow-commands'] !== undefined,
        approval: options['yes'] && true,
      }
      const formatOutput = (result: UseSourceResult, language: Language): CommandOutput =>
        formatUseResult(result, language, invocation.reader, options['verbose'] !== undefined)
      return createCommandRunner(useSource, () => input, formatOutput)(workspace, invocation)
    },
  },
  unuse: {
    positionals: ['<name…>'],
    summary: createMessage('help.unuse'),
    options: { project: { help: createMessage('option.unuse-project') } },
    run: createCommandRunner(
      unuseSource,
      ({ positionals, options }) => ({ name: positionals.join(' '), project: options['project'] && true }),
      (result) => ({
        lines: [createMessage('use.removed', result), ...result.notes],
        value: toRemovedSourceJson(result),
      }),
    ),
  },
}
