import type { SnippetVar } from '../../core/snippets/vars.ts'
import type { SnippetEntry } from '../../formats/libraries/entry.ts'
import { EMPTY_MAPPING_NODE } from '../../formats/libraries/parse.ts'

export type SnippetContent = Pick<SnippetEntry, 'description' | 'body' | 'prepend' | 'append' | 'vars'>

/** A snippet entry whose content is computed on first access. Converting 350 files takes 0.3 s. */
export class LazySnippet implements SnippetEntry {
  readonly tag: string
  readonly short: string | undefined
  readonly aliases = []
  readonly line = 1
  readonly start = 0
  readonly node = EMPTY_MAPPING_NODE
  readonly getContent: () => SnippetContent
  /** The unconverted text of the external file. */
  readonly rawText: string

  constructor(tag: string, shortName: string | undefined, rawText: string, computeContent: () => SnippetContent) {
    this.rawText = rawText
    this.tag = tag
    this.short = shortName
    let content: SnippetContent | undefined
    this.getContent = () => (content ??= computeContent())
  }

  getSearchText(): Record<'description' | 'body', string> {
    return { description: /^description ?[:=](.*)/im.exec(this.rawText.slice(0, 2000))?.[1] ?? '', body: this.rawText }
  }

  get description(): string {
    return this.getContent().description
  }

  get body(): string {
    return this.getContent().body
  }

  get prepend(): string {
    return this.getContent().prepend
  }

  get append(): string {
    return this.getContent().append
  }

  get vars(): SnippetVar[] {
    return this.getContent().vars
  }
}

/** Returns a copy of `entry` with `extraFields`. The copy of a `LazySnippet` stays lazy. */
export function extendEntry<T extends object>(entry: SnippetEntry, extraFields: T): SnippetEntry & T {
  return entry instanceof LazySnippet
    ? Object.assign(new LazySnippet(entry.tag, entry.short, entry.rawText, entry.getContent), extraFields)
    : { ...entry, ...extraFields }
}
