import { createLineNumberLookup } from '../text.ts'
import type { EngineOptions, Expansion, ExpansionWarning, GuardWarning } from './expansion.ts'
import type { Snippet, TagToken } from './tokens.ts'
import { MAX_UNFETCHED_TAGS } from './unfetched-tags.ts'

type NamedSnippet = Pick<TagToken, 'name' | 'snippet'>

/** Beyond this count, only the first suppressed tag of each name is recorded. */
const MAX_SUPPRESSED_TAGS = 100

/** Records the counts and diagnostics of one pass in its `Expansion`, and checks the counts against the limits. */
export class ExpansionRecorder {
  /** The name of the prompt's tag that is being expanded. */
  rootTagName = ''
  hasExceededMaxExpansions = false
  private readonly expansion: Expansion
  private readonly options: EngineOptions
  private readonly includeStack: readonly Snippet[]
  private readonly touchedNames = new Set<string>()
  private addedChars = 0
  private unresolvedNames: Set<string> | undefined
  private suppressedNames: Set<string> | undefined
  private unfetchedTagsByPack: Map<string, string[]> | undefined
  private getLineNumber: ((offset: number) => number) | undefined

  constructor(expansion: Expansion, options: EngineOptions, includeStack: readonly Snippet[]) {
    this.expansion = expansion
    this.options = options
    this.includeStack = includeStack
  }

  /** Returns false and adds a warning if expanding `tag` would form a cycle or exceed `maxDepth` or `maxExpansions`. */
  checkTagLimits(tag: NamedSnippet): boolean {
    const { includeStack, options } = this
    if (includeStack.length > 0 && includeStack.includes(tag.snippet)) this.addGuardWarning('expand.loop', tag)
    else if (includeStack.length >= options.maxDepth) this.addGuardWarning('expand.max-depth', tag)
    else if (this.expansion.expansions >= options.maxExpansions) {
      this.addGuardWarning('expand.max-expansions', tag)
      this.hasExceededMaxExpansions = true
    } else return true
    return false
  }

  /** Returns false and adds a warning for `tag`, or else the root tag, if `charCount` exceeds `maxExpandedChars`. */
  tryReserveChars(charCount: number, tag?: NamedSnippet): boolean {
    if (this.addedChars + charCount <= this.options.maxExpandedChars) {
      this.addedChars += charCount
      return true
    }
    const name = this.rootTagName
    this.addGuardWarning('expand.max-characters', tag ?? { name, snippet: { tag: name, body: '' } })
    return false
  }

  recordExpandedTag(name: string): void {
    this.expansion.expansions++
    if (this.touchedNames.size < this.touchedNames.add(name).size) this.expansion.touched.push(name)
  }

  recordSuppressedTag(prompt: string, { name, start }: TagToken): void {
    const suppressedTags = (this.expansion.heldBack ??= [])
    if (suppressedTags.length >= MAX_SUPPRESSED_TAGS && this.suppressedNames?.has(name)) return
    ;(this.suppressedNames ??= new Set()).add(name)
    suppressedTags.push({ name, line: (this.getLineNumber ??= createLineNumberLookup(prompt))(start), start })
  }

  /** Adds `tag` to the warning for its pack. */
  recordUnfetchedTag(tag: string, { name: pack, hasLockConflict }: NonNullable<Snippet['unfetchedPack']>): void {
    let tags = (this.unfetchedTagsByPack ??= new Map<string, string[]>()).get(pack)
    if (!tags) {
      this.unfetchedTagsByPack.set(pack, (tags = []))
      const code = hasLockConflict ? 'pack-tags.lock-conflict' : 'pack-tags.not-fetched'
      this.expansion.warnings.push({ code, params: { tags, pack } })
    }
    if (tags.length < MAX_UNFETCHED_TAGS && !tags.includes(tag)) tags.push(tag)
  }

  recordMissingValue(name: string): void {
    if (!(this.unresolvedNames ??= new Set()).has(name)) this.expansion.unresolved.push(name)
    this.unresolvedNames.add(name)
    this.expansion.incompleteTag ??= this.rootTagName
  }

  addGuardWarning(code: GuardWarning['code'], { name, snippet }: NamedSnippet): void {
    if (this.hasWarning(code)) return
    const { maxDepth, maxExpansions, maxExpandedChars } = this.options
    const loop = [...this.includeStack.slice(this.includeStack.indexOf(snippet)), snippet].map(({ tag }) => tag)
    this.addWarning({ code, params: { name, loop, maxDepth, maxExpansions, maxExpandedChars } })
  }

  /** Only the first warning of each code is kept. */
  addWarning(warning: ExpansionWarning): void {
    if (!this.hasWarning(warning.code)) this.expansion.warnings.push(warning)
  }

  private hasWarning(code: ExpansionWarning['code']): boolean {
    return this.expansion.warnings.some((warning) => warning.code === code)
  }
}
