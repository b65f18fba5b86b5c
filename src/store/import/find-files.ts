import { basename, dirname, join, sep } from 'node:path'
import { type ExternalFile, readExternalFiles, type ImportNote } from '../../formats/external/reader.ts'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { statIfExists } from '../fs/files.ts'
import { isPathInside, resolveRealPath, toPosixPath } from '../fs/paths.ts'
import { type Pausable, runSynchronously } from '../pausable.ts'
import { findComponents } from '../skills/find-components.ts'
import { isSkillFile } from '../skills/layout.ts'
import type { WorkspacePaths } from '../sources/provenance.ts'
import {
  isRepositoryDocument,
  isGlossaryOrRuleFile,
  detectMarkdownFormats,
  detectFormatByPath,
  detectFormatsByContent,
  createAmbiguousFormatError,
  getSkipReason,
} from './detect-format.ts'
import { EXTERNAL_FORMATS, type ExternalFormat, FORMAT_DEFINITIONS } from './external-formats.ts'
import { listFiles, type ListedFile, MAX_CHARACTERS, readNormalizedText } from './list-files.ts'

export interface ImportFiles {
  files: Map<ExternalFormat, ExternalFile[]>
  notes: ImportNote[]
  /** The subset of `notes` for files that could not be read. */
  readErrors: ImportNote[]
  /** Every directory that was listed, and every file that was read. */
  visitedPaths: string[]
}

interface ImportSearchOptions {
  /** The path is a format's default location, so only files that match the format's path signature are selected. */
  isDefaultLocation?: boolean | undefined
  /** Omits skills and plugins, which a source loads separately. */
  skipsComponents?: boolean | undefined
  /** The format of Markdown files that match no signature. */
  fallbackFormat?: ExternalFormat | undefined
  /** Returns the reason to skip `file`, or `undefined`. It is not called if the path of `file` identifies a format. */
  findSkipReason?: ((file: string) => LocalizedMessage | undefined) | undefined
}

interface CandidateFile extends ListedFile {
  /** The format whose path signature matches. */
  formatFromPath: ExternalFormat | undefined
}

function getNamespaceSegments({ posixPath, parentNames }: ListedFile, format: ExternalFormat): string[] {
  const { rootPattern } = FORMAT_DEFINITIONS[format]
  const parts = rootPattern ? posixPath.split(rootPattern) : []
  return parts.length > 1 ? (parts.at(-1) ?? '').split('/').slice(0, -1) : parentNames
}

/** Collects the files of several input paths, grouped by format. */
class ImportFileCollector {
  readonly result: ImportFiles = { files: new Map(), notes: [], readErrors: [], visitedPaths: [] }
  private readonly seenFiles = new Set<string>()
  private readonly inputPaths: Set<string>
  private readonly requestedFormat: ExternalFormat | undefined
  private readonly options: ImportSearchOptions
  /** The path prefix and the real path of the project root. It is `undefined` outside a git repository. */
  private readonly project: { pathPrefix: string; realPath: string } | undefined
  private charCount = 0

  constructor(
    inputPaths: readonly string[],
    requestedFormat: ExternalFormat | undefined,
    { root }: WorkspacePaths,
    options: ImportSearchOptions,
  ) {
    this.inputPaths = new Set(inputPaths)
    this.requestedFormat = requestedFormat
    this.options = options
    this.project = statIfExists(join(root, '.git')) && { pathPrefix: root + sep, realPath: resolveRealPath(root) }
  }

  *addPath(path: string): Pausable<void> {
    const { requestedFormat, result } = this
    const stats = statIfExists(path)
    if (!stats) throw new StenoError('not-found', createMessage('import.missing-path', { path }))
    // Inside a directory, `glossary.md` may be a command.
    const formats = requestedFormat
      ? [requestedFormat]
      : EXTERNAL_FORMATS.filter((format) => format !== 'glossary' || !stats.isDirectory())
    const listedFiles = stats.isDirectory()
      ? listFiles(path, !this.isSharedDirectory, result.visitedPaths)
      : [{ file: path, posixPath: toPosixPath(path), parentNames: [] }]
    const componentCount = yield* this.addComponents(path)
    const loadedFiles: (CandidateFile & { text: string })[] = []
    const loadFile = (candidate: CandidateFile): void => {
      loadedFiles.push(Object.assign(candidate, { text: this.loadText(candidate) }))
    }
    for (const candidate of this.selectCandidates(listedFiles, formats, path)) {
      yield
      const { notes } = readExternalFiles([candidate], loadFile)
      for (const list of [result.notes, result.readErrors]) list.push(...notes)
    }

    const unidentifiedFiles = requestedFormat ? [] : loadedFiles.filter(({ formatFromPath }) => !formatFromPath)
    const markdownFiles = unidentifiedFiles.filter(({ posixPath }) => isMarkdownFile(posixPath))
    const hasLibrary = unidentifiedFiles.some(
      (candidate) => !isMarkdownFile(candidate.posixPath) && detectFormatsByContent(['steno'], candidate).length > 0,
    )
    const detectedFormats = detectMarkdownFormats(
      formats,
      markdownFiles,
      hasLibrary ? 'steno' : this.options.fallbackFormat,
    )
    if (
      markdownFiles.length > 0 &&
      detectedFormats.length !== 1 &&
      (detectedFormats.length > 1 || markdownFiles.length === loadedFiles.length + componentCount)
    )
      throw createAmbiguousFormatError(path, detectedFormats)
    for (const candidate of loadedFiles) {
      const { file, posixPath, text } = candidate
      const format =
        requestedFormat ??
        candidate.formatFromPath ??
        (isMarkdownFile(posixPath) ? detectedFormats[0] : detectDataFormat(formats, candidate))
      if (!format)
        this.reportSkipped(file, createMessage(text.trim() === '' ? 'import.empty-file' : 'import.unknown-tool'))
      else if (format === 'steno' && file !== path && isMarkdownFile(posixPath) && isGlossaryOrRuleFile(candidate))
        this.reportSkipped(file, createMessage('import.terms-or-rules'))
      else this.addFile(format, { file, text, directories: getNamespaceSegments(candidate, format) })
    }
  }

  private addFile(format: ExternalFormat, file: ExternalFile): void {
    if (!this.result.files.get(format)?.push(file)) this.result.files.set(format, [file])
  }

  /** Adds the skills and the plugin commands at `path`, and returns their count. */
  private *addComponents(path: string): Pausable<number> {
    const { requestedFormat, options, project, result } = this
    const isSkillFormat = requestedFormat === 'claude-code' || requestedFormat === 'skill'
    if (options.skipsComponents || (options.isDefaultLocation && !isSkillFormat)) return 0
    const { components, notes, readErrors } = yield* findComponents(path, {
      boundary: project && (path + sep).startsWith(project.pathPrefix) ? project.realPath : undefined,
      declaredFormat: requestedFormat,
    })
    result.notes = result.notes.concat(notes)
    result.readErrors = result.readErrors.concat(readErrors)
    for (const component of components) {
      const { file, format, name, skill } = component
      if (this.seenFiles.has(file)) continue
      this.seenFiles.add(file)
      this.addFile(format, component)
      if (skill) result.notes.push({ kind: 'changed', file, name, reason: createMessage('skill.imported') })
    }
    return components.length
  }

  /** Whether unrelated files are expected, and so not reported. Contextive's default location is the project itself. */
  private get isSharedDirectory(): boolean {
    return this.options.isDefaultLocation === true && this.requestedFormat === 'contextive'
  }

  /** Returns the `listedFiles` to read, and reports the others as skipped. */
  private selectCandidates(
    listedFiles: ListedFile[],
    formats: readonly ExternalFormat[],
    path: string,
  ): CandidateFile[] {
    const { requestedFormat, seenFiles } = this
    const candidates = listedFiles.map((listedFile) => {
      const formatFromPath = detectFormatByPath(listedFile.posixPath, formats)
      return Object.assign(listedFile, { formatFromPath })
    })
    // If some Markdown paths identify a format, the other Markdown files are project documentation.
    const hasIdentifiedMarkdown = candidates.some(
      ({ formatFromPath, posixPath }) =>
        formatFromPath && !['glossary', 'skill'].includes(formatFromPath) && isMarkdownFile(posixPath),
    )
    const isSelected = ({ file, posixPath, formatFromPath }: CandidateFile): boolean => {
      const isExplicitPath = file === path
      if (isExplicitPath && (requestedFormat === 'glossary' || requestedFormat === 'term-dict')) return true
      if (
        /\/\.[_#][^/]*$/.test(posixPath) ||
        isRepositoryDocument(posixPath, formatFromPath !== undefined || isExplicitPath)
      )
        return false
      if (formatFromPath) return true
      if (this.options.isDefaultLocation || (hasIdentifiedMarkdown && isMarkdownFile(posixPath))) return false
      // With `requestedFormat`, an explicit file may have any name, unless its extension identifies another format.
      if (isExplicitPath && requestedFormat && !/\.(?:toml|[ct]sv)$/i.test(posixPath)) return true
      return formats.some((format) => FORMAT_DEFINITIONS[format].filePattern.test(posixPath))
    }
    return candidates.filter((candidate) => {
      if (seenFiles.has(candidate.file) || isSkillFile(dirname(candidate.file), basename(candidate.file))) return false
      const reason = candidate.formatFromPath ? undefined : this.options.findSkipReason?.(candidate.file)
      if (!reason && isSelected(candidate)) return seenFiles.add(candidate.file)
      if (!this.isSharedDirectory) this.reportSkipped(candidate.file, reason ?? getSkipReason(candidate.posixPath))
      return false
    })
  }

  private loadText({ file, realPath }: ListedFile): string {
    const { project } = this
    this.result.visitedPaths.push(file)
    // A cloned repository could contain a symlink to any of the user's files.
    if (
      project &&
      !this.inputPaths.has(file) &&
      file.startsWith(project.pathPrefix) &&
      !isPathInside(project.realPath, realPath ?? resolveRealPath(file))
    )
      throw new FileError(file, undefined, createMessage('import.outside-project'))
    const text = readNormalizedText(file)
    if ((this.charCount += text.length) > MAX_CHARACTERS)
      throw new StenoError('refused', createMessage('import.too-much-text', { max: MAX_CHARACTERS }))
    return text
  }

  private reportSkipped(file: string, reason: LocalizedMessage): void {
    this.result.notes.push({ kind: 'skipped', file, name: '', reason })
  }
}

/** Returns the format of a non-Markdown `file`. A CSV or TSV file without a prompt column is treated as a glossary. */
function detectDataFormat(
  formats: readonly ExternalFormat[],
  file: { posixPath: string; text: string },
): ExternalFormat | undefined {
  const detectedFormats = detectFormatsByContent(formats, file)
  if (/\.[ct]sv$/i.test(file.posixPath))
    return detectedFormats.find((format) => format === 'prompts-csv') ?? formats.find((format) => format === 'glossary')
  return detectedFormats.length === 1 ? detectedFormats[0] : undefined
}

/** Reads the files at `inputPaths` and groups them by format. Each skipped file gets a note. */
export function* collectImportFiles(
  inputPaths: readonly string[],
  requestedFormat: ExternalFormat | undefined,
  paths: WorkspacePaths,
  options: ImportSearchOptions = {},
): Pausable<ImportFiles> {
  const collector = new ImportFileCollector(inputPaths, requestedFormat, paths, options)
  for (const path of inputPaths) yield* collector.addPath(path)
  return collector.result
}

export const findImportFiles = (...args: Parameters<typeof collectImportFiles>): ImportFiles =>
  runSynchronously(collectImportFiles(...args))
