import { parseTermNames } from '../../core/glossaries/names.ts'
import {
  TERM_FIELD_KEYS,
  toFieldId,
  getTermField,
  hasChinese,
  isKnownField,
  TERM_STATUSES,
  type Term,
  type TermField,
  toTermKey,
} from '../../core/glossaries/terms.ts'
import {
  createBlockAppendSplice,
  createDeletion,
  findContentEndBefore,
  createInsertion,
  createBlockRemovalSplice,
  type Splice,
} from '../../core/splices.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { createRefusedEditError } from '../edit-error.ts'
import { LINE_ENDING } from '../line-endings.ts'
import { applyPlainTextSplices } from '../terminal-codes.ts'
import { findTermCommentStart, replaceKeepingComments } from './comments.ts'
import { type BracketEdit, formatAliasSuffix, listBracketEdits, planNativeHeadingUpdate } from './edit-names.ts'
import {
  planShapedTermAddition,
  createAliasField,
  resolveTermFieldId,
  isShapedTerm,
  planShapedTermRemoval,
  type ShapedTerm,
  planShapedTermUpdate,
} from './edit-shapes.ts'
import { type Glossary, type ParsedTermField, type ParsedTerm } from './glossary.ts'
import { parseGlossary } from './parse.ts'
import { formatDefiningSentence } from './sentence-patterns.ts'
import { hasDefinition } from './term.ts'

/** A partial update of a term. An omitted property keeps its value, and an empty field is removed. */
export interface TermChange {
  name: string
  rename?: string | undefined
  aliases?: string[] | undefined
  fields: Record<string, string>
}

type GlossaryParser = (text: string) => Glossary

/** Finds a term by `name`, including skipped terms so that they can be repaired or removed. */
export function findTerm<T extends Term>(
  { terms, skipped }: { terms: T[]; skipped: T[] },
  name: string,
): T | undefined {
  const key = toTermKey(name)
  const exactMatch = [...terms, ...skipped].find((term) => toTermKey(term.name) === key)
  if (exactMatch) return exactMatch
  // A term can also be named as it is written, as in `Merge Request (MR)`.
  const { name: baseName, aliases } = parseTermNames(name)
  return aliases.length === 0
    ? undefined
    : terms.find(
        (term) =>
          toTermKey(term.name) === toTermKey(baseName) && aliases.every((alias) => term.aliases.includes(alias)),
      )
}

const isChineseChange = ({ name, fields }: TermChange): boolean => hasChinese(name + Object.values(fields).join(''))

const hasOnlyDefinition = ({ aliases = [], fields }: TermChange): boolean =>
  aliases.length === 0 &&
  Object.entries(fields).every(([key, value]) => value === '' || toFieldId(key) === 'definition')

function toTermFields({ fields }: TermChange, isChinese: boolean): TermField[] {
  return Object.entries(fields).map(([key, value]) => ({
    key,
    id: toFieldId(key),
    value: normalizeFieldValue(toFieldId(key), value, isChinese),
  }))
}

function formatFieldLine({ key, id, value }: TermField, isChinese: boolean, bullet = '- '): string {
  return `\n${bullet}${isKnownField(id) ? TERM_FIELD_KEYS[id][isChinese ? 1 : 0] : key}${isChinese ? '：' : ': '}${indentContinuationLines(value, bullet)}`
}

/** Formats the heading and fields of a new term. */
export function formatTermBlock(change: TermChange, isChinese = isChineseChange(change)): string {
  const lines = toTermFields(change, isChinese).flatMap((field) =>
    field.value === '' ? [] : formatFieldLine(field, isChinese),
  )
  return `## ${change.name}${formatAliasSuffix(change.aliases ?? [], isChinese)}${lines.join('')}`
}

/** Returns the splices that update `oldTerm` in the native format. */
function planNativeTermUpdate(
  glossary: Glossary,
  oldTerm: ParsedTerm,
  { name, aliases, values, isChinese }: { name: string; aliases: string[]; values: TermField[]; isChinese: boolean },
): Splice[] {
  const { plainText: source } = glossary
  const haveAliasesChanged = aliases.join('\n') !== oldTerm.aliases.join('\n')
  const aliasFields = oldTerm.rawFields.filter(({ id }) => id === 'aliases')
  const usesAliasField = haveAliasesChanged && aliasFields.length === 1 && oldTerm.heading.aliases.length === 0
  const headingAliases = haveAliasesChanged && !usesAliasField ? aliases : undefined
  const splices = planNativeHeadingUpdate(source, oldTerm, name, headingAliases, isChinese)
  const planFieldRemoval = (field: ParsedTermField): Splice =>
    replaceKeepingComments(source, findContentEndBefore(source, field.start) ?? field.start, field.end, '')
  if (headingAliases) splices.push(...aliasFields.map(planFieldRemoval))
  const lastField = oldTerm.rawFields.at(-1)
  for (const field of usesAliasField ? [...values, createAliasField(aliases, [])] : values) {
    const matchingFields = oldTerm.rawFields.filter(({ id }) => id === field.id)
    const effectiveField = matchingFields.at(-1)
    if (field.value === '') splices.push(...matchingFields.map(planFieldRemoval))
    else if (!effectiveField)
      splices.push(
        createInsertion(
          (lastField ?? oldTerm.heading).end,
          formatFieldLine(field, isChinese, /^\s*[-*+] /.exec(lastField?.prefix ?? '')?.[0]),
        ),
      )
    else if (effectiveField.value !== field.value) {
      const space = effectiveField.prefix.endsWith(':') ? ' ' : ''
      const text = space + indentContinuationLines(field.value, effectiveField.prefix)
      splices.push(replaceKeepingComments(source, effectiveField.valueStart, effectiveField.end, text))
    }
  }
  return splices
}

/** Returns the source of `glossary` with one term added or updated. All other bytes are preserved. */
export function upsertTerm(
  glossary: Glossary,
  change: TermChange,
  parse: GlossaryParser = (text) => parseGlossary(text, glossary.file),
): string {
  const oldTerm = findTerm(glossary, change.name)
  const templateTerm = [oldTerm ?? glossary.terms.at(-1)]
    .filter(isShapedTerm)
    .find(({ shape }) => oldTerm !== undefined || shape.kind !== 'sentence' || hasOnlyDefinition(change))
  const bracketEdits = oldTerm?.shape
    ? listBracketEdits(glossary.plainText, oldTerm, change.rename ?? oldTerm.name, change.aliases)
    : []
  for (const bracketEdit of bracketEdits) {
    const { name: rename, aliases } = bracketEdit
    const { text } = tryWriteTerm(glossary, { ...change, rename, aliases }, oldTerm, templateTerm, parse, bracketEdit)
    if (text !== undefined) return text
  }
  const firstAttempt = tryWriteTerm(glossary, change, oldTerm, templateTerm, parse)
  // In a team format, a name such as Note parses as a label. The native format accepts any name.
  const { text } =
    firstAttempt.isFound || oldTerm || !templateTerm
      ? firstAttempt
      : tryWriteTerm(glossary, change, oldTerm, undefined, parse)
  if (text !== undefined) return text
  throw createEditError(
    glossary,
    oldTerm,
    createMessage('glossary.edit-term', { name: change.rename ?? oldTerm?.name ?? change.name }),
  )
}

/** Writes a term in the style of `templateTerm`, or in the native format. `text` is set only if it round-trips. */
function tryWriteTerm(
  glossary: Glossary,
  change: TermChange,
  oldTerm: ParsedTerm | undefined,
  templateTerm: ShapedTerm | undefined,
  parse: GlossaryParser,
  bracketEdit?: BracketEdit,
): { text: string | undefined; isFound: boolean } {
  const name = change.rename ?? oldTerm?.name ?? change.name
  const aliases = change.aliases ?? oldTerm?.aliases ?? []
  const lastTerm = glossary.terms.at(-1)
  const sampleKey = (oldTerm ?? lastTerm)?.rawFields[0]?.key
  const isChinese = sampleKey === undefined ? isChineseChange(change) : hasChinese(sampleKey)
  const values = toTermFields(change, isChinese).map((field) => {
    if (!templateTerm) return field
    const id = resolveTermFieldId(templateTerm, field.key)
    const isSentence = templateTerm.shape.kind === 'sentence' && id === 'definition' && field.value !== ''
    return { ...field, id, value: isSentence ? formatDefiningSentence(field.value, name, oldTerm?.name) : field.value }
  })

  let splices: Splice[]
  if (templateTerm) {
    const implicitAliases = bracketEdit?.headingAliases ?? oldTerm?.heading.aliases ?? []
    const areAliasesUnchanged = aliases.join('\n') === (oldTerm?.aliases ?? []).join('\n')
    const requestedTerm = {
      name,
      fields: areAliasesUnchanged ? values : [...values, createAliasField(aliases, implicitAliases)],
    }
    splices = oldTerm
      ? [...planShapedTermUpdate(glossary, templateTerm, requestedTerm), ...(bracketEdit ? [bracketEdit.splice] : [])]
      : [planShapedTermAddition(glossary, templateTerm, requestedTerm)]
  } else if (oldTerm) splices = planNativeTermUpdate(glossary, oldTerm, { name, aliases, values, isChinese })
  else splices = [createBlockAppendSplice(glossary.plainText, formatTermBlock({ ...change, name }, isChinese))]

  const text = applyPlainTextSplices(glossary.source, splices)
  const editedGlossary = parse(text)
  // In a team format, `Merge Request (MR)` is written verbatim and parsed as a name with an alias.
  const names = templateTerm && name !== oldTerm?.name ? parseTermNames(name) : { name, aliases: [] }
  const savedTerm = findTerm(editedGlossary, names.name)
  const setsDefinition = values.some(({ id, value }) => value !== '' && (id === 'definition' || id === 'refers to'))
  if (savedTerm && !hasDefinition(savedTerm) && !setsDefinition) {
    throw new StenoError('usage', createMessage('glossary.save-no-meaning', { name }))
  }
  const hasExpectedValues =
    savedTerm?.name === names.name &&
    (templateTerm
      ? hasExpectedAliases(savedTerm, oldTerm, change.aliases)
      : savedTerm.aliases.join('\n') === aliases.join('\n')) &&
    values.every(({ id, value }) => (getTermField(savedTerm, id) ?? '') === value)
  const isVerified =
    hasExpectedValues &&
    editedGlossary.terms.includes(savedTerm) &&
    areOtherTermsUnchanged(glossary, oldTerm, editedGlossary, savedTerm)
  return { text: isVerified ? text : undefined, isFound: savedTerm !== undefined }
}

/** Finds the group whose last term at `start` was removed, and whose remaining text now parses as a term. */
function findFormerGroup(originalGlossary: Glossary, editedGlossary: Glossary, start: number): ParsedTerm | undefined {
  const precedingTerm = editedGlossary.terms.findLast((term) => term.start < start)
  return originalGlossary.terms.some((term) => term.start === precedingTerm?.start) ? undefined : precedingTerm
}

interface TermRemoval {
  text: string
  /** The comments above the term, which were removed with it. */
  comment: string
  /** The group heading that now parses as a term. */
  formerGroup: ParsedTerm | undefined
}

/** Removes `term` from the source of `glossary`, with any group heading that becomes empty. */
export function removeGlossaryTerm(
  glossary: Glossary,
  term: ParsedTerm,
  parse: GlossaryParser = (text) => parseGlossary(text, glossary.file),
): TermRemoval {
  const { plainText: source, skipped } = glossary
  const inlineRange = term.shape?.kind === 'sentence' ? term.shape.inlineRange : undefined
  const commentStart = inlineRange ? term.start : findTermCommentStart(source, term.start)
  const planRemoval = (start: number): Splice => {
    if (inlineRange) return createDeletion(inlineRange.start, inlineRange.end)
    return term.shape
      ? planShapedTermRemoval(glossary, start, term.end)
      : createBlockRemovalSplice(source, start, term.end)
  }
  for (let start = commentStart; ;) {
    const text = applyPlainTextSplices(glossary.source, [planRemoval(start)])
    const editedGlossary = parse(text)
    const formerGroup = findFormerGroup(glossary, editedGlossary, start)
    if (!areOtherTermsUnchanged(glossary, term, editedGlossary, formerGroup)) break
    // An empty group heading would parse as a term without a definition.
    const emptyGroup = editedGlossary.skipped.findLast(
      (candidate) => candidate.start < start && candidate.end === candidate.heading.end,
    )
    if (
      !emptyGroup?.heading.marks ||
      source.slice(emptyGroup.end, start).trim() !== '' ||
      skipped.some((skippedTerm) => skippedTerm.start === emptyGroup.start)
    )
      return { text, comment: source.slice(commentStart, term.start), formerGroup }
    start = emptyGroup.start
  }
  throw createEditError(glossary, term, createMessage('glossary.edit-removal', { name: term.name }))
}

/** Returns whether a term has all `expectedAliases` and no removed alias. Its name may imply additional ones. */
function hasExpectedAliases(
  { aliases }: Term,
  oldTerm: Term | undefined,
  expectedAliases: readonly string[] | undefined,
): boolean {
  if (!expectedAliases) return true
  return (
    expectedAliases.every((alias) => aliases.includes(alias)) &&
    !oldTerm?.aliases.some((alias) => aliases.includes(alias) && !expectedAliases.includes(alias))
  )
}

function normalizeFieldValue(id: string, value: string, isChinese: boolean): string {
  const text = value
    .trim()
    .split(LINE_ENDING)
    .map((line) => line.trimEnd())
    .join('\n')
  const status =
    id === 'status' && isChinese ? Object.entries(TERM_STATUSES).find(([english]) => english === text) : undefined
  return status?.[1] ?? text
}

/** Indents continuation lines under the bullet, with extra indentation if a colon could make one parse as a field. */
function indentContinuationLines(value: string, prefix: string): string {
  const indent = (/^\s*/.exec(prefix)?.[0] ?? '') + (/[:：]/.test(value) ? '    ' : '  ')
  // Parsing strips the common indentation of continuation lines. Moving the first line below the key preserves it.
  const lines = /\n\S/.test(value) || !value.includes('\n') ? value : `\n${value}`
  return lines.replace(/\n(?=.)/g, `\n${indent}`)
}

/** Returns whether every term except the edited one has the same name and field values, and still loads. */
function areOtherTermsUnchanged(
  originalGlossary: Glossary,
  oldTerm: Term | undefined,
  editedGlossary: Glossary,
  savedTerm: Term | undefined,
): boolean {
  const listOtherTerms = ({ terms, skipped }: Glossary, excludedTerm: Term | undefined): ParsedTerm[] =>
    [...terms, ...skipped]
      .filter((term) => term !== excludedTerm && (term.fields.length > 0 || term.aliases.length > 0))
      .toSorted((a, b) => a.start - b.start)
  const [originalTerms, editedTerms] = [
    listOtherTerms(originalGlossary, oldTerm),
    listOtherTerms(editedGlossary, savedTerm),
  ]
  const [skippedBefore, skippedAfter] = [new Set(originalGlossary.skipped), new Set(editedGlossary.skipped)]
  return (
    originalTerms.length === editedTerms.length &&
    originalTerms.every((term, index) => {
      const { name, fields } = term
      const editedTerm = editedTerms[index]
      return (
        editedTerm?.name === name &&
        (skippedBefore.has(term) || !skippedAfter.has(editedTerm)) &&
        editedTerm.fields.length === fields.length &&
        fields.every(({ value }, fieldIndex) => editedTerm.fields[fieldIndex]?.value === value)
      )
    })
  )
}

function createEditError({ file }: Glossary, term: ParsedTerm | undefined, cause: LocalizedMessage): FileError {
  return createRefusedEditError(file, cause, term?.line)
}
