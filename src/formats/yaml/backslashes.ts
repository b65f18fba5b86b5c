/** A path segment that starts with a YAML escape sequence. `\nThen` (a new line) and `\nb:` (a label) do not match. */
const ESCAPE_LIKE_SEGMENT = String.raw`\\(?:[nrt][a-z\d_.-]|[abefv0NLP_])[\w.-]{0,255}(?![\w.:-])`
const DRIVE_PREFIX = String.raw`(?<![\w\\])[C-Zc-z]:`
const WINDOWS_PATH = new RegExp(String.raw`(?:${DRIVE_PREFIX}|%\w{1,40}%)(?:${ESCAPE_LIKE_SEGMENT}){1,50}`, 'g')
const PATH_PREPOSITION = /(?:\b(?:in|into|to|at|from|under|cd|open)|[在到于]) ?$/i

/** Doubles the backslashes of unambiguous Windows paths in `quoted`, the content of a double-quoted scalar. */
export function escapeWindowsPaths(quoted: string): string {
  // A doubled backslash shows that escapes are intentional, and a very long value is machine-generated.
  if (quoted.length > 100_000 || quoted.includes('\\\\')) return quoted
  return quoted.replace(WINDOWS_PATH, (path, offset: number) => {
    const isUnambiguous =
      /\\[^nt]|\\.*\\t|\\t.*\\/.test(path) || PATH_PREPOSITION.test(quoted.slice(Math.max(0, offset - 10), offset))
    return isUnambiguous ? path.replaceAll('\\', '\\\\') : path
  })
}

const AMBIGUOUS_ESCAPE = new RegExp(
  String.raw`\\[abfv]|\\[er][a-z]|(?<=[\w.])(?<!\\[nt])\\t[a-z]|(?<=${DRIVE_PREFIX})\\[nt][a-z]`,
)

/**
 * Returns the first escape sequence in `quoted` that may be intended as text, as in `src\test`, `\bword` or `\frac`.
 */
export function findAmbiguousEscape(quoted: string): string | undefined {
  return AMBIGUOUS_ESCAPE.exec(escapeWindowsPaths(quoted).replaceAll('\\\\', '/'))?.[0].slice(0, 2)
}
