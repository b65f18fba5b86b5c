import { type LocalizedMessage, createMessage } from '../i18n/message.ts'
import { lazy } from '../lazy.ts'

const MAX_GLOB_LENGTH = 500
/** picomatch compiles a glob to a regular expression, whose time on one name grows with each `*` in a segment. */
const MAX_SEGMENT_STARS = 4
const MAX_BRACE_WORDS = 100
const OPTIONS = { dot: true, noextglob: true, windows: false }

/** Returns the reason that `pattern` cannot be matched, or `undefined`. */
export function validateGlob(pattern: string): LocalizedMessage | undefined {
  const countMatches = (text: string, expression: RegExp): number => text.match(expression)?.length ?? 0
  if (pattern.replace(/^!/, '').trim() === '') return createMessage('pattern.empty')
  const hasTooManyStars =
    countMatches(pattern, /\*\*/g) > MAX_SEGMENT_STARS ||
    pattern.split(/[/,]/).some((segment) => countMatches(segment, /\*+/g) > MAX_SEGMENT_STARS)
  if (pattern.length > MAX_GLOB_LENGTH || hasTooManyStars) return createMessage('pattern.too-complex', { pattern })
  return countMatches(pattern, /\{/g) === countMatches(pattern, /\}/g)
    ? undefined
    : createMessage('pattern.unclosed-brace', { pattern })
}

/** Returns the words that the lists in `word`, such as `{a,b}`, expand to. Beyond `MAX_BRACE_WORDS`, lists stay. */
export function expandBraces(word: string): string[] {
  const words = [word]
  for (let index = 0; index < words.length && words.length < MAX_BRACE_WORDS;) {
    const text = words[index] ?? ''
    const match = /(?<!\$)\{([^{},]*,[^{}]*)\}/.exec(text)
    if (!match) index++
    else {
      const [prefix, suffix] = [text.slice(0, match.index), text.slice(match.index + match[0].length)]
      words.splice(index, 1, ...(match[1] ?? '').split(',').map((item) => prefix + item + suffix))
    }
  }
  return words
}

/** Returns the globs for `pattern` and for the files below it. A pattern without an inner slash applies at any depth. */
function expandPattern(pattern: string): string[] {
  // Route directories such as `(auth)` are literal. picomatch would read their parentheses as a group.
  const posixPattern = pattern.trim().replaceAll('\\', '/').replace(/\/+$/, '').replace(/[()]/g, '\\$&')
  const glob = posixPattern.includes('/') ? posixPattern.replace(/^\.?\/+/, '') : `**/${posixPattern}`
  // `src/*` selects only the files directly in `src`.
  return /(?:^|\/)\*+$/.test(glob) ? [glob] : [glob, `${glob}/**`]
}

/**
 * Returns a predicate for one picomatch `glob`. Compiling takes most of a hook's time with hundreds of rules, so it is
 * deferred until a path contains each word that precedes the glob's first brace, bracket or other operator.
 */
export function createGlobMatcher(glob: string): (path: string) => boolean {
  const requiredWords = (glob.includes('|') ? null : /^[\w./*-]*/.exec(glob)?.[0].match(/\w+/g)) ?? []
  let isMatch: ((path: string) => boolean) | undefined
  return (path) =>
    requiredWords.every((word) => path.includes(word)) && (isMatch ??= lazy('picomatch')(glob, OPTIONS))(path)
}

/** Returns a predicate for a relative POSIX path. A pattern that starts with `!` excludes, and an invalid one is ignored. */
export function createPathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const { excluded = [], included = [] } = Object.groupBy(
    patterns.filter((pattern) => !validateGlob(pattern)),
    (pattern) => (pattern.startsWith('!') ? 'excluded' : 'included'),
  )
  const includedGlobs = included.length > 0 || excluded.length === 0 ? included.flatMap(expandPattern) : ['**']
  const inclusions = includedGlobs.map(createGlobMatcher)
  const exclusions = excluded.flatMap((pattern) => expandPattern(pattern.slice(1))).map(createGlobMatcher)
  return (path) => inclusions.some((isMatch) => isMatch(path)) && !exclusions.some((isMatch) => isMatch(path))
}
