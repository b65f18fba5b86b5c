import { existsSync } from 'node:fs'
import { toTermKey } from '../../core/glossaries/terms.ts'
import type { ExternalTerm } from '../../formats/external/reader.ts'
import type { Glossary, ParsedTerm } from '../../formats/glossaries/glossary.ts'
import { hashText } from '../../store/hash.ts'
import { type ImportRecord, selectLatestHashes, getImportSourceKey } from '../../store/state/imports.ts'
import { createRecordKeyGenerator } from './record-keys.ts'

/** Returns the source text of a term with LF line endings. Any edit changes it, including an edit to a comment. */
export const getRawTermText = ({ source }: Glossary, { start, end }: ParsedTerm): string =>
  source.slice(start, end).replace(/\r\n?/g, '\n')

const hashTerm = (glossary: Glossary, term: ParsedTerm): string => hashText(getRawTermText(glossary, term)).slice(0, 16)

const indexTermsByKey = ({ terms }: Glossary): Map<string, ParsedTerm> =>
  new Map(terms.map((term) => [toTermKey(term.name), term]))

/** Identifies a source term, and the term that an earlier import created from it. */
export interface TermOrigin extends Pick<ImportRecord, 'source' | 'key'> {
  previous?: { term: ParsedTerm; isEdited: boolean; hashes: string[] }
}

/** Tracks which terms of one glossary were imported, and collects the records of the current import. */
export class TermImportTracker {
  private readonly glossary: Glossary
  private readonly terms: Map<string, ParsedTerm>
  private readonly recordsBySource: Map<string, ImportRecord>
  /** Records whose source file no longer exists, by `key`. The file may have been moved. */
  private readonly orphanedRecords: Map<string, ImportRecord>
  /** Keys of the terms whose import record refers to an existing source file. */
  private readonly claimedKeys: Set<string>
  private readonly generateRecordKey = createRecordKeyGenerator()
  private readonly trackedOrigins = new Map<string, TermOrigin>()

  constructor(glossary: Glossary, records: readonly ImportRecord[]) {
    this.glossary = glossary
    this.terms = indexTermsByKey(glossary)
    const missingFiles = new Set([...new Set(records.map(({ source }) => source))].filter((file) => !existsSync(file)))
    this.recordsBySource = new Map(records.map((record) => [getImportSourceKey(record), record]))
    this.orphanedRecords = new Map(
      records.filter(({ source }) => missingFiles.has(source)).map((record) => [record.key, record]),
    )
    this.claimedKeys = new Set(
      records.filter(({ source }) => !missingFiles.has(source)).map(({ tag }) => toTermKey(tag)),
    )
  }

  /** Returns the origin of a source term. Call it once per term, in source order, since names can repeat. */
  resolveOrigin({ file: source, name, context }: ExternalTerm): TermOrigin {
    const key = this.generateRecordKey(source, `${context}\0${toTermKey(name)}`)
    const record = this.recordsBySource.get(getImportSourceKey({ source, key })) ?? this.orphanedRecords.get(key)
    const term = record && this.terms.get(toTermKey(record.tag))
    if (!term) return { source, key }
    this.terms.delete(toTermKey(term.name))
    const { hashes } = record
    return { source, key, previous: { term, hashes, isEdited: !hashes.includes(hashTerm(this.glossary, term)) } }
  }

  /** Returns the term `name`, unless it is recorded as imported from an existing source. */
  findUnclaimedTerm(name: string): ParsedTerm | undefined {
    return this.claimedKeys.has(toTermKey(name)) ? undefined : this.terms.get(toTermKey(name))
  }

  /** Marks the term `name` as matching its source after this import. */
  trackTerm(name: string, origin: TermOrigin): void {
    if (!this.trackedOrigins.has(name)) this.trackedOrigins.set(name, origin)
  }

  /** Returns the import records of the tracked terms, hashed from `updatedGlossary`. */
  createRecords(updatedGlossary: Glossary, format: string): ImportRecord[] {
    const terms = indexTermsByKey(updatedGlossary)
    return [...this.trackedOrigins].flatMap(([tag, { source, key, previous }]) => {
      const term = terms.get(toTermKey(tag))
      return term
        ? {
            tag,
            tool: format,
            source,
            key,
            hashes: selectLatestHashes([...(previous?.hashes ?? []), hashTerm(updatedGlossary, term)]),
          }
        : []
    })
  }
}
