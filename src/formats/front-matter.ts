/** Offsets of a block between two `---` lines at the start of a file. */
interface FrontMatterRange {
  /** The start of the line after the opening delimiter. */
  contentStart: number
  /** The closing delimiter without its line ending, or `undefined` if the block is not closed. */
  closing: { start: number; end: number } | undefined
}

const OPENING_DELIMITER = /^\s*---[ \t]*(?:\r\n?|\n)/
const CLOSING_DELIMITER = /^---[ \t]*$/gm

/**
 * Finds the delimiters in `source`, after any BOM and whitespace. `---` is also a thematic break, so each format
 * decides from the content whether the block is front matter.
 */
export function findFrontMatter(source: string): FrontMatterRange | undefined {
  const contentStart = OPENING_DELIMITER.exec(source)?.[0].length
  if (contentStart === undefined) return undefined
  CLOSING_DELIMITER.lastIndex = contentStart
  const match = CLOSING_DELIMITER.exec(source)
  return { contentStart, closing: match ? { start: match.index, end: CLOSING_DELIMITER.lastIndex } : undefined }
}
