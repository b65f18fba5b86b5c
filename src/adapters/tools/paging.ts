// In Code Mode the model reads a tool's whole value, so the values that grow with a library are paged.
import z from '@deepseek-ai/schemastery'
import { TOOL_TEXTS } from '../../i18n/model.ts'
import { type Operation, runOperation } from '../../operations/operation.ts'
import { listSnippets } from '../../operations/snippets/list.ts'
import { searchSnippets } from '../../operations/snippets/search.ts'
import {
  type ListedSnippetJson,
  type SearchResultJson,
  toListedSnippetJson,
  toSearchResultJson,
} from '../json/snippets.ts'

const DEFAULT_PAGE_SIZE = 40
const MAX_PAGE_SIZE = 200
/** Maximum length of one page as JSON. */
export const MAX_PAGE_CHARS = 30_000

/** Returns the leading `items` that fit one page. Always includes the first: a truncated body must not be saved. */
function takePage<T>(items: readonly T[], limit: number): T[] {
  const page = items.slice(0, Math.min(limit, MAX_PAGE_SIZE))
  let charCount = 0
  const overflowIndex = page.findIndex((item) => (charCount += JSON.stringify(item).length) > MAX_PAGE_CHARS)
  return overflowIndex < 0 ? page : page.slice(0, Math.max(overflowIndex, 1))
}

export const listPage: Operation<{ library?: string; offset?: number; limit?: number }, ListedSnippetJson[]> = {
  input: z.object({ ...listSnippets.input.dict, offset: z.natural(), limit: z.natural().min(1) }),
  async run(workspace, { offset = 0, limit, ...filter }, context) {
    const snippets = await runOperation(listSnippets, workspace, filter, context)
    const remaining = snippets.slice(offset).map(toListedSnippetJson)
    if (!context.host.onPartialResult) return remaining.slice(0, limit)
    const page = takePage(remaining, limit ?? DEFAULT_PAGE_SIZE)
    if (page.length < remaining.length)
      context.host.onPartialResult(TOOL_TEXTS.listPage(offset, page.length, snippets.length))
    return page
  },
}

export const searchPage: Operation<{ query: string; limit: number }, SearchResultJson[]> = {
  input: searchSnippets.input,
  readsSnippets: true,
  async run(workspace, input, context) {
    const results = (await searchSnippets.run(workspace, input, context)).map(toSearchResultJson)
    if (!context.host.onPartialResult) return results
    const page = takePage(results, input.limit)
    if (page.length < results.length) context.host.onPartialResult(TOOL_TEXTS.bestMatches(page.length))
    return page
  },
}
