import type { LineDiff } from '../../formats/history/line-diff.ts'

/** Renders the lines of a diff, and marks their differing ranges. */
export function DiffLines({ lines, ranges = [] }: LineDiff) {
  return lines.map((line, index) => {
    const { start = 1, end = 1 } = ranges[index] ?? {}
    return (
      <div key={index} data-sign={line.charAt(0)}>
        {line.charAt(0)} {line.slice(1, start)}
        {start < end && <mark>{line.slice(start, end)}</mark>}
        {line.slice(end)}
      </div>
    )
  })
}
