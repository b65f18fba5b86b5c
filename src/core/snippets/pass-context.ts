import type { ExpansionRecorder } from './expansion-recorder.ts'
import type { ExpansionContext } from './expansion.ts'
import type { LiveValues } from './live.ts'
import type { MessageBlock } from './message-blocks.ts'
import type { ParsedTemplate } from './templates.ts'
import type { Snippet } from './tokens.ts'
import type { ArgumentScope, ValueResolver } from './value-resolver.ts'

/** The state that the token renderers share during one `ExpansionPass`. */
export interface PassContext {
  readonly engine: ExpansionContext
  readonly liveValues: LiveValues | undefined
  readonly resolver: ValueResolver
  readonly recorder: ExpansionRecorder
  /** The snippets being expanded, outermost first. It is empty while the prompt itself is rendered. */
  readonly includeStack: Snippet[]
  readonly messageBlocks: MessageBlock[]
  /** The snippets whose blocks were added without arguments, and need not be rendered again. */
  snippetsWithAddedBlocks?: Set<Snippet>
  /** The number of placeholders so far whose value is missing, pending or incomplete. */
  unfilledCount: number
  /** The number of live value requests so far. An increase shows that a rendered text is incomplete. */
  readonly liveRequestCount: number
  renderTemplate(template: ParsedTemplate, scope: ArgumentScope): string
}
