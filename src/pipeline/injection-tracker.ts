import type { RuntimeState } from '../operations/runtime-state.ts'
import type { Injection } from './types.ts'

/** The prefixes of the tracked injections. They are in the hosts' logs, so they never change. */
export const ID_PREFIXES = {
  terms: 'steno-terms',
  pins: 'steno-pins',
  notice: 'steno-notice',
  rules: 'steno-rules',
} as const

type InjectionKind = keyof typeof ID_PREFIXES
/** The kinds whose keys outlast a compaction. A term or a rule is injected again after one, so it needs no record. */
type RecordedKind = Exclude<InjectionKind, 'terms' | 'rules'>

/**
 * Tracks what was injected into one session. An injection's id is `<prefix>:<payload>:<unique suffix>`, so the
 * history itself says what the model can still see, also after a restart, a fork or a compaction.
 */
export class InjectionTracker {
  private readonly runtime: RuntimeState
  private readonly sessionId: string
  private readonly visibleMessageIds: readonly string[]
  private readonly pendingKeys: Partial<Record<RecordedKind, string[]>> = {}

  constructor(runtime: RuntimeState, sessionId: string, visibleMessageIds: readonly string[]) {
    this.runtime = runtime
    this.sessionId = sessionId
    this.visibleMessageIds = visibleMessageIds
  }

  /** Returns the payloads of the injections of `kind` that the model can see, oldest first. */
  listVisiblePayloads(kind: InjectionKind): string[] {
    const prefix = `${ID_PREFIXES[kind]}:`
    return this.visibleMessageIds.filter((id) => id.startsWith(prefix)).map((id) => id.split(':')[1] ?? '')
  }

  /**
   * Returns the keys of the last commit. Those of pins are stored, and those of notices last as long as the process.
   */
  listRecordedKeys(kind: RecordedKind): readonly string[] {
    const { runtime, sessionId } = this
    return kind === 'pins' ? runtime.sessions.read(sessionId).toldPins : runtime.getSessionMemory(sessionId).noticeKeys
  }

  /** Replaces the recorded keys of `kind` at the next commit. */
  recordKeys(kind: RecordedKind, keys: string[]): void {
    this.pendingKeys[kind] = keys
  }

  /** `payload` must not contain a colon. */
  createInjection(kind: InjectionKind, payload: string, content: Omit<Injection, 'idPrefix'>): Injection {
    return { idPrefix: `${ID_PREFIXES[kind]}:${payload}`, ...content }
  }

  async commit(): Promise<void> {
    const { pins, notice } = this.pendingKeys
    if (notice) this.runtime.getSessionMemory(this.sessionId).noticeKeys = notice
    if (pins) await this.runtime.sessions.update(this.sessionId, () => ({ toldPins: pins }))
  }
}
