import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, symlinkSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { parsePackAddress } from '../../../src/formats/packs/address.ts'
import { updateLockEntries } from '../../../src/formats/packs/lock.ts'
import { getPackLockFile, PackStore } from '../../../src/store/packs/packs.ts'
import { CLI_PATH, readUtf8File, createTempDirectory, createFixture, writeFixtureFile } from '../../support/fixture.ts'
import { startGitServer, createPackRepository } from '../../support/git-server.ts'
import { waitUntil } from '../../support/wait-until.ts'

// The user's git settings must not redirect a fetch to another server.
for (const name of Object.keys(process.env)) if (/^GIT_|_proxy$|ASKPASS/i.test(name)) delete process.env[name]
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: writeFixtureFile(join(createTempDirectory(), 'config'), ''),
  GIT_CONFIG_NOSYSTEM: '1',
})

function createPackStoreFixture() {
  const fixture = createFixture()
  const packs = new PackStore(fixture.home)
  const settingsFile = join(fixture.project, '.dsh/steno/settings.json')
  const fetchTestPack = (source: string, commit?: string, options = {}) =>
    packs.fetch(settingsFile, parsePackAddress(source)!, commit ? { commit } : undefined, options)
  const writeLockEntry = (source: string, lockEntry) =>
    writeFixtureFile(getPackLockFile(settingsFile), updateLockEntries(undefined, '', [[source, lockEntry]])!)
  return { ...fixture, packs, settingsFile, fetchTestPack, writeLockEntry }
}

test('the default branch, branches, tags, commits and browser addresses are fetched', async (t) => {
  const { base, fetchTestPack, writeLockEntry, packs, settingsFile } = createPackStoreFixture()
  const repo = createPackRepository(base, 'o/r', { 'a.md': '1', 'p/提示.md': 'one' })
  repo.git('tag', '-a', 'v1', '-m', 'One')
  const secondCommit = repo.commit({ 'a.md': '2' })
  repo.git('branch', 'fix/x')
  const thirdCommit = repo.commit({ 'a.md': '3' })
  const { url } = await startGitServer(t, base)
  for (const [fragment, commit, expectedText] of [
    ['', thirdCommit, '3'],
    ['#v1', repo.initialCommit, '1'],
    ['#fix/x', secondCommit, '2'],
  ]) {
    const checkout = await fetchTestPack(`${url}/o/r.git${fragment}`)
    assert.deepEqual([checkout.lockEntry, readUtf8File(join(checkout.directory, 'a.md'))], [{ commit }, expectedText])
  }
  assert.equal((await fetchTestPack(`${repo.path}#${secondCommit}`)).lockEntry.commit, secondCommit)
  assert.equal(
    (await fetchTestPack(`../o/r.git#${repo.initialCommit.slice(0, 8)}`)).lockEntry.commit,
    repo.initialCommit,
  )
  const browserUrl = `${url}/o/r/tree/fix/x/p`
  const checkout = await fetchTestPack(browserUrl)
  writeLockEntry(browserUrl, checkout.lockEntry)
  assert.deepEqual(readdirSync(packs.locate(settingsFile, browserUrl).directory!), ['提示.md'])
  await assert.rejects(fetchTestPack(`${repo.path}#v9`), /no branch or tag "v9"/)
  await assert.rejects(fetchTestPack(`${repo.path}#:a.md`), /no directory "a.md"/)
  await assert.rejects(fetchTestPack(repo.path, 'a'.repeat(40)), /no commit aaaa/)
  const sha256Repository = createPackRepository(base, 'long', { 'a.md': '1' }, ['--object-format=sha256'])
  assert.equal((await fetchTestPack(sha256Repository.path)).lockEntry.commit, sha256Repository.initialCommit)
})

test('a non-tip commit is fetched from a server that rejects fetches by hash', async (t) => {
  const { base, fetchTestPack } = createPackStoreFixture()
  const repo = createPackRepository(base, 'x', { 'a.md': '1' })
  repo.commit({ 'a.md': '2' })
  const server = await startGitServer(t, base)
  server.usesProtocolV0 = true
  assert.equal(
    readUtf8File(join((await fetchTestPack(`${server.url}/x.git`, repo.initialCommit)).directory, 'a.md')),
    '1',
  )
})

test('a checkout has the committed bytes of regular files, and no symlinks or submodules', async () => {
  const { base, fetchTestPack } = createPackStoreFixture()
  const repo = createPackRepository(base, 'x', { 'a.md': '$Id$\n', '.gitattributes': '* ident eol=crlf\n' })
  symlinkSync('a.md', join(repo.path, 'link.md'))
  createPackRepository(repo.path, 'sub')
  repo.commit({})
  const { directory, skippedPaths } = await fetchTestPack(repo.path)
  assert.deepEqual(
    [readdirSync(directory), skippedPaths],
    [
      ['.gitattributes', 'a.md'],
      ['link.md', 'sub.git'],
    ],
  )
  assert.equal(readUtf8File(join(directory, 'a.md')), '$Id$\n')
})

test('a pack over the size limit is rejected', async () => {
  const { base, fetchTestPack } = createPackStoreFixture()
  const fileContent = 'x'.repeat(1024 * 1024)
  const repo = createPackRepository(
    base,
    'x',
    Object.fromEntries(Array.from({ length: 65 }, (_, index) => [`${index}.md`, fileContent])),
  )
  await assert.rejects(fetchTestPack(repo.path), /over a limit/)
})

test('a fetch that times out, disconnects or requires a password leaves no files, and concurrent retries succeed', async (t) => {
  const { base, home, fetchTestPack } = createPackStoreFixture()
  createPackRepository(base, 'x', { 'a.md': '1' })
  const server = await startGitServer(t, base)
  const source = `${server.url}/x.git`
  server.faults.x = 'stall'
  await assert.rejects(fetchTestPack(source, undefined, { stallSeconds: 2 }), /timed out after 2 s/)
  await waitUntil(() => server.closedCount === server.stalledCount)
  server.faults.x = 'die'
  await assert.rejects(fetchTestPack(source), /Git could not fetch/)
  server.faults.x = 'login'
  await assert.rejects(fetchTestPack(source), /terminal prompts disabled/)
  assert.deepEqual(readdirSync(join(home, 'steno/state/packs'), { recursive: true }), ['scratch'])
  server.faults.x = undefined
  const [firstCheckout, secondCheckout] = await Promise.all([fetchTestPack(source), fetchTestPack(source)])
  assert.deepEqual(
    [firstCheckout.directory, readUtf8File(join(firstCheckout.directory, 'a.md'))],
    [secondCheckout.directory, '1'],
  )
})

test('prune removes old checkouts unless a lock file references them', async () => {
  const { base, fetchTestPack, writeLockEntry, packs } = createPackStoreFixture()
  const repo = createPackRepository(base, 'x', { 'a.md': '1' })
  const { directory } = await fetchTestPack(repo.path)
  writeLockEntry(repo.path, { commit: repo.initialCommit })
  utimesSync(directory, 0, 0)
  const unusedCheckouts = [1, 2, 3, 4, 5, 6, 7].map((day) => {
    const path = dirname(writeFixtureFile(join(directory, '..', String(day).repeat(40), 'a.md'), ''))
    utimesSync(path, new Date(), new Date(Date.now() - (day === 1 ? 40 : day) * 86_400_000))
    return path
  })
  packs.checkouts.prune()
  assert.deepEqual([directory, ...unusedCheckouts].map(existsSync), [true, false, true, true, true, true, true, false])
})

test("a lock file cannot resolve to another pack's checkout or to a file outside the project", async () => {
  const { base, fetchTestPack, writeLockEntry, packs, settingsFile } = createPackStoreFixture()
  const repo = createPackRepository(base, 'x', { 'a.md': '1' })
  await fetchTestPack(repo.path)
  writeLockEntry('other.git', { commit: repo.initialCommit })
  assert.deepEqual(packs.locate(settingsFile, 'other.git'), { commit: repo.initialCommit, diagnostics: [] })
  const linkedSettingsFile = writeFixtureFile(join(base, 'clone/.dsh/steno/settings.json'), '{}')
  symlinkSync(getPackLockFile(settingsFile), getPackLockFile(linkedSettingsFile))
  assert.equal(packs.locate(linkedSettingsFile, 'other.git').diagnostics[0].message.code, 'lock.link')
})

test(
  'a fetch that cannot write names the state directory, and not the network',
  { skip: process.platform === 'win32' },
  () => {
    const { base, home, project } = createFixture()
    const repository = join(base, 'team.git')
    writeFixtureFile(join(repository, 'large.md'), randomBytes(100_000).toString('hex'))
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add a snippet']])
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
        cwd: repository,
        stdio: 'pipe',
      })
    // A file size limit fails writes as a full disk does.
    const { stderr } = spawnSync(
      'sh',
      ['-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, CLI_PATH, 'use', repository],
      {
        cwd: project,
        encoding: 'utf8',
        env: { PATH: process.env.PATH, HOME: base, DSH_HOME: home },
      },
    )
    assert.match(stderr, /steno.state.packs: The pack could not be stored \(EFBIG\)/)
  },
)
