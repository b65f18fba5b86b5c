// The argument syntaxes of Claude Code and opencode command files.
import type { MarkdownDocument } from './front-matter.ts'

/** The syntax of one command file. */
export interface CommandSyntax {
  /** Matches an argument reference in prose. Currency amounts such as `$100`, `$1.50` and `$5k` do not match. */
  textArgument: RegExp
  /** Matches an argument reference in a shell command, where `$1_test` and `v$1.0` are not currency amounts. */
  shellArgument: RegExp
  /** The argument names that the front matter declares, by index. */
  names: string[]
  commandExtension?: 'fence'
  /** True if the argument with the highest index always takes the remaining words. */
  hasRestArgument?: true
}

/** opencode has no `$0`, `$ARGUMENTS[0]`, named argument or escape. In a command, `\$` is the shell's own escape. */
export const OPENCODE_SYNTAX: CommandSyntax = {
  textArgument: /\$(?:ARGUMENTS\b|(?<digit>[1-9])(?!\w|[.,]\d))/g,
  shellArgument: /(?<!\\)\$(?:ARGUMENTS\b|(?<digit>[1-9])(?!\d))/g,
  names: [],
  hasRestArgument: true,
}

/** Reads `arguments:` as a list of names, or as names separated by spaces. Any other value declares none. */
export function createClaudeSyntax({ getValues }: MarkdownDocument): CommandSyntax {
  const words = getValues('arguments').flatMap((value) => value.match(/[^\s,，、]+/g) ?? [])
  const names = words.every((word) => /^[\p{L}_][\p{L}\d_-]*$/u.test(word)) ? words : []
  const alternatives = names.toSorted((a, b) => b.length - a.length).join('|')
  const named = alternatives && String.raw`|(?<name>${alternatives})(?![\w[])`
  const createPattern = (digitEnd: string): RegExp =>
    new RegExp(
      String.raw`(?<escape>\\)?\$(?:ARGUMENTS(?:\[(?<subscript>\d)\]|\b)|(?<digit>\d)${digitEnd}${named})`,
      'g',
    )
  return {
    textArgument: createPattern(String.raw`(?!\w|[.,]\d)`),
    shellArgument: createPattern(String.raw`(?!\d)`),
    names,
    commandExtension: 'fence',
  }
}

/** A match of `textArgument` or `shellArgument`. It has none of `subscript`, `digit` and `name` for `$ARGUMENTS`. */
export interface ArgumentReference extends Partial<Record<'escape' | 'subscript' | 'digit' | 'name', string>> {
  rawText: string
  offset: number
}

export const toArgumentReference = ({ 0: rawText, index: offset, groups }: RegExpExecArray): ArgumentReference => ({
  ...groups,
  rawText,
  offset,
})
