import z from '@deepseek-ai/schemastery'
import type { SnippetVar } from '../../core/snippets/vars.ts'
import { stripTagPrefix, normalizeTag } from '../../core/tags.ts'
import { truncateText } from '../../core/text.ts'
import {
  type SnippetChange,
  findSnippetEntry,
  findEntryIncludingSkipped,
  upsertSnippet,
  removeSnippetEntry,
} from '../../formats/libraries/edit.ts'
import { type SnippetEntry, ENTRY_KEYS, splitTagNames, SNIPPET_TEXT_KEYS } from '../../formats/libraries/entry.ts'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import { insertMovedSnippet } from '../../formats/libraries/move.ts'
import { validateTagOrAlias } from '../../formats/libraries/names.ts'
import type { Library } from '../../formats/libraries/parse.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { diagnosticToMessage, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { hashText } from '../../store/hash.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import { createNotFoundError } from '../errors.ts'
import { applyChange } from '../history/change.ts'
import { summarizeSnippetSave } from '../history/summaries.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext } from '../request-context.ts'
import { requiresProjectCopy, resolveSaveTarget, isProjectOwnedFile } from '../target.ts'
import type { Workspace } from '../workspace.ts'
import { findIncluders, describeBrokenIncludes, createIncludeRenameChange } from './includes.ts'
import { createLibraryParser, LibraryEditBuilder } from './library-edits.ts'
import { findOrphanedVars } from './lint-vars.ts'
import { lintEntries } from './lint.ts'
import { findEntryInFile, formatEntryLocation } from './lookup.ts'
import { ModelWriteGuard } from './model-guard.ts'
import {
  describePersonalCopy,
  createPersonalCopy,
  fillMissingFields,
  findReadOnlySnippet,
  listUntrustedAliases,
} from './personal-copy.ts'
import { createLibraryResolver, resolveRenamedMarkdownPath } from './target.ts'

export interface SnippetFields {
  tag: string
  body?: string | undefined
  aliases?: string[] | string | undefined
  description?: string | undefined
  prepend?: string | undefined
  append?: string | undefined
  vars?: SnippetVar[] | undefined
}

/** An omitted field keeps its current value. */
export interface SaveSnippetRequest extends SnippetFields {
  library?: string | undefined
  project?: boolean | undefined
  /** The snippet that the form was opened on, or `null` for a new one. A form never overwrites another snippet. */
  formOrigin?: { file: string; tag: string; version: string | undefined } | null
  /** Whether a rename also updates the includes in snippets with the same owner. */
  updateIncludes?: boolean | undefined
}

export interface SaveSnippetResult {
  library: string
  tag: string
  action: 'created' | 'updated' | 'unchanged'
  warnings: LocalizedMessage[]
  /** The placeholder names, reported in case one was intended as literal text. */
  placeholders: string[]
  file: string
}

function validateSnippetName(name: string, nameKind: 'tag' | 'alias'): string {
  const reason = validateTagOrAlias(name, nameKind)
  if (reason) throw new StenoError('usage', reason)
  return name
}

/** Validates the fields and normalizes them to the values that parsing the saved entry returns. */
function validateSnippetFields({
  tag: rawTag,
  body,
  aliases,
  description,
  prepend,
  append,
  vars,
}: SnippetFields): SnippetChange {
  const tag = validateSnippetName(stripTagPrefix(rawTag), 'tag')
  const normalizeText = (value: string | undefined) => value && (value.trim() === '' ? '' : value.replace(/\r?\n$/, ''))
  const aliasesByKey = new Map(
    [aliases ?? []]
      .flat()
      .flatMap(splitTagNames)
      .map((name) => [normalizeTag(name), validateSnippetName(name, 'alias')]),
  )
  aliasesByKey.delete(normalizeTag(tag))
  return {
    tag,
    body: normalizeText(body),
    prepend: normalizeText(prepend),
    append: normalizeText(append),
    aliases: aliases === undefined ? undefined : [...aliasesByKey.values()],
    description: description?.trim(),
    vars,
  }
}

/** Throws if `change` would overwrite another snippet in `library`, or its tag is another snippet's alias. */
function assertNoNameConflict(library: Library, change: SnippetChange, existingEntry: SnippetEntry | undefined): void {
  const { tag } = change
  const conflictingEntry = findSnippetEntry(library, tag)
  if (conflictingEntry && conflictingEntry !== existingEntry)
    throw new StenoError('refused', createMessage('snippet.taken', { tag: conflictingEntry.tag, file: library.file }))
  const isAlias = (alias: string): boolean => normalizeTag(alias) === normalizeTag(tag)
  const aliasOwner = conflictingEntry
    ? undefined
    : library.entries.find((entry) => entry !== existingEntry && entry.aliases.some(isAlias))
  if (aliasOwner)
    throw new FileError(
      library.file,
      aliasOwner.line,
      createMessage('snippet.tag-is-alias', { tag, holder: aliasOwner.tag }),
    )
}

/**
 * Throws if `copyTag` conflicts with a user-written snippet, which a copy of a read-only snippet must not overwrite.
 */
function assertTagAvailable({ catalog }: Workspace, copyTag: string, file: string | undefined): void {
  const conflictingEntry = catalog.entries.find(
    ({ tag, library, isStarter }) =>
      normalizeTag(tag) === normalizeTag(copyTag) &&
      !isStarter &&
      (file ? library.file === file : library.provenance.isWritable),
  )
  if (conflictingEntry)
    throw new StenoError(
      'refused',
      createMessage('snippet.taken', { tag: conflictingEntry.tag, file: conflictingEntry.library.file }),
    )
}

/** Throws if `change` would leave a snippet empty, or shadow a snippet that has a body with one that has none. */
function assertHasText({ catalog }: Workspace, change: SnippetChange, currentEntry: SnippetEntry | undefined): void {
  const { tag } = change
  const existingEntry = currentEntry || change.body !== undefined ? undefined : catalog.tags.get(normalizeTag(tag))
  if (existingEntry && normalizeTag(existingEntry.tag) !== normalizeTag(tag))
    throw new StenoError('refused', createMessage('snippet.tag-is-alias', { tag, holder: existingEntry.tag }))
  if (existingEntry?.body)
    throw new StenoError(
      'refused',
      createMessage('snippet.body-elsewhere', { tag, place: formatEntryLocation(existingEntry) }),
    )
  if (SNIPPET_TEXT_KEYS.every((key) => !(change[key] ?? currentEntry?.[key])))
    throw new StenoError('usage', createMessage('snippet.empty', { tag }))
}

/** Returns warnings for the aliases that the save removed and for the includes that used them. */
function describeRemovedAliases(
  originalWorkspace: Workspace,
  updatedWorkspace: Workspace,
  existingEntry: CatalogEntry | undefined,
  savedEntry: SnippetEntry | undefined,
): LocalizedMessage[] {
  const retainedNames = new Set([savedEntry?.tag ?? '', ...(savedEntry?.aliases ?? [])].map(normalizeTag))
  const removedAliases = existingEntry?.aliases.filter((alias) => !retainedNames.has(normalizeTag(alias))) ?? []
  if (!existingEntry || removedAliases.length === 0) return []
  const brokenIncludeWarnings = removedAliases.flatMap((name) =>
    describeBrokenIncludes(updatedWorkspace, name, findIncluders(originalWorkspace, existingEntry, [name])),
  )
  return [createMessage('snippet.aliases-dropped', { names: removedAliases }), ...brokenIncludeWarnings]
}

/** Returns `change` without the vars that only the texts it replaces used, and the names of those vars. */
function removeOrphanedVars(
  { engine }: Workspace,
  entry: CatalogEntry | undefined,
  change: SnippetChange,
): { change: SnippetChange; orphanedNames: string[] } {
  if (!entry) return { change, orphanedNames: [] }
  const { tag, body = entry.body, prepend = entry.prepend, append = entry.append, vars = entry.vars } = change
  const orphanedVars = findOrphanedVars(entry, { tag, body, prepend, append, vars }, engine.templates)
  return {
    change:
      orphanedVars.length > 0 ? { ...change, vars: vars.filter((other) => !orphanedVars.includes(other)) } : change,
    orphanedNames: orphanedVars.map(({ name }) => name),
  }
}

/** Creates, updates, renames or moves a snippet as a single change. */
export async function applySnippetSave(
  workspace: Workspace,
  request: SaveSnippetRequest,
  context: RequestContext,
): Promise<SaveSnippetResult> {
  const { formOrigin, library: reference, project } = request
  const requestedChange = validateSnippetFields(request)
  const { tag } = requestedChange
  // `formEntry` is the snippet that the form was opened on. If it is writable, it is also `sourceEntry`.
  const formEntry = formOrigin ? findEntryInFile(workspace, formOrigin.file, formOrigin.tag) : undefined
  if (formOrigin && !formEntry) throw createNotFoundError(`#${formOrigin.tag}`)
  const sourceEntry = formEntry?.library.provenance.isWritable ? formEntry : undefined
  // Saving `readOnlyEntry` creates a copy of it.
  const readOnlyEntry =
    formOrigin === undefined ? findReadOnlySnippet(workspace, tag) : sourceEntry ? undefined : formEntry
  const isRename = sourceEntry !== undefined && normalizeTag(sourceEntry.tag) !== normalizeTag(tag)
  const requestedFile = reference === readOnlyEntry?.library.file ? undefined : reference
  // A form shows the destinations before the save, so its choice is explicit.
  if (
    readOnlyEntry &&
    requiresProjectCopy(readOnlyEntry.library.provenance) &&
    !formOrigin &&
    !requestedFile &&
    !project
  )
    throw new StenoError(
      'refused',
      createMessage('use.copy-needs-project', {
        name: `#${tag}`,
        source: readOnlyEntry.library.name,
        option: '--library core',
      }),
    )
  if (formEntry && !sourceEntry && !project) assertTagAvailable(workspace, tag, reference)
  // A new snippet from a form is saved to the default library, even if another library defines its tag.
  const targetFile = resolveSaveTarget(createLibraryResolver(workspace), {
    name: formOrigin === null ? '' : tag,
    file: requestedFile,
    project,
  })
  if (formEntry && !sourceEntry && project) assertTagAvailable(workspace, tag, targetFile)
  const isFileRename = isRename && targetFile === sourceEntry.library.file && isMarkdownFile(targetFile)
  const file = isFileRename ? resolveRenamedMarkdownPath(workspace, sourceEntry, tag) : targetFile
  const isMove = sourceEntry !== undefined && sourceEntry.library.file !== file
  const currentEntry = sourceEntry ?? findEntryInFile(workspace, file, tag)
  const original = !currentEntry || currentEntry.isStarter ? readOnlyEntry : undefined
  const completeChange = isMove
    ? fillMissingFields(sourceEntry, requestedChange)
    : original
      ? createPersonalCopy(workspace, original, requestedChange)
      : requestedChange
  const copiedEntry = isMove ? sourceEntry : original
  const omittedAliases =
    copiedEntry?.isTrusted === false && !isFileRename && !isProjectOwnedFile(workspace, file)
      ? listUntrustedAliases(copiedEntry, requestedChange, formOrigin !== undefined)
      : []
  const { change, orphanedNames } = removeOrphanedVars(workspace, currentEntry ?? original, {
    ...completeChange,
    aliases: completeChange.aliases?.filter((alias) => !omittedAliases.includes(alias)),
  })

  const guard = context.isModel && new ModelWriteGuard(workspace)
  guard?.assertChangeAllowed(change)
  assertHasText(workspace, change, currentEntry)

  const edits = new LibraryEditBuilder(workspace)
  let action: SaveSnippetResult['action'] = 'created'
  if (isFileRename) edits.add(file, (library) => (library.source === '' ? sourceEntry.library.source : library.source))
  edits.add(file, (library, parseText) => {
    const existingEntry =
      formOrigin === null || (isMove && !isFileRename)
        ? undefined
        : findSnippetEntry(library, isMove ? tag : (sourceEntry?.tag ?? tag))
    assertNoNameConflict(library, change, existingEntry)
    action = existingEntry || isMove || findEntryIncludingSkipped(library, tag) ? 'updated' : 'created'
    guard?.assertEntryEditable(existingEntry)
    const origin =
      isMove && !isFileRename
        ? createLibraryParser(workspace, sourceEntry.library.file)(sourceEntry.library.source)
        : undefined
    const movedEntry = origin && sourceEntry && findSnippetEntry(origin, sourceEntry.tag)
    const text = movedEntry
      ? insertMovedSnippet(library, origin, movedEntry, change, parseText)
      : upsertSnippet(
          library,
          existingEntry && formOrigin ? { ...change, tag: existingEntry.tag, rename: tag } : change,
          parseText,
        )
    // The live variables of a skipped entry may be visible only after the edit makes it valid.
    guard?.assertEntryEditable(findSnippetEntry(parseText(text), tag))
    return text
  })
  if (isMove) {
    edits.add(sourceEntry.library.file, (library, parseText) => {
      const existingEntry = findSnippetEntry(library, sourceEntry.tag)
      return existingEntry ? removeSnippetEntry(library, existingEntry, parseText) : library.source
    })
  }
  if (sourceEntry)
    edits.expectVersion(sourceEntry.library.file, formOrigin?.version ?? hashText(sourceEntry.library.source))

  const includers = isRename ? findIncluders(workspace, sourceEntry, [sourceEntry.tag]) : []
  const updatedIncluders = includers.filter(
    ({ library: { provenance } }) =>
      request.updateIncludes && provenance.isWritable && provenance.owner === sourceEntry?.library.provenance.owner,
  )
  for (const includer of updatedIncluders) {
    edits.add(includer.library.file, (library, parseText) => {
      const entry = findSnippetEntry(library, includer.tag)
      return entry && sourceEntry
        ? upsertSnippet(library, createIncludeRenameChange(workspace, entry, sourceEntry.tag, tag), parseText)
        : library.source
    })
  }

  const summary =
    isMove && !isFileRename
      ? createMessage('did.move-snippet', { tag })
      : summarizeSnippetSave(currentEntry?.tag, sourceEntry ? tag : (currentEntry?.tag ?? tag))
  const { changed: hasChanged, after: updatedWorkspace } = await applyChange(workspace, context, {
    summary,
    edits: edits.toFileEdits(),
    text: formatEntryChange(change),
    indirectTags: updatedIncluders.map((includer) => includer.tag),
    untrustedOriginal: original?.isTrusted ? undefined : original,
  })
  const entry = findEntryInFile(updatedWorkspace, file, tag)
  const staleIncluders = includers.filter((includer) => !updatedIncluders.includes(includer))
  return {
    file,
    library: entry?.library.name ?? '',
    tag: entry?.tag ?? tag,
    action: hasChanged ? action : 'unchanged',
    placeholders: entry ? listPlaceholders(updatedWorkspace, entry) : [],
    warnings: [
      ...(original ? describePersonalCopy(updatedWorkspace, original, entry) : []),
      ...(omittedAliases.length > 0 ? [createMessage('use.copy-omits-aliases', { names: omittedAliases })] : []),
      ...(updatedIncluders.length > 0
        ? [createMessage('snippet.includes-updated', { others: updatedIncluders.map((includer) => includer.tag) })]
        : []),
      ...(orphanedNames.length > 0 ? [createMessage('vars.removed-unused', { tag, names: orphanedNames })] : []),
      ...describeRemovedAliases(workspace, updatedWorkspace, currentEntry, entry),
      ...describeBrokenIncludes(updatedWorkspace, sourceEntry?.tag ?? tag, staleIncluders),
      ...(entry ? collectEntryWarnings(updatedWorkspace, entry) : []),
    ],
  }
}

export const saveSnippet: Operation<
  Omit<SaveSnippetRequest, 'formOrigin' | 'updateIncludes' | 'vars'>,
  SaveSnippetResult
> = {
  input: z.object({
    tag: z.string().required(),
    body: z.string(),
    // A plain array schema would default an omitted list to `[]`, which would remove all aliases.
    aliases: z.union([z.array(z.string().required()), z.string()]),
    description: z.string(),
    prepend: z.string(),
    append: z.string(),
    library: z.string().description('Name or path; usually omit'),
    project: z.boolean().description("Save in the project's shared library"),
  }),
  readsSnippets: true,
  run: applySnippetSave,
}

/** Formats the defined fields of `change` with their library keys. */
function formatEntryChange(change: SnippetChange): string {
  const keys = ENTRY_KEYS.filter((key) => key !== 'tag' && change[key] !== undefined)
  return keys
    .map((key) => `${key}: ${truncateText(key === 'vars' ? JSON.stringify(change.vars) : String(change[key]), 300)}`)
    .join('; ')
}

function listPlaceholders({ engine }: Workspace, entry: CatalogEntry): string[] {
  const tokens = engine.templates.listTemplates(entry).flatMap((part) => part.tokens)
  return [...new Set(tokens.flatMap((token) => (token.kind === 'placeholder' ? token.name : [])))]
}

/** Returns the shadowing warnings and lint diagnostics for `entry`. */
function collectEntryWarnings(workspace: Workspace, entry: CatalogEntry): LocalizedMessage[] {
  return [
    ...entry.shadowed.map(({ name, shadowingEntry }) =>
      createMessage('snippet.shadowed', { name, tag: shadowingEntry.tag, place: formatEntryLocation(shadowingEntry) }),
    ),
    ...workspace.catalog.entries.flatMap((other) =>
      (other.isStarter ? [] : other.shadowed).flatMap(({ name, shadowingEntry }) =>
        shadowingEntry === entry ? createMessage('snippet.shadows', { name, place: formatEntryLocation(other) }) : [],
      ),
    ),
    ...lintEntries(workspace, [entry]).map(diagnosticToMessage),
  ]
}

export function describePlaceholders(names: readonly string[]): LocalizedMessage[] {
  return names.length > 0 ? [createMessage('snippet.placeholders', { names })] : []
}
