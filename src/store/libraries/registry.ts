import { LruCache } from '../../core/lru-cache.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { createMessage } from '../../i18n/message.ts'
import { CachedFile } from '../fs/cached-file.ts'
import { resolveRealPath } from '../fs/paths.ts'
import { validateProjectFile } from '../fs/symlink-policy.ts'
import type { Pausable } from '../pausable.ts'
import { getProvenanceKey } from '../sources/provenance.ts'
import { listParentNames, type WorkspacePaths, type Source } from '../sources/sources.ts'

const MAX_FILES = 30_000
const MAX_BUILDS = 32

const getFileCacheKey = (path: string, parentNames: readonly string[]): string =>
  parentNames.length > 0 ? `${parentNames.length}\0${path}` : path

export interface LoadedFile<T> {
  value: T
  parentSource: Source
  /** The file is untrusted and a trusted file failed to load, so any of its names could shadow a name in that file. */
  isHeldBack?: boolean
}

/**
 * Caches the parsed files of one kind, and the value built from each set of them. Workspaces with the same files share
 * that value.
 */
export class FileRegistry<T, Built> {
  private readonly parse: (text: string, file: string, parentNames: readonly string[]) => T
  private readonly build: (loaded: LoadedFile<T>[], diagnostics: Diagnostic[]) => Built
  private readonly files = new LruCache<string, CachedFile<T>>(MAX_FILES)
  private readonly filesBySource = new LruCache<string, { files: string[] }>(MAX_FILES)
  private readonly builds = new LruCache<string, { inputs: T[]; built?: Built }>(MAX_BUILDS)

  constructor(parse: FileRegistry<T, Built>['parse'], build: FileRegistry<T, Built>['build']) {
    this.parse = parse
    this.build = build
  }

  /**
   * Returns the cache entry for `path`. The key includes its depth below `source`, since parsing depends on the parent
   * names.
   */
  getCachedFile(path: string, source?: Source): CachedFile<T> {
    const parentNames = source ? listParentNames(source, path) : []
    return this.files.getOrCreate(
      getFileCacheKey(path, parentNames),
      () => new CachedFile(path, (text) => this.parse(text, path, parentNames)),
    )
  }

  /** Builds the value for `sources`. Returns the previous object unless a file was edited, added or deleted. */
  *load(
    sources: readonly Source[],
    paths: WorkspacePaths,
    diagnostics: Diagnostic[],
    getPreloadedValues?: (source: Source) => readonly T[] | undefined,
  ): Pausable<Built> {
    const loaded: LoadedFile<T>[] = []
    const seenRealPaths = new Set<string>()
    let buildKey = ''
    /** The first trusted file that failed to load. Untrusted sources follow all trusted ones. */
    let firstUnreadFile: string | undefined
    let realRoot: string | undefined
    for (const source of sources) {
      const { provenance, fileKind, files, configuredSource } = source
      const { isTrusted } = provenance
      const values = getPreloadedValues?.(source)
      buildKey += [getProvenanceKey(provenance), configuredSource?.name, source.path, loaded.length, ''].join('\0')
      for (const value of values ?? [])
        loaded.push({ value, parentSource: source, isHeldBack: !isTrusted && firstUnreadFile !== undefined })
      if (isTrusted) firstUnreadFile ??= source.conversion?.diagnostics[0]?.file
      if (values) continue
      this.evictDeletedFiles(source)
      for (const path of files) {
        yield
        const file = this.getCachedFile(path, source)
        if (!file.refresh()) {
          diagnostics.push({ severity: 'error', file: path, message: createMessage('file.dangling') })
          if (isTrusted) firstUnreadFile ??= path
          continue
        }
        const policyViolation =
          provenance.isConfinedToProject &&
          validateProjectFile((realRoot ??= resolveRealPath(paths.root)), file.realPath, fileKind)
        if (policyViolation) diagnostics.push({ severity: 'error', file: path, message: policyViolation })
        else if (!seenRealPaths.has(file.realPath)) {
          seenRealPaths.add(file.realPath)
          const { value, failure } = file.read()
          if (failure) diagnostics.push(failure)
          if (value)
            loaded.push({ value, parentSource: source, isHeldBack: !isTrusted && firstUnreadFile !== undefined })
          else if (isTrusted) firstUnreadFile ??= path
        }
      }
    }
    if (firstUnreadFile !== undefined && loaded.some(({ isHeldBack }) => isHeldBack))
      diagnostics.push({ severity: 'warning', file: firstUnreadFile, message: createMessage('trust.own-unread') })

    yield
    const cached = this.builds.getOrCreate(buildKey + JSON.stringify(diagnostics), () => ({ inputs: [] }))
    if (
      cached.built === undefined ||
      cached.inputs.length !== loaded.length ||
      loaded.some(({ value }, index) => value !== cached.inputs[index])
    ) {
      cached.inputs = loaded.map(({ value }) => value)
      cached.built = this.build(loaded, diagnostics)
    }
    return cached.built
  }

  /**
   * Evicts the deleted files of `source`. An invalid file with a deleted file's name would otherwise get its last valid
   * value.
   */
  private evictDeletedFiles(source: Source): void {
    const { files } = source
    const cached = this.filesBySource.getOrCreate(source.path, () => ({ files }))
    if (cached.files === files) return
    const currentFiles = new Set(files)
    for (const path of cached.files)
      if (!currentFiles.has(path)) this.files.delete(getFileCacheKey(path, listParentNames(source, path)))
    cached.files = files
  }

  clear(): void {
    this.filesBySource.clear()
    this.files.clear()
    this.builds.clear()
  }
}
