import type { GlossaryBlock } from './blocks.ts'
import {
  DEFINITION_OPENING,
  FILE_SELF_REFERENCE,
  isAnnotationField,
  MAINTENANCE_LABEL,
  METADATA_LABEL,
} from './label-patterns.ts'
// Recognizes a section about the upkeep of the file, whose bold fields are not terms.
import { isLabeledBlock, type LabeledBlock } from './shapes.ts'

const DATE_VALUE = /^\d{4}[-/.年]\d{1,2}\b|^\p{L}{3,9} (?:\d{1,2}, )?\d{4}$/u

const getValueText = ({ firstLine, lead, lines }: GlossaryBlock): string =>
  firstLine.text.slice((lead?.valueStart ?? firstLine.start) - firstLine.start).trim() || (lines[1]?.text.trim() ?? '')

const refersToFile = ({ lines }: GlossaryBlock): boolean => lines.some(({ text }) => FILE_SELF_REFERENCE.test(text))

const isMetadataBlock = ({ lead: { label } }: LabeledBlock): boolean =>
  METADATA_LABEL.test(label.toLowerCase()) || MAINTENANCE_LABEL.test(label.toLowerCase())

const isWordedAsDefinition = (block: GlossaryBlock): boolean =>
  DEFINITION_OPENING.test(getValueText(block)) && !refersToFile(block)

const listNameBlocks = (blocks: readonly GlossaryBlock[]): LabeledBlock[] =>
  blocks.filter(isLabeledBlock).filter((block) => isMetadataBlock(block) || !isAnnotationField(block.lead.id))

/** Returns whether `blocks`, under any heading, are only fields such as an owner and a date. */
export function isMetadataList(blocks: readonly GlossaryBlock[]): boolean {
  return (
    blocks.length > 1 &&
    blocks.every((block) => block.kind === 'rule' || (isLabeledBlock(block) && isMetadataBlock(block))) &&
    blocks.some((block) => DATE_VALUE.test(getValueText(block)))
  )
}

/**
 * Returns whether `blocks`, under a heading such as "Maintenance", describe the file. Such a heading can also be a term
 * or a group of terms. `isLastSection` decides for fields that resemble neither metadata nor definitions.
 */
export function describesMaintenance(blocks: readonly GlossaryBlock[], isLastSection: boolean): boolean {
  const [firstBlock] = blocks
  if (!firstBlock || (!firstBlock.lead && isWordedAsDefinition(firstBlock))) return false
  const nameBlocks = listNameBlocks(blocks)
  if (nameBlocks.length === 0) return blocks.some(refersToFile)
  if (nameBlocks.some(({ lead }) => lead.id === 'definition')) return false
  const definitionCount = nameBlocks.filter((block) => !isMetadataBlock(block) && isWordedAsDefinition(block)).length
  return (
    definitionCount < nameBlocks.length / 2 &&
    (isLastSection || nameBlocks.some(isMetadataBlock) || blocks.some(refersToFile))
  )
}

/** Returns the fields of a maintenance section that are not evidently about the file. */
export const listAmbiguousFields = (blocks: readonly GlossaryBlock[]): LabeledBlock[] =>
  listNameBlocks(blocks).filter(
    (block) => block.lead.style === 'bold' && !isMetadataBlock(block) && !refersToFile(block),
  )
