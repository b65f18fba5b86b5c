import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { formatImportLine, insertImportLine, listImportPaths } from '../../../src/formats/agents/instruction-imports.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const DIALECTS = ['claude', 'gemini'] as const

// The Claude Code column is what version 2.1.361 sent to the model. The Gemini CLI column follows its source.
for (const [source, ...expected] of [
  ['@a.md', true, true],
  ['# Title\r\n\r\nSee @a.md for more\r\n', true, true],
  ['> @a.md', true, true],
  ['- item\n\n    @a.md', true, true],
  ['| a |\n|---|\n| @a.md |', true, true],
  ['\ufeff@a.md', true, false],
  ['See @a.md.', true, false],
  ['See @a.md, then work', true, false],
  ['**@a.md**', true, false],
  ['[@a.md](url)', true, false],
  ['@a.md#section', true, false],
  ['<!-- @a.md -->', false, true],
  ['<!--\n@a.md\n-->', false, true],
  ['text <!-- @a.md --> text', false, true],
  ['<div>\n@a.md\n</div>', false, true],
  ['```\n@a.md\n```', false, false],
  ['`see @a.md here`', false, false],
  ['text\n\n    @a.md', false, false],
  ['(@a.md)', false, false],
  ['请阅读@a.md', false, false],
  ['见 @a.md。', false, false],
] as const)
  test(`the import in ${JSON.stringify(source)}`, () =>
    assert.deepEqual(
      DIALECTS.map((dialect) => listImportPaths(source, dialect).includes('a.md')),
      expected,
    ))

test('an import line has the form that its agent resolves', () => {
  assert.deepEqual(
    ['AGENTS.md', '../AGENTS.md', '规则.md', 'team rules.md'].map((path) => formatImportLine(path, 'claude')),
    ['@AGENTS.md', '@../AGENTS.md', '@./规则.md', '@team\\ rules.md'],
  )
  assert.deepEqual(listImportPaths('@team\\ rules.md', 'claude'), ['team rules.md'])
  assert.equal(formatImportLine('AGENTS.md', 'gemini'), '@./AGENTS.md')
})

test('an import is inserted below front matter', () => {
  assert.equal(insertImportLine('---\r\na: 1\r\n---\r\nText', '@a.md'), '---\r\na: 1\r\n---\r\n\r\n@a.md\r\n\r\nText')
})

test('an inserted import is read back, and the other bytes are preserved', async () => {
  const line = fc.constantFrom('', '# 标题', '```', '<!--', '-->', '    code', '- item', '<div>', '`', '===')
  await fc.assert(
    fc.property(
      fc.constantFrom('', '\ufeff'),
      fc.array(line),
      fc.constantFrom('\n', '\r\n'),
      (bom, lines, lineEnding) => {
        const body = lines.join(lineEnding)
        const edited = insertImportLine(bom + body, '@./a.md')
        for (const dialect of DIALECTS) assert.deepEqual(listImportPaths(edited, dialect), ['./a.md'])
        assert.ok(edited.startsWith(bom) && edited.endsWith(body))
        assert.equal(edited.slice(0, edited.length - body.length).trim(), '@./a.md')
      },
    ),
    getPropertyTestOptions(300),
  )
})
