import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { DraftMarks } from '../../../src/core/snippets/draft-marks.ts'
import { countHashes, findTextChange } from '../../../src/core/snippets/hash-marks.ts'
import { createTestEngine, getPropertyTestOptions } from '../../support/api.ts'

const engine = createTestEngine({ a: 'A', b: 'B', ask: 'Ask {{what}}.' })
const createTextArbitrary = (maxLength) =>
  fc
    .array(fc.constantFrom('#a', '#b', '＃a', '#', ' ', '\n', 'x', '\\', '`', '专'), { maxLength })
    .map((parts) => parts.join(''))

/** Returns a draft that reports its edits to `DraftMarks` as the client does. */
function createDraft() {
  const tracker = new DraftMarks()
  const draft = {
    text: '',
    tracker,
    setText: (text) => tracker.update((draft.text = text)),
    splice: (start, end, text) => draft.setText(draft.text.slice(0, start) + text + draft.text.slice(end)),
    paste(text, start = draft.text.length, end = start) {
      tracker.expectPaste(text)
      draft.splice(start, end, text.replaceAll('\r\n', '\n'))
    },
    type(text, start = draft.text.length) {
      for (const [index, character] of text.split('').entries()) draft.splice(start + index, start + index, character)
    },
    expand: (message = draft.text) =>
      engine.expand(message, undefined, undefined, engine.decideTags(draft.text, tracker.marks)).text,
  }
  return draft
}

test('findTextChange returns an edit that converts the old text to the new text', async () => {
  await fc.assert(
    fc.property(
      createTextArbitrary(12),
      createTextArbitrary(12),
      createTextArbitrary(3),
      (oldText, newText, pastedText) => {
        const { start, removed, inserted } = findTextChange(oldText, newText, pastedText)
        assert.equal(oldText.slice(start, start + removed.length), removed)
        assert.equal(oldText.slice(0, start) + inserted + oldText.slice(start + removed.length), newText)
      },
    ),
    getPropertyTestOptions(3000),
  )
})

test('there is one mark for each hash after any edits', async () => {
  const editArbitrary = fc.tuple(
    fc.constantFrom('paste', 'type', 'splice'),
    createTextArbitrary(5),
    fc.nat(20),
    fc.nat(5),
  )
  await fc.assert(
    fc.property(fc.array(editArbitrary, { maxLength: 8 }), (edits) => {
      const draft = createDraft()
      for (const [kind, text, offset, length] of edits) {
        const start = Math.min(offset, draft.text.length)
        if (kind === 'splice') draft.splice(start, start + length, text)
        else draft[kind](text, start, start + length)
        assert.equal(draft.tracker.marks.length, countHashes(draft.text))
      }
    }),
    getPropertyTestOptions(1000),
  )
})

test('each tag keeps its origin through typing, pasting, deleting, moving and undoing', async () => {
  const wordsArbitrary = fc.array(fc.constantFrom('#', '#', '＃', 'log ', '看', '\n'), { minLength: 1, maxLength: 4 })
  const editArbitrary = fc.record({
    kind: fc.constantFrom('type', 'paste', 'delete', 'move', 'undo'),
    words: wordsArbitrary,
    index: fc.nat(30),
    wordCount: fc.nat(4),
    targetIndex: fc.nat(30),
  })
  const joinWords = (words, key = 'text') => words.map((word) => word[key]).join('')
  await fc.assert(
    fc.property(fc.array(editArbitrary, { maxLength: 10 }), (edits) => {
      const draft = createDraft()
      // The expected draft. Each tag has a unique name, since the text cannot show which of two equal tags was edited.
      const words: { text: string; mark: string }[] = []
      let tagCount = 0
      const createWords = (texts, mark) =>
        texts.map((text) => (/[#＃]/.test(text) ? { text: `${text}t${tagCount++} `, mark } : { text, mark: '' }))
      const getOffset = (index) => joinWords(words.slice(0, index)).length
      for (const edit of edits) {
        const index = edit.index % (words.length + 1)
        const [start, end] = [getOffset(index), getOffset(index + edit.wordCount)]
        if (edit.kind === 'type') {
          const typedWords = createWords(edit.words, 't')
          draft.type(joinWords(typedWords), start)
          words.splice(index, 0, ...typedWords)
        } else if (edit.kind === 'paste') {
          const pastedWords = createWords(['log ', '\n', 'log ', ...edit.words], 'p')
          // A paste over equal text changes nothing, so the tracker is not told of it.
          if (joinWords(pastedWords) === draft.text.slice(start, end)) continue
          draft.paste(joinWords(pastedWords), start, end)
          words.splice(index, edit.wordCount, ...pastedWords)
        } else if (start < end) {
          const previousText = draft.text
          if (edit.kind === 'move') draft.tracker.expectCut()
          draft.splice(start, end, '')
          const removedWords = words.splice(index, edit.wordCount)
          if (edit.kind === 'undo') {
            draft.setText(previousText)
            words.splice(index, 0, ...removedWords)
          } else if (edit.kind === 'move') {
            const targetIndex = edit.targetIndex % (words.length + 1)
            draft.paste(joinWords(removedWords), getOffset(targetIndex))
            words.splice(targetIndex, 0, ...removedWords)
          }
        }
        assert.deepEqual([draft.text, draft.tracker.marks], [joinWords(words), joinWords(words, 'mark')])
      }
    }),
    getPropertyTestOptions(1000),
  )
})

test('a multi-line paste between typed tags is unchanged', async () => {
  await fc.assert(
    fc.property(createTextArbitrary(15), (body) => {
      const log = `log ${body.replaceAll('`', '')}\nend`
      const draft = createDraft()
      draft.type('#a\n\n#b')
      draft.paste(log, 3)
      assert.equal(draft.expand(), `A\n${log}\nB`)
    }),
    getPropertyTestOptions(1000),
  )
})

test('deleting a typed line above a pasted tag leaves that tag pasted', () => {
  const draft = createDraft()
  draft.paste('log\r\n#b is here')
  draft.type('#a\n', 4)
  draft.splice(4, 7, '')
  assert.equal(draft.expand(), 'log\n#b is here')
})

test('a paste over text with the same prefix marks only its own tags as pasted', () => {
  const draft = createDraft()
  draft.type('see #a\nno')
  draft.paste('see #a\nok', 0, 9)
  draft.type(' #b')
  assert.equal(draft.expand(), 'see #a\nok B')
})

test('undo restores the marks of a paste that was deleted', () => {
  const draft = createDraft()
  draft.paste('see #a\nok')
  draft.setText('')
  draft.setText('see #a\nok')
  assert.equal(draft.expand(), 'see #a\nok')
})

test('a pasted tag is part of the trailing text of a typed tag', () => {
  const draft = createDraft()
  draft.type('#ask ')
  draft.paste('why #a\nand #b')
  assert.equal(draft.expand(), 'Ask why #a\nand #b.')
})

test('after a queue edit, pasted tags stay suppressed and a new tag expands', () => {
  const draft = createDraft()
  draft.paste('see #a\nand #a too')
  assert.equal(draft.expand('#b please\nsee #a\nand #a too'), 'B please\nsee #a\nand #a too')
  assert.equal(draft.expand('see #a\nand #b or #a too'), 'see #a\nand B or #a too')
})

test('a tag that is added or removed in the queue is not confused with a pasted one of its name', () => {
  const draft = createDraft()
  draft.paste('joined #a\nleft')
  assert.equal(draft.expand('#a this: joined #a\nleft'), 'A this: joined #a\nleft')
  draft.type('#a this: ', 0)
  assert.equal(draft.expand('joined #a\nleft'), 'joined #a\nleft')
})

test('text that is cut and pasted back keeps its marks', () => {
  const draft = createDraft()
  draft.type('see #a\nok')
  draft.tracker.expectCut()
  draft.setText('')
  draft.paste('see #a\nok')
  assert.equal(draft.expand(), 'see A\nok')
})
