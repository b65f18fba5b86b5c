import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setUpDshFixture, isDsh01, needsDsh } from '../../support/dsh.ts'
import { createLibraryYaml } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

const createLibrary = (count, body = 'Text') =>
  createLibraryYaml(Object.fromEntries(Array.from({ length: count }, (_, index) => [`tag${index}`, body])))
const getPageNotices = (fixture) =>
  getRequestTexts(fixture.model.last).filter((text) => /^steno_\w+ returned/.test(text))

/** Runs `statements` in `run_code`, and returns the JSON value of `expression`. */
async function evaluateProgram(fixture, expression, statements = '') {
  const outputExpression = `'<<' + JSON.stringify(${expression}) + '>>'`
  const code = `${statements}\n${isDsh01 ? `return ${outputExpression}` : `console.log(${outputExpression})`}`
  fixture.model.script.push({ tool: 'run_code', args: { code, description: 'Use Steno' } })
  assert.equal((await fixture.runHeadless('go')).status, 0)
  const [result] = getRequestTexts(fixture.model.last, 'tool')
  return JSON.parse(/<<(.*)>>/.exec(result)?.[1] ?? assert.fail(result))
}

test('tools called from a program return their documented values', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t, { toolMode: 'code' })
  const calls = [
    "steno_save({ tag: 'a', body: 'A {{x}}', project: true })",
    'steno_list({})',
    "steno_expand({ text: '#a(1)' })",
    "steno_remove({ tag: 'a', project: true })",
  ]
  const [saveResult, listResult, expandResult, removeResult] = await evaluateProgram(
    fixture,
    `[${calls.map((call) => `await tools.${call}`)}]`,
  )
  assert.deepEqual(
    [saveResult.action, listResult, expandResult.text, removeResult, getPageNotices(fixture)],
    ['created', [{ library: 'core', tag: 'a', aliases: [], description: '', body: 'A {{x}}' }], 'A 1', true, []],
  )
})

test('listing 10,000 snippets returns the first page and injects a paging notice', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t, { toolMode: 'code' })
  fixture.writePersonalFile('core.yaml', createLibrary(10_000))
  assert.equal((await evaluateProgram(fixture, 'await tools.steno_list({})')).length, 40)
  assert.deepEqual(getPageNotices(fixture), [
    'steno_list returned snippets 1 to 40 of 10000. Find others with steno_search, or continue with offset 40.',
  ])
})

test('paging by offset returns each snippet once, whatever the limit', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t, { toolMode: 'code' })
  fixture.writePersonalFile('core.yaml', createLibrary(450))
  const pagingLoop = `const tags = [], sizes = []
    for (let page; (page = await tools.steno_list({ offset: tags.length, limit: 10000 })).length > 0; ) {
      sizes.push(page.length)
      tags.push(...page.map(({ tag }) => tag))
    }`
  assert.deepEqual(await evaluateProgram(fixture, '[sizes, new Set(tags).size]', pagingLoop), [[200, 200, 50], 450])
  assert.equal(getPageNotices(fixture).length, 1)
})

test('long bodies shorten a page of the list or of a search, and none is truncated', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t, { toolMode: 'code' })
  fixture.writePersonalFile('core.yaml', createLibrary(50, 'x'.repeat(12_000)))
  fixture.writeProjectFile('team.yaml', createLibraryYaml({ huge: 'x'.repeat(40_000) }))
  const lengths = await evaluateProgram(
    fixture,
    `[await tools.steno_list({ library: 'team' }), await tools.steno_list({ offset: 1 }), await tools.steno_search({ query: 'tag', limit: 50 })]
      .map((page) => page.map((item) => (item.entry ?? item).body.length))`,
  )
  assert.deepEqual(lengths, [[40_000], [12_000, 12_000], [12_000, 12_000]])
  assert.match(getPageNotices(fixture).join(), /steno_search returned only the best 2 matches/)
})

test('the index of a large glossary is bounded and reports the total', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t, { toolMode: 'code' })
  const terms = Array.from({ length: 5000 }, (_, index) => `## term${index}\n- definition: D\n`)
  fixture.writePersonalFile('glossary/general.md', terms.join('\n'))
  const { names, text } = await evaluateProgram(fixture, "await tools.steno_glossary({ action: 'lookup' })")
  assert.equal(names.length, 200)
  assert.match(text, /^5000 terms: .*, and 4800 more$/)
})

test('native tools return the same page and notice', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t, { toolMode: 'native' })
  fixture.writePersonalFile('core.yaml', createLibrary(300, 'x'.repeat(60)))
  fixture.model.script.push({ tool: 'steno_list' }, { tool: 'steno_list', args: { offset: 40, limit: 200 } })
  await fixture.runHeadless('go')
  assert.deepEqual(
    getRequestTexts(fixture.model.last, 'tool').map((text) => text.match(/#tag\d+ {2}x{60}/g).length),
    [40, 200],
  )
  assert.match(getPageNotices(fixture).join(), /snippets 1 to 40 of 300.*snippets 41 to 240 of 300.*offset 240/)
})
