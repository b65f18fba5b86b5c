import type { Term, TermField } from '../../core/glossaries/terms.ts'
import type { TextRange } from '../../core/text-scan.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import type { LocalizedMessage } from '../../i18n/message.ts'
import type { LimitCounter } from '../limits.ts'

/** A field's range is its lines, without the last line break. */
export interface ParsedTermField extends TermField, TextRange {
  line: number
  /** The bullet with its indentation, and the key with its colon. */
  prefix: string
  valueStart: number
}

/** A term's range runs from its heading to the end of its last field. */
export interface ParsedTerm extends Term, TextRange {
  heading: TextRange & { marks: string; aliases: string[] }
  /** With the alias fields, and any field that a later one overrides. */
  rawFields: ParsedTermField[]
  /** How it is written, if that is not Steno's own format. Then `heading` is the range of its names alone. */
  shape?: TermShape | undefined
}

/** A heading with text under it, a name that leads its line, or a row of a table. */
export type TermShape = { kind: 'heading' } | { kind: 'lead'; bullet: string } | { kind: 'row'; columns: TableColumn[] }

export interface TableColumn {
  /** `name`, or the id of a field. */
  id: string
  key: string
}

/** What a glossary says, and what an edit needs in order to change one term's bytes. */
export interface Glossary {
  file: string
  source: string
  /** The display name from `> task:`. */
  title: string
  workspaces: { value: string; line: number }[]
  /** The header's `task` and `workspace` lines. */
  header: (TextRange & { id: 'task' | 'workspace' })[]
  terms: ParsedTerm[]
  /** The terms that did not load, because of a bad name, a repeated name or no meaning. */
  skipped: ParsedTerm[]
  problems: Diagnostic[]
}

export const MAX_TERM_NAME_LENGTH = 200

/** What every part of the reader needs. */
export interface GlossaryParseContext {
  source: string
  limitCounter: LimitCounter
  report: (severity: Diagnostic['severity'], line: number, message: LocalizedMessage) => void
}
