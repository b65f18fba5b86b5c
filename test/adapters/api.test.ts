import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import manifest from '../../package.json' with { type: 'json' }
import declared from '../../plugin.json' with { type: 'json' }
import { enterFixture, expandWithHook } from '../support/api.ts'
import { REPOSITORY_ROOT, createLibraryYaml } from '../support/fixture.ts'

test('the built entry is both a factory and a dsh plugin, as plugin.json declares', async () => {
  const fixture = enterFixture()
  const entryModule = await import(join(REPOSITORY_ROOT, declared.runtime.node.entry))
  assert.deepEqual(
    [entryModule.name, entryModule.inject, typeof entryModule.apply, entryModule.Config({}).maxDepth],
    ['dsh-steno', [], 'function', 8],
  )
  for (const factory of [entryModule.default, entryModule[declared.runtime.node.factory]]) {
    const plugin = await factory({ cwd: fixture.project })
    assert.deepEqual([plugin.id, plugin.name, plugin.version], ['steno', 'Steno', manifest.version])
    assert.deepEqual(Object.keys(plugin.hooks), declared.hooks)
    plugin.dispose()
  }
  for (const file of [declared.configSchema, ...declared.skills])
    assert.ok(existsSync(join(REPOSITORY_ROOT, file)), file)
})

test('the hook returns the expanded message and its metadata', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', 'entries: [{ tag: long, aliases: [Short], body: "{{a}} {{b}}" }]')
  const { 'message.beforeSend': hook } = (await fixture.createPlugin()).hooks
  assert.deepEqual(await hook({ message: '#SHORT', variables: { a: '1' } }), {
    message: '1 {{b}}',
    meta: {
      steno: { applied: true, touched: ['short'], expansions: 1, unresolved: ['b'], warnings: [] },
    },
  })
  for (const message of ['#other', [{ type: 'text', text: '#long' }], undefined]) {
    const result = await hook({ message })
    assert.equal(result.message, message)
    assert.equal(result.meta.steno.applied, false)
  }
})

test('an invalid config value is rejected with its key', async () => {
  const fixture = enterFixture()
  for (const [key, value] of [
    ['maxDepth', 0],
    ['maxDepth', 1.5],
    ['maxDepth', NaN],
    ['skipCode', 'yes'],
    ['libraries', [1]],
    ['variables', { v: 1.1 }],
  ]) {
    await assert.rejects(fixture.createPlugin({ [key]: value }), new RegExp(`config is not valid. "${key}`))
  }
})

test('a misspelled config key is reported', async () => {
  const fixture = enterFixture()
  const plugin = await fixture.createPlugin(Object.freeze({ skipcode: false, variables: Object.freeze({ a: 'b' }) }))
  assert.match(plugin.warnings.join(), /"skipcode" is not a Steno setting.*Write "skipCode"/)
})

test('createPlugin does not read settings.json', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: '{{v:default}}' }))
  fixture.writePersonalFile('settings.json', '{ "variables": { "v": "settings" } }')
  assert.equal(await expandWithHook(await fixture.createPlugin(), '#a'), 'default')
})

test('a diagnostic is logged once', async () => {
  const fixture = enterFixture()
  const logLines = []
  const { createPlugin } = await import('../../src/index.ts')
  const plugin = await createPlugin({ cwd: fixture.project, logger: { warn: (line) => logLines.push(line) } })
  fixture.writePersonalFile('a.yaml', 'entries: [')
  await expandWithHook(plugin, '#a')
  fixture.writePersonalFile('b.yaml', createLibraryYaml({ b: 'B' }))
  await expandWithHook(plugin, '#b')
  assert.deepEqual(logLines, plugin.warnings)
  assert.equal(logLines.length, 1)
})

test('the demo prints each prompt and its expansion', () => {
  const output = execFileSync(process.execPath, ['scripts/demo.ts'], { cwd: REPOSITORY_ROOT, encoding: 'utf8' })
  assert.match(output, /^typed: check this #review\nsent: {2}check this Review: the code[^]*Read the relevant code/)
  assert.match(output, /\+export const total/)
  assert.doesNotMatch(output, /Left out/)
})

test('a null config value is treated as omitted', async () => {
  const fixture = enterFixture()
  const blankConfig = {
    defaultLibrary: null,
    menu: null,
    variables: { team: null },
    detect: null,
    rules: { projectFile: null },
    glossary: { maxCharsPerTerm: null },
  }
  assert.deepEqual((await fixture.createPlugin(blankConfig)).config, (await fixture.createPlugin({})).config)
})
