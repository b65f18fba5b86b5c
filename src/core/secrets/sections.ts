/** A part of a command's output: the hunks of one file, or the text between such parts. */
export interface OutputSection {
  text: string
  isDiff: boolean
  path?: string | undefined
}

/** The first hunk header of a file, with the optional lines that name the old and the new path. */
const HUNKS_START = /^(?:--- "?([^\t\r\n"]{1,500}).{0,60}\r?\n\+\+\+ "?([^\t\r\n"]{1,500}).{0,60}\r?\n)?(?=@@ -\d)/gm
/** The line break before the first line that belongs to no hunk of the same file. */
const HUNKS_END = /\n(?:(?![ +\\@\r\n-])|(?=--- .{1,560}\r?\n\+\+\+ ))/g

/** Splits `output` at the unified diffs in it. The texts of the sections concatenate to `output`. */
export function splitOutputSections(output: string): OutputSection[] {
  if (!output.includes('@@ -')) return [{ text: output, isDiff: false }]
  const sections: OutputSection[] = []
  let offset = 0
  HUNKS_START.lastIndex = 0
  for (let match = HUNKS_START.exec(output); match; match = HUNKS_START.exec(output)) {
    const start = HUNKS_START.lastIndex
    HUNKS_END.lastIndex = start
    const end = HUNKS_END.test(output) ? HUNKS_END.lastIndex : output.length
    const path = match[2] === '/dev/null' ? match[1] : match[2]
    sections.push(
      { text: output.slice(offset, start), isDiff: false },
      { text: output.slice(start, end), isDiff: true, path },
    )
    offset = HUNKS_START.lastIndex = end
  }
  return [...sections, { text: output.slice(offset), isDiff: false }]
}
