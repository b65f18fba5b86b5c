import { stripNameMarkup } from '../../core/glossaries/names.ts'
import { type GlossaryBlock, readBlocks } from './blocks.ts'
import { isFieldBlock, type LabelStatistics, findTermStartBlocks } from './groups.ts'
import {
  DEFINITION_OPENING,
  GROUP_TITLE,
  MAINTENANCE_TITLE,
  PROSE_TITLE,
  GLOSSARY_SELF_REFERENCE,
} from './label-patterns.ts'
import { describesMaintenance, isMetadataList } from './maintenance.ts'
import { isDefinitionLine, isNativeTermSection, isTermWithoutDefinition } from './native-format.ts'
import type { GlossarySection } from './sections.ts'
import { readTableColumns, isLabeledBlock, isTermTable } from './shapes.ts'

/**
 * The role of a heading. `native-term` is a term in the native format, and `term` is one in any other layout.
 * `text-among-groups` contains only text while its siblings are groups. `empty` has no content. `possible-term` has a
 * prose title, such as Overview, but is located among terms or resembles one. `maintenance` describes the file.
 */
type SectionRole =
  | 'native-term'
  | 'term'
  | 'group'
  | 'prose'
  | 'text-among-groups'
  | 'possible-term'
  | 'maintenance'
  | 'empty'

export interface ClassifiedSection extends GlossarySection {
  role: SectionRole
  blocks: GlossaryBlock[]
}

/**
 * A role before sibling sections are considered. Text alone is a term. Text with a list or table of names is either a
 * term with details or a group with an introduction.
 */
type RoleCandidate = SectionRole | 'text' | 'term-or-group'

/** The number of entries in which a label must occur to be a field. */
const MIN_LABEL_REPEATS = 3
/** A table with more rows than this is more likely a list of terms than the details of one. */
const MAX_DETAIL_ROWS = 6
/** `perVote` headings with text and a list of at least `names` names count as one unambiguous group. */
const LIST_VOTE_THRESHOLDS = { names: 3, perVote: 3 }
/** With at least `groups` sibling groups that contain `names` names, a text-only heading is not a term. */
const GROUP_THRESHOLDS = { groups: 4, names: 20 }

function findRepeatedIds(ids: readonly string[]): Set<string> {
  const counts = new Map<string, number>()
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1)
  return new Set(ids.filter((id) => (counts.get(id) ?? 0) >= MIN_LABEL_REPEATS))
}

/** Returns the repeated label ids, excluding names that several groups each define once in a list of other names. */
function findRepeatedLabels(classifiedSections: readonly ClassifiedSection[]): Set<string> {
  const listLabelIds = (blocks: readonly GlossaryBlock[]): string[] =>
    blocks.filter(isLabeledBlock).map(({ lead }) => lead.id)
  const labeledSections = classifiedSections.filter(({ blocks }) => blocks.some(isLabeledBlock))
  const repeatedIds = findRepeatedIds(labeledSections.flatMap(({ blocks }) => listLabelIds(blocks)))
  if (repeatedIds.size === 0) return repeatedIds
  return findRepeatedIds(
    labeledSections.flatMap(({ blocks }) => {
      const labeledBlocks = blocks.filter(isLabeledBlock)
      const nameBlocks = labeledBlocks.filter(({ lead }) => !repeatedIds.has(lead.id))
      const [firstNameBlock] = nameBlocks
      const isList =
        nameBlocks.length > labeledBlocks.length / 2 &&
        new Set(listLabelIds(labeledBlocks)).size === labeledBlocks.length &&
        labeledBlocks.every(
          ({ bullet, lead }) => bullet === firstNameBlock?.bullet && lead.style === firstNameBlock.lead.style,
        )
      return isList ? [] : listLabelIds(labeledBlocks)
    }),
  )
}

const isSentence = (title: string): boolean =>
  /[?？。]$|^(?:why|what|how|when) /.test(title) || title.replace(/[(（].*/, '').split(' ').length > 8

function inferSectionRole(
  { heading, blocks }: ClassifiedSection,
  title: string,
  labels: LabelStatistics,
): { candidateRole: RoleCandidate; nameCount: number } {
  const termStarts = findTermStartBlocks(blocks, labels)
  const tables = blocks.filter((block) => block.kind === 'table' && readTableColumns(block))
  const nameCount =
    [...termStarts].filter(isLabeledBlock).filter((block) => !isFieldBlock(block, labels)).length +
    tables.reduce((sum, { lines }) => sum + lines.length - 2, 0)
  const contentBlocks = blocks.filter(({ kind }) => kind !== 'rule')
  const [firstBlock] = contentBlocks
  const firstLabeledBlocks = contentBlocks.filter(isLabeledBlock).slice(0, 3)
  const fieldBlocks = firstLabeledBlocks.slice(
    0,
    firstLabeledBlocks.findLastIndex(({ lead }) => lead.id === 'definition') + 1,
  )
  const firstLabeledBlock = firstLabeledBlocks[0]
  let candidateRole: RoleCandidate
  if (!firstBlock)
    candidateRole = heading?.level === 1 || (title.length > 1 && GROUP_TITLE.test(title)) ? 'prose' : 'empty'
  else if (
    fieldBlocks.length > 0 &&
    fieldBlocks.every((block) => isFieldBlock(block, labels) || block.lead.style === 'plain')
  )
    candidateRole = 'term'
  else if (GROUP_TITLE.test(title) && nameCount > 0) candidateRole = 'group'
  else if (
    firstLabeledBlock &&
    isFieldBlock(firstLabeledBlock, labels) &&
    (nameCount <= 1 || labels.repeatedIds.has(firstLabeledBlock.lead.id)) &&
    !termStarts.has(firstBlock)
  )
    candidateRole = 'term'
  // A title such as "Payment terms" is itself a term if its siblings are terms.
  else if (GROUP_TITLE.test(title) && title.length > 1) return { candidateRole: 'term-or-group', nameCount: 2 }
  // A short table of states or options after a heading's text is a detail of that term.
  else if (
    termStarts.size === 0 &&
    nameCount > 0 &&
    nameCount <= MAX_DETAIL_ROWS &&
    !tables.includes(firstBlock) &&
    !tables.some(isTermTable)
  )
    return { candidateRole: 'term-or-group', nameCount: 1 }
  else if (nameCount > 0)
    candidateRole = termStarts.has(firstBlock) || tables.includes(firstBlock) ? 'group' : 'term-or-group'
  else
    candidateRole =
      isSentence(title) ||
      firstBlock.kind === 'table' ||
      !contentBlocks.some(({ kind }) => kind === 'text' || kind === 'quote')
        ? 'prose'
        : 'text'
  return { candidateRole, nameCount }
}

function hasOnlyCustomFields({ blocks }: ClassifiedSection): boolean {
  return blocks.every(
    ({ bullet, lead }) =>
      bullet !== '' && lead?.style === 'plain' && lead.id !== 'definition' && lead.id !== 'refers to',
  )
}

/**
 * Returns the line range of a large section titled as a glossary in a document on another subject, or of the whole
 * file.
 */
function findGlossaryLineRange(sections: readonly GlossarySection[]): { from: number; to: number } {
  const hasGlossaryTitle = ({ heading }: GlossarySection): boolean =>
    /glossary|术语表|名词解释/i.test(heading?.title ?? '')
  const sectionIndex = sections.findIndex(hasGlossaryTitle)
  const { level = 1, number: from = 0 } = sections[sectionIndex]?.heading ?? {}
  const lastLineNumber = sections.at(-1)?.body.at(-1)?.number ?? 0
  const to =
    sections.slice(sectionIndex + 1).find(({ heading }) => (heading?.level ?? 0) <= level)?.heading?.number ??
    lastLineNumber + 1
  return sectionIndex > 1 && to - from > lastLineNumber / 2 ? { from, to } : { from: 0, to: Infinity }
}

/** Returns whether a section with a prose title is between two terms, or next to one and worded like a definition. */
function isPossibleTermSection(
  { heading, body }: ClassifiedSection,
  adjacentSections: readonly (ClassifiedSection | undefined)[],
): boolean {
  const adjacentTerms = adjacentSections.filter(
    (other) => (other?.role === 'term' || other?.role === 'native-term') && other.heading?.level === heading?.level,
  )
  const text = body.find((line) => line.text.trim() !== '')?.text ?? ''
  return (
    adjacentTerms.length === 2 ||
    (adjacentTerms.length === 1 && DEFINITION_OPENING.test(text) && !GLOSSARY_SELF_REFERENCE.test(text))
  )
}

/** Assigns a role to each of `sections`. Ambiguous ones are resolved by a vote among headings of the same level. */
export function classifySections(sections: readonly GlossarySection[]): {
  classifiedSections: ClassifiedSection[]
  labels: LabelStatistics
} {
  const titleSections = sections.filter(({ heading }) => heading?.level === 1)
  const normalizeTitle = ({ heading }: GlossarySection): string =>
    stripNameMarkup(heading?.title.slice(0, 300) ?? '').toLowerCase()
  const { from, to } = findGlossaryLineRange(sections)
  let proseLevel = Infinity
  let maintenanceLevel = Infinity
  const proseSectionIndexes = new Set<number>()
  const classifiedSections = sections.map((section, index): ClassifiedSection => {
    const { heading, body } = section
    const classifyAs = (role: SectionRole, blocks: GlossaryBlock[] = []): ClassifiedSection => ({
      heading,
      body,
      role,
      blocks,
    })
    const level = heading?.level ?? 0
    if (level <= proseLevel) proseLevel = Infinity
    const isNativeTerm = isNativeTermSection(section)
    const hasSubsections = (sections[index + 1]?.heading?.level ?? 0) > level
    // The title of a native term can only affect its subsections.
    const isTitleRelevant = level > 1 && (hasSubsections || !isNativeTerm)
    if (level <= maintenanceLevel)
      maintenanceLevel = isTitleRelevant && MAINTENANCE_TITLE.test(normalizeTitle(section)) ? level : Infinity
    if (isNativeTerm) return classifyAs('native-term')
    if (level > 1 && !hasSubsections && isTermWithoutDefinition(section)) return classifyAs('native-term')
    const firstTextLine = body.find(({ text }) => text.trim() !== '')
    if (level > 1 && PROSE_TITLE.test(normalizeTitle(section)) && !(firstTextLine && isDefinitionLine(firstTextLine))) {
      if (proseLevel === Infinity && !hasSubsections && firstTextLine) proseSectionIndexes.add(index)
      proseLevel = Math.min(proseLevel, level)
    }
    const line = section.heading?.number ?? 0
    if (level >= proseLevel || line < from || line >= to) return classifyAs('prose')
    const isTitle = level === 0 || section === titleSections[0] || (level === 1 && titleSections.length < 3)
    const blocks = readBlocks(body)
    const isLastSection = index > 1 && index === sections.length - 1
    if (level >= maintenanceLevel ? describesMaintenance(blocks, isLastSection) : !isTitle && isMetadataList(blocks))
      return classifyAs('maintenance')
    return classifyAs(isTitle || hasSubsections ? 'group' : 'term', blocks)
  })
  const labels = {
    repeatedIds: findRepeatedLabels(classifiedSections),
    hasNativeFormat: classifiedSections.some(({ role }) => role === 'native-term'),
  }

  const candidates = classifiedSections.map((classifiedSection) =>
    classifiedSection.role === 'term'
      ? inferSectionRole(classifiedSection, normalizeTitle(classifiedSection), labels)
      : { candidateRole: classifiedSection.role, nameCount: 0 },
  )
  const votesByLevel = Array.from({ length: 7 }, () => ({ terms: 0, groups: 0, names: 0, lists: 0 }))
  for (const [index, { candidateRole, nameCount }] of candidates.entries()) {
    const votes = votesByLevel[classifiedSections[index]?.heading?.level ?? 0]
    if (votes && candidateRole === 'group') [votes.groups, votes.names] = [votes.groups + 1, votes.names + nameCount]
    else if (votes && (candidateRole === 'native-term' || candidateRole === 'term' || candidateRole === 'text'))
      votes.terms++
    else if (votes && candidateRole === 'term-or-group' && nameCount >= LIST_VOTE_THRESHOLDS.names) votes.lists++
  }
  for (const [index, classifiedSection] of classifiedSections.entries()) {
    const { candidateRole = 'prose', nameCount = 0 } = candidates[index] ?? {}
    const level = classifiedSection.heading?.level ?? 0
    const {
      terms: termCount = 0,
      groups: groupCount = 0,
      names: groupedNameCount = 0,
      lists: listCount = 0,
    } = votesByLevel[level] ?? {}
    const voteMargin = termCount - groupCount - Math.floor(listCount / LIST_VOTE_THRESHOLDS.perVote)
    const isLarge = groupedNameCount + (votesByLevel[level + 1]?.terms ?? 0) >= GROUP_THRESHOLDS.names
    // Next to native-format terms, `- owner: Ann` is a field of a term without a definition.
    if (
      labels.hasNativeFormat &&
      (candidateRole === 'text' || candidateRole === 'term') &&
      hasOnlyCustomFields(classifiedSection)
    )
      classifiedSection.role = 'native-term'
    else if (candidateRole === 'term-or-group')
      classifiedSection.role = voteMargin > 0 || (voteMargin === 0 && nameCount < 2) ? 'term' : 'group'
    else if (candidateRole === 'text')
      classifiedSection.role =
        groupCount >= GROUP_THRESHOLDS.groups && groupCount >= 2 * termCount && isLarge ? 'text-among-groups' : 'term'
    else classifiedSection.role = candidateRole
  }
  for (const [index, classifiedSection] of classifiedSections.entries())
    if (
      proseSectionIndexes.has(index) &&
      isPossibleTermSection(classifiedSection, [classifiedSections[index - 1], classifiedSections[index + 1]])
    )
      classifiedSection.role = 'possible-term'
  return { classifiedSections, labels }
}
