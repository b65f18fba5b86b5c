import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { serializeNonBlankArguments } from '../../../src/core/snippets/arguments.ts'
import { convertDraftToBody, listPlaceholderCandidates } from '../../../src/core/snippets/draft-body.ts'
import { applySortedSplices } from '../../../src/core/splices.ts'
import { createTestEngine, getPropertyTestOptions } from '../../support/api.ts'
import { testExpansions } from './expansion-table.ts'

const SNIPPETS = {
  a: 'A',
  explain: 'Explain {{topic}}.',
  move: 'Move {{from}} to {{to}}.',
  issue: 'Fix {{id}} ({{arguments}})',
  wrap: '<#explain>',
  log: 'Log:\n```\n{{output}}\n```',
  shape: '```\na\n```',
  pair: '{{x}}|{{y}}|',
  ci: 'Use ${{ secrets.TOKEN }}, ${{matrix.os}}, <p style={{top:0}}>, --n={{n:3}} and ${{price:5}}',
}
const engine = createTestEngine(SNIPPETS)

testExpansions('trailing text fills the required placeholders', SNIPPETS, [
  ['#explain：闭包', 'Explain 闭包.'],
  ['#explain ::before', 'Explain ::before.'],
  ['#explain :hover', 'Explain :hover.'],
  ['#explain:it', 'Explain it.'],
  ['#explain : it', 'Explain it.'],
  ['#explain &&', 'Explain &&.'],
  ['**#explain**', '**Explain {{topic}}.**'],
  ['#explain & #a', 'Explain {{topic}}. & A'],
  ['#explain "a b"', 'Explain "a b".'],
  ['#explain a\n', 'Explain a.\n'],
  ['#explain the \\#a tag and {{x}}', 'Explain the #a tag and {{x}}.'],
  ['#explain\nn=${#a}', 'Explain n=${#a}.'],
  ['(#explain) and more', '(Explain {{topic}}.) and more'],
  ['#explain. Then stop', 'Explain {{topic}}.. Then stop'],
  ['1. #explain x\n2. #a', '1. Explain x.\n2. A'],
  ['#explain x (#a)', 'Explain x. (A)'],
  ['#explain x and #a', 'Explain x. and A'],
  ['先#explain再#a', '先Explain {{topic}}.再A'],
  ['#explain\n  f(a, b)\n  g()', 'Explain   f(a, b)\n  g().'],
  ['#move\nTraceback (most recent)\n  File', 'Move {{from}} to Traceback (most recent)\n  File.'],
  ['#explain("x\n> y") #a', 'Explain x\n> y.\n\nA'],
  ['#move a.ts, b.ts', 'Move a.ts to b.ts.'],
  ['#move 甲，乙', 'Move 甲 to 乙.'],
  ['#move a "b c"', 'Move a to b c.'],
  ['#move a', 'Move a to {{to}}.'],
  ['#issue 12', 'Fix 12 (12)'],
  ['#wrap x', '<Explain x.>'],
  ['#move(from: a, to：b)', 'Move a to b.'],
  ['#move(to://a, b)', 'Move to://a to b.'],
  ['#ci', 'Use ${{ secrets.TOKEN }}, ${{matrix.os}}, <p style={{top:0}}>, --n=3 and $5'],
])

testExpansions('only a tag that starts or ends its line takes the lines below it', SNIPPETS, [
  ['#explain this\nand that', 'Explain this\nand that.'],
  ['#a #explain this\nand that', 'A Explain this\nand that.'],
  ['please #explain\nthis', 'please Explain this.'],
  ['请#explain：\n甲\n乙', '请Explain 甲\n乙.'],
  ['please #explain this\nthen push', 'please Explain this.\nthen push'],
  ['please #explain this\r\nthen push', 'please Explain this.\r\nthen push'],
  ['- #explain this\n- then push', '- Explain this.\n- then push'],
  ['see #explain ```js\nf()\n```\nthen push', 'see Explain\n```js\nf()\n```\n.\nthen push'],
])

testExpansions('trailing text fills the parameters that the argument list leaves unbound', SNIPPETS, [
  ['#move(from=a.ts) lib', 'Move a.ts to lib.'],
  ['#move(a.ts) "my lib" #a', 'Move a.ts to my lib. A'],
  ['#move（to=lib）说明.md', 'Move 说明.md to lib.'],
  ['#move(#a) b and the \\#a tag', 'Move #a to b and the #a tag.'],
  ['#issue(12) quickly', 'Fix 12 (quickly)'],
  ['#move(a.ts), then push', 'Move a.ts to {{to}}., then push'],
  ['#move() a b', 'Move {{from}} to {{to}}. a b'],
  ['#move(a, b) now', 'Move a to b. now'],
])

testExpansions('single quotes group a value', SNIPPETS, [
  ["#move 'my notes.md' docs", 'Move my notes.md to docs.'],
  ["#move('a, b', 'c)')", 'Move a, b to c).'],
  ['#move ‘我的 笔记’ 文档', 'Move 我的 笔记 to 文档.'],
  ["#move 'don't go' there", "Move don't go to there."],
  ["#move don't touch the dogs' bowl", "Move don't to touch the dogs' bowl."],
  ["#move 'tis what it's for", "Move 'tis to what it's for."],
  ["#move(it's here, it's there)", "Move it's here to it's there."],
  ["#explain('a' or 'b')", "Explain 'a' or 'b'."],
  ["#explain 'a b'", "Explain 'a b'."],
])

testExpansions(
  'trailing name=value words bind by name if every name is a parameter',
  { ...SNIPPETS, greet: 'Hi {{who:all}}.' },
  [
    ['#move to=lib from=a.ts', 'Move a.ts to lib.'],
    [`#move to="my lib", from='a b' #a`, 'Move a b to my lib. A'],
    ['#move to＝库，from＝甲', 'Move 甲 to 库.'],
    ['#move to=lib', 'Move {{from}} to lib.'],
    ['#move(from=a) to=b', 'Move a to b.'],
    ['#move to=lib\na.ts', 'Move a.ts to lib.'],
    ['#greet who=‘the big \\#a’\nthanks', 'Hi the big #a.\nthanks'],
    ['#move to=lib a.ts', 'Move to=lib to a.ts.'],
    ['#move to=lib x=1', 'Move to=lib to x=1.'],
    ['#move to=a to=b', 'Move to=a to to=b.'],
    ['#explain topic==x', 'Explain topic==x.'],
  ],
)

const BLOCK_SNIPPETS = {
  ...SNIPPETS,
  prose: 'One.\nTwo.',
  list: 'Check:\n- auth',
  wrapped: '1. auth\n   and input',
  table: '| a |\n| - |\n| b |',
  quote: 'Note:\n> careful',
  heading: '## Task',
  titled: '# Audit\nGo.',
  outer: '#prose and more',
  optional: { body: 'Check:\n- auth{{#x}}{{y}}{{/x}}', vars: [{ name: 'x', optional: true }] },
}

testExpansions('prompt text is separated from the last block of a snippet', BLOCK_SNIPPETS, [
  ['#prose login page', 'One.\nTwo.\n\nlogin page'],
  ['#prose登录页', 'One.\nTwo.\n\n登录页'],
  ['#prose\n  login', 'One.\nTwo.\n\n  login'],
  ['#prose\r\nlogin', 'One.\nTwo.\r\n\r\nlogin'],
  ['#prose\n\nlogin', 'One.\nTwo.\n\nlogin'],
  ['#prose \n', 'One.\nTwo. \n'],
  ['#prose, then push', 'One.\nTwo.,\n\nthen push'],
  ['#a #prose #prose go', 'A One.\nTwo.\n\nOne.\nTwo.\n\ngo'],
  ['do #prose now', 'do One.\nTwo. now'],
  ['do #list now', 'do Check:\n- auth\n\nnow'],
  ['do #list\nnow', 'do Check:\n- auth\n\nnow'],
  ['- #list\n- push', '- Check:\n- auth\n- push'],
  ['#wrapped now', '1. auth\n   and input\n\nnow'],
  ['do #quote now', 'do Note:\n> careful\n\nnow'],
  ['#table, now', '| a |\n| - |\n| b |\n\n, now'],
  ['#heading now', '## Task\n\nnow'],
  ['login page #titled', 'login page\n\n# Audit\nGo.'],
  ['#optional login', 'Check:\n- auth\n\nlogin'],
  ['#outer', 'One.\nTwo. and more'],
])

test('the edits of a trace produce the expanded text', async () => {
  const blockEngine = createTestEngine(BLOCK_SNIPPETS)
  const tags = Object.keys(BLOCK_SNIPPETS).flatMap((tag) => [` #${tag} `, `\n#${tag}`])
  await fc.assert(
    fc.property(createTextArbitrary(...tags, ' word ', '\r\n'), (input) => {
      assert.equal(applySortedSplices(input, blockEngine.traceExpansion(input).edits), blockEngine.expand(input).text)
    }),
    getPropertyTestOptions(2000),
  )
})

test('the call of a traced edit expands to the same text', async () => {
  const blockEngine = createTestEngine(BLOCK_SNIPPETS)
  await fc.assert(
    fc.property(createTextArbitrary('a', ' b ', "'", "' ", ' to=', ' from=', '(from=', ') '), (values) => {
      const [edit] = blockEngine.traceExpansion(`#move${values}`).edits
      if (edit?.start === 0) assert.equal(blockEngine.traceExpansion(`#${edit.call}`).edits[0].text, edit.text)
    }),
    getPropertyTestOptions(2000),
  )
})

test('an apostrophe inside or after a word is never dropped', async () => {
  const wordArbitrary = fc.constantFrom("don't", "it's", "dogs'", 'l’eau', 'a', 'b,')
  await fc.assert(
    fc.property(fc.array(wordArbitrary, { minLength: 1 }), fc.boolean(), (words, hasBrackets) => {
      const input = hasBrackets ? `#move(${words.join(' ')})` : `#move ${words.join(' ')}`
      assert.deepEqual(engine.expand(input).text.match(/['’]/g), input.match(/['’]/g))
    }),
    getPropertyTestOptions(500),
  )
})

testExpansions('fence delimiters remain valid after expansion', SNIPPETS, [
  ['see #shape #shape now', 'see\n```\na\n```\n```\na\n```\nnow'],
  ['#explain ```js\nf()\n```', 'Explain\n```js\nf()\n```\n.'],
  ['#log\n````\nx\n````', 'Log:\n`````\n````\nx\n````\n`````'],
  ['#move ```\na b\n```', 'Move {{from}} to\n```\na b\n```\n.'],
])

test('trailing text does not count toward maxExpandedChars', () => {
  const paste = 'x'.repeat(100)
  assert.equal(
    createTestEngine(SNIPPETS, { maxExpandedChars: 50 }).expand(`#explain ${paste}`).text,
    `Explain ${paste}.`,
  )
})

test('an unmatched closing bracket adds a warning', () => {
  assert.equal(engine.expand('#explain(is it 1) build 2) test)').warnings[0].code, 'expand.stray-bracket')
})

test('a bracket that closes one before the tag adds no warning', () => {
  assert.deepEqual(engine.expand('(see #explain(x)) and f(y)').warnings, [])
})

const createTextArbitrary = (...fragments) =>
  fc
    .array(fc.constantFrom(...fragments, ...'\\(),="`{}[]\n 中:（）“”，＝\'\t', '{{', '}}', 'x=', '#a', '> '), {
      maxLength: 20,
      size: 'max',
    })
    .map((parts) => parts.join(''))

test('serialized arguments round-trip', async () => {
  // A value that starts or ends with a fence gains a line break, which the tests above cover.
  const valueArbitrary = createTextArbitrary('a', "'", '‘', '’', "don't").filter(
    (text) => text.trim() !== '' && !/^```|```$/.test(text),
  )
  const assertRoundTrip = (x, y) => {
    const formattedArguments = serializeNonBlankArguments(Object.entries({ x, y }))
    assert.equal(engine.expand(`see\n#pair${formattedArguments}`).text, `see\n${x}|${y}|`)
  }
  assertRoundTrip('“用户” D:\\', '  File "a.py", line 3\n    f()\n')
  await fc.assert(fc.property(valueArbitrary, valueArbitrary, assertRoundTrip), getPropertyTestOptions(5000))
})

test('every word of trailing text is in the output', async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(SNIPPETS)),
      createTextArbitrary('§', '§', ' #move ', '```'),
      (tag, trailingText) => {
        const words = []
        const { text } = engine.expand(
          `#${tag} ${trailingText.replace(/§/g, () => words[words.push(`w${words.length}w`) - 1])}`,
        )
        for (const word of words) assert.ok(text.includes(word), `${word} is missing from ${text}`)
      },
    ),
    getPropertyTestOptions(5000),
  )
})

test('every input character except argument delimiters is in the output', async () => {
  const countOccurrences = (text, character) => text.split(character).length - 1
  const characters = ['§', '中', '😀', ...'`{}[]>.;!?-*/$@']
  const tags = Object.keys(SNIPPETS).flatMap((tag) => [` #${tag}`, `\n#${tag} `, ` #${tag}(`])
  await fc.assert(
    fc.property(createTextArbitrary(...characters, ...tags, '\r\n', '```', ' and ', '1. '), (trailingText) => {
      const input = `#move ${trailingText}`
      const { text } = engine.expand(input)
      for (const character of characters)
        assert.ok(
          countOccurrences(text, character) >= countOccurrences(input, character),
          `${character} is missing from ${text}`,
        )
    }),
    getPropertyTestOptions(3000),
  )
})

describe('convertDraftToBody', () => {
  const expandSavedBody = (body, trailingText = '') =>
    createTestEngine({ ...SNIPPETS, saved: body }).expand(`#saved${trailingText}`).text

  test('converts tags to includes and only the selected names to placeholders', () => {
    const draft = 'Greet {{who}} with {{msg}} in n=${#a} #explain it'
    assert.deepEqual(listPlaceholderCandidates(draft), ['who', 'msg'])
    const body = convertDraftToBody(engine, draft, ['who'])
    assert.equal(body, 'Greet {{who}} with \\{{msg}} in n=${\\#a} #explain(topic=it)')
    assert.equal(expandSavedBody(body, ' Ada'), 'Greet Ada with {{msg}} in n=${#a} Explain it.')
  })

  test('keeps an include and the paragraph break after it', () => {
    assert.equal(convertDraftToBody(createTestEngine(BLOCK_SNIPPETS), '#list login page', []), '#list\n\nlogin page')
  })

  test('converts trailing text to named arguments', () => {
    assert.equal(convertDraftToBody(engine, '#move(a.ts) lib', []), '#move(from=a.ts, to=lib)')
  })

  test('supports a placeholder inside an argument', () => {
    assert.equal(
      expandSavedBody(convertDraftToBody(engine, '#explain {{file}} well', ['file']), ' a.py'),
      'Explain a.py well.',
    )
  })

  test('returns a body that expands like the draft', async () => {
    let rejectedCount = 0
    let attemptCount = 0
    await fc.assert(
      fc.property(createTextArbitrary('{{v}}', ' #explain ', ' #shape', '```', '={{k: 1}}'), (draft) => {
        const body = convertDraftToBody(engine, draft, [])
        attemptCount++
        if (body === undefined) rejectedCount++
        else assert.equal(expandSavedBody(body), engine.expand(draft).text)
      }),
      getPropertyTestOptions(3000),
    )
    assert.ok(rejectedCount < attemptCount / 200, `${rejectedCount} of ${attemptCount} bodies are undefined`)
  })
})
