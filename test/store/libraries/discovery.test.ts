import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, renameSync, rmSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { enterFixture, expandWithHook } from '../../support/api.ts'
import { writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'

const listBodies = (plugin) => plugin.registry.list().map(({ body }) => body)
const formatLibraryWithBody = (body) => createLibraryYaml({ x: body })

test('discovery searches from the working directory up to the git root, and then the personal directory', async () => {
  const fixture = enterFixture()
  const cwd = join(fixture.project, 'a', 'b')
  writeFixtureFile(join(fixture.base, '.dsh/steno/core.yaml'), formatLibraryWithBody('above the root'))
  writeFixtureFile(join(cwd, '.dsh/steno/z.yaml'), formatLibraryWithBody('nearest'))
  for (const name of ['B.YML', 'core.yaml', 'a.yaml', '.#a.yaml', 'notes.txt'])
    fixture.writeProjectFile(name, formatLibraryWithBody(name))
  fixture.trustProject()
  const personalFile = fixture.writePersonalFile('core.yaml', formatLibraryWithBody('personal'))
  const plugin = await fixture.createPlugin({}, cwd)
  assert.deepEqual(listBodies(plugin), ['nearest', 'core.yaml', 'a.yaml', 'B.YML', 'personal'])
  assert.equal(await expandWithHook(plugin, '#x'), 'nearest')
  assert.ok(plugin.warnings.at(-1).startsWith(`${personalFile}:2: #x is shadowed by "x" at ${cwd}`))
})

test('outside git only the working directory is the project', async () => {
  const fixture = enterFixture()
  writeFixtureFile(join(fixture.base, 'a/.dsh/steno/core.yaml'), formatLibraryWithBody('parent'))
  writeFixtureFile(join(fixture.base, 'a/b/.dsh/steno/core.yaml'), formatLibraryWithBody('here'))
  assert.deepEqual(listBodies(await fixture.createPlugin({}, join(fixture.base, 'a/b'))), ['here'])
})

test('the personal directory is never a project source, so its symlinks are unrestricted', async () => {
  const fixture = enterFixture()
  process.env.HOME = fixture.project
  delete process.env.DSH_HOME
  mkdirSync(join(fixture.project, '.dsh/steno'), { recursive: true })
  symlinkSync(
    writeFixtureFile(join(fixture.base, 'dotfiles.yaml'), formatLibraryWithBody('mine')),
    join(fixture.project, '.dsh/steno/core.yaml'),
  )
  const plugin = await fixture.createPlugin()
  assert.deepEqual([listBodies(plugin), plugin.warnings], [['mine'], []])
})

test('`libraries` overrides DSH_STENO_LIBRARIES, which overrides discovery', async () => {
  const fixture = enterFixture()
  fixture.writeProjectFile('core.yaml', formatLibraryWithBody('discovered'))
  for (const name of ['tilde', 'variable', 'folder/one'])
    writeFixtureFile(join(fixture.base, `${name}.yaml`), formatLibraryWithBody(name))
  writeFixtureFile(join(fixture.project, 'relative.yaml'), formatLibraryWithBody('relative'))
  const cwd = join(fixture.project, 'sub')
  mkdirSync(cwd)
  process.env.STENO_BASE = fixture.base
  process.env.DSH_STENO_LIBRARIES = '~/folder; relative.yaml;'
  assert.deepEqual(listBodies(await fixture.createPlugin({}, cwd)), ['folder/one', 'relative'])
  const libraries = [
    'relative.yaml',
    '~/tilde.yaml',
    '${STENO_BASE}/variable.yaml',
    './relative.yaml',
    'gone.yaml',
    '${STENO_UNSET}/x',
  ]
  const plugin = await fixture.createPlugin({ libraries }, cwd)
  assert.deepEqual(listBodies(plugin), ['relative', 'tilde', 'variable'])
  assert.match(plugin.warnings[0], /gone.yaml: This path is listed in "libraries" but does not exist/)
  assert.match(plugin.warnings[1], /"STENO_UNSET" is not set/)
})

test('the earlier name wins within a file, and a shadowed entry keeps its other names', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile(
    'x.yaml',
    'entries:\n- { tag: a, aliases: b, body: first }\n- { tag: B, aliases: c, body: second }',
  )
  const plugin = await fixture.createPlugin()
  assert.equal(await expandWithHook(plugin, '#a #b #c'), 'first first second')
  assert.match(plugin.warnings.join(), /x.yaml:3: #B is shadowed by "a" at .*x.yaml:2/)
})

test('an edited, added, replaced or deleted file applies to the next message', async () => {
  const fixture = enterFixture()
  const plugin = await fixture.createPlugin()
  for (let revision = 0; revision < 10; revision++) {
    fixture.trustProject()
    fixture.writePersonalFile('core.yaml', formatLibraryWithBody(`v${revision}`))
    assert.equal(await expandWithHook(plugin, '#x'), `v${revision}`)
  }
  const file = fixture.writeProjectFile('a.yaml', formatLibraryWithBody('added'))
  assert.equal(plugin.engine.expand('#x').text, 'v9')
  assert.equal(await expandWithHook(plugin, '#x'), 'added')
  renameSync(writeFixtureFile(`${file}.tmp`, formatLibraryWithBody('moved')), file)
  assert.equal(await expandWithHook(plugin, '#x'), 'moved')
  rmSync(file)
  assert.equal(await expandWithHook(plugin, '#x'), 'v9')
})

test('an invalid file keeps its last valid version until it is fixed, and other files still load', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('a.yaml', createLibraryYaml({ a: 'A' }))
  fixture.writePersonalFile('b.yaml', createLibraryYaml({ b: 'B' }))
  const plugin = await fixture.createPlugin()
  for (const [content, expectedMessage] of [
    ['entries: [', /a.yaml:1: This file is not valid YAML/],
    [Buffer.from('entries:\n- tag: a\n  body: \xd7\xa8\xd7\xa2\xff', 'latin1'), /a.yaml:3: This file is not UTF-8/],
    [Buffer.from(`\ufeff${createLibraryYaml({ a: 'wide' })}`, 'utf16le'), /a.yaml:1: This file is not UTF-8/],
  ]) {
    fixture.writePersonalFile('a.yaml', content)
    assert.equal(await expandWithHook(plugin, '#a #b'), 'A B')
    assert.match(plugin.warnings.join(), expectedMessage)
    assert.match(plugin.warnings.join(), /last valid version/)
    assert.equal(await expandWithHook(await fixture.createPlugin(), '#a #b'), '#a B')
  }
  fixture.writePersonalFile('a.yaml', createLibraryYaml({ a: 'mended' }))
  assert.equal(await expandWithHook(plugin, '#a'), 'mended')
  assert.deepEqual(plugin.warnings, [])
})

test('an oversized file, a FIFO and unresolvable symlinks are rejected without being read', async () => {
  const fixture = enterFixture()
  truncateSync(fixture.writePersonalFile('a.yaml', ''), 16 * 1024 * 1024 + 1)
  execFileSync('mkfifo', [join(fixture.home, 'steno/b.yaml')])
  symlinkSync('nowhere', join(fixture.home, 'steno/c.yaml'))
  symlinkSync('d.yaml', join(fixture.home, 'steno/d.yaml'))
  const { warnings } = await fixture.createPlugin()
  assert.match(
    warnings.join('\n'),
    /a.yaml: .*16 MiB.*\n.*b.yaml: This path is not a regular file.*\n.*c.yaml: This link points to.*\n.*d.yaml: .*links form a loop \(ELOOP/,
  )
})

test('a project file or directory that resolves outside the project is read only if it is listed', async () => {
  const fixture = enterFixture()
  const outsideFile = writeFixtureFile(join(fixture.base, 'private/secret.yaml'), formatLibraryWithBody('secret'))
  fixture.writeProjectFile('own.yaml', '')
  symlinkSync(outsideFile, join(fixture.project, '.dsh/steno/link.yaml'))
  symlinkSync(
    writeFixtureFile(join(fixture.project, 'docs/inside.yaml'), formatLibraryWithBody('inside')),
    join(fixture.project, '.dsh/steno/ok.yaml'),
  )
  mkdirSync(join(fixture.project, 'sub/.dsh'), { recursive: true })
  symlinkSync(join(fixture.base, 'private'), join(fixture.project, 'sub/.dsh/steno'))
  const plugin = await fixture.createPlugin({}, join(fixture.project, 'sub'))
  assert.deepEqual(listBodies(plugin), ['inside'])
  assert.equal(plugin.warnings.filter((line) => /outside the project.*list it in "libraries"/.test(line)).length, 2)
  assert.deepEqual(listBodies(await fixture.createPlugin({ libraries: ['.dsh/steno/link.yaml'] })), ['secret'])
})

test('built-in placeholders expand to the current time, project and branch', async (t) => {
  const fixture = enterFixture()
  t.mock.timers.enable({ apis: ['Date'], now: new Date(2030, 2, 4, 5, 6) })
  fixture.writePersonalFile(
    'x.yaml',
    createLibraryYaml({ x: '{{now.date}} {{now.time}} {{project.name}} {{project.path}}', b: '{{git.branch:none}}' }),
  )
  const plugin = await fixture.createPlugin()
  assert.equal(await expandWithHook(plugin, '#x #b'), `2030-03-04 05:06 project ${fixture.project} trunk`)
  writeFixtureFile(join(fixture.project, '.git/HEAD'), `${'abc123'.repeat(6)}abcd\n`)
  assert.equal(await expandWithHook(plugin, '#b'), 'abc123a')
  writeFixtureFile(join(fixture.project, '.git/worktrees/w/HEAD'), 'ref: refs/heads/功能/x\n')
  writeFixtureFile(join(fixture.base, 'w/.git'), 'gitdir: ../project/.git/worktrees/w\n')
  assert.equal(await expandWithHook(await fixture.createPlugin({}, join(fixture.base, 'w')), '#b'), '功能/x')
  assert.equal(await expandWithHook(await fixture.createPlugin({}, fixture.home), '#b'), 'none')
})

test("an invalid file with a deleted file's name does not restore the deleted snippets", async () => {
  const fixture = enterFixture()
  const file = fixture.writePersonalFile('a.yaml', createLibraryYaml({ a: 'A' }))
  const plugin = await fixture.createPlugin()
  rmSync(file)
  assert.equal(await expandWithHook(plugin, '#a'), '#a')
  writeFixtureFile(file, 'entries: [')
  assert.equal(await expandWithHook(plugin, '#a'), '#a')
})

test('deleting settings.json restores the defaults, even if an invalid file replaces it', () => {
  const fixture = enterFixture()
  const file = fixture.writePersonalFile('settings.json', '{ "maxDepth": 3 }')
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  const getMaxDepth = () => runtime.openWorkspace(fixture.project).config.maxDepth
  assert.equal(getMaxDepth(), 3)
  rmSync(file)
  assert.equal(getMaxDepth(), 8)
  writeFixtureFile(file, '{')
  assert.equal(getMaxDepth(), 8)
})
