import { quoteExcerpt } from '../../core/text.ts'

type Pattern = { pattern: string }

/** The reasons that a glob or a guard's pattern is invalid. */
export const GUARD_PATTERNS_EN = {
  'pattern.empty': 'The pattern, or one of its alternatives, is empty.',
  'pattern.too-complex': ({ pattern }: Pattern) =>
    `The pattern ${quoteExcerpt(pattern)} is over a limit: 500 characters, four "**", or four "*" in one name. Split it into several.`,
  'pattern.unclosed-brace': ({ pattern }: Pattern) =>
    `The braces in the pattern ${quoteExcerpt(pattern)} are unbalanced.`,
  'pattern.bad-path': ({ pattern }: Pattern) =>
    `The pattern ${quoteExcerpt(pattern)} is not a path. Write a glob such as src/generated/**.`,
  'pattern.bad-command': ({ pattern, character }: Pattern & { character: string }) =>
    `The pattern ${quoteExcerpt(pattern)} cannot contain ${quoteExcerpt(character)}. It is neither shell code nor a regular expression: write a program and its words, with | and *, such as npm install|i.`,
  'pattern.no-program': ({ pattern }: Pattern) =>
    `The pattern ${quoteExcerpt(pattern)} starts with an option. Put the program first, or * for any program.`,
  'pattern.bad-kind': ({ kinds }: { kinds: string[] }) =>
    `This comment is not a guard. After "steno:", write one of ${kinds.join(', ')}, and then the pattern.`,
}
