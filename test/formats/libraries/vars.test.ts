import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { load } from 'js-yaml'
import { upsertSnippet } from '../../../src/formats/libraries/edit.ts'
import { renderInEnglish, getPropertyTestOptions } from '../../support/api.ts'
import { parseTestLibrary, toWindowsText } from '../helpers.ts'

/** The first line of `vars` is line 4. */
const formatLibraryWithVars = (vars) =>
  `entries:\n  - tag: a\n    vars:\n${vars.replace(/^/gm, '      ')}\n    body: Use {{v}} {{n}}.\n  - tag: b\n    body: B\n`
const createChoices = (...labels) => ({ choices: labels.map((label) => ({ label })) })

for (const [rawVars, expected] of [
  ['v:', {}],
  ['v: {}', {}],
  ['v: { RUN: git diff, Timeout: 30s }', { run: 'git diff', timeout: 30 }],
  ['v:\n  run：git diff\n  timeout：２ 分钟', { run: 'git diff', timeout: 120 }],
  ['v:\n  diff：branch\n  base:\u00a0dev\n  exclude：a，b', { diff: 'branch', base: 'dev', exclude: ['a', 'b'] }],
  ['v:\n  diff: staged\n  exclude: 【a，b】', { diff: 'staged', exclude: ['a', 'b'] }],
  ['v:\n  diff: staged\n  exclude: a,\n    b c', { diff: 'staged', exclude: ['a', 'b c'] }],
  ['v:\n  diff: staged\n  exclude: |\n    a\n    b', { diff: 'staged', exclude: ['a', 'b'] }],
  ['v:\n  choices:\n    - diff：差异', createChoices('diff：差异')],
  ['v: { run: ls, timeout: 500ms }', { run: 'ls', timeout: 0.5 }],
  ['v:\n  run: gh pr view "$n" ${HOME} # the pull request', { run: 'gh pr view "$n" ${HOME}' }],
  ['v:\n  run: git log --format=%h,%s a#b', { run: 'git log --format=%h,%s a#b' }],
  ["v:\n  run: docker inspect -f '{{.Id}}' x", { run: "docker inspect -f '{{.Id}}' x" }],
  ['v:\n  run: |\n    # first\n    echo "a #b"\n    file：x', { run: '# first\necho "a #b"\nfile：x' }],
  ['v:\n  run: >\n    git log\n    -3', { run: 'git log -3' }],
  ['v:\n  file: docs/{{n}}.md', { file: 'docs/{{n}}.md' }],
  ['v:\n  file: docs\\new\\a.md', { file: 'docs\\new\\a.md' }],
  ['v:\n  choices: a, b，c、d', createChoices('a', 'b', 'c', 'd')],
  [
    'v: { choices: [甲，乙, "c，d", 1.10], default: 1.10 }',
    { ...createChoices('甲', '乙', 'c，d', '1.10'), default: '1.10' },
  ],
  [
    'v:\n  choices:\n    - Yes, please\n    - b: text',
    { choices: [{ label: 'Yes, please' }, { label: 'b', text: 'text' }] },
  ],
  [
    "v:\n  choices:\n    a: |\n      #b\n    b: ''",
    {
      choices: [
        { label: 'a', text: '#b' },
        { label: 'b', text: '' },
      ],
    },
  ],
  ['v: { optional: Yes, description: The issue }', { optional: true, description: 'The issue' }],
  ['v: { trailing: Whole }', { trailing: 'whole' }],
  ['v:\n  description: As in #b', { description: 'As in #b' }],
  ['<<: { v: { run: a } }\nv: { <<: { run: b } }', { run: 'b' }],
] as const) {
  test(`the var ${JSON.stringify(rawVars)} is parsed as intended`, () => {
    for (const text of [formatLibraryWithVars(rawVars), toWindowsText(formatLibraryWithVars(rawVars))]) {
      const { entries, diagnostics } = parseTestLibrary(text)
      assert.deepEqual([diagnostics, entries[0].vars], [[], [{ name: 'v', ...expected }]])
    }
  })
}

for (const [rawVars, expectedLine, expectedMessage] of [
  ['v: git diff', 4, /Put "run:" before a command/],
  ['v: [a, b]', 4, /"choices:" before a list/],
  ['- v', 3, /a name on each line/],
  ['my var: {}', 4, /"my var" cannot be the name/],
  ['a-b: {}\na_b: {}', 5, /same normalized name as "a-b"/],
  ['v: { run: ls, file: a }', 4, /both "run" and "file"/],
  ['v:\n  run: ls\n  Run: pwd', 6, /"run" twice/],
  ['v:\n  run: make clean\n  cwd: build', 6, /the key "cwd"/],
  ['v: { <<: { run: make clean, cwd: build } }', 4, /the key "cwd"/],
  ['v: { run: cut -f1,2 a }', 4, /"2 a" is a key with no value/],
  ['v: {run:ls}', 4, /space after each ":"/],
  ['v:\n  run: gh issue view #12', 5, /after "#" as a comment/],
  ['v:\n  run: grep "a # b" x', 5, /after "#" as a comment/],
  ['v:\n  default: #fff', 5, /after "#" as a comment/],
  ['v:\n  choices:\n    a: #b', 6, /after "#" as a comment/],
  ['v:\n  run: cd build\n    rm -r out', 5, /join the lines/],
  ['v:\n  run: !git diff', 5, /as a type/],
  ['v:\n  run: &git diff', 5, /as syntax/],
  ['v:\n  run: [ -f a ]', 5, /as a list/],
  ['v:\n  run: “git diff”', 5, /curly quote/],
  ['v:\n  run: "grep \\bword a"', 5, /backslash/],
  ['v:\n  run: gh pr view {{n}}', 5, /write "\$n"/],
  ['v:\n  run:', 5, /"run" is empty/],
  ['v:\n  file: {{n}}', 5, /starts with "\{"/],
  ['v:\n  file: "docs\\new.md"', 5, /line break/],
  ['v: { run: ls, timeout: 30000 }', 4, /up to 600/],
  ['v:\n  diff: staged\n  exclude: [a, ‘*.snap’]', 6, /curly quote/],
  ['v:\n  diff: staged\n  exclude: "src\\test"', 6, /backslash/],
  ['v:\n  diff: staged\n  exclude:\n    a.txt\n    b.txt', 6, /line break/],
  ['v: { optional: maybe }', 4, /true or false/],
  ['v: { trailing: line }', 4, /whole or word/],
  ['v: { choices: [] }', 4, /is empty/],
  ['v: { choices: [a, a] }', 4, /"a" twice/],
  ['v: { choices: a, b }', 4, /"b" is a key with no value/],
  [`v: { run: ${'a'.repeat(10_001)} }`, 4, /10001 characters, and the maximum is 10000/],
  [Array.from({ length: 101 }, (_, index) => `v${index}:`).join('\n'), 104, /more than 100 vars/],
] as const) {
  test(`the var ${JSON.stringify(rawVars.slice(0, 50))} skips its entry, with the line and a fix`, () => {
    const { entries, diagnostics } = parseTestLibrary(formatLibraryWithVars(rawVars))
    assert.deepEqual(
      [entries.map(({ tag }) => tag), diagnostics.map((diagnostic) => diagnostic.line)],
      [['b'], [expectedLine]],
    )
    assert.match(renderInEnglish(diagnostics[0].message), expectedMessage)
  })
}

test('the error for a var value that is invalid YAML suggests quoting it', () => {
  for (const rawVars of [
    'v: { run: git log --format=%h,%s }',
    'v: { file: docs/{{n}}.md }',
    'v: { run: echo ${n} }',
    'v: { run: `ls` }',
    'v:\n  file: {{n}}.md',
    'v:\n  run: echo a: b',
  ])
    assert.throws(
      () => parseTestLibrary(formatLibraryWithVars(rawVars)),
      ({ diagnostic }) =>
        diagnostic.line === 3 + rawVars.split('\n').length &&
        /in single quotes/.test(renderInEnglish(diagnostic.message)),
      rawVars,
    )
})

test('a var may have the name of a key', () => {
  for (const name of ['tag', 'name', 'body', 'description', 'file', 'vars']) {
    const { entries } = parseTestLibrary(formatLibraryWithVars(`${name}:\n  run: git describe # the last one`))
    assert.deepEqual(entries[0].vars, [{ name, run: 'git describe' }])
  }
})

test('a save with omitted or unchanged vars preserves their source text', () => {
  const text = formatLibraryWithVars('v:   { RUN: "git diff", timeout: 1m } # mine\n# a note\nn:')
  const library = parseTestLibrary(text)
  for (const vars of [undefined, library.entries[0].vars])
    assert.equal(
      upsertSnippet(library, { tag: 'a', body: 'New', vars }, parseTestLibrary),
      text.replace('Use {{v}} {{n}}.', 'New'),
    )
})

test('saved vars round-trip in every layout without affecting the other entry', async () => {
  const fragmentArbitrary = fc.constantFrom(
    ...'a 中 1 # $x : , ， { } [ ] " \' \\ - & * ! | %'.split(' '),
    ' ',
    ': ',
    ' #',
    'run：',
    'tag: ',
  )
  const lineArbitrary = fc.array(fragmentArbitrary, { maxLength: 8 }).map((parts) => `x${parts.join('')}`.trim())
  const multilineArbitrary = fc.array(lineArbitrary, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('\n'))
  const textArbitrary = fc.oneof(multilineArbitrary, fc.constantFrom('', ' a', 'a\n', 'true', '#b'))
  const createUniqueArrayArbitrary = (itemArbitrary, key) =>
    fc.uniqueArray(itemArbitrary, { minLength: 1, maxLength: 3, selector: (element) => element[key] })
  const createRecordArbitrary = (model) => fc.record(model, { noNullPrototype: true })
  const nameArbitrary = fc.constantFrom('v', '1', 'a.b', '名', 'tag', 'body', 'description', 'null', '__proto__', '-')
  const varArbitrary = fc.oneof(
    createRecordArbitrary({ name: nameArbitrary }),
    createRecordArbitrary({ name: nameArbitrary, run: multilineArbitrary, timeout: fc.constantFrom(0.5, 30) }),
    createRecordArbitrary({ name: nameArbitrary, file: lineArbitrary, description: multilineArbitrary }),
    createRecordArbitrary({ name: nameArbitrary, default: textArbitrary, optional: fc.constant(true) }),
    createRecordArbitrary({
      name: nameArbitrary,
      choices: createUniqueArrayArbitrary(createRecordArbitrary({ label: lineArbitrary }), 'label'),
    }),
    createRecordArbitrary({
      name: nameArbitrary,
      choices: createUniqueArrayArbitrary(
        createRecordArbitrary({ label: lineArbitrary, text: textArbitrary }),
        'label',
      ),
    }),
  )
  const layoutArbitrary = fc.constantFrom(
    'entries:\n- tag: b\n  body: B\n',
    'entries:\n  - tag: a\n    body: A\n  - tag: b\n    body: B',
    'entries: [{ tag: a, vars: { v: {} }, body: A }, { tag: b, body: B }]',
    '{"entries": [{"tag": "b", "body": "B"}]}',
    'entries:\n  - tag: a\n    body: A\n    vars: { v: {} } # mine\n  - tag: b\n    body: B\n',
    formatLibraryWithVars('v:\n  run: |\n    ls\n# a note\nn:'),
  )
  await fc.assert(
    fc.property(
      layoutArbitrary,
      fc.oneof(createUniqueArrayArbitrary(varArbitrary, 'name'), fc.constant([])),
      (before, vars) => {
        const after = upsertSnippet(parseTestLibrary(before), { tag: 'a', body: 'A', vars }, parseTestLibrary)
        const { entries, diagnostics } = parseTestLibrary(after)
        const entriesByTag = Object.fromEntries(entries.map((entry) => [entry.tag, entry]))
        assert.deepEqual([diagnostics, entriesByTag.a.vars, entriesByTag.b.body], [[], vars, 'B'])
        assert.equal(load(after).entries.length, 2)
      },
    ),
    getPropertyTestOptions(300),
  )
})
