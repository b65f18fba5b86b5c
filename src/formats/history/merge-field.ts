import { computeHunks, mergeThreeWay } from './merge.ts'

/** The merged text or, on a conflict, two texts that differ only in which side wins the overlapping lines. */
export type MergedField = { text: string } | { ours: string; theirs: string }

/** Returns `preferred` with every hunk of `secondary` that does not overlap or adjoin one of its own. */
function mergeWithPriority(base: string, preferred: string, secondary: string): string {
  const [baseLines, secondaryLines] = [base.split('\n'), secondary.split('\n')]
  const preferredHunks = computeHunks(baseLines, preferred.split('\n'))
  const chunks: string[][] = []
  let copiedLineCount = 0
  for (const { from, to, start, end } of computeHunks(baseLines, secondaryLines)) {
    if (preferredHunks.some((preferredHunk) => preferredHunk.from <= to && from <= preferredHunk.to)) continue
    chunks.push(baseLines.slice(copiedLineCount, from), secondaryLines.slice(start, end))
    copiedLineCount = to
  }
  const merged = mergeThreeWay(base, preferred, [...chunks.flat(), ...baseLines.slice(copiedLineCount)].join('\n'))
  return merged.hasConflict ? preferred : merged.text
}

/** Merges the user's input `ours` with the file's current value `theirs`. All texts must have LF line endings. */
export function mergeFieldText(base: string, ours: string, theirs: string): MergedField {
  // Two values for an empty field conflict; they are not two lines of one value.
  if (base === '' && ours !== '' && theirs !== '' && ours !== theirs) return { ours, theirs }
  const merged = mergeThreeWay(base, ours, theirs)
  return merged.hasConflict
    ? { ours: mergeWithPriority(base, ours, theirs), theirs: mergeWithPriority(base, theirs, ours) }
    : { text: merged.text }
}
