import assert from 'node:assert/strict'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { TOOLS } from '../../../src/adapters/tools/index.ts'
import { enterFixture } from '../../support/api.ts'
import { readUtf8File, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'

async function loadTools(fixture, config?) {
  const { tools } = await fixture.createPlugin(config)
  return Object.fromEntries(tools.map(({ name, run }) => [name.replace('steno.', ''), run]))
}

test('the five snippet tools return their documented values', async () => {
  const { list, search, expand, save, remove } = await loadTools(enterFixture())
  const entry = { tag: 'Hi', aliases: ['hello'], description: 'Greets', body: 'Hi {{who}}' }
  assert.deepEqual(await save({ ...entry, tag: '#Hi', body: 'old' }), {
    library: 'core',
    tag: 'Hi',
    action: 'created',
    warnings: [],
  })
  assert.deepEqual(await save({ tag: 'hi', body: 'Hi {{who}}\n', aliases: null }), {
    library: 'core',
    tag: 'Hi',
    action: 'updated',
    placeholders: ['who'],
    warnings: [],
  })
  assert.deepEqual(await list(), [{ library: 'core', ...entry }])
  assert.deepEqual(await search({ query: 'hello' }), [{ entry, library: 'core', score: 90 }])
  assert.equal((await expand({ text: '#hi', variables: { who: 1 } })).text, 'Hi 1')
  assert.deepEqual(
    [await remove({ tag: 'hello' }), await remove({ tag: 'hi' }), await remove({ tag: 'hi' })],
    [false, true, false],
  )
})

test('an invalid tool call returns a corrective error and writes nothing', async () => {
  const fixture = enterFixture()
  const { save, search } = await loadTools(fixture)
  for (const [input, expectedError] of [
    ['{"tag":', /must be an object.* The arguments are \{ tag, body\?, aliases\?/],
    [{ tag: 'a' }, /The body is empty/],
    [{ tag: 'a', body: 'b', alias: ['c'] }, /no argument "alias"; write "aliases"/],
    [{ tag: 'a b', body: 'b' }, /The tag "a b" may contain only/],
    [{ tag: 'a', body: 'b', aliases: ['1'] }, /The alias "1" must start with a letter/],
    [{ tag: 'a', body: ' \n' }, /body is empty/],
    [{ tag: 'a', body: 5 }, /"body" must be text/],
  ]) {
    await assert.rejects(save(input), expectedError)
  }
  await assert.rejects(search({ query: 'x', limit: 0 }), /"limit" must be at least 1/)
  assert.equal(existsSync(join(fixture.home, 'steno')), false)
})

test('adding to an empty library and removing the entry leaves it empty, with its comments', async () => {
  for (const text of [
    '',
    '\ufeff# mine',
    'name: x\r\n',
    'entries:\n',
    'entries: []\n',
    'entries: [ # none\n  ]',
    '{}',
  ]) {
    const fixture = enterFixture()
    const file = fixture.writePersonalFile('core.yaml', text)
    const { save, remove, list } = await loadTools(fixture)
    for (const tag of ['a', 'b']) await save({ tag, body: 'one\ntwo' })
    assert.equal((await list()).length, 2)
    for (const tag of ['b', 'a']) await remove({ tag })
    assert.deepEqual([await list(), readUtf8File(file).match(/#.*/g)], [[], text.match(/#.*/g)])
  }
})

test('a save keeps a manual edit that was made after loading', async () => {
  const fixture = enterFixture()
  const file = fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: 'A' }))
  const { save } = await loadTools(fixture)
  writeFixtureFile(file, createLibraryYaml({ a: 'A', hand: 'H' }))
  await save({ tag: 'b', body: 'B' })
  assert.equal(readUtf8File(file), `${createLibraryYaml({ a: 'A', hand: 'H' })}  - tag: b\n    body: B\n`)
})

test('save and remove do not modify a file that cannot be parsed', async () => {
  const fixture = enterFixture()
  const file = fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: 'A' }))
  const { save, remove } = await loadTools(fixture)
  for (const [content, expectedError] of [
    ['entries: [', /core.yaml:1: This file is not valid YAML/],
    [Buffer.from([0xff]), /not UTF-8/],
  ]) {
    writeFixtureFile(file, content)
    await assert.rejects(save({ tag: 'c', body: 'C' }), expectedError)
    await assert.rejects(remove({ tag: 'a' }), expectedError)
    assert.equal(readUtf8File(file), content.toString())
  }
})

describe('the target of a save', () => {
  for (const [name, config, input, expected] of [
    ['is personal by default', {}, {}, 'home/steno/core.yaml'],
    [
      'is the library that holds the tag',
      { defaultLibrary: 'mine' },
      { tag: 'TEAM', project: true },
      'project/.dsh/steno/team.yaml',
    ],
    ['is the library named in the input', {}, { tag: 'team', library: 'Mine' }, 'home/steno/mine.yaml'],
    ['is the path in library', {}, { library: '.dsh/steno/new.yml' }, 'project/.dsh/steno/new.yml'],
    ['is a new file if library is an unknown file name', {}, { library: 'work.yaml' }, 'home/steno/work.yaml'],
    ['is defaultLibrary', { defaultLibrary: 'mine' }, {}, 'home/steno/mine.yaml'],
    [
      'is the personal defaultLibrary if a project library has the same name',
      { defaultLibrary: 'both' },
      {},
      'home/steno/both.yaml',
    ],
    ['is the personal core library, even if it does not exist', { defaultLibrary: 'core' }, {}, 'home/steno/core.yaml'],
    [
      'is a new personal file if defaultLibrary names a project file',
      { defaultLibrary: 'team.yaml' },
      {},
      'home/steno/team.yaml',
    ],
    [
      'is rejected if the first path in libraries cannot be resolved',
      { libraries: ['${STENO_UNSET}/x', '.dsh/steno'] },
      {},
      /is not set/,
    ],
    ['is the first file in libraries', { libraries: ['~/new.yaml', '.dsh/steno'] }, {}, 'new.yaml'],
    ['is in the first directory in libraries', { libraries: ['~/folder'] }, {}, 'folder/core.yaml'],
    ['is a project library if project is true', {}, { tag: 'mine', project: true }, 'project/.dsh/steno/both.yaml'],
    ['is the personal library if a project library has the same name', {}, { library: 'both' }, 'home/steno/both.yaml'],
    ['is rejected if library is unknown', {}, { library: 'mien' }, /no library "mien"/],
    ['is rejected outside the loaded directories', {}, { library: './x.yaml' }, /would not be loaded/],
    ['is rejected if it is not a YAML file', {}, { library: '.dsh/steno/x.txt' }, /would not be loaded/],
    [
      'is rejected if it is a symlink out of the project',
      {},
      { library: '.dsh/steno/link.yaml' },
      /links to .*outside/,
    ],
    [
      'is rejected if libraries excludes the project',
      { libraries: ['~/folder'] },
      { project: true },
      /would not be loaded/,
    ],
  ]) {
    test(name, async () => {
      const fixture = enterFixture()
      fixture.writeProjectFile('team.yaml', createLibraryYaml({ team: 'T' }))
      fixture.writePersonalFile('mine.yaml', createLibraryYaml({ mine: 'M' }))
      for (const writeLibrary of [fixture.writeProjectFile, fixture.writePersonalFile]) writeLibrary('both.yaml', '')
      symlinkSync(
        writeFixtureFile(join(fixture.base, 'outside.yaml'), ''),
        join(fixture.project, '.dsh/steno/link.yaml'),
      )
      const pendingSave = (await loadTools(fixture, config)).save({ tag: 'new', body: 'SAVED', ...input })
      if (expected instanceof RegExp) await assert.rejects(pendingSave, expected)
      else {
        await pendingSave
        assert.match(readUtf8File(join(fixture.base, expected)), /SAVED/)
      }
    })
  }
})

test('a project save writes at the git root, and is rejected if that is the personal directory', async () => {
  const fixture = enterFixture()
  mkdirSync(join(fixture.project, 'sub'))
  const plugin = await fixture.createPlugin({}, join(fixture.project, 'sub'))
  await plugin.tools[3].run({ tag: 'a', body: 'A', project: true })
  assert.match(readUtf8File(join(fixture.project, '.dsh/steno/core.yaml')), /tag: a/)
  process.env.DSH_HOME = join(fixture.project, '.dsh')
  await assert.rejects((await loadTools(fixture)).save({ tag: 'b', body: 'B', project: true }), /no project here/)
})

test('a save warns about shadowing, cycles and misspelled includes', async () => {
  const fixture = enterFixture()
  fixture.trustProject()
  fixture.writeProjectFile('team.yaml', 'entries: [{ tag: review-lens, aliases: [review], body: T }]')
  const { save } = await loadTools(fixture)
  assert.match(
    (await save({ tag: 'review', body: 'x' })).warnings.join(),
    /#review is shadowed by "review-lens" at .*team.yaml:1/,
  )
  await save({ tag: 'own', body: 'x' })
  const { warnings } = await save({ tag: 'own', body: '#own #reveiw', project: true })
  assert.match(warnings.join('\n'), /It shadows #own at .*core.yaml.*\n.*loop.*\n.*Write #review/)
})

test('tools reject a library that does not parse, and a tag that would shadow an alias', async () => {
  const fixture = enterFixture()
  fixture.writeProjectFile('team.yaml', `${createLibraryYaml({ a: 'A' })}  - tag: [`)
  const personalFile = fixture.writePersonalFile('core.yaml', 'entries: [{ tag: a, aliases: b, body: mine }]')
  const { save, remove, list } = await loadTools(fixture)
  for (const callTool of [
    () => save({ tag: 'a', body: 'x', project: true }),
    () => remove({ tag: 'a', project: true }),
    () => list({ library: 'team' }),
  ]) {
    await assert.rejects(callTool, /team.yaml:4: This file is not valid YAML/)
  }
  await assert.rejects(save({ tag: 'b', body: 'x' }), /#b is an alias of #a here/)
  assert.match(readUtf8File(personalFile), /mine }]$/)
})

test('a misspelled tag is detected inside a Chinese sentence', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ review: 'R', 专注模式: 'Z' }))
  const { warnings } = await (
    await loadTools(fixture)
  ).save({ tag: 'a', body: '请#reveiw一下，用#专住模式处理 #reviewer #今天天气很好' })
  assert.deepEqual(
    warnings.map((line) => /"(.*)".*Write (#[^,]*)/.exec(line).slice(1)),
    [
      ['#reveiw', '#review'],
      ['#专住模式', '#专注模式'],
    ],
  )
})

test('search ranks results by match type', async () => {
  const fixture = enterFixture()
  const entries = [
    { tag: 'in-body', body: 'Do ZZ now' },
    { tag: 'described', description: 'about zz', body: 'x' },
    { tag: '请专注', body: 'x' },
    { tag: '专注模式', body: 'x' },
    { tag: 'buzz', body: 'x' },
    { tag: 'myZz', body: 'x' },
    { tag: 'one_zz', body: 'x' },
    { tag: 'zz-longer', body: 'x' },
    { tag: 'zztop', body: 'x' },
    { tag: 'aliased', aliases: ['ZZ'], body: 'x' },
    { tag: 'review-lens', body: '重构代码' },
    { tag: '重试api', body: 'x' },
  ]
  fixture.writePersonalFile('core.yaml', JSON.stringify({ entries }))
  fixture.writePersonalFile('shadowed.yaml', createLibraryYaml({ zztop: 'never found' }))
  const { search } = await loadTools(fixture)
  const searchTags = async (query, limit = 20) => (await search({ query, limit })).map(({ entry }) => entry.tag)
  const expectedRanking = [
    'aliased',
    'zztop',
    'zz-longer',
    '专注模式',
    'myZz',
    'one_zz',
    'buzz',
    '请专注',
    'described',
    'in-body',
  ]
  for (let limit = 1; limit <= 11; limit++)
    assert.deepEqual(await searchTags('#zz', limit), expectedRanking.slice(0, limit))
  for (const query of ['zzms', 'zhuanzhumo', 'zhzhm', 'zhuan zhu mo', '＃专注模', 'moshi'])
    assert.deepEqual(await searchTags(query), ['专注模式'])
  for (const query of ['chongshi', 'zhongshiapi']) assert.deepEqual(await searchTags(query), ['重试api'])
  for (const query of ['reveiw', 'review lens', 'ＲＥＶＩＥＷ', '代码 重构'])
    assert.deepEqual(await searchTags(query), ['review-lens'])
  for (const query of ['', '#', 'never', '.*', 'qqq']) assert.deepEqual(await searchTags(query), [])
})

test('the API lists all snippets unless a limit is passed', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryYaml(Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`t${index}`, 'y']))),
  )
  const tools = await loadTools(fixture)
  assert.equal((await tools.list({})).length, 300)
  assert.deepEqual(
    (await tools.list({ offset: 298, limit: 1 })).map(({ tag }) => tag),
    ['t298'],
  )
})

test('rendered tool output is bounded, even with 10,000 snippets', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryYaml({
      big: 'x'.repeat(100_000),
      ...Object.fromEntries(Array.from({ length: 10_000 }, (_, index) => [`t${index}`, 'y'.repeat(200)])),
    }),
  )
  const tools = await loadTools(fixture)
  for (const [name, input, expectedPattern] of [
    ['list', { limit: 40 }, /^core\n {2}#big [^]*#t38 /],
    ['search', { query: 't', limit: 10_000 }, /^#t0 /],
    ['search', { query: 'big' }, /The body of #big:\nx{5000}[^]*Cut short/],
    ['expand', { text: '#big' }, /Cut short/],
  ]) {
    const renderedText = TOOLS.find((tool) => tool.name === `steno.${name}`).formatValue(await tools[name](input))
    assert.ok(renderedText.length < 6200)
    assert.match(renderedText, expectedPattern)
  }
})
