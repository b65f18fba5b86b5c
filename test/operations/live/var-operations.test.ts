import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { TOOLS } from '../../../src/adapters/tools/index.ts'
import { checkWorkspace } from '../../../src/operations/check.ts'
import { runOperation } from '../../../src/operations/operation.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { applySnippetSave } from '../../../src/operations/snippets/save.ts'
import { readUtf8File, createFixture } from '../../support/fixture.ts'

function createLibraryFixture(library) {
  const fixture = createFixture()
  const file = fixture.writePersonalFile('core.yaml', library)
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  const openWorkspace = () => runtime.openWorkspace(fixture.project)
  async function callTool(name, input) {
    const tool = TOOLS.find((candidate) => candidate.name === `steno.${name}`)
    return tool.formatValue(await tool.call(openWorkspace(), input, createUserContext('en')))
  }
  const runCheck = async () =>
    (await runOperation(checkWorkspace, openWorkspace(), {}, createUserContext('en'))).diagnostics
  return { fixture, file, openWorkspace, callTool, runCheck }
}

const LIBRARY = `entries:
  - tag: issue
    aliases: [工单]
    vars:
      number: { default: '1' }
      text: { run: touch "ran-$number" }
    body: Fix {{text}}
  - tag: wrap
    body: 'Now #issue'
  - tag: 包装
    body: '#工单内容'
  - tag: 工单内容
    body: Plain.
  - tag: tone
    vars:
      how: { choices: { short: 'Be short. #plain' }, default: short }
    body: '{{how}}'
  - tag: plain
    body: Plain.
`

test('check reports each var diagnostic with its line', async () => {
  const { runCheck } = createLibraryFixture(`entries:
  - tag: a
    vars:
      spare: { file: a.md }
      type: { choices: [feat, fix], default: faet }
      slow: { timeout: 5, default: x }
      target: {}
    body: |
      {{type}} {{slow}} #b
      {{#type}}open
  - tag: b
    body: '{{target}}'
`)
  const lineAndCodePairs = (await runCheck()).map(({ line, message }) => [line, message.code])
  assert.deepEqual(lineAndCodePairs, [
    [4, 'vars.unused'],
    [5, 'vars.default-no-choice'],
    [6, 'vars.no-effect'],
    [10, 'vars.unpaired'],
  ])
  assert.deepEqual(await createLibraryFixture(LIBRARY).runCheck(), [])
})

test("the model's tools show a snippet's vars, and run nothing", async () => {
  const { fixture, callTool } = createLibraryFixture(LIBRARY)
  assert.match(await callTool('list', {}), /#issue #工单 {2}Fix \{\{text\}\} {2}\[number, text: run\]/)
  assert.match(await callTool('search', { query: 'issue' }), /"name":"text","run":"touch/)
  assert.match(await callTool('expand', { text: '#issue' }), /^Fix \[the output of: touch/)
  assert.equal(existsSync(join(fixture.project, 'ran-1')), false)
})

describe("the model's save", () => {
  for (const input of [
    { tag: 'issue', body: 'New {{text}}' },
    { tag: 'ISSUE', aliases: ['i'] },
    { tag: 'issue', description: 'Harmless' },
    { tag: 'issue', body: 'Mine', project: true },
    { tag: 'plain', aliases: ['工单'] },
    { tag: 'wrap', body: 'Other' },
    { tag: 'plain', body: '#issue(number=2)' },
    { tag: 'new', body: 'x', append: '＃工单' },
    { tag: 'new', body: '#wrap(2)' },
    { tag: 'new', body: '#工单内容' },
    { tag: 'new', body: '#包装' },
  ]) {
    test(`is refused for ${JSON.stringify(input)}`, async () => {
      const { fixture, file, callTool } = createLibraryFixture(LIBRARY)
      await assert.rejects(callTool('save', input), /runs a command or reads/)
      assert.deepEqual([readUtf8File(file), existsSync(join(fixture.project, '.dsh'))], [LIBRARY, false])
    })
  }

  test('cannot declare vars, make an invalid entry runnable, or include a shadowed live snippet', async () => {
    const library = `entries:
  - { tag: bare, vars: { v: { run: ls } } }
  - { tag: slip, vars: { v: { run: 'ls {{n}}' } }, body: '{{v}} {{n}}' }
  - { tag: first, aliases: [hidden], body: x }
  - { tag: hidden, vars: { v: { file: '{{path}}' } }, body: '{{v}}' }
`
    const { file, callTool } = createLibraryFixture(library)
    await assert.rejects(callTool('save', { tag: 'new', body: 'x', vars: { v: { run: 'ls' } } }), /vars/)
    for (const [tag, body] of [
      ['bare', '{{v}}'],
      ['slip', '{{v}}'],
      ['new', '#hidden(.env)'],
    ])
      await assert.rejects(callTool('save', { tag, body }), /runs a command or reads|"slip" is skipped/)
    assert.equal(readUtf8File(file), library)
  })

  test('still changes a snippet with plain vars, and removes it', async () => {
    const { file, callTool } = createLibraryFixture(LIBRARY)
    await callTool('save', { tag: 'tone', body: '{{how}} Not \\#issue.' })
    assert.equal(readUtf8File(file), LIBRARY.replace("'{{how}}'", "'{{how}} Not \\#issue.'"))
    assert.equal(await callTool('remove', { tag: 'tone' }), 'Removed.')
  })
})

test("a move keeps a snippet's vars, and a rename updates a choice that includes the tag", async () => {
  const { fixture, file, openWorkspace } = createLibraryFixture(LIBRARY)
  const otherFile = fixture.writePersonalFile('other.yaml', 'entries:\n')
  const getEntry = (tag) => openWorkspace().catalog.tags.get(tag)
  const { vars } = getEntry('issue')
  await applySnippetSave(
    openWorkspace(),
    { tag: 'issue', library: otherFile, formOrigin: { file, tag: 'issue' } },
    createUserContext('en'),
  )
  assert.deepEqual([getEntry('issue').library.file, getEntry('issue').vars], [otherFile, vars])
  await applySnippetSave(
    openWorkspace(),
    { tag: 'bare', formOrigin: { file, tag: 'plain' }, updateIncludes: true },
    createUserContext('en'),
  )
  assert.equal(openWorkspace().engine.expand('#tone').text, 'Be short. Plain.')
})
