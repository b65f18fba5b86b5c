import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { findPathMentions } from '../../../src/core/rules/path-mentions.ts'
import { parseScopedRule, serializeScopedRule } from '../../../src/formats/rules/scoped-rule.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const parseFields = (fields, format = 'cursor' as any) =>
  parseScopedRule(`---\n${fields}\n---\nText.\n`, 'a.md', format)

test('each form of a glob list gives the same globs, valid YAML or not', () => {
  for (const fields of [
    'globs: *.ts,src/*.{a,b}',
    'globs: "*.ts, src/*.{a, b}" # both',
    'globs: [*.ts, src/*.{a,b}]',
    `globs: [\n  "*.ts",\n  'src/*.{a,b}',\n]`,
    'globs:\n- *.ts\n\n# comment\n- "src/*.{a,b}"',
    'globs: >-\n  *.ts,\n  src/*.{a,b}',
    'Globs：“*.ts”，src/*.{a,b}',
    'description: Use when: testing\n"applyTo": "*.ts;src/*.{a,b}"\nalwaysApply: false',
  ])
    assert.deepEqual(parseFields(fields).content?.paths, ['*.ts', 'src/*.{a,b}'], fields)
})

test("the mode follows each tool's convention", () => {
  for (const [format, fields, expectedMode] of [
    ['cursor', 'globs: *.ts\nalwaysApply: true', 'always'],
    ['cursor', 'description: A: b\nglobs:\nalwaysApply: false', 'description'],
    ['cursor', 'globs: []', 'description'],
    ['claude-code', 'description: A', 'always'],
    ['claude-code', 'paths:\n  - a/**', 'paths'],
    ['copilot', "applyTo: '**'", 'always'],
    ['copilot', "applyTo: '**;!docs/**'", 'paths'],
    ['copilot', 'description: A', 'description'],
    ['steno', 'description: A', undefined],
  ])
    assert.equal(parseFields(fields, format).content?.mode, expectedMode, fields)
})

test('a BOM, CRLF and a title above the front matter do not change the scope', () => {
  const { content } = parseScopedRule('\ufeff# Go\r\n\r\n---\r\npaths: a\r\n---\r\nText.\r\n', 'a.md', 'claude-code')
  assert.deepEqual([content?.paths, content?.text], [['a'], '# Go\n\nText.'])
})

test('a broken scope is an error with its line, and never widens the rule', () => {
  for (const [source, expectedCode, expectedLine] of [
    ['---\npaths: a\nText.', 'scoped-rule.unclosed', 1],
    ['---\npaths:\n- "*.{a"\n- "!b"\n---\nText.', 'pattern.unclosed-brace', 3],
  ] as const) {
    const { content, diagnostics } = parseScopedRule(source, 'a.md', 'claude-code')
    assert.deepEqual(
      [content, diagnostics[0].message.code, diagnostics[0].line],
      [undefined, expectedCode, expectedLine],
    )
  }
  assert.equal(parseFields('paths:', 'steno').diagnostics[0].message.code, 'scoped-rule.no-paths')
})

test('a saved rule loads back equal, and an edit keeps the other front matter', async () => {
  const glob = fc.constantFrom('*.go', '!a/**', '{a,b}/*.ts', '文档/**', 'app/[id]/*', 'my docs/a.md', 'c#/a #1.md')
  const line = fc.constantFrom('---', 'paths: x', '# Title', '规则', '$& $1')
  const previousSource = '---\r\n# note\r\npaths:\r\n  - old\r\n\r\n  - older\r\nowner: me\r\n---\r\nOld.\r\n'
  await fc.assert(
    fc.property(fc.array(glob, { minLength: 1 }), fc.array(line, { minLength: 1 }), (paths, lines) => {
      const text = lines.join('\n')
      const editedSource = serializeScopedRule({ text, paths }, previousSource)
      assert.match(editedSource, /^---\r\n# note\r\n[^]*\r\nowner: me\r\n---/)
      for (const source of [serializeScopedRule({ text, paths }), editedSource])
        assert.deepEqual(parseScopedRule(source, 'a.md', 'steno').content, {
          mode: 'paths',
          paths,
          description: '',
          text,
        })
    }),
    getPropertyTestOptions(200),
  )
})

test('file names are found in prose of both languages', () => {
  const listFileNames = (text) =>
    findPathMentions(text, 100).flatMap(({ path, isFileName }) => (isFileName ? path : []))
  for (const [text, expectedPath] of [
    ['修改src/a.go的逻辑', 'src/a.go'],
    ['see @src/a.go:12.', 'src/a.go'],
    ['(in `src\\a.go`)', 'src/a.go'],
    ['[a](src/a.go)', 'src/a.go'],
    ['看 文档/说明.md。', '文档/说明.md'],
    ['fix app/(auth)/[id]/page.tsx, please', 'app/(auth)/[id]/page.tsx'],
    ['the Dockerfile', 'Dockerfile'],
  ])
    assert.ok(listFileNames(text).includes(expectedPath), text)
  assert.deepEqual(listFileNames('Node.js 2.1 and/or https://example.com/a.go, e.g. a profile'), [])
})
