import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

/** Reads a text file of this package. The package is resolved by name, so this works from `src` and from `dist`. */
export function readPackagedText(...pathSegments: string[]): string {
  const root = dirname(createRequire(import.meta.url).resolve('dsh-steno/package.json'))
  return readFileSync(join(root, ...pathSegments), 'utf8')
}
