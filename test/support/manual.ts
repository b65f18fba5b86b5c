import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { readUtf8File, REPOSITORY_ROOT } from './fixture.ts'

/** Each manual page and its Chinese version. The architecture page is for contributors, so it has none. */
export const MANUAL_PAGE_PAIRS = [
  ['README.md', 'README.zh.md'],
  ['CHANGELOG.md', 'CHANGELOG.zh.md'],
  ...readdirSync(join(REPOSITORY_ROOT, 'docs'))
    .filter((name) => name.endsWith('.md') && name !== 'architecture.md')
    .map((name) => [`docs/${name}`, `docs/zh/${name}`]),
]

const FENCE_PATTERN = /^```(\w*)(?: file=(\S+))?\n([^]*?)^```$/gm

/** Parses the manual page at `path`. A fence with `file=` is an example of that file in the personal directory. */
export function parseManualPage(path: string) {
  const text = readUtf8File(join(REPOSITORY_ROOT, path))
  const prose = text.replace(FENCE_PATTERN, '')
  const splitCells = (row: string) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim())
  return {
    text,
    fences: Array.from(text.matchAll(FENCE_PATTERN), ([, language, file, code]) => ({ language, file, code })),
    headings: Array.from(prose.matchAll(/^(#+) (.*)$/gm), ([, hashes, title]) => ({ level: hashes.length, title })),
    tables: (prose.match(/^(?:\|.*\n)+/gm) ?? []).map((table) => {
      const [head, , ...rows] = table.trim().split('\n').map(splitCells)
      return { head, rows }
    }),
    items: prose.match(/^(?:-|\d+\.) /gm)?.length ?? 0,
    links: Array.from(prose.replace(/(`+).*?\1/g, '').matchAll(/\]\((?!https?:)([^)]+)\)/g), ([, target]) => target),
  }
}
