import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { runOperation } from '../../../src/operations/operation.ts'
import { syncPacks } from '../../../src/operations/packs/sync.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { addSource } from '../../../src/operations/sources/rows.ts'
import { createFixture, createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createPackRepository } from '../../support/git-server.ts'

function createUpdateFixture() {
  const fixture = createFixture()
  const repo = createPackRepository(fixture.base, 'team', { 'core.yaml': createLibraryYaml({ hi: 'One' }) })
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ ship: 'Mine', own: 'Own', both: 'A #ship' }))
  fixture.writeProjectFile('settings.json', JSON.stringify({ use: [repo.path] }))
  fixture.trustProject()
  fixture.runCli(['sync'])
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  return {
    ...fixture,
    repo,
    lockPath: join(fixture.project, '.dsh/steno/packs.lock.json'),
    commitSnippets: (snippets) => repo.commit({ 'core.yaml': createLibraryYaml(snippets) }),
    expandTags: (text) => fixture.runCli(['expand', text]).stdout.trim(),
    callOperation: (operation, input, host = {}): Promise<any> =>
      runOperation(operation, runtime.openWorkspace(fixture.project), input, createUserContext('en', host)),
  }
}

test('--dry-run shows text diffs and shadowed names, and writes nothing', () => {
  const { runCli, repo, lockPath, commitSnippets, writePersonalFile } = createUpdateFixture()
  const lockText = readUtf8File(lockPath)
  writePersonalFile('glossary/general.md', '## Seat\n- definition: Mine.\n')
  commitSnippets({ hi: 'Two\u202e', ship: 'Theirs' })
  repo.commit({ 'rules.md': '- Be brief.\n', 'glossary/a.md': '## Seat\n- definition: A login.\n' })
  const { stdout } = runCli(['sync', '--update', '--dry-run', '--rules'])
  assert.match(stdout, /\+ #ship\n +! Shadows your #ship in .*core.yaml\n[^]*- +One\n +\+ +Two\\u\{202e\}/)
  assert.match(stdout, /Shadows your Seat in .*\n +\+ definition: A login\.\nRules:\n +\+ - Be brief\.\n$/)
  assert.equal(readUtf8File(lockPath), lockText)
  runCli(['sync', '--update'])
  assert.match(runCli(['use']).stdout, /rules await approval/)
})

test('a confirmation applies the displayed commit, even if the remote has moved', async () => {
  const { callOperation, commitSnippets, expandTags, repo } = createUpdateFixture()
  commitSnippets({ hi: 'Two' })
  const [pack] = (await callOperation(syncPacks, { update: true })).packs
  assert.deepEqual([pack.state, expandTags('#hi')], ['pending', 'One'])
  commitSnippets({ hi: 'Three' })
  await callOperation(syncPacks, { update: true, approval: pack.update.id })
  assert.equal(expandTags('#hi'), 'Two')
  const confirm = async () => Boolean(commitSnippets({ hi: 'Four' }))
  await callOperation(syncPacks, { update: true }, { confirm })
  assert.equal(expandTags('#hi'), 'Three')

  const input = { source: `${repo.path}#trunk`, project: true }
  const { update } = await callOperation(addSource, input)
  assert.equal(expandTags('#hi'), 'Three')
  commitSnippets({ hi: 'Five' })
  await callOperation(addSource, { ...input, approval: update.id })
  assert.equal(expandTags('#hi'), 'Four')
})

test("an unfetched pack's tags are named, and no other snippet expands for them", () => {
  const { runCli, commitSnippets, home, lockPath, expandTags } = createUpdateFixture()
  commitSnippets({ hi: 'Two', ship: 'Theirs' })
  runCli(['sync', '--update'])
  const lockText = readUtf8File(lockPath)
  writeFixtureFile(lockPath, lockText.replace(/,\s*"tags".*/, '').replace(/[\da-f]{40}/, 'a'.repeat(40)))
  assert.equal(expandTags('#ship #own'), '#ship Own')
  writeFixtureFile(lockPath, lockText)
  rmSync(join(home, 'steno/state/packs'), { recursive: true })
  const { stdout, stderr } = runCli(['expand', '#both #own #hi #team:hi #core:ship'])
  assert.equal(stdout, 'A #ship Own #hi #team:hi Mine\n')
  assert.match(stderr, /Not expanded: #ship, #hi, #team:hi\..*dsh-steno sync/)
  runCli(['sync'])
  assert.equal(expandTags('#ship'), 'Theirs')
})

test('a merge conflict is reported, and sync --update repairs only the packs that it updates', () => {
  const { runCli, base, repo, commitSnippets, lockPath, writeProjectFile, expandTags } = createUpdateFixture()
  const otherRepo = createPackRepository(base, 'other', { 'core.yaml': createLibraryYaml({ bye: 'Bye' }) })
  writeProjectFile('settings.json', JSON.stringify({ use: [repo.path, otherRepo.path] }))
  runCli(['sync'])
  const ourText = readUtf8File(lockPath)
  commitSnippets({ hi: 'Two' })
  otherRepo.commit({})
  runCli(['sync', '--update'])
  const theirText = readUtf8File(lockPath)
  writeFixtureFile(lockPath, `<<<<<<< HEAD\n${ourText}||||||| base\n{\n=======\n${theirText}>>>>>>> main\n`)
  assert.match(runCli(['expand', '#hi']).stderr, /Not expanded: #hi\..*merge conflict.*sync --update/)
  assert.equal(runCli(['sync', '--update', 'team']).status, 1)
  assert.equal(expandTags('#hi #bye'), 'Two #bye')
  assert.equal(runCli(['sync', '--update']).status, 0)
  assert.equal(readUtf8File(lockPath), theirText)
})

test('a card truncates a large update and still names what it shadows, and a terminal shows all of it', async () => {
  const { callOperation, commitSnippets } = createUpdateFixture()
  const getConfirmationText = async (host = {}) => {
    let confirmationText = ''
    const confirm = async ({ text }) => !(confirmationText = text)
    await callOperation(syncPacks, { update: true }, { ...host, confirm })
    return confirmationText
  }
  for (const body of ['line\n'.repeat(5000), 'x'.repeat(50_000)]) {
    commitSnippets({ large: body, ship: 'Theirs' })
    const cardText = await getConfirmationText()
    assert.match(cardText, /^Only the first \d+ of \d+ lines are shown\..*Sources.*\nShadows your #ship\n/)
    assert.match(cardText, /\nSummary of all changes\nSnippets:\n {2}\+ #large, #ship\n {2}- #hi\n/)
    assert.ok(cardText.length < 5000)
  }
  assert.match(
    await getConfirmationText({ hasTerminal: true }),
    /^Snippets:[^]* x{50000}\n[^]*Theirs[^]*\nSummary of all changes\nSnippets:\n {2}\+ #large, #ship\n/,
  )
})

test('the repair of a conflict whose sides do not parse needs a confirmation', async () => {
  const { callOperation, commitSnippets, lockPath, expandTags } = createUpdateFixture()
  const conflictText = '{\n<<<<<<< HEAD\n"packs": {\n=======\n>>>>>>> main\n'
  writeFixtureFile(lockPath, conflictText)
  commitSnippets({ hi: 'Two' })
  const [pack] = (await callOperation(syncPacks, { update: true })).packs
  assert.deepEqual([pack.state, readUtf8File(lockPath)], ['pending', conflictText])
  const { packs } = await callOperation(syncPacks, { update: true, approval: pack.update.id })
  assert.deepEqual([packs[0].state, expandTags('#hi')], ['pinned', 'Two'])
})
