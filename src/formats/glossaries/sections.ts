import { type MarkdownFileLine, iterateMarkdownLines } from '../../core/markdown/file-lines.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { findFrontMatter } from '../front-matter.ts'
import { stripBom } from '../line-endings.ts'
import { stripTrailingComment } from './fields.ts'
import type { GlossaryParseContext } from './glossary.ts'
import { HEADER_LINE } from './header.ts'

export interface GlossaryHeading extends TextRange {
  number: number
  level: number
  /** The `#` markers. Empty for a setext heading. */
  marks: string
  title: string
  titleStart: number
}

export interface GlossarySection {
  /** `undefined` for the lines above the first heading. */
  heading: GlossaryHeading | undefined
  body: MarkdownFileLine[]
}

const HEADING = /^( {0,3}[#＃]{1,6})(?![#＃])(\s*)(\S.*)$/
const FRONT_MATTER_CONTENT = /^[\r\n]*(?!task|workspace|definition)\w[\w-]*:[^]{1,5001}$/i
const SETEXT_TITLE = /^(?=`?[\p{L}\d])[^:：|]{0,59}[^\s.。!！:：|]\s*$/u

/** Returns 0 unless the first line of `source` opens front matter. */
function findFrontMatterEnd(source: string): number {
  const { contentStart, closing } = (stripBom(source).startsWith('---') && findFrontMatter(source)) || {}
  return closing && FRONT_MATTER_CONTENT.test(source.slice(contentStart, closing.start)) ? closing.end : 0
}

/** Splits a glossary at its headings. `headerCandidates` holds the possible header lines from the whole file. */
export function readGlossarySections({ source, limitCounter }: GlossaryParseContext): {
  sections: GlossarySection[]
  headerCandidates: MarkdownFileLine[]
} {
  let section: GlossarySection = { heading: undefined, body: [] }
  const sections = [section]
  const headerCandidates: MarkdownFileLine[] = []
  const frontMatterEnd = findFrontMatterEnd(source)
  // In a file with `##` headings, a line of dashes is a thematic break.
  const underlinePattern = /^## /m.test(source) ? /^={3,}\s*$/ : /^(?:={3,}|-{3,})\s*$/
  const startSection = (heading: GlossaryHeading): void => {
    limitCounter.add('entries')
    sections.push((section = { heading, body: [] }))
  }
  for (const line of iterateMarkdownLines(source)) {
    const { text, enclosedBy, number, start, end } = line
    const { body } = section
    const isTopLevel = (section.heading?.level ?? 1) === 1
    const [, marks = '', space = '', rawTitle] = (!enclosedBy && /^ {0,3}[#＃]/.test(text) && HEADING.exec(text)) || []
    const level = marks.trim().length
    const previousLine = body.at(-1)
    if (start < frontMatterEnd || (!enclosedBy && /^[>＞]/.test(text) && HEADER_LINE.test(text)))
      headerCandidates.push(line)
    // An indented `#` inside a term is part of a value, and `#word` is not a heading.
    else if (rawTitle !== undefined && (isTopLevel || !text.startsWith('  ')) && (level > 1 || space !== '')) {
      const title = stripTrailingComment(rawTitle).replace(/ #+$/, '')
      startSection({ number, start, end, level, marks, title, titleStart: start + marks.length + space.length })
    } else if (
      !enclosedBy &&
      underlinePattern.test(text) &&
      previousLine &&
      !previousLine.enclosedBy &&
      SETEXT_TITLE.test(stripTrailingComment(previousLine.text)) &&
      !body.at(-2)?.text.trim()
    ) {
      body.pop()
      startSection({
        ...previousLine,
        end,
        level: text.startsWith('=') ? 1 : 2,
        marks: '',
        title: stripTrailingComment(previousLine.text).trim(),
        titleStart: previousLine.start,
      })
    } else {
      if (isTopLevel) headerCandidates.push(line)
      if (!isTopLevel || enclosedBy || !HEADER_LINE.test(text) || /^\s*(?:[-*] +)?\*\*/.test(text)) body.push(line)
    }
  }
  return { sections, headerCandidates }
}
