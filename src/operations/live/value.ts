import { maskOutputSecrets } from '../../core/secrets/masking.ts'
import { truncateMiddle } from '../../core/snippets/truncate-middle.ts'
import { createLineNumberLookup } from '../../core/text.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { LIVE_VALUE_MARKERS } from '../../i18n/model.ts'

/** Maximum number of locations in a notice about masked secrets. */
const MAX_LOCATIONS = 20

/** A fetched live value. */
export interface LiveValue {
  /** The text sent to the model. */
  text: string
  /** The input for dependent commands, if `text` has masked secrets. */
  unmaskedText?: string | undefined
  /** User notices about masking, truncation and timeouts. */
  notes: LocalizedMessage[]
  /** For a diff, its name and file counts. */
  summary?: LocalizedMessage
  exitCode?: number | null
}

/** Returns the notice about the secrets masked at `locations`, if there are any. */
export function describeMaskedSecrets(
  label: string | LocalizedMessage,
  locations: readonly (string | LocalizedMessage)[],
): LocalizedMessage[] {
  const count = locations.length
  return count > 0
    ? [createMessage('live.masked', { what: label, count, locations: locations.slice(0, MAX_LOCATIONS) })]
    : []
}

interface OutputOptions {
  /** The label of the command, file or skill. */
  label: string
  maxChars: number
  /** The path of the file that the output was read from. */
  path?: string
  /** The start of the output, if the host discarded its middle. */
  outputHead?: string | undefined
}

/** Removes the middle of a `text` far longer than `maxChars`. That part is never sent, and masking it takes seconds. */
function removeMiddle(text: string, maxChars: number) {
  // Masking can shorten `text`, so retain much more than `maxChars`.
  const { start, end, omittedChars: truncatedChars } = truncateMiddle(text, 16 * Math.max(maxChars, 10_000))
  if (truncatedChars === 0) return { text, removedChars: 0, toOriginalLine: (line: number) => line }
  const getLine = createLineNumberLookup(text)
  const lastStartLine = getLine(start.length)
  const removedLineCount = getLine(text.length - end.length) - lastStartLine - 1
  const toOriginalLine = (line: number): number => (line > lastStartLine ? line + removedLineCount : line)
  return { text: `${start}\n${end}`, removedChars: truncatedChars - 1, toOriginalLine }
}

/** Masks the secrets in `output`, drops its final line break, and keeps its start and end within `maxChars`. */
export function createOutputValue(output: string, { label, maxChars, path, outputHead }: OutputOptions): LiveValue {
  const raw = (outputHead ? `${outputHead}\n${output}` : output).replace(/\r?\n$/, '')
  const { text: shortenedText, removedChars, toOriginalLine } = removeMiddle(raw, maxChars)
  // A secret that the truncation splits would no longer be recognised, so masking comes first.
  const { text, lines } = maskOutputSecrets(shortenedText, { path })
  const notes = describeMaskedSecrets(
    label,
    lines.map((line) => createMessage('live.line', { line: toOriginalLine(line) })),
  )
  const {
    start,
    end,
    omittedChars: truncatedChars,
  } = truncateMiddle(text, removedChars > 0 ? Math.min(maxChars, text.length >> 1) : maxChars)
  if (truncatedChars === 0) return { text, notes, unmaskedText: lines.length > 0 ? raw : undefined }
  const omittedChars = truncatedChars + removedChars
  const marker =
    outputHead === undefined
      ? LIVE_VALUE_MARKERS.truncated(omittedChars)
      : LIVE_VALUE_MARKERS.truncatedMoreThan(omittedChars)
  return {
    text: [...(outputHead === '' ? [] : [start]), marker, end].join('\n'),
    notes: [...notes, createMessage('live.cut', { what: label, max: maxChars })],
  }
}
