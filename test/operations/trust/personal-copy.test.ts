import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { saveTerm } from '../../../src/operations/glossaries/write.ts'
import { applySnippetSave } from '../../../src/operations/snippets/save.ts'
import { createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createRuleSession } from '../../support/rules.ts'

function createSessionWithProjectSource() {
  const session = createRuleSession()
  const { project, writePersonalFile, writeProjectFile, runtime } = session
  const personalLibrary = writePersonalFile('core.yaml', createLibraryYaml({ own: 'Text' }))
  writePersonalFile('work.yaml', createLibraryYaml({ deploy: 'MINE' }))
  writeProjectFile('settings.json', '{ "use": ["prompts"] }')
  const libraryYaml = 'entries: [{ tag: notes, body: old, aliases: [deploy, memo] }]'
  const sourceFile = writeFixtureFile(join(project, 'prompts/a.yaml'), libraryYaml)
  writeFixtureFile(join(project, 'prompts/glossary/a.md'), '## live\n- definition: old\n- aliases: prod\n')
  const openWorkspace = () => runtime.openWorkspace(project)
  const getPersonalAliases = () =>
    openWorkspace().catalog.entries.find(({ tag, library }) => tag === 'notes' && library.file === personalLibrary)
      .aliases
  return { ...session, sourceFile, personalLibrary, openWorkspace, getPersonalAliases }
}

test('a personal copy inherits aliases only from a trusted entry', async () => {
  for (const isTrusted of [false, true]) {
    const { runCommand, callOperation, home, openWorkspace, getPersonalAliases } = createSessionWithProjectSource()
    if (isTrusted) await runCommand('trust')
    const { text } = await runCommand('add notes new --library core')
    assert.equal(/not copied: deploy, memo/.test(text), !isTrusted, text)
    assert.deepEqual(getPersonalAliases(), isTrusted ? ['deploy', 'memo'] : [])
    if (!isTrusted) assert.equal(openWorkspace().engine.expand('#deploy').text, 'MINE')
    await callOperation(saveTerm, { name: 'live', rename: 'online', fields: {} })
    assert.equal(/prod/.test(readUtf8File(join(home, 'steno/glossary/general.md'))), isTrusted)
  }
})

test("a form's copy or move of an untrusted snippet omits the aliases that would shadow the user's names", async () => {
  for (const isMove of [false, true]) {
    const { sourceFile, personalLibrary, writeProjectFile, openWorkspace, getPersonalAliases } =
      createSessionWithProjectSource()
    const file = isMove ? writeProjectFile('team.yaml', readUtf8File(sourceFile)) : sourceFile
    const request = { tag: 'notes', body: 'new', aliases: 'deploy, memo', library: personalLibrary }
    await applySnippetSave(
      openWorkspace(),
      { ...request, formOrigin: { file, tag: 'notes' } },
      { language: 'en', host: {} },
    )
    assert.deepEqual(getPersonalAliases(), ['memo'])
  }
})

test("a form's copy of an untrusted term omits an alias that names a term of an inactive glossary", async () => {
  const { callOperation, writePersonalFile, home } = createSessionWithProjectSource()
  writePersonalFile('glossary/ops.md', '> workspace: other-project\n## prod\n- definition: MINE\n')
  await callOperation(saveTerm, { name: 'live', aliases: 'prod, online', fields: {}, allowShadowedCopy: true })
  const text = readUtf8File(join(home, 'steno/glossary/general.md'))
  assert.deepEqual(text.match(/prod|online/g), ['online'])
})
