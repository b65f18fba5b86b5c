import { memoizeByIdentity } from '../memoize.ts'
import type { TagIndex } from '../tags.ts'
import { isArgumentListStart, parseArgumentList } from './arguments.ts'
import { bindArguments, type SnippetParameter } from './binding.ts'
import { ARGUMENTS_PLACEHOLDER } from './placeholders.ts'
import {
  NO_TAGS,
  tokenizeBody,
  type PlaceholderToken,
  type BlockSide,
  BLOCK_SIDES,
  type Snippet,
  type TemplateToken,
} from './tokens.ts'
import { overlayTagStubs, type TagStubs } from './unfetched-tags.ts'
import {
  BASE_ARGUMENT,
  type VarChoice,
  getVarFallback,
  getLiveSource,
  findReferencedVariables,
  type SnippetVar,
} from './vars.ts'

export interface ParsedTemplate {
  text: string
  tokens: readonly TemplateToken[]
}

/** A snippet's parsed body, with its `prepend` and `append` blocks. */
interface SnippetTemplate extends ParsedTemplate {
  blocks: (ParsedTemplate & { side: BlockSide })[]
  /** The text of each choice that has one, the path of each `file`, and the `base` of each diff. */
  varTemplates: Map<VarChoice | SnippetVar, ParsedTemplate>
  /** It has no placeholders, includes or blocks. */
  isPlain: boolean
}

export interface TemplateOptions {
  skipCode: boolean
  maxDepth: number
  variables: Readonly<Record<string, string>>
}

/** Parses each body once, on first use. Parsing depends on `tags`, so each tag index has its own cache. */
export class TemplateCache {
  readonly tags: TagIndex<Snippet>
  private readonly options: TemplateOptions
  private readonly templatesBySnippet = new Map<Snippet, SnippetTemplate>()
  private readonly parametersBySnippet = new Map<Snippet, SnippetParameter[]>()
  private readonly applyStubs: (tags: TagIndex<Snippet>) => TagIndex<Snippet>

  /** `stubs` apply to prompts and to includes. */
  constructor(tags: TagIndex<Snippet>, options: TemplateOptions, stubs?: TagStubs) {
    this.applyStubs = memoizeByIdentity((index) => (stubs ? overlayTagStubs(index, stubs) : index))
    this.tags = this.applyStubs(tags)
    this.options = options
  }

  getTemplate(snippet: Snippet): SnippetTemplate {
    let template = this.templatesBySnippet.get(snippet)
    if (!template) {
      const { body, vars = [] } = snippet
      const includable = snippet.includable ? this.applyStubs(snippet.includable) : this.tags
      const parseTemplate = (text: string): ParsedTemplate => ({
        text,
        tokens: tokenizeBody(text, includable, this.options.skipCode, vars),
      })
      const blocks = BLOCK_SIDES.flatMap((side) => (snippet[side] ? { ...parseTemplate(snippet[side]), side } : []))
      const { tokens } = parseTemplate(body)
      const varTemplates = new Map<VarChoice | SnippetVar, ParsedTemplate>()
      for (const snippetVar of vars) {
        const path = snippetVar.diff ? snippetVar.base : snippetVar.file
        if (path !== undefined) varTemplates.set(snippetVar, this.parseValue(path, snippet))
        for (const choice of snippetVar.choices ?? [])
          if (choice.text !== undefined) varTemplates.set(choice, parseTemplate(choice.text))
      }
      template = { text: body, tokens, blocks, varTemplates, isPlain: tokens.length + blocks.length === 0 }
      this.templatesBySnippet.set(snippet, template)
    }
    return template
  }

  /** Returns the templates of the body, the blocks and the vars, in that order. */
  listTemplates(snippet: Snippet): ParsedTemplate[] {
    const template = this.getTemplate(snippet)
    return [template, ...template.blocks, ...template.varTemplates.values()]
  }

  /** Parses an argument or a path in a snippet. It can contain placeholders, but no tags. */
  parseValue(text: string, { vars }: Snippet): ParsedTemplate {
    return { text, tokens: tokenizeBody(text, NO_TAGS, this.options.skipCode, vars) }
  }

  /** Returns the snippet's placeholders and the unbound parameters of its includes, in source order. */
  getParameters(snippet: Snippet): SnippetParameter[] {
    let parameters = this.parametersBySnippet.get(snippet)
    if (!parameters) this.parametersBySnippet.set(snippet, (parameters = this.collectParameters(snippet, 1, new Map())))
    return parameters
  }

  // In a cycle the result depends on the entry point, so `visited` is valid for one `getParameters` call only.
  private collectParameters(
    snippet: Snippet,
    depth: number,
    visited: Map<Snippet, SnippetParameter[]>,
  ): SnippetParameter[] {
    const cached = visited.get(snippet)
    if (cached || depth > this.options.maxDepth) return cached ?? []
    visited.set(snippet, [])

    const templates = this.listTemplates(snippet)
    const hasTextPlaceholder = templates.some(({ tokens }) =>
      tokens.some((token) => token.kind === 'placeholder' && !token.isInCode),
    )
    const parametersByName = new Map<string, SnippetParameter>()
    const addParameter = (occurrence: SnippetParameter): void => {
      const usage = hasTextPlaceholder && occurrence.usage === 'code' ? 'named' : occurrence.usage
      parametersByName.set(
        occurrence.name,
        mergeParameters(parametersByName.get(occurrence.name), { ...occurrence, usage }),
      )
    }
    // Vars come first, in declaration order, since they may be referenced only by a command.
    for (const snippetVar of snippet.vars ?? []) addParameter(createVarParameter(snippetVar))
    if (snippet.vars?.some(({ run }) => run !== undefined && findReferencedVariables(run).has(ARGUMENTS_PLACEHOLDER)))
      addParameter({ name: ARGUMENTS_PLACEHOLDER, usage: 'text', fallback: undefined })
    if (snippet.vars?.some(({ diff }) => diff))
      addParameter({ name: BASE_ARGUMENT, usage: 'named', fallback: undefined })
    for (const template of templates) {
      let argumentsEnd = 0
      for (const token of template.tokens) {
        if (token.kind === 'placeholder' && !token.snippetVar)
          addParameter(createPlaceholderParameter(token, template.text))
        if (token.kind !== 'tag' || token.start < argumentsEnd) continue
        const includedParameters = this.collectParameters(token.snippet, depth + 1, visited)
        const argumentList =
          includedParameters.length > 0 && isArgumentListStart(template.text, token.end)
            ? parseArgumentList(template.text, token.end)
            : undefined
        const bindings =
          argumentList &&
          bindArguments(argumentList.items, includedParameters, (name) => Object.hasOwn(this.options.variables, name))
        if (bindings) argumentsEnd = argumentList.end
        const boundNames = new Set(bindings?.map(({ name }) => name))
        for (const parameter of includedParameters) if (!boundNames.has(parameter.name)) addParameter(parameter)
      }
    }
    const parameters = [...parametersByName.values()]
    visited.set(snippet, parameters)
    return parameters
  }
}

function createVarParameter(snippetVar: SnippetVar): SnippetParameter {
  const { name, description, choices, trailing } = snippetVar
  if (getLiveSource(snippetVar)) return { name, usage: 'named', fallback: undefined }
  return {
    name,
    usage: 'text',
    fallback: getVarFallback(snippetVar),
    ...(description && { description }),
    ...(choices && { choices: choices.map(({ label }) => label) }),
    ...(trailing && { trailing }),
  }
}

function createPlaceholderParameter(
  { name, fallback, isInCode, start, end }: PlaceholderToken,
  text: string,
): SnippetParameter {
  if (!isInCode) return { name, usage: 'text', fallback }
  const isBareName = end - start === name.length + 4 && text[start - 1] !== '$'
  return { name, usage: isBareName ? 'code' : 'named', fallback: undefined }
}

function mergeParameters(earlier: SnippetParameter | undefined, later: SnippetParameter): SnippetParameter {
  if (earlier?.usage === 'text') return later.usage === 'text' && later.fallback === undefined ? later : earlier
  return earlier && later.usage === 'named' ? earlier : later
}
