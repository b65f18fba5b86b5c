/** Counts the added and removed lines of `hunks`. */
export function countChangedLines(hunks: string): number {
  return hunks.match(/(?<=\n)[+-]/g)?.length ?? 0
}

/** Returns the hunk that adds a file of `lineCount` lines, which starts with `text`. */
export function createAdditionHunks(text: string, lineCount: number): string {
  if (text === '') return ''
  return `@@ -0,0 +1,${lineCount} @@\n+${text.replace(/\n$/, '').replaceAll('\n', '\n+')}\n`
}

/** Maps 1-based lines of `hunks` to lines of the new file. A removed line gets the line that follows it there. */
export function mapToFileLines(hunks: string, hunkLines: readonly number[]): number[] {
  if (hunkLines.length === 0) return []
  let nextFileLine = 1
  const fileLines = hunks.split('\n').map((line) => {
    if (line.startsWith('@@')) nextFileLine = Number(/\+(\d+)/.exec(line)?.[1] ?? nextFileLine)
    return /^[+ ]/.test(line) ? nextFileLine++ : nextFileLine
  })
  return hunkLines.map((line) => fileLines[line - 1] ?? nextFileLine)
}
