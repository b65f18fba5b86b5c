import assert from 'node:assert/strict'
import { test } from 'node:test'
import { computeFileId } from '../../../src/operations/files/file-editor.ts'
import { undoChange } from '../../../src/operations/history/undo.ts'
import { runOperation } from '../../../src/operations/operation.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { createFixture, readUtf8File } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'

test('undoing a move into an empty library does not leave the comment on a later snippet', async () => {
  const fixture = createFixture()
  const originText = 'entries:\n  - tag: z\n    body: Z\n  # about a\n  - tag: a\n    body: A\n'
  const origin = fixture.writePersonalFile('core.yaml', originText)
  const target = fixture.writePersonalFile('work.yaml', '')
  const [oldLibrary, library, callPage] = [computeFileId(origin), computeFileId(target), createPageClient(fixture)]
  await callPage('saveSnippetForm', { tag: 'a', library, oldLibrary, oldTag: 'a' })
  await callPage('saveSnippetForm', { tag: 'b', body: 'B', library })
  const workspace = new StenoRuntime({ home: fixture.home, readSettings: true }).openWorkspace(fixture.project)
  await runOperation(undoChange, workspace, { number: 1 }, createUserContext('en'))
  assert.equal(readUtf8File(origin), originText)
  assert.equal(readUtf8File(target), 'entries:\n  - tag: b\n    body: B\n')
})
