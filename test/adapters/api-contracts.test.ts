// Snapshots of the package's exports, and of every result in docs/api.md.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as packageExports from '../../src/index.ts'
import {
  addInvalidFiles,
  assertSnapshot,
  createPopulatedFixture,
  normalizeValue,
  SENTENCE_KEYS,
  TEXT_PLACEHOLDER,
} from '../support/contracts.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../support/fixture.ts'

const { createPlugin } = packageExports

const PROMPTS = [
  'No tags.',
  '#cr',
  '#jira #style',
  '#greet',
  '#absent',
  '#ping',
  'Explain this:\nbody {\n  color: red;\n}\n#focus {\n  color: blue;\n}',
]

async function createApiFixture() {
  const fixture = createPopulatedFixture()
  fixture.trustProject()
  addInvalidFiles(fixture)
  const logLines: string[] = []
  const plugin = await createPlugin({ cwd: fixture.project, logger: { warn: (line) => logLines.push(line) } })
  return { ...fixture, plugin, logLines }
}

const describeError = (error) => ({ name: error.name, code: error.code, message: error.message })

test('API contract: exports', async () => {
  const bundle = await import(new URL('../../dist/index.js', import.meta.url).href)
  const typeExports = readUtf8File(`${REPOSITORY_ROOT}/src/index.ts`).matchAll(/^export type \{([^}]*)\}/gm)
  const describeExports = ({ default: factory, ...namedExports }) =>
    normalizeValue(
      { ...namedExports, default: factory, defaultProperties: Object.fromEntries(Object.entries(factory)) },
      REPOSITORY_ROOT,
    )
  assert.deepEqual(describeExports(bundle), describeExports(packageExports))
  assertSnapshot('api-exports', {
    values: describeExports(bundle),
    types: [...typeExports].flatMap(([, names]) => names.match(/\w+(?=\s*(?:,|$))/g) ?? []).toSorted(),
  })
})

test('API contract: plugin members', async () => {
  const { plugin, base, logLines, project } = await createApiFixture()
  assert.deepEqual(logLines, plugin.warnings)
  assert.deepEqual(Object.keys(await packageExports.default({ cwd: project })), Object.keys(plugin))
  const results = {
    // The `file:line: ` prefix is part of the contract. The sentence after it is not.
    warningLines: plugin.warnings.map((line) => line.replace(/: .*/, `: ${TEXT_PLACEHOLDER}`)),
    members: {
      ...plugin,
      tools: plugin.tools.map((tool) => ({ ...tool, description: TEXT_PLACEHOLDER, inputSchema: '<schema>' })),
    },
    list: plugin.registry.list(),
    resolve: ['#CR', 'commit', 'unknown'].map((name) => plugin.registry.resolve(name)),
    refresh: plugin.registry.refresh(),
    match: plugin.glossary.match('The Tenant reads the book of record.'),
    invalidConfig: await createPlugin({ config: JSON.parse('{ "libraries": 7 }') }).catch(describeError),
    dispose: plugin.dispose(),
  }
  assertSnapshot('api-plugin', normalizeValue(results, base))
})

test('API contract: engine.expand and message.beforeSend', async () => {
  const { plugin, base } = await createApiFixture()
  const inputs = [...PROMPTS.map((message) => ({ message })), { message: '#cr', variables: { target: 'main' } }]
  const records: unknown[] = []
  for (const input of inputs) {
    const { message, ...options } = input
    records.push({
      input,
      engine: plugin.engine.expand(message, options),
      hook: await plugin.hooks['message.beforeSend'](input),
    })
  }
  records.push({ hook: await plugin.hooks['message.beforeSend']({ message: { parts: ['#cr'] } }) })
  // Here `message` is the expanded text.
  assertSnapshot('api-expansion', normalizeValue(records, base, ['warnings']))
})

test('API contract: tools', async () => {
  const { plugin, base } = await createApiFixture()
  const calls: [string, object][] = [
    ['steno.list', { offset: 1, limit: 2 }],
    ['steno.search', { query: 'cr' }],
    ['steno.expand', { text: '#cr #greet' }],
    ['steno.save', { tag: 'hello', body: 'Hi {{name}}' }],
    ['steno.save', {}],
    ['steno.remove', { tag: 'hello' }],
    ['steno.glossary', { action: 'lookup', term: 'ledger' }],
    ['steno.glossary', { action: 'lookup', term: 'ledgr' }],
    ['steno.glossary', { action: 'write', term: 'order', definition: 'a purchase' }],
    ['steno.glossary', { action: 'mute' }],
  ]
  assert.deepEqual(new Set(calls.map(([name]) => name)), new Set(plugin.tools.map(({ name }) => name)))
  const records: unknown[] = []
  for (const [name, input] of calls) {
    const tool = plugin.tools.find((candidate) => candidate.name === name)!
    const result = await tool.run(input).then(
      (value) => ({ value }),
      (error) => ({ error: describeError(error) }),
    )
    const sentenceKeys = name === 'steno.glossary' ? [...SENTENCE_KEYS, 'text'] : SENTENCE_KEYS
    records.push({ name, input, ...normalizeValue(result, base, sentenceKeys) })
  }
  assertSnapshot('api-tools', records)
})
