import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { ImportRecordStore } from '../../../src/store/state/imports.ts'
import { SessionStore } from '../../../src/store/state/sessions.ts'
import { takeStateNotices } from '../../../src/store/state/state-file.ts'
import { createFixture, readUtf8File, REPOSITORY_ROOT } from '../../support/fixture.ts'

test('eight processes that pin at once store eight pins', async () => {
  const { home, project } = createFixture()
  const tags = 'a b c d e f g h'.split(' ')
  const toUrl = (path: string) => JSON.stringify(pathToFileURL(join(REPOSITORY_ROOT, 'src', path)).href)
  // Each process waits inside its update, so that updates without a lock would overlap.
  const script = `
    const { SessionStore } = await import(${toUrl('store/state/sessions.ts')})
    const [home, name] = process.argv.slice(1)
    await new SessionStore(home).update('one', ({ pins }) => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100)
      return { pins: [...pins, { kind: 'snippet', name, text: name }] }
    })`
  await Promise.all(
    tags.map((tag) =>
      promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, home, tag], { cwd: project }),
    ),
  )
  assert.deepEqual(
    new SessionStore(home)
      .read('one')
      .pins.map(({ name }) => name)
      .toSorted(),
    tags,
  )
})

test('an invalid row of the trust file is reported, and a save keeps the others and a copy', () => {
  const { runCli, writePersonalFile, writeProjectFile, project, base } = createFixture()
  writeProjectFile('a.md', 'A')
  const projects = [{ root: join(base, 'valid') }, { root: project, folder: 5 }, null]
  const text = `\ufeff${JSON.stringify({ projects, future: 1 })}`
  const file = writePersonalFile('state/trust/projects.json', text)
  const { stdout, stderr } = runCli(['trust', '--list'])
  assert.equal(stdout, `${join(base, 'valid')}\n`)
  assert.match(stderr, /projects\.json has invalid records, which are skipped: projects\[1\], projects\[2\]\./)
  runCli(['trust'])
  assert.deepEqual(runCli(['trust', '--list']), {
    status: 0,
    stdout: `${join(base, 'valid')}\n${project}\n`,
    stderr: '',
  })
  assert.equal(JSON.parse(readUtf8File(file)).future, 1)
  assert.equal(readUtf8File(`${file}.invalid`), text)
})

test('an invalid pin, switch or import record costs only itself', () => {
  const { home, writePersonalFile } = createFixture()
  const pin = { kind: 'rule', name: 'a', text: 'a' }
  const session = { paused: 'yes', muted: true, pins: [{ kind: 'other' }, pin], tasks: { a: 'on', b: 7 } }
  writePersonalFile('state/sessions/one.json', JSON.stringify(session))
  const { paused, muted, pins, tasks } = new SessionStore(home).read('one')
  assert.deepEqual({ paused, muted, pins, tasks }, { paused: false, muted: true, pins: [pin], tasks: { a: 'on' } })
  const record = { tag: 'a', tool: 'codex', source: 's', key: 'k', hashes: [] }
  writePersonalFile('state/imports/imports.json', JSON.stringify({ libraries: { x: [{ tag: 1 }, record], y: 3 } }))
  assert.deepEqual(new ImportRecordStore(home).listForLibrary('x'), [record])
  assert.deepEqual(
    takeStateNotices(home).map(({ params }) => params.paths),
    [
      ['paused', 'pins[0]', 'tasks.b'],
      ['libraries.x[0]', 'libraries.y'],
    ],
  )
})

test('a state file that is not JSON is copied before it is replaced', async () => {
  const { home, writePersonalFile } = createFixture()
  const file = writePersonalFile('state/sessions/one.json', '{"pins": [')
  await new SessionStore(home).update('one', () => ({ muted: true }))
  assert.deepEqual([readUtf8File(`${file}.invalid`), takeStateNotices(home)[0].code], ['{"pins": [', 'state.not-json'])
})
