import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parseGlossary } from '../../../src/formats/glossaries/parse.ts'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'
import { computeFileId, saveFileText } from '../../../src/operations/files/file-editor.ts'
import { runOperation } from '../../../src/operations/operation.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { applySnippetSave } from '../../../src/operations/snippets/save.ts'
import { fingerprintEntry, serializeSnippet, serializeTerm } from '../../../src/store/sources/entry-fingerprints.ts'
import { enterFixture } from '../../support/api.ts'
import { createFixture, createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createPackRepository } from '../../support/git-server.ts'

/** Creates a fixture whose user has a personal `#deploy`. */
function createFixtureWithPersonalSnippet(fixture = createFixture()) {
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ deploy: 'MINE' }))
  const run = (...args: string[]) => {
    const { status, stdout, stderr } = fixture.runCli(args)
    assert.equal(status, 0, stdout + stderr)
    return stdout.trim()
  }
  const openWorkspace = () =>
    new StenoRuntime({ home: fixture.home, readSettings: true }).openWorkspace(fixture.project)
  return { ...fixture, run, openWorkspace }
}

test('a save does not trust a file that a pull brings', () => {
  const { run, runCli, writeProjectFile } = createFixtureWithPersonalSnippet()
  run('add', 'notes', 'x', '--project')
  assert.deepEqual(runCli(['expand', '#notes']), { status: 0, stdout: 'x\n', stderr: '' })
  writeProjectFile('deploy.md', 'THEIRS')
  const { stdout, stderr } = runCli(['expand', '#deploy'])
  assert.equal(stdout, 'MINE\n')
  assert.match(stderr, /its text for #deploy is not used/)
})

test('a saved snippet shadows a personal one only with the text that the user wrote', () => {
  const { run, runCli, writeProjectFile, project } = createFixtureWithPersonalSnippet()
  writeProjectFile('a.yaml', createLibraryYaml({ build: 'built' }))
  run('add', 'deploy', 'OURS after #build', '--project', '--library', 'a')
  assert.equal(run('expand', '#deploy'), 'OURS after built')
  assert.match(run('trust', '--list'), /is not trusted, except for:\n {2}The entries that you saved: #deploy$/)
  const file = join(project, '.dsh/steno/a.yaml')
  writeFixtureFile(file, readUtf8File(file).replace('OURS', 'THEIRS'))
  assert.equal(run('expand', '#deploy'), 'MINE')
  assert.match(runCli(['expand', '#deploy']).stderr, /not trusted/)
})

test('undo ends the trust in a saved snippet, and redo and an earlier version keep theirs', () => {
  const { run } = createFixtureWithPersonalSnippet()
  run('add', 'deploy', 'FIRST', '--project')
  run('add', 'deploy', 'SECOND', '--project')
  run('undo')
  assert.equal(run('expand', '#deploy'), 'FIRST')
  run('undo')
  assert.match(run('trust', '--list'), /No project/)
  run('redo')
  assert.equal(run('expand', '#deploy'), 'FIRST')
  run('untrust')
  assert.equal(run('expand', '#deploy'), 'MINE')
})

test("undoing an overwrite does not trust the project's earlier text", () => {
  const { run, writeProjectFile } = createFixtureWithPersonalSnippet()
  writeProjectFile('core.yaml', createLibraryYaml({ deploy: 'THEIRS' }))
  run('add', 'deploy', 'OURS', '--project')
  assert.equal(run('expand', '#deploy'), 'OURS')
  run('undo')
  assert.equal(run('expand', '#deploy'), 'MINE')
})

test("a new alias, or a renamed include, does not trust the project's text", async () => {
  const { run, writeProjectFile, openWorkspace } = createFixtureWithPersonalSnippet()
  const file = writeProjectFile('core.yaml', createLibraryYaml({ deploy: 'THEIRS #step', step: 'one' }))
  run('add', 'deploy', '--alias', 'ship', '--project')
  const request = { tag: 'stage', formOrigin: { file, tag: 'step', version: undefined }, library: file }
  await applySnippetSave(openWorkspace(), { ...request, updateIncludes: true }, createUserContext('en'))
  assert.match(readUtf8File(file), /THEIRS #stage/)
  assert.equal(run('expand', '#deploy #ship'), 'MINE THEIRS one')
})

test('fixing a syntax error in the file editor trusts none of its entries', async () => {
  const { run, writeProjectFile, openWorkspace } = createFixtureWithPersonalSnippet()
  const text = createLibraryYaml({ deploy: 'THEIRS' })
  const file = writeProjectFile('core.yaml', `${text} - [\n`)
  await runOperation(saveFileText, openWorkspace(), { id: computeFileId(file), text }, createUserContext('en'))
  assert.equal(readUtf8File(file), text)
  assert.equal(run('expand', '#deploy'), 'MINE')
})

test("the model's save is not trusted", async () => {
  const fixture = createFixtureWithPersonalSnippet(enterFixture())
  const { tools } = await fixture.createPlugin()
  await tools.find(({ name }) => name === 'steno.save').run({ tag: 'deploy', body: 'MODEL', project: true })
  assert.match(readUtf8File(join(fixture.project, '.dsh/steno/core.yaml')), /MODEL/)
  assert.equal(fixture.run('expand', '#deploy'), 'MINE')
})

test('a saved term is trusted, and a pulled one in the same file is not', () => {
  const { run, writePersonalFile, project } = createFixtureWithPersonalSnippet()
  writePersonalFile('glossary/general.md', '## prod\n- definition: MINE\n## stage\n- definition: MINE\n')
  run('term', 'add', 'prod', 'OURS', '--project')
  const file = join(project, '.dsh/steno/glossary/project.md')
  writeFixtureFile(file, `${readUtf8File(file)}\n## stage\n- definition: THEIRS\n`)
  assert.match(run('term', 'show', 'prod'), /OURS/)
  assert.match(run('term', 'show', 'stage'), /MINE/)
})

test('use --project trusts that source only, until it is removed', () => {
  const { run, project, writeProjectFile } = createFixtureWithPersonalSnippet()
  writeFixtureFile(join(project, 'prompts/a.yaml'), createLibraryYaml({ deploy: 'NAMED' }))
  run('use', 'prompts', '--project')
  const pulledFile = writeProjectFile('deploy.md', 'THEIRS')
  assert.equal(run('expand', '#deploy'), 'NAMED')
  rmSync(pulledFile)
  run('unuse', 'prompts')
  assert.match(run('trust', '--list'), /No project/)
  run('undo')
  assert.equal(run('expand', '#deploy'), 'NAMED')
  run('undo')
  writeProjectFile('settings.json', '{ "use": ["prompts"] }')
  assert.equal(run('expand', '#deploy'), 'MINE')
  run('unuse', 'prompts')
  run('undo')
  assert.equal(run('expand', '#deploy'), 'MINE')
})

test('the fingerprints of a snippet and a term are unchanged', () => {
  const vars = '{ x: { run: ls, timeout: 5, description: d }, y: { choices: [a, b], default: a }, z: { diff: staged } }'
  const [snippet] = parseLibrary(`entries: [{ tag: a, aliases: [b], body: c, vars: ${vars} }]`, 'a.yaml').entries
  const [term] = parseGlossary('## a\n- aliases: b\n- definition: c\n', 'a.md').terms
  assert.deepEqual([serializeSnippet(snippet), serializeTerm(term)].map(fingerprintEntry), [
    'mcPQUj_OVNPFHfGlleUFEM',
    'eyH6nlUhNH7AC7p-LEUZ2H',
  ])
})

test("a partial edit does not trust the project's alias or field that it retains", () => {
  const { run, writeProjectFile, writePersonalFile } = createFixtureWithPersonalSnippet()
  for (const [tag, fields] of [
    ['notes', 'aliases: [deploy]'],
    ['deploy', 'prepend: THEIRS'],
  ]) {
    writeProjectFile('core.yaml', `entries: [{ tag: ${tag}, body: old, ${fields} }]`)
    run('add', tag, 'new', '--project')
    assert.equal(run('expand', '#deploy'), 'MINE', fields)
  }
  writePersonalFile('glossary/general.md', '## prod\n- definition: MINE\n')
  writeProjectFile('glossary/project.md', '## prod\n- definition: old\n- refers to: THEIRS\n')
  run('term', 'add', 'prod', 'new', '--project')
  assert.match(run('term', 'show', 'prod'), /MINE/)
})

test("a saved copy has priority over a named pack's entry, also while the pack is not fetched", () => {
  const { run, runCli, base, home } = createFixtureWithPersonalSnippet()
  const repo = createPackRepository(base, 'team', {
    'core.yaml': createLibraryYaml({ deploy: 'PACK', ship: 'PACK' }),
    'glossary/a.md': '## prod\n- definition: PACK\n',
  })
  run('use', repo.path, '--project')
  run('add', 'deploy', 'COPY', '--project')
  const { stdout, stderr } = runCli(['term', 'add', 'prod', 'COPY', '--project'])
  assert.match(stdout + stderr, /a\.md:1: "prod" has a different meaning at \S+project\.md:1, which has priority/)
  rmSync(join(home, 'steno/state/packs'), { recursive: true })
  assert.equal(run('expand', '#deploy #ship'), 'COPY #ship')
})

test("a project copy of an untrusted source's entry is not trusted, unless the user replaces all of it", () => {
  const { run, project, writeProjectFile } = createFixtureWithPersonalSnippet()
  writeProjectFile('settings.json', '{ "use": ["prompts"] }')
  const entries = '[{ tag: notes, body: old, aliases: [deploy] }, { tag: plain, body: old }]'
  writeFixtureFile(join(project, 'prompts/a.yaml'), `entries: ${entries}`)
  writeFixtureFile(join(project, 'prompts/glossary/a.md'), '## live\n- definition: old\n- refers to: THEIRS\n')
  run('add', 'notes', 'new', '--project')
  run('term', 'add', 'live', 'new', '--project')
  assert.match(readUtf8File(join(project, '.dsh/steno/glossary/project.md')), /THEIRS/)
  assert.equal(run('expand', '#deploy #notes'), 'MINE new')
  run('add', 'plain', 'new', '--project')
  assert.match(run('trust', '--list'), /The entries that you saved: #plain$/)
})
