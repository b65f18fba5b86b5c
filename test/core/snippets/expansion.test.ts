import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { renderMessage } from '../../../src/i18n/render.ts'
import cases from '../../cases/expansion.json' with { type: 'json' }
import inputs from '../../cases/input.json' with { type: 'json' }
import { createTestEngine, enterFixture, getPropertyTestOptions } from '../../support/api.ts'
import { createLibraryYaml } from '../../support/fixture.ts'
import { testExpansions } from './expansion-table.ts'

describe('snippets from a library file expand as each case specifies', () => {
  for (const { name, snippets, config, variables, message, expect: expected, unresolved } of [...cases, ...inputs]) {
    test(name, async () => {
      const fixture = enterFixture()
      fixture.writePersonalFile('core.yaml', createLibraryYaml(snippets))
      const result = (await fixture.createPlugin(config)).engine.expand(message, { variables })
      assert.equal(result.text, expected)
      if (unresolved) assert.deepEqual(result.unresolved, unresolved)
    })
  }
})

const SNIPPETS = {
  a: 'A',
  专注: '<专注>',
  ตรวจ: '<thai>',
  검토: '<korean>',
  レビュー: '<kana>',
  𠮷: '<astral>',
  'code-review': '<cr>',
  explain: 'Explain {{topic}}.',
  greet: 'Hello {{who:world}}.',
  move: 'Move {{from}} to {{to}}.',
  commit: '{{type:feat}}: {{subject}}',
  today: 'It is {{now.date}}.',
  run: 'Run `pytest {{file}}`.',
  ci: 'Use `${{token}}` and `{{ spaced }}`.',
  both: 'Check {{what}} in `{{dir}}`.',
  outer: '#greet `ls {{dir}}`',
  defaults: '{{x:1}} {{x:2}} {{ y : a b }} {{z：全角}} {{e:}}|{{j:{"k":{"l":1}}}} {{t:#a {{x}}}}',
  escapes: String.raw`\#a \#unknown \{{x}} \{{ a | b }} \\#a \# \{{`,
  handlebars: '{{#a}} #a',
  bare: '#explain({{thing}}) #move(x, {{thing}})',
}

testExpansions('a tag expands only at a word boundary', SNIPPETS, [
  ['(#a) [#a] “#a” *#a* #a, #a.', '(A) [A] “A” *A* A, A.'],
  ['x#a 1#a _#a -#a ##a &#a ＃＃a'],
  ['#a#a', 'A#a'],
  ['#专注#专注', '<专注><专注>'],
  ['wait...#a 好的.#a 1.#a', 'wait...A 好的.A 1.A'],
  ['f().#a list[0].#a x?.#a v2.#a\n  .#a'],
  ['é#a 😀#a', 'éA 😀A'],
  ['#ＣＯＤＥ－ｒｅｖｉｅｗ', '<cr>'],
  ['#a-b #a_ #a1 #aé #a\u0301'],
  ['#ตรวจโค้ด #검토해줘 #レビューして #𠮷野家', '<thai>โค้ด <korean>해줘 <kana>して <astral>野家'],
  ['#검토'.normalize('NFD') + '해', '<korean>해'],
  ['#ตรวจ\u0e48'],
  [`#专注${'很长'.repeat(100)}`, `<专注>${'很长'.repeat(100)}`],
  ['#专注API', '<专注>API'],
  ['a\r\n#a\r\n\ufeff\0 \ud800', 'a\r\nA\r\n\ufeff\0 \ud800'],
])

testExpansions('a tag in a URL or an attribute is literal', SNIPPETS, [
  ['https://x.io/?q=#a www.x.io/#a x.io/#a localhost:3000/#a http://[::1]/#a url(#a)'],
  ['https://zh.wikipedia.org/wiki/中文#专注 https://x.io/Foo_(bar)#a'],
  ['https://x.io/#a/#a'],
  ['用Node.js/Deno写#专注，改a.ts/b.ts再#a', '用Node.js/Deno写<专注>，改a.ts/b.ts再A'],
  ['[x](指南（新）#a) [x](<#a>) [x]( #a) [x](f(1)/#a "title")'],
  ['看https://x.io，#专注', '看https://x.io，<专注>'],
  ['(https://x.io)#a [x](y)#a <https://x.io> #a', '(https://x.io)A [x](y)A <https://x.io> A'],
  ['[x](./文档#a) [x](../#a)'],
  [`<a href='#a' title="see #a now"> color = "#a"`],
  ['see <a title="x"> and then #a "y"', 'see <a title="x"> and then A "y"'],
])

testExpansions('a tag inside a brace pair is literal', SNIPPETS, [
  ['{{#a}} {{ x #a }} {{ {{x}} #a }} style={{\n  color: #a\n}}'],
  ['{{ #a', '{{ A'],
  ['{{x: #a {{y}}', '{{x: A {{y}}'],
  ['`{{` #a `}}`', '`{{` A `}}`'],
  ['{{\n\n#a\n\n}}', '{{\n\nA\n\n}}'],
  ['#handlebars', '{{#a}} A'],
])

testExpansions('a backslash escapes a tag or a placeholder', SNIPPETS, [
  [String.raw`\#a \＃专注`, '#a ＃专注'],
  [String.raw`C:\dir\#a \\#a \#unknown ` + '`\\#a`'],
  ['#escapes', String.raw`#a #unknown {{x}} {{ a | b }} \#a \# \{{`],
])

testExpansions('arguments and defaults fill placeholders', SNIPPETS, [
  ['#defaults', '1 2 a b 全角 |{"k":{"l":1}} #a {{x}}'],
  ['#today #today(see above)', 'It is 2000-01-02. It is 2000-01-02.(see above)'],
  ['#today(now.date=Friday)', 'It is Friday.'],
  ['#greet() #greet("") #greet(who=)', 'Hello world. Hello . Hello .'],
  ['#greet (Ada)', 'Hello world. (Ada)'],
  ['#greet(Ada\n)', 'Hello world.(Ada\n)'],
  ['#greet(x #greet(Ada)', 'Hello world.(x Hello Ada.'],
  ['#move(, b)', 'Move {{from}} to b.'],
  ['#move(to=b, a)', 'Move a to b.'],
  ['#move([a, b], {c, d})', 'Move [a, b] to {c, d}.'],
  ['#move([a, b)', 'Move [a to b.'],
  ['#move(`f(a, `, b)', 'Move `f(a, ` to b.'],
  ['#move（“甲，乙”，to＝丙）', 'Move 甲，乙 to 丙.'],
  [String.raw`#move("say \"a\", ok", "C:\dir\")`, String.raw`Move say "a", ok to C:\dir\.`],
  ['#explain("a" or "b")', 'Explain "a" or "b".'],
  ['#explain(a 5" nail)', 'Explain a 5" nail.'],
  ['#explain(topic==x)', 'Explain topic==x.'],
  ['#explain(甲，乙, 丙)', 'Explain 甲，乙, 丙.'],
  ['#commit(a, type=fix, and b)', 'fix: a, and b'],
  ['#commit(subject=a, and b)', 'feat: a, and b'],
  ['#explain(topic=a, topic=b)', 'Explain a, topic=b.'],
  ['#explain(extra, topic=a)', 'Explain a.(extra)'],
  [String.raw`#explain(\#a)`, String.raw`Explain \#a.`],
  ['#a(#a)', 'A(A)'],
  [`#greet${'('.repeat(17)}x${')'.repeat(17)}`, `Hello world.${'('.repeat(17)}x${')'.repeat(17)}`],
  ['#bare(a, "b")', 'Explain a, "b". Move x to a, "b".'],
])

testExpansions('only an argument fills a placeholder in code', SNIPPETS, [
  ['#run', 'Run `pytest {{file}}`.'],
  ['#ci(x)', 'Use `${{token}}` and `{{ spaced }}`.(x)'],
  ['#ci(spaced=x)', 'Use `${{token}}` and `x`.'],
  ['#both(a, b)', 'Check a, b in `{{dir}}`.'],
  ['#both(a, dir=b)', 'Check a in `b`.'],
  ['#outer(src)', 'Hello world. `ls src`'],
])

test('value priority is argument, call variable, config variable, built-in, default', () => {
  const snippets = { x: '{{now.date:default}}' }
  const configuredEngine = createTestEngine(snippets, { variables: { 'now.date': 'config' } })
  assert.equal(configuredEngine.expand('#x(now.date=argument)', { 'now.date': 'call' }).text, 'argument')
  assert.equal(configuredEngine.expand('#x', { 'now.date': 'call' }).text, 'call')
  assert.equal(configuredEngine.expand('#x {{now.date}}').text, 'config {{now.date}}')
  assert.equal(createTestEngine(snippets).expand('#x').text, '2000-01-02')
})

test('a positional argument skips a placeholder that has a variable', () => {
  assert.equal(createTestEngine(SNIPPETS, { variables: { from: 'a' } }).expand('#move(b)').text, 'Move a to b.')
})

test('a variable fills a prompt placeholder unless it is in code or escaped', () => {
  const { text } = createTestEngine(SNIPPETS).expand('{{n}} \\{{n}} `{{n}}` \\{{m}} {{v}}', { n: 0, v: '#a {{n}}' })
  assert.equal(text, '0 {{n}} `{{n}}` \\{{m}} #a {{n}}')
})

test('without skipCode, code is ordinary text', () => {
  const engine = createTestEngine(SNIPPETS, { skipCode: false, variables: { file: 'a.py' } })
  assert.equal(engine.expand('`#a` #run').text, '`A` Run `pytest a.py`.')
})

test('the result lists each expanded tag and unresolved name once', () => {
  const snippets = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`t${index}`, '{{x}}']))
  const tags = Object.keys(snippets).map((tag) => `#${tag.toUpperCase()}`)
  const { touched, expansions, unresolved, warnings } = createTestEngine(snippets).expand([...tags, ...tags].join(' '))
  assert.deepEqual(
    { touched, expansions, unresolved, warnings },
    { touched: Object.keys(snippets), expansions: 24, unresolved: ['x'], warnings: [] },
  )
})

describe('exceeding a limit leaves the tag literal and adds one warning', () => {
  const chainedSnippets = Object.fromEntries(
    Array.from({ length: 10 }, (_, index) => [`d${index}`, `${index}#d${index + 1}`.replace('#', ' #')]),
  )
  for (const [name, snippets, config, input, expected, expectedWarning] of [
    ['cycle', { a: '1 #b', b: '2 #a' }, {}, '#a #a', '1 2 #a 1 2 #a', /loop \(#a → #b → #a\)/],
    ['maxDepth', chainedSnippets, {}, '#d0', '0 1 2 3 4 5 6 7 #d8', /maxDepth/],
    ['maxExpansions', { a: 'A' }, {}, '#a '.repeat(202), `${'A '.repeat(200)}#a #a `, /maxExpansions/],
    [
      'maxExpandedChars',
      { a: '12345' },
      { maxExpandedChars: 10 },
      '#a #a #a #a',
      '12345 12345 #a #a',
      /maxExpandedChars/,
    ],
    [
      'maxExpandedChars, exceeded by an argument',
      { a: '{{x}}{{x}}' },
      { maxExpandedChars: 10 },
      '#a(123456)',
      '#a(123456)',
      /maxExpandedChars/,
    ],
    [
      'maxExpansions, with an argument for the unexpanded include',
      { a: '#b', b: '{{x}}' },
      { maxExpansions: 1 },
      '#a(mine)',
      '#b(mine)',
      /maxExpansions/,
    ],
  ]) {
    test(name, () => {
      const { text, warnings } = createTestEngine(snippets, config).expand(input)
      assert.equal(text, expected)
      assert.equal(warnings.length, 1)
      assert.match(renderMessage(warnings[0], 'en'), expectedWarning)
    })
  }

  test('past maxExpansions, tags are not reported, and escapes and variables are still replaced', () => {
    const limitedEngine = createTestEngine({ a: 'A' }, { maxExpansions: 1 })
    const { text, heldBack, warnings } = limitedEngine.expand('this.#a then #a #a \\#a {{v}} this.#a', { v: 'V' })
    assert.equal(text, 'this.#a then A #a #a V this.#a')
    assert.deepEqual(heldBack, [{ name: 'a', line: 1, start: 5 }])
    assert.deepEqual(
      warnings.map(({ code }) => code),
      ['expand.max-expansions'],
    )
  })

  test('pasted tags and tags in arguments do not count toward maxExpansions', () => {
    const limitedEngine = createTestEngine({ a: 'A', ask: '<{{x}}>' }, { maxExpansions: 2 })
    const paste = 'see #a\n'.repeat(5)
    const prompt = `${paste}#ask(#a #a #a) and #a`
    const decisions = limitedEngine.decideTags(prompt, 'pppppttttt')
    const { text, warnings } = limitedEngine.expand(prompt, undefined, undefined, decisions)
    assert.deepEqual([text, warnings], [`${paste}<#a #a #a> and A`, []])
  })

  test('exponentially growing arguments stop at maxExpandedChars', () => {
    const exponentialSnippets = Object.fromEntries(
      Array.from({ length: 8 }, (_, index) => [`b${index}`, `#b${index + 1}(x=${'{{x}}'.repeat(500)})`]),
    )
    const { text, warnings } = createTestEngine({ ...exponentialSnippets, b7: '{{x}}' }).expand('#b0(ab)')
    assert.ok(text.length <= 1_000_010)
    assert.match(renderMessage(warnings[0], 'en'), /maxExpandedChars/)
  })
})

const createTextArbitrary = (...fragments) =>
  fc
    .array(
      fc.constantFrom(...fragments, ...'#＃\\(),="`{}\n 中'.split(''), '{{', '}}', '```', '（', '）', '“', '”', 'x='),
      { maxLength: 30, size: 'max' },
    )
    .map((parts) => parts.join(''))

test('a prompt without a known tag is unchanged', async () => {
  const engine = createTestEngine(SNIPPETS, { keepUnknown: false, variables: { x: '1' } })
  await fc.assert(
    fc.property(createTextArbitrary('#zz', '{{x}}', '{{x:1}}', '\r\n'), (input) => engine.expand(input).text === input),
    getPropertyTestOptions(3000),
  )
})

test('text around a tag never changes', async () => {
  const engine = createTestEngine({ zq: '\ue000' })
  await fc.assert(
    fc.property(createTextArbitrary('#zq', ' #zq ', 'https://'), (input) => {
      const restored = engine.expand(input).text.replaceAll('\ue000', '#zq')
      assert.equal(restored.replace(/\\+#zq/g, '#zq'), input.replace(/\\+#zq/g, '#zq'))
    }),
    getPropertyTestOptions(3000),
  )
})

test('every word of an argument list is in the output', async () => {
  const engine = createTestEngine(SNIPPETS)
  const fragmentArbitrary = fc.constantFrom(
    '§',
    '§',
    ',',
    ', ',
    '"',
    '(',
    ')',
    '[',
    ']',
    'from=',
    'to=',
    'who=',
    'dir=',
    'topic=',
    'thing=',
    'subject=',
  )
  await fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(SNIPPETS)),
      fc.array(fragmentArbitrary, { maxLength: 12 }),
      (tag, fragments) => {
        const words = []
        const input = fragments.join('').replace(/§/g, () => words[words.push(`<${words.length}>`) - 1])
        const { text } = engine.expand(`#${tag}(${input})`)
        for (const word of words) assert.ok(text.includes(word), `${word} is missing from ${text}`)
      },
    ),
    getPropertyTestOptions(5000),
  )
})

test('any set of bodies expands within maxExpandedChars and maxExpansions', async () => {
  const bodyArbitrary = createTextArbitrary('#p', '#q', '#r', '#p(', '{{x}}', '{{y:d}}')
  await fc.assert(
    fc.property(bodyArbitrary, bodyArbitrary, bodyArbitrary, bodyArbitrary, (p, q, r, input) => {
      const { text, expansions } = createTestEngine({ p, q, r }, { maxExpandedChars: 300, maxExpansions: 20 }).expand(
        input,
      )
      assert.ok(expansions <= 20 && text.length <= input.length + 300)
    }),
    getPropertyTestOptions(3000),
  )
})
