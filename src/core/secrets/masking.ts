import { createLineNumberLookup } from '../text.ts'
import { findAssignedSecrets } from './assignments.ts'
import { findCookieSecrets } from './cookies.ts'
import { findInlineCredentials } from './inline-credentials.ts'
import { findGeneratedKeys, maskSpans, mergeSpans } from './keys.ts'
import { findPemBodies } from './pem.ts'
import { splitOutputSections } from './sections.ts'
import { detectLiteralSyntax } from './syntax.ts'
import { findTableSecrets } from './tables.ts'
import { findSecretsAfterUndecodableLabels } from './undecodable-labels.ts'

interface MaskOptions {
  /** The file that the text came from. */
  path?: string | undefined
  /** Whether the text is the hunks of one file. */
  isDiff?: boolean
  /** The values of secret table cells, for hunks that do not include the table's header. */
  tableSecrets?: ReadonlySet<string> | undefined
}

interface MaskResult {
  text: string
  /** The 1-based line of each masked secret, in order. A PEM block has one entry. */
  lines: number[]
}

/** Returns the masked `text`, and the offset of each secret in the original. */
function maskFile(text: string, options: MaskOptions): { text: string; offsets: number[] } {
  const { path, isDiff = false, tableSecrets } = options
  const bodies = findPemBodies(text, isDiff, path)
  const spans = mergeSpans([
    ...bodies.flat(),
    ...findGeneratedKeys(text),
    ...findInlineCredentials(text),
    ...findCookieSecrets(text),
    ...findTableSecrets(text, tableSecrets),
    ...findAssignedSecrets(text, detectLiteralSyntax(path)),
    ...findSecretsAfterUndecodableLabels(text, detectLiteralSyntax(path)),
  ])
  if (spans.length === 0) return { text, offsets: [] }
  const continuations = new Set(bodies.flatMap((body) => body.slice(1).map(({ start }) => start)))
  const offsets = spans.map(({ start }) => start).filter((start) => !continuations.has(start))
  return { text: maskSpans(text, spans), offsets }
}

/**
 * Masks the keys and literal credentials in a file, a diff or a command's output. Line breaks are preserved. Without a
 * `path`, each file of a `git diff` in `text` is read in its own syntax.
 */
export function maskOutputSecrets(text: string, options: MaskOptions = {}): MaskResult {
  const sections = options.path !== undefined || options.isDiff ? [{ ...options, text }] : splitOutputSections(text)
  // As in git, a lone `\r` does not end a line.
  const getLineNumber = createLineNumberLookup(text, /\n/g)
  const result: MaskResult = { text: '', lines: [] }
  let sectionStart = 0
  for (const section of sections) {
    const { text: maskedSection, offsets } = maskFile(section.text, section)
    result.text += maskedSection
    for (const offset of offsets) result.lines.push(getLineNumber(sectionStart + offset))
    sectionStart += section.text.length
  }
  return result
}
