import { createLineNumberLookup } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { findFrontMatter } from '../front-matter.ts'
import { getBom } from '../line-endings.ts'

/** Offsets of the parts of a Markdown snippet. */
interface MarkdownLayout {
  /** The end of the last front matter key, or 0 if there is no front matter. */
  frontMatterEnd: number
  /** The body range excludes surrounding blank lines. */
  bodyStart: number
  bodyEnd: number
}

/** Front matter starts with a key. A `---` line followed by other text is a thematic break. */
const FIRST_KEY = /(?:\s|#.*(?!.))*(?:---|["']?(?:[a-z][\w-]*|Description|Alias(?:es)?|Vars|Title|Tags)["']?\s?[:：])/y
const SNIPPET_FRONT_MATTER = /^---[ \t]*[\r\n]+(?:alias(?:es)?|description|vars|prepend|append) ?[:：]/im

export const isMarkdownFile = (file: string): boolean => /\.md$/i.test(file)

export function parseMarkdownLayout(source: string, file: string): MarkdownLayout {
  const range = findFrontMatter(source)
  let [frontMatterEnd, contentStart] = [0, getBom(source).length]
  FIRST_KEY.lastIndex = range?.contentStart ?? 0
  if (range && FIRST_KEY.test(source.slice(0, 20_000))) {
    if (!range.closing)
      throw new FileError(
        file,
        createLineNumberLookup(source)(range.contentStart - 1),
        createMessage('library.matter-unclosed'),
      )
    ;[frontMatterEnd, contentStart] = [range.closing.start, range.closing.end]
  }
  const blankLength = /^(?:[ \t]*[\r\n])*/.exec(source.slice(contentStart, contentStart + 10_000))?.[0].length ?? 0
  return {
    frontMatterEnd,
    bodyStart: contentStart + blankLength,
    bodyEnd: Math.max(contentStart + blankLength, source.trimEnd().length),
  }
}

/** Returns the offset of front matter that follows a title, where it would be sent as body text. */
export function findMisplacedFrontMatter(source: string, { frontMatterEnd }: MarkdownLayout): number | undefined {
  const match = frontMatterEnd === 0 ? SNIPPET_FRONT_MATTER.exec(source.slice(0, 500)) : null
  return match && !/```|~~~/.test(source.slice(0, match.index)) ? match.index : undefined
}
