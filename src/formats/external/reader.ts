import { dirname, resolve } from 'node:path'
import type { BodySegment } from '../../core/snippets/compose.ts'
import type { SnippetVar } from '../../core/snippets/vars.ts'
import { FileError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { TermChange } from '../glossaries/edit.ts'

/** Another tool's file, without its BOM and with plain line breaks. */
export interface ExternalFile {
  file: string
  text: string
  /** The folders between the tool's own root, or else the path that was given, and the file. */
  directories: string[]
}

export interface ImportLocation {
  file: string
  line?: number | undefined
}

/** A line of the report. */
export interface ImportNote extends ImportLocation {
  kind: 'renamed' | 'changed' | 'skipped'
  /** What the entry was called there. Empty for a remark on a whole file. */
  name: string
  why: LocalizedMessage
}

/** Messages in the order in which they were added, without repeats. */
export class MessageSet {
  private readonly messages = new Map<string, LocalizedMessage>()

  constructor(messages: Iterable<LocalizedMessage> = []) {
    for (const message of messages) this.add(message)
  }

  add(message: LocalizedMessage): void {
    this.messages.set(JSON.stringify(message), message)
  }

  [Symbol.iterator](): Iterator<LocalizedMessage> {
    return this.messages.values()
  }
}

export interface ExternalSnippet extends ImportLocation {
  /** As the other tool has them. The first becomes the tag. */
  names: string[]
  /** A shorter name, which becomes an alias only if nothing else wants it. */
  short?: string | undefined
  description: string
  /** The texts of an entry that is in Steno's own syntax already. It has no pieces. */
  verbatim?: { body: string; prepend: string; append: string }
  body: BodySegment[]
  prepend?: BodySegment[]
  append?: BodySegment[]
  vars?: SnippetVar[]
  /** What will work differently. */
  changes: Iterable<LocalizedMessage>
}

export interface ExternalTerm extends ImportLocation, TermChange {
  /** A label that separates it from another term of the same name. */
  context: string
}

export interface ExternalGlossary extends ImportLocation {
  id: string
  title: string
  workspaces: string[]
  terms: ExternalTerm[]
  /** The file's text, if it is a glossary of Steno's as it stands. */
  text?: string
  /** It is in a shape that teams write, so it has no header that could be kept apart from its terms. */
  isTeamFormat?: boolean
}

export interface ExternalEntries {
  snippets: ExternalSnippet[]
  glossaries: ExternalGlossary[]
  notes: ImportNote[]
}

/** What may become a var that runs or reads. */
export interface ImportPermissions {
  commands: boolean
  /** Paths in the project, as they are written after an `@`. With `at-send`, each is judged when a message is sent. */
  files: ReadonlySet<string> | 'at-send'
}

export type ExternalReader = (files: readonly ExternalFile[], permissions: ImportPermissions) => ExternalEntries

/** Reads each file. A file that cannot be read is reported, and the others are still read. */
export function readExternalFiles<F>(
  files: readonly F[],
  readFile: (file: F, entries: ExternalEntries) => void,
): ExternalEntries {
  const entries: ExternalEntries = { snippets: [], glossaries: [], notes: [] }
  for (const file of files) {
    try {
      readFile(file, entries)
    } catch (error) {
      if (!(error instanceof FileError)) throw error
      const { file: path, line, message: reason } = error.diagnostic
      entries.notes.push({ kind: 'skipped', file: path, line, name: '', why: reason })
    }
  }
  return entries
}

/** A remark for each path under a file's `imports:` that is not among the files that are `read`. */
export function listUnreadImportNotes(
  file: string,
  paths: readonly string[],
  readPaths: ReadonlySet<string>,
): ImportNote[] {
  return paths
    .filter((path) => !readPaths.has(resolve(dirname(file), path)))
    .map((name) => ({ kind: 'skipped', file, name, why: createMessage('import.not-followed') }))
}
