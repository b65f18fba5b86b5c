import { DraftMarks } from '../core/snippets/draft-marks.ts'
import { ObservableValue } from './observable-value.ts'

const KEY_PREFIX = 'dsh-steno.marks.'
const MAX_STORED_DRAFTS = 200

/** Removes the oldest entries beyond `MAX_STORED_DRAFTS`. A value is `<time> <marks>`, so values sort by age. */
function pruneStoredMarks(): void {
  const entries = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(KEY_PREFIX))
  const newestFirst = entries.toSorted(([, a], [, b]) => b.localeCompare(a))
  for (const [key] of newestFirst.slice(MAX_STORED_DRAFTS)) localStorage.removeItem(key)
}

/**
 * The marks of one dsh session's draft. They are stored by the draft's hash, because dsh restores a draft after a
 * reload, moves it to another session, and recalls it after it was sent.
 */
export class StoredMarks extends ObservableValue<string> {
  readonly tracker = new DraftMarks((key) => localStorage.getItem(KEY_PREFIX + key)?.split(' ')[1])
  private storedKey = ''

  trackDraft(draft: string): void {
    this.tracker.update(draft)
    this.publishMarks()
  }

  replaceMarks(draft: string, marks: string): void {
    this.tracker.reset(draft, marks)
    this.publishMarks()
  }

  private publishMarks(): void {
    const { key, marks } = this.tracker
    this.set(marks)
    // The last state of a draft stays stored when the draft is emptied.
    if (key !== '' && this.storedKey !== '') localStorage.removeItem(KEY_PREFIX + this.storedKey)
    else if (key !== '') pruneStoredMarks()
    this.storedKey = key
    if (key !== '') localStorage.setItem(KEY_PREFIX + key, `${Date.now()} ${marks}`)
  }
}
