// Reads a prose glossary, in which sentences define emphasized names and the headings are topics.
import { toTermKey } from '../../core/glossaries/terms.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { createMessage } from '../../i18n/message.ts'
import type { GlossaryBlock } from './blocks.ts'
import type { GlossaryParseContext, ParsedTerm } from './glossary.ts'
import type { ClassifiedSection } from './outline.ts'
import { type DefinedName, findDefinedName, SENTENCE_BOUNDARY } from './sentence-patterns.ts'
import { createField, getBlockEnd } from './shapes.ts'
import { createParsedTerm } from './term.ts'

/** A section with the terms that the other layouts yield. */
interface ParsedSection extends ClassifiedSection {
  terms: ParsedTerm[]
}

interface DefiningSentence {
  start: number
  /** Its range is relative to `start`. */
  defined: DefinedName
}

interface DefiningParagraph {
  block: GlossaryBlock
  /** The list that the paragraph introduces with a final colon. */
  listBlocks: GlossaryBlock[]
  sentences: DefiningSentence[]
}

const isHeadingTerm = ({ shape }: ParsedTerm): boolean => shape?.kind === 'heading'
const getContentStart = ({ firstLine, bullet }: GlossaryBlock): number =>
  firstLine.start + (bullet.length || firstLine.text.search(/\S/))

function findDefiningSentences(block: GlossaryBlock, source: string): DefiningSentence[] {
  const isLabeled = block.lead !== undefined && block.lead.style !== 'plain'
  if (block.kind !== 'text' || isLabeled || block.indent > 3 || !block.lines.some(({ text }) => /[*_]/.test(text)))
    return []
  const contentStart = getContentStart(block)
  const text = source.slice(contentStart, getBlockEnd(block))
  const offsets = [0, ...Array.from(text.matchAll(SENTENCE_BOUNDARY), (match) => match.index + match[0].length)]
  return offsets.flatMap((offset, index) => {
    const defined = findDefinedName(text.slice(offset, offsets[index + 1]))
    return defined ? { start: contentStart + offset, defined } : []
  })
}

/** Returns the paragraphs of a section that define a name and are not part of a list or table term. */
function findDefiningParagraphs({ blocks, terms }: ParsedSection, source: string): DefiningParagraph[] {
  const paragraphs: DefiningParagraph[] = []
  const listedTerms = terms.filter((term) => !isHeadingTerm(term))
  let termIndex = 0
  let openList: GlossaryBlock[] | undefined
  for (const block of blocks) {
    while ((listedTerms[termIndex]?.end ?? Infinity) < block.firstLine.start) termIndex++
    const isInTerm = (listedTerms[termIndex]?.start ?? Infinity) <= block.firstLine.start
    const sentences = isInTerm ? [] : findDefiningSentences(block, source)
    if (sentences.length > 0) {
      const listBlocks: GlossaryBlock[] = []
      paragraphs.push({ block, listBlocks, sentences })
      openList = block.bullet === '' && /[:：]\s*$/.test(block.lines.at(-1)?.text ?? '') ? listBlocks : undefined
    } else if (block.bullet !== '' && !isInTerm) openList?.push(block)
    else openList = undefined
  }
  return paragraphs
}

/** Returns the number of `paragraphs`' sentences that indicate a prose glossary. */
function countProseVotes({ terms }: ParsedSection, paragraphs: readonly DefiningParagraph[]): number {
  const names = paragraphs.flatMap(({ sentences }) => sentences.map(({ defined }) => defined.name.toLowerCase()))
  const headingTerm = terms.find(isHeadingTerm)
  // Under `## Crate`, the sentence `A _crate_ is…` defines the heading.
  const definesHeading =
    headingTerm && [headingTerm.name, ...headingTerm.aliases].some((name) => names.includes(name.toLowerCase()))
  return definesHeading || names.length < terms.length || terms.some(hasDefinitionLabel) ? 0 : names.length
}

const hasDefinitionLabel = (term: ParsedTerm): boolean =>
  isHeadingTerm(term) && term.rawFields.some(({ id, prefix }) => id === 'definition' && prefix !== '')

/** Creates a term for each sentence. Its definition extends to the next term or to the end of the paragraph. */
function readParagraphTerms(
  { block, listBlocks, sentences }: DefiningParagraph,
  context: GlossaryParseContext,
): ParsedTerm[] {
  const { source } = context
  const contentStart = getContentStart(block)
  const trimEnd = (start: number, end: number): number => start + source.slice(start, end).trimEnd().length
  let lineIndex = 0
  return sentences.flatMap(({ start, defined }, index) => {
    context.limitCounter.add('entries')
    const nextStart = sentences[index + 1]?.start
    const textEnd = nextStart === undefined ? getBlockEnd(block) : trimEnd(start, nextStart)
    while ((block.lines[lineIndex]?.end ?? Infinity) < start) lineIndex++
    let endIndex = lineIndex
    while ((block.lines[endIndex]?.start ?? Infinity) < textEnd) endIndex++
    const lines = block.lines.slice(lineIndex, endIndex).map((line) => {
      const range = { start: Math.max(line.start, start), end: Math.min(line.end, textEnd) }
      return { ...line, ...range, text: source.slice(range.start, range.end) }
    })
    const [firstLine = block.firstLine] = lines
    const field = createField([{ ...block, firstLine, lines }, ...(nextStart ? [] : listBlocks)], undefined)
    if (!field) return []
    let inlineRange: TextRange | undefined
    if (nextStart !== undefined) inlineRange = { start, end: nextStart }
    else if (start > contentStart) inlineRange = { start: trimEnd(contentStart, start), end: field.end }
    const { name, aliases } = defined
    return createParsedTerm(
      {
        name,
        line: field.line,
        start: inlineRange ? start : block.firstLine.start,
        end: field.end,
        heading: { start: start + defined.start, end: start + defined.end, marks: '', aliases },
        rawFields: [field],
        shape: { kind: 'sentence', bullet: block.bullet, inlineRange },
      },
      context,
    )
  })
}

/**
 * Returns the terms of each section. If more names are defined in sentences than by headings, the sentences yield terms
 * and the headings do not.
 */
export function applySentenceTerms(sections: readonly ParsedSection[], context: GlossaryParseContext): ParsedTerm[][] {
  const candidates = sections.map((section) => {
    const paragraphs = findDefiningParagraphs(section, context.source)
    return { section, paragraphs, voteCount: paragraphs.length > 0 ? countProseVotes(section, paragraphs) : 0 }
  })
  const proseVoteCount = candidates.reduce((sum, { voteCount }) => sum + voteCount, 0)
  const headingVoteCount = candidates.filter(
    ({ section: { role }, voteCount }) => voteCount === 0 && (role === 'term' || role === 'native-term'),
  ).length
  const minVoteCount = sections.some(({ terms }) => terms.length > 0) ? 2 : 1
  if (proseVoteCount < minVoteCount || proseVoteCount <= headingVoteCount) return sections.map(({ terms }) => terms)

  const definedKeys = new Set<string>()
  // A later sentence about the same name continues the text.
  const isFirstMention = ({ defined }: DefiningSentence): boolean =>
    definedKeys.size < definedKeys.add(toTermKey(defined.name)).size
  return candidates.map(({ section: { terms }, paragraphs }) => {
    if (terms.some(hasDefinitionLabel)) return terms
    const headingTerm = terms.find(isHeadingTerm)
    if (headingTerm && paragraphs.length === 0)
      context.report('note', headingTerm.line, createMessage('glossary.read-as-prose', { name: headingTerm.name }))
    const sentenceTerms = paragraphs.flatMap((paragraph) =>
      readParagraphTerms({ ...paragraph, sentences: paragraph.sentences.filter(isFirstMention) }, context),
    )
    return [...terms.filter((term) => term !== headingTerm), ...sentenceTerms].toSorted((a, b) => a.start - b.start)
  })
}
