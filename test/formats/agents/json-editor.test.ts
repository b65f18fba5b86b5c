import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { formatHookCommand } from '../../../src/formats/agents/hook-command.ts'
import { listHookHandlers, removeHookGroups, setHookGroups } from '../../../src/formats/agents/hook-groups.ts'
import { readJsonValue, removeJsonKey, setJsonKey } from '../../../src/formats/agents/json-editor.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const FILE = 'settings.json'
const isStenoHandler = (handler) => String(handler.command).startsWith('steno')
const createGroup = (...commands) => ({ hooks: commands.map((command) => ({ type: 'command', command })) })
const GROUPS = { Start: [createGroup('steno')], Tool: [{ matcher: '*', ...createGroup('steno') }] }
const addGroups = (source, groups: any = GROUPS) => setHookGroups(source, FILE, groups, isStenoHandler)
const removeGroups = (source) => removeHookGroups(source, FILE, isStenoHandler)

const settingsArbitrary = fc.record(
  {
    model: fc.constantFrom('opus', '模型 // 不是注释', '{ ] ,'),
    hooks: fc.dictionary(
      fc.constantFrom('Start', 'Tool', 'Stop'),
      fc.array(fc.constantFrom(createGroup('lint'), createGroup(), createGroup('a', 'b')), { maxLength: 2 }),
    ),
    env: fc.dictionary(fc.constantFrom('A', 'B'), fc.constant('1')),
  },
  { requiredKeys: [] },
)

/** A settings file in a random layout, with whitespace and comments after its brackets, commas and lines. */
const sourceArbitrary = fc
  .record({
    settings: settingsArbitrary,
    indent: fc.constantFrom('', '  ', '    ', '\t'),
    lineEnding: fc.constantFrom('\n', '\r\n'),
    prefix: fc.constantFrom('', '\ufeff', '// title\n', '\n'),
    suffix: fc.constantFrom('', '\n', '\n\n', ' // end'),
    hasTrailingCommas: fc.boolean(),
    trivia: fc.array(fc.constantFrom('', '', '', ' ', '\n', ' /* a, b */', ' // c, d \n', '/* e\nf */ '), {
      maxLength: 7,
    }),
  })
  .map(({ settings, indent, lineEnding, prefix, suffix, hasTrailingCommas, trivia }) => {
    let triviaIndex = 0
    const json = JSON.stringify(settings, null, indent)
      .replace(/"[^"]*"|[{}[\]]/g, (token, offset, text) =>
        hasTrailingCommas && !'{['.includes(token) && /^\s*[}\]]/.test(text.slice(offset + token.length))
          ? `${token},`
          : token,
      )
      .replace(/"[^"]*"|[{}[\],]/g, (token) => token + (trivia[triviaIndex++ % trivia.length] ?? ''))
    return (prefix + json + suffix).replaceAll('\n', lineEnding)
  })

test('adding hook groups appends only them, is idempotent, and removing them restores the bytes', async () => {
  await fc.assert(
    fc.property(sourceArbitrary, (source) => {
      const expected: any = readJsonValue(source, FILE)
      for (const [event, groups] of Object.entries(GROUPS)) ((expected.hooks ??= {})[event] ??= []).push(...groups)
      const edited = addGroups(source)
      assert.deepEqual(readJsonValue(edited, FILE), expected)
      if (source.includes('\r\n')) assert.doesNotMatch(edited!, /(?<!\r)\n/)
      assert.equal(addGroups(edited), edited)
      assert.equal(removeGroups(edited), source)
    }),
    getPropertyTestOptions(500),
  )
})

test('removing added keys in either order restores the bytes', async () => {
  const paths = [['env', 'STENO'], ['plugins', 'steno'], ['plugins', 'other'], ['top']]
  await fc.assert(
    fc.property(sourceArbitrary, fc.shuffledSubarray(paths), fc.boolean(), (source, addedPaths, isReversed) => {
      const edited = addedPaths.reduce((text, path) => setJsonKey(text, FILE, path, { on: true }), source)
      for (const path of addedPaths) assert.deepEqual(readJsonValue(edited, FILE, path), { on: true })
      const removedPaths = isReversed ? addedPaths.toReversed() : addedPaths
      assert.equal(
        removedPaths.reduce((text: any, path) => removeJsonKey(text, FILE, path), edited),
        source,
      )
    }),
    getPropertyTestOptions(500),
  )
})

test('removing an existing key leaves valid JSONC with the other keys', async () => {
  await fc.assert(
    fc.property(sourceArbitrary, (source) => {
      const { model: _model, ...expected }: any = readJsonValue(source, FILE)
      assert.deepEqual(readJsonValue(removeJsonKey(source, FILE, ['model']), FILE), expected)
    }),
    getPropertyTestOptions(200),
  )
})

for (const source of ['', '\n', '\ufeff', '// empty', '// empty\r\n', '{}', '{}\n', '{\n}\n', '{"hooks":{"Start":[]}}'])
  test(`${JSON.stringify(source)} is restored`, () => {
    assert.deepEqual(readJsonValue(addGroups(source), FILE), { hooks: GROUPS })
    assert.equal(removeGroups(addGroups(source)), source)
  })

test('new members follow the layout of the file', () => {
  assert.equal(addGroups(undefined), `${JSON.stringify({ hooks: GROUPS }, null, 2)}\n`)
  assert.equal(removeGroups(undefined), undefined)
  assert.equal(
    setJsonKey('{\n\t"a": 1 // one\n}', FILE, ['b', 'c'], 2),
    '{\n\t"a": 1, // one\n\t"b": {\n\t\t"c": 2\n\t}\n}',
  )
  assert.equal(setJsonKey('{"a":[1]}', FILE, ['a', -1], 2), '{"a":[1,2]}')
})

test('groups are removed after the agent has reformatted its settings', () => {
  const reformatted = JSON.stringify({ hooks: GROUPS, model: 'opus' }, null, 2)
  assert.equal(removeGroups(reformatted), '{\n  "model": "opus"\n}')
})

test("an outdated group keeps its index, and a user's handler in Steno's group is preserved", () => {
  const hooks = { Start: [createGroup('steno old'), createGroup('lint')], Stop: [createGroup('steno old', 'notify')] }
  const edited = addGroups(JSON.stringify({ hooks }))
  assert.deepEqual(readJsonValue(edited, FILE, ['hooks']), {
    Start: [createGroup('steno'), createGroup('lint')],
    Stop: [createGroup('notify')],
    Tool: GROUPS.Tool,
  })
  assert.deepEqual(
    listHookHandlers(edited, FILE, isStenoHandler).map(({ event }) => event),
    ['Start', 'Tool'],
  )
})

for (const [source, expectedError] of [
  ['{\n"a": 1\n"b": 2}', /settings.json:3: .*comma is missing/],
  ['[]', /settings.json:1: .*not a JSON object/],
  ['{\n"hooks": []}', /settings.json:2: .*"hooks" must be an object/],
  ['{"hooks": {\n"Start": {}}}', /settings.json:2: .*"hooks.Start" must be an array/],
  ['{"hooks": {},\n"hooks": {}}', /settings.json:2: .*"hooks"/],
] as const)
  test(`${JSON.stringify(source)} is rejected`, () => assert.throws(() => addGroups(source), expectedError))

test('a hook command passes each argument literally', () => {
  const args = ["/Users/o'neil/我的 工具/$HOME/`x`/cli.cjs", 'hook', '']
  const command = formatHookCommand(['printf', '[%s]'], args)
  assert.equal(execFileSync('sh', ['-c', command], { encoding: 'utf8' }), args.map((arg) => `[${arg}]`).join(''))
  assert.equal(formatHookCommand(["C:\\o'neil\\node.exe"], ['hook'], 'powershell'), "& 'C:\\o''neil\\node.exe' hook")
})
