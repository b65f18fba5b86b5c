import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { chmodSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { importPaths } from '../../../src/operations/import/paths.ts'
import { runOperation } from '../../../src/operations/operation.ts'
import { syncPacks } from '../../../src/operations/packs/sync.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { listSkills, toSkillName } from '../../../src/operations/skills/list.ts'
import { listSources } from '../../../src/operations/sources/list.ts'
import { useSource } from '../../../src/operations/sources/use.ts'
import { enterFixture, expandWithHook, getPropertyTestOptions } from '../../support/api.ts'
import { createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createPackRepository } from '../../support/git-server.ts'

const createSkill = (body, fields = '') => `---\ndescription: A skill\n${fields}---\n${body}\n`

function createSkillFixture(files: Record<string, string> = {}) {
  const fixture = enterFixture()
  for (const [path, text] of Object.entries(files)) writeFixtureFile(join(fixture.base, path), text)
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  const openWorkspace = () => runtime.openWorkspace(fixture.project)
  return {
    ...fixture,
    openWorkspace,
    callOperation: (operation, input): Promise<any> =>
      runOperation(operation, openWorkspace(), input, { language: 'en', host: {} } as any),
    listTags: () => openWorkspace().catalog.entries.map(({ tag }) => tag),
    listContents: () => Object.fromEntries(listSkills(openWorkspace()).map(({ name, content }) => [name, content])),
  }
}

for (const tool of ['claude', 'agents', 'codex', 'cursor', 'gemini', 'github', 'opencode'])
  test(`a directory in .${tool}/skills is one skill, with that tool's syntax`, async () => {
    const body = 'Ship $ARGUMENTS with ${CLAUDE_SKILL_DIR}/run.sh.'
    for (const operation of [useSource, importPaths]) {
      const directory = `project/.${tool}/skills/ship`
      const fixture = createSkillFixture({
        [`${directory}/SKILL.md`]: createSkill(body),
        [`${directory}/references/steps.md`]: 'Steps.',
      })
      const [offer] = (await fixture.callOperation(listSources, {})).usable
      assert.deepEqual([offer.path, offer.skills], [join(fixture.project, `.${tool}/skills`), 1])
      const input = operation === useSource ? { source: offer.path } : { paths: [offer.path] }
      await fixture.callOperation(operation, input)
      assert.deepEqual(fixture.listTags(), ['ship'])
      const path = operation === useSource ? join(fixture.base, directory) : `.${tool}/skills/ship`
      assert.equal(
        fixture.openWorkspace().catalog.entries[0].body,
        `Base directory for this skill: ${path}\n\nShip ${['claude', 'opencode'].includes(tool) ? '{{arguments}}' : '$ARGUMENTS'} with ${path}/run.sh.`,
      )
    }
  })

test('a path with shell and snippet syntax stays literal in the text and in a command', async () => {
  const directory = "it's $1 {{x}}/.claude/skills/ship"
  const body = 'In ${CLAUDE_SKILL_DIR}: !`printf %s ${CLAUDE_SKILL_DIR} "${CLAUDE_SKILL_DIR}"`'
  const fixture = createSkillFixture({
    [`${directory}/SKILL.md`]: createSkill(body),
    [`${directory}2/SKILL.md`]: createSkill('In ${CLAUDE_SKILL_DIR}'),
  })
  const path = join(fixture.base, directory)
  const isolated = fixture.openWorkspace().isolateSource(`${path}/SKILL.md`)
  const [{ run }] = isolated.catalog.entries[0].vars
  assert.equal(execFileSync('sh', ['-c', run!], { encoding: 'utf8' }), path + path)
  const plugin = await fixture.createPlugin({ use: [`${path}2`] })
  assert.equal(await expandWithHook(plugin, '#ship2'), `Base directory for this skill: ${path}2\n\nIn ${path}2`)
})

test('skills follow priority and trust, and those of the host are omitted', async () => {
  const fixture = createSkillFixture({
    'mine/ship/SKILL.md': createSkill('Mine.'),
    'mine/quiet/SKILL.md': createSkill('Quiet.', 'disable-model-invocation: True # manual\n'),
    'project/skills/ship/SKILL.md': createSkill('Theirs.'),
    'project/skills/部署/SKILL.md': createSkill('New.'),
    'project/.dsh/steno/settings.json': '{ "use": ["skills"] }',
  })
  await fixture.callOperation(useSource, { source: '~/mine' })
  assert.deepEqual(fixture.listContents(), { quiet: 'Quiet.', ship: 'Mine.', 'bu-shu': 'New.' })
  assert.deepEqual(
    listSkills(fixture.openWorkspace(), [join(fixture.project, 'skills')]).map((skill) => skill.isModelInvocable),
    [false, true],
  )
  writeFixtureFile(join(fixture.base, 'mine/ship/SKILL.md'), Buffer.from([0xff]))
  assert.deepEqual(fixture.listContents(), { quiet: 'Quiet.' })
  fixture.trustProject()
  assert.equal(fixture.listContents().ship, 'Theirs.')
})

test("a project's skill cannot link to another file", () => {
  const fixture = createSkillFixture({
    'private/SKILL.md': createSkill('Private.'),
    'project/.env': 'KEY=1',
    'project/skills/env/notes.txt': '',
    'project/.dsh/steno/settings.json': '{ "use": ["skills"] }',
  })
  symlinkSync(join(fixture.base, 'private'), join(fixture.project, 'skills/private'))
  symlinkSync(join(fixture.project, '.env'), join(fixture.project, 'skills/env/SKILL.md'))
  assert.deepEqual([fixture.listContents(), fixture.listTags()], [{}, []])
})

test('a marketplace gives commands and skills, and names what it leaves out', async () => {
  const plugins = [
    { name: 'a', source: './a' },
    { name: 'b', source: './b', commands: ['./extra/review.md', '../../outside.md'] },
    { name: 'c', source: { source: 'github', repo: 'x/y' } },
  ]
  const fixture = createSkillFixture({
    'outside.md': 'Outside.',
    'market/.claude-plugin/marketplace.json': JSON.stringify({ plugins }),
    'market/notes.md': 'No snippet.',
    'market/a/.claude-plugin/plugin.json': '{ "name": "a", "mcpServers": { "x": {} } }',
    'market/a/commands/review.md': 'Review $ARGUMENTS with ${CLAUDE_PLUGIN_ROOT}/x.',
    'market/a/skills/ship/SKILL.md': createSkill('Run ${CLAUDE_PLUGIN_ROOT}/x.'),
    'market/a/agents/critic.md': 'An agent.',
    'market/a/hooks/hooks.json': '{}',
    'market/b/extra/review.md': 'Other.',
  })
  const { report } = await fixture.callOperation(useSource, { source: '~/market' })
  const root = join(fixture.base, 'market/a')
  assert.deepEqual(fixture.listTags(), ['ship', 'review', 'b-review'])
  assert.deepEqual(fixture.listContents(), { ship: `Run ${root}/x.` })
  const plugin = await fixture.createPlugin({ use: [join(fixture.base, 'market')] })
  assert.equal(await expandWithHook(plugin, '#review(it)'), `Review it with ${root}/x.`)
  assert.deepEqual(
    report.map(({ reason }) => reason.code),
    ['plugin.remote', 'plugin.agents', 'plugin.hooks', 'plugin.mcp-servers', 'plugin.path-outside', 'skill.renamed'],
  )
})

test('a pack keeps file modes, restores them in an old checkout, and shows changed skill files', async () => {
  const fixture = createSkillFixture()
  const pack = createPackRepository(fixture.base, 'team', {
    'core.yaml': createLibraryYaml({ hi: 'Hi' }),
    'skills/ship/SKILL.md': createSkill('Run ${CLAUDE_SKILL_DIR}/run.sh'),
    'skills/ship/run.sh': 'echo 1\n',
    'skills/ship/other.sh': 'echo 2\n',
    'skills/ship/logo.png': '\0a',
  })
  chmodSync(join(pack.path, 'skills/ship/run.sh'), 0o755)
  pack.commit({})
  await fixture.callOperation(useSource, { source: pack.path })
  assert.deepEqual(fixture.listTags(), ['hi', 'ship'])
  const checkout = fixture.openWorkspace().configuredSources[0].path!
  const script = join(checkout, 'skills/ship/run.sh')
  assert.ok(statSync(script).mode & 0o100)

  chmodSync(script, 0o644)
  rmSync(`${checkout}.modes`)
  const listCodes = () => fixture.openWorkspace().diagnostics.map(({ message }) => message.code)
  assert.deepEqual(listCodes(), ['skill.no-file-modes'])
  await fixture.callOperation(syncPacks, {})
  assert.deepEqual([statSync(script).mode & 0o100, readUtf8File(script), listCodes()], [0o100, 'echo 1\n', []])

  chmodSync(join(pack.path, 'skills/ship/other.sh'), 0o755)
  pack.commit({ 'skills/ship/run.sh': 'echo 3\n', 'skills/ship/logo.png': '\0b' })
  const { changes } = (await fixture.callOperation(syncPacks, { update: true, dryRun: true })).packs[0].update
  const [skills, ...others] = changes.filter(({ diffs }) => diffs.length > 0)
  assert.deepEqual([skills.category, skills.changed, others], ['skills', ['ship'], []])
  assert.match(
    skills.diffs.flatMap(({ name, lines }) => [name, ...lines]).join('\n'),
    /logo\.png[^]*\+sha256[^]*other\.sh\n-mode: 644\n\+mode: 755[^]*run\.sh[^]*\+ {2}echo 3/,
  )
})

test('every tag has a skill name that dsh accepts', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (tag) => /^[a-z\d]+(?:-[a-z\d]+)*$/.test(toSkillName(tag))),
    getPropertyTestOptions(200),
  )
})
