import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsDsh, setUpDshFixture } from '../../support/dsh.ts'
import { writeFixtureFile } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

test("a source's skills reach the model, and follow changes without a restart", needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const writeSkill = (parent, name, description, fields = '') =>
    writeFixtureFile(
      join(parent, 'skills', name, 'SKILL.md'),
      `---\nname: ${name}\ndescription: ${description}\n${fields}---\nRun \${CLAUDE_SKILL_DIR}/run.sh\n`,
    )
  const claudeDirectory = join(fixture.base, '.claude')
  writeSkill(claudeDirectory, 'ship', 'Ships it')
  writeSkill(claudeDirectory, 'manual', 'Hidden one', 'disable-model-invocation: true\n')
  writeSkill(fixture.home, 'tidy', 'Native one')
  for (const name of ['ship', 'tidy']) writeSkill(fixture.project, name, 'Untrusted one')
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  async function sendPrompt(prompt) {
    await dsh.call('send', session, prompt)
    return getRequestTexts(fixture.model.last).join('\n').split('<available_skills>').at(-1)!
  }
  assert.doesNotMatch(await sendPrompt('Hello'), /Ships it/)

  fixture.writePersonalFile('settings.json', '{ "use": ["~/.claude/skills"] }')
  fixture.writeProjectFile('settings.json', '{ "use": ["skills"] }')
  fixture.model.script.push({ tool: 'skill', args: { name: 'ship' } })
  const catalog = await sendPrompt('Ship')
  assert.match(catalog, /`ship`: Ships it[^]*`tidy`: Native one/)
  assert.doesNotMatch(catalog, /Hidden one|Untrusted one/)
  assert.ok(JSON.stringify(fixture.model.last.messages).includes(`Run ${claudeDirectory}/skills/ship/run.sh`))

  writeSkill(claudeDirectory, 'ship', 'Ships it twice')
  const lastCatalog = await sendPrompt('/manual now')
  assert.match(lastCatalog, /Ships it twice/)
  assert.ok(lastCatalog.includes(`Base directory for this skill: ${claudeDirectory}/skills/manual`))
})
