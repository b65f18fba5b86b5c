import { hostname } from 'node:os'
import { extname } from 'node:path'

/** The suffixes that file managers and sync tools append to the name of a copy. */
const COPY_SUFFIXES = [
  / ?[(（]\d{1,3}[)）]$/,
  /(?: - | |_)(?:copy|副本|複本|複製|拷贝|拷貝|コピー|복사본|kopie|copie|copia|cópia|копия)(?: ?\d+)?$/i,
  /(?:的副本|のコピー|副本)(?: ?\d+)?$/,
  / ?[(（](?:(?:another |\d+\w\w )?copy|[^()]*(?:conflict|konflikt|conflit|冲突|衝突|競合|副本|复件)[^()]*)[)）]$/i,
  /(?:\.sync-conflict|[-_]conflict)-\d{8}[\w-]*$/i,
  // OneDrive appends the hostname.
  /-(?:(?:DESKTOP|LAPTOP|WIN|PC)-[A-Z\d]{5,}|\w+-PC|[^-]*(?:MacBook|iMac|Mac[ -](?:mini|Studio)).*)(?:-\d+)?$/,
]
/** iCloud and Finder append only a number, which users also do intentionally. */
const NUMERIC_SUFFIX = / \d{1,2}$/

interface ConflictCopy {
  original: string
  /** False if the user may have chosen the name. */
  isCertain: boolean
}

/** Returns the `names` that look like a copy of another of the `names`, each with its original. */
export function findConflictCopies(names: readonly string[]): Map<string, ConflictCopy> {
  const namesByLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]))
  const hostnameSuffix = new RegExp(`-${hostname().replace(/\..*/, '').replace(/\W/g, '.')}(?:-\\d+)?$`, 'i')
  const copies = new Map<string, ConflictCopy>()
  for (const name of names) {
    const extension = extname(name)
    let stem = name.slice(0, -extension.length)
    let isCertain = false
    // A copy of a copy has several suffixes.
    for (;;) {
      const copySuffix = COPY_SUFFIXES.find((pattern) => pattern.test(stem))
      const suffix = copySuffix ?? [NUMERIC_SUFFIX, hostnameSuffix].find((pattern) => pattern.test(stem))
      if (!suffix) break
      isCertain ||= copySuffix !== undefined
      stem = stem.replace(suffix, '')
      const original = namesByLowerCase.get((stem + extension).toLowerCase())
      if (original !== undefined) copies.set(name, { original, isCertain })
    }
  }
  return copies
}
