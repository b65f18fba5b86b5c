// Resolves qualified tags, `#name:tag`, where `name` is the name of a library or a source.
import { toValidTagName, normalizeTag, TagIndex } from '../../core/tags.ts'
import type { SnippetEntry } from '../../formats/libraries/entry.ts'

/** The fields of a catalog entry that decide its group and its priority there. */
interface GroupMember extends Pick<SnippetEntry, 'tag' | 'aliases' | 'short'> {
  library: { name: string; isHeldBack?: boolean | undefined }
  isTrusted: boolean
  shadowed: readonly unknown[]
}

const getGroupName = ({ library }: GroupMember): string => normalizeTag(toValidTagName(library.name))

/**
 * Returns the sort key within a group, where 0 wins. Libraries can share a name, such as `core`. A shadowed entry sorts
 * first, because the unqualified tag already resolves to the other one.
 */
function getEntryPriority({ isTrusted, shadowed }: GroupMember): number {
  return !isTrusted ? 2 : shadowed.length > 0 ? 0 : 1
}

/**
 * Returns a function that finds a group by name. An untrusted library is excluded if its name matches `trustedTags`.
 */
export function createGroupLookup<Entry extends GroupMember>(
  entries: readonly Entry[],
  trustedTags?: TagIndex<Entry>,
): TagIndex<Entry>['findGroup'] {
  let membersByGroup: Map<string, Entry[]> | undefined
  const groups = new Map<string, TagIndex<Entry>>()
  return (name) => {
    const groupMembers = (membersByGroup ??= groupEntriesByLibrary(entries, trustedTags)).get(name)
    if (groupMembers && !groups.has(name)) groups.set(name, buildTagIndex(groupMembers))
    return groups.get(name)
  }
}

function groupEntriesByLibrary<Entry extends GroupMember>(
  entries: readonly Entry[],
  trustedTags: TagIndex<Entry> | undefined,
): Map<string, Entry[]> {
  const isMember = (entry: Entry): boolean =>
    entry.isTrusted || !(entry.library.isHeldBack || trustedTags?.matchAt(getGroupName(entry), 0))
  return Map.groupBy(entries.filter(isMember), getGroupName)
}

function buildTagIndex<Entry extends GroupMember>(entries: readonly Entry[]): TagIndex<Entry> {
  const tags = new TagIndex<Entry>()
  const sortedEntries = entries.toSorted((a, b) => getEntryPriority(a) - getEntryPriority(b))
  const addName = (name: string | undefined, entry: Entry): void => {
    if (name && !tags.get(normalizeTag(name))) tags.set(normalizeTag(name), entry)
  }
  for (const entry of sortedEntries) for (const name of [entry.tag, ...entry.aliases]) addName(name, entry)
  for (const entry of sortedEntries) addName(entry.short, entry)
  return tags
}

/** Returns the `name:tag` that resolves to `entry`, or `undefined`. */
export function getQualifiedName<Entry extends GroupMember>(
  { tags }: { tags: TagIndex<Entry> },
  entry: Entry,
): string | undefined {
  const name = `${toValidTagName(entry.library.name)}:${entry.tag}`
  return tags.get(normalizeTag(name)) === entry ? name : undefined
}
