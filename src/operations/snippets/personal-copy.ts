// Snippets from a configured source are read-only. Editing one creates a personal or a project copy.
import { normalizeTag } from '../../core/tags.ts'
import type { SnippetChange } from '../../formats/libraries/edit.ts'
import { ENTRY_KEYS, SNIPPET_TEXT_KEYS } from '../../formats/libraries/entry.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import { getQualifiedName } from '../../store/libraries/groups.ts'
import { isProjectSnippet } from '../live/approval.ts'
import type { Workspace } from '../workspace.ts'

/** Returns the read-only snippet that a save of `tag` would edit, or `undefined`. */
export function findReadOnlySnippet({ catalog }: Workspace, tag: string): CatalogEntry | undefined {
  const entry = catalog.tags.get(normalizeTag(tag))
  return entry && !entry.library.provenance.isWritable && normalizeTag(entry.tag) === normalizeTag(tag)
    ? entry
    : undefined
}

/** Returns `requestedChange` with its omitted fields copied from `original`. */
export function fillMissingFields(original: CatalogEntry, requestedChange: SnippetChange): SnippetChange {
  const change = { ...requestedChange }
  for (const key of ENTRY_KEYS) Object.assign(change, { [key]: requestedChange[key] ?? original[key] })
  return change
}

/**
 * Returns the change that copies `original`. Personal snippets run without approval, so this throws if the copy would
 * inherit an unapproved command.
 */
export function createPersonalCopy(
  workspace: Workspace,
  original: CatalogEntry,
  requestedChange: SnippetChange,
): SnippetChange {
  const change = fillMissingFields(original, requestedChange)
  if (requestedChange.vars) return change
  const usesVars = original.vars.some(({ name }) => SNIPPET_TEXT_KEYS.some((key) => change[key]?.includes(name)))
  if (!usesVars) return { ...change, vars: [] }
  if (workspace.approvalPolicy.isSnippetApproved(original)) return change
  throw new StenoError(
    'refused',
    createMessage('use.copy-has-commands', { tag: original.tag, source: original.library.name }),
  )
}

/**
 * Returns the aliases of the untrusted `original` that its personal copy omits, because they would become trusted. A
 * form displays the aliases, so it keeps those that already resolve to `original`.
 */
export function listUntrustedAliases(
  original: CatalogEntry,
  requestedChange: SnippetChange,
  isForm: boolean,
): string[] {
  if (!requestedChange.aliases) return original.aliases
  const inactiveKeys = new Set(original.aliases.filter((alias) => !original.names.includes(alias)).map(normalizeTag))
  return isForm ? requestedChange.aliases.filter((alias) => inactiveKeys.has(normalizeTag(alias))) : []
}

export function describePersonalCopy(
  { catalog }: Workspace,
  original: CatalogEntry,
  copy: CatalogEntry | undefined,
): LocalizedMessage[] {
  const qualifiedTag = copy?.shadowed.some(({ shadowingEntry }) => isProjectSnippet(shadowingEntry))
    ? getQualifiedName(catalog, copy)
    : undefined
  return [
    createMessage(copy && isProjectSnippet(copy) ? 'use.project-copy' : 'use.own-copy', {
      name: `#${original.tag}`,
      source: original.library.name,
    }),
    ...(qualifiedTag ? [createMessage('use.copy-shadowed', { tag: original.tag, own: qualifiedTag })] : []),
  ]
}
