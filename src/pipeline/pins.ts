import { computeFingerprint } from '../core/text.ts'
import { getErrorMessage } from '../i18n/error.ts'
import { createMessage } from '../i18n/message.ts'
import { formatPinsInjection } from '../i18n/model.ts'
import type { LiveAccess } from '../operations/agent-host.ts'
import type { FetchedValue } from '../operations/live/resolve.ts'
import { expandPinnedSnippet, validatePinnedSnippet } from '../operations/pins/snippet.ts'
import { recordSnippetUses } from '../operations/usage/record.ts'
import type { StageContext } from './stage-context.ts'
import type { Injection } from './types.ts'

export interface ExpandedPin {
  name: string
  text: string
  /** `text` without the output of live values, if it contains any. */
  scanText?: string | undefined
  /** The tags that produced `text`. */
  tags: string[]
  fetchedValues?: FetchedValue[]
  /** A fingerprint that changes when the pin is edited. */
  version: string
  isRule: boolean
}

interface PinStageResult {
  injection?: Injection
  /** The pins whose text is in `injection`. */
  pinned: ExpandedPin[]
}

/** Maps each pin's name to the version that the model can see. A payload gives an ended pin an empty version. */
function parseVisibleVersions(payloads: readonly string[]): Map<string, string> {
  const latestVersions = new Map(payloads.flatMap((payload) => [...new URLSearchParams(payload)]))
  return new Map([...latestVersions].filter(([, version]) => version !== ''))
}

/** Expands the session's pins. The user is notified of one among `knownNames` that is no longer valid. */
async function expandPins(context: StageContext, access: LiveAccess, knownNames: Set<string>): Promise<ExpandedPin[]> {
  const { workspace, session } = context
  const pins: ExpandedPin[] = []
  for (const { kind, name, text } of workspace.runtime.sessions.read(session.owner).pins) {
    const isRule = kind === 'rule'
    if (!isRule) await workspace.preloadSnippets()
    const reason = isRule ? undefined : validatePinnedSnippet(workspace, text)
    if (reason) {
      if (knownNames.has(name)) context.notifications.push(reason)
      continue
    }
    const pin = isRule ? { text, tags: [], version: text } : await expandPinnedSnippet(workspace, text, access)
    pins.push({ ...pin, name, version: computeFingerprint(pin.version), isRule })
  }
  return pins
}

async function createPinInjection(context: StageContext, access: LiveAccess): Promise<PinStageResult> {
  const { tracker } = context
  const visibleVersions = parseVisibleVersions(tracker.listVisiblePayloads('pins'))
  const knownNames = new Set([...visibleVersions.keys(), ...tracker.listRecordedKeys('pins')])
  const pins = await expandPins(context, access, knownNames)
  const activeNames = pins.map(({ name }) => name)
  const pinned = pins.filter(({ name, version }) => visibleVersions.get(name) !== version)
  const endedNames = [...knownNames].filter((name) => !activeNames.includes(name))
  if (pinned.length + endedNames.length === 0) return { pinned }

  const payload = new URLSearchParams()
  for (const { name, version } of pinned) payload.set(name, version)
  for (const name of endedNames) payload.set(name, '')
  const summary =
    pinned.length > 0
      ? createMessage('pin.notice', { names: pinned.map(({ name }) => name) })
      : createMessage('pin.ended', { name: endedNames.join(' ') })
  tracker.recordKeys('pins', activeNames)
  context.commitActions.push(() => recordSnippetUses(context.workspace, pinned))
  const text = formatPinsInjection(pinned, endedNames)
  return { pinned, injection: tracker.createInjection('pins', payload.toString(), { text, summary }) }
}

/** Injects the pins that are new, edited or ended since the model last saw them. A preview injects none. */
export async function injectPins(context: StageContext): Promise<PinStageResult> {
  const { host, request } = context
  try {
    if (host.live) return await createPinInjection(context, { host: host.live.host, signal: request.signal })
  } catch (error) {
    // An error in a pin must not cost the prompt its tags.
    context.notifications.push(createMessage('notice.failed', { cause: getErrorMessage(error) }))
  }
  return { pinned: [] }
}
