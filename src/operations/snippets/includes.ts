import { mayContainTag } from '../../core/snippets/tag-classifier.ts'
import { type Snippet, tokenizeBody, type TagToken } from '../../core/snippets/tokens.ts'
import { createReplacement, applySortedSplices } from '../../core/splices.ts'
import { normalizeTag } from '../../core/tags.ts'
import type { SnippetChange } from '../../formats/libraries/edit.ts'
import { type SnippetEntry, SNIPPET_TEXT_KEYS, listExpandableTexts } from '../../formats/libraries/entry.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import type { Workspace } from '../workspace.ts'

function listTagTokens({ engine }: Workspace, text: string): TagToken[] {
  if (!mayContainTag(text)) return []
  return tokenizeBody(text, engine.tags, engine.options.skipCode).flatMap((token) =>
    token.kind === 'tag' ? token : [],
  )
}

const findTagTokens = (workspace: Workspace, text: string, names: readonly string[]): TagToken[] =>
  listTagTokens(workspace, text).filter(({ name }) => names.includes(name))

/** Maps each snippet that another one includes to one of its includers. */
export function mapIncluders(workspace: Workspace): Map<Snippet, CatalogEntry> {
  const includers = new Map<Snippet, CatalogEntry>()
  for (const entry of workspace.catalog.entries)
    for (const { snippet } of listExpandableTexts(entry).flatMap((text) => listTagTokens(workspace, text)))
      if (snippet !== entry) includers.set(snippet, entry)
  return includers
}

/** Returns the other snippets that include `entry` by one of `names`. */
export function findIncluders(workspace: Workspace, entry: CatalogEntry, names = entry.names): CatalogEntry[] {
  const activeNames = names.filter((name) => entry.names.includes(name)).map(normalizeTag)
  return workspace.catalog.entries.filter(
    (other) =>
      other !== entry &&
      listExpandableTexts(other).some((text) => findTagTokens(workspace, text, activeNames).length > 0),
  )
}

/** Returns the change that replaces the includes of `oldTag` in `entry` with `newTag`. */
export function createIncludeRenameChange(
  workspace: Workspace,
  entry: SnippetEntry,
  oldTag: string,
  newTag: string,
): SnippetChange {
  const renameIncludes = (text: string): string =>
    applySortedSplices(
      text,
      findTagTokens(workspace, text, [normalizeTag(oldTag)]).map(({ start, end }) =>
        createReplacement(start + 1, end, newTag),
      ),
    )
  const [body, prepend, append] = SNIPPET_TEXT_KEYS.map((key) => renameIncludes(entry[key]))
  const vars = entry.vars.map((variable) => ({
    ...variable,
    choices: variable.choices?.map(({ label, text }) => ({ label, text: text && renameIncludes(text) })),
  }))
  return { tag: entry.tag, body, prepend, append, vars }
}

/** Returns a warning that lists `includers` if `tag` no longer resolves. */
export function describeBrokenIncludes(
  updatedWorkspace: Workspace,
  tag: string,
  includers: readonly CatalogEntry[],
): LocalizedMessage[] {
  if (includers.length === 0 || updatedWorkspace.catalog.tags.get(normalizeTag(tag))) return []
  return [createMessage('snippet.included-by', { tag, others: includers.map((entry) => entry.tag) })]
}
