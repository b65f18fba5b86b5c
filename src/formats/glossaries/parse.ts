import { splitBilingualName } from '../../core/glossaries/names.ts'
import { toTermKey } from '../../core/glossaries/terms.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { checkTextLimits, createDiagnosticCollector, LimitCounter } from '../limits.ts'
import { stripTerminalCodes } from '../terminal-codes.ts'
import { type GlossaryBlock, readBlocks } from './blocks.ts'
import { type Glossary, MAX_TERM_NAME_LENGTH, type GlossaryParseContext, type ParsedTerm } from './glossary.ts'
import { readGroupTerms, isFieldBlock, type LabelStatistics } from './groups.ts'
import { readHeaderLine } from './header.ts'
import { listAmbiguousFields } from './maintenance.ts'
import { isDefinitionLine, readNativeTerm } from './native-format.ts'
import { classifySections, type ClassifiedSection } from './outline.ts'
import { readGlossarySections, type GlossarySection } from './sections.ts'
import { applySentenceTerms } from './sentences.ts'
import { readHeadingTerm, isTermTable, readTableTerms, readTranslationTerms } from './shapes.ts'
import { addImplicitAliases, hasDefinition } from './term.ts'

/**
 * Parses a glossary. An invalid term is skipped with a diagnostic. Throws a `FileError` only if a limit is exceeded.
 */
export function parseGlossary(source: string, file: string): Glossary {
  const glossary: Glossary = {
    file,
    source,
    plainText: stripTerminalCodes(source),
    title: '',
    workspaces: [],
    header: [],
    terms: [],
    skipped: [],
    diagnostics: [],
  }
  const addDiagnostic = createDiagnosticCollector(glossary.diagnostics)
  const context: GlossaryParseContext = {
    source: glossary.plainText,
    limitCounter: new LimitCounter(file),
    report: (severity, line, reason) => addDiagnostic({ severity, file, line, message: reason }),
  }
  checkTextLimits(source, file, ['lines'])
  const { sections, headerCandidates } = readGlossarySections(context)
  const parsedTerms = readTerms(sections, context)
  addBilingualAliases(parsedTerms)

  // In a team format, a line such as `**Workspace**: …` is a term, not a workspace binding.
  const isTeamFormat = parsedTerms.some(({ shape }) => shape)
  let termIndex = 0
  for (const line of headerCandidates) {
    while ((parsedTerms[termIndex]?.end ?? Infinity) < line.start) termIndex++
    if ((parsedTerms[termIndex]?.start ?? Infinity) <= line.start && !/^[>＞]/.test(line.text)) continue
    readHeaderLine(line, glossary, context)
    if (!isTeamFormat && !/^(?:\s*[>＞]| {4})/.test(line.text) && isDefinitionLine(line))
      context.report('error', line.number, createMessage('glossary.no-heading'))
  }

  const linesByTermKey = new Map<string, number>()
  for (const term of parsedTerms) {
    const { name } = term
    // A single letter without content is an index heading.
    if (isTeamFormat && name.length === 1 && term.rawFields.length === 0) continue
    const firstLine = linesByTermKey.get(toTermKey(name))
    let reason: LocalizedMessage | undefined
    if (name === '' || name.length > MAX_TERM_NAME_LENGTH)
      reason = createMessage('glossary.bad-name', { name, max: MAX_TERM_NAME_LENGTH })
    else if (!hasDefinition(term)) reason = createMessage('glossary.no-meaning', { name })
    else if (firstLine !== undefined) reason = createMessage('glossary.duplicate', { name, line: firstLine })
    // A team-format glossary was not written for Steno, so an unusable entry is a note rather than an error.
    if (reason)
      context.report(term.shape || (isTeamFormat && term.rawFields.length === 0) ? 'note' : 'error', term.line, reason)
    else {
      context.limitCounter.add('letters', name.length + term.aliases.join('').length)
      linesByTermKey.set(toTermKey(name), term.line)
    }
    glossary[reason ? 'skipped' : 'terms'].push(term)
  }
  if (glossary.terms.length === 0 && glossary.diagnostics.every(({ severity }) => severity !== 'error')) {
    const hasText = sections.some(({ body }) =>
      body.some(({ text, enclosedBy }) => !enclosedBy && /^\s*[^\s>＞]/.test(text)),
    )
    // The starter glossary has prose around one fenced example, and no terms.
    const examples = sections.flatMap(({ body }) =>
      body.filter(({ text, enclosedBy }) => enclosedBy && text.startsWith('## ')),
    )
    if (!hasText || examples.length !== 1)
      addDiagnostic({ severity: hasText ? 'warning' : 'note', file, message: createMessage('glossary.no-terms') })
  }
  glossary.diagnostics.sort((a, b) => (a.line ?? 0) - (b.line ?? 0))
  return glossary
}

function readSectionTerms(
  { role, heading, body, blocks }: ClassifiedSection,
  labels: LabelStatistics,
  context: GlossaryParseContext,
): ParsedTerm[] {
  if (role === 'group') {
    const isTopLevel = (heading?.level ?? 1) === 1
    const terms = readGroupTerms(blocks, labels, isTopLevel, context)
    // Above native-format terms, a bold `task` or `workspace` is still a header line.
    return isTopLevel && labels.hasNativeFormat
      ? terms.filter(({ name }) => !/^(?:task|任务类型|workspaces?|工作空间)$/i.test(name))
      : terms
  }
  if (role === 'maintenance')
    for (const { firstLine, lead } of listAmbiguousFields(readBlocks(body)))
      context.report('note', firstLine.number, createMessage('glossary.read-as-maintenance', { name: lead.label }))
  if (!heading || role === 'prose' || role === 'maintenance') return []
  if (role === 'term') return [readHeadingTerm(heading, blocks, (block) => isFieldBlock(block, labels), context)]
  if (role === 'native-term' || role === 'empty') return [readNativeTerm(heading, body, context)]
  const code = role === 'text-among-groups' ? 'glossary.read-as-prose' : 'glossary.read-as-section'
  context.report('note', heading.number, createMessage(code, { name: heading.title }))
  return []
}

const listTables = (classifiedSections: readonly ClassifiedSection[]): GlossaryBlock[] =>
  classifiedSections.flatMap(({ body }) =>
    body.some(({ text }) => text.includes('|')) ? readBlocks(body).filter(({ kind }) => kind === 'table') : [],
  )

function readTerms(sections: readonly GlossarySection[], context: GlossaryParseContext): ParsedTerm[] {
  const { classifiedSections, labels } = classifySections(sections)
  const termsBySection = applySentenceTerms(
    classifiedSections.map((section) => ({ ...section, terms: readSectionTerms(section, labels, context) })),
    context,
  )
  const unreadTables = listTables(classifiedSections.filter((_, index) => termsBySection[index]?.length === 0))
  let parsedTerms = termsBySection.flat()
  // The only term table may follow a heading such as "Revision history" without a heading of its own.
  if (parsedTerms.length === 0)
    parsedTerms = unreadTables.filter(isTermTable).flatMap((table) => readTableTerms(table, context))

  // Translation tables define terms only if they make up most of the file. Otherwise they are an index.
  const translationTerms = unreadTables.flatMap((table) => readTranslationTerms(table, context))
  if (translationTerms.length <= parsedTerms.length) return parsedTerms
  const definedKeys = new Set(parsedTerms.flatMap(({ name, aliases }) => [name, ...aliases].map(toTermKey)))
  const addedTerms = translationTerms.filter(
    ({ name, aliases }) => ![name, ...aliases].some((termName) => definedKeys.has(toTermKey(termName))),
  )
  return addedTerms.length > parsedTerms.length
    ? [...parsedTerms, ...addedTerms].toSorted((a, b) => a.start - b.start)
    : parsedTerms
}

/**
 * Adds both halves of a name such as `Batch 批次` as aliases if most `terms` are bilingual. An isolated `Git 仓库` is not
 * split.
 */
function addBilingualAliases(terms: readonly ParsedTerm[]): void {
  const bilingualTerms = terms.filter(
    ({ shape, name }) => shape && name.length <= MAX_TERM_NAME_LENGTH && splitBilingualName(name).length > 0,
  )
  if (bilingualTerms.length < 3 || bilingualTerms.length < 0.7 * terms.length) return
  const occurrenceCounts = new Map<string, number>()
  for (const half of bilingualTerms.flatMap(({ name }) => splitBilingualName(name)))
    occurrenceCounts.set(half, (occurrenceCounts.get(half) ?? 0) + 1)
  for (const term of bilingualTerms) {
    // `DRAFT 状态` and `PUBLISHED 状态` share a word, which identifies neither.
    const halves = splitBilingualName(term.name).filter((half) => occurrenceCounts.get(half) === 1)
    addImplicitAliases(term, halves)
  }
}
