import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createTagCompletion } from '../../../src/core/snippets/draft.ts'
import { SnippetSearchIndex } from '../../../src/core/snippets/search.ts'
import { applySortedSplices } from '../../../src/core/splices.ts'

test('a pinyin prefix ranks below a name prefix and above a match inside a name', () => {
  const items = ['refactor', 'fix-failure', '方案', 'fast'].map((tag) => ({
    tag,
    names: [tag],
    body: '',
    description: '',
  }))
  const searchIndex = new SnippetSearchIndex(items, (character) => ({ 方: ['fang'], 案: ['an'] })[character] ?? [])
  assert.deepEqual(
    searchIndex.search('fa', 9).map(({ name }) => name),
    ['fast', '方案', 'fix-failure', 'refactor'],
  )
})

for (const [input, name, expected, nextWord] of [
  ['#re|view now', 'refactor', '#refactor |now'],
  ['#re|view一下', 'refactor', '#refactor|一下'],
  ['#rev|see it', 'review', '#review |see it', 'see'],
  ['请#专|注模式一下', '专心', '请#专心|一下'],
  ['请#fa|一下', '方案', '请#方案|一下'],
  ['请#rev|', 'review', '请#review|'],
  ['#rev|，好吗', 'review', '#review|，好吗'],
  ['#mo|v(a)', 'move', '#move|(a)'],
])
  test(`completing ${name} in ${input} produces ${expected}`, () => {
    const text = input.replace('|', '')
    const { edit, caret } = createTagCompletion(text, text.indexOf('#'), input.indexOf('|'), name, {
      names: ['专注模式'],
      nextWord,
    })
    const editedText = applySortedSplices(text, [edit])
    assert.equal(`${editedText.slice(0, caret)}|${editedText.slice(caret)}`, expected)
  })
