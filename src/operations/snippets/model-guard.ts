import { mayContainTag } from '../../core/snippets/tag-classifier.ts'
import { tokenizeBody, type Snippet } from '../../core/snippets/tokens.ts'
import { getLiveSource } from '../../core/snippets/vars.ts'
import { normalizeTag, TagIndex } from '../../core/tags.ts'
import type { SnippetChange } from '../../formats/libraries/edit.ts'
import { type SnippetEntry, SNIPPET_TEXT_KEYS, listExpandableTexts } from '../../formats/libraries/entry.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { groupByKeys } from '../group-by-keys.ts'
import type { Workspace } from '../workspace.ts'

const hasLiveVariables = ({ vars }: SnippetEntry): boolean => vars.some((variable) => getLiveSource(variable))
const listNormalizedNames = ({ tag, aliases }: SnippetEntry): string[] => [tag, ...aliases].map(normalizeTag)

/** Returns `name` and the prefixes that would match if it were undefined. A Chinese tag needs no trailing space. */
function listNamePrefixes(name: string): string[] {
  return [name, ...Array.from(name.matchAll(/(?<=[^ -~]).|(?<=.)[^ -~]/gu), ({ index }) => name.slice(0, index))]
}

/**
 * Prevents the model from changing snippets that have live variables, or that include such a snippet. Shadowed and
 * skipped entries are protected too, because the model can remove the entry that shadows them.
 */
export class ModelWriteGuard {
  private readonly skipCode: boolean
  /** The names of the protected snippets only, so that a longer unprotected name cannot shadow them. */
  private readonly protectedTags = new TagIndex<Snippet>()

  constructor({ catalog, config }: Workspace) {
    this.skipCode = config.skipCode
    const entries = catalog.libraries.flatMap((library) => [...library.entries, ...library.skipped])
    const protectedEntries = new Set(entries.filter(hasLiveVariables))
    if (protectedEntries.size === 0) return
    const allTags = new TagIndex<Snippet>()
    for (const entry of entries) for (const name of listNormalizedNames(entry)) allTags.set(name, entry)
    // The model can also name a library, so any word before a colon may be a namespace.
    for (const tags of [allTags, this.protectedTags]) tags.findGroup = () => tags
    const includers = groupByKeys(entries, (entry) =>
      this.listIncludedNames(listExpandableTexts(entry), allTags).flatMap(listNamePrefixes),
    )
    for (const entry of protectedEntries) {
      for (const name of listNormalizedNames(entry)) {
        this.protectedTags.set(name, entry)
        for (const includer of includers.get(name) ?? []) protectedEntries.add(includer)
        includers.delete(name)
      }
    }
  }

  /** Throws if `change` uses the name of a protected snippet or includes one. */
  assertChangeAllowed(change: SnippetChange): void {
    const tag = [change.tag, ...(change.aliases ?? [])].find((name) => this.protectedTags.get(normalizeTag(name)))
    if (tag !== undefined) throw new StenoError('refused', createMessage('vars.model-changes', { tag }))
    const texts = SNIPPET_TEXT_KEYS.map((key) => change[key] ?? '')
    const [includedTag] = this.listIncludedNames(texts, this.protectedTags)
    if (includedTag !== undefined)
      throw new StenoError('refused', createMessage('vars.model-includes', { tag: includedTag }))
  }

  /**
   * Throws if `entry` is protected. `entry` comes from the file, so it may be newer than the catalog or absent from it.
   */
  assertEntryEditable(entry: SnippetEntry | undefined): void {
    if (
      entry &&
      (hasLiveVariables(entry) || this.listIncludedNames(listExpandableTexts(entry), this.protectedTags).length > 0)
    )
      throw new StenoError('refused', createMessage('vars.model-changes', { tag: entry.tag }))
  }

  private listIncludedNames(texts: readonly string[], tags: TagIndex<Snippet>): string[] {
    return texts
      .flatMap((text) => (mayContainTag(text) ? tokenizeBody(text, tags, this.skipCode) : []))
      .flatMap((token) => (token.kind === 'tag' ? token.name.split(':').filter((name) => tags.get(name)) : []))
  }
}
