import { homedir } from 'node:os'
import { join, relative } from 'node:path'
import type { Term } from '../../core/glossaries/terms.ts'
import { toValidTagName, normalizeTag } from '../../core/tags.ts'
import { isComponentFile } from '../../formats/external/component.ts'
import type { ExternalFile, ExternalGlossary, ExternalSnippet, ImportNote } from '../../formats/external/reader.ts'
import type { Glossary } from '../../formats/glossaries/glossary.ts'
import { parseGlossary } from '../../formats/glossaries/parse.ts'
import { findSnippetEntry, appendSnippets, removeSnippetEntry, updateSnippets } from '../../formats/libraries/edit.ts'
import type { Library } from '../../formats/libraries/parse.ts'
import { PER_FILE_LIMITS } from '../../formats/limits.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { readTextIfExists, statIfExists } from '../../store/fs/files.ts'
import { isPathInside, getProjectStenoDirectory, toPosixPath } from '../../store/fs/paths.ts'
import { hashText } from '../../store/hash.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import { type ExternalFormat, FORMAT_DEFINITIONS } from '../../store/import/external-formats.ts'
import type { ImportFiles } from '../../store/import/find-files.ts'
import { buildCatalog } from '../../store/libraries/catalog.ts'
import { DIRECTORY_SOURCE_ID, isPersonalDirectory } from '../../store/sources/provenance.ts'
import { LIBRARY_FILES, type Source, createFileSource } from '../../store/sources/sources.ts'
import { ImportRecordStore } from '../../store/state/imports.ts'
import { describeLoadedTerms } from '../glossaries/loaded-terms.ts'
import { createGlossaryResolver, resolvePersonalGlossaryPath } from '../glossaries/target.ts'
import { applyChange } from '../history/change.ts'
import { listDeclaredApprovals } from '../live/approval.ts'
import type { RequestContext } from '../request-context.ts'
import { createLibraryParser, type LibraryTransform } from '../snippets/library-edits.ts'
import { isLibraryReference, createLibraryResolver, resolveLibraryPath } from '../snippets/target.ts'
import { resolveSaveTarget } from '../target.ts'
import type { Workspace } from '../workspace.ts'
import { type ListedCommand, type ParsedImportSource, parseImportSource } from './commands.ts'
import { TermImportTracker } from './previous-terms.ts'
import { planSnippets, type SnippetImportPlan } from './snippets.ts'
import { planTerms } from './terms.ts'

export interface ImportOptions {
  library?: string | undefined
  project?: boolean | undefined
  /** Imports project-level commands and glossaries into the personal directory too. */
  personal?: boolean | undefined
  dryRun?: boolean | undefined
  allowCommands?: boolean | undefined
}

export interface ImportResult {
  dryRun: boolean
  files: { file: string; kind: 'snippet' | 'term'; added: number; updated: number }[]
  /** Number of entries that were already imported. */
  known: number
  /** Number of entries that differ from their source and are left unchanged. */
  kept: number
  report: ImportNote[]
  notes: LocalizedMessage[]
  /** The commands in the source files. They are converted to vars only if `commandsAllowed` is set. */
  commands: ListedCommand[]
  commandsAllowed: boolean
}

/** Accumulates the pending writes of one import, source by source. */
class ImportPlan {
  readonly result: ImportResult
  readonly texts = new Map<string, { before: string | undefined; after: string | undefined }>()
  /** The snippets imported into project libraries, whose commands require approval. */
  projectSnippets: ExternalSnippet[] = []
  readonly records: ImportRecordStore
  /** The import records to save after the files are written. */
  pendingRecords: SnippetImportPlan['records'] = []
  /** The terms that this import adds. */
  newTerms: Term[] = []
  private readonly libraries = new Map<string, Library>()
  /** For each glossary ID, the number of suffixes allocated and the files by bindings key. */
  private readonly numberedGlossaries = new Map<string, { count: number; files: Map<string, string> }>()
  private readonly workspace: Workspace
  private readonly options: ImportOptions

  constructor(workspace: Workspace, options: ImportOptions) {
    this.workspace = workspace
    this.options = options
    this.records = new ImportRecordStore(workspace.paths.home)
    const { dryRun = false, allowCommands = false } = options
    this.result = {
      dryRun,
      files: [],
      known: 0,
      kept: 0,
      report: [],
      notes: [],
      commands: [],
      commandsAllowed: allowCommands,
    }
  }

  addSnippets(format: ExternalFormat, parsedSource: ParsedImportSource, isProject: boolean | undefined): void {
    const { workspace, records, result } = this
    const targetFile = this.resolveLibraryPath(format, isProject)
    this.loadLibrary(targetFile)
    // Exclude configured sources that are being imported, so that their tags do not conflict with the copies.
    const sourceFiles = new Set(parsedSource.snippets.map(({ file }) => file))
    const otherLibraries = workspace.catalog.libraries
      .filter(
        ({ file, parentSource }) =>
          !this.libraries.has(file) && !(parentSource.configuredSource && sourceFiles.has(file)),
      )
      .map((value) => ({ value, parentSource: value.parentSource }))
    const changedLibraries = [...this.libraries.values()].map((value) => ({
      value,
      parentSource: this.getSource(value.file),
    }))
    const catalog = buildCatalog([...otherLibraries, ...changedLibraries], [])
    const plan = planSnippets(parsedSource, { format, targetFile, catalog, records }, result.report)
    result.known += plan.unchangedCount
    result.kept += plan.skippedCount
    this.pendingRecords = this.pendingRecords.concat(plan.records)
    const updatedFiles = new Set(plan.updates.map(({ library }) => library))
    if ([targetFile, ...updatedFiles].some((file) => this.getSource(file).provenance.owner === 'project'))
      this.projectSnippets = this.projectSnippets.concat(parsedSource.snippets)

    for (const file of updatedFiles) {
      const entriesByTag = new Map(this.loadLibrary(file).entries.map((entry) => [entry.tag, entry]))
      const updates = plan.updates.flatMap(({ library, change }) => {
        const existingEntry = library === file && entriesByTag.get(change.tag)
        return existingEntry ? [[existingEntry, change] as const] : []
      })
      this.editLibrary(file, (library, parseText) => updateSnippets(library, updates, parseText)).updated +=
        updates.length
    }
    if (plan.entries.length === 0) return
    const [entryCount, maxEntryCount] = [
      this.loadLibrary(targetFile).entries.length + plan.entries.length,
      PER_FILE_LIMITS.entries,
    ]
    if (entryCount > maxEntryCount)
      throw new StenoError(
        'refused',
        createMessage('import.library-full', { file: targetFile, count: entryCount, max: maxEntryCount }),
      )
    // Tags are unique within a file, so a conflicting starter in `targetFile` is removed.
    const tags = new Set(plan.entries.map(({ tag }) => normalizeTag(tag)))
    for (const { tag, isStarter, library: entryLibrary } of catalog.entries) {
      const starter =
        isStarter &&
        entryLibrary.file === targetFile &&
        tags.has(normalizeTag(tag)) &&
        findSnippetEntry(this.loadLibrary(targetFile), tag)
      if (starter) this.editLibrary(targetFile, (library, parseText) => removeSnippetEntry(library, starter, parseText))
    }
    this.editLibrary(targetFile, (library, parseText) => appendSnippets(library, plan.entries, parseText)).added +=
      plan.entries.length
  }

  /** Returns a predicate for files in a project-level directory of `format`. These default to the project scope. */
  createProjectFileFilter(format: ExternalFormat): (file: ExternalFile) => boolean {
    const { paths } = this.workspace
    const { library, project: isProject, personal: isPersonal } = this.options
    const isHome = isPersonalDirectory(getProjectStenoDirectory(paths.root), paths)
    if (
      library ||
      isProject ||
      isPersonal ||
      isHome ||
      !(FORMAT_DEFINITIONS[format].getPromptName || format === 'opencode')
    )
      return () => false
    const userDirectories = new Set(FORMAT_DEFINITIONS[format].listDefaultPaths({ ...paths, root: homedir() }))
    const projectSourceDirectories = paths.directories
      .flatMap((root) => FORMAT_DEFINITIONS[format].listDefaultPaths({ ...paths, root }))
      .filter((directory) => !userDirectories.has(directory))
    return ({ file }) => projectSourceDirectories.some((directory) => isPathInside(directory, file))
  }

  private getSource(file: string): Source {
    const { catalog, paths } = this.workspace
    return (
      catalog.libraries.find((library) => library.file === file)?.parentSource ??
      createFileSource(file, LIBRARY_FILES, paths)
    )
  }

  /** Returns the library `file` with the staged edits applied. */
  private loadLibrary(file: string): Library {
    const library =
      this.libraries.get(file) ?? createLibraryParser(this.workspace, file)(this.loadTexts(file).after ?? '')
    this.libraries.set(file, library)
    return library
  }

  private editLibrary(file: string, transform: LibraryTransform) {
    const parseText = createLibraryParser(this.workspace, file)
    const text = transform(this.loadLibrary(file), parseText)
    this.libraries.set(file, parseText(text))
    return this.stageText(file, 'snippet', text)
  }

  addGlossary(format: ExternalFormat, source: ExternalGlossary): void {
    const { library } = this.options
    const { glossaries, paths } = this.workspace
    // A repository's terms do not apply to the user's other projects.
    const isRepositoryGlossary =
      format === 'glossary' &&
      !library &&
      !this.options.personal &&
      isPathInside(paths.root, source.file) &&
      statIfExists(join(paths.root, '.git')) !== undefined
    const isProject = this.options.project || isRepositoryGlossary
    const baseId = toValidTagName(source.id, 'imported')
    // `readme` and `general` are reserved names in a glossary directory.
    const isReserved = /^readme\b/i.test(baseId) || (source.text === undefined && baseId.toLowerCase() === 'general')
    const id = isReserved ? `imported-${baseId}` : baseId
    const file =
      library || isProject || id === 'general'
        ? this.resolveNamedGlossaryPath(library || id, isProject)
        : this.allocateGlossaryPath(id, source)
    const { after: pendingText } = this.loadTexts(file)
    // The location of a project glossary determines its scope, so it needs no bindings.
    const boundSource = isProject && source.text === undefined ? { ...source, workspaces: [] } : source
    const targetGlossary = parseGlossary(pendingText ?? '', file)
    if (pendingText !== undefined && !hasSameBindings(targetGlossary, boundSource) && !isProject)
      this.result.report.push({
        kind: 'changed',
        file: source.file,
        name: '',
        reason: createMessage('import.applies-with', { file }),
      })
    const hasOverlappingScope = (other: Glossary): boolean =>
      other.file !== file &&
      (other.workspaces.length === 0 || boundSource.workspaces.length === 0 || hasSameBindings(other, boundSource))
    const tracker = new TermImportTracker(targetGlossary, this.records.listForLibrary(file))
    const destination = {
      existingGlossary: targetGlossary,
      text: pendingText,
      tracker,
      overlappingGlossaries: glossaries.all.filter(hasOverlappingScope),
    }
    const {
      text = '',
      addedCount,
      updatedCount,
      unchangedCount,
      skippedCount,
    } = planTerms(boundSource, destination, this.result.report)
    this.result.known += unchangedCount
    this.result.kept += skippedCount
    const updatedGlossary = addedCount + updatedCount > 0 ? parseGlossary(text, file) : targetGlossary
    if (updatedGlossary.terms.length !== targetGlossary.terms.length + addedCount)
      throw new StenoError('refused', createMessage('import.terms-not-read-back', { source: source.file, file }))
    for (const record of tracker.createRecords(updatedGlossary, format))
      this.pendingRecords.push({ ...record, library: file })
    if (updatedGlossary === targetGlossary) return
    this.newTerms = this.newTerms.concat(updatedGlossary.terms.slice(targetGlossary.terms.length))
    const row = this.stageText(file, 'term', text)
    row.added += addedCount
    row.updated += updatedCount
  }

  private resolveLibraryPath(format: ExternalFormat, isProject: boolean | undefined): string {
    const { workspace } = this
    const { library } = this.options
    if (library && isLibraryReference(workspace, library))
      return resolveSaveTarget(createLibraryResolver(workspace), { name: '', file: library, project: isProject })
    return resolveLibraryPath(workspace, library || format, isProject)
  }

  private resolveNamedGlossaryPath(name: string, isProject = false): string {
    const { library } = this.options
    return library || isProject
      ? resolveSaveTarget(createGlossaryResolver(this.workspace), { name: '', file: name, project: isProject })
      : resolvePersonalGlossaryPath(this.workspace, name)
  }

  /** Returns the glossary path for `source`. Sources with the same `id` but different bindings get numbered files. */
  private allocateGlossaryPath(id: string, source: ExternalGlossary): string {
    const numbering = this.numberedGlossaries.get(id) ?? { count: 0, files: new Map<string, string>() }
    this.numberedGlossaries.set(id, numbering)
    const requestedBindings = source.workspaces.join('\n')
    for (;;) {
      const existingFile = numbering.files.get(requestedBindings)
      if (existingFile !== undefined) return existingFile
      const file = this.resolveNamedGlossaryPath(++numbering.count > 1 ? `${id}-${numbering.count}` : id)
      const { after: pendingText } = this.loadTexts(file)
      numbering.files.set(
        pendingText === undefined ? requestedBindings : getBindingsKey(parseGlossary(pendingText, file)),
        file,
      )
    }
  }

  private loadTexts(file: string) {
    const cachedTexts = this.texts.get(file)
    if (cachedTexts) return cachedTexts
    const originalText = readTextIfExists(file)
    const texts = { before: originalText, after: originalText }
    this.texts.set(file, texts)
    return texts
  }

  /** Stages `text` as the new content of `file`, and returns the file's row in `result.files`. */
  private stageText(file: string, kind: 'snippet' | 'term', text: string): ImportResult['files'][number] {
    this.loadTexts(file).after = text
    const { files } = this.result
    const row = files.find((candidate) => candidate.file === file) ?? { file, kind, added: 0, updated: 0 }
    if (!files.includes(row)) files.push(row)
    return row
  }
}

const getBindingsKey = ({ workspaces }: Glossary): string => workspaces.map(({ value }) => value).join('\n')

function hasSameBindings(glossary: Glossary, source: ExternalGlossary): boolean {
  return getBindingsKey(glossary) === source.workspaces.join('\n')
}

/** Merges `glossaries` into one whose scope is the union of their scopes. */
function mergeGlossaries(glossaries: ExternalGlossary[]): ExternalGlossary[] {
  const [first, second] = glossaries
  if (!first || !second) return glossaries
  const isUnbound = glossaries.some(({ workspaces }) => workspaces.length === 0)
  const workspaces = isUnbound ? [] : [...new Set(glossaries.flatMap((glossary) => glossary.workspaces))]
  return [{ file: first.file, id: first.id, title: '', workspaces, terms: glossaries.flatMap(({ terms }) => terms) }]
}

/** Makes the directories of a skill or a plugin relative to `root`, because a project's library is shared. */
function relativizeDirectories(file: ExternalFile, root: string): ExternalFile {
  if (!isComponentFile(file)) return file
  const [skillDirectory, pluginRoot] = [file.skillDirectory, file.pluginRoot].map((directory) =>
    directory && isPathInside(root, directory) ? toPosixPath(relative(root, directory)) || '.' : directory,
  )
  return Object.assign({}, file, { skillDirectory, pluginRoot })
}

/** Imports `files` as a single undoable change. */
export async function importFiles(
  workspace: Workspace,
  { files, notes }: ImportFiles,
  options: ImportOptions,
  context: RequestContext,
): Promise<ImportResult> {
  if (options.project && options.personal) throw new StenoError('usage', createMessage('import.project-or-personal'))
  const plan = new ImportPlan(workspace, options)
  const { result } = plan
  result.report = [...notes]
  const groups = [...files].flatMap(([format, formatFiles]) => {
    const isProjectFile = plan.createProjectFileFilter(format)
    return [
      { format, groupFiles: formatFiles.filter((file) => !isProjectFile(file)), isProject: options.project },
      { format, groupFiles: formatFiles.filter(isProjectFile), isProject: true },
    ]
  })
  for (const { format, groupFiles, isProject } of groups) {
    const { root } = workspace.paths
    const sourceFiles = isProject ? groupFiles.map((file) => relativizeDirectories(file, root)) : groupFiles
    const parsedSource = await parseImportSource(format, sourceFiles, root, result.commandsAllowed)
    result.commands = result.commands.concat(parsedSource.commands)
    for (const note of parsedSource.notes) result.report.push(note)
    if (parsedSource.snippets.length > 0) plan.addSnippets(format, parsedSource, isProject)
    for (const glossary of options.library ? mergeGlossaries(parsedSource.glossaries) : parsedSource.glossaries)
      plan.addGlossary(format, glossary)
  }
  result.notes = describeLoadedTerms(plan.newTerms)
  const edits = result.files.map(({ file, kind }): FileEdit => {
    const { before: originalText = '', after: pendingText } = plan.texts.get(file) ?? {}
    return {
      file,
      kind: kind === 'term' ? 'glossary' : 'library',
      version: hashText(originalText),
      edit: () => pendingText,
    }
  })
  if (!result.dryRun && edits.length > 0)
    await applyChange(workspace, context, {
      summary: createMessage('did.import', { tools: [...files.keys()].join(', ') }),
      edits,
    })
  if (!result.dryRun) {
    await plan.records.saveRecords(plan.pendingRecords)
    // Without `allowCommands`, these snippets have no commands and read only files verified as attachable.
    await workspace.approvalPolicy.grantForSource(
      { owner: 'project', sourceId: DIRECTORY_SOURCE_ID },
      listDeclaredApprovals(plan.projectSnippets),
    )
  }
  result.report.sort((a, b) => (a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : a.file < b.file ? -1 : 1))
  return result
}
