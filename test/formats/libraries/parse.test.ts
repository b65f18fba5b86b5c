import assert from 'node:assert/strict'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { dump } from 'js-yaml'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'
import { renderInEnglish, enterFixture, getPropertyTestOptions } from '../../support/api.ts'
import { REPOSITORY_ROOT } from '../../support/fixture.ts'
import { formatSingleEntryLibrary, parseTestLibrary, toWindowsText } from '../helpers.ts'

const listErrorsAndWarnings = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity !== 'note')
const pickEntryFields = ({ tag, aliases, description, body }) => ({ tag, aliases, description, body })

describe('a body is parsed as literal text', () => {
  for (const [lines, expectedBody] of [
    ['body: 1.10', '1.10'],
    ['body: true', 'true'],
    ['body: null', 'null'],
    ['body: 2027-01-02', '2027-01-02'],
    ['body: see #other', 'see #other'],
    ['body: #other', '#other'],
    ['body: #专注 然后 #other # note #x', '#专注 然后 #other'],
    ['body: text # note', 'text'],
    ['body: see #other: it helps', 'see #other: it helps'],
    ['body: fix #12', 'fix #12'],
    ['body: see #other\n  and #more', 'see #other and #more'],
    ['body:\n  #other\n  then this', '#other then this'],
    ['body: text\n#comment', 'text'],
    ['body: "quoted" #comment', 'quoted'],
    ['body: | #comment\n  #other\n  body: #x\n  tag：y', '#other\nbody: #x\ntag：y'],
    ['x-text: &name see #other\nbody: *name', 'see #other'],
    ['body:\n  - 请填写\n  - name：张三', '请填写\nname：张三'],
    ['body: 请填写\n  tag：名字', '请填写 tag：名字'],
    [
      'body: #comment\n  - #other\n  #comment\n  - see #other\n  - "q" #comment\n  -\n  - 3',
      '#other\nsee #other\nq\n\n3',
    ],
    ['body:\n- #other\n- two', '#other\ntwo'],
    ['body: [#other, see #other] #comment', '#other\nsee #other'],
    ['body: >\n  one\n  two', 'one two'],
    ['body: |+\n  one\n', 'one\n'],
    ['Body: text', 'text'],
    ['body:\u00a0see #other', 'see #other'],
    ['body：请 #专注', '请 #专注'],
    ['body：|\n  甲：乙', '甲：乙'],
  ]) {
    test(JSON.stringify(lines), () => {
      for (const text of [
        formatSingleEntryLibrary(lines),
        toWindowsText(formatSingleEntryLibrary(lines)),
        formatSingleEntryLibrary(lines).replaceAll('\n', '\r'),
      ]) {
        const library = parseTestLibrary(text)
        assert.deepEqual(listErrorsAndWarnings(library), [])
        assert.equal(library.entries[0].body, expectedBody)
      }
    })
  }
})

describe('syntax variants of tags and aliases parse identically', () => {
  for (const nameLines of [
    'tag: x\naliases: [a, b]',
    'tag: "#x"\naliases: [a，b]',
    'tag: #x\naliases: [#a, #b] #comment',
    'tag: x #comment\naliases: a、b',
    'tag: ＃x\naliases: #a, #b',
    'tag: x\naliases: #comment\n  - #a\n  - b #comment\n  - X\n  - b',
    'tag: x\naliases: #a #b',
    'TAG：x\naliases：【a，b】',
  ]) {
    test(JSON.stringify(nameLines), () => {
      const library = parseLibrary(`entries:\n- ${nameLines.replaceAll('\n', '\n  ')}\n  body: B`, 'x.yaml')
      assert.deepEqual(library.diagnostics, [])
      assert.deepEqual(library.entries.map(pickEntryFields), [
        { tag: 'x', aliases: ['a', 'b'], description: '', body: 'B' },
      ])
    })
  }
})

test('anchors, merge keys and flow style are supported', () => {
  const { entries, diagnostics, name } = parseLibrary(
    'base: &base { description: shared }\nentries:\n  - { tag: a, body: &b see #b } #comment\n  - <<: *base\n    tag: b\n    body: [*b, end]',
    '/x/dev.yml',
  )
  assert.deepEqual(diagnostics, [])
  assert.equal(name, 'dev')
  assert.deepEqual(
    entries.map(({ description, body, line }) => [description, body, line]),
    [
      ['', 'see #b', 3],
      ['shared', 'see #b\nend', 4],
    ],
  )
})

test('an empty file is an empty library', () => {
  for (const text of ['', '\ufeff', '# only a comment\n', '---\n', 'entries:', 'entries: []', 'name: x']) {
    const { entries, diagnostics } = parseTestLibrary(text)
    assert.deepEqual([entries, diagnostics], [[], []])
  }
})

describe('an invalid entry is skipped with its line number and a fix, and the others load', () => {
  for (const [invalidEntry, expectedMessage] of [
    ['- tag: 1st\n  body: x', /^x.yaml:4: This entry is skipped. The tag "1st" must start with a letter/],
    ['- tag: a b\n  body: x', /:4: .*only letters, digits/],
    [`- tag: ${'a'.repeat(65)}\n  body: x`, /:4: .*at most 64/],
    ['- body: x', /:4: .*has no tag/],
    ['- tag: b\n  body: # Heading', /:5: "b" is skipped: it has no body/],
    ['- tag: b\n  body: {{x}}', /:5: .*as a mapping because it starts with "{". Write "body: \|"/],
    ['- tag: b\n  body:\n    - Note: x', /:6: .*as a mapping because it contains ": "/],
    ['- tag: b\n  body: !important now', /:5: .*starts with "!"/],
    ['- tag: b\n  body: x\n  tag: c\n  body: y', /:6: .*"tag" twice. Start each new entry with "- "/],
    ['- tag: ＧＯＯＤ\n  body: x', /:4: The duplicate tag .* line 2 has it/],
    ['- tag: b\n  bdoy: x', /:5: The key "bdoy" is ignored. Write "body"/],
    ['- just words', /:4: .*has no keys/],
    ['---\nentries: []', /:5: The text after "---" is not loaded/],
    ['entries: []', /:4: This second "entries:" is not loaded/],
  ]) {
    test(JSON.stringify(invalidEntry), () => {
      const { entries, diagnostics } = parseLibrary(`entries:\n- tag: good\n  body: G\n${invalidEntry}\n`, 'x.yaml')
      assert.deepEqual(
        entries.map(({ body }) => body),
        ['G'],
      )
      assert.match(renderInEnglish(diagnostics[0]), expectedMessage)
    })
  }
})

test('content that YAML parsing discards from an entry is reported', () => {
  for (const [text, expectedMessage] of [
    [formatSingleEntryLibrary('alias: b\nbody: x'), /:3: The key "alias" is ignored. Write "aliases"/],
    [formatSingleEntryLibrary('body: &mut self'), /:3: .*"&mut" is read as an anchor/],
    [formatSingleEntryLibrary('body: [WIP]'), /:3: .*read as a list/],
    [formatSingleEntryLibrary('body:\n  - one\n  - ## Two'), /:3: .*read as a comment/],
    [formatSingleEntryLibrary('aliases: [b c]\nbody: x'), /:3: An alias is skipped. The alias "b c" may contain only/],
    [formatSingleEntryLibrary('body: |\n  x\nNote: y'), /:5: The key "Note" .* indent it further/],
    ['entries: [{ tag: a, body: one, two }]', /:1: "two" is ignored: a comma ends a value/],
  ]) {
    const { entries, diagnostics } = parseTestLibrary(text)
    assert.equal(entries.length, 1)
    assert.match(diagnostics.map(renderInEnglish).join(), expectedMessage)
  }
})

test('a file that is not a library is rejected with a line number and a fix', () => {
  const aliasBomb = Array.from(
    { length: 9 },
    (_, index) => `k${index + 1}: &k${index + 1} [${`*k${index}, `.repeat(9)}]`,
  ).join('\n')
  for (const [text, expectedMessage] of [
    [formatSingleEntryLibrary('body: {{x}} and more'), /x.yaml:3: This file is not valid YAML.* Write "body: \|"/],
    [formatSingleEntryLibrary('body: Note: this'), /:3: .* Write "body: \|"/],
    ['entries:\n\t- tag: a', /:2: .*Indent with ordinary spaces/],
    ['My snippets\n\nentries: []', /"My snippets" .* is a title, put "# "/],
    [formatSingleEntryLibrary('body: *bold*'), /:3: .*put it in quotes/],
    ['```yaml\nentries: []\n```', /:1: .*Remove the lines of ```/],
    [formatSingleEntryLibrary('body: |\n  \x1b[31mred'), /has control characters.*Remove them/],
    [formatSingleEntryLibrary('body: "one\ntwo"'), /:4: .*indent this line past its key/],
    ['a: &a [*a]', /:1: .*no anchor has that name/],
    ['- tag: a\n  body: b', /:1: This file is not a library.*"entries:"/],
    ['entries:\n  a: b', /:1: "entries" is not a list/],
    [`k0: &k0 text\n${aliasBomb}`, /expand past the limit of 16 MiB/],
  ]) {
    assert.throws(() => parseTestLibrary(text), expectedMessage)
  }
  assert.match(renderInEnglish(parseTestLibrary('snippets: []').diagnostics.at(-1)), /no "entries:"/)
})

test('a #word in an unquoted value is reported only if no library defines it', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('other.yaml', 'entries: [{ tag: known, body: K }]')
  const file = fixture.writeProjectFile(
    'x.yaml',
    formatSingleEntryLibrary('description: like #known\nbody: see #known一下 #todo'),
  )
  const plugin = await fixture.createPlugin()
  assert.equal(plugin.engine.expand('#a').text, 'see K一下 #todo')
  assert.equal(plugin.warnings.length, 1)
  assert.ok(plugin.warnings[0].startsWith(`${file}:4: "#todo" is not a known tag`))
})

test('a known tag that YAML parses as a comment is reported', async () => {
  for (const body of ['"see" #a', '#a\n  - one\n  - two', '|\n  one\n#a']) {
    const fixture = enterFixture()
    fixture.writeProjectFile('x.yaml', formatSingleEntryLibrary(`body: ${body}`))
    assert.match(
      (await fixture.createPlugin()).warnings.join(),
      /x.yaml:[35]: "#a" is a known tag, but here YAML reads it as a comment/,
    )
  }
})

test('merge keys nested past the depth limit are reported', () => {
  const mergeChain = Array.from({ length: 3000 }, (_, index) => `x-${index + 1}: &a${index + 1} {<<: *a${index}}`).join(
    '\n',
  )
  const { diagnostics } = parseLibrary(
    `x-0: &a0 {}\n${mergeChain.slice(0, mergeChain.indexOf('x-2500'))}${formatSingleEntryLibrary('<<: *a2499')}`,
    'x.yaml',
  )
  assert.match(renderInEnglish(diagnostics[0]), /nested more than 20 deep/)
})

test('any library serialized by js-yaml round-trips', async () => {
  const textArbitrary = fc
    .array(
      fc.constantFrom(
        'a',
        '中',
        ' ',
        '  ',
        '\n',
        '#',
        '#x',
        ': ',
        '- ',
        '"',
        "'",
        ',',
        '[',
        '{',
        '|',
        'body: ',
        'tag：',
        '\t',
        '1',
      ),
      { maxLength: 14 },
    )
    .map((parts) => `${parts.join('')}.`)
  const dumpOptionsArbitrary = fc.record({
    indent: fc.integer({ min: 2, max: 6 }),
    flowLevel: fc.constantFrom(-1, -1, 0, 2),
    lineWidth: fc.constantFrom(-1, 20),
  })
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(textArbitrary, textArbitrary), { maxLength: 3 }),
      dumpOptionsArbitrary,
      (texts, options) => {
        const entries = texts.map(([description, body], index) => ({
          tag: `t${index}`,
          aliases: [`a${index}`],
          description: description.trim(),
          body,
        }))
        const library = parseLibrary(dump({ entries }, options), 'x.yaml')
        assert.deepEqual(library.entries.map(pickEntryFields), entries)
        assert.deepEqual([listErrorsAndWarnings(library), library.ambiguousHashes], [[], []])
      },
    ),
    getPropertyTestOptions(3000),
  )
})

for (const language of ['en', 'zh']) {
  test(`every snippet of the ${language} starter library expands without warnings`, async () => {
    const plugin = await enterFixture().createPlugin({ libraries: [join(REPOSITORY_ROOT, 'libs', `${language}.yaml`)] })
    assert.deepEqual(plugin.warnings, [])
    assert.equal(plugin.registry.list().length, 13)
    for (const { tag, body } of plugin.registry.list()) {
      const { text, warnings, unresolved } = plugin.engine.expand(body.includes('{{') ? `#${tag}(x)` : `#${tag}`, {
        variables: { changes: '' },
      })
      assert.ok(text.startsWith(body.split(/[{#\n]/)[0]), text)
      assert.doesNotMatch(text, /#\p{L}|\{\{|\(x\)/u)
      assert.deepEqual([warnings, unresolved], [[], []])
    }
  })
}
