// Snapshots of the model's tools as dsh receives them: definition, value, rendered text and paging notices.
import assert from 'node:assert/strict'
import { test, type TestContext } from 'node:test'
import { apply } from '../../../src/index.ts'
import {
  addInvalidFiles,
  assertSnapshot,
  createEmptyFixture,
  createPopulatedFixture,
  type ContractFixture,
  normalizeValue,
  readSnapshot,
  SENTENCE_KEYS,
  TEXT_PLACEHOLDER,
} from '../../support/contracts.ts'
import { createLibraryYaml } from '../../support/fixture.ts'

/** Applies the plugin to a mock dsh context that has only the `tools` and `sandboxPolicy` services. */
function mountPlugin(t: TestContext, fixture: ContractFixture, mode = 'danger-full-access') {
  const tools = new Map()
  const listeners: { event: string; listener: (...args: unknown[]) => unknown }[] = []
  const services = {
    tools: { register: (tool) => tools.set(tool.name, tool) },
    sandboxPolicy: { resolve: () => ({ mode }) },
  }
  const ctx = {
    ...services,
    logger: { warn: (error) => assert.fail(error) },
    get: (name: string) => services[name],
    on: (event: string, listener) => listeners.push({ event, listener }),
    effect: (setUp) => t.after(setUp()),
    inject: (names: string[], register) => names.every((name) => name in services) && register(ctx),
  }
  Reflect.apply(apply, undefined, [ctx])
  const session = { id: 'one', header: { id: 'one', version: 4, cwd: fixture.project }, deriveMessages: () => [] }
  const agent = { id: 'one', session }

  /**
   * Calls the listeners of `event` as dsh does: each gets `args` and `next`, and the last `next` returns `fallback`.
   */
  function dispatchEvent(event: string, args: unknown[], fallback?: unknown) {
    const matchingListeners = listeners.filter((entry) => entry.event === event)
    const callListener = async (index: number) =>
      index < matchingListeners.length
        ? matchingListeners[index].listener(...args, () => callListener(index + 1))
        : fallback
    return callListener(0)
  }
  return { tools, agent, dispatchEvent, signal: t.signal }
}

interface ToolCall {
  input: object
  /** The index of the first rendered line that is a localized sentence. All later lines are sentences too. */
  firstSentenceIndex?: number
  /** Default: `createTrustedFixture`. */
  setUpFixture?: () => ContractFixture
  mode?: string
}

function createTrustedFixture() {
  const fixture = createPopulatedFixture()
  fixture.trustProject()
  return fixture
}

function createInvalidFixture() {
  const fixture = createTrustedFixture()
  addInvalidFiles(fixture)
  return fixture
}

function createLargeFixture() {
  const fixture = createEmptyFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ long1: 'x'.repeat(16_000), long2: 'x'.repeat(16_000) }))
  return fixture
}

const TOOL_CALLS: Record<string, ToolCall[]> = {
  steno_list: [
    { input: {} },
    { input: { library: 'core', offset: 1, limit: 2 } },
    { input: {}, setUpFixture: createEmptyFixture, firstSentenceIndex: 0 },
    { input: { library: 'unknown' } },
  ],
  steno_search: [
    { input: { query: 'cr' } },
    { input: { query: 'commit' } },
    { input: { query: 'jira' } },
    { input: { query: 're', limit: 2 } },
    { input: { query: 'zzzzzz' }, firstSentenceIndex: 0 },
    { input: { query: 'long' }, setUpFixture: createLargeFixture },
    { input: {} },
  ],
  steno_expand: [
    { input: { text: '#cr #jira', variables: { target: 'main' } } },
    { input: { text: '#review' }, firstSentenceIndex: 1 },
    { input: { text: '#greet' }, firstSentenceIndex: 1 },
    { input: { text: '#include <stdio.h>\n#focus\nint main() {\n  return 0;\n}' } },
    { input: { text: '#ping' }, setUpFixture: createInvalidFixture, firstSentenceIndex: 1 },
    { input: { text: '#long1' }, setUpFixture: createLargeFixture },
  ],
  steno_save: [
    {
      input: { tag: 'hello', body: 'Hi {{name}}', aliases: ['hi'], description: 'Greeting', prepend: 'A', append: 'B' },
      firstSentenceIndex: 1,
    },
    { input: { tag: 'focus', body: 'Be careful.' } },
    { input: { tag: 'style', body: 'Other.', library: 'core' }, firstSentenceIndex: 1 },
    { input: { tag: 'plan', body: 'Plan.', project: true } },
    { input: { tag: 'hello', body: 'Hi' }, mode: 'read-only' },
  ],
  steno_remove: [{ input: { tag: 'jira' } }, { input: { tag: 'unknown' } }],
  steno_glossary: [
    { input: { action: 'lookup' } },
    { input: { action: 'lookup' }, setUpFixture: createEmptyFixture },
    { input: { action: 'lookup', term: 'ledger' } },
    { input: { action: 'lookup', term: 'Tenant' } },
    { input: { action: 'lookup', term: 'ledgr' }, firstSentenceIndex: 0 },
    { input: { action: 'write', term: 'sku', definition: 'a stock unit', aliases: ['item'] }, firstSentenceIndex: 0 },
    { input: { action: 'write', term: 'ledger', definition: 'a table', project: true }, firstSentenceIndex: 0 },
    { input: { action: 'write' } },
    { input: { action: 'lint' }, setUpFixture: createInvalidFixture, firstSentenceIndex: 1 },
    { input: { action: 'mute' }, firstSentenceIndex: 0 },
    { input: { action: 'unmute' }, firstSentenceIndex: 0 },
  ],
}

async function recordToolCall(t: TestContext, name: string, call: ToolCall) {
  const { input, firstSentenceIndex = Infinity, setUpFixture = createTrustedFixture, mode } = call
  const fixture = setUpFixture()
  const { tools, agent, signal } = mountPlugin(t, fixture, mode)
  const tool = tools.get(name)
  const notices: unknown[] = []
  const deferContext = ({ id, ...notice }) => notices.push({ id: id.replace(/:.*/, ':<uuid>'), ...notice })
  let value
  try {
    value = await tool.execute(input, { agent, name, signal, callId: 'call', rootCallId: 'call', deferContext })
  } catch (error) {
    return { input, error: { name: error.name, code: error.code } }
  }
  const rendered = tool.output.render(input, value).map(({ text, ...block }) => ({
    ...block,
    lines: text.split('\n').map((line, index) => (index < firstSentenceIndex ? line : TEXT_PLACEHOLDER)),
  }))
  // The `text` of the glossary tool is its rendered text, which `rendered` records line by line.
  const isGlossary = name === 'steno_glossary'
  if (isGlossary) assert.equal(tool.output.render(input, value)[0].text, value.text)
  const json = JSON.stringify({ value, rendered, notices }).replaceAll(
    /x{50,}/g,
    (repeatedText) => `<x * ${repeatedText.length}>`,
  )
  const { value: jsonValue, ...otherFields } = JSON.parse(json)
  return {
    input,
    value: normalizeValue(jsonValue, fixture.base, isGlossary ? [...SENTENCE_KEYS, 'text'] : SENTENCE_KEYS),
    ...normalizeValue(otherFields, fixture.base),
  }
}

for (const [name, calls] of Object.entries(TOOL_CALLS)) {
  test(`tool contract: ${name}`, async (t) => {
    const definition = JSON.parse(JSON.stringify(mountPlugin(t, createEmptyFixture()).tools.get(name)))
    const records: unknown[] = []
    for (const call of calls) records.push(await recordToolCall(t, name, call))
    assertSnapshot(`tool-${name}`, { definition, calls: records })
  })
}

test('every tool has a snapshot of a successful call, and the same input schema in the API', async (t) => {
  const fixture = createEmptyFixture()
  const { tools } = mountPlugin(t, fixture)
  assert.deepEqual([...tools.keys()], Object.keys(TOOL_CALLS))
  for (const { name, description, inputSchema } of (await fixture.createPlugin()).tools) {
    const { definition, calls } = readSnapshot(`tool-${name.replace('.', '_')}`)
    assert.deepEqual([description, inputSchema], [definition.description, definition.parameters])
    assert.ok(
      calls.some((call) => 'value' in call),
      `${name} has no successful call`,
    )
  }
})

test("tool contract: the rewritten values of dsh's own tools", async (t) => {
  const fixture = createTrustedFixture()
  const { agent, dispatchEvent, signal } = mountPlugin(t, fixture)
  const goal = { id: 'goal', objective: 'Ship it. #focus' }
  await dispatchEvent('goal/changed', [{ agent, change: { operation: 'create', goal } }])
  const text = `<goal_round>\nObjective: ${JSON.stringify(goal.objective)}\n</goal_round>`
  const messages = [{ id: 'round', role: 'user', source: { kind: 'goal' }, content: [{ type: 'text', text }] }]
  await dispatchEvent('agent/pre-step', [{ agent, messages, step: 1, signal }], { kind: 'enter', messages })

  const values = {
    ask_user_question: {
      answers: [
        { id: 'first', selected: ['#focus'] },
        { id: 'second', selected: [], custom: 'Yes. #focus' },
      ],
    },
    get_goal: { goal },
    update_goal: { goal },
    other_tool: { goal },
  }
  const decisions = {}
  for (const [name, value] of Object.entries(values))
    decisions[name] = await dispatchEvent('tools/post-execute', [{ name, agent, signal }, { value }], {
      kind: 'accept',
    })
  assertSnapshot('tool-rewritten-values', normalizeValue(decisions, fixture.base))
})
