import type { UsageReport, UsageRow } from '../../operations/usage/report.ts'
import { pickKeys } from './mapping.ts'

interface EntryUsageJson {
  name: string
  file: string
  line: number
  scope: 'personal' | 'project'
  source: string | undefined
  uses: number
  lastUsed: string | null
  usedEarlier: boolean
  estimatedTokensPerUse: number
  estimatedTotalTokens: number
}

interface GuardUsageJson {
  name: string
  file: string
  line: number
  scope: 'personal' | 'project'
  callsStopped: number
  lastStopped: string | null
}

export interface UsageJson {
  since: string | null
  snippets: (EntryUsageJson & { hasLiveValues: boolean })[]
  terms: (EntryUsageJson & { muted: boolean })[]
  rules: EntryUsageJson[]
  guards: GuardUsageJson[]
  instructionFiles: { file: string; estimatedTokensPerRequest: number; overBudget: boolean }[]
  skillDescriptions: { count: number; estimatedTokensPerRequest: number }
}

const toEntryUsageJson = (row: UsageRow): EntryUsageJson => ({
  ...pickKeys(row, 'name', 'file', 'line', 'scope'),
  source: row.source,
  ...pickKeys(row, 'uses', 'lastUsed'),
  usedEarlier: row.wasUsedEarlier,
  estimatedTokensPerUse: row.tokens,
  estimatedTotalTokens: row.totalTokens,
})

export const toUsageJson = ({ since, sections, instructionFiles, skillCatalog }: UsageReport): UsageJson => ({
  since,
  snippets: sections.snippet.rows.map((row) => ({ ...toEntryUsageJson(row), hasLiveValues: !!row.hasLiveValues })),
  terms: sections.term.rows.map((row) => ({ ...toEntryUsageJson(row), muted: !!row.isMuted })),
  rules: sections.rule.rows.map(toEntryUsageJson),
  guards: sections.guard.rows.map((row) => ({
    ...pickKeys(row, 'name', 'file', 'line', 'scope'),
    callsStopped: row.uses,
    lastStopped: row.lastUsed,
  })),
  instructionFiles: instructionFiles.map(({ file, tokens, isOverBudget }) => ({
    file,
    estimatedTokensPerRequest: tokens,
    overBudget: isOverBudget,
  })),
  skillDescriptions: { count: skillCatalog.count, estimatedTokensPerRequest: skillCatalog.tokens },
})
