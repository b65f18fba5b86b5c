import { type MarkdownFileLine, iterateMarkdownLines } from '../../core/markdown/file-lines.ts'
import { toRuleKey } from '../../core/rules/compare.ts'
import {
  createBlockAppendSplice,
  applyFileSplices,
  createBlockRemovalSplice,
  createReplacement,
} from '../../core/splices.ts'
import { computeFingerprint } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { createRefusedEditError } from '../edit-error.ts'
import { stripBom, normalizeLineEndings } from '../line-endings.ts'
import { replaceControlCharacters } from '../markdown-text.ts'
import { readGuardComments } from './guard-comments.ts'
import { normalizeMarkdown, replaceBullets } from './normalize-markdown.ts'
import { type RuleComments, splitRuleComments } from './rule-comments.ts'
import { escapeHtmlComments } from './rule-text.ts'
import { parseRuleFile, parseRuleBlocks } from './section.ts'

/** The section of a rule file that contains one pack's rules. */
interface PackSection {
  name: string
  open: MarkdownFileLine
  close: MarkdownFileLine
  text: string
  /** The checksum of the text that Steno wrote. */
  checksum: string
  /** True if the text differs in more than formatting from the text that Steno wrote. */
  isEdited: boolean
}

/** A read-only rule in the section of `pack`. */
export interface PackRule {
  pack: string
  text: string
  line: number
  /** The item's guard comments, which `text` omits. */
  comments?: RuleComments
}

const MARKER = /<!--\s*(end\s+)?steno\s+pack\s?[:：]\s*([^\s>]+)\s+(?:\(([a-z\d]+)\)\s*)?-->/i
const CODE_SPAN_OR_STENO_COMMENT = /(?<![`\\])`[^`]+`(?!`)|(?<!\\)<!--\s*steno[^<>]*-->/gi

/** Returns `name` in the form used in section markers. */
export const normalizePackSectionName = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_.-]|(?<=-)-/gu, '_')

/** Ignores whitespace differences, because editors trim lines and convert line endings. */
const computeSectionChecksum = (text: string): string =>
  computeFingerprint(text.normalize().replace(/\s+/g, ' ').trim())

const computeNormalizedChecksum = (text: string): string => computeSectionChecksum(normalizeMarkdown(text))

/** Returns whether two texts differ at most in their Markdown formatting. */
export const isEquivalentMarkdown = (a: string, b: string): boolean =>
  computeNormalizedChecksum(a) === computeNormalizedChecksum(b)

/** `normalizedChecksum` covers the text after `normalizeMarkdown`. The end marker has it if it is not `checksum`. */
function isSectionEdited(text: string, checksum: string, normalizedChecksum: string): boolean {
  if (computeNormalizedChecksum(text) === normalizedChecksum) return false
  // A section from an earlier release has only `checksum`, so each bullet style of the original text is tried.
  return ![text, normalizeMarkdown(text)]
    .flatMap((variant) => [variant, ...['-', '*', '+'].map((bullet) => replaceBullets(variant, bullet))])
    .some((variant) => computeSectionChecksum(variant) === checksum)
}

/** Escapes the comments in a `line` of prose, except the valid guards outside code spans. */
function escapeOtherComments(line: string): string {
  let [text, offset] = ['', 0]
  for (const { 0: match, index } of line.matchAll(CODE_SPAN_OR_STENO_COMMENT)) {
    if (match.startsWith('`') || readGuardComments({ inline: match, trailing: '' }).guards.length === 0) continue
    text += escapeHtmlComments(line.slice(offset, index)) + match
    offset = index + match.length
  }
  return text + escapeHtmlComments(line.slice(offset))
}

/**
 * Escapes a pack's `rules.md` so that no line is a section marker or opens a block that extends past the section. Only
 * guard comments remain comments.
 */
export function sanitizePackRules(source: string): string {
  const text = replaceControlCharacters(stripBom(source))
  // Comments are escaped below, so they must not hide a fence from the scanner.
  const textWithoutComments = text.replaceAll('<!--', '<\\!-')
  const lines = Array.from(iterateMarkdownLines(textWithoutComments), ({ start, end, enclosedBy }) => {
    const line = text.slice(start, end)
    if (enclosedBy) return /steno|reflect/i.test(line) ? line.replaceAll('<!--', '<\\!--') : line
    return escapeOtherComments(line).replace(
      /^( {0,3})(`{3,}(?=[^`]*$)|~{3,}|<(?=\?|!(?!--)|(?:script|pre|style|textarea)\b))/i,
      (_, indent: string, opener: string) => indent + opener.replace(/./g, '\\$&'),
    )
  })
  const firstTextIndex = lines.findIndex((line) => line.trim() !== '')
  return firstTextIndex < 0 ? '' : lines.slice(firstTextIndex).join('\n').trimEnd()
}

/** Throws if the markers are unbalanced. */
export function parsePackSections(source: string, file: string): PackSection[] {
  const sections = new Map<string, PackSection>()
  const createMarkerError = ({ number: lineNumber }: MarkdownFileLine): FileError =>
    new FileError(file, lineNumber, createMessage('pack-rules.markers'))
  let openSection: Pick<PackSection, 'name' | 'open' | 'checksum'> | undefined
  for (const line of iterateMarkdownLines(source)) {
    if (line.enclosedBy === 'fence' || !line.text.includes('<!--')) continue
    // A marker in a code span is literal text.
    const [marker, endKeyword, rawName = '', checksum = ''] = MARKER.exec(line.text.replace(/`[^`]*`/g, '`')) ?? []
    if (marker === undefined) continue
    const name = normalizePackSectionName(rawName)
    if (marker !== line.text.trim() || sections.has(name)) throw createMarkerError(line)
    if (!endKeyword && !openSection) openSection = { name, open: line, checksum: checksum.toLowerCase() }
    else if (endKeyword && openSection?.name === name) {
      const text = normalizeLineEndings(source.slice(openSection.open.end, line.start)).trim()
      sections.set(name, {
        ...openSection,
        close: line,
        text,
        isEdited: isSectionEdited(text, openSection.checksum, checksum.toLowerCase() || openSection.checksum),
      })
      openSection = undefined
    } else throw createMarkerError(line)
  }
  if (openSection) throw createMarkerError(openSection.open)
  return [...sections.values()]
}

export function findPackSection(source: string, file: string, name: string): PackSection | undefined {
  return parsePackSections(source, file).find((section) => section.name === normalizePackSectionName(name))
}

/** Lists the rules in all pack sections. Returns none if the markers are unbalanced, which `check` reports. */
export function listPackRules(source: string, file: string): PackRule[] {
  try {
    return parsePackSections(source, file).flatMap(({ name, open, close }) =>
      // The slice starts with the line ending of the start marker, so its first line is the marker's line.
      parseRuleBlocks(source.slice(open.end, close.start)).map(({ text, line }) => ({
        pack: name,
        ...splitRuleComments(text),
        line: open.number + line - 1,
      })),
    )
  } catch (error) {
    if (error instanceof FileError) return []
    throw error
  }
}

/** Finds the pack rule that is equivalent to `text`. */
export function findPackRule(rules: readonly PackRule[], text: string): PackRule | undefined {
  const key = toRuleKey(normalizeMarkdown(text))
  return rules.find((rule) => toRuleKey(normalizeMarkdown(rule.text)) === key)
}

/**
 * Returns `source` with the section of `packName` set to `text`, a result of `sanitizePackRules`. An empty `text`
 * removes the section. An edited section is rejected, unless it is equivalent to `lockedText`, the pack's current rules.
 */
export function setPackRules(source: string, file: string, packName: string, text: string, lockedText = text): string {
  const name = normalizePackSectionName(packName)
  const oldSection = findPackSection(source, file, name)
  if (oldSection ? oldSection.checksum === computeSectionChecksum(text) : text === '') return source
  if (oldSection?.isEdited && !isEquivalentMarkdown(oldSection.text, lockedText))
    throw new FileError(file, oldSection.open.number, createMessage('pack-rules.edited', { name: packName }))
  const ruleFile = parseRuleFile(source, file)
  if (!oldSection && ruleFile.unclosedBlock)
    throw new FileError(file, ruleFile.unclosedBlock.number, createMessage('rule-file.unclosed'))
  const [checksum, normalizedChecksum] = [computeSectionChecksum(text), computeNormalizedChecksum(text)]
  const endLabel = normalizedChecksum === checksum ? name : `${name} (${normalizedChecksum})`
  const block = `<!-- steno pack: ${name} (${checksum}) -->\n\n${text}\n\n<!-- end steno pack: ${endLabel} -->`
  let splice = createBlockAppendSplice(source, block)
  if (oldSection)
    splice =
      text === ''
        ? createBlockRemovalSplice(source, oldSection.open.start, oldSection.close.end)
        : createReplacement(oldSection.open.start, oldSection.close.end, block)
  const result = applyFileSplices(source, [splice])
  const isVerified = (findPackSection(result, file, name)?.text ?? '') === text.trim()
  if (isVerified && parseRuleFile(result, file).rules.length === ruleFile.rules.length) return result
  throw createRefusedEditError(file, createMessage('rule-file.not-read-back'))
}

/**
 * Reverts a change per section, for when a line-based merge fails. Returns `undefined` if the change affected no
 * section, or an affected section has changed since.
 */
export function revertPackRules(before: string, after: string, current: string, file: string): string | undefined {
  try {
    const [beforeSections, afterSections, currentSections] = [before, after, current].map(
      (source) => new Map(parsePackSections(source, file).map(({ name, text }) => [name, text])),
    )
    if (!beforeSections || !afterSections || !currentSections) return undefined
    const changedNames = [...new Set([...beforeSections.keys(), ...afterSections.keys()])].filter(
      (name) => beforeSections.get(name) !== afterSections.get(name),
    )
    const isUnchanged = (name: string): boolean =>
      isEquivalentMarkdown(currentSections.get(name) ?? '', afterSections.get(name) ?? '')
    if (changedNames.length === 0 || !changedNames.every(isUnchanged)) return undefined
    return changedNames.reduce(
      (source, name) => setPackRules(source, file, name, beforeSections.get(name) ?? ''),
      current,
    )
  } catch (error) {
    if (error instanceof FileError) return undefined
    throw error
  }
}
