// Converts external prompt files to in-memory libraries, without importing them.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { composeBody } from '../../core/snippets/compose.ts'
import { toValidTagName } from '../../core/tags.ts'
import { convertExternalSnippets } from '../../formats/external/import-batch.ts'
import type { ImportPermissions, ExternalFile, ImportNote } from '../../formats/external/reader.ts'
import type { SnippetEntry } from '../../formats/libraries/entry.ts'
import { type Library, createParsedLibrary, EMPTY_MAPPING_NODE } from '../../formats/libraries/parse.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { resolveRealPath, toPosixPath } from '../fs/paths.ts'
import { StatCache } from '../fs/stat-cache.ts'
import { validateProjectDirectory } from '../fs/symlink-policy.ts'
import { type ExternalFormat, FORMAT_DEFINITIONS } from '../import/external-formats.ts'
import { collectImportFiles } from '../import/find-files.ts'
import { type SnippetContent, LazySnippet } from '../libraries/lazy-snippet.ts'
import type { Pausable } from '../pausable.ts'
import { findComponents } from '../skills/find-components.ts'
import { findReservedReason, type SourceLayout } from './reserved-files.ts'
import type { ConfiguredSource, SourceConversion } from './source-types.ts'
import { LIBRARY_FILES, type WorkspacePaths, type Source } from './sources.ts'

/** A command still requires the user's approval before it runs. */
const IN_PLACE_PERMISSIONS: ImportPermissions = { commands: true, files: 'at-send' }

const toErrorDiagnostic = ({ file, line, reason }: ImportNote): Diagnostic => ({
  severity: 'error',
  file,
  line,
  message: reason,
})

function listConversionNotes(format: ExternalFormat, files: readonly ExternalFile[]): ImportNote[] {
  const { snippets, notes } = FORMAT_DEFINITIONS[format].read(files, IN_PLACE_PERMISSIONS)
  return [...notes, ...convertExternalSnippets(snippets).notes]
}

export class ConversionCache {
  private readonly cache = new StatCache<SourceConversion>(200)
  private readonly componentCache = new StatCache<SourceConversion | null>(200)

  /** Returns the conversion of `source`. The object keeps its identity while no file changes. */
  getOrConvert(
    source: Source,
    format: ExternalFormat,
    layout: SourceLayout,
    paths: WorkspacePaths,
  ): Pausable<SourceConversion> {
    const root = source.provenance.isConfinedToProject ? paths.root : undefined
    return this.cache.getOrCompute([format, layout, source.path, root].join('\0'), function* (previousConversion) {
      const { files, notes, readErrors, visitedPaths } = yield* findSourceFiles(
        source.path,
        format,
        layout,
        paths,
        root,
      )
      yield
      const libraries = convertToLibraries(format, files, previousConversion?.libraries ?? [])
      const conversion: SourceConversion = {
        format,
        libraries,
        files: libraries.map(({ file }) => file),
        diagnostics: readErrors.map(toErrorDiagnostic),
        listNotes: () => [
          // The glossary and the rules are loaded separately, so they are not reported as skipped.
          ...notes.filter(({ reason }) => reason.code !== 'import.terms-or-rules'),
          ...listConversionNotes(format, files),
        ],
      }
      return { value: conversion, visitedPaths }
    })
  }

  /** Returns the conversion of the skills and plugins at `path`, or `undefined` if there is nothing to load or report. */
  *getOrConvertComponents(
    { name, pack, declaredFormat, provenance }: Partial<ConfiguredSource> & Pick<Source, 'provenance'>,
    path: string,
    paths: WorkspacePaths,
    skillFiles?: readonly string[],
  ): Pausable<SourceConversion | undefined> {
    const root = provenance.isConfinedToProject ? paths.root : undefined
    const rootName = pack && name
    const key = [declaredFormat, path, root, rootName, skillFiles].join('\0')
    return (
      (yield* this.componentCache.getOrCompute(key, function* () {
        const boundary = root ?? (!skillFiles && existsSync(join(path, '.git')) ? path : undefined)
        const { components, notes, readErrors, visitedPaths } = yield* findComponents(path, {
          boundary: boundary && resolveRealPath(boundary),
          declaredFormat,
          rootName,
          skillFiles,
        })
        if (components.length + notes.length === 0) return { value: null, visitedPaths }
        const conversion: SourceConversion = {
          format: components.every(({ format }) => format === 'claude-code') ? 'claude-code' : 'skill',
          components,
          libraries: components.flatMap((component) => convertToLibraries(component.format, [component], [])),
          files: components.map(({ file }) => file),
          diagnostics: readErrors.map(toErrorDiagnostic),
          listNotes: () => [
            ...notes,
            ...components.flatMap((component) => listConversionNotes(component.format, [component])),
          ],
        }
        return { value: conversion, visitedPaths }
      })) ?? undefined
    )
  }

  clear(): void {
    this.cache.clear()
    this.componentCache.clear()
  }
}

/**
 * Returns an error unless `realPath` is project content that matches `format`. A cloned repository could otherwise
 * expose any file in the project, such as `.env`, as a snippet.
 */
export function validateProjectPrompt(
  realRoot: string,
  realPath: string,
  format: ExternalFormat,
): LocalizedMessage | undefined {
  const matchesFormat = FORMAT_DEFINITIONS[format].filePattern.test(toPosixPath(realPath))
  return (
    validateProjectDirectory(realRoot, realPath, LIBRARY_FILES) ??
    (matchesFormat ? undefined : createMessage('use.other-kind', { tool: format }))
  )
}

/** Reads the files of `format` at `path`. If `root` is set, symlinks must resolve inside it. */
function* findSourceFiles(
  path: string,
  format: ExternalFormat,
  layout: SourceLayout,
  paths: WorkspacePaths,
  root: string | undefined,
) {
  try {
    const {
      files: filesByFormat,
      notes,
      readErrors,
      visitedPaths,
    } = yield* collectImportFiles([path], format, root ? paths : { ...paths, root: path }, {
      skipsComponents: true,
      findSkipReason: (file) => findReservedReason(path, layout, file),
    })
    const realRoot = root && resolveRealPath(root)
    const files: ExternalFile[] = []
    for (const externalFile of filesByFormat.get(format) ?? []) {
      yield
      const { file } = externalFile
      const reason = realRoot && validateProjectPrompt(realRoot, resolveRealPath(file), format)
      if (reason) for (const list of [notes, readErrors]) list.push({ kind: 'skipped', file, name: '', reason })
      else files.push(externalFile)
    }
    return { files, notes, readErrors, visitedPaths }
  } catch (error) {
    if (!(error instanceof StenoError)) throw error
    const reason = 'code' in error.reason ? error.reason : error.reason.message
    const notes: ImportNote[] = [{ kind: 'skipped', file: path, name: '', reason }]
    return { files: [], notes, readErrors: error.code === 'not-found' ? [] : notes, visitedPaths: [path] }
  }
}

/** Returns one library per file. If the format derives tags from file names, the text is converted lazily. */
function convertToLibraries(
  format: ExternalFormat,
  files: readonly ExternalFile[],
  previousLibraries: readonly Library[],
): Library[] {
  const { read, getPromptName } = FORMAT_DEFINITIONS[format]
  if (!getPromptName) {
    const libraries = new Map(files.map(({ file, text }) => [file, createParsedLibrary(file, text, [])]))
    for (const { source, ...entry } of convertExternalSnippets(read(files, IN_PLACE_PERMISSIONS).snippets).entries)
      libraries
        .get(source.file)
        ?.entries.push({ ...entry, line: source.line ?? 1, start: 0, node: EMPTY_MAPPING_NODE } satisfies SnippetEntry)
    return [...libraries.values()]
  }
  const previousByFile = new Map(previousLibraries.map((library) => [library.file, library]))
  return files.map((externalFile) => {
    const { file, text } = externalFile
    const previousLibrary = previousByFile.get(file)
    if (previousLibrary?.source === text) return previousLibrary
    const { name, short: shortName } = getPromptName(externalFile)
    // A file that cannot be converted expands to its raw text. `listNotes` reports the reason.
    const computeContent = (): SnippetContent =>
      convertExternalSnippets(read([externalFile], IN_PLACE_PERMISSIONS).snippets).entries[0] ?? {
        ...EMPTY_CONTENT,
        body: composeBody([text.trim()], String) ?? text,
      }
    return createParsedLibrary(
      file,
      text,
      text.trim() === ''
        ? []
        : [new LazySnippet(toValidTagName(name), shortName && toValidTagName(shortName), text, computeContent)],
    )
  })
}

const EMPTY_CONTENT: SnippetContent = { description: '', body: '', prepend: '', append: '', vars: [] }
