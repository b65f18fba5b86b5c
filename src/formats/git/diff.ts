// Parses the output of `git diff`.

/** One changed file. The line counts are absent for a binary file, and for one that was not read. */
export interface ChangedFile {
  /** Git's status letter, or `?` for an untracked file. */
  status: string
  path: string
  /** The path before a rename. */
  oldPath?: string
  /** The id of the object in the old state, for a modified file. */
  oldObjectId?: string
  /** The new file mode, if it changed, as when a script became executable. */
  newMode?: string
  added?: number
  removed?: number
}

const ESCAPES: Record<string, string> = {
  '"': '"',
  '\\': '\\',
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
}

/** Quotes `path` as git does with `core.quotePath` off, so that it is one line. */
export function quoteGitPath(path: string): string {
  const escaped = path.replace(
    // oxlint-disable-next-line no-control-regex
    /["\\\x00-\x1f\x7f]/g,
    (char) => `\\${ESCAPES[char] ?? char.charCodeAt(0).toString(8).padStart(3, '0')}`,
  )
  return escaped === path ? path : `"${escaped}"`
}

/** Splits output whose records each end in a NUL. */
export function splitNulRecords(output: string): string[] {
  return output.split('\0').slice(0, -1)
}

/** Parses `git diff --raw --numstat -z`. */
export function parseChangedFiles(output: string): ChangedFile[] {
  const records = splitNulRecords(output).values()
  const readRecord = (): string => records.next().value ?? ''
  const files = new Map<string, ChangedFile>()
  for (const record of records) {
    if (record.startsWith(':')) {
      const [oldMode, newMode, oldObjectId = '', , statusWithScore = ''] = record.slice(1).split(' ')
      const status = statusWithScore.charAt(0)
      const hasNewMode = (status === 'M' || status === 'R') && newMode !== oldMode
      const oldPath = status === 'R' ? readRecord() : undefined
      const path = readRecord()
      files.set(path, {
        status,
        path,
        ...(status === 'M' && { oldObjectId }),
        ...(oldPath !== undefined && { oldPath }),
        ...(hasNewMode && { newMode }),
      })
      continue
    }
    const [, added, removed, name] = /^([\d-]+)\t([\d-]+)\t(.*)$/s.exec(record) ?? []
    // The record of a rename has no name. The next two records hold its paths.
    const file = files.get(name || [readRecord(), readRecord()][1] || '')
    if (file && added !== '-') Object.assign(file, { added: Number(added), removed: Number(removed) })
  }
  return [...files.values()]
}

/** Returns the first line of the patch that git prints for `file`. */
export function formatPatchKey({ path, oldPath = path }: ChangedFile): string {
  return `diff --git ${quoteGitPath(`a/${oldPath}`)} ${quoteGitPath(`b/${path}`)}`
}

/**
 * Returns the hunks of each patch in `output`, keyed by its first line. The two patches of a file type change are
 * concatenated.
 */
export function parsePatches(output: string): Map<string, string> {
  const patches = new Map<string, string>()
  for (const patch of output.split(/(?<=\n)(?=diff --git )/)) {
    const key = patch.slice(0, patch.indexOf('\n'))
    const hunksOffset = patch.indexOf('\n@@ ')
    patches.set(key, (patches.get(key) ?? '') + (hunksOffset < 0 ? '' : patch.slice(hunksOffset + 1)))
  }
  return patches
}
