import { MATCH_SCORES } from '../../core/snippets/search.ts'
import { truncateText } from '../../core/text.ts'
import type { Language } from '../../i18n/message.ts'
import { TOOL_DESCRIPTIONS, TOOL_TEXTS } from '../../i18n/model.ts'
import { type Rendered, renderMessage } from '../../i18n/render.ts'
import { type Operation, runOperation } from '../../operations/operation.ts'
import { expandSnippets } from '../../operations/prompts/expand.ts'
import {
  describeMissingValues,
  type PublicExpansion,
  toPublicExpansion,
} from '../../operations/prompts/expansion-warnings.ts'
import type { RequestContext } from '../../operations/request-context.ts'
import { formatSnippetText } from '../../operations/snippets/list.ts'
import { removeSnippet } from '../../operations/snippets/remove.ts'
import { describePlaceholders, saveSnippet } from '../../operations/snippets/save.ts'
import type { Workspace } from '../../operations/workspace.ts'
import { type JsonSchema, toJsonSchema } from '../json-schema.ts'
import type { GlossaryToolJson } from '../json/glossaries.ts'
import { serializeJson } from '../json/mapping.ts'
import { type ListedSnippetJson, type SaveToolJson, type SearchResultJson, toSaveToolJson } from '../json/snippets.ts'
import { formatSearchRows, formatSnippetRows } from '../snippet-rows.ts'
import { glossaryTool } from './glossary.ts'
import { listPage, MAX_PAGE_CHARS, searchPage } from './paging.ts'

type ToolJson = ListedSnippetJson[] | SearchResultJson[] | PublicExpansion | SaveToolJson | GlossaryToolJson | boolean

interface ToolDefinition {
  name: string
  description: string
  inputSchema: JsonSchema
  /** Runs the tool and returns its JSON value. */
  call(workspace: Workspace, input: unknown, context: RequestContext): Promise<unknown>
  /** Formats a `value` returned by `call` as length-limited text for the model. */
  formatValue(value: unknown): string
}

const MAX_OUTPUT_CHARS = 6000
const MAX_ROWS = 40

function defineTool<I, O, V extends ToolJson>(
  name: keyof typeof TOOL_DESCRIPTIONS,
  operation: Operation<I, O>,
  toValue: (result: O, language: Language) => V,
  formatLines: (value: Rendered<V>) => string[],
  maxChars = MAX_OUTPUT_CHARS,
): ToolDefinition {
  return {
    name: `steno.${name}`,
    description: TOOL_DESCRIPTIONS[name],
    inputSchema: toJsonSchema(operation.input),
    async call(workspace, input, context) {
      const result = await runOperation(operation, workspace, input, { ...context, isModel: true })
      return JSON.parse(serializeJson(toValue(result, context.language), context.language, 'model'))
    },
    formatValue(value) {
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- dsh passes a copy of the result of `call`
      const [text = '', ...notices] = formatLines(value as Rendered<V>)
      const truncationNotice = text.length > maxChars ? [TOOL_TEXTS.truncated(text.length)] : []
      return [
        truncateText(text, maxChars),
        ...truncationNotice,
        ...notices.slice(0, 5).map((notice) => truncateText(notice, 400)),
      ].join('\n')
    },
  }
}

const returnUnchanged = <T>(result: T): T => result

function formatSnippetList(snippets: ListedSnippetJson[]): string[] {
  return [formatSnippetRows(snippets, 'en', 'model').join('\n')]
}

function formatSearchResults(results: SearchResultJson[]): string[] {
  const [bestMatch] = results
  if (!bestMatch || bestMatch.score < MATCH_SCORES.alias)
    return [formatSearchRows(results.slice(0, MAX_ROWS), 'en').join('\n')]
  const rows = formatSearchRows(results.slice(0, 10), 'en')
  const { tag, vars } = bestMatch.entry
  const variableLines = vars
    ? [TOOL_TEXTS.varsHeading(tag), ...vars.map((variable) => JSON.stringify(variable)), '']
    : []
  return [[...rows, '', ...variableLines, TOOL_TEXTS.bodyHeading(tag), formatSnippetText(bestMatch.entry)].join('\n')]
}

export const TOOLS: ToolDefinition[] = [
  // A page's rows are shorter than its JSON, so none of them is truncated.
  defineTool('list', listPage, returnUnchanged, formatSnippetList, MAX_PAGE_CHARS),
  defineTool('search', searchPage, returnUnchanged, formatSearchResults),
  defineTool(
    'expand',
    expandSnippets,
    ({ heldBack: _, ...expansion }, language) => toPublicExpansion(expansion, language, 'model'),
    ({ text, warnings, unresolved, touched }) => [
      text,
      ...warnings,
      ...describeMissingValues(unresolved, touched[0]).map((notice) => renderMessage(notice, 'en')),
    ],
  ),
  defineTool('save', saveSnippet, toSaveToolJson, ({ library, tag, action, warnings, placeholders = [] }) => [
    TOOL_TEXTS.saved(tag, action, library),
    ...describePlaceholders(placeholders).map((notice) => renderMessage(notice, 'en')),
    ...warnings,
  ]),
  defineTool(
    'remove',
    removeSnippet,
    ({ removed }) => removed,
    (removed) => [removed ? TOOL_TEXTS.removed : TOOL_TEXTS.notRemoved],
  ),
  defineTool('glossary', glossaryTool, returnUnchanged, ({ text }) => [text]),
]
