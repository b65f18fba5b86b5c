import { normalizeLineEndings } from './line-endings.ts'

/** Removes the common indentation of `lines`, up to `maxIndent` characters. Blank lines become empty. */
export function dedentLines(lines: readonly string[], maxIndent = Infinity): string[] {
  const indent = lines.reduce(
    (minimum, line) => (line.trim() === '' ? minimum : Math.min(minimum, line.search(/\S/))),
    maxIndent,
  )
  return lines.map((line) => (line.trim() === '' ? '' : line.slice(indent)))
}

/** Returns the bullet of the list item that follows the one with `bullet`. */
export function incrementBullet(bullet: string): string {
  return bullet.replace(/\d+/, (number) => String(Number(number) + 1))
}

/** Converts line endings to LF, and replaces every other control character except tab with a space. */
export function replaceControlCharacters(text: string): string {
  return normalizeLineEndings(text).replace(/[^\P{Cc}\n\t]|[\u2028\u2029\ufeff]/gu, ' ')
}
