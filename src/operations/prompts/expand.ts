import z from '@deepseek-ai/schemastery'
import { createEmptyExpansion } from '../../core/snippets/engine.ts'
import type { Variables } from '../../core/snippets/expansion.ts'
import { getCallTag, normalizeTag, stripTagPrefix } from '../../core/tags.ts'
import { StenoError } from '../../i18n/error.ts'
import { processPrompt } from '../../pipeline/process-prompt.ts'
import { collectLiveWarnings } from '../live/resolve.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext } from '../request-context.ts'
import { describeMissingTag } from '../snippets/lookup.ts'
import { recordSnippetUses } from '../usage/record.ts'
import type { Workspace } from '../workspace.ts'
import type { ExpansionWithWarnings } from './expansion-warnings.ts'

type PlaceholderValues = Record<string, string | number | boolean>

const VARIABLES_SCHEMA: z<PlaceholderValues> = z
  .dict(z.union([z.string(), z.number(), z.boolean()]))
  .description('Placeholder values by name')

/** Processes one prompt outside any conversation. Live values that were omitted or truncated are among its warnings. */
export async function expandStandalonePrompt(
  workspace: Workspace,
  text: string,
  variables: Variables | undefined,
  { language, host, isModel }: RequestContext,
): Promise<ExpansionWithWarnings> {
  const result = await processPrompt(
    workspace,
    { prompts: [{ id: '', author: 'user', texts: [text], variables }], language },
    host,
  )
  if (host.live) await result.commit()
  // A script, a program or the model uses the text. Any other request is a preview.
  if (host.live || isModel) recordSnippetUses(workspace, result.prompts)
  const [prompt] = result.prompts
  const expansion = prompt?.expansions[0] ?? createEmptyExpansion(text)
  const liveWarnings = collectLiveWarnings(prompt?.liveResults ?? [])
  return { ...expansion, warnings: [...expansion.warnings, ...result.runtimeNotices, ...liveWarnings] }
}

export const expandSnippets: Operation<{ text: string; variables: PlaceholderValues }, ExpansionWithWarnings> = {
  input: z.object({ text: z.string().required(), variables: VARIABLES_SCHEMA }),
  run: (workspace, { text, variables }, context) => expandStandalonePrompt(workspace, text, variables, context),
}

/** Expands `tag` with stand-in values. `tag` may include arguments, as in `commit(fix login)`. */
export const previewSnippet: Operation<{ tag: string; variables: PlaceholderValues }, ExpansionWithWarnings> = {
  input: z.object({ tag: z.string().required(), variables: VARIABLES_SCHEMA }),
  readsSnippets: true,
  run(workspace, { tag, variables }, { language }) {
    const invocation = stripTagPrefix(tag)
    const name = getCallTag(invocation)
    if (!workspace.engine.tags.get(normalizeTag(name)))
      throw new StenoError('not-found', describeMissingTag(workspace, name))
    return expandStandalonePrompt(workspace, `#${invocation}`, variables, { language, host: {} })
  },
}
