// The connector and the hook adapters, without Claude Code.
import assert from 'node:assert/strict'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import {
  isNativeRuleFile,
  CLAUDE_CODE_ADAPTER,
  CLAUDE_CODE_MOD_ADAPTER,
} from '../../../src/adapters/claude-code/hook-adapters.ts'
import { respondToHook } from '../../../src/adapters/hooks/run-hook.ts'
import { resolveClaudeHome } from '../../../src/store/fs/paths.ts'
import { getPluginDirectory } from '../../support/agents/claude-code.ts'
import { createFixture, createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'

test('connect is idempotent in CLAUDE_CONFIG_DIR, and disconnect leaves only the settings', () => {
  const fixture = createFixture()
  const directory = join(fixture.base, '配置 directory')
  const settings = '\ufeff{\r\n\t"model":"opus" }'
  const settingsFile = writeFixtureFile(join(directory, 'settings.json'), settings)
  const run = (command) => fixture.runCli([command, 'claude-code'], { env: { CLAUDE_CONFIG_DIR: directory } }).stdout
  assert.match(run('connect'), /Created .*配置 directory.skills.dsh-steno[^]*Claude Code: connected/)
  assert.match(run('connect'), /No file needed a change/)
  assert.match(run('disconnect'), /Claude Code: not connected/)
  assert.deepEqual(readdirSync(directory), ['settings.json'])
  assert.equal(readUtf8File(settingsFile), settings)
  assert.equal(existsSync(join(fixture.base, '.claude')), false)
})

test('the status reports a mod of another version, and settings that disable the plugin', () => {
  const fixture = createFixture()
  fixture.runCli(['connect', 'claude-code'])
  const modFile = join(getPluginDirectory(fixture), 'hooks', 'register.js')
  writeFixtureFile(modFile, `${readUtf8File(modFile)}// An older version.\n`)
  assert.match(fixture.runCli(['connect']).stdout, /Claude Code: the connection is outdated/)
  const settings = { enabledPlugins: { 'dsh-steno@skills-dir': false }, disableAllHooks: true }
  writeFixtureFile(join(fixture.base, '.claude', 'settings.json'), JSON.stringify(settings))
  const { stdout, stderr } = fixture.runCli(['connect', 'claude-code'])
  assert.match(
    stdout + stderr,
    /disabled in its settings[^]*claude plugin enable dsh-steno@skills-dir[^]*disableAllHooks/,
  )
})

test("another plugin's file is neither replaced nor deleted", () => {
  const fixture = createFixture()
  const directory = getPluginDirectory(fixture)
  const file = writeFixtureFile(join(directory, '.claude-plugin', 'plugin.json'), '{"name":"mine"}')
  assert.match(fixture.runCli(['connect', 'claude-code']).stderr, /plugin\.json: Steno did not write this file/)
  fixture.runCli(['disconnect', 'claude-code'])
  assert.deepEqual(readdirSync(directory), ['.claude-plugin'])
  assert.equal(readUtf8File(file), '{"name":"mine"}')
})

test("Steno's own plugin is not reported when Claude Code's skills are used", () => {
  const fixture = createFixture()
  fixture.runCli(['connect', 'claude-code'])
  const directory = join(fixture.base, '.claude', 'skills')
  writeFixtureFile(join(directory, 'deploy', 'SKILL.md'), '---\nname: deploy\ndescription: Deploys\n---\nDeploy.\n')
  const { status, stdout, stderr } = fixture.runCli(['use', directory])
  assert.equal(status, 0)
  assert.doesNotMatch(stdout + stderr, /hooks/)
})

for (const [text, expected] of [
  ['#te', ['#teach']],
  ['请＃zhuan', ['#专注']],
  ['see https://example.com/a#te', undefined],
  ['> #te', undefined],
] as const)
  test(`the menu for ${JSON.stringify(text)} has ${expected ?? 'no rows'}`, async () => {
    const { project, home, writePersonalFile } = createFixture()
    writePersonalFile('a.yaml', createLibraryYaml({ teach: 'Explain.', 专注: '专心。' }))
    const input = { kind: 'draft', sessionId: 'one', cwd: project, text, cursor: text.length }
    const response: any = await respondToHook(CLAUDE_CODE_MOD_ADAPTER, JSON.stringify(input), home)
    assert.deepEqual(
      response?.completions.map((row) => row.text),
      expected,
    )
  })

for (const [fields, author] of [
  [{ prompt: '<div> #teach' }, 'user'],
  [{ prompt: '<task-notification>\n#teach' }, 'agent'],
  [{ prompt: '<channel source="chat">#teach' }, 'agent'],
  [{ prompt: 'Another Claude session sent a message:\n#teach' }, 'agent'],
  [{ prompt: '#teach', source: 'schedule_wakeup' }, 'agent'],
  [{ prompt: '<channel> #teach', source: 'user' }, 'user'],
] as const)
  test(`the author of ${JSON.stringify(fields)} is the ${author}`, () => {
    const event: any = CLAUDE_CODE_ADAPTER.parseEvent({
      hook_event_name: 'UserPromptSubmit',
      session_id: 'one',
      ...fields,
    })
    assert.equal(event.author, author)
  })

for (const [file, isNative] of [
  ['/project/.claude/rules/sql/a.md', true],
  ['/project/app/web/.claude/rules/a.md', true],
  ['/project/CLAUDE.local.md', true],
  [join(resolveClaudeHome(), 'rules', 'a.md'), true],
  ['/other/.claude/rules/a.md', false],
  ['/project/.cursor/rules/a.md', false],
  ['/project/AGENTS.local.md', false],
] as const)
  test(`Claude Code ${isNative ? 'loads' : 'does not load'} ${file}`, () => {
    assert.equal(isNativeRuleFile(file, '/project/app'), isNative)
  })

for (const [cwd, expectedDirectory] of [
  ['/project/vendor', '/project'],
  ['/project/.claude/worktrees/a', '/project/.claude/worktrees/a'],
  ['/worktrees/a', '/worktrees/a'],
])
  test(`a subagent in ${cwd} has the guards of ${expectedDirectory}`, () => {
    const input = { hook_event_name: 'PreToolUse', tool_name: 'Bash', agent_id: 'a', session_root_dir: '/project', cwd }
    assert.equal(CLAUDE_CODE_ADAPTER.parseEvent(input)?.cwd, expectedDirectory)
  })
