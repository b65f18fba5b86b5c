import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { isDsh01, needsDsh, setUpDshFixture } from '../../support/dsh.ts'
import { createLibraryYaml, writeFixtureFile } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'
import { mapUseCounts } from '../../support/usage.ts'

test('stats reports what a headless run sent to the model', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const { home, project, model } = fixture
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ pay: 'Check the ledger.', idle: 'Idle.' }))
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: The table of payments.\n')
  fixture.writePersonalFile('rules/sql.md', '---\npaths: ["*.sql"]\n---\nUse upper case.\n')
  fixture.writePersonalFile('settings.json', JSON.stringify({ use: [join(fixture.base, '.cursor/rules')] }))
  writeFixtureFile(
    join(fixture.base, '.cursor/rules/release.mdc'),
    '---\ndescription: How to release\n---\nTag the commit.\n',
  )
  fixture.writePersonalFile('skills/deploy/SKILL.md', '---\nname: deploy\ndescription: Deploy\n---\nShip it.\n')
  writeFixtureFile(join(project, 'a.sql'), 'select 1')
  const instructions = {
    [join(home, 'AGENTS.md')]: 'Global marker',
    ...(!isDsh01 && { [join(home, 'agents/AGENTS.md')]: 'Shared marker' }),
    [join(project, 'AGENTS.md')]: '- Guard marker <!-- steno: deny-command "touch denied" -->',
    [join(project, 'CLAUDE.local.md')]: 'Local marker',
  }
  for (const [file, text] of Object.entries(instructions)) writeFixtureFile(file, text)
  writeFixtureFile(join(project, 'CLAUDE.md'), `${instructions[join(project, 'AGENTS.md')]}\n`)
  writeFixtureFile(join(project, 'app/AGENTS.md'), 'Nested marker')
  model.script.push(
    { tool: 'read', args: { file_path: 'a.sql' } },
    { tool: 'bash', args: { command: 'touch denied', description: 'Run' } },
    { tool: 'skill', args: { name: 'release' } },
    { tool: 'skill', args: { name: 'deploy' } },
  )
  assert.equal((await fixture.runHeadless('#pay')).status, 0)

  const sentText = getRequestTexts(model.last).join('\n')
  assert.match(sentText, /The table of payments[^]*Use upper case/)
  const { stdout } = fixture.runCli(['stats', '--json'], { env: { DSH_AGENTS_HOME: join(home, 'agents') } })
  const { snippets, terms, rules, guards, instructionFiles } = JSON.parse(stdout)
  assert.deepEqual(mapUseCounts([...snippets, ...terms, ...rules, ...guards]), {
    pay: 1,
    deploy: 1,
    idle: 0,
    ledger: 1,
    sql: 1,
    release: 1,
    'deny-command touch denied': 1,
  })
  assert.deepEqual(
    instructionFiles.map(({ file }) => /\w+ marker/.exec(instructions[file])[0]),
    sentText.match(/\w+ marker(?!")/g),
  )
})
