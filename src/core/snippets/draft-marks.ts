import { LruCache } from '../lru-cache.ts'
import { computeFingerprint } from '../text.ts'
import { countHashes, findTextChange, markInsertion, HASH_MARKS } from './hash-marks.ts'

/** The maximum number of earlier draft states whose marks undo and redo can restore. */
const MAX_SNAPSHOTS = 500

/** Tracks the marks of one draft through its edits. */
export class DraftMarks {
  private text = ''
  private currentMarks = ''
  private currentKey = ''
  private pastedText: string | undefined
  private isCutExpected = false
  /** The draft before and after the last cut, and its marks before. */
  private lastCut: { before: string; after: string; marks: string } | undefined
  /** Undo and redo are not reported as such, so the marks of a previously seen text are restored from its snapshot. */
  private readonly snapshots = new LruCache<string, { marks: string }>(MAX_SNAPSHOTS)
  private readonly loadMarks: (key: string) => string | undefined

  /** `loadMarks` returns the stored marks of a draft that dsh restores, moves to another session or recalls. */
  constructor(loadMarks: (key: string) => string | undefined = () => undefined) {
    this.loadMarks = loadMarks
  }

  get marks(): string {
    return this.currentMarks
  }

  /** A hash of the draft, or empty if it has no marks. A draft can be megabytes, so its text is not the key. */
  get key(): string {
    return this.currentKey
  }

  /** Declares that the next change is a paste of `text`. `undefined` cancels the declaration. */
  expectPaste(text: string | undefined): void {
    this.pastedText = text?.replace(/\r\n?/g, '\n')
  }

  /** Declares that the next change is a cut to the clipboard. */
  expectCut(): void {
    this.isCutExpected = true
  }

  /** Sets the draft. If the length of `marks` differs from the `#` count of `text`, all marks become `unknown`. */
  reset(text: string, marks: string): void {
    const hashCount = countHashes(text)
    this.text = text
    this.currentMarks = marks.length === hashCount ? marks : HASH_MARKS.unknown.repeat(hashCount)
    this.currentKey = hashCount > 0 ? computeFingerprint(text.trim()) : ''
    if (hashCount > 0) this.snapshots.getOrCreate(this.currentKey, () => ({ marks })).marks = this.currentMarks
  }

  /** Updates the marks for a change of the draft to `text`. */
  update(text: string): void {
    const { text: previousText, currentMarks, pastedText } = this
    if (text === previousText) return
    const { start, inserted, removed } = findTextChange(previousText, text, pastedText)
    const startIndex = countHashes(previousText.slice(0, start))
    const endIndex = startIndex + countHashes(removed)
    if (this.isCutExpected) this.lastCut = { before: previousText, after: text, marks: currentMarks }
    ;[this.pastedText, this.isCutExpected] = [undefined, false]

    const isPaste = pastedText !== undefined
    const insertedMarks = (isPaste && this.findCutMarks(inserted)) || markInsertion(inserted, isPaste)
    const marks = currentMarks.slice(0, startIndex) + insertedMarks + currentMarks.slice(endIndex)
    const isKeystroke = inserted.length === 0 || (inserted.length === 1 && removed === '')
    this.reset(text, isPaste || isKeystroke || marks === '' ? marks : this.recallMarks(text, marks))
  }

  /** Returns the marks of `pastedText` if the last cut removed it. Only the pasted text shows where a cut started. */
  private findCutMarks(pastedText: string): string | undefined {
    if (!this.lastCut) return undefined
    const { before, after, marks } = this.lastCut
    const { start, removed, inserted } = findTextChange(after, before, pastedText)
    if (removed !== '' || inserted !== pastedText) return undefined
    const startIndex = countHashes(before.slice(0, start))
    return marks.slice(startIndex, startIndex + countHashes(inserted))
  }

  private recallMarks(text: string, defaultMarks: string): string {
    const key = computeFingerprint(text.trim())
    return this.snapshots.getOrCreate(key, () => ({ marks: this.loadMarks(key) ?? defaultMarks })).marks
  }
}
