import assert from 'node:assert/strict'
import { mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { startClaudeCode } from '../../support/agents/claude-code.ts'
import { countOccurrences, getAllText } from '../../support/agents/scenarios.ts'
import { createFixture, writeFixtureFile } from '../../support/fixture.ts'
import { startMockModel } from '../../support/model.ts'

// `links` maps each symlink to its target. Both are relative to the project.
for (const [title, { claudeText = '', links = {}, directory = 'src', flags = [], expectedCount = 1 }] of [
  ['an import, in the root', { claudeText: '@AGENTS.md', directory: '.' }],
  ['an import, in a subdirectory', { claudeText: '@AGENTS.md' }],
  ['no CLAUDE.md', {}],
  ['a CLAUDE.md that omits them', { claudeText: 'Text', expectedCount: 0 }],
  ['a symlink in .claude/rules', { claudeText: 'Text', directory: '.', links: { '.claude/rules/a.md': 'AGENTS.md' } }],
  ['that symlink, in a subdirectory', { claudeText: 'Text', links: { '.claude/rules/a.md': 'AGENTS.md' } }],
  ['a symlink to the global file', { flags: ['--global'], links: { '../.claude/CLAUDE.md': '../home/AGENTS.md' } }],
] as [string, any][])
  test(`with ${title}, claude -p gets ${expectedCount} copies of the rules`, async (t) => {
    const fixture = createFixture()
    fixture.runCli(['rule', 'add', 'Answer in haiku', ...flags])
    if (claudeText) writeFixtureFile(join(fixture.project, 'CLAUDE.md'), claudeText)
    for (const [name, target] of Object.entries<string>(links)) {
      mkdirSync(dirname(join(fixture.project, name)), { recursive: true })
      symlinkSync(join(fixture.project, target), join(fixture.project, name))
    }
    const [project, model] = [join(fixture.project, directory), await startMockModel()]
    mkdirSync(project, { recursive: true })
    const agent = await startClaudeCode({ ...fixture, project }, model)
    t.after(() => agent.close().finally(model.close))
    await (await agent.startConversation()).send('Hello')
    assert.equal(countOccurrences(getAllText(model.last), 'Answer in haiku'), expectedCount)
  })
