import assert from 'node:assert/strict'
import { test } from 'node:test'
import { computeFileId } from '../../../src/operations/files/file-editor.ts'
import { createFixture } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'

test('with no snippet loaded, the page lists the load error once, whichever library is selected', async () => {
  for (const name of ['core.yaml', 'settings.json']) {
    const fixture = createFixture()
    const brokenFile = fixture.writePersonalFile(name, '{ "entries": [\n')
    const emptyLibrary = computeFileId(fixture.writePersonalFile('empty.yaml', 'entries:\n'))
    for (const library of ['', emptyLibrary]) {
      const { diagnostics } = await createPageClient(fixture)('listSnippetPage', { library })
      assert.deepEqual(
        diagnostics.map(({ file }) => file),
        [brokenFile],
      )
    }
  }
})
