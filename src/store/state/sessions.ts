import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { LruCache } from '../../core/lru-cache.ts'
import type { TagDecisions } from '../../core/snippets/tag-decisions.ts'
import type { LiveKind } from '../../core/snippets/vars.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import type { LocalizedMessage } from '../../i18n/message.ts'
import { ignoreSystemErrors, statIfExists } from '../fs/files.ts'
import { ensureStateDirectory } from './state-directory.ts'
import { StateFile } from './state-file.ts'

const MAX_MESSAGES = 500
/** Pasted logs can contain thousands of tags. Above this count per session, the oldest intents are dropped. */
const MAX_DECIDED_TAGS = 20_000
const MAX_NAMES = 30
const MAX_SESSIONS = 2000
const MAX_RECENT_TAGS = 20

const RULE_OUTCOMES = [
  'saved',
  'pinned',
  'known',
  'skipped',
  'unanswered',
  'editing',
  'secret',
  'doubt',
  'refused',
] as const

/** The outcome of a suggested rule or term. `text` is the final text, or `''` if that contained a secret. */
export interface RuleDecision {
  /** `known`: a duplicate of a saved rule. `doubt`: a suspected secret. `refused`: the save was rejected. */
  outcome: (typeof RULE_OUTCOMES)[number]
  text: string
  /** The file path for `saved` and `known`, and the error for `refused`. */
  detail: string | LocalizedMessage | Diagnostic
  /** The user confirmed that the original rule contains no secret, so that part of the prompt is not masked. */
  notSecret?: true
  /** The same for the text below the rule. */
  notSecretBelow?: true
  /** Part of the prompt was masked, although `outcome` is neither `secret` nor `doubt`. */
  isMasked?: true
  /** The notices about agents that would miss the saved rule. */
  importNotices?: LocalizedMessage[]
  /** After "Edit first…", the id of the pending suggestion. Its answer replaces `outcome`. */
  suggestionId?: string
}

/** The metadata of one command run, or one file or skill read. It contains none of the output. */
export interface LiveValueResult {
  kind: LiveKind
  /** The display label of the command, path, skill or diff. */
  what: string
  /** The duration in milliseconds. */
  ms: number
  /** The length of the value in characters. It is absent if the value was omitted. */
  chars?: number
  exitCode?: number | null | undefined
  /** For a command, the description or name of its var. */
  label?: string | undefined
  /** For a diff, its name and file counts. */
  summary?: LocalizedMessage | undefined
  /** The reason that the value was omitted. In a format 2 record, also the reason that it was truncated. */
  note?: LocalizedMessage | undefined
  /** Notices about masked or truncated content. */
  notes?: LocalizedMessage[] | undefined
}

/** How Steno processed one sent message. It contains no message text, except a rule that is not saved yet. */
export interface SentMessageRecord {
  id: string
  tags: string[]
  terms: string[]
  /** The outcome of a `remember:` message. */
  rule?: RuleDecision | undefined
  /** The untrusted-project notice that was shown to the user. */
  trust?: LocalizedMessage | undefined
  /** The notices about migrations and unfetched packs that were shown to the user. */
  notices?: LocalizedMessage[] | undefined
  /** The live values that were resolved for the message. */
  fetched?: LiveValueResult[] | undefined
}

/** How a message's tags were to be handled at submission, if that differs from what its text alone implies. */
export interface MessageIntent {
  id: string
  /** Steno was paused. */
  paused?: boolean
  decisions?: TagDecisions
}

/**
 * A snippet or rule that applies for the rest of a session. A snippet's `text` is its invocation: the tag and any
 * values.
 */
export interface SessionPin {
  kind: 'snippet' | 'rule'
  /** `#tag`, or the text of the rule. It is unique within a session. */
  name: string
  text: string
}

/** An injection into a conversation of another agent. */
export interface AgentContextRecord {
  id: string
  /** Set if it came with a tool call: the id of that step, or `''` if the agent has none. */
  step?: string
}

/** The persistent state of a session. It cannot be stored in dsh's log, which rejects unknown event types. */
export interface SessionRecord {
  /** Tag expansion is disabled. */
  paused: boolean
  /** Glossary injection is disabled. */
  muted: boolean
  /** The overrides for task glossaries, by id. */
  tasks: Record<string, 'on' | 'off'>
  /** The root of the untrusted project that the user has been notified of. */
  toldUntrusted?: string
  /** The hash of the goal objective whose tags expand, because the user typed it. */
  typedGoalHash?: string
  pins: SessionPin[]
  /** The names of the pins that were injected into the model's context. A compaction summary may still contain them. */
  toldPins: string[]
  /** The records of the most recently sent messages, oldest first. */
  sent: SentMessageRecord[]
  intents: MessageIntent[]
  /** Only in another agent's session: the injections since its last compaction, and the reported diagnostics. */
  agent?: { contexts: AgentContextRecord[]; noticeKeys: string[] }
}

const STRING_LIST = z.array(z.string().required())
const SESSION_SCHEMA: z<Partial<SessionRecord>, SessionRecord> = z.object({
  paused: z.boolean().default(false),
  muted: z.boolean().default(false),
  tasks: z.dict(z.union(['on', 'off'] as const).required()),
  toldUntrusted: z.string(),
  typedGoalHash: z.string(),
  pins: z.array(
    z.object({
      kind: z.union(['snippet', 'rule'] as const).required(),
      name: z.string().required(),
      text: z.string().required(),
    }),
  ),
  toldPins: STRING_LIST,
  agent: z.union([
    z.object({ contexts: z.array(z.object({ id: z.string().required(), step: z.string() })), noticeKeys: STRING_LIST }),
  ]),
  intents: z.array(
    z.object({
      id: z.string().required(),
      paused: z.boolean(),
      decisions: z.union([z.object({ names: STRING_LIST, marks: z.string().required(), contexts: STRING_LIST })]),
    }),
  ),
  sent: z.array(
    z.object({
      id: z.string().required(),
      tags: STRING_LIST,
      terms: STRING_LIST,
      trust: z.any(),
      notices: z.any(),
      fetched: z.any(),
      rule: z.union([z.object({ outcome: z.union(RULE_OUTCOMES).required(), text: z.string(), detail: z.any() })]),
    }),
  ),
})
const RECENT_TAGS_SCHEMA = z.object({ tags: STRING_LIST })

export class SessionStore {
  private readonly home: string
  private readonly files = new LruCache<string, StateFile<SessionRecord>>(64)
  private readonly recentTagsFile: StateFile<{ tags: string[] }>

  constructor(home: string) {
    this.home = home
    this.recentTagsFile = new StateFile(home, 'usage', 'recent.json', RECENT_TAGS_SCHEMA)
  }

  read(sessionId: string): SessionRecord {
    return this.getSessionFile(sessionId).read()
  }

  async update(sessionId: string, getChanges: (record: SessionRecord) => Partial<SessionRecord>): Promise<void> {
    // If the directory is not writable, the update reports that.
    if (!this.has(sessionId)) ignoreSystemErrors(() => this.evictOldSessions())
    await this.getSessionFile(sessionId).update(getChanges)
  }

  has(sessionId: string): boolean {
    return statIfExists(this.getSessionFile(sessionId).path) !== undefined
  }

  /** Copies the switches, pins and message records of `parentId` to `forkId`. */
  inherit(forkId: string, parentId: string): Promise<void> {
    const { toldUntrusted: _, ...inherited } = this.read(parentId)
    return this.update(forkId, () => inherited)
  }

  async recordSentMessage(
    sessionId: string,
    { id, tags, terms, rule, trust, notices, fetched: liveValues }: SentMessageRecord,
  ): Promise<void> {
    if (tags.length + terms.length === 0 && !rule && !trust && !notices?.length) return
    const decision = rule && { ...rule, text: rule.outcome === 'unanswered' ? rule.text : '' }
    const record = {
      id,
      tags: tags.slice(0, MAX_NAMES),
      terms: terms.slice(0, MAX_NAMES),
      rule: decision,
      trust,
      notices: notices?.length ? notices : undefined,
      fetched: liveValues?.length ? liveValues : undefined,
    }
    await this.update(sessionId, ({ sent }) => ({ sent: [...sent, record].slice(-MAX_MESSAGES) }))
    if (tags.length > 0)
      await this.recentTagsFile.update((stored) => ({
        tags: [...new Set([...tags, ...stored.tags])].slice(0, MAX_RECENT_TAGS),
      }))
  }

  findIntent(sessionId: string, id: string): MessageIntent | undefined {
    return this.read(sessionId).intents.findLast((intent) => intent.id === id)
  }

  saveIntent(sessionId: string, intent: MessageIntent): Promise<void> {
    return this.update(sessionId, ({ intents }) => {
      let tagCount = 0
      const retainedIntents = intents
        .filter(({ id }) => id !== intent.id)
        .slice(1 - MAX_MESSAGES)
        .toReversed()
        .filter(({ decisions }) => (tagCount += decisions?.names.length ?? 0) <= MAX_DECIDED_TAGS)
      return { intents: [...retainedIntents.toReversed(), intent] }
    })
  }

  /** Returns the most recently sent tags of all sessions, newest first. */
  listRecentTags(): string[] {
    return this.recentTagsFile.read().tags
  }

  private getSessionFile(sessionId: string): StateFile<SessionRecord> {
    // Escaping all but lower-case letters, digits and `-` makes any id a unique name, even on a case-insensitive file
    // system.
    const name = sessionId.replace(/[^a-z\d-]/g, (char) => `_${char.charCodeAt(0).toString(16)}_`)
    return this.files.getOrCreate(sessionId, () => this.createStateFile(`${name}.json`))
  }

  private createStateFile(name: string): StateFile<SessionRecord> {
    return new StateFile(this.home, 'sessions', name, SESSION_SCHEMA)
  }

  /** At `MAX_SESSIONS`, deletes the least recently modified 10% of the session files, except those with pins. */
  private evictOldSessions(): void {
    const directory = ensureStateDirectory(this.home, 'sessions')
    const files = readdirSync(directory).filter((name) => !name.startsWith('.'))
    if (files.length < MAX_SESSIONS) return
    const filesWithTime = files.map((name) => ({ name, time: statIfExists(join(directory, name))?.mtimeMs ?? 0 }))
    for (const { name } of filesWithTime.toSorted((a, b) => a.time - b.time).slice(0, -MAX_SESSIONS * 0.9)) {
      const file = this.createStateFile(name)
      if (file.read().pins.length === 0) rmSync(file.path, { force: true })
    }
  }
}
