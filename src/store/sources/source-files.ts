// Resolves each entry of a `use` list to library sources, glossary sources, or both.
import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { memoizeByIdentity } from '../../core/memoize.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { createMessage } from '../../i18n/message.ts'
import { isPathInside, resolveRealPath, toPosixPath } from '../fs/paths.ts'
import { validateProjectDirectory } from '../fs/symlink-policy.ts'
import { GLOSSARY_FILES } from '../glossaries/glossaries.ts'
import { detectFormatByPath } from '../import/detect-format.ts'
import { EXTERNAL_FORMATS, type ExternalFormat, FORMAT_DEFINITIONS } from '../import/external-formats.ts'
import { flatMapPausably, type Pausable } from '../pausable.ts'
import { isExternalRulePath } from '../rules/scoped-rule-layout.ts'
import { isSkillFile } from '../skills/layout.ts'
import { type ConfiguredSource, isPerProjectEntry } from './configured-sources.ts'
import type { ConversionCache } from './conversions.ts'
import { resolveGlossaryFileProvenance, resolveSkillProvenance } from './provenance.ts'
import { detectSourceLayout, findReservedReason, type SourceLayout } from './reserved-files.ts'
import {
  type FileKind,
  LIBRARY_FILES,
  listSourceFiles,
  PACK_FILES,
  SOURCE_FILES,
  type WorkspacePaths,
  type Source,
} from './sources.ts'

/** Formats that can be imported, but not loaded through a `use` list. */
export const IMPORT_ONLY_FORMATS: readonly ExternalFormat[] = ['contextive', 'prompts-csv']
const GLOSSARY_FORMATS: readonly ExternalFormat[] = ['glossary', 'term-dict']

export const PROMPT_FORMATS: readonly ExternalFormat[] = EXTERNAL_FORMATS.filter(
  (format) => !['steno', 'skill', ...IMPORT_ONLY_FORMATS, ...GLOSSARY_FORMATS].includes(format),
)

/** Detects a directory's format from its file paths. Content is never read, so an edit cannot change the result. */
const detectDirectoryFormat = memoizeByIdentity((files: string[]) =>
  memoizeByIdentity((otherFiles: string[]): ExternalFormat => {
    for (const file of [...files, ...otherFiles]) {
      const format = detectFormatByPath(toPosixPath(file), PROMPT_FORMATS)
      if (format) return format
    }
    return otherFiles.some((file) => detectFormatByPath(toPosixPath(file), ['skill'])) ? 'skill' : 'steno'
  }),
)

/** Detects the tool whose directory, such as `.claude/commands`, is beside the `glossary` directory in `path`. */
function detectFormatBesideGlossary(path: string, paths: WorkspacePaths): ExternalFormat | undefined {
  if (!existsSync(join(path, 'glossary'))) return undefined
  return PROMPT_FORMATS.find((format) =>
    FORMAT_DEFINITIONS[format]
      .listDefaultPaths({ ...paths, root: path })
      .some((directory) => isPathInside(path, directory) && existsSync(directory)),
  )
}

/** The result for each listing. A listing keeps its identity until its directory changes. */
const reservedFileCache = new WeakMap<string[], Pick<Source, 'files' | 'otherFiles'>>()

/** Moves the documentation of a pack or a repository from `files` to `otherFiles`. */
function excludeReservedFiles(source: Source, layout: SourceLayout): Source {
  const { path, files, otherFiles } = source
  if (layout === 'directory' || !otherFiles) return source
  let listing = reservedFileCache.get(files)
  if (!listing) {
    const { prompt = [], reserved = [] } = Object.groupBy(files, (file) =>
      findReservedReason(path, layout, file) ? 'reserved' : 'prompt',
    )
    reservedFileCache.set(files, (listing = { files: prompt, otherFiles: [...otherFiles, ...reserved] }))
  }
  return { ...source, ...listing }
}

/**
 * Lists the files at `path`. If a project's `path` resolves outside the project, it adds a diagnostic and lists
 * nothing.
 */
export function inspectConfiguredSource(
  configuredSource: ConfiguredSource,
  path: string,
  fileKind: FileKind,
  paths: WorkspacePaths,
  diagnostics: Diagnostic[],
): Source[] {
  const { provenance, pack } = configuredSource
  if (
    provenance.isConfinedToProject &&
    validateProjectDirectory(resolveRealPath(paths.root), resolveRealPath(path), fileKind)
  ) {
    diagnostics.push({
      severity: 'error',
      file: configuredSource.settingsFile,
      message: createMessage('use.outside-project', { name: configuredSource.name }),
    })
    return []
  }
  const recursionMode = provenance.isSelectedByProject ? 'skip-symlinks' : 'follow-symlinks'
  return listSourceFiles(() => path, recursionMode, fileKind, diagnostics).map((listing) => {
    const isGlossaryFile = fileKind === GLOSSARY_FILES && !pack && listing.kind === 'file'
    return {
      ...listing,
      configuredSource,
      provenance: isGlossaryFile ? resolveGlossaryFileProvenance(provenance, path, paths) : provenance,
    }
  })
}

const detectGlossaryFormat = ({ declaredFormat, path = '' }: ConfiguredSource): ExternalFormat | undefined =>
  declaredFormat
    ? GLOSSARY_FORMATS.find((format) => format === declaredFormat)
    : /\.md$/i.test(path)
      ? detectFormatByPath(toPosixPath(path), GLOSSARY_FORMATS)
      : undefined

export function reportMissingSource({ configuredSource, kind }: Source, diagnostics: Diagnostic[]): void {
  // A relative path in the user's list is optional in each project.
  if (configuredSource && kind === 'missing' && !isPerProjectEntry(configuredSource))
    diagnostics.push({
      severity: 'error',
      file: configuredSource.settingsFile,
      message: createMessage('use.missing', { name: configuredSource.name }),
    })
}

export function* resolveLibrarySources(
  configuredSource: ConfiguredSource,
  paths: WorkspacePaths,
  conversions: ConversionCache,
  diagnostics: Diagnostic[],
): Pausable<Source[]> {
  if (configuredSource.path === undefined || detectGlossaryFormat(configuredSource)) return []
  if (isExternalRulePath(configuredSource.path)) return []
  if (configuredSource.declaredFormat && IMPORT_ONLY_FORMATS.includes(configuredSource.declaredFormat)) {
    diagnostics.push({
      severity: 'error',
      file: configuredSource.settingsFile,
      message: createMessage('use.import-only', { name: configuredSource.name }),
    })
    return []
  }
  const isExternal = configuredSource.declaredFormat !== undefined && configuredSource.declaredFormat !== 'steno'
  const listingDiagnostics: Diagnostic[] = []
  const fileKind = isExternal ? NO_FILES : configuredSource.pack ? PACK_FILES : SOURCE_FILES
  const listedSources = inspectConfiguredSource(
    configuredSource,
    configuredSource.path,
    fileKind,
    paths,
    listingDiagnostics,
  )
  const sources = yield* flatMapPausably(listedSources, function* (listedSource): Pausable<Source[]> {
    const layout = detectSourceLayout(listedSource.path, configuredSource.pack !== undefined)
    const source = excludeReservedFiles(listedSource, layout)
    reportMissingSource(source, diagnostics)
    const { kind, files, otherFiles } = source
    if (kind === 'file' && isSkillFile(dirname(source.path), basename(source.path))) return [{ ...source, files: [] }]
    const format =
      configuredSource.declaredFormat ??
      (otherFiles && files.length === 0 ? detectFormatBesideGlossary(source.path, paths) : undefined) ??
      (otherFiles
        ? detectDirectoryFormat(files)(otherFiles)
        : detectFormatByPath(toPosixPath(source.path), PROMPT_FORMATS)) ??
      'steno'
    if (kind === 'missing' || format === 'steno') return [source]
    listingDiagnostics.length = 0
    const conversion = yield* conversions.getOrConvert(source, format, layout, paths)
    diagnostics.push(...conversion.diagnostics)
    return [{ ...source, files: conversion.files, otherFiles: [], conversion }]
  })
  diagnostics.push(...listingDiagnostics)
  if (sources.length === 0) return []
  return [...sources, ...(yield* resolveComponentSources(configuredSource, paths, conversions, diagnostics))]
}

/** Returns a source with the skills and the plugin commands of `configuredSource`, if it has any. */
export function* resolveComponentSources(
  configuredSource: ConfiguredSource,
  paths: WorkspacePaths,
  conversions: ConversionCache,
  diagnostics: Diagnostic[],
): Pausable<Source[]> {
  const { name, path, provenance, settingsFile, lacksFileModes } = configuredSource
  if (path === undefined || detectGlossaryFormat(configuredSource) || isExternalRulePath(path)) return []
  const conversion = yield* conversions.getOrConvertComponents(configuredSource, path, paths)
  if (!conversion) return []
  diagnostics.push(...conversion.diagnostics)
  if (lacksFileModes && conversion.files.length > 0)
    diagnostics.push({
      severity: 'warning',
      file: settingsFile,
      message: createMessage('skill.no-file-modes', { name }),
    })
  return [
    { path, provenance, configuredSource, conversion, fileKind: NO_FILES, kind: 'folder', files: conversion.files },
  ]
}

/** Splits a Steno directory into a source with its libraries and, if its subdirectories have skills, one with those. */
export function* splitSkillSource(
  source: Source,
  paths: WorkspacePaths,
  conversions: ConversionCache,
  diagnostics: Diagnostic[],
): Pausable<Source[]> {
  const { path, kind } = source
  const { skillFiles, files = [] } = groupSkillFiles(source.files, path)
  if (kind !== 'folder' || !skillFiles) return [source]
  const provenance = resolveSkillProvenance(source.provenance)
  const conversion = yield* conversions.getOrConvertComponents({ provenance }, path, paths, skillFiles)
  if (!conversion) return [{ ...source, files }]
  diagnostics.push(...conversion.diagnostics)
  return [
    { ...source, files },
    { path, provenance, conversion, fileKind: NO_FILES, kind, files: conversion.files },
  ]
}

const groupSkillFiles = (files: string[], rootDirectory: string) =>
  Object.groupBy(files, (file) =>
    /skill\.md$/i.test(file) && dirname(file) !== rootDirectory && isSkillFile(dirname(file), basename(file))
      ? 'skillFiles'
      : 'files',
  )

/** Selects no files. An external directory is listed by the rules of its format. */
const NO_FILES: FileKind = { ...LIBRARY_FILES, id: 'none', accepts: () => false, isRecursive: undefined }

export function resolveGlossarySources(
  configuredSource: ConfiguredSource,
  paths: WorkspacePaths,
  diagnostics: Diagnostic[],
): Source[] {
  const { path } = configuredSource
  if (path === undefined || (isExternalRulePath(path) && !configuredSource.declaredFormat)) return []
  if (!detectGlossaryFormat(configuredSource)) {
    // `resolveLibrarySources` reports an invalid path, so the diagnostics are discarded here.
    const sources = inspectConfiguredSource(configuredSource, join(path, 'glossary'), GLOSSARY_FILES, paths, [])
    return sources.filter(({ kind }) => kind === 'folder')
  }
  return inspectConfiguredSource(configuredSource, path, GLOSSARY_FILES, paths, diagnostics).flatMap((source) => {
    reportMissingSource(source, diagnostics)
    return source.kind === 'folder'
      ? [
          source,
          ...inspectConfiguredSource(configuredSource, join(path, 'domains'), GLOSSARY_FILES, paths, diagnostics),
        ]
      : source
  })
}
