import type { TagIndex } from '../tags.ts'
import type { SnippetParameter } from './binding.ts'
import { ExpansionPass } from './expansion-pass.ts'
import type { EngineOptions, Expansion, TagReplacement, Variables } from './expansion.ts'
import { LiveValues } from './live.ts'
import type { BuiltInName } from './placeholders.ts'
import { applyTagDecisions, decideTags, type TagDecisions } from './tag-decisions.ts'
import { TemplateCache } from './templates.ts'
import { tokenizePrompt, type Snippet, type TemplateToken } from './tokens.ts'
import { getVariableValue } from './value-resolver.ts'

/** Expands prompts against one immutable set of snippets. */
export class ExpansionEngine {
  readonly tags: TagIndex<Snippet>
  readonly options: EngineOptions
  readonly templates: TemplateCache
  readonly getBuiltIn: (name: BuiltInName) => string | undefined

  constructor(templates: TemplateCache, options: EngineOptions, getBuiltIn: (name: BuiltInName) => string | undefined) {
    this.tags = templates.tags
    this.options = options
    this.getBuiltIn = getBuiltIn
    this.templates = templates
  }

  /** `decisions` come from dsh's web client, whose prompts have no `variables`. */
  expand(text: string, variables?: Variables, liveValues?: LiveValues, decisions?: TagDecisions): Expansion {
    const expansion = createEmptyExpansion(text)
    if (!variables && !text.includes('#') && !text.includes('＃')) return expansion
    const isVariable = variables && ((name: string) => getVariableValue(variables, name) !== undefined)
    const tokens = this.findTokens(text, decisions, isVariable)
    if (tokens.length > 0)
      expansion.text = new ExpansionPass(this, variables, expansion, liveValues).expandPrompt({ text, tokens })
    return expansion
  }

  /** Returns the expansion and the parameters of a `snippet` that is in no library. */
  previewUnsaved(snippet: Snippet, liveValues?: LiveValues): { expansion: Expansion; parameters: SnippetParameter[] } {
    const engine = new ExpansionEngine(new TemplateCache(this.tags, this.options), this.options, this.getBuiltIn)
    const expansion = createEmptyExpansion('')
    const tokens = [{ kind: 'tag', start: 0, end: 0, name: snippet.tag, snippet } as const]
    expansion.text = new ExpansionPass(engine, undefined, expansion, liveValues).expandPrompt({ text: '', tokens })
    return { expansion, parameters: engine.templates.getParameters(snippet) }
  }

  /**
   * Returns the decision for each known tag of a draft that has these `marks`. With `isTextFinal`, the result is valid
   * for exactly this `text`, and not after an edit.
   */
  decideTags(text: string, marks: string, { isTextFinal = false } = {}): TagDecisions {
    return decideTags(text, this.findTokens(text), marks, { skipCode: this.options.skipCode, isTextFinal })
  }

  private findTokens(
    text: string,
    decisions?: TagDecisions,
    isVariable?: (name: string) => boolean,
  ): readonly TemplateToken[] {
    const tokens = tokenizePrompt(text, this.tags, this.options.skipCode, isVariable)
    return decisions ? applyTagDecisions(text, tokens, decisions) : tokens
  }

  /** Returns the expansion of `text`, and the edits that produce it. */
  traceExpansion(
    text: string,
    decisions?: TagDecisions,
    liveValues?: LiveValues,
  ): { expansion: Expansion; edits: TagReplacement[] } {
    const expansion = createEmptyExpansion(text)
    const edits: TagReplacement[] = []
    const tokens = this.findTokens(text, decisions)
    expansion.text = new ExpansionPass(this, undefined, expansion, liveValues).expandPrompt({ text, tokens }, edits)
    return { expansion, edits }
  }
}

export function createEmptyExpansion(text: string): Expansion {
  return { text, touched: [], expansions: 0, unresolved: [], warnings: [] }
}
