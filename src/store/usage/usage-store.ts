// A process writes its counts to a new batch file, so it waits for no lock and reads no totals. The process that finds
// enough batches merges them into the totals. The totals list the merged batches, so an interrupted merge adds none twice.
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { ignoreSystemErrors } from '../fs/files.ts'
import { readJsonFile } from '../fs/json.ts'
import { tryWithLock } from '../fs/lock.ts'
import { resolveRealPath } from '../fs/paths.ts'
import { writeStateFile } from '../fs/replace-file.ts'
import { ensureStateDirectory, getStateDirectory } from '../state/state-directory.ts'
import { StateFile } from '../state/state-file.ts'
import { addEntryCount, evictOldCounts, sumCounts, USAGE_COUNT_FIELDS, type UsageCounts } from './counts.ts'

const FLUSH_DELAY_MS = 1000
/** A queued use retains its request's workspace. This bounds them in a loop of requests, where no timer fires. */
const MAX_PENDING_USES = 100
export const MERGE_BATCH_COUNT = 100
/** If the totals cannot be written, no batch is added above this count. */
const MAX_BATCH_COUNT = 1000
const BATCH_NAME = /^batch-[\w-]+\.json$/

interface StoredTotals extends UsageCounts {
  mergedBatches: string[]
}

const BATCH_SCHEMA: z<Partial<UsageCounts>, UsageCounts> = z.object(USAGE_COUNT_FIELDS)
const TOTALS_SCHEMA: z<Partial<StoredTotals>, StoredTotals> = z.object({
  ...USAGE_COUNT_FIELDS,
  mergedBatches: z.array(z.string().required()),
})

/** One use of the entry `key`, which sent `tokens` to the model. */
export interface EntryUse {
  key: string
  tokens: number
}

/** The stores that have uses to write. A hook's process exits as soon as its response is written. */
const unflushedStores = new Set<UsageStore>()

function flushStores(): void {
  for (const store of unflushedStores) store.flush()
}

export class UsageStore {
  private readonly home: string
  private readonly directory: string
  private readonly totalsFile: StateFile<StoredTotals>
  private readonly pendingUses: { time: number; listUses: () => EntryUse[] }[] = []
  private flushTimer: NodeJS.Timeout | undefined

  constructor(home: string) {
    this.home = home
    this.directory = getStateDirectory(home, 'usage')
    this.totalsFile = new StateFile(home, 'usage', 'counts.json', TOTALS_SCHEMA)
  }

  /** Queues `listUses`. It is called after `FLUSH_DELAY_MS` or at exit, so that a message does not wait for it. */
  record(listUses: () => EntryUse[]): void {
    this.pendingUses.push({ time: Date.now(), listUses })
    this.flushTimer ??= setTimeout(() => this.flush(), FLUSH_DELAY_MS).unref()
    if (unflushedStores.size === 0) process.prependListener('exit', flushStores)
    unflushedStores.add(this)
    if (this.pendingUses.length >= MAX_PENDING_USES) this.flush()
  }

  /** Writes the queued uses. It never throws, because an exception in a timer would end the host's process. */
  flush(): void {
    clearTimeout(this.flushTimer)
    this.flushTimer = undefined
    if (unflushedStores.delete(this) && unflushedStores.size === 0) process.off('exit', flushStores)
    const pendingUses = this.pendingUses.splice(0)
    try {
      const entries: UsageCounts['entries'] = {}
      for (const { time, listUses } of pendingUses)
        for (const { key, tokens } of listUses()) addEntryCount(entries, key, { uses: 1, tokens, time })
      if (Object.keys(entries).length > 0) this.writeBatch({ since: pendingUses[0]?.time, entries, earlierKeys: [] })
    } catch {
      // A full disk or a read-only home loses only these counts.
    }
  }

  /** Returns the counts of all processes, including the queued uses of this one. */
  read(): UsageCounts {
    this.flush()
    // The batches are read first, so one that another process merges meanwhile is in the totals.
    const batches = this.readBatches(this.listBatchNames())
    return addUnmergedBatches(this.totalsFile.read(), batches)
  }

  writeBatch(batch: UsageCounts): void {
    ensureStateDirectory(this.home, 'usage')
    const batchCount = this.listBatchNames().length
    // The name is no secret, and `node:crypto` is slow to load.
    const name = `batch-${Date.now()}-${Math.random().toString(36).slice(2)}.json`
    if (batchCount < MAX_BATCH_COUNT) writeStateFile(join(this.directory, name), JSON.stringify(batch))
    if (batchCount + 1 >= MERGE_BATCH_COUNT)
      tryWithLock(resolveRealPath(this.totalsFile.path), () => this.mergeBatches())
  }

  private mergeBatches(): void {
    const names = this.listBatchNames()
    const batches = this.readBatches(names)
    this.totalsFile.updateWhileLocked((totals) => ({
      ...evictOldCounts(addUnmergedBatches(totals, batches)),
      mergedBatches: names,
    }))
    for (const name of names) rmSync(join(this.directory, name), { force: true })
  }

  private listBatchNames(): string[] {
    return ignoreSystemErrors(() => readdirSync(this.directory))?.filter((name) => BATCH_NAME.test(name)) ?? []
  }

  /** Omits a batch that is invalid or was removed. */
  private readBatches(names: readonly string[]): NamedBatch[] {
    return names.flatMap((name) => {
      const counts = readJsonFile(join(this.directory, name), BATCH_SCHEMA)
      return counts ? { ...counts, name } : []
    })
  }
}

type NamedBatch = UsageCounts & { name: string }

function addUnmergedBatches(totals: StoredTotals, batches: readonly NamedBatch[]): UsageCounts {
  const mergedNames = new Set(totals.mergedBatches)
  return sumCounts(
    totals,
    batches.filter(({ name }) => !mergedNames.has(name)),
  )
}
