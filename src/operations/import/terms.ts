import { toFieldId, getTermField, type Term, toTermKey } from '../../core/glossaries/terms.ts'
import { createBlockAppendSplice, applyFileSplices, createReplacement, type Splice } from '../../core/splices.ts'
import type { ExternalGlossary, ExternalTerm, ImportNote } from '../../formats/external/reader.ts'
import { setGlossaryHeader } from '../../formats/glossaries/edit-header.ts'
import { formatTermBlock } from '../../formats/glossaries/edit.ts'
import type { Glossary, ParsedTerm } from '../../formats/glossaries/glossary.ts'
import { parseGlossary } from '../../formats/glossaries/parse.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { type TermImportTracker, type TermOrigin, getRawTermText } from './previous-terms.ts'

interface TermImportTarget {
  existingGlossary: Glossary
  /** Undefined if the file does not exist yet. */
  text: string | undefined
  tracker: TermImportTracker
  /** The other glossaries whose names are unavailable to new terms. */
  overlappingGlossaries: readonly Glossary[]
}

interface TermImportPlan {
  text: string | undefined
  addedCount: number
  updatedCount: number
  /** Number of terms that already match their source. */
  unchangedCount: number
  /** Number of terms that the user has edited, which are not updated. */
  skippedCount: number
}

/** A source term in its external and parsed forms. */
interface IncomingTerm {
  externalTerm: ExternalTerm
  term: Term
  origin: TermOrigin
}

const getMeaningKey = (name: string, term: Term): string =>
  `${toTermKey(name)}\0${getTermField(term, 'definition')}\0${getTermField(term, 'refers to')}`
const serializeContent = ({ fields }: Term, aliases: readonly string[]): string =>
  JSON.stringify([aliases, fields.map(({ id, value }) => [id, value])])
const listNameKeys = ({ name, aliases }: Term): string[] => [name, ...aliases].map(toTermKey)

/** Normalizes the name and field keys of `externalTerm`. Column headers and labels can contain invalid characters. */
function sanitizeTerm(externalTerm: ExternalTerm): ExternalTerm {
  const fields = Object.entries(externalTerm.fields).map(([key, value]) => [
    key.replace(/^[^\p{L}\p{N}]+|[:：*`]/gu, '').slice(0, 40) || 'other',
    value,
  ])
  return { ...externalTerm, name: externalTerm.name.trim().replace(/\s+/g, ' '), fields: Object.fromEntries(fields) }
}

/** Plans the additions and updates from one source to one glossary. */
class TermPlanner {
  private readonly source: ExternalGlossary
  private readonly destination: TermImportTarget
  private readonly notes: ImportNote[]
  private readonly termsByMeaning: Map<string, Term>
  private readonly takenKeys: Set<string>
  private readonly blocks: string[] = []
  private readonly updates: Splice[] = []
  private unchangedCount = 0
  private skippedCount = 0
  private hasNotes = false

  constructor(source: ExternalGlossary, destination: TermImportTarget, notes: ImportNote[]) {
    this.source = source
    this.destination = destination
    this.notes = notes
    const { existingGlossary, overlappingGlossaries } = destination
    const terms = [existingGlossary, ...overlappingGlossaries].flatMap((glossary): Term[] => glossary.terms)
    this.termsByMeaning = new Map(terms.map((term) => [getMeaningKey(term.name, term), term]))
    this.takenKeys = new Set([...terms, ...existingGlossary.skipped].flatMap(listNameKeys))
  }

  planTerm(externalTerm: ExternalTerm): void {
    const origin = this.destination.tracker.resolveOrigin(externalTerm)
    const [term] = parseGlossary(formatTermBlock(externalTerm), this.destination.existingGlossary.file).terms
    // Without a definition, the block would parse as team format, with another field as the definition.
    const isDefined = Object.entries(externalTerm.fields).some(
      ([key, value]) => ['definition', 'refers to'].includes(toFieldId(key)) && value.trim() !== '',
    )
    if (!term || !isDefined)
      this.addNote(externalTerm, 'skipped', createMessage(isDefined ? 'import.bad-term-name' : 'import.no-definition'))
    else if (origin.previous)
      this.updateTerm({ externalTerm, term, origin }, origin.previous.term, origin.previous.isEdited)
    else this.addTerm({ externalTerm, term, origin })
  }

  buildPlan(): TermImportPlan {
    const { source, blocks, updates, unchangedCount, skippedCount } = this
    const { existingGlossary, text } = this.destination
    const counts = { addedCount: blocks.length, updatedCount: updates.length, unchangedCount, skippedCount }
    const updatedText = text === undefined ? undefined : applyFileSplices(text, updates)
    if (blocks.length === 0) return { text: updatedText, ...counts }
    const isWholeCopy = text === undefined && source.text !== undefined && unchangedCount === 0 && !this.hasNotes
    if (isWholeCopy) return { text: source.text, ...counts }
    const header = source.isTeamFormat
      ? undefined
      : source.text?.split('\n', (source.terms[0]?.line ?? 1) - 1).join('\n')
    const baseText = updatedText ?? header ?? setGlossaryHeader(existingGlossary, source.title, source.workspaces)
    return { text: applyFileSplices(baseText, [createBlockAppendSplice(baseText, blocks.join('\n\n'))]), ...counts }
  }

  /** Updates `existingTerm` from its source unless `isEdited` is set. Its name is preserved. */
  private updateTerm({ externalTerm, term, origin }: IncomingTerm, existingTerm: ParsedTerm, isEdited: boolean): void {
    const { name } = existingTerm
    const existingKeys = new Set(listNameKeys(existingTerm))
    const aliases = term.aliases.filter(
      (alias) => existingKeys.has(toTermKey(alias)) || !this.takenKeys.has(toTermKey(alias)),
    )
    const isUnchanged = serializeContent(existingTerm, existingTerm.aliases) === serializeContent(term, aliases)
    if (!isEdited) this.destination.tracker.trackTerm(name, origin)
    if (isUnchanged) this.unchangedCount++
    else if (isEdited) {
      this.skippedCount++
      this.addNote(externalTerm, 'skipped', createMessage('import.term-edited', { name }))
    } else {
      const block = formatTermBlock({ ...externalTerm, name, aliases }).replace(/^#+/, existingTerm.heading.marks)
      this.updates.push(createReplacement(existingTerm.start, existingTerm.end, block))
      for (const alias of aliases) this.takenKeys.add(toTermKey(alias))
      this.addNote(externalTerm, 'changed', createMessage('import.term-updated', { name }))
      this.reportDroppedAliases(externalTerm, term, aliases)
    }
  }

  private addTerm({ externalTerm, term, origin }: IncomingTerm): void {
    const { source, takenKeys, termsByMeaning } = this
    const { existingGlossary, tracker } = this.destination
    // The context is a prefix, because a name also matches without its parenthesized suffix.
    const label = (externalTerm.context || source.id).replace(/[()（）/／]/g, ' ').trim()
    let { name } = term
    for (let suffix = 1; !termsByMeaning.has(getMeaningKey(name, term)) && takenKeys.has(toTermKey(name)); suffix++)
      name = `${label}${suffix > 1 ? ` ${suffix}` : ''} ${term.name}`
    const duplicate = termsByMeaning.get(getMeaningKey(name, term))
    const aliases = duplicate?.aliases ?? term.aliases.filter((alias) => !takenKeys.has(toTermKey(alias)))
    this.reportDroppedAliases(externalTerm, term, aliases)
    const block = formatTermBlock(
      name === externalTerm.name && aliases.length === term.aliases.length
        ? externalTerm
        : { ...externalTerm, name, aliases },
    )
    if (duplicate) {
      this.unchangedCount++
      // A term imported by a teammate or an earlier release gets a record if it still equals its source.
      const unclaimedTerm = tracker.findUnclaimedTerm(name)
      if (unclaimedTerm && getRawTermText(existingGlossary, unclaimedTerm) === block)
        tracker.trackTerm(unclaimedTerm.name, origin)
      return
    }
    if (name !== externalTerm.name)
      this.addNote(
        externalTerm,
        'renamed',
        createMessage(name === term.name ? 'import.term-marks' : 'import.term-taken', { name }),
      )
    if (term.aliases.length > (externalTerm.aliases?.length ?? 0))
      this.addNote(externalTerm, 'changed', createMessage('import.aliases-split', { list: term.aliases.join(' | ') }))
    const savedTerm = { ...term, name, aliases }
    // A Steno-format source retains its internal alias conflicts.
    for (const key of source.text === undefined ? listNameKeys(savedTerm) : [toTermKey(name)]) takenKeys.add(key)
    termsByMeaning.set(getMeaningKey(name, term), savedTerm)
    tracker.trackTerm(name, origin)
    this.blocks.push(block)
  }

  private reportDroppedAliases(externalTerm: ExternalTerm, term: Term, retainedAliases: readonly string[]): void {
    for (const alias of term.aliases.filter((candidate) => !retainedAliases.includes(candidate))) {
      const code = this.takenKeys.has(toTermKey(alias)) ? 'import.alias-taken' : 'import.term-exists'
      this.addNote(externalTerm, 'changed', createMessage(code, { alias }))
    }
  }

  private addNote({ file, line, name }: ExternalTerm, kind: ImportNote['kind'], reason: LocalizedMessage): void {
    this.hasNotes = true
    this.notes.push({ kind, file, line, name, reason })
  }
}

/** Plans new terms under available names, and updates to unedited imported terms. */
export function planTerms(
  source: ExternalGlossary,
  destination: TermImportTarget,
  notes: ImportNote[],
): TermImportPlan {
  const planner = new TermPlanner(source, destination, notes)
  for (const externalTerm of source.terms) planner.planTerm(sanitizeTerm(externalTerm))
  return planner.buildPlan()
}
