import assert from 'node:assert/strict'
import { basename } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { parseGlossary } from '../../src/formats/glossaries/parse.ts'
import { upsertSnippet } from '../../src/formats/libraries/edit.ts'
import { parseLibrary } from '../../src/formats/libraries/parse.ts'
import { StenoRuntime } from '../../src/operations/runtime.ts'
import { findConflictCopies } from '../../src/store/fs/conflict-copies.ts'
import { decodeText } from '../../src/store/fs/files.ts'
import { getPropertyTestOptions } from '../support/api.ts'
import { readUtf8File, createFixture, createLibraryYaml } from '../support/fixture.ts'
import { formatSingleEntryLibrary, parseTestLibrary, toCrlf } from './helpers.ts'

for (const [lines, expectedBody, ...expectedSeverities] of [
  ['body: Fix issue # 12 and push', 'Fix issue # 12 and push'],
  ['body: Fix PR # 12: push # why', 'Fix PR # 12: push', 'note'],
  ['body: Use the # sign', 'Use the', 'note'],
  ['body: Be brief. # 3 lines', 'Be brief.'],
  ['body: Be brief  # why', 'Be brief'],
  ['body: "Look in C:\\new\\temp"', 'Look in C:\\new\\temp'],
  ['body: "See D:\\build\\tests\\nThen go"', 'See D:\\build\\tests\nThen go'],
  ['body: "Option C:\\nDo it\\n\\tnow"', 'Option C:\nDo it\n\tnow'],
  ['body: "C:\\\\new\\nnext"', 'C:\\new\nnext'],
  ['body: "src\\test"', 'src\test', 'note'],
  ['body:\n  # Role\n  You review.', 'You review.', 'warning'],
  ['body: You review.\n  ## Output format', 'You review.', 'warning'],
  ['body:\n  # keep this short\n  You review.', 'You review.', 'note'],
  ['body: You review.\n# Next', 'You review.'],
]) {
  test(`${JSON.stringify(lines)} is parsed as intended or reported, and survives an adjacent edit`, () => {
    for (const text of [formatSingleEntryLibrary(lines), toCrlf(formatSingleEntryLibrary(lines))]) {
      const library = parseTestLibrary(text)
      assert.equal(library.entries[0].body, expectedBody)
      assert.deepEqual(
        library.diagnostics.map(({ severity }) => severity),
        expectedSeverities,
      )
      const textWithEntry = upsertSnippet(library, { tag: 'b', body: 'B' }, parseTestLibrary)
      assert.equal(textWithEntry.replace(/ {2}- tag: b\s+body: B\r?\n/, ''), text)
      const textWithDescription = upsertSnippet(library, { tag: 'a', description: 'D' }, parseTestLibrary)
      assert.equal(textWithDescription.replace(/ {4}description: D\r?\n/, ''), text)
    }
  })
}

test('a body that resembles a path or an issue number round-trips', async () => {
  const fragmentArbitrary = fc.constantFrom('in C:', '%X%', '\n', '\t', '\\', 'new', 'temp', 'issue', ' # 1', ' ')
  const oldBodyArbitrary = fc.constantFrom('body: "x"', 'body: x # 1 y', 'body: issue # 1')
  await fc.assert(
    fc.property(fc.array(fragmentArbitrary), oldBodyArbitrary, (fragments, lines) => {
      const body = `${fragments.join('')}z`
      assert.equal(
        parseTestLibrary(
          upsertSnippet(parseTestLibrary(formatSingleEntryLibrary(lines)), { tag: 'a', body }, parseTestLibrary),
        ).entries[0].body,
        body,
      )
    }),
    getPropertyTestOptions(300),
  )
})

test('curly quotes are stripped from a tag or an alias', () => {
  const [{ tag, aliases }] = parseTestLibrary('entries:\n- tag: “#a”\n  aliases: [‘b’, 「专注」]\n  body: x').entries
  assert.deepEqual([tag, ...aliases], ['a', 'b', '专注'])
})

test('indentation with no-break spaces is reported', () => {
  for (const text of [
    'entries:\n__- tag: a\n____body: x\n',
    'entries:\n_ - tag: a\n_ _ body: x\n',
    'entries:\n  - tag: a\n  __body: x\n',
    'entries:\n  -_tag: a\n    body: x\n',
    'entries:\n  - tag: a\n    body: |\n______one\n______two\n',
  ]) {
    let diagnosticsJson
    try {
      diagnosticsJson = JSON.stringify(parseTestLibrary(text.replaceAll('_', '\u00a0')).diagnostics)
    } catch (error) {
      diagnosticsJson = JSON.stringify(error.diagnostic)
    }
    assert.match(diagnosticsJson, /yaml\.wide-indent/, text)
  }
})

test('a conflict copy is detected by its name only if the original exists', () => {
  for (const suffix of [
    ' 2',
    ' (1)',
    ' copy',
    ' copy 2',
    ' - Copy (2)',
    ' - 副本',
    '的副本',
    " (Ann's conflicted copy 2027-01-02)",
    '.sync-conflict-20270102-101010-ABCDEFG',
    '-DESKTOP-1A2B3C4',
    '-Ann’s MacBook Pro',
  ]) {
    const name = `work${suffix}.yaml`
    assert.equal(findConflictCopies([name, 'work.yaml']).get(name)?.original, 'work.yaml', name)
    assert.equal(findConflictCopies([name, 'other.yaml']).size, 0)
  }
  assert.equal(findConflictCopies(['work.yaml', 'work-api.yaml', 'work2.yaml', 'work 2027.yaml']).size, 0)
})

test('an original takes priority over its conflict copy, and copies and .txt files are reported', () => {
  const fixture = createFixture()
  fixture.writePersonalFile('work.yaml', createLibraryYaml({ a: 'new' }))
  fixture.writePersonalFile('work 2.yaml', createLibraryYaml({ a: 'old', b: 'B' }))
  fixture.writePersonalFile('v 2.yaml', createLibraryYaml({ c: 'C' }))
  fixture.writePersonalFile('core.yaml.txt', createLibraryYaml({ d: 'D' }))
  for (const name of ['general.md', 'general (1).md', 'pay.md', 'pay copy.md', 'ops.md.txt'])
    fixture.writePersonalFile(`glossary/${name}`, '## x\n- definition: y\n')
  const { catalog, glossaries } = new StenoRuntime({ home: fixture.home }).openWorkspace(fixture.project)
  assert.deepEqual(
    ['a', 'b', 'c'].map((tag) => catalog.tags.get(tag)?.body),
    ['new', 'B', 'C'],
  )
  assert.deepEqual(
    glossaries.all.map(({ id }) => id),
    ['pay', 'pay copy', 'general'],
  )
  const reportedFiles = new Set([...catalog.diagnostics, ...glossaries.diagnostics].map(({ file }) => basename(file)))
  assert.deepEqual([...reportedFiles], ['work 2.yaml', 'core.yaml.txt', 'general (1).md', 'pay copy.md', 'ops.md.txt'])
})

test('a save repairs a skipped entry in place', () => {
  for (const invalidBody of ['body: {{x}}', 'body:', 'body: !run it', 'body:\n  Step: one', 'body: [[a]]']) {
    const repairedText = upsertSnippet(
      parseTestLibrary(formatSingleEntryLibrary(`aliases: [b] # mine\n${invalidBody}`)),
      { tag: 'a', body: 'new' },
      parseTestLibrary,
    )
    assert.equal(repairedText, formatSingleEntryLibrary('aliases: [b] # mine\nbody: new'))
  }
})

test('add and remove accept a skipped entry in any library, unless it has two tags', () => {
  const fixture = createFixture()
  const joinedEntries = '  - tag: j\n    body: J\n    tag: k\n    body: K\n'
  const file = fixture.writePersonalFile(
    'work.yaml',
    `${formatSingleEntryLibrary('body: {{x}}')}  - tag: b\n${joinedEntries}`,
  )
  assert.match(fixture.runCli(['add', 'a', 'A']).stdout, /^Updated/)
  assert.equal(fixture.runCli(['remove', 'b']).status, 0)
  assert.match(fixture.runCli(['remove', 'j']).stderr, /"tag" twice/)
  assert.equal(readUtf8File(file), formatSingleEntryLibrary('body: A') + joinedEntries)
})

test('a file that exceeds a limit is rejected with that limit', () => {
  for (const [parseFile, text, expectedMessage] of [
    [parseLibrary, `entries: [${'a,'.repeat(2 ** 21)}a]`, /500,000 keys and values/],
    [parseLibrary, `entries: [${'a,'.repeat(500_000)}a]`, /500,000 keys and values/],
    [parseLibrary, `entries:\n${'- a\n'.repeat(50_001)}`, /50,000 entries/],
    [parseLibrary, formatSingleEntryLibrary(`body: x\naliases: ${'a,'.repeat(200_000)}`), /100,000 aliases/],
    [parseLibrary, formatSingleEntryLibrary(`body: ${'#a '.repeat(300_000)}`), /250,000 of "#"/],
    [parseGlossary, '\n'.repeat(2 ** 21), /1,000,000 lines/],
    [parseGlossary, '## a\n'.repeat(50_001), /50,000 entries/],
    [parseGlossary, `## a\n- aliases: ${'a,'.repeat(200_000)}`, /100,000 aliases/],
  ])
    assert.throws(() => parseFile(text, 'x'), expectedMessage)
})

test('a glossary line of several megabytes does not overflow the stack', () => {
  for (const text of [`## a\n${'-'.repeat(2 ** 23)}`, `## a (alias: ${'a'.repeat(2 ** 23)}`])
    assert.equal(parseGlossary(text, 'x.md').skipped.length, 1)
})

test('decodeText rejects a file with too many tags or variables', () => {
  for (const token of ['#a', '{{a}}', '$1'])
    assert.throws(() => decodeText(Buffer.from(token.repeat(250_001)), 'a.md'), /more than 250,000/)
})

test('diagnostics are limited to 1,000 per severity', () => {
  assert.equal(parseTestLibrary(`entries:\n${'- a\n'.repeat(5000)}`).diagnostics.length, 1001)
  const { diagnostics } = parseGlossary(
    `## a\n- definition: A\n\n${'prose\n'.repeat(5000)}## b\n- status: confirmed\n`,
    'x.md',
  )
  assert.deepEqual([diagnostics.length, diagnostics.at(-1).severity], [1002, 'error'])
})
