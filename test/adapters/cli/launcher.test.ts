import assert from 'node:assert/strict'
import { chmodSync, chownSync, globSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { CLI_PATH, createFixture, createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'

const needsPosix = { skip: process.platform === 'win32' }

function createLauncherFixture() {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ greet: 'Hello.' }))
  const stateDirectory = join(fixture.home, 'steno/state')
  mkdirSync(stateDirectory, { mode: 0o700 })
  const cacheDirectory = join(stateDirectory, 'compile-cache')
  return {
    ...fixture,
    stateDirectory,
    cacheDirectory,
    listCacheFiles: () => globSync(join(cacheDirectory, '*/*')),
    assertExpansion: (env = {}) =>
      assert.deepEqual(fixture.runCli(['expand', '#greet'], { env }), { status: 0, stdout: 'Hello.\n', stderr: '' }),
  }
}

test('the second run uses the compile cache in the state directory, and the project is unchanged', () => {
  const fixture = createLauncherFixture()
  fixture.assertExpansion()
  assert.equal(fixture.listCacheFiles().length, 1)
  const { stderr } = fixture.runCli(['--version'], { env: { NODE_DEBUG_NATIVE: 'COMPILE_CACHE' } })
  assert.match(stderr, /cli-main\.cjs was accepted/)
  assert.deepEqual(readdirSync(fixture.project), ['.git'])
})

test('a truncated cache file is replaced', () => {
  const fixture = createLauncherFixture()
  fixture.assertExpansion()
  const [file] = fixture.listCacheFiles()
  writeFixtureFile(file, 'x')
  fixture.assertExpansion()
  assert.ok(statSync(file).size > 1)
})

test('the CLI runs if the cache directory cannot be created', () => {
  const fixture = createLauncherFixture()
  writeFixtureFile(fixture.cacheDirectory, 'a file')
  fixture.assertExpansion()
})

test('the launcher creates no state directory', () => {
  const fixture = createLauncherFixture()
  rmSync(fixture.stateDirectory, { recursive: true })
  assert.equal(fixture.runCli(['--version']).status, 0)
  assert.deepEqual(readdirSync(join(fixture.home, 'steno')), ['core.yaml'])
})

for (const mode of [0o770, 0o707])
  test(`a state directory with mode ${mode.toString(8)} gets no cache`, needsPosix, () => {
    const fixture = createLauncherFixture()
    chmodSync(fixture.stateDirectory, mode)
    fixture.assertExpansion()
    assert.deepEqual(fixture.listCacheFiles(), [])
  })

test("another user's state directory gets no cache", { skip: process.getuid?.() !== 0 }, () => {
  const fixture = createLauncherFixture()
  chownSync(fixture.stateDirectory, 12_345, 12_345)
  fixture.assertExpansion()
  assert.deepEqual(fixture.listCacheFiles(), [])
})

test('the launcher, which is never cached, is under 5 KB', () => {
  assert.ok(statSync(CLI_PATH).size < 5000)
})

test('an expansion loads no lazy library and no slow built-in module', () => {
  const fixture = createLauncherFixture()
  const listFile = join(fixture.base, 'modules.txt')
  const probeFile = writeFixtureFile(
    join(fixture.base, 'probe.cjs'),
    `process.on('exit', () => {
      const names = [...process.moduleLoadList, ...Object.keys(require.cache)]
      require('node:fs').writeFileSync(${JSON.stringify(listFile)}, names.join('\\n'))
    })`,
  )
  fixture.assertExpansion({ NODE_OPTIONS: `--require ${JSON.stringify(probeFile)}` })
  const moduleNames = readUtf8File(listFile)
  assert.match(moduleNames, /^NativeModule os$/m)
  assert.match(moduleNames, /cli-main\.cjs$/m)
  assert.deepEqual(moduleNames.match(/^NativeModule (?:crypto|child_process|readline)$|dist.lazy.*/gm), null)
})
