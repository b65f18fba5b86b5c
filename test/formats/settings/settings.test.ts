import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { parseSettings, updateSettingsText } from '../../../src/formats/settings/settings.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const setSettingInText = (text, key, value) => updateSettingsText(text, 's.json', key.split('.'), value)

test('editing a duplicate key is rejected with its line number', () => {
  assert.throws(() => setSettingInText('{"menu": true,\n"menu": true}', 'menu', false), /s.json:2: "menu" is set twice/)
  assert.throws(
    () => setSettingInText('{"detect": {},\n\n"detect": {"rules": true}}', 'detect.rules'),
    /:3: "detect" is set twice/,
  )
})

test('editing one value preserves the comments of every other key', async () => {
  const keys = ['menu', 'skipCode', 'keepUnknown']
  const trailingCommentArbitrary = fc.constantFrom('', ' // no, thanks', ' /* a, b */', ' // 为什么，"x": 1,')
  const fileArbitrary = fc.record({
    lines: fc
      .shuffledSubarray(keys)
      .chain((selectedKeys) =>
        fc.tuple(
          ...selectedKeys.map((key) =>
            fc.record({ key: fc.constant(key), beside: trailingCommentArbitrary, above: fc.boolean() }),
          ),
        ),
      ),
    top: trailingCommentArbitrary,
    lastComma: fc.boolean(),
    indent: fc.constantFrom('  ', '    ', '\t'),
    eol: fc.constantFrom('\n', '\r\n'),
    bom: fc.constantFrom('', '\ufeff'),
  })
  await fc.assert(
    fc.property(
      fileArbitrary,
      fc.constantFrom(...keys, 'detect.rules'),
      fc.constantFrom(false, undefined),
      ({ lines, top: headerComment, lastComma: hasTrailingComma, indent, eol, bom }, key, value) => {
        const rawLines = lines.map(
          (line, index) =>
            `${line.above ? `${indent}// on ${line.key}\n` : ''}${indent}"${line.key}": true${hasTrailingComma || index < lines.length - 1 ? ',' : ''}${line.beside}\n`,
        )
        const after = setSettingInText(
          `${bom}{${headerComment}\n${rawLines.join('')}}\n`.replaceAll('\n', eol),
          key,
          value,
        )
        const otherLines = lines.filter((line) => line.key !== key)
        const editedValues =
          value === undefined ? {} : key === 'detect.rules' ? { detect: { rules: value } } : { [key]: value }
        assert.deepEqual(parseSettings(after, 's.json'), {
          values: { ...Object.fromEntries(otherLines.map((line) => [line.key, true])), ...editedValues },
          diagnostics: [],
        })
        const normalizedText = after.replaceAll(eol, '\n').replaceAll('true,', 'true')
        for (const line of otherLines)
          assert.ok(
            normalizedText.includes(
              `${line.above ? `// on ${line.key}\n` : ''}${indent}"${line.key}": true${line.beside}\n`,
            ),
            after,
          )
        for (const line of lines) assert.ok(after.includes(line.beside.trim()), after)
        assert.ok(after.startsWith(`${bom}{${headerComment}`), after)
        assert.doesNotMatch(after.replaceAll(eol, ''), /[\r\n]/)
      },
    ),
    getPropertyTestOptions(300),
  )
})

test('a new key is appended to its group', () => {
  const before = '{ // mine\n  "glossary": { // tuned\n    "maxTerms": 30 // few\n  } // group\n}\n'
  assert.equal(
    setSettingInText(setSettingInText(before, 'glossary.enabled', false), 'menu', false),
    '{ // mine\n  "glossary": { // tuned\n    "maxTerms": 30, // few\n    "enabled": false\n  }, // group\n  "menu": false\n}\n',
  )
})

test('a key can be added to an empty or comment-only file', () => {
  for (const text of ['', '// mine\n']) {
    const after = setSettingInText(text, 'menu', false)
    assert.deepEqual([parseSettings(after, 's.json').values, after.includes(text.trim())], [{ menu: false }, true])
  }
})

test('editing a list preserves all comments and keeps each with its retained item', async () => {
  const names = ['a', 'b//c', '/* d */', '库, ]', 'e"']
  const rowArbitrary = fc.record({ above: fc.boolean(), beside: fc.constantFrom('', '//', '/*'), before: fc.boolean() })
  const changeArbitrary = fc.record({
    old: fc.shuffledSubarray(names),
    next: fc.array(fc.constantFrom(...names, 'new'), { maxLength: 6 }),
    rows: fc.array(rowArbitrary, { minLength: names.length, maxLength: names.length }),
    top: fc.constantFrom('', ' // top'),
    end: fc.constantFrom('', '    // "off",\n'),
    lastComma: fc.boolean(),
    eol: fc.constantFrom('\n', '\r\n'),
  })
  await fc.assert(
    fc.property(
      changeArbitrary,
      ({
        old: oldNames,
        next: newNames,
        rows,
        top: headerComment,
        end: footerComment,
        lastComma: hasTrailingComma,
        eol,
      }) => {
        const formatItem = (name, comma) => {
          const index = oldNames.indexOf(name)
          const { above: hasCommentAbove, beside: trailingCommentStyle, before: hasLeadingComment } = rows[index]
          const trailingComment = { '': '', '//': ` // beside ${index}, "x"`, '/*': ` /* beside ${index}, */` }[
            trailingCommentStyle
          ]
          return `${hasCommentAbove ? `    // above ${index}\n` : ''}    ${hasLeadingComment ? `/* before ${index} */ ` : ''}${JSON.stringify(name)}${comma}${trailingComment}\n`
        }
        const items = oldNames.map((name, index) =>
          formatItem(name, hasTrailingComma || index < oldNames.length - 1 ? ',' : ''),
        )
        const before = `{\n  "libraries": [${headerComment}\n${items.join('')}${footerComment}  ], // list\n  "menu": true\n}\n`
        const after = setSettingInText(before.replaceAll('\n', eol), 'libraries', newNames)
        assert.deepEqual(parseSettings(after, 's.json'), {
          values: { libraries: newNames, menu: true },
          diagnostics: [],
        })
        assert.doesNotMatch(after.replaceAll(eol, ''), /[\r\n]/)
        const normalizedText = after.replaceAll(eol, '\n')
        const listComments = (text) => (text.match(/(above|beside|before) \d|top|"off"|list/g) ?? []).toSorted()
        assert.deepEqual(listComments(normalizedText), listComments(before))
        for (const name of oldNames.filter((oldName) => newNames.includes(oldName)))
          assert.ok(
            normalizedText.includes(formatItem(name, ',')) || normalizedText.includes(formatItem(name, '')),
            after,
          )
      },
    ),
    getPropertyTestOptions(500),
  )
})

test('comments are preserved in single-line lists, between items and in variables', () => {
  assert.equal(
    setSettingInText('{"libraries": ["a" /* one */, /* two */ "b"]}', 'libraries', ['b', 'a']),
    '{"libraries": [\n  /* two */ "b",\n  "a" /* one */\n]}',
  )
  assert.equal(
    setSettingInText('{\n  "libraries": [\n    "a", // mine\n\n    // team\n    "b",\n    "c"\n  ]\n}', 'libraries', [
      'a2',
      'c',
    ]),
    '{\n  "libraries": [\n    "a2", // mine\n\n    // team\n    "c"\n  ]\n}',
  )
  const variables = '{\n  "variables": {\n    // me\n    "a": "1", // one\n    "b": "2",\n    "c": "3" // three\n  }\n}'
  assert.equal(
    setSettingInText(variables, 'variables', { a: '9', c: '3', d: '4' }),
    '{\n  "variables": {\n    // me\n    "a": "9", // one\n    "c": "3", // three\n    "d": "4"\n  }\n}',
  )
})
