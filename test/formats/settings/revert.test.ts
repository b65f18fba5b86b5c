import assert from 'node:assert/strict'
import { test } from 'node:test'
import { revertSettingsChange } from '../../../src/formats/settings/revert.ts'

for (const [title, old, base, current, expected] of [
  ['a new key', {}, { menu: false }, { menu: false, skipCode: false }, { skipCode: false }],
  [
    'a key in a group',
    {},
    { detect: { rules: false } },
    { detect: { rules: false, terms: true } },
    { detect: { terms: true } },
  ],
  ['a removed item', { use: ['a', 'b'] }, { use: ['b'] }, { use: ['b', 'c'] }, { use: ['a', 'b', 'c'] }],
  ['a value that changed again', {}, { locale: 'en' }, { locale: 'zh' }, undefined],
  ['an item that changed again', {}, { use: ['a'] }, { use: [{ source: 'a', name: 'b' }] }, undefined],
] as const)
  test(`a settings revert of ${title}`, () => {
    const [oldText, baseText, currentText] = [old, base, current].map((values) => JSON.stringify(values, null, 2))
    const text = revertSettingsChange(oldText, baseText, currentText, 'settings.json')
    assert.deepEqual(text && JSON.parse(text), expected)
  })
