import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { load } from 'js-yaml'
import { findSnippetEntry, upsertSnippet, removeSnippetEntry } from '../../../src/formats/libraries/edit.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { parseTestLibrary, toWindowsText } from '../helpers.ts'

const saveEntryToText = (text, change) =>
  upsertSnippet(parseTestLibrary(text), { tag: 'a', ...change }, parseTestLibrary)
const removeEntryFromText = (text, tag = 'a') => {
  const library = parseTestLibrary(text)
  return removeSnippetEntry(library, findSnippetEntry(library, tag), parseTestLibrary)
}
const parseEntryFields = (text) =>
  parseTestLibrary(text).entries.map(({ tag, aliases, description, body }) => ({ tag, aliases, description, body }))

describe('an update changes only the specified fields, in the style of the file', () => {
  const embedInLibrary = (lines) =>
    `# top\nentries:\n  - tag: a # mine\n${lines.replace(/^(?=.)/gm, '    ')}\n\n  # next\n  - tag: z\n    body: 'Z'\n`
  for (const [before, change, after] of [
    ['body: old # note\nowner: me', { body: 'new' }, 'body: new # note\nowner: me'],
    ['body:   "old" #note', { body: 'new' }, 'body:   "new" #note'],
    ["body: 'old'", { body: "it's" }, "body: 'it''s'"],
    ['body: old # note', { body: 'one\n\ntwo' }, 'body: | # note\n  one\n\n  two'],
    ['body: | # note\n    old\n# after', { body: 'new' }, 'body: | # note\n    new\n# after'],
    ['body: >-\n  old', { body: ' indented\nline' }, 'body: |2\n   indented\n  line'],
    ['body:\n  - old\n  - lines', { body: 'new' }, 'body: new'],
    ['body: see #z', { body: 'true' }, "body: 'true'"],
    ['body: old', { body: 'crlf\r\nand \x1b' }, 'body: "crlf\\r\\nand \\u001b"'],
    ['body：旧', { body: '新' }, 'body： 新'],
    ['body: &unused "old"', { body: 'new' }, 'body: &unused "new"'],
    ["aliases: [ b ]\ndescription: 'D'\nbody: old", { body: 'new' }, "aliases: [ b ]\ndescription: 'D'\nbody: new"],
    ['aliases: # list\n  - b\nbody: B', { body: 'B', aliases: ['c', 'd'] }, 'aliases: # list\n  - c\n  - d\nbody: B'],
    [
      'aliases: b\ndescription:\nbody: B',
      { body: 'B', aliases: [], description: 'D' },
      'aliases: []\ndescription: D\nbody: B',
    ],
    ['body: B', { body: 'B', aliases: ['b'], description: 'D' }, 'aliases: [b]\ndescription: D\nbody: B'],
    ['aliases:\n  - b # B\nbody: B', { body: 'B', aliases: ['b', 'c'] }, 'aliases:\n  - b # B\n  - c\nbody: B'],
    [
      'aliases:\n  - b # B\n  # more\n  - c\nbody: B',
      { body: 'B', aliases: ['c'] },
      'aliases:\n  # more\n  - c\nbody: B',
    ],
    ['body:\n  # why\n  "a # b" # after', { body: 'B' }, 'body:\n  # why\n  "B" # after'],
    ['<<: { body: old }', { body: 'new' }, 'body: new\n<<: { body: old }'],
  ]) {
    test(JSON.stringify(before), () => {
      assert.equal(saveEntryToText(embedInLibrary(before), change), embedInLibrary(after))
      const toWindowsLibrary = (text) => toWindowsText(embedInLibrary(text))
      assert.equal(saveEntryToText(toWindowsLibrary(before), change), toWindowsLibrary(after))
    })
  }
})

describe('a new entry matches the style of the file', () => {
  for (const [before, after] of [
    ['', 'entries:\n  - tag: a\n    body: A\n'],
    ['# mine', '# mine\nentries:\n  - tag: a\n    body: A'],
    ['name: x\n# end\n', 'name: x\nentries:\n  - tag: a\n    body: A\n# end\n'],
    ['entries: [] # none\nname: x', 'entries: # none\n  - tag: a\n    body: A\nname: x'],
    ['entries:\n', 'entries:\n  - tag: a\n    body: A\n'],
    [
      'entries:\n-   tag: z\n    body: |\n      Z',
      'entries:\n-   tag: z\n    body: |\n      Z\n-   tag: a\n    body: A',
    ],
    ['entries: [{tag: z, body: Z}]', 'entries: [{tag: z, body: Z}, { tag: a, body: A }]'],
    ['entries: [\n  {tag: z, body: Z},\n]\n', 'entries: [\n  {tag: z, body: Z},\n  { tag: a, body: A },\n]\n'],
    ['entries: [\n  {tag: z, body: Z} # z\n ]', 'entries: [\n  {tag: z, body: Z}, # z\n  { tag: a, body: A }\n ]'],
    ['{"entries": []}', '{"entries": [{ "tag": "a", "body": "A" }]}'],
  ]) {
    test(JSON.stringify(before), () => assert.equal(saveEntryToText(before, { body: 'A' }), after))
  }
})

test("a removal deletes the entry's comments, including the one above it", () => {
  const text =
    'entries:\n  # above\n  - tag: a # on it\n    body: A\n    # in it\n\n  # below\n  - tag: z\n    body: Z\n'
  assert.equal(removeEntryFromText(text), 'entries:\n\n  # below\n  - tag: z\n    body: Z\n')
  assert.equal(removeEntryFromText('entries:\n- tag: a\n  body: A\n\n  # - tag: old\n'), 'entries:\n\n  # - tag: old\n')
  assert.equal(removeEntryFromText('entries: [{tag: a, body: A}, {tag: z, body: Z}]'), 'entries: [{tag: z, body: Z}]')
  assert.equal(
    removeEntryFromText('entries: [\n {tag: z, body: Z}, # z\n {tag: a, body: A}\n ]'),
    'entries: [\n {tag: z, body: Z} # z\n ]',
  )
})

test('an edit that would affect another entry through an anchor is rejected with the reason', () => {
  const text =
    'entries:\n- &all\n  tag: a\n  body: A\n- tag: b\n  body: &text B\n- <<: *all\n  tag: c\n  description: *text'
  assert.throws(
    () => saveEntryToText(text, { body: 'x' }),
    /x.yaml:3: The anchor "&all" is used on line 7.*not modified/,
  )
  assert.throws(() => saveEntryToText(text, { tag: 'b', body: 'x' }), /"&text" is used on line 9/)
  assert.throws(() => removeEntryFromText(text, 'b'), /"&text" is used on line 9/)
  assert.equal(saveEntryToText(text, { tag: 'c', body: 'A', description: 'own' }), text.replace('*text', 'own'))
  assert.throws(() => saveEntryToText('x-list: &l []\nentries: *l', { body: 'x' }), /reference to a YAML anchor/)
})

const bodyArbitrary = fc
  .array(
    fc.oneof(
      {
        weight: 5,
        arbitrary: fc.constantFrom(
          'a',
          '中',
          ' ',
          '  ',
          '\n',
          '\n',
          '\t',
          '\r',
          '#',
          ' #x',
          ': ',
          '- ',
          '"',
          "'",
          '\\',
          ',',
          '[',
          '}',
          '|',
          '---',
          'tag：',
          'body: ',
          '\ud800',
          'no',
        ),
      },
      fc.string({ unit: 'binary', maxLength: 2 }),
    ),
    { maxLength: 10 },
  )
  .map((parts) => parts.join(''))
  .filter((text) => text.trim() !== '')

/** Generates libraries in a variety of hand-written layouts. */
const libraryArbitrary = fc
  .record({
    head: fc.constantFrom('', '# title\n\n', '---\nname: x\n', '\ufeff'),
    dash: fc.constantFrom('- ', '  - ', '    -   ', ' -\n   '),
    values: fc.array(
      fc.tuple(
        fc.constantFrom(
          'plain',
          'see #t0 # note',
          '"q" #c',
          "'two\n  lines'",
          '|\n  block',
          '|+\n    kept\n',
          '>- # c\n  folded\n\n  more',
          '\n  - one\n  - two',
          '[x, y] # c',
          '|\n  x\n     ',
        ),
        fc.constantFrom('', '\n', '\n# comment', '\n   '),
        fc.constantFrom('', '\nextra: [1, {b: }]', '\nextra:', '\naliases:\n- q'),
      ),
      { minLength: 1, maxLength: 3 },
    ),
    flow: fc.constantFrom('', '', '', ', ', ',\n  ', ', # c\n  '),
    closer: fc.constantFrom(' ', '\n ', ', # c\n ', ' # c\n '),
    tail: fc.constantFrom('', '\n', '\n\n# end\n', '\ndescription: last\n', '\n...\n'),
    eol: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ head, dash, values, flow: flowSeparator, closer: flowEnd, tail, eol }) => {
    const indent = ' '.repeat(dash.length - dash.indexOf('\n') - 1)
    const formatBlockEntry = ([value, separator, extraField], index) =>
      `\n${dash}${`tag: t${index}\nbody: ${value}${extraField}`.replace(/\n(?!\n|$)/g, `\n${indent}`)}${separator}`
    const entriesText = flowSeparator
      ? ` [${values.map((_, index) => `{ tag: t${index}, body: "b" }`).join(flowSeparator)}${flowEnd}]`
      : values.map(formatBlockEntry).join('')
    return `${head}entries:${entriesText}${tail}`.replaceAll('\n', eol)
  })

test('adding and removing an entry round-trips any body and restores the file', async () => {
  await fc.assert(
    fc.property(libraryArbitrary, bodyArbitrary, bodyArbitrary, (text, expectedBody, description) => {
      const entry = { tag: 'a', aliases: ['no', '别名'], description: description.trim(), body: expectedBody }
      const textWithEntry = saveEntryToText(text, entry)
      assert.deepEqual(parseEntryFields(textWithEntry), [...parseEntryFields(text), entry])
      assert.equal(load(textWithEntry).entries.at(-1).body.replace(/\n$/, ''), expectedBody)
      assert.equal(removeEntryFromText(textWithEntry), text)
    }),
    getPropertyTestOptions(3000),
  )
})

test('an update or a removal preserves every other entry', async () => {
  await fc.assert(
    fc.property(libraryArbitrary, fc.nat(), bodyArbitrary, (text, indexSeed, expectedBody) => {
      const entries = parseEntryFields(text)
      const index = indexSeed % entries.length
      const change = { tag: `t${index}`, body: expectedBody, description: 'D', aliases: ['x'] }
      const updatedText = saveEntryToText(text, change)
      assert.deepEqual(parseEntryFields(updatedText), entries.with(index, change))
      assert.equal(updatedText.split('# comment').length, text.split('# comment').length)
      assert.deepEqual(parseEntryFields(removeEntryFromText(text, change.tag)), entries.toSpliced(index, 1))
    }),
    getPropertyTestOptions(3000),
  )
})
