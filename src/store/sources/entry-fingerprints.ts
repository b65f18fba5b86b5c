// Identifies the entries that the user saved in a project. The serialized forms are inputs of stored hashes.
import type { Term } from '../../core/glossaries/terms.ts'
import type { SnippetEntry } from '../../formats/libraries/entry.ts'
import { hashText } from '../hash.ts'

/** A snippet, a term or a project's variables. Any change to what the model would receive changes one of the fields. */
export interface SerializedEntry {
  names: string
  content: string
}

export const serializeSnippet = ({ tag, aliases, body, prepend, append, vars }: SnippetEntry): SerializedEntry => ({
  names: JSON.stringify(['snippet', tag, aliases]),
  content: JSON.stringify([body, prepend, append, vars]),
})

export const serializeTerm = ({ name, aliases, fields }: Term): SerializedEntry => ({
  names: JSON.stringify(['term', name, aliases]),
  content: JSON.stringify(fields.map(({ id, value }) => [id, value])),
})

export const serializeVariables = (variables: Record<string, string>): SerializedEntry => ({
  names: 'variables',
  content: JSON.stringify(variables),
})

export const fingerprintEntry = ({ names, content }: SerializedEntry): string => hashText(names + content).slice(0, 22)

/** The entries that the user saved in one project. */
export class SavedEntrySet {
  /** Changes with the set, for cache keys. */
  readonly digest: string
  private readonly fingerprints: ReadonlySet<string>

  /** `fingerprints` is separated by spaces. */
  constructor(fingerprints: string) {
    this.digest = hashText(fingerprints)
    this.fingerprints = new Set(fingerprints.split(' '))
  }

  has(entry: SerializedEntry): boolean {
    return this.fingerprints.has(fingerprintEntry(entry))
  }
}
