import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { runCommandLine } from '../../../src/adapters/commands/command-line.ts'
import { StenoError } from '../../../src/i18n/error.ts'
import { createMessage } from '../../../src/i18n/message.ts'
import { computeFileId } from '../../../src/operations/files/file-editor.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { renderInEnglish } from '../../support/api.ts'
import { readUtf8File, createFixture, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'

test('a save keeps unspecified fields, and a no-op save records no history', () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ review: 'Review it.' }))
  fixture.runCli(['add', 'review', '--append', 'X'])
  fixture.runCli(['add', 'review', '--alias', 'r'])
  assert.equal(fixture.runCli(['expand', '#r']).stdout, 'Review it.\n\nX\n')
  assert.match(fixture.runCli(['add', 'review', 'Review it.']).stdout, /^Nothing changed/)
  assert.equal(JSON.parse(fixture.runCli(['undo', '--list', '--json']).stdout).changes.length, 2)
  assert.equal(fixture.runCli(['add', 'new', '--alias', 'n']).status, 2)
})

for (const [addArgs, removeArgs, personalFlags, file, text] of [
  [['add'], ['remove'], ['--library', 'core'], 'core.yaml', createLibraryYaml({ teach: 'theirs' })],
  [['term', 'add'], ['term', 'remove'], ['--glossary', 'general'], 'glossary/a.md', '## teach\n- definition: theirs\n'],
]) {
  test(`${addArgs.join(' ')} changes a project's file only on request`, () => {
    const fixture = createFixture()
    const projectFile = fixture.writeProjectFile(file, text)
    for (const args of [
      [...addArgs, 'teach', 'mine'],
      [...removeArgs, 'teach'],
    ]) {
      const { status, stderr } = fixture.runCli(args)
      assert.equal(status, 1)
      assert.ok(stderr.includes('--project') && stderr.includes(personalFlags.join(' ')), stderr)
    }
    assert.match(fixture.runCli([...addArgs, 'teach', 'mine', ...personalFlags]).stdout, /^Created .*home/)
    assert.match(fixture.runCli([...addArgs, 'teach', 'again']).stdout, /^Updated .*home/)
    assert.equal(readUtf8File(projectFile), text)
    fixture.runCli([...addArgs, 'teach', 'ours', '--project'])
    assert.match(readUtf8File(projectFile), /ours/)
  })
}

test('the snippet form rejects a tag that an alias would shadow', async () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', 'entries:\n- tag: review\n  aliases: [r]\n  body: x\n')
  await assert.rejects(createPageClient(fixture)('saveSnippetForm', { tag: 'r', body: 'y' }), /alias of #review/)
})

test('the rule form warns if git would track the local rule file', async () => {
  const fixture = createFixture()
  rmSync(join(fixture.project, '.git'), { recursive: true })
  execFileSync('git', ['init', '-q', fixture.project])
  const { warnings } = await createPageClient(fixture)('saveRuleForm', { text: 'Use pnpm', scope: 'local' })
  assert.match(warnings.map(renderInEnglish).join(), /git does not ignore/)
})

test('a rename reports or updates the snippets that include the tag, and a removal reports them', async () => {
  const fixture = createFixture()
  const file = fixture.writePersonalFile('core.yaml', createLibraryYaml({ focus: 'F', a: 'x #focus `#focus`' }))
  const otherFile = fixture.writePersonalFile('more.yaml', createLibraryYaml({ b: '#FOCUS' }))
  const libraryId = computeFileId(file)
  const renameTag = (updateIncludes) =>
    createPageClient(fixture)('saveSnippetForm', {
      tag: 'care',
      library: libraryId,
      oldLibrary: libraryId,
      oldTag: 'focus',
      updateIncludes,
    })
  assert.match((await renameTag(false)).warnings.map(renderInEnglish).join(), /include #focus.*#a, #b/)
  fixture.runCli(['undo'])
  await renameTag(true)
  assert.deepEqual(
    [readUtf8File(file), readUtf8File(otherFile)],
    [createLibraryYaml({ care: 'F', a: 'x #care `#focus`' }), createLibraryYaml({ b: '#care' })],
  )
  assert.match(fixture.runCli(['remove', 'care']).stderr, /include #care.*#a, #b/)
})

test('no command or RPC operation writes if authorizeWrite rejects', async () => {
  const fixture = createFixture()
  const libraryId = computeFileId(fixture.writePersonalFile('mine.yaml', createLibraryYaml({ a: 'A' })))
  for (const commandLine of ['term add t T', 'rule add R', 'add z Z', 'add y Y', 'undo'])
    fixture.runCli(commandLine.split(' '))
  writeFixtureFile(join(fixture.base, '.claude/commands/x.md'), 'Do $ARGUMENTS')
  const historyListing = fixture.runCli(['undo', '--list']).stdout
  const permissionError = new StenoError('refused', createMessage('rule.session-not-loaded'))
  const context = createUserContext('en', { authorizeWrite: () => Promise.reject(permissionError) })
  const commandLines = [
    'add b B',
    'remove a',
    'term add u U',
    'term remove t',
    'rule add S',
    'rule remove 1',
    'undo',
    'redo',
  ]
  for (const commandLine of [...commandLines, 'init --dir new', 'import ../.claude/commands']) {
    const workspace = new StenoRuntime({ home: fixture.home, readSettings: true }).openWorkspace(fixture.project)
    const { diagnostics } = await runCommandLine(commandLine.split(' '), {
      program: '/steno',
      workspace,
      context,
    })
    assert.deepEqual(diagnostics, [permissionError.message], commandLine)
  }
  for (const [name, input] of [
    ['saveSnippetForm', { tag: 'c', body: 'C' }],
    ['saveFileText', { id: libraryId, text: '' }],
    ['createLibrary', { name: 'n' }],
    ['saveGlossary', { title: 'g', workspaces: [] }],
    ['saveRuleForm', { text: 'S', scope: 'global' }],
    ['setOption', { key: 'menu', value: false }],
  ])
    await assert.rejects(createPageClient(fixture, context)(name, input), permissionError, name)
  assert.equal(fixture.runCli(['undo', '--list']).stdout, historyListing)
})

test("the CLI's language follows LANG, the command or the locale setting", () => {
  const fixture = createFixture()
  const env = { LANG: 'zh_CN.UTF-8' }
  assert.equal(fixture.runCli(['remove', 'x'], { env }).stderr, '没有片段 "#x"。\n')
  assert.match(fixture.runCli(['帮助']).stdout, /^用法：/)
  fixture.writePersonalFile('settings.json', '{ "locale": "en" }')
  assert.match(fixture.runCli(['--help'], { env }).stdout, /^Usage:/)
})

test('--json includes error and diagnostic codes', () => {
  const fixture = createFixture()
  assert.equal(JSON.parse(fixture.runCli(['preview', 'x', '--json']).stdout).code, 'snippet.not-found')
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: '#a' }))
  assert.equal(JSON.parse(fixture.runCli(['check', '--json']).stdout).problems[0].code, 'snippet.loop')
})

test('the parse cache of an earlier version is deleted', () => {
  const fixture = createFixture()
  const cacheFile = fixture.writePersonalFile('state/parsed/abc', 'a copy of a library')
  fixture.runCli(['list'])
  assert.equal(existsSync(cacheFile), false)
})

test('a save reports replaced aliases, and shadows no body or alias', () => {
  const fixture = createFixture()
  fixture.writePersonalFile(
    'core.yaml',
    'entries:\n- { tag: base, aliases: bb, body: B }\n- { tag: user, body: "x #bb" }\n',
  )
  assert.match(fixture.runCli(['add', 'bb', '--description', 'd']).stderr, /alias of #base/)
  assert.match(fixture.runCli(['add', 'base', '--append', 'X', '--project']).stderr, /would shadow it/)
  assert.match(fixture.runCli(['add', 'base', '--alias', 'cc']).stderr, /no longer work: #bb[^]*include #bb.*#user/)
  fixture.runCli(['term', 'add', 'ledger', 'L', '--alias', 'book'])
  assert.match(fixture.runCli(['term', 'add', 'book', 'B']).stderr, /alias of "ledger"/)
  assert.match(fixture.runCli(['term', 'add', 'ledger', '--alias', 'lg']).stderr, /no longer work: "book"/)
  assert.equal(JSON.parse(fixture.runCli(['remove', 'nope', '--json']).stdout).code, 'snippet.not-found')
})

test('a glossary can be called CI/CD, and bound to a path with commas or brackets', async () => {
  const fixture = createFixture()
  const workspaces = ['/a, b', '[id]', '/项目（旧）', '/a`b;c', '/plain (1)']
  await createPageClient(fixture)('saveGlossary', { title: 'CI/CD', workspaces })
  assert.deepEqual((await createPageClient(fixture)('listGlossaryPage', {})).glossaries[0].workspaces, workspaces)
  for (const name of ['CI/CD', 'UI/UX']) {
    fixture.runCli(['term', 'add', '--glossary', name, 'job', 'one run'])
    assert.match(readUtf8File(join(fixture.home, `steno/glossary/${name.replace('/', '-')}.md`)), /## job/)
  }
})
