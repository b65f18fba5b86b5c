import { formatCount } from '../../core/text.ts'

/** Messages of scoped rules. */
export const SCOPED_RULES_EN = {
  'scoped-rule.unclosed': 'The front matter has no closing "---" line, so the rule is not used. Add that line.',
  'scoped-rule.no-paths': 'The front matter lists no paths, so the rule is not used. Add a glob, such as "*.go".',
  'scoped-rule.too-many-globs': ({ max }: { max: number }) =>
    `A rule can have at most ${max} globs. Combine some of them with "**" or braces.`,
  'scoped-rule.bad-link': 'This link does not resolve to a Markdown file, so it is not read. Replace it with a copy.',
  'scoped-rule.not-found': ({ file }: { file: string }) => `${file} is not a scoped rule that is in use.`,
  'scoped-rule.read-only': ({ file }: { file: string }) =>
    `${file} belongs to a source or to another tool, so Steno does not change it. Edit the original file.`,
  'scoped-rule.not-a-snippet': ({ file }: { file: string }) =>
    `${file} would be read as a scoped rule, so it was not modified. Save the snippet in another library.`,
  'scoped-rule.injected': ({ names }: { names: string[] }) => `Rules: ${names.join(', ')}`,
  'scoped-rule.ended': ({ names }: { names: string[] }) => `Removed rules: ${names.join(', ')}`,
  'scoped-rule.omitted': ({ names, count, max }: { names: string[]; count: number; max: number }) =>
    `${formatCount(count, 'rule')} did not fit in ${max} characters, so the model got only the file names: ${names.join(', ')}${count > names.length ? ', …' : ''}. Shorten the rules, or increase rules.maxChars.`,
  'scoped-rule.pack-heading': 'Scoped rules:',
}
