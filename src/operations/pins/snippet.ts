import { ExpansionEngine } from '../../core/snippets/engine.ts'
import { LiveValues } from '../../core/snippets/live.ts'
import { normalizeTag, getCallTag } from '../../core/tags.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { LiveAccess } from '../agent-host.ts'
import { redactLiveValues } from '../glossaries/scan-text.ts'
import { type FetchedValue, resolveLiveValues } from '../live/resolve.ts'
import { collectExpansionWarnings } from '../prompts/expansion-warnings.ts'
import type { Workspace } from '../workspace.ts'

/** A pin is reinjected after every compaction, so it must not fill the context window. */
const MAX_PIN_CHARACTERS = 100_000

/** Returns the reason that `invocation` cannot be pinned or its pin is inactive, or `undefined` if it is valid. */
export function validatePinnedSnippet(workspace: Workspace, invocation: string): LocalizedMessage | undefined {
  const tag = getCallTag(invocation.slice(1))
  if (!workspace.catalog.tags.get(normalizeTag(tag))) return createMessage('pin.gone', { tag })
  const liveValues = new LiveValues()
  const expansion = workspace.engine.expand(invocation, undefined, liveValues)
  if (liveValues.requests.some(({ kind }) => kind === 'run')) return createMessage('pin.runs', { tag })
  if (liveValues.requests.some(({ kind }) => kind === 'diff')) return createMessage('pin.has-diff', { tag })
  if (liveValues.requests.some((request) => workspace.approvalPolicy.findMissingApproval(request)))
    return createMessage('pin.not-allowed', { tag })
  if (expansion.text.length > MAX_PIN_CHARACTERS) return createMessage('pin.too-long', { tag, max: MAX_PIN_CHARACTERS })
  return collectExpansionWarnings(expansion)[0]
}

/** Expands `invocation`, including the files that it reads. `version` depends on the content but not on the time. */
export async function expandPinnedSnippet(
  workspace: Workspace,
  invocation: string,
  access: LiveAccess,
): Promise<{
  text: string
  scanText: string | undefined
  tags: string[]
  version: string
  fetchedValues: FetchedValue[]
}> {
  const { engine } = workspace
  const timeIndependentEngine = new ExpansionEngine(engine.templates, engine.options, (name) =>
    name.startsWith('now.') ? name : engine.getBuiltIn(name),
  )
  // File content can enable a section with a command, which `validatePinnedSnippet` cannot detect.
  const host = { ...access.host, runCommand: () => Promise.reject(new Error('A pin runs no command')) }
  const { result, fetchedValues } = await resolveLiveValues(
    workspace,
    { host, signal: access.signal },
    (liveValues) => ({
      expansion: engine.expand(invocation, undefined, liveValues),
      version: timeIndependentEngine.expand(invocation, undefined, liveValues).text,
      liveValues,
    }),
  )
  const redactedValues = redactLiveValues(result.liveValues)
  const scanText = redactedValues && engine.expand(invocation, undefined, redactedValues).text
  return {
    text: result.expansion.text,
    scanText,
    tags: result.expansion.touched,
    version: result.version,
    fetchedValues,
  }
}
