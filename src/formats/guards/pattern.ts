import type { Guard } from '../../core/rules/guard.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { validateGlob } from '../globs.ts'
import { splitGlobs } from '../rules/glob-list.ts'
import { isKnownProgram, type ParsedArguments } from './program-options.ts'

/** The globs of which one must match a word. */
type Alternatives = string[]

export interface CommandPattern {
  programs: Alternatives
  /** The first positional words, in order. */
  words: Alternatives[]
  /** At any position. */
  options: Alternatives[]
}

const MAX_PATTERN_LENGTH = 500

const normalizePattern = (pattern: string): string =>
  pattern
    .replaceAll('｜', '|')
    .replace(/\s*\|\s*/g, '|')
    .trim()

/** A comma after `=` belongs to an option's value. */
const LIST_SEPARATOR = /[，、；]|(?<!=\S*),/

/** Splits `pattern` at each `|`, and at the separators that a rule's `paths` accept. */
export const splitWritePattern = (pattern: string): string[] => normalizePattern(pattern).split('|').flatMap(splitGlobs)

/** Returns the name of the program at `path`. */
export const getProgramName = (path: string): string =>
  path.slice(path.lastIndexOf('/') + 1).replace(/\.(?:exe|cmd)$/i, '')

/**
 * Parses a guard's command pattern. After a comma, an item of several words is another command, as in
 * `make deploy, fab deploy`. Any other item is an alternative, as in `npm install, ci`.
 */
export function parseCommandPatterns(text: string): CommandPattern[] {
  const commands: string[] = []
  for (const item of text.split(LIST_SEPARATOR).map(normalizePattern).filter(Boolean))
    commands.push(commands.length === 0 || /^[^-]\S*\s/.test(item) ? item : `${commands.pop()}|${item}`)
  return commands.flatMap(parseCommand)
}

/** Returns several patterns for a text such as `npm install|yarn add`, where an alternative is another program. */
function parseCommand(text: string): CommandPattern[] {
  const patterns: CommandPattern[] = []
  const startPattern = (programs: Alternatives): void => {
    patterns.push({ programs: programs.map(getProgramName), words: [], options: [] })
  }
  const words = text.split(/\s+/)
  for (const [wordIndex, word] of words.entries()) {
    const [alternatives, pattern] = [word.split('|'), patterns.at(-1)]
    if (!pattern) {
      startPattern(alternatives)
      continue
    }
    // `rm` is also a subcommand, as in `docker rmi|rm`.
    const isProgram = (name: string): boolean =>
      (isKnownProgram(name) || pattern.programs.includes(name)) && (name !== 'rm' || wordIndex < words.length - 1)
    const programIndex = alternatives.findIndex((name, index) => index > 0 && isProgram(name))
    const list = word.startsWith('-') ? pattern.options : pattern.words
    list.push(programIndex < 0 ? alternatives : alternatives.slice(0, programIndex))
    if (programIndex > 0) startPattern(alternatives.slice(programIndex))
  }
  return patterns
}

/** Returns the reason that `guard` cannot be stored or matched, or `undefined`. */
export function validateGuard({ target, pattern: rawPattern }: Guard): LocalizedMessage | undefined {
  const pattern = normalizePattern(rawPattern)
  if (pattern.length > MAX_PATTERN_LENGTH) return createMessage('pattern.too-complex', { pattern })
  if (/^[\s,;，、；]*$|^\||\|\||\|$/.test(pattern)) return createMessage('pattern.empty')
  const character = (target === 'write' ? /["<>\p{Cc}]/u : /["'`<>&;$^\\()[\]{}\p{Cc}]|\.\*\s|\s\.\*/u).exec(
    pattern,
  )?.[0]
  if (target === 'write')
    return character === undefined
      ? splitWritePattern(pattern).map(validateGlob).find(Boolean)
      : createMessage('pattern.bad-path', { pattern })
  if (character !== undefined) return createMessage('pattern.bad-command', { pattern, character: character.trim() })
  return pattern.startsWith('-') ? createMessage('pattern.no-program', { pattern }) : undefined
}

/** Matches `*` and `?` without backtracking further than the last `*`. Unlike in a path, they also match `/`. */
function matchesWildcard(glob: string, word: string): boolean {
  let [globIndex, wordIndex, starIndex, retryIndex] = [0, 0, -1, 0]
  while (wordIndex < word.length) {
    if (glob[globIndex] === '*') [starIndex, retryIndex] = [globIndex++, wordIndex]
    else if (glob[globIndex] === '?' || glob[globIndex] === word[wordIndex])
      [globIndex, wordIndex] = [globIndex + 1, wordIndex + 1]
    else if (starIndex < 0) return false
    else [globIndex, wordIndex] = [starIndex + 1, ++retryIndex]
  }
  return /^\**$/.test(glob.slice(globIndex))
}

export const matchesAny = (globs: Alternatives, word: string): boolean =>
  globs.some((glob) => matchesWildcard(glob, word))

/** A short group such as `-rf` also matches its letters in another order, or as separate options. */
function hasOption(options: ParsedArguments['options'], glob: string): boolean {
  return (
    options.values().some((option) => matchesWildcard(glob, option)) ||
    (/^-[a-z]{2,3}$/i.test(glob) && Array.from(glob.slice(1)).every((letter) => options.has(`-${letter}`)))
  )
}

export function matchesArguments(pattern: CommandPattern, { positionals, options }: ParsedArguments): boolean {
  if (options.has('--help') || !pattern.options.every((globs) => globs.some((glob) => hasOption(options, glob))))
    return false
  // The possible counts of matched words. A word that may be an option's value is both skipped and matched.
  let matchedCounts = new Set([0])
  for (const { word, mayBeValue } of positionals) {
    if (matchedCounts.has(pattern.words.length)) break
    const advancedCounts = [...matchedCounts].filter((count) => matchesAny(pattern.words[count] ?? [], word))
    matchedCounts = new Set([...(mayBeValue ? matchedCounts : []), ...advancedCounts.map((count) => count + 1)])
  }
  return matchedCounts.has(pattern.words.length)
}
