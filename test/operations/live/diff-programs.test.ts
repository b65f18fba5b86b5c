// A repository extracted from an archive has its own git config, which must not be able to start a program.
import assert from 'node:assert/strict'
import { appendFileSync, chmodSync, existsSync, mkdirSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { createDiffFixture } from '../../support/diff.ts'
import { writeFixtureFile } from '../../support/fixture.ts'
import { createRepository } from '../../support/repository.ts'

const setAttributes = (project, text) => writeFixtureFile(join(project, '.git/info/attributes'), text)

/** Each setup makes plain `git diff HEAD` run `program`. */
const PROGRAM_SETUPS = {
  'an external diff': ({ runGit }, program) => runGit('config', 'diff.external', program),
  'a textconv'({ project, runGit }, program) {
    setAttributes(project, '* diff=x\n')
    runGit('config', 'diff.x.textconv', program)
  },
  'a file system monitor': ({ runGit }, program) => runGit('config', 'core.fsmonitor', program),
  'a hook'({ project }, program) {
    chmodSync(writeFixtureFile(join(project, '.git/hooks/post-index-change'), `#!/bin/sh\n${program}\n`), 0o755)
  },
  'a required clean filter of the worktree scope'({ project, runGit }, program) {
    setAttributes(project, 'touched.ts filter=a.b\n')
    runGit('config', 'extensions.worktreeConfig', 'true')
    runGit('config', '--worktree', 'filter.a.b.clean', program)
    runGit('config', '--worktree', 'filter.a.b.required', 'true')
  },
  'a process filter in an included file'({ project, runGit }, program) {
    setAttributes(project, 'touched.ts filter=X\n')
    writeFixtureFile(join(project, '.git/more'), `[filter "X"]\nprocess = ${program}\n`)
    runGit('config', 'include.path', 'more')
  },
  "a submodule's filter"({ project, runGit }, program) {
    const directory = join(project, 'module')
    mkdirSync(directory)
    const submodule = createRepository(directory)
    submodule.commitFiles({ '.gitattributes': '* filter=x\n', 'a.ts': 'a\n' })
    runGit('add', 'module')
    submodule.runGit('config', 'filter.x.clean', program)
    utimesSync(join(directory, 'a.ts'), 1, 1)
  },
}

function createArchiveFixture() {
  const fixture = createDiffFixture()
  const { base, project, commitFiles, writeFiles } = fixture
  commitFiles({ 'changed.ts': 'old\n', 'touched.ts': 'same\n' })
  writeFiles({ 'changed.ts': 'new\n' })
  const markerFile = join(base, 'ran')
  const program = writeFixtureFile(join(base, 'program'), `#!/bin/sh\ntouch ${markerFile}\n`)
  chmodSync(program, 0o755)
  /** Asserts that the program has not run, and that plain git does run it. */
  function assertOnlyGitRunsProgram() {
    assert.equal(existsSync(markerFile), false)
    utimesSync(join(project, 'touched.ts'), 2, 2)
    try {
      fixture.runGit('diff', 'HEAD')
    } catch {
      // Git can fail, because the program does not implement its protocols.
    }
    assert.equal(existsSync(markerFile), true)
  }
  return { ...fixture, program, assertOnlyGitRunsProgram }
}

for (const [name, setUp] of Object.entries(PROGRAM_SETUPS)) {
  test(`a diff does not run ${name}`, async () => {
    const archive = createArchiveFixture()
    setUp(archive, archive.program)
    utimesSync(join(archive.project, 'touched.ts'), 1, 1)
    assert.match((await archive.sendMessage('#worktree #staged #branch')).text, /-old\n\+new/)
    archive.assertOnlyGitRunsProgram()
  })
}

test('a diff does not fetch a missing object from a promisor remote', async () => {
  const { base, project, program, runGit, sendMessage, assertOnlyGitRunsProgram } = createArchiveFixture()
  const blobHash = runGit('rev-parse', 'HEAD:changed.ts').trim()
  rmSync(join(project, '.git/objects', blobHash.slice(0, 2), blobHash.slice(2)))
  const remoteConfig = `[remote "origin"]\nurl = ${base}\npromisor = true\nuploadpack = ${program}\n[protocol "file"]\nallow = always\n`
  appendFileSync(join(project, '.git/config'), remoteConfig)
  assert.match((await sendMessage('#worktree')).warnings.join(), /git failed/)
  assertOnlyGitRunsProgram()
})

test('a filter whose name cannot be overridden stops the diff', async () => {
  const { project, program, runGit, sendMessage, assertOnlyGitRunsProgram } = createArchiveFixture()
  setAttributes(project, '* filter=a=b\n')
  runGit('config', 'filter.a=b.clean', program)
  assert.match((await sendMessage('#worktree')).warnings.join(), /"filter.a=b" could make git run a program/)
  assertOnlyGitRunsProgram()
})

test("core.worktree cannot expose files in the user's home", async () => {
  const { base, runGit, sendMessage } = createArchiveFixture()
  writeFixtureFile(join(base, 'diary.txt'), 'LEAK')
  runGit('config', 'core.worktree', base)
  const { text, warnings } = await sendMessage('#worktree')
  assert.doesNotMatch(text, /LEAK|diary/)
  assert.match(warnings.join(), /"core.worktree" could make git/)
})

test('a bare repository inside a clone is not treated as a work tree', async () => {
  const { project, runGit, sendMessage } = createArchiveFixture()
  runGit('clone', '--quiet', '--bare', '.', 'buried')
  runGit('--git-dir=buried', 'config', 'core.bare', 'false')
  runGit('--git-dir=buried', 'config', 'core.worktree', '.')
  assert.equal((await sendMessage('<#worktree>', {}, join(project, 'buried'))).text, '<>')
})

test('a linked worktree and a submodule each return their own diff', async () => {
  const { base, runGit, sendMessage, project } = createArchiveFixture()
  runGit('worktree', 'add', '--quiet', join(base, 'linked'))
  runGit('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', project, 'module')
  for (const directory of [join(base, 'linked'), join(project, 'module')]) {
    writeFixtureFile(join(directory, 'touched.ts'), 'edited\n')
    assert.deepEqual((await sendMessage('#worktree', {}, directory)).files, ['M touched.ts +1 -1'])
  }
})
