import {
  findCycles,
  isDirectiveOrHexColor,
  findPlaceholderNamesWithSpaces,
  listUnknownTagWords,
} from '../../core/snippets/lint.ts'
import { BodyTagClassifier } from '../../core/snippets/tag-classifier.ts'
import type { Snippet } from '../../core/snippets/tokens.ts'
import { getFirstWord, isLetterAt, normalizeTag } from '../../core/tags.ts'
import { createLineNumberLookup } from '../../core/text.ts'
import { listExpandableTexts } from '../../formats/libraries/entry.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { CatalogEntry, LoadedLibrary } from '../../store/libraries/catalog.ts'
import type { Workspace } from '../workspace.ts'
import { findTagTypo } from './indexes.ts'
import { lintVars } from './lint-vars.ts'

/**
 * Reports include cycles, misspelled includes, placeholder names with spaces and variable errors in `entries`. Set
 * `isSelfContained` if no other library can add snippets, as for a pack. Every unknown include is then reported.
 */
export function lintEntries(
  workspace: Workspace,
  entries: readonly CatalogEntry[],
  isSelfContained = false,
): Diagnostic[] {
  const { catalog, config, engine } = workspace
  const diagnostics: Diagnostic[] = []
  const addDiagnostic = (
    severity: Diagnostic['severity'],
    { library }: CatalogEntry,
    line: number,
    reason: LocalizedMessage,
  ): void => void diagnostics.push({ severity, file: library.file, line, message: reason })
  const lineCounters = new Map<LoadedLibrary, (offset: number) => number>()
  const findPatternLine = ({ library, start, line }: CatalogEntry, pattern: string): number => {
    const { source } = library
    const offset = source.slice(start, start + 20_000).search(new RegExp(`${pattern}(?!(?<!\\})[\\w-])`))
    if (!lineCounters.has(library)) lineCounters.set(library, createLineNumberLookup(source))
    return (offset >= 0 && lineCounters.get(library)?.(start + offset)) || line
  }

  const listIncludedSnippets = (snippet: Snippet): Snippet[] =>
    engine.templates
      .listTemplates(snippet)
      .flatMap(({ tokens }) => tokens.flatMap((token) => (token.kind === 'tag' ? [token.snippet] : [])))
  const entriesBySnippet = new Map<Snippet, CatalogEntry>(entries.map((entry) => [entry, entry]))
  for (const cycle of findCycles<Snippet>(entries, listIncludedSnippets)) {
    const entry = cycle[0] && entriesBySnippet.get(cycle[0])
    const tags = [...cycle, ...cycle.slice(0, 1)].map(({ tag }) => tag)
    if (entry) addDiagnostic('error', entry, entry.line, createMessage('snippet.loop', { tags }))
  }

  for (const entry of entries) {
    const { tag } = entry
    const texts = listExpandableTexts(entry)
    for (const { severity, locationPattern, reason } of lintVars(entry, engine.templates))
      addDiagnostic(severity, entry, findPatternLine(entry, locationPattern), reason)
    for (const name of new Set(texts.flatMap(findPlaceholderNamesWithSpaces)))
      addDiagnostic(
        'warning',
        entry,
        findPatternLine(entry, `\\{\\{ ?${name}`),
        createMessage('snippet.spaced-name', { name, tag }),
      )
    const unknownMatches = texts.flatMap((text) =>
      listUnknownTagWords(text, catalog.tags, new BodyTagClassifier(text, config.skipCode)),
    )
    for (const nameText of new Set(unknownMatches.map(({ word }) => word))) {
      const typo = findTagTypo(catalog, nameText)
      if (!typo) {
        if (isSelfContained && isLetterAt(nameText, 0) && !isDirectiveOrHexColor(normalizeTag(getFirstWord(nameText))))
          addDiagnostic(
            'warning',
            entry,
            findPatternLine(entry, `[#＃]${nameText}`),
            createMessage('snippet.unknown-include', { word: nameText, tag }),
          )
        continue
      }
      const reason = createMessage('snippet.near-miss', { word: typo.word, tag, meant: typo.tag })
      addDiagnostic('warning', entry, findPatternLine(entry, `[#＃]${nameText}`), reason)
    }
  }
  return diagnostics
}
