import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { HASH_MARKS } from '../../src/core/snippets/hash-marks.ts'
import { submitMarks } from '../../src/operations/prompts/marked-draft.ts'
import { createUserContext } from '../../src/operations/request-context.ts'
import { StenoRuntime } from '../../src/operations/runtime.ts'
import { IntentTracker } from '../../src/pipeline/intent-tracker.ts'
import { processPrompt } from '../../src/pipeline/process-prompt.ts'
import { runInTimeSlices } from '../../src/store/pausable.ts'
import { createFixture, writeFixtureFile } from '../support/fixture.ts'
import { createPageClient } from '../support/page-client.ts'

const FILE_COUNT = 30
const SESSION = { id: 'session', owner: 'session' }

/** Runs `action` with a clock that ends the time slice at every yield, and counts the event loop's iterations. */
async function countIterations(t, action) {
  let [now, iterationCount] = [0, 0]
  t.mock.method(performance, 'now', () => (now += 1000))
  let immediate = setImmediate(function countIteration() {
    iterationCount++
    immediate = setImmediate(countIteration)
  })
  try {
    return { result: await action(), iterationCount }
  } finally {
    clearImmediate(immediate)
  }
}

/** Creates a fixture with `FILE_COUNT` prompts, at the paths that `getPath` returns for their names. */
function createPromptFixture(getPath = (name) => `home/steno/${name}.md`, source?: string) {
  const fixture = createFixture()
  for (let index = 0; index < FILE_COUNT; index++)
    writeFixtureFile(join(fixture.base, getPath(`task${index}`)), `---\ndescription: A task\n---\nBody ${index}\n`)
  if (source) fixture.writePersonalFile('settings.json', JSON.stringify({ use: [join(fixture.base, source)] }))
  return { ...fixture, runtime: new StenoRuntime({ home: fixture.home, readSettings: true }) }
}

const createPageContext = () => ({ ...createUserContext('en'), session: SESSION, listVisibleMessageIds: () => [] })

for (const [name, getPath, source] of [
  ['Markdown snippets', undefined, undefined],
  ['commands', (tag) => `.claude/commands/${tag}.md`, '.claude/commands'],
  ['skills', (tag) => `skills/${tag}/SKILL.md`, 'skills'],
  ["a plugin's commands", (tag) => `plugin/commands/${tag}.md`, 'plugin'],
] as const)
  test(`a prompt returns to the event loop between the files of ${name}`, async (t) => {
    const { base, project, runtime } = createPromptFixture(getPath, source)
    writeFixtureFile(join(base, 'plugin/.claude-plugin/plugin.json'), '{ "name": "tools" }')
    const request = { language: 'en', prompts: [{ id: '', author: 'user', texts: ['#task7'] }] } as const
    const { result, iterationCount } = await countIterations(t, () =>
      processPrompt(runtime.openWorkspace(project), request, {}),
    )
    assert.match(result.prompts[0].texts[0], /Body 7/)
    assert.ok(iterationCount >= FILE_COUNT, `${iterationCount} iterations`)
  })

for (const [name, input] of [
  ['listMenuItems', { query: 'task7' }],
  ['previewDraft', { text: '#task7' }],
  ['listSnippetPage', { query: 'task7', page: 0 }],
] as const)
  test(`${name} returns to the event loop between files`, async (t) => {
    const callPage = createPageClient(createPromptFixture(), createPageContext())
    const { result, iterationCount } = await countIterations(t, () => callPage(name, input))
    assert.match(JSON.stringify(result), /task7/)
    assert.ok(iterationCount >= FILE_COUNT, `${iterationCount} iterations`)
  })

test('a prompt gets the marks that were submitted just before it, while the snippets are loading', async (t) => {
  const { project, runtime } = createPromptFixture()
  const draft = { text: '#task7', marks: HASH_MARKS.literal }
  const { result } = await countIterations(t, () => {
    void submitMarks.run(runtime.openWorkspace(project), draft, createPageContext())
    const input = { sessionId: SESSION.id, directory: project, text: draft.text, mayHaveDecisions: true }
    return new IntentTracker(runtime, () => {}).getPromptIntent('message', input)
  })
  assert.deepEqual(result.decisions, runtime.openWorkspace(project).engine.decideTags(draft.text, draft.marks))
})

test('a snapshot keeps the catalog that a getter loaded during its preload', async (t) => {
  const { project, runtime, writePersonalFile } = createPromptFixture()
  const workspace = runtime.openWorkspace(project)
  await countIterations(t, async () => {
    const preloading = workspace.preloadSnippets()
    const { catalog } = workspace
    writePersonalFile('task7.md', 'Edited')
    await preloading
    assert.equal(workspace.catalog, catalog)
  })
})

test('a task that throws does not stop the next one', async () => {
  function* readLength(text) {
    yield
    return text.length
  }
  const [failed, succeeded] = [runInTimeSlices(readLength(undefined)), runInTimeSlices(readLength('abc'))]
  await assert.rejects(failed, TypeError)
  assert.equal(await succeeded, 3)
})
