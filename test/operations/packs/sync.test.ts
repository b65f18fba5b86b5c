import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { runOperation } from '../../../src/operations/operation.ts'
import { syncPacks } from '../../../src/operations/packs/sync.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { CLI_PATH, readUtf8File, createFixture, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { startGitServer, createPackRepository } from '../../support/git-server.ts'
import { waitUntil } from '../../support/wait-until.ts'

function createPackFixture(files: Record<string, string> = {}) {
  const fixture = createFixture()
  const repo = createPackRepository(fixture.base, 'team', { 'core.yaml': createLibraryYaml({ hi: 'One' }), ...files })
  const configureSources = (...sources: string[]) =>
    fixture.writeProjectFile('settings.json', JSON.stringify({ use: sources }))
  configureSources(repo.path)
  fixture.trustProject()
  const env = { PATH: process.env.PATH, HOME: fixture.base, DSH_HOME: fixture.home }
  return {
    ...fixture,
    repo,
    configureSources,
    env,
    lockPath: join(fixture.project, '.dsh/steno/packs.lock.json'),
    agentsFile: join(fixture.project, 'AGENTS.md'),
    expandTags: (tags: string) => fixture.runCli(['expand', tags]).stdout.trim(),
    /** Runs the CLI asynchronously, so that the git server in this process can respond. */
    spawnCli(...args: string[]) {
      const child = spawn(process.execPath, [CLI_PATH, ...args], { cwd: fixture.project, env })
      const completion = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
      return { child, completion: completion.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })) }
    },
  }
}

test('sync uses the locked commit until --update, which lists the changes and can be undone', () => {
  const { runCli, repo, lockPath, home, expandTags } = createPackFixture({
    'more.yaml': createLibraryYaml({ same: 'Same', old: 'Old' }),
    'glossary/a.md': '## Ledger\n- definition: The book.\n',
  })
  const firstSync = runCli(['sync'])
  assert.match(firstSync.stdout, /^Fetched team and locked it/)
  assert.match(firstSync.stderr, /^Fetching team from [^\n]+\n$/)
  const lockText = readUtf8File(lockPath)
  assert.deepEqual(JSON.parse(lockText).packs, { [repo.path]: { commit: repo.initialCommit, tags: 'hi old same' } })
  repo.commit({
    'core.yaml': `${createLibraryYaml({ hi: 'Two' })}  - tag: st\n    vars:\n      s: { run: git status }\n    body: "{{s}}"\n`,
    'more.yaml': `# Moved down.\n${createLibraryYaml({ same: 'Same' })}`,
    'glossary/a.md': '## Ledger\n- definition: The new book.\n',
    'rules.md': '- Be brief.\n',
  })
  rmSync(join(home, 'steno/state/packs'), { recursive: true })
  assert.match(runCli(['sync']).stdout, /^Fetched team at/)
  assert.deepEqual([expandTags('#hi'), readUtf8File(lockPath)], ['One', lockText])
  assert.deepEqual(runCli(['sync', '--update', 'team']).stdout.split('\n').slice(1, 11), [
    'Snippets:',
    '  + #st',
    '  ~ #hi',
    '  - #old',
    'Terms:',
    '  ~ Ledger',
    'Rules:',
    '  + - Be brief.',
    'Commands and files, which need separate approval:',
    '  + run: git status',
  ])
  assert.equal(expandTags('#hi'), 'Two')
  assert.equal(runCli(['undo']).status, 0)
  assert.deepEqual([expandTags('#hi'), readUtf8File(lockPath)], ['One', lockText])
  assert.match(runCli(['sync', 'nope']).stderr, /No pack named "nope".*team/)
})

test('a manually changed ref triggers an update, whose report stays under 15 lines', () => {
  const { runCli, repo, lockPath, configureSources } = createPackFixture()
  runCli(['sync'])
  const tags = Array.from({ length: 300 }, (_, index) => `t${index}`)
  repo.commit({
    'core.yaml': createLibraryYaml(Object.fromEntries(tags.map((tag) => [tag, 'x']))),
    'rules.md': tags.join('\n'),
  })
  repo.git('tag', 'v2')
  configureSources(`${repo.path}#v2`)
  const { stdout } = runCli(['sync'])
  assert.match(stdout, /^Updated team[^]+589 more/)
  assert.ok(stdout.split('\n').length < 15)
  assert.deepEqual(Object.keys(JSON.parse(readUtf8File(lockPath)).packs), [`${repo.path}#v2`])
})

test('nothing is fetched for an untrusted project, with a broken lock, or without git', () => {
  const { runCli, lockPath, base } = createPackFixture()
  const assertSyncFails = (expected: RegExp, env = {}) => {
    const { status, stderr } = runCli(['sync'], { env })
    assert.match(stderr, expected)
    assert.equal(status, 1)
  }
  assertSyncFails(/Packs need git/, { PATH: base })
  writeFixtureFile(lockPath, '<<<<<<< HEAD\n')
  assertSyncFails(/packs.lock.json:1: .*merge conflict/)
  rmSync(lockPath)
  runCli(['untrust'])
  assertSyncFails(/not trusted.*run "dsh-steno trust"/)
  assert.equal(existsSync(lockPath), false)
})

test("sync applies the user's insteadOf, but ignores hooks and inherited git variables", () => {
  const { runCli, base, configureSources, repo, expandTags } = createPackFixture()
  const markerFile = join(base, 'ran')
  chmodSync(
    writeFixtureFile(join(base, 'template/hooks/reference-transaction'), `#!/bin/sh\ntouch ${markerFile}\n`),
    0o755,
  )
  const config = `[core]\nhooksPath = ${base}/template/hooks\n[init]\ntemplateDir = ${base}/template\n`
  writeFixtureFile(join(base, '.gitconfig'), `${config}[url "${repo.path}"]\ninsteadOf = file://${base}/moved.git\n`)
  configureSources(`file://${base}/moved.git`)
  const otherGitDirectory = join(base, 'elsewhere')
  const env = { GIT_DIR: otherGitDirectory, GIT_WORK_TREE: otherGitDirectory, GIT_OBJECT_DIRECTORY: otherGitDirectory }
  assert.equal(runCli(['sync'], { env }).status, 0)
  assert.deepEqual([expandTags('#hi'), existsSync(markerFile), existsSync(otherGitDirectory)], ['One', false, false])
})

test('an interrupted sync keeps completed packs, and a pack whose remote is deleted stays loaded', async (t) => {
  const { base, configureSources, spawnCli, lockPath, repo, expandTags, home } = createPackFixture()
  createPackRepository(base, 'slow', { 'core.yaml': createLibraryYaml({ slow: 'Slow' }) })
  const server = await startGitServer(t, base)
  configureSources(`${server.url}/team.git`, `${server.url}/slow.git`)
  server.faults.slow = 'stall'
  const interruptedSync = spawnCli('sync')
  await waitUntil(() => server.stalledCount === 1)
  interruptedSync.child.kill('SIGINT')
  assert.equal((await interruptedSync.completion).status, 1)
  assert.deepEqual(Object.keys(JSON.parse(readUtf8File(lockPath)).packs), [`${server.url}/team.git`])
  assert.deepEqual(readdirSync(join(home, 'steno/state/packs/scratch')), [])
  const killedSync = spawnCli('sync')
  await waitUntil(() => server.stalledCount === 2)
  killedSync.child.kill('SIGKILL')
  await killedSync.completion
  const requestCount = server.requests.length
  assert.equal(expandTags('#hi #slow'), 'One #slow')
  assert.equal(server.requests.length, requestCount)
  server.faults.slow = undefined
  rmSync(repo.path, { recursive: true })
  const { status, stderr } = await spawnCli('sync', '--update').completion
  assert.match(stderr, /team was not synced. Git could not fetch/)
  assert.deepEqual([status, expandTags('#hi #slow')], [1, 'One Slow'])
})

test('a URL password works in personal settings, and is never printed or written to the lock file', async (t) => {
  const { base, configureSources, spawnCli, writePersonalFile, home } = createPackFixture()
  const server = await startGitServer(t, base)
  server.faults.team = 'login'
  const source = `${server.url.replace('//', '//me:s3cret@')}/team.git`
  configureSources(source)
  const projectResult = await spawnCli('sync', '--json').completion
  assert.deepEqual([projectResult.status, server.requests], [1, []])
  configureSources()
  writePersonalFile('settings.json', JSON.stringify({ use: [source, source.replace('team', 'gone')] }))
  const personalResult = await spawnCli('sync').completion
  assert.match(personalResult.stdout, /Fetched team/)
  assert.doesNotMatch(
    JSON.stringify([projectResult, personalResult, readUtf8File(join(home, 'steno/packs.lock.json'))]),
    /s3cret/,
  )
})

test('pack rules require approval, preserve manual edits to AGENTS.md, and can be undone', () => {
  const { runCli, repo, agentsFile } = createPackFixture({ 'RULES.md': '- Be brief.\n' })
  const originalText = '\ufeff# Ours\r\n'
  writeFixtureFile(agentsFile, originalText)
  assert.match(runCli(['sync']).stdout, /sync --rules/)
  assert.equal(readUtf8File(agentsFile), originalText)
  runCli(['sync', '--rules'])
  const syncedText = readUtf8File(agentsFile)
  assert.match(
    syncedText,
    /^\ufeff# Ours\r\n\r\n<!-- steno pack: team \(\w+\) -->\r\n\r\n- Be brief.\r\n\r\n<!-- end steno pack: team -->\r\n$/,
  )
  assert.match(runCli(['sync', '--rules']).stdout, /^team is ready, at \w+\.\n$/)
  writeFixtureFile(agentsFile, `${syncedText}\r\nLater.\r\n`)
  assert.equal(runCli(['undo']).status, 0)
  assert.equal(readUtf8File(agentsFile), `${originalText}\r\nLater.\r\n`)
  const editedText = syncedText.replace('brief', 'very brief')
  writeFixtureFile(agentsFile, editedText)
  repo.commit({ 'RULES.md': null })
  const { status, stderr } = runCli(['sync', '--update', '--rules'])
  assert.match(stderr, /AGENTS.md:3: .*edited here manually/)
  assert.deepEqual([status, readUtf8File(agentsFile)], [1, editedText])
  writeFixtureFile(agentsFile, syncedText)
  assert.match(runCli(['sync', '--rules']).stdout, /Removed the rules/)
  assert.equal(readUtf8File(agentsFile), originalText)
})

test("a pack's snippet cannot be removed", () => {
  const { runCli } = createPackFixture()
  runCli(['sync'])
  assert.match(runCli(['remove', 'hi']).stderr, /^#hi comes from the pack team\. Remove it in that repository/)
})

test('the rules of a pack that is no longer used are reported', () => {
  const { runCli, configureSources } = createPackFixture({ 'rules.md': '- Be brief.\n' })
  const firstSync = runCli(['sync', '--rules'])
  assert.equal(firstSync.status, 0)
  assert.doesNotMatch(firstSync.stderr, /no longer in use/)
  configureSources()
  assert.match(runCli(['sync']).stderr, /AGENTS\.md:1: These rules are from the pack team/)
  assert.match(runCli(['check']).stdout, /AGENTS\.md:1: These rules are from the pack team/)
})

test('approval by id covers only the previewed text, and a personal pack writes to the global rule file', async () => {
  const { runCli, repo, agentsFile, home, project, configureSources, writePersonalFile } = createPackFixture({
    'rules.md': 'One.',
  })
  configureSources()
  writePersonalFile('settings.json', JSON.stringify({ use: [repo.path] }))
  runCli(['sync'])
  const runtime = new StenoRuntime({ home, readSettings: true })
  const syncRules = async (input) =>
    (await runOperation(syncPacks, runtime.openWorkspace(project), input, createUserContext('en'))).packs[0].rules!
  const previewedRules = await syncRules({})
  repo.commit({ 'rules.md': 'Two.' })
  runCli(['sync', '--update'])
  const updatedRules = await syncRules({ rules: [previewedRules.id] })
  assert.deepEqual([previewedRules.text, updatedRules.text, updatedRules.written], ['One.', 'Two.', false])
  await syncRules({ rules: [updatedRules.id] })
  assert.match(readUtf8File(join(home, 'AGENTS.md')), /\nTwo\.\n/)
  assert.equal(existsSync(agentsFile), false)
})

test(
  'a terminal shows the rules, and writes them only on approval',
  { skip: process.platform !== 'linux' || Boolean(spawnSync('script', ['-V']).error) },
  async () => {
    const { project, env, agentsFile } = createPackFixture({ 'rules.md': 'Be brief.' })
    for (const answer of ['\r', '\x03', 'y\r']) {
      const child = spawn('script', ['-qec', `"${process.execPath}" "${CLI_PATH}" sync`, '/dev/null'], {
        cwd: project,
        env,
      })
      let terminalOutput = ''
      child.stdout.on('data', (chunk) => (terminalOutput += chunk))
      await waitUntil(() => /\| Be brief\.[^]+\[y\/N\]/.test(terminalOutput))
      child.stdin.write(answer)
      const [exitCode] = await once(child, 'exit')
      assert.deepEqual([existsSync(agentsFile), exitCode], [answer === 'y\r', answer === '\x03' ? 1 : 0])
    }
  },
)

test("a local pack's path resolves against the working directory, and unuse accepts it without the ref", () => {
  const { runCli, configureSources, project, home, expandTags } = createPackFixture()
  configureSources()
  const cwd = join(writeFixtureFile(join(project, 'sub/deep/a.txt'), ''), '..')
  const path = relative(cwd, join(project, '../team.git'))
  for (const [flags, settingsFile, expectedSource] of [
    [['--project'], join(project, '.dsh/steno/settings.json'), '../team.git#trunk'],
    [[], join(home, 'steno/settings.json'), '~/team.git#trunk'],
  ] as const) {
    assert.match(runCli(['use', `${path}/#trunk`, ...flags], { cwd }).stdout, /stays at this commit/)
    assert.deepEqual([JSON.parse(readUtf8File(settingsFile)).use, expandTags('#hi')], [[expectedSource], 'One'])
    assert.equal(runCli(['unuse', path], { cwd }).status, 0)
    assert.equal(expandTags('#hi'), '#hi')
  }
})

test('a renamed pack leaves no rules behind under its old name', () => {
  const { runCli, agentsFile } = createPackFixture({ 'rules.md': '- Be brief.\n' })
  runCli(['sync', '--rules'])
  assert.match(runCli(['use', 'team', '--name', 'crew']).stdout, /Now using crew[^]*This pack has rules/)
  runCli(['sync', '--rules'])
  assert.deepEqual(readUtf8File(agentsFile).match(/(?<=<!-- steno pack: )\w+|Be brief/g), ['crew', 'Be brief'])
})

test("another project's Steno directory is named after that project, and use suggests its pack address", () => {
  const { runCli, base, expandTags } = createPackFixture()
  const otherRepository = createPackRepository(base, 'shop', {
    '.dsh/steno/core.yaml': createLibraryYaml({ buy: 'Buy' }),
  })
  const [, address = ''] = /give the address (.+)/.exec(runCli(['use', otherRepository.path]).stderr) ?? []
  assert.match(runCli(['use', address]).stdout, /Now using shop: 1 snippet/)
  writeFixtureFile(join(base, 'blog/.dsh/steno/core.yaml'), createLibraryYaml({ post: 'Post' }))
  runCli(['use', join(base, 'blog')])
  assert.equal(expandTags('#shop:buy #blog:post'), 'Buy Post')
})

test("an update of a pack in another tool's format shows its new commands", () => {
  const fixture = createFixture()
  const repo = createPackRepository(fixture.base, 'team', { 'state.md': 'Show the state.' })
  assert.equal(fixture.runCli(['use', `file://${repo.path}`, '--from', 'claude-code']).status, 0)
  repo.commit({ 'state.md': 'Show the state: !`git status`' })
  const [{ changes }] = JSON.parse(fixture.runCli(['sync', '--update', '--json']).stdout).packs
  assert.deepEqual(changes.commands.added, ['run: git status'])
})
