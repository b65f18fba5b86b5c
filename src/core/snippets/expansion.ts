import type { Splice } from '../splices.ts'
import type { BuiltInName } from './placeholders.ts'
import type { TemplateOptions, TemplateCache } from './templates.ts'

export interface EngineOptions extends TemplateOptions {
  keepUnknown: boolean
  maxExpansions: number
  maxExpandedChars: number
}

export type Variables = Readonly<Record<string, string | number | boolean | null | undefined>>

export type ExpansionWarning =
  | GuardWarning
  | { code: 'expand.no-such-choice'; params: { name: string; value: string; choices: string[] } }

export interface GuardWarning {
  code: `expand.${'loop' | 'max-depth' | 'max-expansions' | 'max-characters' | 'stray-bracket'}`
  params: { name: string; loop: string[] } & Pick<EngineOptions, 'maxDepth' | 'maxExpansions' | 'maxExpandedChars'>
}

export interface SuppressedTag {
  name: string
  line: number
  /** The offset of its `#`. */
  start: number
}

export interface Expansion {
  text: string
  /** The tags and aliases that expanded, normalised, once each, in order of first use. */
  touched: string[]
  /** How many tags were replaced, included ones too. */
  expansions: number
  /** Placeholders that had neither a value nor a default. */
  unresolved: string[]
  warnings: ExpansionWarning[]
  /** The known tags that stay as typed because they are part of unfenced code. Present only if there are any. */
  heldBack?: SuppressedTag[]
  /** The typed tag that lacks the first of the `unresolved` values. */
  lacking?: string
}

/** A tag with its arguments, or without a `name` a backslash, and what is sent in its place. */
export interface TagReplacement extends Splice {
  name?: string
  /** The tag with its values in brackets, as a body would include it. */
  call?: string
  /** It is the paragraph break between the snippet `name` and the typed text next to it. */
  isSeparator?: true
}

/** What the expansion of one message needs of its engine. */
export interface ExpansionContext {
  options: EngineOptions
  templates: TemplateCache
  getBuiltIn: (name: BuiltInName) => string | undefined
}
