import { getLiveSource, type SnippetVar } from '../core/snippets/vars.ts'
import { truncateText, toSingleLine } from '../core/text.ts'
import { type Language, createMessage } from '../i18n/message.ts'
import type { ReaderKind } from '../i18n/reader.ts'
import { renderMessage } from '../i18n/render.ts'
import { type ListedSnippet, formatSnippetText } from '../operations/snippets/list.ts'
import type { SearchResult } from '../operations/snippets/search.ts'
import { formatGroupedRows } from './commands/command.ts'

/** Formats the name of `variable`, followed by its live source kind if it has one. */
function formatVariableLabel(variable: SnippetVar): string {
  const source = getLiveSource(variable)
  return source ? `${variable.name}: ${source.kind}` : variable.name
}

/** Formats `#tag #alias  description  [vars]`. An empty description falls back to the start of the body. */
function formatSnippetRow(
  { tag, aliases, description, shadowed, vars = [], ...texts }: ListedSnippet,
  language: Language,
): string {
  const names = [tag, ...aliases].map((name) =>
    shadowed?.includes(name) ? renderMessage(createMessage('snippet.shadowed-name', { name }), language) : `#${name}`,
  )
  const row = `${truncateText(names.join(' '), 200)}  ${toSingleLine(truncateText(description || formatSnippetText({ tag, ...texts }), 80))}`
  return vars.length > 0 ? `${row}  [${truncateText(vars.map(formatVariableLabel).join(', '), 120)}]` : row
}

export function formatSnippetRows(
  snippets: readonly ListedSnippet[],
  language: Language,
  reader: ReaderKind,
): string[] {
  if (snippets.length === 0) return [renderMessage(createMessage('snippet.none'), language, reader)]
  return formatGroupedRows(
    snippets,
    ({ library }) => library,
    (snippet) => formatSnippetRow(snippet, language),
  )
}

export function formatSearchRows(results: readonly SearchResult[], language: Language): string[] {
  if (results.length === 0) return [renderMessage(createMessage('snippet.no-match'), language)]
  return results.map(
    ({ entry, library }) => `${formatSnippetRow({ ...entry, library }, language)}  (${toSingleLine(library)})`,
  )
}
