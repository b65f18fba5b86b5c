import type { BlockSide } from './tokens.ts'

/** A snippet's `prepend` or `append` text, expanded. */
export interface MessageBlock {
  side: BlockSide
  text: string
}

/** Returns the text before and after `prompt`: each distinct block once, separated by blank lines. */
export function formatSurroundingBlocks(
  prompt: string,
  blocks: readonly MessageBlock[],
): { before: string; after: string } {
  const joinBlocks = (side: BlockSide): string =>
    [...new Set(blocks.flatMap((block) => (block.side === side && block.text.trimEnd()) || []))].join('\n\n')
  const [before, after] = [joinBlocks('prepend'), joinBlocks('append')]
  if (prompt.trim() === '') return { before, after: (before && after && `\n\n${after}`) || after }
  const getMissingLineBreaks = (existingBreaks: string): string => '\n\n'.slice(existingBreaks.split('\n').length - 1)
  return {
    before: before && before + getMissingLineBreaks(/^(?:\r?\n)*/.exec(prompt)?.[0] ?? ''),
    after: after && getMissingLineBreaks(/(?:\r?\n)*$/.exec(prompt.slice(-4))?.[0] ?? '') + after,
  }
}
