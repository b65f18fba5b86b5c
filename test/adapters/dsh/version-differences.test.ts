// CI has only dsh 0.1.0-rc.8, so there the branches for dsh 0.4 run against these stubs.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { test } from 'node:test'
import { HostFeatures } from '../../../src/adapters/dsh/features.ts'
import { onModelRoute, listStoredSessionHeaders } from '../../../src/adapters/dsh/host.ts'
import { renderMessage } from '../../../src/i18n/render.ts'
import { SessionStore } from '../../../src/store/state/sessions.ts'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, REPOSITORY_ROOT, createLibraryYaml } from '../../support/fixture.ts'

test('stored session headers are read from both list formats', async () => {
  const listSessions = async () => [{ id: 'older' }, { header: { id: 'newer' }, revision: 1 }]
  assert.deepEqual(await listStoredSessionHeaders({ get: () => ({ list: listSessions }) }), [
    { id: 'older' },
    { id: 'newer' },
  ])
})

test('a step with a modelSelection needs no listener on the deprecated hook', async () => {
  const [listeners, routes] = [new Map(), []]
  onModelRoute({ on: (name, listener) => listeners.set(name, listener) }, (_, route) => routes.push(route))
  const modelSelection = { provider: 'p', model: 'm' }
  for (const kind of ['reject', 'enter'])
    assert.deepEqual(await listeners.get('agent/pre-step')({ modelSelection }, async () => ({ kind })), { kind })
  assert.deepEqual([[...listeners.keys()], routes], [['agent/pre-step'], [modelSelection]])
})

test('a fork without a parent id inherits the sent records of its messages', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ focus: 'Focus.' }))
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  await dsh.call('send', session, '#focus')
  const fork = await dsh.call('fork', await dsh.call('fork', session, false), false)
  assert.deepEqual(
    new SessionStore(fixture.home).read(fork).sent.map(({ tags }) => tags),
    [['focus']],
  )
})

test('a missing service is reported once, and a headless dsh needs no question service', () => {
  const [listeners, notifications] = [new Set(), []]
  const ctx = {
    get: (name) => (['tools', 'sandboxPolicy', 'shell', 'fs'].includes(name) ? {} : undefined),
    on: (_, listener) => (listeners.add(listener), () => listeners.delete(listener)),
  }
  new HostFeatures(ctx).notifyOfMissingFeatures({
    notify: (lines) => notifications.push(...lines.map((line) => renderMessage(line, 'en'))),
  })
  for (const listener of listeners) listener()
  assert.deepEqual(
    [notifications, listeners.size],
    [['This dsh does not let plugins call the model, so Steno suggests no rules or terms.'], 0],
  )
})

test('the Plugins page finds a title in each language, and an icon that is published', () => {
  const { resolve } = createRequire(join(REPOSITORY_ROOT, 'package.json'))
  const { icon, files } = JSON.parse(readUtf8File(resolve('dsh-steno/package.json')))
  for (const language of ['en', 'zh'])
    assert.equal(JSON.parse(readUtf8File(resolve(`dsh-steno/locale/${language}.json`))).meta.title, 'Steno')
  assert.match(readUtf8File(join(REPOSITORY_ROOT, icon)), /^<svg /)
  assert.ok(files.includes(join(icon)) && files.includes('locale'))
})
