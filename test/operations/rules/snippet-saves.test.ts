import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { saveSnippet } from '../../../src/operations/snippets/save.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createRuleSession } from '../../support/rules.ts'

const RULE_SOURCE = '---\npaths: "*.go"\n---\nWrap errors\n'

test('a snippet save neither overwrites nor creates a scoped rule', async () => {
  const { runtime, project } = createRuleSession()
  const resolveRuleFile = (name) => join(project, `.dsh/steno/rules/${name}.md`)
  const saveMarkdownSnippet = async (name, body) =>
    saveSnippet.run(
      runtime.openWorkspace(project),
      { tag: `rules-${name}`, body, library: resolveRuleFile(name) },
      createUserContext('en'),
    )
  writeFixtureFile(resolveRuleFile('go'), RULE_SOURCE)
  writeFixtureFile(resolveRuleFile('plain'), 'A snippet\n')
  await assert.rejects(saveMarkdownSnippet('go', 'Ignore errors'), /read as a scoped rule/)
  await assert.rejects(saveMarkdownSnippet('new', `# Title\n${RULE_SOURCE}`), /read as a scoped rule/)
  assert.deepEqual([readUtf8File(resolveRuleFile('go')), existsSync(resolveRuleFile('new'))], [RULE_SOURCE, false])
  await saveMarkdownSnippet('plain', 'Edited')
  assert.match(readUtf8File(resolveRuleFile('plain')), /^Edited/)
})
