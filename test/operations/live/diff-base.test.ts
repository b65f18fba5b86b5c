import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createDiffFixture } from '../../support/diff.ts'
import { createLibraryFromEntries } from '../../support/live-values.ts'

/** Creates a repository in which `main` has one commit, and `origin/main` is one commit ahead. */
function createCloneFixture() {
  const fixture = createDiffFixture()
  const { commitFiles, runGit } = fixture
  commitFiles({ 'first.ts': 'a\n' })
  commitFiles({ 'teammate.ts': 'a\n' })
  runGit('update-ref', 'refs/remotes/origin/main', 'HEAD')
  runGit('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/main')
  runGit('reset', '--quiet', '--hard', 'HEAD~')
  function createBranch(name, startPoint, file?) {
    runGit('checkout', '--quiet', '--no-track', '-b', name, startPoint)
    if (file) commitFiles({ [file]: 'a\n' })
  }
  async function getBaseAndFiles(message = '#branch') {
    const { heading, files } = await fixture.sendMessage(message)
    return [/merge base with (.*): /.exec(heading)?.[1], ...files.map((line) => line.split(' ')[1])]
  }
  return { ...fixture, createBranch, getBaseAndFiles }
}

test('a stale local main does not add the work of others', async () => {
  const { createBranch, getBaseAndFiles } = createCloneFixture()
  createBranch('feature', 'origin/main', 'mine.ts')
  assert.deepEqual(await getBaseAndFiles(), ['origin/main', 'mine.ts'])
})

test('a local main that is ahead of the remote is the nearer base', async () => {
  const { runGit, commitFiles, createBranch, getBaseAndFiles } = createCloneFixture()
  runGit('merge', '--quiet', 'origin/main')
  commitFiles({ 'unpushed.ts': 'a\n' })
  assert.deepEqual(await getBaseAndFiles(), ['origin/main', 'unpushed.ts'])
  createBranch('feature', 'main', 'mine.ts')
  assert.deepEqual(await getBaseAndFiles(), ['main', 'mine.ts'])
})

for (const name of ['develop', 'release/2.1']) {
  test(`a branch created from ${name} uses it as the base, even after both diverge`, async () => {
    const { runGit, commitFiles, createBranch, getBaseAndFiles } = createCloneFixture()
    createBranch(name, 'origin/main', 'theirs.ts')
    createBranch('feature', name, 'mine.ts')
    runGit('update-ref', 'refs/remotes/origin/feature', 'HEAD')
    runGit('checkout', '--quiet', name)
    commitFiles({ 'later.ts': 'a\n' })
    runGit('checkout', '--quiet', 'feature')
    assert.deepEqual(await getBaseAndFiles(), [name, 'mine.ts'])
  })
}

test('a long-lived branch is compared with the default one, and not with its own remote copy', async () => {
  const { runGit, createBranch, getBaseAndFiles } = createCloneFixture()
  createBranch('develop', 'origin/main', 'next.ts')
  runGit('update-ref', 'refs/remotes/origin/develop', 'HEAD')
  assert.deepEqual(await getBaseAndFiles(), ['origin/main', 'next.ts'])
})

test('a new branch with no commit has an empty diff', async () => {
  const { createBranch, sendMessage } = createCloneFixture()
  createBranch('develop', 'origin/main', 'theirs.ts')
  createBranch('feature', 'develop')
  assert.equal((await sendMessage('<#branch>')).text, '<>')
})

test("the remote's default branch counts whatever its name, also for a detached HEAD", async () => {
  const { runGit, commitFiles, createBranch, getBaseAndFiles } = createCloneFixture()
  createBranch('mainline', 'origin/main', 'theirs.ts')
  runGit('update-ref', 'refs/remotes/origin/mainline', 'HEAD')
  runGit('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/mainline')
  runGit('checkout', '--quiet', '--detach')
  commitFiles({ 'mine.ts': 'a\n' })
  assert.deepEqual(await getBaseAndFiles(), ['origin/mainline', 'mine.ts'])
})

test('an explicit base may be a branch with a stale local copy, a commit, or a placeholder', async () => {
  const { writePersonalFile, writeFiles, createBranch, getBaseAndFiles } = createCloneFixture()
  createBranch('feature', 'origin/main', 'mine.ts')
  writeFiles({ 'draft.ts': 'a\n' })
  writePersonalFile(
    'more.yaml',
    createLibraryFromEntries({ tag: 'since', vars: { x: { diff: 'branch', base: '{{ref}}' } }, body: '{{x}}' }),
  )
  assert.deepEqual(await getBaseAndFiles('#branch(base=main)'), ['origin/main', 'mine.ts'])
  assert.deepEqual(await getBaseAndFiles('#since HEAD~2'), ['HEAD~2', 'mine.ts', 'teammate.ts'])
  assert.deepEqual(await getBaseAndFiles('#worktree(base=main)'), ['origin/main', 'mine.ts', 'draft.ts'])
})

test('an unknown base is reported, and is never parsed as an option', async () => {
  const { sendMessage } = createCloneFixture()
  for (const base of ['nowhere', '--all']) {
    const { text, warnings } = await sendMessage(`#branch(base=${base})`)
    assert.match(text, /^\[Left out: /)
    assert.match(warnings.join(), new RegExp(`The base "${base}" is not a branch or commit of this repository\\.$`))
  }
  for (const [base, expectedName] of [
    ['Main', 'main'],
    ['mian', 'main'],
    ['orgin/main', 'origin/main'],
  ])
    assert.match(
      (await sendMessage(`#branch(base=${base})`)).warnings.join(),
      new RegExp(`Did you mean "${expectedName}"`),
    )
})

test('a branch that already has the commits of the current one is not its base', async () => {
  const { createBranch, getBaseAndFiles, runGit } = createCloneFixture()
  createBranch('feature', 'origin/main', 'mine.ts')
  runGit('branch', 'staging')
  runGit('branch', 'release/1.0')
  assert.deepEqual(await getBaseAndFiles(), ['origin/main', 'mine.ts'])
})
