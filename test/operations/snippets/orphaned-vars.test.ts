import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { applySnippetSave } from '../../../src/operations/snippets/save.ts'
import { renderInEnglish } from '../../support/api.ts'
import { createFixture, readUtf8File } from '../../support/fixture.ts'

test('replacing a body removes and names the vars that only it used', async () => {
  const fixture = createFixture()
  const vars = '    vars:\n      n: { default: x }\n      log: { run: echo $n } # mine\n'
  const file = fixture.writePersonalFile('core.yaml', `entries:\n  - tag: a\n${vars}    body: See {{log}}\n`)
  const workspace = new StenoRuntime({ home: fixture.home, readSettings: true }).openWorkspace(fixture.project)
  const { warnings } = await applySnippetSave(workspace, { tag: 'a', body: 'New' }, createUserContext('en'))
  assert.equal(readUtf8File(file), 'entries:\n  - tag: a\n    body: New\n')
  assert.match(warnings.map(renderInEnglish).join('\n'), /^Only the old text.*"n", "log".*$/)
})
