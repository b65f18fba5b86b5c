import type { TextRange } from '../text-scan.ts'

/** A line break, an escaped or encoded line break, or a PEM boundary. */
const DELIMITER = /\n|\\{1,4}[rn]|&#(?:10|xA);|-----(BEGIN|END) ([A-Z\d ]{1,60})-----/g
/** A base64 line of ordinary length after any prefix, or several that are joined with spaces. */
const FULL_LINE = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{40}[A-Za-z\d+/= ]*/
/** Base64 of any length, with only a line number, a `grep` prefix, quotes and punctuation around it. */
const SHORT_LINE =
  /^(?:\S{1,200}[:-]\d{1,9}[:-]| {0,9}\d{1,9}[\t:|-]|[^|]{1,80} \| )?(?:[^A-Za-z\d+/]|\+ |\/\/ |[bu](?=["'])){0,80}([A-Za-z\d+/]{1,39}={0,2})(?:[\s"'`,;\\][^A-Za-z\d]{0,20})?$/
/** A line that does not interrupt a block: a PEM header, or one without letters. */
const SKIPPED_LINE = /^[^A-Za-z]*$|\b(?:Proc-Type|DEK-Info|Version|Comment): |^ No newline/
const HUNK_IN_BLOCK = /(?:^|@@[^\n]{0,100}\n)[ +-][ \t]{0,40}[A-Za-z\d+/]{64,76}\r?\n/
const PRIVATE_BOUNDARY = /PRIVATE KEY[A-Z ]{0,10}-----/
const PUBLIC_PATH = /\.(?:crt|cer|csr|crl|pub|sig)$/i

/** Distinguishes base64 from hex digests, paths and identifiers. */
function isBase64Like(text: string): boolean {
  return /^MII|AAAA/.test(text) || (/[G-Z]/.test(text) && /[a-z]/.test(text) && /[\d+]|[A-Z]{2}/.test(text))
}

/** Consecutive base64 lines. `confirmedCount` of them are key material even if no END boundary follows. */
interface Base64Run {
  opener: 'privateKey' | 'hunk' | 'other'
  spans: TextRange[]
  confirmedCount: number
}

const createRun = (opener: Base64Run['opener']): Base64Run => ({ opener, spans: [], confirmedCount: 0 })

/** Adds the base64 of `line`, which starts at `offset`, to `run`. Returns false if `line` ends the run. */
function extendRun(run: Base64Run, line: string, offset: number): boolean {
  const fullLineMatch = FULL_LINE.exec(line)
  const encoded = fullLineMatch
    ? fullLineMatch[0].trimEnd()
    : run.opener === 'privateKey' || run.confirmedCount > 0
      ? SHORT_LINE.exec(line)?.[1]
      : undefined
  if (encoded === undefined || !/[A-Za-z=]/.test(encoded)) return SKIPPED_LINE.test(line)
  const isConfirmed = (encoded.length >= 16 || encoded.endsWith('=')) && isBase64Like(encoded)
  if (fullLineMatch && !isConfirmed && run.opener !== 'privateKey') return false
  const start = offset + (fullLineMatch?.index ?? line.lastIndexOf(encoded))
  run.spans.push({ start, end: start + encoded.length })
  if (isConfirmed) run.confirmedCount = run.spans.length
  return true
}

/**
 * Returns the base64 lines of each PEM private key. One boundary is enough, since output may be truncated. If `isDiff`,
 * a hunk that starts in a block of unknown type counts as a private key, unless `path` names a certificate.
 */
export function findPemBodies(text: string, isDiff: boolean, path = ''): TextRange[][] {
  const mayStartInKey = isDiff && !PUBLIC_PATH.test(path)
  if (!PRIVATE_BOUNDARY.test(text) && !(mayStartInKey && HUNK_IN_BLOCK.test(text))) return []
  const bodies: TextRange[][] = []
  let run = createRun(isDiff ? 'hunk' : 'other')
  const closeRun = (opener: Base64Run['opener'], spanCount?: number): void => {
    const isKey = run.opener === 'privateKey' || (run.opener === 'hunk' && run.confirmedCount > 1)
    const spans = run.spans.slice(0, spanCount ?? (isKey ? run.confirmedCount : 0))
    if (spans.length > 0) bodies.push(spans)
    run = createRun(opener)
  }
  let start = 0
  const readLine = (end: number): void => {
    const isDiffLine = isDiff && (start === 0 || text[start - 1] === '\n')
    if (isDiffLine && text.startsWith('@@', start)) {
      closeRun('hunk')
      // Git repeats an earlier line of the file in the hunk header.
      extendRun(run, text.slice(start, end), start)
      return
    }
    const offset = isDiffLine ? start + 1 : start
    if (!extendRun(run, text.slice(offset, end), offset)) closeRun('other')
  }
  for (const { 0: delimiter, 1: boundary, 2: label, index } of text.matchAll(DELIMITER)) {
    const isPrivate = label?.includes('PRIVATE KEY') === true
    const isBoundaryPrefix = boundary === 'END' && !FULL_LINE.test(text.slice(start, index)) && text[start - 1] === '\n'
    if (!isBoundaryPrefix) readLine(index)
    if (boundary === 'BEGIN') closeRun(isPrivate ? 'privateKey' : 'other')
    else if (boundary === 'END') closeRun('other', isPrivate ? run.spans.length : 0)
    start = index + delimiter.length
  }
  readLine(text.length)
  closeRun('other')
  return bodies
}
