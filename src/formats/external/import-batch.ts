import { findBuiltInsInCode, composeBody, type BodySegment } from '../../core/snippets/compose.ts'
import type { SnippetVar } from '../../core/snippets/vars.ts'
import { toValidTagName, normalizeTag, findUniquelyClaimedNames } from '../../core/tags.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { appendSnippets } from '../libraries/edit.ts'
import { SNIPPET_TEXT_KEYS } from '../libraries/entry.ts'
import { type Library, parseLibrary } from '../libraries/parse.ts'
import { VAR_LIMITS } from '../libraries/read-vars.ts'
import { type ExternalSnippet, MessageSet, type ImportNote } from './reader.ts'

export type ConvertedTexts = Record<(typeof SNIPPET_TEXT_KEYS)[number], string> & { vars: SnippetVar[] }

/** An external snippet converted to Steno's syntax. */
interface ConvertedEntry extends ConvertedTexts {
  source: ExternalSnippet
  tag: string
  aliases: string[]
  /** The short name, if it is available. It is not included in `aliases`. */
  short?: string
  description: string
}

export interface ImportCandidate {
  source: ExternalSnippet
  /** The valid tag name for each of `source.names`. `assignedNames` holds the result of conflict resolution. */
  requestedNames: string[]
  assignedNames: (string | undefined)[]
  /** The texts with every include resolved to its requested name. */
  texts: ConvertedTexts
  changes: MessageSet
}

/** Lookups in the snippets that exist before the import. */
interface ExistingSnippets {
  isTaken(name: string): boolean
  /** Returns the tag of the previously imported snippet that an include of `name` refers to. */
  findImportedTag(name: string): string | undefined
}

/** Returns whether `texts.vars` can be written to a library, so that one invalid entry does not abort the import. */
function canSerializeVars(texts: ConvertedTexts): boolean {
  if (texts.vars.length === 0) return true
  const parse = (text: string): Library => parseLibrary(text, 'trial.yaml')
  try {
    appendSnippets(parse(''), [{ tag: 'trial', ...texts }], parse)
    return true
  } catch (error) {
    if (error instanceof StenoError) return false
    throw error
  }
}

const isInclude = (segment: BodySegment): segment is Extract<BodySegment, { include: string }> =>
  typeof segment === 'object' && 'include' in segment

/** Snippets that are imported together, and can therefore include each other and have conflicting names. */
export class ImportBatch {
  /** The convertible snippets. The others are reported in `notes`. */
  readonly candidates: ImportCandidate[]
  private readonly candidatesByName = new Map<string, Pick<ImportCandidate, 'requestedNames' | 'assignedNames'>>()
  private readonly existingSnippets: ExistingSnippets
  private readonly notes: ImportNote[]

  constructor(snippets: readonly ExternalSnippet[], existingSnippets: ExistingSnippets, notes: ImportNote[]) {
    this.existingSnippets = existingSnippets
    this.notes = notes
    const allCandidates = snippets.map((source): Omit<ImportCandidate, 'texts'> => ({
      source,
      requestedNames: source.names.map((name) => toValidTagName(name, source.description || undefined)),
      assignedNames: [],
      changes: new MessageSet(source.changes),
    }))
    const { candidatesByName } = this
    for (const candidate of allCandidates.toReversed())
      for (const name of candidate.source.names) candidatesByName.set(name.toLowerCase(), candidate)
    this.candidates = allCandidates.flatMap((candidate) => {
      const texts = this.composeValidTexts(candidate.source, candidate.changes)
      if (!('code' in texts)) return Object.assign(candidate, { texts })
      this.addNote(candidate.source, 'skipped', texts)
      for (const name of candidate.source.names)
        if (candidatesByName.get(name.toLowerCase()) === candidate) candidatesByName.delete(name.toLowerCase())
      return []
    })
  }

  /** Adds a note about a snippet under the name `names[nameIndex]`. */
  addNote(
    { file, line, names }: ExternalSnippet,
    kind: ImportNote['kind'],
    reason: LocalizedMessage,
    nameIndex = 0,
  ): void {
    this.notes.push({ kind, file, line, name: names[nameIndex] ?? '', reason })
  }

  /**
   * Composes the texts of `source` with the names assigned so far. Returns `undefined` if Steno's syntax cannot express
   * them.
   */
  composeTexts(source: ExternalSnippet, changes?: MessageSet): ConvertedTexts | undefined {
    const { verbatim } = source
    const builtIns = new Set(SNIPPET_TEXT_KEYS.flatMap((key) => findBuiltInsInCode(source[key] ?? [])))
    const vars = [...(source.vars ?? []), ...Array.from(builtIns, (name) => ({ name }))]
    if (verbatim) return { ...verbatim, vars }
    const resolveInclude = (segment: BodySegment): BodySegment => {
      if (!isInclude(segment) || this.resolveTag(segment.include)) return segment
      if (this.existingSnippets.isTaken(segment.include))
        changes?.add(createMessage('import.escaped-include', { written: segment.raw }))
      return segment.raw
    }
    const [body, prepend, append] = SNIPPET_TEXT_KEYS.map((key) =>
      composeBody(
        (source[key] ?? []).map(resolveInclude),
        (name) => this.resolveTag(name) ?? '',
        changes,
        vars,
      )?.replace(/^\s*$/, ''),
    )
    if (body === undefined || prepend === undefined || append === undefined) return undefined
    return { body, prepend, append, vars }
  }

  /** Assigns `candidates` names that overwrite and shadow nothing, and reports differences from their sources. */
  createEntries(candidates: readonly ImportCandidate[]): ConvertedEntry[] {
    const shortNames = assignNames(candidates, this.existingSnippets)
    return candidates.flatMap((candidate) => {
      const { source, assignedNames, changes } = candidate
      const texts = SNIPPET_TEXT_KEYS.some((key) => source[key]?.some(isInclude))
        ? this.composeTexts(source)
        : candidate.texts
      this.reportRenames(candidate)
      for (const reason of changes) this.addNote(source, 'changed', reason)
      if (!texts) this.addNote(source, 'skipped', createMessage('import.braces'))
      const [tag = '', ...aliases] = assignedNames.filter((name) => name !== undefined)
      const shortName = shortNames.get(candidate)
      return texts
        ? {
            source,
            tag,
            aliases,
            ...(shortName && { short: shortName }),
            description: source.description.trim(),
            ...texts,
          }
        : []
    })
  }

  private resolveTag(name: string): string | undefined {
    const candidate = this.candidatesByName.get(name.toLowerCase())
    return candidate
      ? (candidate.assignedNames[0] ?? candidate.requestedNames[0])
      : this.existingSnippets.findImportedTag(name)
  }

  private composeValidTexts(source: ExternalSnippet, changes: MessageSet): ConvertedTexts | LocalizedMessage {
    const varLimitMessage = createMessage('import.bad-vars', VAR_LIMITS)
    if ((source.vars?.length ?? 0) > VAR_LIMITS.vars) return varLimitMessage
    const texts = this.composeTexts(source, changes)
    if (!texts) return createMessage('import.braces')
    if (SNIPPET_TEXT_KEYS.every((key) => texts[key] === '')) return createMessage('import.no-text')
    return canSerializeVars(texts) ? texts : varLimitMessage
  }

  private reportRenames({ source, requestedNames, assignedNames }: ImportCandidate): void {
    for (const [nameIndex, requestedName] of requestedNames.entries()) {
      const tag = assignedNames[nameIndex]
      if ((tag ?? requestedName) === source.names[nameIndex]) continue
      if (tag === undefined)
        this.addNote(source, 'renamed', createMessage('import.same-name', { tag: requestedName }), nameIndex)
      else if (tag === requestedName)
        this.addNote(source, 'renamed', createMessage('import.illegal-tag', { tag }), nameIndex)
      else {
        const code = source.verbatim ? 'import.tag-taken-as-written' : 'import.tag-taken'
        this.addNote(source, 'renamed', createMessage(code, { tag, wanted: requestedName }), nameIndex)
      }
    }
  }
}

/**
 * Assigns tags before aliases, and all available names before any numeric suffix. Returns the short names that are then
 * still available and requested by exactly one candidate.
 */
function assignNames(
  candidates: readonly ImportCandidate[],
  existingSnippets: ExistingSnippets,
): Map<ImportCandidate, string> {
  const takenNames = new Set<string>()
  const suffixByName = new Map<string, number>()
  const isAvailable = (name: string): boolean => !takenNames.has(normalizeTag(name)) && !existingSnippets.isTaken(name)
  const tryAssignName = (candidate: ImportCandidate, nameIndex: number, name: string): boolean => {
    if (!isAvailable(name)) return false
    takenNames.add(normalizeTag(name))
    candidate.assignedNames[nameIndex] = name
    return true
  }
  const unassigned: [ImportCandidate, number, string][] = []
  for (const isTag of [true, false]) {
    for (const candidate of candidates) {
      const keys = candidate.requestedNames.map(normalizeTag)
      for (const [nameIndex, name] of candidate.requestedNames.entries())
        if (
          (nameIndex === 0) === isTag &&
          keys.indexOf(keys[nameIndex] ?? '') === nameIndex &&
          !tryAssignName(candidate, nameIndex, name)
        )
          unassigned.push([candidate, nameIndex, name])
    }
  }
  for (const [candidate, nameIndex, name] of unassigned) {
    let suffix = suffixByName.get(normalizeTag(name)) ?? 2
    while (!tryAssignName(candidate, nameIndex, `${Array.from(name).slice(0, 56).join('')}-${suffix}`)) suffix++
    suffixByName.set(normalizeTag(name), suffix + 1)
  }
  const findAvailableShortName = ({ source }: ImportCandidate): string | undefined => {
    const shortName = source.short && toValidTagName(source.short)
    return shortName && isAvailable(shortName) ? shortName : undefined
  }
  return new Map(findUniquelyClaimedNames(candidates, findAvailableShortName))
}

/** Converts `snippets` to Steno's syntax, with valid and unique names. */
export function convertExternalSnippets(snippets: readonly ExternalSnippet[]): {
  entries: ConvertedEntry[]
  notes: ImportNote[]
} {
  const notes: ImportNote[] = []
  const batch = new ImportBatch(snippets, { isTaken: () => false, findImportedTag: () => undefined }, notes)
  return { entries: batch.createEntries(batch.candidates), notes }
}
