import { accessSync, constants, rmSync } from 'node:fs'
import { hasSecret } from '../../core/secrets/secrets.ts'
import { stageWrite } from '../fs/replace-file.ts'
import { ChangeHistory } from '../history/history.ts'
import { serializeHistoryRecord } from '../history/record.ts'
import { getStateDirectory } from '../state/state-directory.ts'
import { createSuggestionFile, formatSuggestion } from '../state/suggestions.ts'
import { seedUsageCounts } from '../usage/earlier-uses.ts'
import { readV1Record } from './history-v1.ts'
import { convertApprovalHashes, convertTrustGrants } from './trust-v2.ts'

interface Migration {
  /** Stored once the migration has completed, so it must not change. */
  id: string
  /** Relative to the state directory. `run` is called only if this path exists, and under its lock. */
  target: string
  /** Must be idempotent: it runs again if the process ends before `id` is stored. */
  run: (home: string) => void
}

export const MIGRATIONS: readonly Migration[] = [
  { id: 'remove-parse-cache', target: 'parsed', run: removeParseCache },
  { id: 'remove-suggestion-texts', target: 'suggestions/suggestions.json', run: removeSuggestionTexts },
  { id: 'convert-history-v1', target: 'history', run: convertHistoryRecords },
  { id: 'convert-trust-v2', target: 'trust/projects.json', run: convertTrustGrants },
  { id: 'convert-approvals-v2', target: 'trust/allowed.json', run: convertApprovalHashes },
  { id: 'seed-usage-counts', target: 'sessions', run: seedUsageCounts },
]

/** Earlier versions cached parsed copies of the user's files. */
function removeParseCache(home: string): void {
  rmSync(getStateDirectory(home, 'parsed'), { recursive: true, force: true })
}

/** Earlier versions stored the text of the last skipped suggestion, and detected fewer secrets. */
function removeSuggestionTexts(home: string): void {
  const file = createSuggestionFile(home)
  // An unreadable file reads as empty, which must not complete the migration.
  accessSync(file.path, constants.R_OK)
  const { waiting, lastSkipped, skippedNumber } = file.read()
  const secretFreeSuggestions = waiting.filter((suggestion) => !hasSecret(formatSuggestion(suggestion)))
  if (lastSkipped.length === 0 && secretFreeSuggestions.length === waiting.length) return
  file.updateWhileLocked(() => ({
    waiting: secretFreeSuggestions,
    lastSkipped: [],
    skippedNumber: lastSkipped[0]?.number ?? skippedNumber,
  }))
}

function convertHistoryRecords(home: string): void {
  const history = new ChangeHistory(home)
  for (const number of history.listRecordNumbers()) {
    const path = history.getRecordPath(number)
    const record = readV1Record(path, number)
    if (record) stageWrite(path, serializeHistoryRecord(record)).commit()
  }
}
