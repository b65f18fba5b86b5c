import z from '@deepseek-ai/schemastery'
import { stripTagPrefix, normalizeTag } from '../../core/tags.ts'
import { findEntryIncludingSkipped, removeSnippetEntry } from '../../formats/libraries/edit.ts'
import { readLeadingComment } from '../../formats/libraries/entry-lines.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { statIfExists } from '../../store/fs/files.ts'
import { getProjectStenoDirectory } from '../../store/fs/paths.ts'
import { createReadOnlySourceError } from '../errors.ts'
import { applyChange } from '../history/change.ts'
import type { Operation } from '../operation.ts'
import { describeRemovedComment } from '../removed-comment.ts'
import type { RequestContext } from '../request-context.ts'
import { findExistingTarget } from '../target.ts'
import type { Workspace } from '../workspace.ts'
import { findIncluders, describeBrokenIncludes } from './includes.ts'
import { LibraryEditBuilder } from './library-edits.ts'
import { findEntryInFile, describeMissingTag, formatEntryLocation } from './lookup.ts'
import { ModelWriteGuard } from './model-guard.ts'
import { createLibraryResolver } from './target.ts'

export interface RemoveSnippetRequest {
  tag: string
  library?: string | undefined
  project?: boolean | undefined
  /** The hash of the file when the form was opened. */
  version?: string | undefined
}

export interface RemoveSnippetResult {
  removed: boolean
  /** The confirmation, or the reason that nothing was removed. */
  message: LocalizedMessage
  warnings: LocalizedMessage[]
}

export async function applySnippetRemoval(
  workspace: Workspace,
  request: RemoveSnippetRequest,
  context: RequestContext,
): Promise<RemoveSnippetResult> {
  const tag = stripTagPrefix(request.tag)
  const file = findExistingTarget(createLibraryResolver(workspace), {
    name: tag,
    file: request.library,
    project: request.project,
  })
  const createNotFoundResult = (): RemoveSnippetResult => ({
    removed: false,
    message: describeFailedRemoval(workspace, tag, file),
    warnings: [],
  })
  const owningLibrary = file === undefined ? workspace.catalog.tags.get(normalizeTag(tag))?.library : undefined
  if (owningLibrary?.parentSource.configuredSource)
    throw createReadOnlySourceError(`#${tag}`, owningLibrary.parentSource.configuredSource, owningLibrary.file)
  if (owningLibrary?.parentSource.conversion)
    throw new StenoError('refused', createMessage('skill.cannot-remove', { tag, file: owningLibrary.file }))
  if (file === undefined || !statIfExists(file)) return createNotFoundResult()

  const guard = context.isModel && new ModelWriteGuard(workspace)
  const edits = new LibraryEditBuilder(workspace)
  edits.expectVersion(file, request.version)
  let comment = ''
  edits.add(file, (library, parseText) => {
    const entry = findEntryIncludingSkipped(library, tag)
    guard?.assertEntryEditable(entry)
    if (!entry) return library.source
    comment = readLeadingComment(library, entry.node)
    return removeSnippetEntry(library, entry, parseText)
  })
  const summary = createMessage('did.remove-snippet', { tag })
  const { changed: hasChanged, after: updatedWorkspace } = await applyChange(workspace, context, {
    summary,
    edits: edits.toFileEdits(),
  })
  if (!hasChanged) return createNotFoundResult()

  const removedEntry = findEntryInFile(workspace, file, tag)
  const unshadowedEntry = updatedWorkspace.catalog.tags.get(normalizeTag(tag))
  const brokenIncludeWarnings =
    removedEntry?.names.flatMap((name) =>
      describeBrokenIncludes(updatedWorkspace, name, findIncluders(workspace, removedEntry, [name])),
    ) ?? []
  return {
    removed: true,
    message: createMessage('snippet.removed', { tag, file }),
    warnings: [
      ...describeRemovedComment(comment),
      ...(unshadowedEntry
        ? [createMessage('snippet.now-gives', { tag, place: formatEntryLocation(unshadowedEntry) })]
        : []),
      ...brokenIncludeWarnings,
    ],
  }
}

export const removeSnippet: Operation<Omit<RemoveSnippetRequest, 'version'>, RemoveSnippetResult> = {
  input: z.object({
    tag: z.string().required(),
    library: z.string().description('Name or path'),
    project: z.boolean().description("From the project's library"),
  }),
  run: applySnippetRemoval,
}

function describeFailedRemoval(workspace: Workspace, tag: string, file: string | undefined): LocalizedMessage {
  const entry = workspace.catalog.tags.get(normalizeTag(tag))
  if (!entry) return describeMissingTag(workspace, tag)
  if (normalizeTag(entry.tag) !== normalizeTag(tag))
    return createMessage('snippet.remove-alias', { tag, holder: entry.tag })
  const otherFile = entry.library.file
  return createMessage('snippet.elsewhere', {
    tag,
    file: file ?? getProjectStenoDirectory(workspace.paths.root),
    other: otherFile,
  })
}
