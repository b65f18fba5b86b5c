import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { COMMANDS } from '../../../src/adapters/commands/index.ts'
import {
  readUtf8File,
  REPOSITORY_ROOT,
  createFixture,
  writeFixtureFile,
  createLibraryYaml,
} from '../../support/fixture.ts'

function createSnippetFixture() {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ review: 'Review {{target}}.', mine: 'Mine.' }))
  fixture.trustProject()
  fixture.writeProjectFile('team.yaml', createLibraryYaml({ mine: "The team's." }))
  return fixture
}

test('expand prints the result on stdout and missing values on stderr', () => {
  const { runCli } = createSnippetFixture()
  assert.deepEqual(runCli(['expand', 'do', '#review', '--var', 'target=a=b']), {
    status: 0,
    stdout: 'do Review a=b.\n',
    stderr: '',
  })
  const { status, stdout, stderr } = runCli(['expand', '#review', '--json'])
  assert.deepEqual(
    [status, stderr],
    [0, 'No value was given for {{target}}. Type it after the tag, or write #review(target=…).\n'],
  )
  assert.deepEqual(JSON.parse(stdout), {
    text: 'Review {{target}}.',
    touched: ['review'],
    expansions: 1,
    unresolved: ['target'],
    warnings: [],
  })
})

test('expand - preserves the BOM and line endings of stdin', () => {
  const { runCli } = createSnippetFixture()
  assert.equal(runCli(['expand', '-'], { input: '\ufeff中\r\n#mine' }).stdout, "\ufeff中\r\nThe team's.")
})

test('expand - rejects input that is not UTF-8', () => {
  const { runCli } = createSnippetFixture()
  assert.deepEqual(runCli(['expand', '-'], { input: Buffer.from([0xff]) }), {
    status: 1,
    stdout: '',
    stderr: 'Standard input is not UTF-8. Convert it first.\n',
  })
})

test('preview expands one tag, and suggests a similar name for an unknown one', () => {
  const { runCli } = createSnippetFixture()
  assert.equal(runCli(['preview', 'REVIEW', '--var', 'target=x']).stdout, 'Review x.\n')
  assert.equal(runCli(['preview', '#review(y)']).stdout, 'Review y.\n')
  assert.deepEqual(runCli(['preview', 'reveiw']), {
    status: 1,
    stdout: '',
    stderr: 'There is no snippet "#reveiw". Did you mean #review?\n',
  })
})

test('list marks shadowed snippets, and filters by --library', () => {
  const { runCli } = createSnippetFixture()
  assert.equal(
    runCli(['list']).stdout,
    "team\n  #mine  The team's.\ncore\n  #review  Review {{target}}.\n  #mine (shadowed)  Mine.\n",
  )
  for (const library of ['TEAM', '.dsh/steno/team.yaml']) {
    assert.deepEqual(JSON.parse(runCli(['list', '--library', library, '--json']).stdout), [
      { library: 'team', tag: 'mine', aliases: [], description: '', body: "The team's." },
    ])
  }
  assert.deepEqual(runCli(['list', '--library', 'x']), {
    status: 1,
    stdout: '',
    stderr:
      'There is no library "x". The libraries are "team", "core". To create one, give a file name that ends in .yaml.\n',
  })
})

test('paths lists each resolved library, its scope and all diagnostics', () => {
  const fixture = createSnippetFixture()
  const invalidFile = fixture.writePersonalFile('z.yaml', 'entries: [')
  const { status, stdout, stderr } = fixture.runCli(['paths'])
  assert.equal(status, 0)
  assert.match(
    stdout,
    /project: .*\n.*team.yaml {2}\(team, 1 snippet\)\n {2}personal: .*\n.*core.yaml {2}\(core, 2 snippets\)\n.*z.yaml {2}\(not loaded\)/,
  )
  assert.match(stderr, /z.yaml:1: This file is not valid YAML.*\n.*core.yaml:4: #mine is shadowed/)
  assert.equal(JSON.parse(fixture.runCli(['paths', '--json']).stdout).problems[0].file, invalidFile)
})

test('init writes the starter library for the locale, and never overwrites an entry', () => {
  const fixture = createFixture()
  const file = join(fixture.home, 'steno', 'core.yaml')
  assert.equal(fixture.runCli(['init'], { env: { LANG: 'zh_CN.UTF-8' } }).status, 0)
  assert.equal(readUtf8File(file), readUtf8File(join(REPOSITORY_ROOT, 'libs/zh.yaml')))
  const userLibrary = '# mine\nentries:\n  - tag: debug\n    aliases: [cr]\n    body: Mine.\n'
  writeFixtureFile(file, userLibrary)
  fixture.writePersonalFile('more.yaml', 'entries: [{ tag: focus, body: My focus. }]')
  assert.equal(fixture.runCli(['init']).status, 0)
  const mergedLibrary = readUtf8File(file)
  assert.ok(mergedLibrary.startsWith(userLibrary))
  assert.equal(fixture.runCli(['expand', '#debug #cr #focus']).stdout, 'Mine. Mine. My focus.\n')
  assert.match(fixture.runCli(['expand', '#review']).stdout, /^Review: the code/)
  const secondRun = fixture.runCli(['init'])
  assert.deepEqual([secondRun.status, readUtf8File(file)], [1, mergedLibrary])
  assert.match(secondRun.stderr, /exists already/)
  assert.equal(fixture.runCli(['init', '--dir', '.dsh/steno']).stderr, '')
  assert.match(fixture.runCli(['expand', '#review']).stdout, /^Review: the code/)
  assert.match(fixture.runCli(['init', '--dir', 'elsewhere']).stderr, /not loaded here/)
})

test('settings.json may contain a BOM, CRLF, comments and trailing commas', () => {
  const fixture = createSnippetFixture()
  fixture.writePersonalFile(
    'settings.json',
    '\ufeff{\r\n // mine\r\n "$schema": "x",\r\n "variables": { "target": "it" },\r\n "maxdepth": 2,\r\n}',
  )
  const { status, stdout, stderr } = fixture.runCli(['expand', '#review'])
  assert.deepEqual([status, stdout], [0, 'Review it.\n'])
  assert.match(stderr, /settings.json:5: "maxdepth" is not a Steno setting.*Write "maxDepth"/)
})

test('invalid settings are rejected with the line and the key', () => {
  const fixture = createSnippetFixture()
  for (const [text, expectedError] of [
    ['{\n"maxDepth": "8"}', /settings.json:2: .*"maxDepth" cannot be the text "8". Write it without quotes/],
    ['{\n\n"libraries": ["C:\\Users"]}', /settings.json:3: This file is not valid JSON. .*has a backslash/],
    ['[]', /settings.json:1: This file is not a JSON object/],
  ]) {
    fixture.writePersonalFile('settings.json', text)
    const { status, stdout, stderr } = fixture.runCli(['expand', '#mine'])
    assert.deepEqual([status, stdout], [1, ''])
    assert.match(stderr, expectedError)
    assert.match(fixture.runCli(['paths']).stdout, /core.yaml/)
  }
})

test('every command has help', () => {
  const { runCli } = createFixture()
  const { stdout: help } = runCli(['--help'])
  assert.match(help, /"dsh-steno init"[^]*\nSnippets: .*\n {2}list [^]*\nGlossary: .*\n {2}term list /)
  for (const name of Object.keys(COMMANDS)) {
    assert.match(help, new RegExp(`^  ${name} `, 'm'))
    assert.match(runCli([...name.split(' '), '--help']).stdout, new RegExp(`^Usage: dsh-steno ${name} [^]*--json`))
  }
})

test('a usage error exits with 2 and suggests --help', () => {
  const { runCli } = createFixture()
  for (const args of [
    ['lsit'],
    ['toString'],
    ['expand'],
    ['list', 'x'],
    ['list', '--nope'],
    ['expand', 'x', '--var', 'k'],
    ['init', '--lang', 'xx'],
  ]) {
    const { status, stdout, stderr } = runCli(args)
    assert.deepEqual([status, stdout], [2, ''], args.join(' '))
    assert.match(stderr, /--help/)
  }
})

test('an unknown command suggests a similar one', () => {
  const fixture = createFixture()
  assert.match(fixture.runCli(['terms']).stderr, /Did you mean "term list"/)
})

test('-v prints the version', () => {
  const fixture = createFixture()
  assert.match(fixture.runCli(['-v']).stdout, /^\d+\.\d+/)
})

test('--help on a command group lists its subcommands', () => {
  const fixture = createFixture()
  assert.match(fixture.runCli(['term', '--help']).stdout, /term add[^]*term use/)
})

test('an unknown option suggests the -- separator', () => {
  const fixture = createFixture()
  assert.match(fixture.runCli(['add', 'x', 'run', '--force']).stderr, /no option "--force"\. If it is text, put --/)
})

test('a file name that is invalid on Windows is rejected', () => {
  const fixture = createFixture()
  for (const args of [
    ['add', 'x', 'X', '--library', 'a:b.yaml'],
    ['term', 'add', 'x', 'X', '--glossary', 'nul'],
  ])
    assert.match(fixture.runCli(args).stderr, /Windows does not allow a file/)
})

test('add --stdin normalizes CRLF', () => {
  const fixture = createFixture()
  fixture.runCli(['add', 'x', '--stdin'], { input: 'a\r\nb\r\n' })
  assert.equal(fixture.runCli(['expand', '#x']).stdout, 'a\nb\n')
})

test('init on an existing library prints its path and a usage hint', () => {
  const fixture = createFixture()
  fixture.runCli(['add', 'x', 'X'])
  assert.match(fixture.runCli(['init']).stdout, /core.yaml. Try it/)
})

test('search finds ü typed as u, v or ü', () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ 策略: 'X' }))
  for (const query of ['celue', 'celve', 'celüe']) assert.match(fixture.runCli(['search', query]).stdout, /^#策略/)
})
