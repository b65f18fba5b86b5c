import { type MarkdownFileLine, iterateMarkdownLines } from '../../core/markdown/file-lines.ts'
import { toRuleKey } from '../../core/rules/compare.ts'
import { endsWithColon } from '../../core/rules/rule.ts'
import {
  createBlockAppendSplice,
  applyFileSplices,
  createDeletion,
  findContentEndBefore,
  createInsertion,
  createBlockRemovalSplice,
  type Splice,
} from '../../core/splices.ts'
import type { TextRange } from '../../core/text-scan.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { createRefusedEditError } from '../edit-error.ts'
import { LINE_ENDING } from '../line-endings.ts'
import { dedentLines, incrementBullet } from '../markdown-text.ts'
import { THEMATIC_BREAK } from './normalize-markdown.ts'
import { attachRuleComments, type RuleComments, splitRuleComments } from './rule-comments.ts'

interface ParsedRule extends TextRange {
  /** The rule's lines without the bullet and the continuation indentation. */
  text: string
  line: number
  /** The list marker with its trailing whitespace. */
  bullet: string
  /** The item's comments, which `text` omits in a section of learned rules. */
  comments?: RuleComments
}

interface RuleSection {
  owner: string
  open: MarkdownFileLine
  close: MarkdownFileLine
  rules: ParsedRule[]
}

export interface RuleFile {
  file: string
  source: string
  sections: RuleSection[]
  rules: ParsedRule[]
  /** Set if the markers are unbalanced, in which case edits are rejected. */
  markerError: Diagnostic | undefined
  /** An unclosed fence or comment, which would enclose an appended section. */
  unclosedBlock: MarkdownFileLine | undefined
}

const START_MARKER = '<!-- steno: learned rules -->'
const SECTION_HEADING = '## Learned rules'
const END_MARKER = '<!-- end steno -->'
const MARKER = /<!--\s*(?:(steno|dsh-reflect)\s?[:：]\s*learned\s+rules|end\s+(steno|dsh-reflect))\s*-->/i
const BULLET = /^\s*(?:[-*+•]\s+|[-•](?=[^\s\x21-\x40])|\d{1,9}[.)]\s+|\d{1,9}、\s*)/

/** An unindented line continues the preceding rule, unless it starts a block or is a label for the following lines. */
const LAZY_CONTINUATION = /^(?![#<>|]|```|~~~|[\s*_=-]*$|.*[:：]\**\s*$)/

const getContinuationIndent = (bullet: string): string => bullet.replace(/\S/g, ' ').padEnd(bullet.search(/\S/) + 2)

const formatRule = (bullet: string, text: string): string =>
  bullet + text.replace(/\n(?=.)/g, `\n${getContinuationIndent(bullet)}`)

function extractRuleText(source: string, { start, end, bullet }: ParsedRule): string {
  const [firstLine = '', ...otherLines] = source.slice(start + bullet.length, end).split(LINE_ENDING)
  return [firstLine.trim(), ...dedentLines(otherLines, getContinuationIndent(bullet).length)].join('\n').trimEnd()
}

const measureIndent = (text: string): number => text.replaceAll('\t', '    ').search(/\S/)

/** Returns whether `line` continues the rule that currently ends at `previousLine`. */
function continuesRule({ bullet }: ParsedRule, previousLine: MarkdownFileLine, line: MarkdownFileLine): boolean {
  if (measureIndent(line.text) >= measureIndent(bullet) + 2) return true
  if (line.enclosedBy === 'fence') return previousLine.enclosedBy === 'fence' || endsWithColon(previousLine.text)
  return line.number === previousLine.number + 1 && !BULLET.test(line.text) && LAZY_CONTINUATION.test(line.text)
}

/** Parses the rules between Steno's markers and between dsh-reflect's. */
export function parseRuleFile(source: string, file: string): RuleFile {
  const sections: RuleSection[] = []
  let markerError: Diagnostic | undefined
  const report = ({ number: lineNumber }: MarkdownFileLine, reason: LocalizedMessage): void => {
    markerError ??= { severity: 'error', file, line: lineNumber, message: reason }
  }
  let openSection: Omit<RuleSection, 'close'> | undefined
  let rule: ParsedRule | undefined
  let previousLine: MarkdownFileLine | undefined
  let unclosedBlock: MarkdownFileLine | undefined
  for (const line of iterateMarkdownLines(source)) {
    if (!line.enclosedBy && /^ ?(?:`{3,}[^`]*$|~~~|<!--)/.test(line.text)) unclosedBlock ??= line
    // A marker in a code span is literal text.
    const marker =
      line.enclosedBy === 'fence' || !line.text.includes('<!--')
        ? null
        : MARKER.exec(line.text.replace(/`[^`]*`/g, '`'))
    if (marker) {
      const [text, startOwner, endOwner] = marker
      if (text !== line.text.trim()) report(line, createMessage('rule-file.marker-shares-line'))
      else if (startOwner && !openSection) openSection = { owner: startOwner.toLowerCase(), open: line, rules: [] }
      else if (openSection && endOwner?.toLowerCase() === openSection.owner) {
        sections.push({ ...openSection, close: line })
        openSection = undefined
      } else if (startOwner && openSection)
        report(line, createMessage('rule-file.second-start', { line: openSection.open.number }))
      else report(line, createMessage('rule-file.no-start'))
      rule = undefined
    } else if (openSection && line.text.trim() !== '') {
      const bullet = line.enclosedBy ? undefined : BULLET.exec(line.text)?.[0]
      if (rule && previousLine && continuesRule(rule, previousLine, line)) rule.end = line.end
      else if (bullet === undefined || /^[\s*_-]*$/.test(line.text)) rule = undefined
      else openSection.rules.push((rule = { text: '', bullet, line: line.number, start: line.start, end: line.end }))
      previousLine = line
    }
  }
  if (openSection) report(openSection.open, createMessage('rule-file.no-end', { owner: openSection.owner }))
  const rules = sections.flatMap((section) => section.rules)
  for (const parsedRule of rules) Object.assign(parsedRule, splitRuleComments(extractRuleText(source, parsedRule)))
  return { file, source, sections, rules, markerError, unclosedBlock }
}

/** Parses each top-level list item, paragraph, table and fence of `source` as one rule. Headings are omitted. */
export function parseRuleBlocks(source: string): ParsedRule[] {
  const rules: ParsedRule[] = []
  let rule: ParsedRule | undefined
  let previousLine: MarkdownFileLine | undefined
  for (const line of iterateMarkdownLines(source)) {
    if (line.text.trim() === '') continue
    const bullet = (line.enclosedBy ? undefined : BULLET.exec(line.text)?.[0]) ?? ''
    const continuesParagraph = rule?.bullet === '' && bullet === '' && line.number - 1 === previousLine?.number
    if (!line.enclosedBy && (/^(?:#{1,6}\s|=+\s*$)/.test(line.text) || THEMATIC_BREAK.test(line.text))) rule = undefined
    else if (rule && previousLine && (continuesParagraph || continuesRule(rule, previousLine, line)))
      rule.end = line.end
    else rules.push((rule = { text: '', bullet, line: line.number, start: line.start, end: line.end }))
    previousLine = line
  }
  return rules.map((parsedRule) => ({ ...parsedRule, text: extractRuleText(source, parsedRule) }))
}

/** Finds a rule equivalent to `text`, preferring the one on `line` and otherwise the first. */
export function findRule({ rules }: RuleFile, text: string, line?: number): ParsedRule | undefined {
  const key = toRuleKey(text)
  const matchingRules = rules.filter((rule) => toRuleKey(rule.text) === key)
  return matchingRules.find((rule) => rule.line === line) ?? matchingRules[0]
}

/**
 * Returns the source with the normalized rule `text` added, or substituted for `replacedRule`. Never adds a duplicate.
 * The item gets `comments`, which default to those of `replacedRule`.
 */
export function upsertRule(
  ruleFile: RuleFile,
  text: string,
  replacedRule?: ParsedRule,
  { comments }: { comments?: RuleComments | undefined } = replacedRule ?? {},
): string {
  assertMarkersValid(ruleFile)
  const item = attachRuleComments(text, comments)
  const { source, sections, rules } = ruleFile
  const duplicate = findRule(ruleFile, text)
  if (duplicate && duplicate !== replacedRule) return replacedRule ? removeRuleFromFile(ruleFile, replacedRule) : source
  if (replacedRule) {
    if (attachRuleComments(replacedRule.text, replacedRule.comments) === item) return source
    const splice = { start: replacedRule.start, end: replacedRule.end, text: formatRule(replacedRule.bullet, item) }
    return applyVerifiedSplice(
      ruleFile,
      splice,
      rules.map((rule) => (rule === replacedRule ? text : rule.text)),
    )
  }
  const section = sections.at(-1)
  if (!section && ruleFile.unclosedBlock)
    throw new FileError(ruleFile.file, ruleFile.unclosedBlock.number, createMessage('rule-file.unclosed'))
  const lastRule = section?.rules.at(-1)
  let splice = createBlockAppendSplice(
    source,
    `${START_MARKER}\n${SECTION_HEADING}\n\n${formatRule('- ', item)}\n\n${END_MARKER}`,
  )
  if (lastRule) splice = createInsertion(lastRule.end, `\n${formatRule(incrementBullet(lastRule.bullet), item)}`)
  else if (section)
    splice = createInsertion(findContentEndBefore(source, section.close.start) ?? 0, `\n\n${formatRule('- ', item)}`)
  return applyVerifiedSplice(ruleFile, splice, [...rules.map((rule) => rule.text), text])
}

/** Returns the source without `rule`. A Steno section that becomes empty is also removed. */
export function removeRuleFromFile(ruleFile: RuleFile, rule: ParsedRule): string {
  assertMarkersValid(ruleFile)
  const { source, sections, rules } = ruleFile
  const section = sections.find((candidate) => candidate.rules.includes(rule))
  const remainingText =
    section && source.slice(section.open.end, rule.start) + source.slice(rule.end, section.close.start)
  let splice = createBlockRemovalSplice(source, rule.start, rule.end)
  const nextRule = section?.rules[section.rules.indexOf(rule) + 1]
  const lineBreak = /^(?:\r\n?|\n)(?=[^\s<])/.exec(source.slice(rule.end, rule.end + 3))?.[0]
  if (section?.owner === 'steno' && remainingText?.trim() === SECTION_HEADING)
    splice = createBlockRemovalSplice(source, section.open.start, section.close.end)
  else if (nextRule && source.slice(rule.end, nextRule.start).trim() === '')
    splice = createDeletion(rule.start, nextRule.start)
  else if (lineBreak) splice = createDeletion(rule.start, rule.end + lineBreak.length)
  return applyVerifiedSplice(
    ruleFile,
    splice,
    rules.filter((other) => other !== rule).map(({ text }) => text),
  )
}

/**
 * Reverts a change per rule, for when a line-based merge fails: a section's markers must remain for rules added since.
 * Returns `undefined` unless the change added or removed exactly one rule, and an added rule is unmodified.
 */
export function revertRuleChange(before: RuleFile, after: RuleFile, current: RuleFile): string | undefined {
  const listExclusiveRules = (ruleFile: RuleFile, otherFile: RuleFile): string[] => {
    const texts = new Set(otherFile.rules.map(({ text }) => text))
    return ruleFile.rules.map(({ text }) => text).filter((text) => !texts.has(text))
  }
  const [added, removed] = [listExclusiveRules(after, before), listExclusiveRules(before, after)]
  if (current.markerError || added.length + removed.length !== 1) return undefined
  if (removed[0] !== undefined) return upsertRule(current, removed[0], undefined, findRule(before, removed[0]))
  const rule = current.rules.find(({ text }) => text === added[0])
  return rule && removeRuleFromFile(current, rule)
}

function assertMarkersValid({ markerError }: RuleFile): void {
  if (markerError) throw new StenoError('refused', markerError)
}

function applyVerifiedSplice({ source, file }: RuleFile, splice: Splice, expectedTexts: string[]): string {
  const text = applyFileSplices(source, [splice])
  const editedFile = parseRuleFile(text, file)
  if (!editedFile.markerError && editedFile.rules.map((rule) => rule.text).join('\0') === expectedTexts.join('\0'))
    return text
  throw createRefusedEditError(file, createMessage('rule-file.not-read-back'))
}
