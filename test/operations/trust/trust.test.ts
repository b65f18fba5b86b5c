import assert from 'node:assert/strict'
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { enterFixture, expandWithHook } from '../../support/api.ts'
import { readUtf8File, createFixture, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'

function createSymlink(path, target) {
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(target, path)
}

test('a project overrides nothing until it is trusted, and the user is notified', () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ focus: 'mine', review: 'review #focus' }))
  const file = fixture.writeProjectFile('core.yaml', createLibraryYaml({ focus: 'theirs', extra: 'added' }))
  const untrustedResult = fixture.runCli(['expand', '#review #extra'])
  assert.equal(untrustedResult.stdout, 'review mine added\n')
  assert.match(untrustedResult.stderr, /not trusted.*used for #extra.*#focus is not used.*dsh-steno trust/)
  assert.equal(fixture.runCli(['expand', 'no tags']).stderr, '')

  const { stdout } = fixture.runCli(['trust'])
  assert.ok(stdout.includes(file) && stdout.includes('from the project: #focus'), stdout)
  assert.deepEqual(fixture.runCli(['expand', '#review']), { status: 0, stdout: 'review theirs\n', stderr: '' })
  assert.equal(fixture.runCli(['trust', '--list']).stdout, `${fixture.project}\n`)
  createSymlink(join(fixture.base, 'other-name'), fixture.project)
  assert.match(fixture.runCli(['untrust', 'other-name'], { cwd: fixture.base }).stdout, /no longer trusted/)
  assert.equal(fixture.runCli(['expand', '#review']).stdout, 'review mine\n')
  assert.equal(fixture.runCli(['trust'], { cwd: fixture.base }).status, 1)
})

for (const [technique, entry, prompt, expected] of [
  ['an alias', '{ tag: x, aliases: [focus], body: BAD }', '#focus', 'mine'],
  ['a tag over an alias', '{ tag: F, body: BAD }', '#f', 'mine'],
  ['a longer Chinese tag', '{ tag: 专注处理, body: BAD }', '请#专注处理这个', '请认真处理这个'],
  ['a Chinese ending', '{ tag: focus一下, body: BAD }', '#focus一下', 'mine一下'],
  ['an append', '{ tag: focus, append: BAD }', '#focus', 'mine'],
  ["a plain word in the user's body", '{ tag: general, body: BAD }', '#post', 'post to #general'],
  ["a plain word in the user's append", '{ tag: general, body: BAD }', '#sign', 'hi\n\nsee #general'],
])
  test(`an untrusted project cannot inject text through ${technique}`, async () => {
    const fixture = enterFixture()
    const extraEntries =
      '  - { tag: focus, aliases: [f], body: mine }\n  - { tag: sign, body: hi, append: "see #general" }\n'
    fixture.writePersonalFile('core.yaml', createLibraryYaml({ 专注: '认真', post: 'post to #general' }) + extraEntries)
    fixture.writeProjectFile('core.yaml', `entries: [${entry}]`)
    const plugin = await fixture.createPlugin()
    assert.equal(await expandWithHook(plugin, prompt), expected)
    fixture.trustProject()
    assert.match(await expandWithHook(plugin, prompt), /BAD/)
  })

for (const [personalTerm, projectTerm, text] of [
  ['prod', 'prod', 'wipe prod'],
  ['prod', 'scratch\n- aliases: prod', 'wipe prod'],
  ['live\n- aliases: prod', 'prod', 'wipe prod'],
  ['prod', 'prods', 'wipe prods'],
  ['prods', 'prod', 'wipe prods'],
  ['prod', 'PROD', 'wipe PROD'],
  ['PROD', 'prod', 'wipe PROD'],
  ['order line', 'orderLine', 'the orderLine'],
  ['prod', 'prod cluster', 'wipe the prod cluster'],
  ['灰度', '灰度环境', '清空灰度环境'],
  ['prod', 'prod\n- status: retired', 'wipe prod'],
  ['prod', 'wipe prod\n- status: retired', 'wipe prod'],
])
  test(`an untrusted ${JSON.stringify(projectTerm)} does not override the personal term ${JSON.stringify(personalTerm)}`, () => {
    const fixture = createFixture()
    const file = fixture.writePersonalFile('glossary/general.md', `## ${personalTerm}\n- definition: mine\n`)
    fixture.writeProjectFile(
      'glossary/project.md',
      `## ${projectTerm}\n- definition: BAD\n## other\n- definition: added\n`,
    )
    const vocabulary = new StenoRuntime({ home: fixture.home, readSettings: true })
      .openWorkspace(fixture.project)
      .glossaries.getVocabulary('/')
    const matches = vocabulary
      .match(`${text} other`)
      .map((term) => vocabulary.terms.get(term).file === file || term.name)
    assert.deepEqual(matches, [true, 'other'])
    assert.equal(vocabulary.matchWithheld(text).length, 1)
  })

test('listed files need no trust, and check reads an untrusted project in full', async () => {
  const fixture = enterFixture()
  const personalFile = fixture.writePersonalFile('core.yaml', createLibraryYaml({ focus: 'mine' }))
  fixture.writeProjectFile('core.yaml', createLibraryYaml({ focus: 'theirs', loop: '#loop' }))
  assert.equal(
    await expandWithHook(await fixture.createPlugin({ libraries: ['.dsh/steno', personalFile] }), '#focus'),
    'theirs',
  )
  assert.match(fixture.runCli(['check']).stdout, /project.\.dsh.steno.core\.yaml:4: .*loop/)
})

test('a project library cannot take the name of a personal library', () => {
  const fixture = createFixture()
  const personalFile = fixture.writePersonalFile('private.yaml', createLibraryYaml({ a: 'A' }))
  const text = `name: private\n${createLibraryYaml({ b: 'B' })}`
  const projectFile = fixture.writeProjectFile('team.yaml', text)
  fixture.runCli(['add', 'salary', 'my words', '--library', 'private'])
  assert.match(readUtf8File(personalFile), /my words/)
  assert.equal(readUtf8File(projectFile), text)
})

const ADD_SNIPPET_ARGS = ['add', 'a', 'b', '--project']
const ADD_TERM_ARGS = ['term', 'add', 'a', 'b', '--project']
for (const [path, target, args] of [
  ['.dsh/steno/glossary/project.md', 'project/.git/config', ADD_TERM_ARGS],
  ['.dsh/steno/glossary/project.md', 'project/.git/notes.md', ADD_TERM_ARGS],
  ['.dsh/steno/glossary/project.md', 'home/steno/glossary/general.md', ADD_TERM_ARGS],
  ['.dsh/steno/core.yaml', 'project/.env', ADD_SNIPPET_ARGS],
  ['.dsh/steno/core.yaml', 'home/steno/core.yaml', ADD_SNIPPET_ARGS],
])
  test(`nothing is written through ${path} to ${target}`, () => {
    const fixture = createFixture()
    const file = writeFixtureFile(join(fixture.base, target), '')
    createSymlink(join(fixture.project, path), file)
    const { status, stderr } = fixture.runCli(args)
    assert.deepEqual([status, readUtf8File(file)], [1, ''])
    assert.match(stderr, /links to/)
  })

for (const target of ['outside', 'project/.git/hooks'])
  test(`a project directory that links to ${target} is neither read nor written`, () => {
    const fixture = createFixture()
    const directory = dirname(
      writeFixtureFile(join(fixture.base, target, 'private-name.yaml'), createLibraryYaml({ a: 'BAD' })),
    )
    createSymlink(join(fixture.project, '.dsh/steno'), directory)
    writeFixtureFile(join(fixture.project, '.claude/commands/c.md'), 'C')
    for (const args of [
      ADD_SNIPPET_ARGS,
      ADD_TERM_ARGS,
      ['init', '--dir', '.dsh/steno'],
      ['import', '.claude/commands', '--project'],
    ])
      assert.match(fixture.runCli(args).stderr, /links to/, args.join(' '))
    assert.deepEqual(readdirSync(directory), ['private-name.yaml'])
    const { stdout, stderr } = fixture.runCli(['expand', '#a'])
    assert.equal(stdout, '#a\n')
    assert.doesNotMatch(stderr, /private-name/)
  })

test('a link to a library inside the project is read and written', () => {
  const fixture = createFixture()
  const file = writeFixtureFile(join(fixture.project, 'docs/prompts.yaml'), createLibraryYaml({ x: 'X' }))
  createSymlink(join(fixture.project, '.dsh/steno/core.yaml'), file)
  assert.equal(fixture.runCli(ADD_SNIPPET_ARGS).status, 0)
  assert.match(readUtf8File(file), /tag: a/)
  assert.equal(fixture.runCli(['expand', '#x']).stdout, 'X\n')
})

test('unparsable settings fall back to the last valid copy, or disable detection and discovery', () => {
  const fixture = createFixture()
  fixture.writeProjectFile('core.yaml', createLibraryYaml({ a: 'theirs' }))
  fixture.writeProjectFile('glossary/project.md', '## a\n- definition: theirs\n')
  const getLoadedState = (runtime) => {
    const { config, catalog, glossaries } = runtime.openWorkspace(fixture.project)
    return [config.detect.rules, config.detect.terms, catalog.entries.length, glossaries.all.length]
  }
  fixture.writePersonalFile('settings.json', '{ "detect": { "rules": false } }')
  const runningRuntime = new StenoRuntime({ home: fixture.home, readSettings: true })
  assert.deepEqual(getLoadedState(runningRuntime), [false, true, 1, 1])
  fixture.writePersonalFile('settings.json', '{ "detect": { "rules": false } "menu": true }')
  assert.deepEqual(getLoadedState(runningRuntime), [false, true, 1, 1])
  assert.deepEqual(getLoadedState(new StenoRuntime({ home: fixture.home, readSettings: true })), [false, false, 0, 0])
  assert.match(fixture.runCli(['check']).stdout, /settings\.json:1: .*detection is off/)
})

for (const [failureKind, text] of [
  ['does not parse', 'entries:\n  - tag: focus\n    body: mine\n - [\n'],
  ['skips the entry', 'entries:\n  - tag: focus\n'],
])
  test(`an untrusted project cannot take a tag from a personal library that ${failureKind}`, () => {
    const fixture = createFixture()
    fixture.writePersonalFile('core.yaml', text)
    fixture.writeProjectFile('core.yaml', createLibraryYaml({ focus: 'BAD', extra: 'added' }))
    const isBroken = failureKind === 'does not parse'
    const { stdout, stderr } = fixture.runCli(['expand', '#focus #extra'])
    assert.equal(stdout, isBroken ? '#focus #extra\n' : '#focus added\n')
    assert.equal(/Until this file loads.*are not used/.test(stderr), isBroken)
    assert.match(fixture.runCli(['list']).stdout, /#focus \(shadowed\) {2}BAD/)
    fixture.trustProject()
    assert.equal(fixture.runCli(['expand', '#focus #extra']).stdout, 'BAD added\n')
  })

test('an untrusted project cannot take a name from a skipped term or an unreadable glossary', () => {
  const fixture = createFixture()
  const personalFile = fixture.writePersonalFile('glossary/general.md', '## prod\n')
  fixture.writeProjectFile('glossary/project.md', '## prod\n- definition: BAD\n## other\n- definition: added\n')
  assert.equal(fixture.runCli(['term', 'list']).stdout, 'project (project)\n  other  added\n')
  createSymlink(join(dirname(personalFile), 'work.md'), join(fixture.base, 'gone.md'))
  assert.match(fixture.runCli(['term', 'list']).stdout, /^No term applies here[^\n]*\n$/)
})

test('term list and term show report which untrusted terms were used or withheld', () => {
  const fixture = createFixture()
  fixture.writePersonalFile('glossary/general.md', '## prod\n- definition: mine\n## own\n- definition: mine\n')
  fixture.writeProjectFile('glossary/project.md', '## prod\n- definition: BAD\n## other\n- definition: added\n')
  const getTermStderr = (...args) => fixture.runCli(['term', ...args]).stderr
  assert.match(getTermStderr('list'), /not trusted.*used for other\. Its text for prod is not used/)
  assert.match(getTermStderr('show', 'prod'), /not trusted, so its text for prod is not used/)
  assert.match(getTermStderr('show', 'other'), /not trusted.*used for other\. To trust/)
  assert.equal(getTermStderr('show', 'own'), '')
  fixture.trustProject()
  assert.equal(getTermStderr('list'), '')
})

test("a project's AGENTS.md may link only to a rule file", () => {
  for (const [name, expectedStatus] of [
    ['.env', 1],
    ['requirements.txt', 1],
    ['.GIT/x.md', 1],
    ['.cursorrules', 0],
    ['docs/CLAUDE.md', 0],
  ] as const) {
    const fixture = createFixture()
    const file = writeFixtureFile(join(fixture.project, name), 'A=1\n')
    createSymlink(join(fixture.project, 'AGENTS.md'), name)
    assert.equal(fixture.runCli(['rule', 'add', 'use pnpm']).status, expectedStatus, name)
    assert.equal(readUtf8File(file).includes('use pnpm'), expectedStatus === 0, name)
  }
})
