import { homedir } from 'node:os'
import { isAbsolute, join, relative, resolve, sep } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { stripTagPrefix, normalizeTag } from '../../core/tags.ts'
import type { ImportNote } from '../../formats/external/reader.ts'
import { validateTagOrAlias } from '../../formats/libraries/names.ts'
import {
  isLocalPackUrl,
  type PackAddress,
  parsePackAddress,
  redactSourceCredentials,
} from '../../formats/packs/address.ts'
import { normalizePackSectionName } from '../../formats/rules/pack-section.ts'
import { resolveConfig, type SourceConfigEntry } from '../../formats/settings/config.ts'
import { parseSettings, updateSettingsText } from '../../formats/settings/settings.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { statIfExists } from '../../store/fs/files.ts'
import {
  expandTilde,
  isPathInside,
  getPersonalDirectory,
  getProjectStenoDirectory,
  resolveRealPath,
  getPersonalSettingsFile,
} from '../../store/fs/paths.ts'
import { isProjectContent } from '../../store/fs/symlink-policy.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import { EXTERNAL_FORMATS, type ExternalFormat } from '../../store/import/external-formats.ts'
import { getQualifiedName } from '../../store/libraries/groups.ts'
import { hasLibraryEntries } from '../../store/skills/layout.ts'
import { getDefaultSourceName, getEntrySource, type ConfiguredSource } from '../../store/sources/configured-sources.ts'
import { validateProjectPrompt } from '../../store/sources/conversions.ts'
import type { Approval } from '../../store/state/approvals.ts'
import { describeLoadedTerms, describeSkippedLines } from '../glossaries/loaded-terms.ts'
import { applyChange } from '../history/change.ts'
import type { Operation } from '../operation.ts'
import { fetchPackForUse, createPackRemovalEdits, type UpdateApproval } from '../packs/lock.ts'
import {
  readPackRules,
  describeRemainingPackRules,
  hasPendingPackRules,
  createSectionRemovalEdits,
} from '../packs/rules.ts'
import { createApprovedLockEdit } from '../packs/update.ts'
import type { RequestContext } from '../request-context.ts'
import { resolveProjectPath } from '../target.ts'
import { toSourceReference } from '../trust/source-trust.ts'
import type { Workspace } from '../workspace.ts'
import { resolveFormatOverride } from './detect-format.ts'
import {
  listSourceSnippets,
  listPendingApprovals,
  isFromConfiguredSource,
  toListedSource,
  type ListedSource,
} from './list.ts'
import { describeOverlappingSources, listSourceNotes } from './report.ts'

export interface UseSourceInput {
  source: string
  project?: boolean | undefined
  name?: string | undefined
  from?: ExternalFormat | undefined
  allowCommands?: boolean | undefined
  /** Approves the update of a pack that is in use with another ref. */
  approval?: UpdateApproval
}

export interface UseSourceResult {
  source: ListedSource
  /** The settings file that lists the source. */
  file: string
  changed: boolean
  /** An example tag from the source. */
  example: string | undefined
  report: ImportNote[]
  /** The approvals that were granted if `commandsAllowed` is true, otherwise the pending ones. */
  commands: Approval[]
  commandsAllowed: boolean
  notes: LocalizedMessage[]
}

/**
 * Creates an edit of the `use` list in `file`. The personal list overrides the one in dsh's config, so it is
 * initialized from that list.
 */
function createSourceListEdit(
  { runtime }: Workspace,
  file: string,
  update: (entries: SourceConfigEntry[]) => SourceConfigEntry[],
): FileEdit {
  const baseEntries = file === getPersonalSettingsFile(runtime.home) ? runtime.baseConfig.use : []
  const edit = (text: string | undefined): string | undefined => {
    const { values, diagnostics } = parseSettings(text ?? '', file)
    const diagnostic = diagnostics.find(({ severity }) => severity === 'error')
    if (diagnostic) throw new StenoError('config', diagnostic)
    const updatedEntries = update('use' in values ? resolveConfig({ use: values['use'] }).use : baseEntries)
    return updateSettingsText(
      text,
      file,
      ['use'],
      updatedEntries.length > 0 || baseEntries.length > 0 ? updatedEntries : undefined,
    )
  }
  return { file, kind: 'settings', edit, isEmpty: (text) => text.replace(/\s/g, '') === '{}' }
}

/** Converts `path` to its `use` list form: relative to the project root, or to `~`. */
function toSettingsPath({ paths }: Workspace, path: string, isProject: boolean): string {
  const toRelativePosixPath = (from: string, to: string): string => relative(from, to).split(sep).join('/')
  if (isProject) return toRelativePosixPath(resolveRealPath(paths.root), resolveRealPath(path)) || '.'
  return isPathInside(homedir(), path) ? `~/${toRelativePosixPath(homedir(), path)}` : path
}

/**
 * Converts a pack address to its `use` list form. A relative path in `input` is resolved against the working directory,
 * unlike one in a list.
 */
function toSettingsPackSource(workspace: Workspace, input: string, isProject: boolean): string {
  const url = parsePackAddress(input)?.url
  if (url === undefined || !isLocalPackUrl(url) || isAbsolute(expandTilde(url))) return input
  return (
    toSettingsPath(workspace, resolve(workspace.paths.cwd, url), isProject) + input.slice(url.length).replace(/^\//, '')
  )
}

/** Resolves `input` to an absolute `path` and its `use` list form, `source`. */
function resolveLocalSource(workspace: Workspace, input: string, isProject: boolean): { path: string; source: string } {
  const { paths } = workspace
  const requestedPath = resolve(paths.cwd, expandTilde(input))
  if (!statIfExists(requestedPath))
    throw new StenoError('not-found', createMessage('import.missing-path', { path: requestedPath }))
  const path = statIfExists(getProjectStenoDirectory(requestedPath))?.isDirectory()
    ? getProjectStenoDirectory(requestedPath)
    : requestedPath
  const stenoDirectories = [getPersonalDirectory(paths.home), ...paths.directories.map(getProjectStenoDirectory)]
  if (stenoDirectories.some((directory) => isPathInside(resolveRealPath(directory), resolveRealPath(path))))
    throw new StenoError('refused', createMessage('use.already-read', { path }))
  if (isProject && !isProjectContent(resolveRealPath(paths.root), resolveRealPath(path)))
    throw new StenoError('refused', createMessage('use.not-in-project', { path }))
  return { path, source: toSettingsPath(workspace, path, isProject) }
}

/**
 * Returns a unique name based on `requestedName`. An external tool's project and home directories have the same default
 * name.
 */
function findAvailableName(
  requestedName: string,
  otherSources: readonly ConfiguredSource[],
  isProject: boolean,
): string {
  const existingNames = new Set(otherSources.map(({ name }) => normalizeTag(name)))
  const names = [
    requestedName,
    `${isProject ? 'project' : 'my'}-${requestedName}`,
    ...otherSources.map((_, index) => `${requestedName}-${index + 2}`),
  ]
  return names.find((name) => !existingNames.has(normalizeTag(name))) ?? requestedName
}

/** Adds a source to a `use` list, or updates its entry. A pack is fetched and pinned. */
export const useSource: Operation<UseSourceInput, UseSourceResult> = {
  input: z.object({
    source: z.string().min(1).max(2000).required(),
    project: z.boolean(),
    name: z.string(),
    from: z.union(EXTERNAL_FORMATS),
    allowCommands: z.boolean(),
    approval: z.union([z.const(true), z.string()]),
  }),
  async run(workspace, input, context) {
    const { paths, configuredSources } = workspace
    const { project: isProject = false, allowCommands = false } = input
    const nameError = input.name === undefined ? undefined : validateTagOrAlias(input.name, 'tag')
    if (nameError) throw new StenoError('usage', createMessage('use.bad-name', { name: input.name ?? '' }))

    const reference = input.source.trim()
    const namedSource = configuredSources.find(
      ({ name }) => name === reference && !statIfExists(resolve(paths.cwd, reference)),
    )
    // With `project`, the name of a personal source creates a new entry in the project's list.
    const knownSource = isProject && namedSource?.scope === 'personal' ? undefined : namedSource
    if (knownSource && !input.name && !input.from)
      return createUseSourceResult(workspace, knownSource, { changed: false, allowCommands })
    if (knownSource?.pack && !knownSource.provenance.isTrusted)
      throw new StenoError('refused', createMessage('sync.untrusted'))
    const file =
      knownSource?.settingsFile ??
      (isProject ? resolveProjectPath(workspace, 'settings.json') : getPersonalSettingsFile(paths.home))
    const requestedSource = namedSource?.source ?? toSettingsPackSource(workspace, reference, isProject)
    const pack = parsePackAddress(requestedSource)
    const { approval } = input
    const lockedPack =
      pack && (await fetchPackForUse(workspace, { settingsFile: file, source: requestedSource }, approval, context))
    const knownPath = lockedPack?.directory ?? knownSource?.path
    const { path, source } = knownPath
      ? { path: knownPath, source: requestedSource }
      : resolveLocalSource(workspace, requestedSource, isProject)
    const isSameSource = (configuredSource: ConfiguredSource): boolean =>
      configuredSource.settingsFile === file &&
      (pack
        ? configuredSource.pack?.url === pack.url && configuredSource.pack.folder === pack.folder
        : configuredSource.path !== undefined && resolveRealPath(configuredSource.path) === resolveRealPath(path))
    const existingSource = configuredSources.find(isSameSource)
    const format = resolveFormatOverride(workspace, path, input.from ?? (existingSource ?? namedSource)?.declaredFormat)
    const isProjectFile = isProject && format && statIfExists(path)?.isFile()
    const reason = isProjectFile && validateProjectPrompt(resolveRealPath(paths.root), resolveRealPath(path), format)
    if (reason) throw new FileError(path, undefined, reason)
    assertSourceNotEmpty(
      workspace.isolateSource(path, format),
      pack ? redactSourceCredentials(requestedSource) : path,
      pack,
    )

    const otherSources = configuredSources.filter((configuredSource) => configuredSource !== existingSource)
    const name =
      input.name ?? existingSource?.name ?? findAvailableName(getDefaultSourceName(source), otherSources, isProject)
    if (otherSources.some((configuredSource) => configuredSource.name === input.name))
      throw new StenoError('refused', createMessage('use.name-taken', { name }))
    const overrides = { ...(name !== getDefaultSourceName(source) && { name }), ...(format && { from: format }) }
    const entry = Object.keys(overrides).length > 0 ? { source, ...overrides } : source
    const listEdit = createSourceListEdit(workspace, file, (entries) => {
      const index = entries.findIndex((candidate) => getEntrySource(candidate) === (existingSource?.source ?? source))
      return index < 0 ? [...entries, entry] : entries.with(index, entry)
    })
    const lockFileEdit =
      lockedPack && (await createApprovedLockEdit(workspace, lockedPack, { format, existingSource, approval }, context))
    // A pack's rule section is keyed by its name, so a rename would orphan the old section.
    const renamedSource =
      existingSource?.pack && normalizePackSectionName(existingSource.name) !== normalizePackSectionName(name)
        ? existingSource
        : undefined
    const edits = [
      listEdit,
      ...(lockFileEdit ? [lockFileEdit] : []),
      ...(renamedSource ? await createSectionRemovalEdits(workspace, renamedSource, context) : []),
    ]
    const { changed: hasChanged } = await applyChange(workspace, context, {
      summary: createMessage('did.use', { name }),
      edits,
    })
    if (isProject && !knownSource && !workspace.trust.isTrusted)
      await workspace.trust.grantSource(toSourceReference({ settingsFile: file, source }))

    const updatedWorkspace = workspace.reopen()
    const configuredSource = updatedWorkspace.configuredSources.find(
      (candidate) => candidate.source === source && candidate.settingsFile === file,
    )
    if (!configuredSource) throw new StenoError('refused', createMessage('use.not-read', { file }))
    const result = await createUseSourceResult(updatedWorkspace, configuredSource, {
      changed: hasChanged,
      allowCommands,
    })
    const hasRules =
      lockedPack && (await hasPendingPackRules(updatedWorkspace, { ...configuredSource, directory: path }, context))
    return {
      ...result,
      notes: [
        ...(lockedPack?.notes ?? []),
        ...result.notes,
        ...(renamedSource ? await describeRemainingPackRules(updatedWorkspace, renamedSource, context) : []),
        ...(hasRules ? [createMessage('use.rules-wait')] : []),
      ],
    }
  },
}

function assertSourceNotEmpty(
  isolatedWorkspace: Workspace,
  displaySource: string,
  pack: PackAddress | undefined,
): void {
  const { catalog, glossaries, diagnostics, configuredSources, scopedRules } = isolatedWorkspace
  const hasRules = scopedRules.rules.length > 0 || readPackRules(configuredSources[0]?.path ?? '') !== ''
  if (catalog.entries.length > 0 || glossaries.all.some(({ terms }) => terms.length > 0) || hasRules) return
  const diagnostic =
    diagnostics.find(({ severity }) => severity === 'error') ??
    (statIfExists(configuredSources[0]?.path ?? '')?.isFile()
      ? glossaries.all[0]?.diagnostics.find(({ line }) => line === undefined)
      : undefined)
  const skippedNote =
    isolatedWorkspace.componentSources[0]?.conversion?.listNotes()[0] ??
    configuredSources
      .flatMap((configuredSource) => listSourceNotes(isolatedWorkspace, configuredSource))
      .find(({ reason, file }) => reason.code === 'use.yaml-below' && hasLibraryEntries(file))
  if (!diagnostic && skippedNote) throw new FileError(skippedNote.file, skippedNote.line, skippedNote.reason)
  const isProject =
    pack &&
    pack.folder === undefined &&
    statIfExists(getProjectStenoDirectory(configuredSources[0]?.path ?? ''))?.isDirectory()
  const source = `${displaySource}${/[#＃]/.test(displaySource) ? '' : '#'}:.dsh/steno`
  throw new StenoError(
    'refused',
    diagnostic ??
      (isProject
        ? createMessage('use.in-project-folder', { source })
        : createMessage('use.nothing-there', { path: displaySource })),
  )
}

async function createUseSourceResult(
  workspace: Workspace,
  configuredSource: ConfiguredSource,
  { changed: hasChanged = false, allowCommands = false },
): Promise<UseSourceResult> {
  const { paths, catalog, glossaries } = workspace
  const entries = listSourceSnippets(workspace, configuredSource)
  const source = toListedSource(workspace, configuredSource)
  const approvals = listPendingApprovals(workspace, configuredSource)
  if (allowCommands) await workspace.approvalPolicy.grantForSource(configuredSource.provenance, approvals)
  const shadowedNames = entries.flatMap((entry) => (entry.names.length === 0 && getQualifiedName(catalog, entry)) || [])
  const isInProject =
    configuredSource.provenance.owner === 'user' &&
    configuredSource.path !== undefined &&
    statIfExists(join(paths.root, '.git')) &&
    isPathInside(paths.root, configuredSource.path) &&
    !configuredSource.pack
  return {
    source,
    file: configuredSource.settingsFile,
    changed: hasChanged,
    example: entries.find(({ names }) => names.length > 0)?.names[0],
    report: listSourceNotes(workspace, configuredSource),
    commands: approvals,
    commandsAllowed: allowCommands,
    notes: [
      ...describeLoadedTerms(
        glossaries.all.flatMap(({ parentSource: glossarySource, terms }) =>
          isFromConfiguredSource(glossarySource, configuredSource) ? terms : [],
        ),
      ),
      ...describeSkippedLines(
        glossaries.all.filter(({ parentSource }) => isFromConfiguredSource(parentSource, configuredSource)),
      ),
      ...describeOverlappingSources(workspace, configuredSource),
      ...(shadowedNames.length > 0
        ? [createMessage('use.shadowed', { count: shadowedNames.length, names: shadowedNames.slice(0, 5) })]
        : []),
      ...(isInProject && hasChanged ? [createMessage('use.everywhere', { name: configuredSource.name })] : []),
    ],
  }
}

export interface RemovedSource {
  name: string
  file: string
  notes: LocalizedMessage[]
}

/** Removes `configuredSource` from its `use` list. Its files are not deleted. */
export async function removeConfiguredSource(
  workspace: Workspace,
  configuredSource: ConfiguredSource,
  context: RequestContext,
): Promise<RemovedSource> {
  const { name, settingsFile: file } = configuredSource
  const listEdit = createSourceListEdit(workspace, file, (entries) =>
    entries.filter((candidate) => getEntrySource(candidate) !== configuredSource.source),
  )
  const edits = [
    listEdit,
    ...(configuredSource.pack ? await createPackRemovalEdits(workspace, configuredSource, context) : []),
  ]
  await applyChange(workspace, context, { summary: createMessage('did.unuse', { name }), edits })
  return {
    name,
    file,
    notes: [
      ...edits
        .filter(({ kind }) => kind === 'rules')
        .map((edit) => createMessage('pack-rules.section-removed', { name, file: edit.file })),
      ...(configuredSource.pack ? await describeRemainingPackRules(workspace, configuredSource, context) : []),
    ],
  }
}

/** Removes the source whose name, path or URL is `name`. */
export const unuseSource: Operation<{ name: string; project?: boolean | undefined }, RemovedSource> = {
  input: z.object({ name: z.string().required(), project: z.boolean() }),
  async run(workspace, input, context) {
    const { configuredSources, paths } = workspace
    const reference = stripTagPrefix(input.name)
    const path = resolveRealPath(resolve(paths.cwd, expandTilde(reference)))
    const eligibleSources = configuredSources.filter(
      ({ scope }) => input.project === undefined || (scope === 'project') === input.project,
    )
    const nameMatches = eligibleSources.filter(({ name }) => normalizeTag(name) === normalizeTag(reference))
    const matchesLocation = ({ source, pack, scope, path: sourcePath }: ConfiguredSource): boolean => {
      const settingsSource = toSettingsPackSource(workspace, reference, scope === 'project')
      return (
        [reference, settingsSource].includes(source) ||
        (pack ? pack.url === settingsSource : sourcePath !== undefined && resolveRealPath(sourcePath) === path)
      )
    }
    const matches = nameMatches.length > 0 ? nameMatches : eligibleSources.filter(matchesLocation)
    // If both lists contain the name, the project's list is changed only with `project`.
    const configuredSource = matches.find(({ scope }) => scope === 'personal') ?? matches[0]
    if (!configuredSource)
      throw new StenoError(
        'not-found',
        createMessage('use.no-source', {
          name: redactSourceCredentials(reference),
          names: configuredSources.map(({ name }) => name),
        }),
      )
    return removeConfiguredSource(workspace, configuredSource, context)
  },
}
