import { ExpansionRecorder } from './expansion-recorder.ts'
import type { Expansion, ExpansionContext, TagReplacement, Variables } from './expansion.ts'
import type { LiveValues } from './live.ts'
import { type MessageBlock, formatSurroundingBlocks } from './message-blocks.ts'
import type { PassContext } from './pass-context.ts'
import { renderFence, renderPlaceholder } from './render-placeholder.ts'
import { renderSectionMarker } from './render-section.ts'
import { renderTag } from './render-tag.ts'
import type { SectionToken } from './sections.ts'
import { TemplateWriter } from './template-writer.ts'
import type { ParsedTemplate } from './templates.ts'
import type { Snippet } from './tokens.ts'
import { type ArgumentScope, ValueResolver } from './value-resolver.ts'

/** Expands one prompt. `renderTemplate` dispatches each token to its renderer in a `render-*.ts` file. */
export class ExpansionPass implements PassContext {
  readonly engine: ExpansionContext
  readonly liveValues: LiveValues | undefined
  readonly recorder: ExpansionRecorder
  readonly includeStack: Snippet[] = []
  readonly messageBlocks: MessageBlock[] = []
  unfilledCount = 0
  private readonly variables: Variables | undefined
  private cachedResolver: ValueResolver | undefined

  constructor(
    engine: ExpansionContext,
    variables: Variables | undefined,
    expansion: Expansion,
    liveValues?: LiveValues,
  ) {
    this.engine = engine
    this.variables = variables
    this.liveValues = liveValues
    this.recorder = new ExpansionRecorder(expansion, engine.options, this.includeStack)
  }

  /** Created on first use, since most snippets have no placeholders. */
  get resolver(): ValueResolver {
    return (this.cachedResolver ??= new ValueResolver(this.engine, this.variables, this.liveValues, {
      includeStack: this.includeStack,
      render: (template, scope) => this.renderTemplate(template, scope),
      reportMissing: (name) => this.recorder.recordMissingValue(name),
      warn: (warning) => this.recorder.addWarning(warning),
    }))
  }

  get liveRequestCount(): number {
    return this.liveValues?.requests.length ?? 0
  }

  /** Returns the expanded prompt with its `prepend` and `append` blocks, and adds each replacement to `edits`. */
  expandPrompt(template: ParsedTemplate, edits?: TagReplacement[]): string {
    const text = this.renderTemplate(template, undefined, edits)
    if (this.messageBlocks.length === 0) return text
    const { before, after } = formatSurroundingBlocks(text, this.messageBlocks)
    const { name } = edits?.find((edit) => edit.name !== undefined) ?? {}
    const end = template.text.length
    if (name !== undefined && before !== '') edits?.unshift({ start: 0, end: 0, text: before, name })
    if (name !== undefined && after !== '') edits?.push({ start: end, end, text: after, name })
    return before + text + after
  }

  renderTemplate(template: ParsedTemplate, scope: ArgumentScope, edits?: TagReplacement[]): string {
    const { text, tokens } = template
    const writer = new TemplateWriter(text, edits)
    let pendingSections: Set<SectionToken> | undefined
    for (let index = 0, token = tokens[0]; token; token = tokens[++index]) {
      // No later tag of the prompt can expand, so none is tested for paste. Escapes and variables are still replaced.
      if (this.recorder.hasExceededMaxExpansions && token.kind === 'tag' && this.includeStack.length === 0) continue
      if (writer.hasConsumed(token)) continue
      switch (token.kind) {
        case 'tag':
          if (token.isSuppressed?.()) this.recorder.recordSuppressedTag(text, token)
          else renderTag(this, writer, template, token, index, scope)
          break
        case 'placeholder':
          renderPlaceholder(this, writer, token, scope)
          break
        case 'fence':
          renderFence(this, writer, token, scope)
          break
        case 'section':
        case 'section-end':
          renderSectionMarker(this, writer, token, scope, (pendingSections ??= new Set()))
          break
        case 'escape':
          writer.replace({ start: token.start, end: token.end, text: '' })
      }
    }
    return writer.finish()
  }
}
