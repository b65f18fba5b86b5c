import { getTermField, isKnownField } from '../../core/glossaries/terms.ts'
import { createMessage } from '../../i18n/message.ts'
import type { GlossaryBlock } from './blocks.ts'
import type { GlossaryParseContext, ParsedTerm } from './glossary.ts'
import { METADATA_LABEL, AMBIGUOUS_METADATA_LABEL, EXPLANATORY_VALUE, isAnnotationField } from './label-patterns.ts'
import { isLabeledBlock, readLabeledTerm, type LabeledBlock, readTableTerms } from './shapes.ts'

/** File-wide statistics for distinguishing field labels from term names. */
export interface LabelStatistics {
  /** The label ids that occur in enough entries to be fields rather than terms. */
  repeatedIds: ReadonlySet<string>
  /** True if any term is in the native format, where `- name: meaning` is a field. */
  hasNativeFormat: boolean
}

/** Returns whether the block's label is a field of the preceding term in any context. */
function isAlwaysField({ lead }: LabeledBlock, { repeatedIds }: LabelStatistics): boolean {
  return isAnnotationField(lead.id) || repeatedIds.has(lead.id)
}

/** Returns whether `block` is a field when it appears under a term heading. */
export function isFieldBlock(block: LabeledBlock, labels: LabelStatistics): boolean {
  return isKnownField(block.lead.id) || isAlwaysField(block, labels)
}

/** Returns whether the block's label resembles a name rather than an emphasized sentence. */
function isNameLike({ lead: { label } }: LabeledBlock): boolean {
  const name = label.replace(/ ?[(（].*/, '')
  return (
    name !== '' &&
    !/[?？!！。，]|\p{Ll}{3}\.$|^(?:The|This|These) .* (?:is|are) /u.test(name) &&
    !/(?: [^ ]+){8}|(?:\p{sc=Han}\P{sc=Han}*){17}/u.test(name)
  )
}

/** Returns the `blocks` that start a term, assuming that their heading is a group. */
export function findTermStartBlocks(blocks: readonly GlossaryBlock[], labels: LabelStatistics): Set<GlossaryBlock> {
  // Markdown allows a top-level list to be indented by up to three spaces.
  const indentLimit = blocks.some((block) => block.indent < 2 && (block.bullet !== '' || isLabeledBlock(block))) ? 2 : 4
  const textBlocks = blocks.filter(({ kind, indent }) => kind === 'text' && indent < indentLimit)
  const termStarts = textBlocks
    .filter(isLabeledBlock)
    .filter((block) => isNameLike(block) && !isAlwaysField(block, labels))
  const ambiguousStarts = termStarts.filter(({ lead }) => lead.style === 'plain' || lead.style === 'italic')
  // Colons are common in prose, so names without bold markup count only if most blocks use that style.
  const acceptsAmbiguous =
    ambiguousStarts.length >= (labels.hasNativeFormat ? 5 : 2) && ambiguousStarts.length >= 0.6 * textBlocks.length
  return new Set(
    acceptsAmbiguous ? termStarts : termStarts.filter(({ lead }) => lead.style === 'bold' || lead.style === 'code'),
  )
}

const getLastLineText = (block: GlossaryBlock): string => block.lines.at(-1)?.text.trimEnd() ?? ''

/** Returns a key that is equal for blocks with the same markup, indentation and list membership. */
const getStyleKey = ({ lead, indent, bullet }: LabeledBlock): string => `${lead.style} ${indent} ${bullet !== ''}`

/** Returns whether a label such as `**Note**:` could also be a term, provided that it is styled like one. */
function isPossibleTermLabel(block: GlossaryBlock, { repeatedIds }: LabelStatistics): block is LabeledBlock {
  if (!isLabeledBlock(block) || (block.bullet === '' && block.isAttached)) return false
  const { id, label } = block.lead
  return isAnnotationField(id) && !repeatedIds.has(id) && !/\bavoid\b|^避免|^see\b|^e\.g|[见阅如]$/i.test(label)
}

/** Returns whether `block` continues the term that spans `startBlock` to `previousBlock`. */
function continuesTerm(
  block: GlossaryBlock,
  startBlock: LabeledBlock,
  previousBlock: GlossaryBlock,
  startsTerm: boolean,
  labels: LabelStatistics,
): boolean {
  if (block.kind === 'rule') return false
  if (block.indent > startBlock.indent + 1) return true
  // A list item that may be a term must not be removed together with the preceding term.
  if (block.bullet !== '' && isPossibleTermLabel(block, labels) && getStyleKey(block) === getStyleKey(startBlock))
    return false
  const isSameKind = (block.bullet === '') === (startBlock.bullet === '')
  if (
    isLabeledBlock(block) &&
    isFieldBlock(block, labels) &&
    !(startsTerm && isSameKind && block.lead.style === startBlock.lead.style)
  )
    return true
  if (startBlock.bullet !== '' || (startsTerm && isSameKind)) return false
  const isIntroduced =
    /[:：]$/.test(getLastLineText(previousBlock)) ||
    (previousBlock === startBlock && startBlock.lead.valueStart >= (startBlock.lines.at(-1)?.end ?? 0))
  return block.isAttached || isIntroduced || block.kind === 'code'
}

const startsWithBoldName = (block: GlossaryBlock | undefined, labels: LabelStatistics): block is LabeledBlock =>
  block?.lead?.style === 'bold' && isLabeledBlock(block) && !isFieldBlock(block, labels)

function isDocumentMetadata(term: ParsedTerm): boolean {
  const name = term.name.toLowerCase()
  return (
    METADATA_LABEL.test(name) &&
    !(AMBIGUOUS_METADATA_LABEL.test(name) && EXPLANATORY_VALUE.test(getTermField(term, 'definition') ?? ''))
  )
}

/** Reads the terms under a group heading or the document title. */
export function readGroupTerms(
  blocks: readonly GlossaryBlock[],
  labels: LabelStatistics,
  isTopLevel: boolean,
  context: GlossaryParseContext,
): ParsedTerm[] {
  const termStarts = findTermStartBlocks(blocks, labels)
  const terms: ParsedTerm[] = []
  const reportAmbiguousLabel = ({ firstLine, lead }: LabeledBlock): void =>
    context.report('note', firstLine.number, createMessage('glossary.read-as-label', { name: lead.label }))
  const ambiguousLabelBlocks = blocks.filter((block) => isPossibleTermLabel(block, labels))
  const styleKeys = new Set(
    ambiguousLabelBlocks.length > 0 ? [...termStarts].filter(isLabeledBlock).map(getStyleKey) : [],
  )
  ambiguousLabelBlocks.filter((block) => styleKeys.has(getStyleKey(block))).forEach(reportAmbiguousLabel)
  let metadataBlocks: LabeledBlock[] = []
  for (let index = 0, startBlock = blocks[0]; startBlock; startBlock = blocks[++index]) {
    if (startBlock.kind === 'table') for (const term of readTableTerms(startBlock, context)) terms.push(term)
    if (!isLabeledBlock(startBlock) || !termStarts.has(startBlock)) continue
    // A bold line above a list of terms is a title.
    const [nextBlock, isNameOnly] = [
      blocks[index + 1],
      startBlock.lines.length === 1 && startBlock.lead.valueStart >= startBlock.firstLine.end,
    ]
    if (
      isNameOnly &&
      startBlock.bullet === '' &&
      nextBlock &&
      (nextBlock.kind === 'table' ||
        (termStarts.has(nextBlock) && isLabeledBlock(nextBlock) && !isFieldBlock(nextBlock, labels)))
    )
      continue
    const continuationBlocks: GlossaryBlock[] = []
    for (
      let block = nextBlock;
      block && continuesTerm(block, startBlock, continuationBlocks.at(-1) ?? startBlock, termStarts.has(block), labels);
      block = blocks[++index + 1]
    )
      continuationBlocks.push(block)
    // A bold list item that contains only terms is also a title.
    const nestedBlocks =
      isNameOnly && startBlock.indent === 0 && startsWithBoldName(nextBlock, labels)
        ? continuationBlocks.map((block) => ({ ...block, indent: block.indent - nextBlock.indent + 1 }))
        : []
    if (nextBlock && nextBlock.indent > 1 && nestedBlocks.length > 1) {
      for (const term of readGroupTerms(nestedBlocks, labels, false, context)) terms.push(term)
      continue
    }
    context.limitCounter.add('entries')
    const term = readLabeledTerm(startBlock, continuationBlocks, (block) => isFieldBlock(block, labels), context)
    if (term.rawFields.length === 0) continue
    if (isTopLevel && terms.length === 0 && isDocumentMetadata(term)) {
      if (!startBlock.isAttached) metadataBlocks = []
      metadataBlocks.push(startBlock)
      continue
    }
    // Document metadata rarely shares a list with terms.
    if (terms.length === 0 && startBlock.isAttached) metadataBlocks.forEach(reportAmbiguousLabel)
    terms.push(term)
  }
  return terms
}
