import z from '@deepseek-ai/schemastery'
import { StateFile } from './state-file.ts'

/** The origin of one imported entry. */
export interface ImportRecord {
  /** A snippet's tag, or a term's name. */
  tag: string
  /** The external format of `source`. */
  tool: string
  /** The path of the imported file. */
  source: string
  /** Identifies the entry within `source`. */
  key: string
  /** The hash of each version that an import wrote, newest last. An undo can restore an earlier version. */
  hashes: string[]
}

interface StoredImports {
  /** Keyed by the path of the library or glossary file. */
  libraries: Record<string, ImportRecord[]>
}

const REQUIRED_STRING = z.string().required()
const IMPORTS_SCHEMA: z<Partial<StoredImports>, StoredImports> = z.object({
  libraries: z.dict(
    z.array(
      z.object({
        tag: REQUIRED_STRING,
        tool: REQUIRED_STRING,
        source: REQUIRED_STRING,
        key: REQUIRED_STRING,
        hashes: z.array(REQUIRED_STRING),
      }),
    ),
  ),
})

/**
 * Stores the origins of imported entries. An entry without a record is treated as user-written and is never replaced.
 */
export class ImportRecordStore {
  private readonly file: StateFile<StoredImports>

  constructor(home: string) {
    this.file = new StateFile(home, 'imports', 'imports.json', IMPORTS_SCHEMA)
  }

  listForLibrary(library: string): ImportRecord[] {
    return this.file.read().libraries[library] ?? []
  }

  /** Saves `records`. Each replaces the stored records with the same tag or the same source key. */
  async saveRecords(records: readonly (ImportRecord & { library: string })[]): Promise<void> {
    if (records.length === 0) return
    await this.file.update((stored) => {
      const libraries = { ...stored.libraries }
      for (const file of new Set(records.map(({ library }) => library))) {
        const fileRecords = records.flatMap(({ library, ...record }) => (library === file ? record : []))
        const [tags, sources] = [
          new Set(fileRecords.map(({ tag }) => tag)),
          new Set(fileRecords.map(getImportSourceKey)),
        ]
        libraries[file] = (libraries[file] ?? [])
          .filter((record) => !tags.has(record.tag) && !sources.has(getImportSourceKey(record)))
          .concat(fileRecords)
      }
      return { libraries }
    })
  }
}

export const getImportSourceKey = ({ source, key }: Pick<ImportRecord, 'source' | 'key'>): string => `${source}\0${key}`

const MAX_HASHES = 20

/** Returns the last `MAX_HASHES` distinct `hashes`. */
export const selectLatestHashes = (hashes: readonly string[]): string[] =>
  [...new Set(hashes.toReversed())].slice(0, MAX_HASHES).toReversed()
