import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { applySortedSplices } from '../../../src/core/splices.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { enterFixture, expandWithHook } from '../../support/api.ts'
import { readUtf8File } from '../../support/fixture.ts'

const LIBRARY = `entries:
  - { tag: jira, body: Jira, append: 'Fields. #rules' }
  - { tag: rules, body: Rules., append: More. }
  - { tag: top, prepend: 'For {{who:all}}.' }
  - { tag: loop, body: L, append: '#loop' }
`

for (const [prompt, expected] of [
  ['use #jira, and #jira', 'use Jira, and Jira\n\nFields. Rules.\n\nMore.'],
  ['#rules\n', 'Rules.\n\nMore.'],
  ['go #top', 'For all.\n\ngo '],
  ['#top', 'For all.'],
  ['#top(a)#top(b)#top(a)x', 'For a.\n\nFor b.\n\nx'],
  ['#loop', 'L\n\n#loop'],
  ['`#jira` \\#jira', '`#jira` #jira'],
]) {
  test(`blocks are placed once around ${JSON.stringify(prompt)}`, async () => {
    const fixture = enterFixture()
    fixture.writePersonalFile('core.yaml', LIBRARY)
    const plugin = await fixture.createPlugin()
    assert.equal(await expandWithHook(plugin, prompt), expected)
    assert.equal(
      applySortedSplices(
        prompt,
        new StenoRuntime({ home: fixture.home, readSettings: false })
          .openWorkspace(fixture.project)
          .engine.traceExpansion(prompt).edits,
      ),
      expected,
    )
  })
}

test('a block counts once toward the limit', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', 'entries: [{ tag: a, body: A, append: "0123456789" }]')
  assert.equal(
    await expandWithHook(await fixture.createPlugin({ maxExpandedChars: 12 }), '#a #a #a'),
    'A A #a\n\n0123456789',
  )
})

test('add sets, preserves and clears an append block', () => {
  const fixture = enterFixture()
  fixture.runCli(['add', 'a', 'A', '--append', 'Z'])
  fixture.runCli(['add', 'a', 'B'])
  assert.equal(
    readUtf8File(join(fixture.home, 'steno/core.yaml')),
    'entries:\n  - tag: a\n    body: B\n    append: Z\n',
  )
  assert.equal(JSON.parse(fixture.runCli(['list', '--json']).stdout)[0].append, 'Z')
  assert.match(fixture.runCli(['search', 'z']).stdout, /^#a /)
  fixture.runCli(['add', 'a', 'B', '--append', ''])
  assert.equal(fixture.runCli(['expand', '#a']).stdout, 'B\n')
})
