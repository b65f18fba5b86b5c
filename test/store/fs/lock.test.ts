import assert from 'node:assert/strict'
import { fork, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { createHolderName } from '../../../src/store/fs/lock-holder.ts'
import { withLocks } from '../../../src/store/fs/lock.ts'
import {
  readUtf8File,
  REPOSITORY_ROOT,
  createTempDirectory,
  createFixture,
  writeFixtureFile,
} from '../../support/fixture.ts'

const createHolderNameForPid = (pid) => createHolderName().replace(String(process.pid), String(pid))
const deadPid = spawnSync(process.execPath, ['-e', '']).pid

/** Without `holderName`, this is the lock of a process that crashed before it registered as the holder. */
function writeLockDirectory(lockDirectory, ageSeconds, holderName?) {
  mkdirSync(lockDirectory, { recursive: true })
  if (holderName) writeFixtureFile(join(lockDirectory, holderName), '')
  const time = new Date(Date.now() - ageSeconds * 1000)
  utimesSync(lockDirectory, time, time)
}

function createLockPaths() {
  const directory = createTempDirectory()
  return { file: join(directory, 'x'), lockDirectory: join(directory, '.x.steno-lock') }
}

// LOCK_ROUNDS=834 LOCK_SAVERS=12 makes this a run of 10,008 saves.
test('concurrent saves take over the locks of a crashed process without losing an update', async (t) => {
  const fixture = createFixture()
  const homes = [fixture.home, `${fixture.home}2`]
  const workers = Array.from({ length: Number(process.env.LOCK_SAVERS ?? 4) }, (_, index) =>
    fork(join(REPOSITORY_ROOT, 'test/support/saver.ts'), [homes[index % 2], fixture.project]),
  )
  t.after(() => workers.forEach((worker) => worker.kill()))
  const waitForReplies = () => Promise.all(workers.map(async (worker) => (await once(worker, 'message'))[0]))
  await waitForReplies()
  for (let round = 0; round < Number(process.env.LOCK_ROUNDS ?? 20); round++) {
    const file = fixture.writeProjectFile('core.yaml', 'entries:\n')
    const historyLocks = homes.map((home) => join(home, 'steno/state/.history.steno-lock'))
    for (const lockDirectory of [join(dirname(file), '.core.yaml.steno-lock'), ...historyLocks])
      writeLockDirectory(lockDirectory, 10, round % 2 ? createHolderNameForPid(deadPid) : undefined)
    const tags = workers.map((_, index) => `r${round}s${index}`)
    for (const [index, worker] of workers.entries()) worker.send(tags[index])
    assert.deepEqual(
      await waitForReplies(),
      workers.map(() => ({ exitCode: 0, diagnostics: [] })),
    )
    assert.deepEqual(new Set(readUtf8File(file).match(/r\d+s\d+/g)), new Set(tags))
    assert.deepEqual(readdirSync(dirname(file)), ['core.yaml'])
  }
})

for (const [name, ageSeconds, holderName] of [
  ['a running process with a late heartbeat', 8, createHolderNameForPid(process.ppid)],
  ['another machine', 0, `${createHolderNameForPid(deadPid)}_other`],
]) {
  test(`a save waits for a lock held by ${name}`, async () => {
    const { file, lockDirectory } = createLockPaths()
    writeLockDirectory(lockDirectory, ageSeconds, holderName)
    const pendingSave = withLocks([file], () => writeFixtureFile(file, 'saved'))
    await sleep(200)
    assert.deepEqual([existsSync(file), readdirSync(lockDirectory)], [false, [holderName]])
    // The lock expires even if its process ID is still in use.
    writeLockDirectory(lockDirectory, 3600)
    await pendingSave
    assert.deepEqual(readdirSync(dirname(file)), ['x'])
  })
}

test('a path that is listed twice is locked once, and released', async () => {
  const { file, lockDirectory } = createLockPaths()
  await withLocks([file, file], () => assert.equal(readdirSync(lockDirectory).length, 1))
  assert.equal(existsSync(lockDirectory), false)
})

test('acquiring a lock in a missing directory fails immediately with ENOENT', async () => {
  await assert.rejects(
    withLocks([join(createTempDirectory(), 'missing/x')], () => {}),
    /ENOENT/,
  )
})
