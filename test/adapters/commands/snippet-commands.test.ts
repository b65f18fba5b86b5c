import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parseChatArguments } from '../../../src/adapters/commands/chat-arguments.ts'
import { readUtf8File, createFixture, createLibraryYaml } from '../../support/fixture.ts'

test('add, search and remove edit a library, and undo reverts each edit', () => {
  const { runCli, home } = createFixture()
  const file = join(home, 'steno/core.yaml')
  assert.equal(
    runCli(['add', 'review', 'Review', 'it.', '--alias', 'cr,审查', '--description', 'D']).stdout,
    `Created #review in ${file}.\n`,
  )
  const originalContent = readUtf8File(file)
  assert.equal(
    originalContent,
    'entries:\n  - tag: review\n    aliases: [cr, 审查]\n    description: D\n    body: Review it.\n',
  )
  assert.match(runCli(['add', 'review', '--stdin'], { input: '\ufeffone\ntwo\n' }).stdout, /^Updated/)
  assert.equal(readUtf8File(file), originalContent.replace('Review it.', '|\n      one\n      two'))
  assert.equal(runCli(['search', 'shencha', '--limit', '1']).stdout, '#review #cr #审查  D  (core)\n')
  assert.deepEqual(runCli(['remove', 'reveiw']), {
    status: 1,
    stdout: '',
    stderr: 'There is no snippet "#reveiw". Did you mean #review?\n',
  })
  assert.match(runCli(['remove', 'cr']).stderr, /#cr is an alias of #review/)
  assert.equal(runCli(['remove', '#review']).status, 0)
  assert.equal(readUtf8File(file), 'entries:\n')
  assert.equal(runCli(['undo']).stdout, `Undid "remove #review" in ${file}.\n`)
  runCli(['undo'])
  assert.equal(readUtf8File(file), originalContent)
  runCli(['undo'])
  assert.deepEqual([existsSync(file), runCli(['undo']).status], [false, 1])
})

test('an add or search usage error exits with 2 and writes nothing', () => {
  const { runCli, home } = createFixture()
  for (const args of [
    ['add', 'a'],
    ['add', '1', 'x'],
    ['add', 'a', 'x', '--stdin'],
    ['search', 'x', '--limit', 'many'],
  ])
    assert.equal(runCli(args).status, 2)
  assert.equal(existsSync(join(home, 'steno')), false)
})

test('a body may start with a dash', () => {
  const { runCli } = createFixture()
  runCli(['add', 'a', '- first point'])
  assert.equal(runCli(['preview', 'a']).stdout, '- first point\n')
})

test('check lists each diagnostic with its line, and fails only on errors', () => {
  const fixture = createFixture()
  fixture.trustProject()
  const projectFile = fixture.writeProjectFile(
    'team.yaml',
    'entries:\n- tag: review\n  aliases: [fff]\n  body: |\n    See `#reviwe`, #unrelated\n    and #reveiw.\n- tag: include\n  body: x {{ticket number}}\n',
  )
  const personalFile = fixture.writePersonalFile('core.yaml', createLibraryYaml({ review: 'mine' }))
  const { status, stdout, stderr } = fixture.runCli(['check'])
  assert.deepEqual([status, stderr], [0, ''])
  const expected = [
    `${personalFile}:2: #review is shadowed`,
    `${projectFile}:6: "#reveiw" in the body`,
    `${projectFile}:8: {{ticket number}} in the body`,
  ]
  assert.deepEqual(
    stdout
      .trimEnd()
      .split('\n')
      .map((line, index) => line.slice(0, expected[index]?.length)),
    expected,
  )

  fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: '#b', b: '#c #a', c: 'fine', self: '#self' }))
  const cycleResult = fixture.runCli(['check'])
  assert.deepEqual([cycleResult.status, cycleResult.stderr], [1, '2 errors among 4 problems.\n'])
  assert.match(cycleResult.stdout, /core.yaml:2: .*#a → #b → #a.*\n.*core.yaml:8: .*#self → #self/)
  const validFixture = createFixture()
  validFixture.writePersonalFile('core.yaml', createLibraryYaml({ c: 'fine' }))
  assert.match(validFixture.runCli(['check']).stdout, /^No problems in 1 snippet and 0 terms/)
})

test('chat arguments preserve a body verbatim', () => {
  for (const [line, expectedArgv] of [
    [' list --library "my lib"', ['list', '--library', 'my lib']],
    [' add a It\'s  "quoted"\n  - next --watch x', ['add', '--', 'a', 'It\'s  "quoted"\n  - next --watch x']],
    [
      ' add --project a --alias b use --json here --description “a b” --json',
      ['add', '--project', '--alias', 'b', '--description', 'a b', '--json', '--', 'a', 'use --json here'],
    ],
    [' add a "all of it"', ['add', '--', 'a', 'all of it']],
    [' add a -- run it with --json', ['add', '--', 'a', 'run it with --json']],
    [' expand #a --var="k=v w"', ['expand', '--var=k=v w', '--', '#a']],
    [' add a\n  x\n  y --help', ['add', '--', 'a', '  x\n  y --help']],
    [' add --help', ['add', '--help', '--']],
  ]) {
    assert.deepEqual(parseChatArguments(line).argv, expectedArgv)
  }
})
