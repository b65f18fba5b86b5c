import assert from 'node:assert/strict'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { createFixture, createLibraryYaml, writeFixtureFile } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'

function previewDraft(fixture, text): Promise<any> {
  const context = { ...createUserContext('en'), session: { id: 'one', owner: 'one' }, listVisibleMessageIds: () => [] }
  return createPageClient(fixture, context)('previewDraft', { text, marks: '' })
}

test("a source's warning is shown only with a draft that uses its file", async () => {
  const fixture = createFixture()
  const source = join(fixture.base, 'team')
  writeFixtureFile(join(source, 'a.yaml'), createLibraryYaml({ hi: 'Hello' }))
  writeFixtureFile(join(source, 'issue.md'), 'Fix $ARGUMENTS')
  fixture.writePersonalFile('mine.md', 'Do $ARGUMENTS')
  fixture.writePersonalFile('settings.json', JSON.stringify({ use: [source] }))
  const listFiles = async (text) => (await previewDraft(fixture, text)).diagnostics.map(({ file }) => basename(file))
  assert.deepEqual(await listFiles('#hi'), ['mine.md'])
  assert.deepEqual(await listFiles('#issue 1'), ['mine.md', 'issue.md'])
})

test('the tag of an unfetched pack gets one warning', async () => {
  const fixture = createFixture()
  const source = 'https://example.com/team.git'
  fixture.writeProjectFile('settings.json', JSON.stringify({ use: [source] }))
  fixture.writeProjectFile(
    'packs.lock.json',
    JSON.stringify({ packs: { [source]: { commit: 'a'.repeat(40), tags: 'hi' } } }),
  )
  const { warnings, diagnostics } = await previewDraft(fixture, '#hi')
  assert.deepEqual([warnings.map(({ code }) => code), diagnostics], [['pack-tags.untrusted'], []])
})
