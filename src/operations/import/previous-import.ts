import { existsSync } from 'node:fs'
import { toValidTagName, normalizeTag } from '../../core/tags.ts'
import type { ImportCandidate, ConvertedTexts } from '../../formats/external/import-batch.ts'
import type { ExternalFormat } from '../../store/import/external-formats.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import { type ImportRecord, type ImportRecordStore, getImportSourceKey } from '../../store/state/imports.ts'
import { groupByKeys } from '../group-by-keys.ts'
import {
  hashImportedContent,
  computeImportFingerprint,
  computeTextSimilarity,
  stripNumericSuffix,
} from './similarity.ts'

/** Minimum similarity for two texts to count as versions of one snippet. */
const MIN_SIMILARITY = 0.6
/** Maximum number of same-name entries to compare. */
const MAX_SAME_NAME_ENTRIES = 20

/** A source snippet to match against the catalog entries. */
export interface ImportQuery {
  candidate: ImportCandidate
  /** The `key` of its import record. */
  key: string
  /** Its converted texts, followed by the alternate conversion with or without commands. */
  variants: ConvertedTexts[]
}

export interface PreviousImport {
  entry: CatalogEntry
  /** Hashes of the content that earlier imports wrote. Empty if there is no import record. */
  hashes: string[]
  /** Whether the entry is inferred to originate from this source, as opposed to only having equal text. */
  isSameSource: boolean
}

interface ImportSearchScope {
  format: ExternalFormat
  targetFile: string
  entries: readonly CatalogEntry[]
  records: ImportRecordStore
}

/** Maps entries to their import records by tag, or by content hash if the user only renamed the entry. */
function matchRecordsToEntries({ entries, records }: ImportSearchScope): Map<CatalogEntry, ImportRecord> {
  const recordsByEntry = new Map<CatalogEntry, ImportRecord>()
  for (const [file, fileEntries] of Map.groupBy(entries, ({ library }) => library.file)) {
    const unmatchedRecords = new Map(records.listForLibrary(file).map((record) => [record.tag, record]))
    for (const entry of fileEntries) {
      const record = unmatchedRecords.get(entry.tag)
      if (record && unmatchedRecords.delete(entry.tag)) recordsByEntry.set(entry, record)
    }
    const recordsByHash = groupByKeys([...unmatchedRecords.values()], ({ hashes }) => hashes)
    for (const entry of recordsByHash.size > 0 ? fileEntries : []) {
      const record = recordsByEntry.has(entry) ? undefined : recordsByHash.get(hashImportedContent(entry))?.pop()
      if (record) recordsByEntry.set(entry, record)
    }
  }
  return recordsByEntry
}

/**
 * Lists the names that an earlier import may have assigned. Legacy imports used the short name, without directories.
 */
function listImportNames({ candidate: { requestedNames, source } }: ImportQuery): string[] {
  return [requestedNames[0] ?? '', ...(source.short ? [toValidTagName(source.short)] : [])].map(normalizeTag)
}

/** Matches each of `queries` to a previously imported entry: by import record, then equal text, then similarity. */
export function findPreviousImports(
  queries: readonly ImportQuery[],
  scope: ImportSearchScope,
): Map<ImportQuery, PreviousImport> {
  const { format, targetFile, entries } = scope
  const matches = new Map<ImportQuery, PreviousImport>()
  const claimedEntries = new Set<CatalogEntry>()
  const records = matchRecordsToEntries(scope)
  const claimEntry = (query: ImportQuery, entry: CatalogEntry, isSameSource: boolean): void => {
    matches.set(query, { entry, isSameSource, hashes: (isSameSource && records.get(entry)?.hashes) || [] })
    claimedEntries.add(entry)
  }
  /** Returns whether `entry` may have been imported as `format` from an unknown or deleted source. */
  const isOrphan = (entry: CatalogEntry): boolean => {
    const record = records.get(entry)
    if (claimedEntries.has(entry)) return false
    return record ? record.tool === format && !existsSync(record.source) : entry.library.name === format
  }
  const listUnmatchedQueries = (): ImportQuery[] => queries.filter((query) => !matches.has(query))

  const recordsBySource = Map.groupBy(records, ([, record]) => getImportSourceKey(record))
  for (const query of queries) {
    const sourceRecords =
      recordsBySource.get(getImportSourceKey({ source: query.candidate.source.file, key: query.key })) ?? []
    const [entry] = sourceRecords.find(([{ library }]) => library.file === targetFile) ?? sourceRecords[0] ?? []
    if (entry) claimEntry(query, entry, true)
  }
  if (listUnmatchedQueries().length === 0) return matches

  const tags = new Set(entries.flatMap(({ tag, aliases }) => [tag, ...aliases].map(normalizeTag)))
  const listLookupNames = ({ tag }: CatalogEntry): string[] =>
    [normalizeTag(tag), stripNumericSuffix(tag)].filter((name) => tags.has(name))
  const entriesByText = groupByKeys(entries, (entry) =>
    listLookupNames(entry).map((name) => `${name}\0${computeImportFingerprint(entry)}`),
  )
  for (const query of listUnmatchedQueries()) {
    const [fullNameMatches = [], shortNameMatches = []] = listImportNames(query).map((name) =>
      query.variants.flatMap(
        (texts) =>
          entriesByText.get(`${name}\0${computeImportFingerprint(texts)}`)?.slice(0, MAX_SAME_NAME_ENTRIES) ?? [],
      ),
    )
    const entry =
      [...fullNameMatches, ...shortNameMatches].find((candidate) => !claimedEntries.has(candidate)) ??
      fullNameMatches[0]
    if (entry)
      claimEntry(
        query,
        entry,
        isOrphan(entry) || (entry.library.file === targetFile && !records.has(entry) && !claimedEntries.has(entry)),
      )
  }

  const entriesByName = groupByKeys(entries, (entry) => [normalizeTag(entry.tag), stripNumericSuffix(entry.tag)])
  const isUnrecorded = (entry: CatalogEntry): boolean =>
    entry.library.file === targetFile && !records.has(entry) && !claimedEntries.has(entry)
  for (const query of listUnmatchedQueries()) {
    const [bestMatch] = listImportNames(query)
      .flatMap((name) => entriesByName.get(name)?.slice(0, MAX_SAME_NAME_ENTRIES) ?? [])
      .filter((entry) => isOrphan(entry) || isUnrecorded(entry))
      .map((entry) => ({
        entry,
        score: Math.max(...query.variants.map((texts) => computeTextSimilarity(entry, texts))),
      }))
      .toSorted((a, b) => b.score - a.score)
    if (bestMatch && bestMatch.score >= MIN_SIMILARITY) claimEntry(query, bestMatch.entry, true)
  }
  // These formats name prompts after their files, so a name match in the format's library is sufficient.
  for (const query of format === 'claude-code' || format === 'opencode' ? listUnmatchedQueries() : []) {
    const [name = ''] = listImportNames(query)
    const entry = entriesByName
      .get(name)
      ?.find((candidate) => normalizeTag(candidate.tag) === name && isUnrecorded(candidate) && isOrphan(candidate))
    if (entry) claimEntry(query, entry, true)
  }
  return matches
}
