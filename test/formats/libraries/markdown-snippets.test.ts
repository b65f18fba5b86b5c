import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { normalizeMarkdownBody } from '../../../src/formats/libraries/edit-markdown.ts'
import { upsertSnippet } from '../../../src/formats/libraries/edit.ts'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { applySnippetSave } from '../../../src/operations/snippets/save.ts'
import { renderInEnglish, getPropertyTestOptions } from '../../support/api.ts'
import { readUtf8File, createFixture } from '../../support/fixture.ts'

const parseTestSnippet = (text) => parseLibrary(text, 'review.md')

for (const [name, text, expected] of [
  ['no front matter', '\n# Review\n\n  Look.\n\n', { body: '# Review\n\n  Look.' }],
  [
    'keys',
    '---\naliases: [rv, 审查]\ndescription: Look\n---\n\nBody\n',
    { aliases: ['rv', '审查'], description: 'Look', body: 'Body' },
  ],
  [
    'a BOM, CRLF and a leading blank line',
    '\ufeff\r\n---\r\nAlias：rv\r\n---\r\nA\r\nB\r\n',
    { aliases: ['rv'], body: 'A\nB' },
  ],
  ['CR line endings', '---\rdescription: d\r---\rA\rB\r', { description: 'd', body: 'A\nB' }],
  ['thematic breaks instead of front matter', '---\nLook hard.\n---\nMore', { body: '---\nLook hard.\n---\nMore' }],
  ['empty front matter', '---\n---\nBody', { body: 'Body' }],
  ['only an append block', '---\nappend: Be brief.\n---\n', { body: '', append: 'Be brief.' }],
] as const) {
  test(`a Markdown snippet with ${name} is parsed`, () => {
    const { entries, diagnostics } = parseTestSnippet(text)
    assert.deepEqual(diagnostics, [])
    assert.deepEqual(Object.fromEntries(['tag', ...Object.keys(expected)].map((key) => [key, entries[0][key]])), {
      tag: 'review',
      ...expected,
    })
  })
}

test('a likely mistake in a Markdown snippet is reported with its line number', () => {
  assert.throws(
    () => parseTestSnippet('\n---\ndescription: x\nBody'),
    (error: any) => /review\.md:2: .*is not closed/.test(renderInEnglish(error.diagnostic)),
  )
  assert.match(
    renderInEnglish(parseTestSnippet('# Title\n\n---\naliases: rv\n---\nBody').diagnostics[0]),
    /:3: .*Move them above the title/,
  )
  assert.match(renderInEnglish(parseTestSnippet('One\nFix $ARGUMENTS').diagnostics[0]), /:2: .*\{\{arguments\}\}/)
  assert.match(renderInEnglish(parseTestSnippet('---\ndescripton: x\n---\nBody').diagnostics[0]), /:2: .*description/)
})

test('a saved Markdown snippet round-trips with its comments and line endings', async () => {
  const textArbitrary = fc
    .array(fc.constantFrom('a', '中', '\n', '---', ' ', 'description: x', '#t', '"', ': '), { maxLength: 8 })
    .map((parts) => parts.join(''))
  const sourceArbitrary = fc.constantFrom(
    '',
    'Old',
    '\ufeffOld\r\n',
    '---\n# mine\nalias: o\n---\nOld\n',
    '---\r\n# mine\r\n---\r\nOld',
    '---\nappend: z # mine\n---',
  )
  await fc.assert(
    fc.property(
      sourceArbitrary,
      textArbitrary.filter((body) => body.trim() !== ''),
      fc.option(textArbitrary, { nil: undefined }),
      (source, body, rawDescription) => {
        const description = rawDescription?.trim()
        const savedText = upsertSnippet(
          parseTestSnippet(source),
          { tag: 'review', body, description, aliases: rawDescription ? ['rv'] : undefined },
          parseTestSnippet,
        )
        const [entry] = parseTestSnippet(savedText).entries
        assert.deepEqual([entry.body, entry.description], [normalizeMarkdownBody(body), description ?? ''])
        assert.equal(savedText.includes('# mine'), source.includes('# mine'))
        if (source.includes('\r')) assert.doesNotMatch(savedText, /(?<!\r)\n/)
      },
    ),
    getPropertyTestOptions(500),
  )
})

test('Markdown snippets in the personal and project directories support expand, add, remove and undo', () => {
  const fixture = createFixture()
  const file = fixture.writePersonalFile('qa/start.md', '---\naliases: go # short\n---\nStart.\n')
  fixture.writePersonalFile('README.md', 'About')
  fixture.writePersonalFile('glossary/general.md', '## Term\n- definition: x\n')
  fixture.writeProjectFile('部署 步骤.md', '部署。')
  assert.equal(
    fixture.runCli(['expand', '#qa-start #start #go #部署-步骤 #readme #general']).stdout,
    'Start. Start. Start. 部署。 #readme #general\n',
  )
  assert.equal(fixture.runCli(['add', 'qa-start', 'Begin.']).status, 0)
  assert.equal(readUtf8File(file), '---\naliases: go # short\n---\nBegin.\n')
  assert.equal(fixture.runCli(['add', 'other', 'x']).status, 0)
  assert.match(readUtf8File(join(fixture.home, 'steno/core.yaml')), /tag: other/)
  assert.equal(fixture.runCli(['remove', 'qa-start']).status, 0)
  assert.ok(!existsSync(file))
  assert.equal(fixture.runCli(['undo']).status, 0)
  assert.equal(readUtf8File(file), '---\naliases: go # short\n---\nBegin.\n')
})

test('renaming a tag renames its file unless the target exists', async () => {
  const fixture = createFixture()
  const text = '---\ntitle: Mine # kept\n---\nStart.\n'
  const file = fixture.writePersonalFile('qa/start.md', text)
  fixture.writePersonalFile('taken.md', 'Taken.')
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  const renameTag = (tag) =>
    applySnippetSave(
      runtime.openWorkspace(fixture.project),
      { tag, library: file, formOrigin: { file, tag: 'qa-start', version: undefined } },
      createUserContext('en'),
    )
  await assert.rejects(renameTag('taken'))
  await renameTag('qa-begin')
  assert.deepEqual([existsSync(file), readUtf8File(join(file, '../begin.md'))], [false, text])
})
