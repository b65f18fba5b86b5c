import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { setUpDshFixture, testHost, needsDsh } from '../../support/dsh.ts'
import {
  readUtf8File,
  REPOSITORY_ROOT,
  createTempDirectory,
  writeFixtureFile,
  createLibraryYaml,
} from '../../support/fixture.ts'
import { runDshPluginCommand, runNpm } from '../../support/host.ts'
import { getRequestTexts } from '../../support/model.ts'

/** Copies the working tree into a new git repository, without node_modules, and returns its path. */
function createSourceRepository() {
  const directory = createTempDirectory()
  const excludedNames = ['.git', '.cache', 'node_modules', 'test']
  for (const name of readdirSync(REPOSITORY_ROOT)) {
    if (!excludedNames.includes(name)) cpSync(join(REPOSITORY_ROOT, name), join(directory, name), { recursive: true })
  }
  const runGit = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], { cwd: directory })
  runGit('init', '-q')
  runGit('add', '.')
  runGit('commit', '-qm', 'Add everything')
  return directory
}

const createGitUrl = () => `git+${pathToFileURL(createSourceRepository()).href}`

// Every other dsh test runs on the tarball.
for (const [source, createPackageSpec] of [
  ['a git URL', createGitUrl],
  ['a directory', () => `file:${createSourceRepository()}`],
  ['a linked clone that has no node_modules', createSourceRepository],
]) {
  test(`installed from ${source}, a typed tag reaches the model expanded`, needsDsh, async (t) => {
    const fixture = await setUpDshFixture(t, { installed: false })
    runDshPluginCommand(testHost, fixture.home, 'headless', 'add', createPackageSpec())
    fixture.writePersonalFile('core.yaml', createLibraryYaml({ review: 'Review it.' }))
    assert.deepEqual(await fixture.runHeadless('check this #review'), { status: 0, stdout: 'Done.\n', stderr: '' })
    assert.equal(getRequestTexts(fixture.model.last)[0], 'check this Review it.')
  })
}

test('Steno has no runtime dependencies, because dsh would hoist them over its own copies', () => {
  const manifest = JSON.parse(readUtf8File(join(REPOSITORY_ROOT, 'package.json')))
  const requiredPeers = Object.keys(manifest.peerDependencies).filter(
    (name) => !manifest.peerDependenciesMeta[name]?.optional,
  )
  const installedPackages = [
    ...Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
    ...requiredPeers,
  ]
  assert.deepEqual(installedPackages, [], 'Put these in devDependencies. The bundler copies them into dist/.')
})

test('the bundles run without node_modules and include the licences of their dependencies', () => {
  const directory = createSourceRepository()
  const env = { DSH_HOME: createTempDirectory() }
  const runNode = (...args) => execFileSync(process.execPath, args, { cwd: directory, env, encoding: 'utf8' })
  runNode('dist/cli.cjs', 'add', '专注', 'Focus.')
  assert.match(runNode('dist/cli.cjs', 'search', 'zhuanzhu'), /#专注/)
  assert.equal(runNode('-e', "import('./dist/index.js').then(({ name }) => console.log(name))"), 'dsh-steno\n')
  const licenseText = readUtf8File(join(directory, 'dist/THIRD-PARTY-LICENSES.txt'))
  for (const name of ['js-yaml', 'pinyin-pro', '@deepseek-ai/cosmokit'])
    assert.ok(licenseText.includes(`== ${name} `), name)
})

test(
  "a plugin with js-yaml 4 as a peer dependency resolves dsh's copy when Steno is installed",
  needsDsh,
  async (t) => {
    const fixture = await setUpDshFixture(t, { installed: false })
    const directory = createTempDirectory()
    const manifest = {
      name: 'neighbour',
      version: '1.0.0',
      type: 'module',
      main: 'index.js',
      peerDependencies: { 'js-yaml': '^4.1.0' },
      dsh: { bundle: { patch: './cordis.patch.yml' } },
    }
    writeFixtureFile(join(directory, 'package.json'), JSON.stringify(manifest))
    writeFixtureFile(
      join(directory, 'cordis.patch.yml'),
      JSON.stringify([{ insert: [{ id: 'neighbour', name: 'neighbour' }] }]),
    )
    const resultFile = join(fixture.base, 'seen')
    writeFixtureFile(
      join(directory, 'index.js'),
      `import { writeFileSync } from 'node:fs'
    import yaml from 'js-yaml'
    export const apply = () => writeFileSync(${JSON.stringify(resultFile)}, typeof yaml.Type)`,
    )
    runDshPluginCommand(testHost, fixture.home, 'headless', 'add', testHost.tarball)
    const installedPackages = readdirSync(join(fixture.home, 'profiles/headless/node_modules')).filter(
      (name) => name[0] !== '.',
    )
    runDshPluginCommand(testHost, fixture.home, 'headless', 'add', `file:${directory}`)
    fixture.writePersonalFile('core.yaml', createLibraryYaml({ review: 'Review {{what}}.' }))
    fixture.writePluginConfig({ variables: { what: 'it' } })
    assert.deepEqual(await fixture.runHeadless('#review'), { status: 0, stdout: 'Done.\n', stderr: '' })
    assert.deepEqual(
      [readUtf8File(resultFile), getRequestTexts(fixture.model.last)[0], installedPackages],
      ['function', 'Review it.', ['dsh-steno']],
    )
  },
)

test('the CLI installs globally from a git URL and finds its starter library', { timeout: 180_000 }, () => {
  const prefix = createTempDirectory()
  runNpm(['install', '-g', '--prefix', prefix, '--loglevel=error', createGitUrl()], prefix)
  const env = { PATH: process.env.PATH, DSH_HOME: createTempDirectory() }
  const runCli = (...args) =>
    execFileSync(join(prefix, 'bin', 'dsh-steno'), args, { cwd: prefix, env, encoding: 'utf8' })
  runCli('init')
  assert.match(runCli('expand', 'check this #review'), /^check this Review: the code/)
})
