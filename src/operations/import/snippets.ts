import { getLiveSource } from '../../core/snippets/vars.ts'
import { normalizeTag } from '../../core/tags.ts'
import { ImportBatch, type ImportCandidate } from '../../formats/external/import-batch.ts'
import type { ExternalSnippet, ImportNote } from '../../formats/external/reader.ts'
import type { SnippetChange } from '../../formats/libraries/edit.ts'
import { createMessage } from '../../i18n/message.ts'
import type { ExternalFormat } from '../../store/import/external-formats.ts'
import type { Catalog, CatalogEntry } from '../../store/libraries/catalog.ts'
import { type ImportRecord, type ImportRecordStore, selectLatestHashes } from '../../store/state/imports.ts'
import type { ParsedImportSource } from './commands.ts'
import { type PreviousImport, findPreviousImports, type ImportQuery } from './previous-import.ts'
import { createRecordKeyGenerator } from './record-keys.ts'
import {
  type ImportedContent,
  hashImportedContent,
  computeImportFingerprint,
  isEqualIgnoringAttachments,
  listRunCommands,
  stripNumericSuffix,
} from './similarity.ts'

export interface SnippetImportTarget {
  format: ExternalFormat
  /** The library that receives new entries. */
  targetFile: string
  catalog: Catalog
  records: ImportRecordStore
}

export interface SnippetImportPlan {
  entries: SnippetChange[]
  updates: { library: string; change: SnippetChange }[]
  /** Number of entries that already match their source. */
  unchangedCount: number
  /** Number of entries that differ from their source and are not updated. */
  skippedCount: number
  records: (ImportRecord & { library: string })[]
}

/** The outcome for a previously imported entry. `hashes` identifies the versions that count as unedited. */
type ReimportDecision =
  | { outcome: 'known'; hashes: string[] }
  | { outcome: 'updated' | 'commands-added'; content: Partial<ImportedContent>; hashes: string[] }
  | { outcome: 'edited' | 'unrecorded' | 'commands-differ' | 'not-writable' }

const REIMPORT_CODES = {
  updated: 'import.updated',
  'commands-added': 'import.commands-added',
  edited: 'import.edited',
  unrecorded: 'import.unrecorded',
  'commands-differ': 'import.commands-differ',
  'not-writable': 'import.not-writable',
} as const

/** Decides whether to update `entry` to `sourceContent`. `alternateContent` is the source with commands toggled. */
function decideReimport(
  { entry, hashes, isSameSource }: PreviousImport,
  sourceContent: ImportedContent,
  alternateContent: ImportedContent | undefined,
  isVerbatim: boolean,
): ReimportDecision {
  const currentHash = hashImportedContent(entry)
  const approvedCommands = listRunCommands(entry)
  // An entry retains its approved commands, but gains none without approval.
  const contentWithCommands =
    alternateContent && listRunCommands(sourceContent).length === 0 && approvedCommands.length > 0
      ? alternateContent
      : undefined
  const content = contentWithCommands ?? sourceContent
  const nextHash = hashImportedContent(content)
  if (currentHash === nextHash || (!isVerbatim && isEqualIgnoringAttachments(entry, content)))
    return { outcome: 'known', hashes: [currentHash] }
  const hasNewCommands = approvedCommands.length === 0 && listRunCommands(sourceContent).length > 0
  const { isWritable } = entry.library.provenance
  // Without a record, an entry is unedited if it lacks only the argument declarations, which earlier releases omitted.
  const lacksOnlyDeclarations =
    isSameSource &&
    !isVerbatim &&
    hashes.length === 0 &&
    currentHash === hashImportedContent({ ...content, vars: content.vars.filter(getLiveSource) })
  if (hashes.includes(currentHash) || lacksOnlyDeclarations) {
    if (
      contentWithCommands &&
      listRunCommands(contentWithCommands).some((command) => !approvedCommands.includes(command))
    )
      return { outcome: 'commands-differ' }
    return isWritable
      ? { outcome: hasNewCommands ? 'commands-added' : 'updated', content, hashes: [nextHash] }
      : { outcome: 'not-writable' }
  }
  if (computeImportFingerprint(entry) === computeImportFingerprint(content))
    return { outcome: 'known', hashes: [nextHash] }
  if (
    isSameSource &&
    isWritable &&
    hasNewCommands &&
    alternateContent &&
    computeImportFingerprint(entry) === computeImportFingerprint(alternateContent)
  ) {
    // Preserve the vars and description that the user has edited since the last import.
    const vars = [
      ...new Map([...sourceContent.vars, ...entry.vars].map((variable) => [variable.name, variable])).values(),
    ]
    return {
      outcome: 'commands-added',
      content: { ...sourceContent, description: entry.description, vars },
      hashes: [hashImportedContent(alternateContent), nextHash],
    }
  }
  return { outcome: hashes.length > 0 ? 'edited' : 'unrecorded' }
}

/** Creates a query per candidate, with a key that is unique in its file. espanso matches can share a trigger. */
function createImportQueries(batch: ImportBatch, alternates: ParsedImportSource['alternates']): ImportQuery[] {
  const generateRecordKey = createRecordKeyGenerator()
  return batch.candidates.map((candidate) => {
    const { file, line, names } = candidate.source
    const name = line === undefined ? '' : (names[0] ?? '')
    const alternateSnippet = alternates.get(candidate.source)
    const alternateTexts = alternateSnippet && batch.composeTexts(alternateSnippet)
    return {
      candidate,
      key: generateRecordKey(file, name),
      variants: alternateTexts ? [candidate.texts, alternateTexts] : [candidate.texts],
    }
  })
}

function reportDroppedAliases(
  batch: ImportBatch,
  { source, requestedNames }: ImportCandidate,
  { tag, aliases }: CatalogEntry,
): void {
  const existingNames = new Set([tag, ...aliases].flatMap((name) => [normalizeTag(name), stripNumericSuffix(name)]))
  for (const [index, name] of requestedNames.entries())
    if (index > 0 && !existingNames.has(normalizeTag(name)))
      batch.addNote(source, 'skipped', createMessage('import.alias-not-added', { tag }), index)
}

/** Plans new entries under tags that overwrite or shadow nothing, and updates to unedited imported entries. */
export function planSnippets(
  { snippets, alternates }: ParsedImportSource,
  destination: SnippetImportTarget,
  notes: ImportNote[],
): SnippetImportPlan {
  const { format, targetFile, catalog, records } = destination
  const findNameOwner = (name: string): CatalogEntry | undefined => {
    const entry = catalog.tags.get(normalizeTag(name))
    return entry?.isStarter ? undefined : entry
  }
  const findImportedTag = (name: string): string | undefined => {
    const entry = findNameOwner(name)
    return entry && (entry.library.file === targetFile || entry.library.name === format) ? entry.tag : undefined
  }
  const batch = new ImportBatch(
    snippets,
    { isTaken: (name) => findNameOwner(name) !== undefined, findImportedTag },
    notes,
  )
  const queries = createImportQueries(batch, alternates)
  const entries = catalog.entries.filter(({ library }) => !library.parentSource.configuredSource)
  const previousImports = findPreviousImports(queries, { format, targetFile, entries, records })
  for (const [{ candidate }, { entry }] of previousImports) candidate.assignedNames[0] = entry.tag

  const plan: SnippetImportPlan = { entries: [], updates: [], unchangedCount: 0, skippedCount: 0, records: [] }
  const keysBySource = new Map(queries.map(({ candidate, key }) => [candidate.source, key]))
  const addRecord = (source: ExternalSnippet, library: string, tag: string, allHashes: string[]): void => {
    const hashes = selectLatestHashes(allHashes)
    plan.records.push({ library, tag, tool: format, source: source.file, key: keysBySource.get(source) ?? '', hashes })
  }
  for (const entry of batch.createEntries(
    queries.flatMap((query) => (previousImports.has(query) ? [] : query.candidate)),
  )) {
    plan.entries.push({ ...entry, aliases: entry.aliases.concat(entry.short ?? []) })
    addRecord(entry.source, targetFile, entry.tag, [hashImportedContent(entry)])
  }

  for (const [{ candidate }, previousImport] of previousImports) {
    const { source } = candidate
    const { tag, library } = previousImport.entry
    const description = source.description.trim()
    const alternateSnippet = alternates.get(source)
    const alternateTexts = alternateSnippet && batch.composeTexts(alternateSnippet)
    const sourceContent = { ...(batch.composeTexts(source) ?? candidate.texts), description }
    const decision = decideReimport(
      previousImport,
      sourceContent,
      alternateTexts && { ...alternateTexts, description },
      source.verbatim !== undefined,
    )
    const reason = decision.outcome !== 'known' && createMessage(REIMPORT_CODES[decision.outcome], { tag })
    if (reason) batch.addNote(source, 'hashes' in decision ? 'changed' : 'skipped', reason)
    if ('content' in decision) {
      plan.updates.push({ library: library.file, change: { tag, ...decision.content } })
      for (const change of candidate.changes) batch.addNote(source, 'changed', change)
    } else plan[decision.outcome === 'known' ? 'unchangedCount' : 'skippedCount']++
    if ('hashes' in decision) reportDroppedAliases(batch, candidate, previousImport.entry)
    const hashes = previousImport.hashes.concat('hashes' in decision ? decision.hashes : [])
    if (previousImport.isSameSource && hashes.length > 0) addRecord(source, library.file, tag, hashes)
  }
  return plan
}
