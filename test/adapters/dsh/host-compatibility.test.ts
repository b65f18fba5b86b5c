// A future dsh may drop or change any service. These tests remove services from the real one.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import manifest from '../../../package.json' with { type: 'json' }
import { TESTED_DSH_VERSION } from '../../../src/operations/features.ts'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, REPOSITORY_ROOT, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

/** Mounts Steno in a context whose tool service rejects its tools, and which has no shell. */
function createChangedHostRows(fixture) {
  const source = `import steno from ${JSON.stringify(pathToFileURL(join(REPOSITORY_ROOT, 'dist/index.js')).href)}
    export function apply(ctx) {
      const tools = { register() { throw new TypeError('definition.host is required') } }
      steno.default.apply(ctx.extend({
        get: (name) => (name === 'shell' ? undefined : ctx.get(name)),
        inject: (names, callback) => ctx.inject(names, (scope) => callback(scope.extend({ tools }))),
      }))
    }`
  const name = pathToFileURL(writeFixtureFile(join(fixture.base, 'changed-host.mjs'), source)).href
  return [{ id: 'steno', disabled: true }, { insert: [{ id: 'changed-host', name }] }]
}

test('on an incompatible dsh, prompts expand and each missing capability is reported once', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'X' }))
  const dsh = await fixture.startDriver(undefined, createChangedHostRows(fixture))
  const session = await dsh.call('create', fixture.project)
  for (const text of ['1 #x', '2 #x']) await dsh.call('send', session, text)
  assert.deepEqual(
    getRequestTexts(fixture.model.last).filter((text) => /^\d /.test(text)),
    ['1 X', '2 X'],
  )
  assert.match(
    dsh.stderr,
    /^steno: This dsh does not support plugin tools.*rejected the registration: definition.host is required\nsteno: This dsh has no shell.*\n$/,
  )
  const { text } = await dsh.call('command', session, '/steno paths')
  assert.match(text, /does not support plugin tools[^]*has no shell/)
  assert.ok(text.endsWith(`Steno was tested with dsh up to ${TESTED_DSH_VERSION}.`))
})

test('engines.dsh has no upper bound, because dsh would disable Steno above it', () => {
  assert.match(manifest.engines.dsh, /^>=\S+$/)
})

test('both READMEs name the newest tested dsh', () => {
  for (const name of ['README.md', 'README.zh.md'])
    assert.ok(readUtf8File(join(REPOSITORY_ROOT, name)).includes(TESTED_DSH_VERSION), name)
})
