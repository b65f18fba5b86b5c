// A fence delimiter must be on its own line, and must be longer than every delimiter inside the fence.

export function startsWithFence(text: string): boolean {
  return (text[0] === '`' || text[0] === '~') && /^(?:`{3,}[^`\n]*|~~~.*)\r?\n/.test(text)
}

export function endsWithFence(text: string): boolean {
  const lastChar = text[text.length - 1]
  return (lastChar === '`' || lastChar === '~') && /\n[ \t]*(?:`{3,}|~{3,})$/.test(text.slice(-100))
}

/** Returns `fenceRun`, lengthened to exceed every run of the same character in `values`. */
export function widenFence(fenceRun: string, values: readonly string[]): string {
  let { length } = fenceRun
  for (const value of values) {
    for (const [innerRun] of value.matchAll(fenceRun[0] === '`' ? /`{3,}/g : /~{3,}/g))
      length = Math.max(length, innerRun.length + 1)
  }
  return fenceRun.charAt(0).repeat(length)
}

/** Returns the offset after the spaces and tabs that start at `offset`. */
export function skipSpacesForward(text: string, offset: number): number {
  let end = offset
  while (text[end] === ' ' || text[end] === '\t') end++
  return end
}

/** Returns the start of the spaces and tabs that end at `offset`, but at least `minOffset`. */
export function skipSpacesBackward(text: string, offset: number, minOffset: number): number {
  let start = offset
  while (start > minOffset && (text[start - 1] === ' ' || text[start - 1] === '\t')) start--
  return start
}
