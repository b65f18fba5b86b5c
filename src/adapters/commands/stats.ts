import { toSingleLine } from '../../core/text.ts'
import { isWideCodeUnit } from '../../core/usage/token-estimate.ts'
import { createMessage, type Language, type LocalizedMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import { runOperation } from '../../operations/operation.ts'
import { USAGE_KINDS, type UsageKind } from '../../operations/usage/entries.ts'
import {
  describeCounting,
  describeInstructionTotal,
  describeSkillCatalog,
  formatLocalDate,
  getUsageReport,
  type UsageReport,
  type UsageRow,
} from '../../operations/usage/report.ts'
import { toUsageJson } from '../json/usage.ts'
import type { Command, CommandOutput } from './command.ts'

/** The rows of each kind in a chat reply, so that a large library does not displace the other kinds. */
const MAX_CHAT_ROWS = 40

const TITLE_CODES = {
  snippet: 'stats.snippets',
  term: 'stats.terms',
  rule: 'stats.rules',
  guard: 'stats.guards',
} as const

type Cell = string | LocalizedMessage

/** Returns the terminal columns of `text`, where a Chinese character takes two. */
function getDisplayWidth(text: string): number {
  let width = text.length
  for (let offset = 0; offset < text.length; offset++) if (isWideCodeUnit(text.charCodeAt(offset))) width++
  return width
}

/** Aligns each column of `rows` to the right, except the last. */
function formatTable(rows: readonly Cell[][], language: Language): string[] {
  const texts = rows.map((cells) => cells.map((cell) => toSingleLine(renderMessage(cell, language))))
  const widths: number[] = []
  for (const cells of texts)
    for (const [index, text] of cells.slice(0, -1).entries())
      widths[index] = Math.max(widths[index] ?? 0, getDisplayWidth(text))
  const padCell = (text: string, index: number): string =>
    ' '.repeat(Math.max(0, (widths[index] ?? 0) - getDisplayWidth(text))) + text
  return texts.map((cells) => `  ${cells.map(padCell).join('  ')}`.trimEnd())
}

function formatLabel(name: string, notes: (Cell | false | undefined)[], language: Language): string {
  const texts = notes.flatMap((note) => (note ? renderMessage(note, language) : []))
  return texts.length > 0 ? `${name} (${texts.join(', ')})` : name
}

function formatRow(kind: UsageKind, row: UsageRow, language: Language): Cell[] {
  const { name, uses, lastUsed, tokens, totalTokens, scope, source } = row
  const lastUse = lastUsed ? formatLocalDate(lastUsed) : row.wasUsedEarlier ? createMessage('stats.earlier') : '-'
  const label = formatLabel(
    kind === 'snippet' ? `#${name}` : name,
    [
      source ?? (scope === 'project' && createMessage('stats.project')),
      row.isMuted && createMessage('stats.muted'),
      row.uncountedUse,
    ],
    language,
  )
  const tokenCells = kind === 'guard' ? [] : [`${tokens}${row.hasLiveValues ? '+' : ''}`, String(totalTokens)]
  return [String(uses), lastUse, ...tokenCells, label]
}

function formatSection(kind: UsageKind, report: UsageReport, language: Language): CommandOutput['lines'] {
  const { rows, count, omittedUnusedCount } = report.sections[kind]
  if (count + omittedUnusedCount === 0) return []
  const headingCodes =
    kind === 'guard'
      ? (['stats.column-stops', 'stats.column-last-use'] as const)
      : (['stats.column-uses', 'stats.column-last-use', 'stats.column-tokens', 'stats.column-total'] as const)
  const headings = [...headingCodes.map((code) => createMessage(code)), '']
  return [
    createMessage(TITLE_CODES[kind]),
    ...(count > 0 ? formatTable([headings, ...rows.map((row) => formatRow(kind, row, language))], language) : []),
    ...(count > rows.length ? [createMessage('stats.more', { count: count - rows.length })] : []),
    ...(omittedUnusedCount > 0 ? [createMessage('stats.unused-count', { count: omittedUnusedCount })] : []),
    ...(rows.some(({ hasLiveValues }) => hasLiveValues) ? [createMessage('stats.live-values')] : []),
    '',
  ]
}

function formatReport(report: UsageReport, isUnusedOnly: boolean, language: Language): CommandOutput['lines'] {
  const { instructionFiles, skillCatalog, since } = report
  const sectionLines = USAGE_KINDS.flatMap((kind) => formatSection(kind, report, language))
  const fileRows = instructionFiles.map(({ file, tokens, isOverBudget }) => [
    String(tokens),
    formatLabel(file, [isOverBudget && createMessage('stats.over-budget')], language),
  ])
  return [
    ...(sectionLines.length > 0
      ? sectionLines
      : [createMessage(isUnusedOnly ? 'stats.none-unused' : 'stats.no-entries'), '']),
    ...(isUnusedOnly
      ? []
      : [
          describeInstructionTotal(instructionFiles),
          ...formatTable(fileRows, language),
          ...describeSkillCatalog(skillCatalog),
          '',
        ]),
    ...describeCounting(since),
  ]
}

export const STATS_COMMAND: Command = {
  positionals: [],
  summary: createMessage('stats.help'),
  options: { unused: { help: createMessage('stats.help-unused') } },
  async run(workspace, { options, context, reader }) {
    const [unused, isJson] = [options['unused'] !== undefined, options['json'] !== undefined]
    const limit = reader === 'chat' && !isJson ? MAX_CHAT_ROWS : undefined
    const report = await runOperation(
      getUsageReport,
      workspace,
      { unused, summary: !unused && !isJson, limit },
      context,
    )
    return { lines: isJson ? [] : formatReport(report, unused, context.language), value: toUsageJson(report) }
  },
}
