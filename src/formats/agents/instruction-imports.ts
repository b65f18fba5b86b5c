// Reads and adds the `@path` imports of CLAUDE.md and GEMINI.md.
import { CodeRegions } from '../../core/markdown/code-regions.ts'
import { iterateMarkdownLines } from '../../core/markdown/file-lines.ts'
import { applyFileSplices, createInsertion } from '../../core/splices.ts'
import { getBom } from '../line-endings.ts'

export type ImportDialect = 'claude' | 'gemini'

/** Claude Code also finds an import in emphasis and link text, and ignores a fragment and trailing punctuation. */
const CLAUDE_IMPORT = /<!--.*?(?:-->|$)|(?<=^|[\s*[])@(?<path>[\w./-](?:\\ |[^\s\\#*\]])*)/g
const GEMINI_IMPORT = /(?<=^|[ \t])@(?<path>[^ \t]+)/g
const LIST_ITEM = /^ {0,3}(?:[-*+]|\d+[.)])\s/
const HTML_BLOCK_START = /^ {0,3}<\/?[a-z][^<>]*>\s*$/i
const FRONT_MATTER = /^\ufeff?---[ \t]*\r?\n[^]*?\n---[ \t]*\r?\n/

/** Returns the paths that `source` imports. Neither agent imports from code, nor Claude Code from HTML. */
export function listImportPaths(source: string, dialect: ImportDialect): string[] {
  const isClaude = dialect === 'claude'
  const codeRegions = new CodeRegions(source)
  const paths: string[] = []
  let block: 'none' | 'text' | 'html' | 'indented-code' = 'none'
  let isInList = false
  for (const { text, start, enclosedBy } of iterateMarkdownLines(source)) {
    if (text.trim() === '' || enclosedBy === 'fence' || (isClaude && enclosedBy === 'comment')) {
      block = 'none'
      continue
    }
    if (block === 'none' || block === 'indented-code') {
      if (/^\S/.test(text)) isInList = false
      if (!isInList && /^(?: {4}|\t)/.test(text)) block = 'indented-code'
      else block = isClaude && HTML_BLOCK_START.test(text) ? 'html' : 'text'
    }
    if (block !== 'text') continue
    isInList ||= LIST_ITEM.test(text)
    for (const { index, groups } of text.matchAll(isClaude ? CLAUDE_IMPORT : GEMINI_IMPORT)) {
      const path = groups?.['path']
      // Gemini CLI does not treat a BOM as whitespace.
      const followsBom = !isClaude && source[start + index - 1] === '\ufeff'
      if (path === undefined || followsBom || codeRegions.containsOffset(start + index)) continue
      paths.push(isClaude ? path.replaceAll('\\ ', ' ').replace(/[.,]$/, '') : path)
    }
  }
  return paths
}

/**
 * Returns the line that imports the relative POSIX `path`, in the form that each agent documents, or `undefined` if
 * `dialect` cannot express `path`.
 */
export function formatImportLine(path: string, dialect: ImportDialect): string | undefined {
  const isBare = path.startsWith('../') || (dialect === 'claude' && /^\w/.test(path))
  const importPath = isBare ? path : `./${path}`
  const line = `@${importPath.replaceAll(' ', '\\ ')}`
  return listImportPaths(line, dialect)[0] === importPath ? line : undefined
}

/** Inserts `importLine` at the top of `source`, below any front matter, where no fence or comment can enclose it. */
export function insertImportLine(source: string, importLine: string): string {
  const offset = (FRONT_MATTER.exec(source)?.[0] ?? getBom(source)).length
  const insertion = `${offset > 0 ? '\n' : ''}${importLine}\n${offset < source.length ? '\n' : ''}`
  return applyFileSplices(source, [createInsertion(offset, insertion)])
}
