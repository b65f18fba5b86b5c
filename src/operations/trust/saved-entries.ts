// A save trusts only the entries that the user wrote, as they were written.
import type { Term } from '../../core/glossaries/terms.ts'
import type { SnippetEntry } from '../../formats/libraries/entry.ts'
import { FileError } from '../../i18n/error.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import {
  fingerprintEntry,
  type SerializedEntry,
  serializeSnippet,
  serializeTerm,
} from '../../store/sources/entry-fingerprints.ts'
import { resolveNewFileProvenance } from '../../store/sources/provenance.ts'
import { createLibraryParser } from '../snippets/library-edits.ts'
import type { Workspace } from '../workspace.ts'

interface NamedEntry extends SerializedEntry {
  /** The tag of a snippet. */
  tag?: string
  /** Each alias and each non-empty field, serialized with its key. A partial edit retains some of them. */
  fields: string[]
}

const serializeFields = (aliases: readonly string[], fields: readonly (readonly [string, unknown])[]): string[] =>
  [...aliases.map((alias) => ['alias', alias]), ...fields.filter(([, value]) => value)].map((field) =>
    JSON.stringify(field),
  )

function toNamedSnippet(entry: SnippetEntry): NamedEntry {
  const { tag, aliases, body, prepend, append, vars } = entry
  const fields = [...Object.entries({ body, prepend, append }), ...vars.map((variable) => ['var', variable] as const)]
  return { ...serializeSnippet(entry), tag, fields: serializeFields(aliases, fields) }
}

function toNamedTerm(term: Term): NamedEntry {
  const fields = term.fields.map(({ id, value }) => [id, value] as const)
  return { ...serializeTerm(term), fields: serializeFields(term.aliases, fields) }
}

export interface EntryOrigins {
  /** The snippets that the change edits as a side effect. They keep the trust that they had. */
  indirectTags?: readonly string[]
  /** The entry of an untrusted source that the change copies. */
  untrustedOriginal?: SnippetEntry | Term | undefined
}

const toEntryKey = ({ names, content }: SerializedEntry): string => names + content

/** Observes the edits of one change, and then trusts the entries that they added to an untrusted project. */
export class SavedEntryRecorder {
  private readonly workspace: Workspace
  private readonly versions = new Map<string, { before: NamedEntry[]; after: NamedEntry[] }>()

  constructor(workspace: Workspace) {
    this.workspace = workspace
  }

  /** Returns an equivalent edit that records the entries of its file. */
  observe(edit: FileEdit): FileEdit {
    const { file, kind } = edit
    const { trust, paths } = this.workspace
    if (kind !== 'library' && kind !== 'glossary') return edit
    if (trust.isTrusted || resolveNewFileProvenance(file, paths).owner !== 'project') return edit
    return {
      ...edit,
      edit: (oldText) => {
        const before = this.parseEntries(edit, oldText)
        const newText = edit.edit(oldText)
        // If the file did not parse, the user's entries cannot be distinguished from those that it already had.
        const after = before && this.parseEntries(edit, newText)
        this.versions.set(file, { before: before ?? [], after: after ?? [] })
        return newText
      },
    }
  }

  async grantAddedEntries({ indirectTags = [], untrustedOriginal: original }: EntryOrigins): Promise<void> {
    if (this.versions.size === 0) return
    const { trust } = this.workspace
    const versions = [...this.versions.values()]
    const [oldEntries, newEntries] = [versions.flatMap(({ before }) => before), versions.flatMap(({ after }) => after)]
    const [oldKeys, newKeys] = [new Set(oldEntries.map(toEntryKey)), new Set(newEntries.map(toEntryKey))]
    const replacedUntrustedEntries = oldEntries.filter(
      (entry) => !newKeys.has(toEntryKey(entry)) && !trust.savedEntries?.has(entry),
    )
    // The user is not the author of an entry that retains a field or an alias of an untrusted one.
    const originals = original ? ['tag' in original ? toNamedSnippet(original) : toNamedTerm(original)] : []
    const untrustedFields = new Set([...replacedUntrustedEntries, ...originals].flatMap(({ fields }) => fields))
    const untrustedTags = new Set(replacedUntrustedEntries.map(({ tag }) => tag)).intersection(new Set(indirectTags))
    const addedEntries = newEntries.filter(
      (entry) =>
        !oldKeys.has(toEntryKey(entry)) &&
        !entry.fields.some((field) => untrustedFields.has(field)) &&
        !untrustedTags.has(entry.tag ?? ''),
    )
    if (addedEntries.length > 0) await trust.grantEntries(addedEntries.map(fingerprintEntry))
  }

  /** Includes skipped entries. Returns `undefined` if `text` does not parse. */
  private parseEntries({ file, kind }: FileEdit, text: string | undefined): NamedEntry[] | undefined {
    if (text === undefined) return []
    try {
      if (kind === 'glossary') {
        const { terms, skipped } = this.workspace.runtime.glossaries.getCachedFile(file).parse(text)
        return [...terms, ...skipped].map(toNamedTerm)
      }
      const { entries, skipped } = createLibraryParser(this.workspace, file)(text)
      return [...entries, ...skipped].map(toNamedSnippet)
    } catch (error) {
      if (error instanceof FileError) return undefined
      throw error
    }
  }
}
