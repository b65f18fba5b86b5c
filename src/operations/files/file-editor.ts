import z from '@deepseek-ai/schemastery'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { preserveLineEndings } from '../../core/splices.ts'
import { parseGlossary } from '../../formats/glossaries/parse.ts'
import { addDifferingRanges, diffLines, type LineDiff } from '../../formats/history/line-diff.ts'
import { type MergedField, mergeFieldText } from '../../formats/history/merge-field.ts'
import { type Library, parseLibrary } from '../../formats/libraries/parse.ts'
import { MAX_FILE_BYTES } from '../../formats/limits.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { readTextIfExists } from '../../store/fs/files.ts'
import { hashText } from '../../store/hash.ts'
import type { FileRole } from '../../store/history/record.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import { buildCatalog } from '../../store/libraries/catalog.ts'
import type { LoadedFile } from '../../store/libraries/registry.ts'
import type { ConfiguredSource } from '../../store/sources/configured-sources.ts'
import { LIBRARY_FILES, createFileSource } from '../../store/sources/sources.ts'
import { applyChange } from '../history/change.ts'
import { escapeInvisibleCharacters } from '../live/labels.ts'
import type { Operation } from '../operation.ts'
import { requireWritablePath } from '../target.ts'
import type { Workspace } from '../workspace.ts'

/** Returns an opaque ID for `path`. The client refers to a file only by this ID. */
export function computeFileId(path: string): string {
  return hashText(path).slice(0, 16)
}

export const computeSourceId = ({ settingsFile, source: rawSource }: ConfiguredSource): string =>
  computeFileId(`${settingsFile}\0${rawSource}`)

export const REQUIRED_STRING_SCHEMA = z.string().required()
/** The hash of the file when its form was opened. If omitted, the change applies to the current content. */
export const VERSION_SCHEMA = z.string()

/** The result of every mutation that the client requests. */
export interface MutationResult {
  warnings: LocalizedMessage[]
}

/** Maximum number of rows in one response. */
export const PAGE_SIZE = 50
export const MAX_RPC_DIAGNOSTICS = 20

/** Returns the hash of a parsed file's `source`. */
export const computeFileVersion = memoizeByIdentity(({ source: text }: { source: string }) => hashText(text))

/** Resolves `id` to a writable library or glossary of `workspace`, or throws. */
function resolveFileById(workspace: Workspace, id: string): { file: string; kind: 'library' | 'glossary' } {
  for (const fileSource of [...workspace.sources, ...workspace.glossarySources]) {
    const file = fileSource.files.find((path) => computeFileId(path) === id)
    if (file !== undefined)
      return { kind: fileSource.fileKind.name, file: requireWritablePath(workspace, file, [fileSource]) }
  }
  throw new StenoError('not-found', createMessage('page.no-file'))
}

/** Resolves `id` to a writable file of `kind`. Throws with the cause if the file fails to load. */
export function resolveEditablePath(workspace: Workspace, id: string, kind: 'library' | 'glossary'): string {
  const resolved = resolveFileById(workspace, id)
  if (resolved.kind !== kind) throw new StenoError('not-found', createMessage('page.no-file'))
  // The lists show the last valid version of an invalid file, and a form cannot be saved against that version.
  const registry = kind === 'library' ? workspace.runtime.libraries : workspace.runtime.glossaries
  const cachedFile = registry.getCachedFile(resolved.file)
  const failure = cachedFile.refresh() && cachedFile.read().failure
  if (failure) throw new StenoError('refused', failure)
  return resolved.file
}

/** Returns the path for `id` if it belongs to a read-only source. */
function findReadOnlyPath(workspace: Workspace, id: string, kind: 'library' | 'glossary'): string | undefined {
  for (const { files, provenance } of kind === 'library' ? workspace.sources : workspace.glossarySources) {
    const file = files.find((path) => computeFileId(path) === id)
    if (file !== undefined) return provenance.isWritable ? undefined : file
  }
  return undefined
}

/** Resolves `id` to a file that a form can open. This includes read-only files, for which saving creates a copy. */
export function resolveFormPath(workspace: Workspace, id: string, kind: 'library' | 'glossary'): string {
  return findReadOnlyPath(workspace, id, kind) ?? resolveEditablePath(workspace, id, kind)
}

/** Converts the user-supplied `name` to a file stem. Throws if it is reserved or invalid, such as a path. */
export function toFileStem(name: string): string {
  const stem = name.trim().replace(/\s+/g, '-')
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u.test(stem) && !/^readme$/i.test(stem)) return stem
  throw new StenoError('usage', createMessage('page.bad-name', { name }))
}

/** Returns an edit that creates `file` with `text`, and throws if the file exists. */
export function createNewFileEdit(file: string, kind: FileRole, text: string): FileEdit {
  const edit = (oldText: string | undefined): string => {
    if (oldText === undefined) return text
    throw new StenoError('refused', createMessage('page.exists', { file }))
  }
  return { file, kind, edit }
}

export const readFileText: Operation<{ id: string }, { file: string; text: string; version: string }> = {
  input: z.object({ id: REQUIRED_STRING_SCHEMA }),
  run(workspace, { id }) {
    const { file } = resolveFileById(workspace, id)
    const text = readTextIfExists(file) ?? ''
    return { file, version: hashText(text), text: text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n') }
  },
}

const FILE_TEXT_SCHEMA = z.string().max(MAX_FILE_BYTES).required()

/** Merges one field of a form whose file has changed on disk. */
export const mergeFieldEdit: Operation<{ base: string; ours: string; theirs: string }, MergedField> = {
  input: z.object({ base: FILE_TEXT_SCHEMA, ours: FILE_TEXT_SCHEMA, theirs: FILE_TEXT_SCHEMA }),
  run: (_, { base, ours, theirs }) => mergeFieldText(base, ours, theirs),
}

/** Returns the line diff of two texts, with invisible characters escaped. */
export const diffTexts: Operation<{ oldText: string; newText: string }, LineDiff> = {
  input: z.object({ oldText: FILE_TEXT_SCHEMA, newText: FILE_TEXT_SCHEMA }),
  run(_, { oldText, newText }) {
    const [oldLines, newLines] = [oldText, newText].map((text) => (text === '' ? [] : text.split('\n')))
    return addDifferingRanges(diffLines(oldLines, newLines).map(escapeInvisibleCharacters))
  },
}

/** Returns the diagnostics that the file `id` would have with the content `text`. */
export const checkFileText: Operation<{ id: string; text: string }, Diagnostic[]> = {
  input: z.object({ id: REQUIRED_STRING_SCHEMA, text: FILE_TEXT_SCHEMA }),
  run(workspace, { id, text }) {
    const { file, kind } = resolveFileById(workspace, id)
    try {
      if (kind === 'glossary') return parseGlossary(text, file).diagnostics.slice(0, MAX_RPC_DIAGNOSTICS)
      const otherLibraries = workspace.catalog.libraries.filter((library) => library.file !== file)
      const libraryIndex = workspace.catalog.libraries.findIndex((library) => library.file === file)
      const loadedLibraries = otherLibraries.map((value): LoadedFile<Library> => ({
        value,
        parentSource: value.parentSource,
      }))
      const editedLibrary = {
        value: parseLibrary(text, file),
        parentSource: createFileSource(file, LIBRARY_FILES, workspace.paths),
      }
      const { diagnostics } = buildCatalog(
        loadedLibraries.toSpliced(libraryIndex < 0 ? otherLibraries.length : libraryIndex, 0, editedLibrary),
        [],
      )
      return diagnostics.filter((diagnostic) => diagnostic.file === file).slice(0, MAX_RPC_DIAGNOSTICS)
    } catch (error) {
      if (error instanceof FileError) return [error.diagnostic]
      throw error
    }
  },
}

export const saveFileText: Operation<{ id: string; text: string; version?: string }, MutationResult> = {
  input: z.object({ id: REQUIRED_STRING_SCHEMA, text: FILE_TEXT_SCHEMA, version: VERSION_SCHEMA }),
  async run(workspace, { id, text, version }, context) {
    const { file, kind } = resolveFileById(workspace, id)
    const edit = (oldText = ''): string => preserveLineEndings(oldText, text)
    await applyChange(workspace, context, {
      summary: createMessage('did.edit-source'),
      edits: [{ file, kind, version, edit }],
    })
    return { warnings: [] }
  },
}
