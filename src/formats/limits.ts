import type { Diagnostic } from '../i18n/diagnostic.ts'
import { FileError } from '../i18n/error.ts'
import { createMessage, type MessageCode } from '../i18n/message.ts'

export const MAX_FILE_BYTES = 16 * 1024 * 1024

/** Each item uses far more memory than its bytes in the file, so `MAX_FILE_BYTES` alone does not protect dsh's heap. */
export const PER_FILE_LIMITS = {
  lines: 1_000_000,
  values: 500_000,
  entries: 50_000,
  aliases: 100_000,
  tagsAndPlaceholders: 250_000,
  variables: 250_000,
  fields: 200_000,
  workspaces: 1000,
  letters: 500_000,
} as const

type LimitName = keyof typeof PER_FILE_LIMITS

const LIMIT_MESSAGE_CODES = {
  lines: 'file.too-many-lines',
  values: 'file.too-many-values',
  entries: 'file.too-many-entries',
  aliases: 'file.too-many-aliases',
  tagsAndPlaceholders: 'file.too-many-marks',
  variables: 'file.too-many-variables',
  fields: 'file.too-many-fields',
  workspaces: 'file.too-many-workspaces',
  letters: 'file.too-many-letters',
} as const satisfies Record<LimitName, MessageCode>

export function createLimitError(file: string, limitName: LimitName): FileError {
  return new FileError(
    file,
    undefined,
    createMessage(LIMIT_MESSAGE_CODES[limitName], { max: PER_FILE_LIMITS[limitName] }),
  )
}

const MAX_DIAGNOSTICS = 1000
const COUNT_PATTERNS = {
  variables: /\$|\[\[/g,
  lines: /\r\n?|\n/g,
  tagsAndPlaceholders: /[#＃]|\{\{/g,
  aliases: /[,，、;；/／\n]| [#＃]/g,
  workspaces: /[,，、;；]/g,
}

/** Counts the items of one file, and throws as soon as a count exceeds `PER_FILE_LIMITS`. */
export class LimitCounter {
  private readonly file: string
  private readonly counts = new Map<string, number>()

  constructor(file: string) {
    this.file = file
  }

  add(limitName: LimitName, amount = 1): void {
    const count = (this.counts.get(limitName) ?? 0) + amount
    if (count > PER_FILE_LIMITS[limitName]) throw createLimitError(this.file, limitName)
    this.counts.set(limitName, count)
  }

  countMatches(limitName: keyof typeof COUNT_PATTERNS, text: string): void {
    const pattern = COUNT_PATTERNS[limitName]
    let count = 0
    for (pattern.lastIndex = 0; count <= PER_FILE_LIMITS[limitName] && pattern.test(text);) count++
    if (count > 0) this.add(limitName, count)
  }
}

/** Throws if `text`, a whole file, exceeds one of `limitNames`. A text shorter than a limit is not scanned for it. */
export function checkTextLimits(text: string, file: string, limitNames: (keyof typeof COUNT_PATTERNS)[]): void {
  for (const limitName of limitNames)
    if (text.length > PER_FILE_LIMITS[limitName]) new LimitCounter(file).countMatches(limitName, text)
}

/** Returns a function that appends to `diagnostics`. The limit is per severity, so notes cannot displace an error. */
export function createDiagnosticCollector(diagnostics: Diagnostic[]): (diagnostic: Diagnostic) => void {
  const counts = { error: 0, warning: 0, note: 0 }
  return (diagnostic) => {
    const count = counts[diagnostic.severity]++
    if (count < MAX_DIAGNOSTICS) diagnostics.push(diagnostic)
    else if (count === MAX_DIAGNOSTICS)
      diagnostics.push({ ...diagnostic, message: createMessage('file.more-problems', { max: MAX_DIAGNOSTICS }) })
  }
}
