// Divides a character budget among the patches of a diff.

/** A smaller share would show little but a hunk header, so fewer files get one instead. */
const MIN_PATCH_CHARS = 1000
/** A line of more than 2,000 characters, such as an embedded image. Group 1 is its sign. */
const LONG_LINE = /(?<=\n)([-+ ])[^\n]{2001,}/g

/** Truncates `hunks` to `maxChars`: between two hunks if that keeps half of the share, or else between two lines. */
export function truncateHunks(hunks: string, maxChars: number): string {
  if (hunks.length <= maxChars) return hunks
  if (maxChars <= 0) return ''
  const hunkEnd = hunks.lastIndexOf('\n@@ ', maxChars - 1) + 1
  const lineEnd = hunks.lastIndexOf('\n', maxChars - 1) + 1
  // A hunk that shows no change would be only its header and context.
  const hasChange = /^[+-]/m.test(hunks.slice(hunkEnd, lineEnd))
  return hunks.slice(0, hasChange && hunkEnd < maxChars / 2 ? lineEnd : hunkEnd)
}

/** Replaces each long line with `marker`, and drops a last line that is incomplete. */
function omitLongLines(hunks: string, marker: string): string {
  return hunks.slice(0, hunks.lastIndexOf('\n') + 1).replace(LONG_LINE, (_, sign: string) => sign + marker)
}

interface Patch {
  header: string
  hunks: string
}

/**
 * Returns the part of each patch's hunks that fits `budget`, in the order of `patches`. Small patches stay whole, and
 * the large ones share the rest equally. A header counts only if some of its hunks are kept. A patch that exceeds its
 * share first loses its long lines, for `longLineMarker`.
 */
export function fitPatches(patches: readonly Patch[], budget: number, longLineMarker: string): string[] {
  const fittedHunks = divideBudget(patches, budget, longLineMarker)
  // A patch that loses its long lines may no longer need its share, so the budget is divided again.
  const reducedPatches = patches.map(({ header, hunks }, index) => ({
    header,
    hunks: fittedHunks[index] === hunks ? hunks : omitLongLines(hunks, longLineMarker),
  }))
  return divideBudget(reducedPatches, budget, longLineMarker)
}

function divideBudget(patches: readonly Patch[], budget: number, longLineMarker: string): string[] {
  const patchesBySize = patches
    .map(({ header, hunks }, index) => ({ header, hunks, index }))
    .toSorted((a, b) => a.header.length + a.hunks.length - b.header.length - b.hunks.length)
  const fittedHunks = patches.map(() => '')
  let remainingChars = budget
  for (const [sortedIndex, { header, hunks, index }] of patchesBySize.entries()) {
    const patchBudget = Math.min(
      remainingChars,
      Math.max(MIN_PATCH_CHARS, Math.floor(remainingChars / (patchesBySize.length - sortedIndex))),
    )
    const maxChars = patchBudget - header.length
    const keptHunks = hunks.length <= maxChars ? hunks : truncateHunks(omitLongLines(hunks, longLineMarker), maxChars)
    fittedHunks[index] = keptHunks
    if (keptHunks !== '') remainingChars -= header.length + keptHunks.length
  }
  return fittedHunks
}
