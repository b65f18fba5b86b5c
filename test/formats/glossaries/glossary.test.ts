import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { findTerm, removeGlossaryTerm, upsertTerm } from '../../../src/formats/glossaries/edit.ts'
import { renderInEnglish, getPropertyTestOptions } from '../../support/api.ts'
import { parseTestGlossary } from '../helpers.ts'

const parseTermFields = (text) =>
  parseTestGlossary(text).terms.map(({ name, aliases, fields }) => ({
    name,
    aliases,
    ...Object.fromEntries(fields.map(({ id, value }) => [id, value])),
  }))

describe('syntax variants of a term parse identically', () => {
  for (const text of [
    '## 账本 (aliases: a, b c)\n- definition: D\n- refers to: R',
    '# 术语字典·通用层\n\n> 收录判据：`## 名` 下面「- 定义：」\n\n## 账本（别名：a、b c）\n- 定义：D\n- 默认指代：R\n',
    '\ufeff##账本(别名:a；b c）\r\n\r\n*  Definition :D  \r\n\r\n* Refers-To：R\r\n\r\n---\r\n',
    '## **账本** ##\r - **别称**：[a / b c]\r - **定义：** D\r - 默认指代: R',
    'My terms\n\n## Billing\n### `账本` (alias: a)\naka: b c\ndefinition: D\n-refers to: R\n<!--\n## old\n- definition: x\n-->\n```\n## code\n```',
  ]) {
    test(JSON.stringify(text), () => {
      assert.deepEqual(
        [parseTermFields(text), parseTestGlossary(text).diagnostics],
        [[{ name: '账本', aliases: ['a', 'b c'], definition: 'D', 'refers to': 'R' }], []],
      )
    })
  }
})

test('a multiline value and a custom field are parsed in full', () => {
  const text =
    '## CI/CD (别名：流水线/管道, a/b)\n- definition: one\n  - step: two\n\n  ## three\n  <!-- private -->\n  https://x.io <!-- too -->\n  - boundary: B\n- 类型：称谓型'
  assert.deepEqual(parseTermFields(text), [
    {
      name: 'CI/CD',
      aliases: ['流水线', '管道', 'a/b'],
      definition: 'one\n- step: two\n\n## three\nhttps://x.io',
      boundary: 'B',
      类型: '称谓型',
    },
  ])
})

test('the header sets the title and every workspace', () => {
  const { title, workspaces } = parseTestGlossary(
    '> 任务类型：小说（一句话说明）\n> 工作空间：novels/，drafts\nWorkspace: [a, "b c"]\n```\n> workspace: no\n```',
  )
  assert.deepEqual([title, workspaces.map(({ value }) => value)], ['小说', ['novels/', 'drafts', 'a', 'b c']])
})

test('a workspace binding is parsed from a list, before an annotation, or below a term', () => {
  const { workspaces, terms } = parseTestGlossary(
    '> workspace:\n> - a\n> - b <!-- c -->\n> workspace: c  (optional; may repeat)\n## t (aliases: u) (old) <!-- x -->\n- 别称：无\n- definition: D\n> workspace: d',
  )
  assert.deepEqual(
    [workspaces.map(({ value }) => value), terms[0].name, terms[0].aliases],
    [['a', 'b', 'c', 'd'], 't', ['u']],
  )
})

test('retired terms and terms with inject: no are inactive', () => {
  const lines = ['status: Retired.', '状态：已废（改名）', 'inject: no', '灌注：否', 'status: 待观察', 'inject: yes']
  assert.deepEqual(
    lines.map((line) => parseTestGlossary(`## a\n- definition: D\n- ${line}`).terms[0].active),
    [false, false, false, false, true, true],
  )
})

test('ignored or ambiguous content is reported with its line number', () => {
  for (const [text, expectedMessage] of [
    ['## a\n- status: confirmed', /g.md:1: "a" is skipped: no meaning is given/],
    ['## a\n- defintion: D', /:2: "defintion" is read as a custom field. Write "definition"/],
    [
      '## a\n- definition: D\n## A b\n- 定义：x\n## a B\n- 定义：y',
      /:5: "a B" is skipped: it is a duplicate of the term on line 3/,
    ],
    ['## a\n- definition: one\ntwo', /:3: This line is not a field.*Indent it/],
    ['## a\n- definition: D\n- status: done', /:3: "done" is an unknown status/],
    ['## a\n- definition: D\n- 定义：E', /:3: "定义" is given twice/],
    ['# a\n- definition: D', /:2: This line is under no term/],
    ['> worksapce: x', /:1: "worksapce" is ignored/],
  ]) {
    assert.match(parseTestGlossary(text).diagnostics.map(renderInEnglish).join('\n'), expectedMessage)
  }
})

function removeTermFromText(text, name) {
  const glossary = parseTestGlossary(text)
  return removeGlossaryTerm(glossary, findTerm(glossary, name)).text
}

describe('editing', () => {
  const saveTermToText = (text, change) => upsertTerm(parseTestGlossary(text), { name: 'a', fields: {}, ...change })

  test("an edit changes only the specified term and fields, in the file's language", () => {
    const text =
      '> 工作空间：x\r\n\r\n## A1(别名:b)\r\n* 定义:旧\r\n  续\r\n* 别称：c\r\n* 类型：称谓型\r\n<!-- mine -->\r\n\r\n## z\r\n- 定义：Z'
    assert.equal(
      saveTermToText(text, { name: 'A1', fields: { definition: '新', status: 'retired', 类型: '' } }),
      text.replace('旧\r\n  续', ' 新').replace('类型：称谓型', '状态：已废'),
    )
    assert.equal(
      saveTermToText(text, { name: 'A1', rename: '甲', aliases: ['d'] }),
      text.replace('A1(别名:b)', '甲（别名：d）').replace('* 别称：c\r\n', ''),
    )
    assert.equal(removeTermFromText(text, 'A1'), '> 工作空间：x\r\n<!-- mine -->\r\n\r\n## z\r\n- 定义：Z')
  })

  test('a removal preserves the prose after the term', () => {
    assert.equal(removeTermFromText('## a\n- 定义：A\n\nProse.\n', 'a'), '\nProse.\n')
  })

  test('a lowercase name does not update the acronym with the same letters', () => {
    assert.deepEqual(
      parseTermFields(saveTermToText('## IT\n- definition: D', { name: 'it', fields: { definition: 'E' } })).map(
        ({ name }) => name,
      ),
      ['IT', 'it'],
    )
  })

  test('a save adds the missing definition to a skipped term', () => {
    assert.equal(saveTermToText('## a\n', { fields: { definition: 'D' } }), '## a\n- definition: D\n')
  })

  test('a term without a definition, or whose name does not round-trip, is rejected', () => {
    assert.throws(() => saveTermToText('', { fields: { note: 'x' } }), /needs a definition/)
    assert.throws(
      () => saveTermToText('', { name: 'a (aliases: b)', fields: { definition: 'x' } }),
      /would not parse as given/,
    )
  })

  test('adding and removing a term round-trips any definition and restores the file', async () => {
    const lineArbitrary = fc.constantFrom(
      '',
      '  ',
      '# Title',
      '> workspace: x',
      '## t\n- definition: T',
      '## 乙\n* 定义：乙\n  续',
      '---',
      'prose',
      '<!-- c -->',
      '```\n## x\n```',
    )
    const fileArbitrary = fc
      .tuple(fc.constantFrom('', '\ufeff'), fc.array(lineArbitrary, { maxLength: 5 }), fc.constantFrom('\n', '\r\n'))
      .map(([bom, lines, eol]) => bom + lines.join('\n').replaceAll('\n', eol))
    const valueArbitrary = fc
      .array(
        fc.constantFrom(
          'a',
          '中',
          '\n',
          '\n',
          '\n  ',
          '- ',
          '## ',
          'status: ',
          '：',
          '```',
          '<!--',
          '-->',
          '**',
          '> ',
          '---',
          '//',
        ),
        { maxLength: 8 },
      )
      .map((parts) => parts.join('').replace(/ +$/gm, '').trim())
      .filter((text) => text !== '' && !/<!--.*>/.test(text))
    await fc.assert(
      fc.property(fileArbitrary, valueArbitrary, valueArbitrary, (text, definition, note) => {
        fc.pre(parseTestGlossary(text).terms.at(-1)?.shape === undefined)
        const textWithTerm = saveTermToText(text, { aliases: ['b'], fields: { definition, note } })
        assert.deepEqual(parseTermFields(textWithTerm), [
          ...parseTermFields(text),
          { name: 'a', aliases: ['b'], definition, note },
        ])
        assert.deepEqual(parseTermFields(saveTermToText(textWithTerm, { fields: { definition: note } })).at(-1), {
          name: 'a',
          aliases: ['b'],
          definition: note,
          note,
        })
        assert.equal(removeTermFromText(textWithTerm, 'a'), text)
      }),
      getPropertyTestOptions(3000),
    )
  })
})

test("removing a group's last term also removes only that group's heading", () => {
  const [firstTerm, secondTerm, lastTerm] = [
    '#### one\n- definition: 1\n',
    '#### two\n- definition: 2\n',
    '## last\n- definition: L\n',
  ]
  assert.equal(removeTermFromText(`# T\n\n## A\n\n### B\n\n${firstTerm}\n${lastTerm}`, 'one'), `# T\n\n${lastTerm}`)
  assert.equal(removeTermFromText(`## A\n${firstTerm}${secondTerm}`, 'one'), `## A\n${secondTerm}`)
  assert.equal(removeTermFromText(`## A\n> my words\n${firstTerm}`, 'one'), '## A\n> my words\n')
  assert.equal(removeTermFromText(`## to do\n${lastTerm}`, 'last'), '## to do\n')
})
