import z from '@deepseek-ai/schemastery'
import { MATCH_SCORES } from '../../core/snippets/search.ts'
import type { Operation } from '../operation.ts'
import { getSearchIndex } from './indexes.ts'
import { toListedSnippet, type ListedSnippet } from './list.ts'

export interface SearchResult {
  entry: Omit<ListedSnippet, 'library'>
  library: string
  score: number
}

export const searchSnippets: Operation<{ query: string; limit: number }, SearchResult[]> = {
  input: z.object({ query: z.string().max(500).required(), limit: z.natural().min(1).default(10) }),
  readsSnippets: true,
  run: ({ catalog }, { query, limit }) =>
    getSearchIndex(catalog)
      .search(query, limit, ({ names }) => names.length > 0)
      .map(({ item, reason }) => {
        const { library, ...entry } = toListedSnippet(item)
        return { entry, library, score: MATCH_SCORES[reason] }
      }),
}
