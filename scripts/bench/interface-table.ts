// Prints a table with one row for each input, and one column for each interface.
import { compareAsyncCalls, formatDuration } from './measure.ts'

const ROUND_COUNT = 3

interface PreparedInterfaces {
  /** The call to time, by column title. */
  calls: Record<string, () => unknown>
  /** The formatted peak memory, by process. */
  peakMemory: Record<string, string>
}

const printCells = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`)
const formatPeakMemory = ({ peakMemory }: PreparedInterfaces): string => Object.values(peakMemory).join(', ')

export function printInterfaceHeading(title: string, baselineName: string, baseline: PreparedInterfaces): void {
  console.log(
    `\n### ${title}\n\nEach value in parentheses is the ratio to ${baselineName}, whose peak memory is ${formatPeakMemory(baseline)}.\n`,
  )
  const titles = [
    'Input',
    ...Object.keys(baseline.calls),
    `Peak memory: ${Object.keys(baseline.peakMemory).join(', ')}`,
  ]
  printCells(titles)
  printCells(titles.map(() => '---'))
}

export async function printInterfaceRow(
  name: string,
  measured: PreparedInterfaces,
  baseline: PreparedInterfaces,
): Promise<void> {
  const cells = []
  for (const [title, call] of Object.entries(measured.calls)) {
    const result = await compareAsyncCalls(ROUND_COUNT, call, baseline.calls[title])
    cells.push(`${formatDuration(result.steno)} (${(result.steno / result.baseline).toFixed(1)})`)
  }
  printCells([name, ...cells, formatPeakMemory(measured)])
}
