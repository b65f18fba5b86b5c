import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { truncateText, toSingleLine } from '../../core/text.ts'
import { isUnsafeRepositoryPath, type PackAddress, redactSourceCredentials } from '../../formats/packs/address.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { getErrorCode } from '../fs/files.ts'
import { spawnGit, type GitCallOptions, type GitOptions, type GitResult } from './git.ts'

const MIB = 1024 * 1024
const MAX_DOWNLOAD_BYTES = 256 * MIB
const MAX_PACK_BYTES = 64 * MIB
const DISK_PROBE_BYTES = 1024 * 1024
const MAX_PACK_FILES = 10_000

/** The commit that a ref currently points to on the server. */
export interface ResolvedRef {
  /** Abbreviated only if the address has an abbreviated hash. */
  commit: string
  /** The full ref name. It is absent if the address names a commit. */
  ref?: string
  subdirectory: string
}

const createRefusedError = (reason: LocalizedMessage): StenoError => new StenoError('refused', reason)

/** A temporary bare repository for one fetch. It has no work tree, so no filter, attribute or submodule is applied. */
export class BareRepository {
  private readonly path: string
  private readonly url: string
  private readonly options: GitOptions

  constructor(path: string, url: string, options: GitOptions) {
    this.path = path
    this.url = url
    this.options = options
  }

  /** Resolves an address to a commit with `ls-remote`. A tag has priority over a branch, as in git. */
  async resolveRef({ ref = 'HEAD', folder: subdirectory = '', isBrowserUrl }: PackAddress): Promise<ResolvedRef> {
    const pathSegments = isBrowserUrl && subdirectory !== '' ? subdirectory.split('/') : []
    const candidates = [
      { name: ref, remainingPath: subdirectory },
      ...pathSegments.slice(0, 8).map((_, index) => ({
        name: [ref, ...pathSegments.slice(0, index + 1)].join('/'),
        remainingPath: pathSegments.slice(index + 1).join('/'),
      })),
    ]
    const patterns = candidates.flatMap(({ name }) => [name, `${name}^{}`])
    const rows = (await this.runForOutput(['ls-remote', '--', this.url, ...patterns])).toString().split('\n')
    const commits = new Map(rows.map((row) => [row.slice(row.indexOf('\t') + 1), row.slice(0, row.indexOf('\t'))]))
    for (const { name, remainingPath } of candidates) {
      for (const fullRef of ['', 'refs/', 'refs/tags/', 'refs/heads/'].map((prefix) => prefix + name)) {
        const commit = commits.get(`${fullRef}^{}`) ?? commits.get(fullRef)
        if (commit) return { commit, ref: fullRef, subdirectory: remainingPath }
      }
    }
    if (/^[\da-f]{7,64}$/i.test(ref)) return { commit: ref.toLowerCase(), subdirectory }
    throw createRefusedError(
      ref === 'HEAD' ? createMessage('pack.no-default-branch') : createMessage('pack.no-ref', { ref }),
    )
  }

  /**
   * Fetches `commit` and returns its full hash. If `ref` has moved since it was resolved, it fetches the newer commit.
   */
  async download({ commit, ref }: ResolvedRef): Promise<string> {
    await this.runForOutput([
      'init',
      '--bare',
      '--template=',
      ...(commit.length === 64 ? ['--object-format=sha256'] : []),
    ])
    const fetchArgs = ['fetch', '--progress', '--no-tags', '--no-recurse-submodules']
    const callOptions = {
      getAbortReason: () =>
        this.measureObjectBytes() > MAX_DOWNLOAD_BYTES ? createMessage('pack.too-large') : undefined,
    }
    const refspec = `+${ref ?? commit}:refs/wanted`
    // Some servers reject a fetch by commit hash, and some reject a shallow fetch.
    if (!(await this.run([...fetchArgs, '--depth=1', '--', this.url, refspec], callOptions)).ok) {
      const refs = ref ? [refspec] : ['+refs/heads/*:refs/all/heads/*', '+refs/tags/*:refs/all/tags/*']
      await this.runForOutput([...fetchArgs, '--update-shallow', '--', this.url, ...refs], callOptions)
    }
    const revParseResult = await this.run([
      'rev-parse',
      '--verify',
      '--quiet',
      `${ref ? 'refs/wanted' : commit}^{commit}`,
    ])
    if (!revParseResult.ok) throw createRefusedError(createMessage('pack.no-commit', { commit: commit.slice(0, 12) }))
    return revParseResult.stdout.toString().trim()
  }

  /**
   * Writes the regular files in `subdirectory` of `commit` to the new `outputDirectory`. Returns the paths of the
   * executable files, and the skipped paths, such as symlinks and submodules.
   */
  async extract(
    commit: string,
    subdirectory: string,
    outputDirectory: string,
  ): Promise<Record<'executablePaths' | 'skippedPaths', string[]>> {
    const listing = await this.run(['ls-tree', '-r', '-z', '-l', `${commit}:${subdirectory}`])
    if (!listing.ok)
      throw createRefusedError(createMessage('pack.no-folder', { folder: subdirectory, commit: commit.slice(0, 12) }))
    const rows = listing.stdout.toString().split('\0', MAX_PACK_FILES + 2)
    const entries = rows.slice(0, -1).map((row) => {
      const [mode = '', , hash = '', size] = row.slice(0, row.indexOf('\t')).split(/ +/)
      return { hash, size: Number(size), path: row.slice(row.indexOf('\t') + 1), mode }
    })
    const files = entries.filter(({ mode, path }) => mode.startsWith('100') && !isUnsafeRepositoryPath(path))
    if (entries.length > MAX_PACK_FILES || files.reduce((sum, { size }) => sum + size, 0) > MAX_PACK_BYTES)
      throw createRefusedError(createMessage('pack.too-large'))
    const bytes = await this.runForOutput(['cat-file', '--batch'], {
      input: files.map(({ hash }) => `${hash}\n`).join(''),
    })
    mkdirSync(outputDirectory)
    let offset = 0
    for (const { hash, path, size } of files) {
      const header = `${hash} blob ${size}\n`
      if (bytes.toString('latin1', offset, offset + header.length) !== header)
        throw this.createGitError(`${hash} missing`)
      offset += header.length
      mkdirSync(dirname(join(outputDirectory, path)), { recursive: true })
      writeFileSync(join(outputDirectory, path), bytes.subarray(offset, offset + size), { flag: 'wx' })
      offset += size + 1
    }
    const extractedFiles = new Set(files)
    return {
      executablePaths: files.filter(({ mode }) => mode === '100755').map(({ path }) => path),
      skippedPaths: entries.filter((entry) => !extractedFiles.has(entry)).map(({ path }) => path),
    }
  }

  private measureObjectBytes(): number {
    const objectsDirectory = join(this.path, 'objects')
    try {
      const names = readdirSync(objectsDirectory, { recursive: true, encoding: 'utf8' })
      return names.reduce((sum, name) => sum + statSync(join(objectsDirectory, name)).size, 0)
    } catch (error) {
      // Git renames files during a fetch. The next poll counts them.
      if (getErrorCode(error) === undefined) throw error
      return 0
    }
  }

  private run(args: readonly string[], callOptions?: GitCallOptions): Promise<GitResult> {
    return spawnGit([`--git-dir=${this.path}`, ...args], this.options, callOptions)
  }

  private async runForOutput(args: readonly string[], callOptions?: GitCallOptions): Promise<Buffer> {
    const { ok, stdout, stderr } = await this.run(args, callOptions)
    if (ok) return stdout
    // Git reports a full disk in the user's language, as a failed fetch. This write throws the system error instead.
    writeFileSync(`${this.path}.probe`, Buffer.alloc(DISK_PROBE_BYTES))
    throw this.createGitError(stderr)
  }

  /**
   * Creates an error from git's `stderr`, without progress lines and without the credentials of the URL or a mirror.
   */
  private createGitError(stderr: string): StenoError {
    const lines = stderr.split(/[\r\n]+/).filter((line) => line.trim() !== '' && !/\d+% \(|objects: \d/.test(line))
    const errorText = lines
      .slice(-6)
      .join(' ')
      .replaceAll(this.url, () => redactSourceCredentials(this.url))
      .replace(/\b[a-z+]+:\/\/[^\s']+/gi, redactSourceCredentials)
    return createRefusedError(createMessage('pack.git-failed', { said: truncateText(toSingleLine(errorText), 500) }))
  }
}
