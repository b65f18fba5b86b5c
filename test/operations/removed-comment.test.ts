import assert from 'node:assert/strict'
import { test } from 'node:test'
import { computeFileId } from '../../src/operations/files/file-editor.ts'
import { removeTerm } from '../../src/operations/glossaries/write.ts'
import { runOperation } from '../../src/operations/operation.ts'
import { createUserContext } from '../../src/operations/request-context.ts'
import { StenoRuntime } from '../../src/operations/runtime.ts'
import { renderInEnglish } from '../support/api.ts'
import { createFixture } from '../support/fixture.ts'
import { createPageClient } from '../support/page-client.ts'

test('removing a snippet quotes the comment that is removed with it', async () => {
  for (const [entries, expected] of [
    ['\n  # Git\n  - tag: a\n    body: A\n  - tag: b\n    body: B\n', ['The comment above it was removed too: # Git']],
    [' [\r\n  # Git\r\n  { tag: a, body: A },\r\n]\r\n', ['The comment above it was removed too: # Git']],
    ['\n  # --- Git ---\n  - tag: a\n    # inside\n    body: A\n', []],
  ]) {
    const fixture = createFixture()
    const library = computeFileId(fixture.writePersonalFile('core.yaml', `entries:${entries}`))
    const { warnings } = await createPageClient(fixture)('removeSnippetFromLibrary', { library, tag: 'a' })
    assert.deepEqual(warnings.map(renderInEnglish), expected)
  }
})

test('removing a term quotes its comment, and does not report the next term as a group', async () => {
  for (const [text, expected] of [
    [
      '# Terms\n\n<!-- about CI -->\n- **CI**: builds\n- **CD**: ships\n- **MR**: a change\n',
      ['The comment above it was removed too: <!-- about CI -->'],
    ],
    ['## A long group title\n\n### CI\n- definition: builds\n\n## B\n\n### CD\n- definition: ships\n', []],
  ]) {
    const fixture = createFixture()
    fixture.writePersonalFile('glossary/general.md', text)
    const workspace = new StenoRuntime({ home: fixture.home, readSettings: true }).openWorkspace(fixture.project)
    const { warnings } = await runOperation(removeTerm, workspace, { name: 'CI' }, createUserContext('en'))
    assert.deepEqual(warnings.map(renderInEnglish), expected)
  }
})
