import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { LiveValues } from '../../../src/core/snippets/live.ts'
import { createTestEngine, renderInEnglish, getPropertyTestOptions } from '../../support/api.ts'

const createSnippet = (body, vars) => ({
  body,
  vars: Object.entries(vars).map(([name, declaration]) => ({ name, ...declaration })),
})

/** Expands `input` until no live value is pending. `rounds` lists the requests fetched in each iteration. */
function expandInRounds(snippets, input, resolveValue = ({ target }) => `<${target}>`) {
  const engine = createTestEngine(snippets)
  const liveValues = new LiveValues()
  const rounds = []
  for (;;) {
    liveValues.requests = []
    const expansion = engine.expand(input, undefined, liveValues)
    const pendingRequests = [
      ...new Map(
        liveValues.requests.filter(({ isTentative }) => !isTentative).map((request) => [request.key, request]),
      ).values(),
    ]
    if (pendingRequests.length === 0) return { ...expansion, rounds }
    rounds.push(pendingRequests)
    for (const request of pendingRequests) liveValues.values.set(request.key, resolveValue(request))
  }
}
const getRoundTargets = ({ rounds }) => rounds.map((round) => round.map(({ target }) => target))

const commit = createSnippet('Write a {{type}} message.\n{{#ticket}}Close {{ticket}}.{{/ticket}}\n```\n{{diff}}\n```', {
  diff: { run: 'git diff' },
  type: { choices: [{ label: 'feat' }, { label: 'fix' }], default: 'feat' },
  ticket: { optional: true },
})

test('a snippet renders its live value and default choice, and omits an empty section', () => {
  assert.equal(expandInRounds({ commit }, '#commit').text, 'Write a feat message.\n```\n<git diff>\n```')
})

test('arguments select a choice and include an optional section', () => {
  assert.equal(
    expandInRounds({ commit }, '#commit(FIX, ticket=7)').text,
    'Write a fix message.\nClose 7.\n```\n<git diff>\n```',
  )
})

describe('a label in trailing text selects a choice', () => {
  const createChoiceVar = (...labels) => ({ choices: labels.map((label) => ({ label })), default: labels[0] })
  const vars = { type: createChoiceVar('feat', 'fix', 'big fix', '修复'), tone: createChoiceVar('long', 'short') }
  const snippets = {
    c: createSnippet('[{{type}} {{tone}}]', vars),
    all: createSnippet('[{{type}}|{{arguments}}]', vars),
    required: createSnippet('[{{type}}]', { type: { choices: vars.type.choices } }),
    needs: createSnippet('[{{type}}|{{subject}}]', vars),
  }
  for (const [input, expected] of [
    ['#c FIX', '[fix long]'],
    ['#c short fix', '[fix short]'],
    ['#c big fix.', '[big fix long].'],
    ['#c: fix, then push', '[fix long], then push'],
    ['#c修复，然后推送', '[修复 long]，然后推送'],
    ['#c fix \r\nthe rest', '[fix long] \r\nthe rest'],
    ['#c fix and #c short', '[fix long] and [feat short]'],
    ['#c fix the tests', '[fix long] the tests'],
    ['#c fix feat', '[fix long] feat'],
    ['#c fix.ts', '[feat long] fix.ts'],
    ['#c\nfix', '[feat long]\nfix'],
    ['#all fix', '[fix|]'],
    ['#all fix\nthe text', '[fix|the text]'],
    ['#all fix, he said', '[fix|he said]'],
    ['#needs fix', '[feat|fix]'],
    ['#needs fix the login', '[fix|the login]'],
    ['#needs fix: the login', '[fix|the login]'],
    ['#needs 修复 登录页', '[修复|登录页]'],
    ['#needs 修复登录页', '[feat|修复登录页]'],
    ['#needs fixture names', '[feat|fixture names]'],
    ['#needs(type=feat) fix the login', '[feat|fix the login]'],
    ['#needs(subject=login) fix', '[fix|login]'],
    ['#all big fix for login', '[big fix|for login]'],
    ['#all fix. Then push', '[fix|]. Then push'],
    ['#c tone=short', '[feat short]'],
    ['#required fix the tests', '[fix] the tests'],
    ['#required chore', '[chore]'],
  ])
    test(JSON.stringify(input), () => assert.equal(expandInRounds(snippets, input).text, expected))
})

test('an argument overrides a live var without running its command', () => {
  const result = expandInRounds({ commit }, '#commit(diff=mine)')
  assert.deepEqual([result.text, result.rounds], ['Write a feat message.\n```\nmine\n```', []])
})

test('an unfetched live value remains a placeholder and is not unresolved', () => {
  const { text, unresolved } = createTestEngine({ commit }).expand('#commit')
  assert.deepEqual([text.includes('{{diff}}'), unresolved], [true, []])
})

test('command output is inserted literally inside a longer fence', () => {
  const { text } = expandInRounds({ commit, a: 'A' }, '#commit', () => '```\n#a {{type}}')
  assert.equal(text, 'Write a feat message.\n````\n```\n#a {{type}}\n````')
})

test('a value outside the choices is rendered with a warning that lists them', () => {
  const { text, warnings } = expandInRounds({ commit }, '#commit(chore)')
  assert.match(`${text}${renderInEnglish(warnings[0])}`, /a chore message[^]*"chore".*feat, fix/)
})

test("a choice's text expands like a body", () => {
  const tone = createSnippet('{{tone}}', {
    tone: { choices: [{ label: 'short', text: '#a for {{who:all}} {{tone}}' }] },
  })
  assert.equal(expandInRounds({ tone, a: 'A' }, '#tone(short, who=me)').text, 'A for me short')
})

const pr = createSnippet('{{view}} {{notes}}', {
  'pr-number': {},
  PATH: { default: './mine' },
  view: { run: 'gh pr view "$pr_number"' },
  notes: { file: 'docs/{{pr-number}}.md' },
})

test('an argument is passed to a command as an environment variable, and to a path as a placeholder', () => {
  const result = expandInRounds({ pr }, '#pr 1; rm x')
  assert.deepEqual(getRoundTargets(result), [['gh pr view "$pr_number"', 'docs/1; rm x.md']])
  assert.deepEqual(result.rounds[0][0].env, { pr_number: '1; rm x' })
})

test('a live value with a missing input is not requested', () => {
  const missingArgumentResult = expandInRounds({ pr }, '#pr')
  assert.deepEqual([missingArgumentResult.rounds, missingArgumentResult.unresolved], [[], ['pr-number']])
})

test('commands are fetched once each, after the live values that they reference', () => {
  const a = createSnippet('{{log}} {{other}}', {
    base: { run: 'base' },
    log: { run: 'log $base $log' },
    other: { run: 'other' },
  })
  const result = expandInRounds({ a, b: createSnippet('{{x}}', { x: { run: 'other' } }) }, '#a #b #a')
  assert.deepEqual(getRoundTargets(result), [['base', 'other'], ['log $base $log']])
  assert.deepEqual(result.rounds[1][0].env, { base: '<base>' })
})

test('an omitted section runs no command, even if its condition is a live value', () => {
  const a = createSnippet('{{#repo}}{{diff}}{{/repo}}{{^repo}}{{list}}{{/repo}}', {
    repo: { run: 'repo' },
    diff: { run: 'diff' },
    list: { run: 'ls' },
  })
  assert.deepEqual(getRoundTargets(expandInRounds({ a }, '#a')), [['repo'], ['diff']])
  assert.deepEqual(getRoundTargets(expandInRounds({ a }, '#a', () => '')), [['repo'], ['ls']])
})

test('the end marker of an omitted section does not close the enclosing section', () => {
  const a = createSnippet('{{#gate}}{{#off}}x\n{{/off}}\n{{risky}}{{/gate}}', {
    gate: { run: 'gate' },
    off: { optional: true },
    risky: { run: 'risky' },
  })
  assert.deepEqual(getRoundTargets(expandInRounds({ a }, '#a', () => '')), [['gate']])
})

test("a section waits for a live value in its choice's text", () => {
  const a = createSnippet('{{#what}}{{risky}}{{/what}}', {
    what: { choices: [{ label: 'staged', text: '{{diff}}' }], default: 'staged' },
    diff: { run: 'diff' },
    risky: { run: 'risky' },
  })
  assert.deepEqual(getRoundTargets(expandInRounds({ a }, '#a', () => '')), [['diff']])
  assert.deepEqual(getRoundTargets(expandInRounds({ a }, '#a')), [['diff'], ['risky']])
})

describe('sections leave no blank line', () => {
  for (const [body, expectedWithoutValue, expectedWithValue] of [
    ['a\n{{#x}}\nb\n{{/x}}\nc', 'a\nc', 'a\nb\nc'],
    ['a\n\n{{#x}}b{{/x}}\n\nc', 'a\n\nc', 'a\n\nb\n\nc'],
    ['a\n\n{{#x}}\nb\n{{/x}}', 'a', 'a\n\nb'],
    ['{{#x}}b{{/x}}\n\nc', 'c', 'b\n\nc'],
    ['a {{#x}}b {{/x}}{{^x}}no {{/x}}c', 'a no c', 'a b c'],
    ['{{#x}}{{#x}}b{{/x}}{{/x}}\nc', 'c', 'b\nc'],
    ['{{#y}}b{{/y}} {{#x}} `{{x}}`', '{{#y}}b{{/y}} {{#x}} ``', '{{#y}}b{{/y}} {{#x}} `1`'],
  ])
    test(JSON.stringify(body), () => {
      const a = createSnippet(body, { x: { optional: true } })
      assert.deepEqual(
        [expandInRounds({ a }, '#a').text, expandInRounds({ a }, '#a(x=1)').text],
        [expectedWithoutValue, expectedWithValue],
      )
    })
})

test('the output has exactly the words of the included sections, for any whitespace', async () => {
  const gapArbitrary = fc.constantFrom('', '', ' ', '\n', '\n\n', '\n  ')
  const { parts: partsArbitrary } = fc.letrec((tie) => ({
    parts: fc.array(
      fc.tuple(gapArbitrary, fc.oneof({ maxDepth: 4 }, fc.constant('word'), tie('section')), gapArbitrary),
      {
        maxLength: 3,
      },
    ),
    section: fc.record({
      name: fc.constantFrom('on', 'off', 'live'),
      sign: fc.constantFrom('#', '^'),
      inside: tie('parts'),
    }),
  }))
  await fc.assert(
    fc.property(partsArbitrary, (tree) => {
      const expectedWords = []
      let wordCount = 0
      const renderNodes = (nodes, isActive) =>
        nodes
          .map(([before, node, after]) => {
            if (node === 'word')
              return (
                before +
                (isActive ? expectedWords[expectedWords.push(`w${wordCount++}w`) - 1] : `w${wordCount++}w`) +
                after
              )
            const sectionBody = renderNodes(node.inside, isActive && (node.name !== 'off') === (node.sign === '#'))
            return `${before}{{${node.sign}${node.name}}}${sectionBody}{{/${node.name}}}${after}`
          })
          .join('')
      const a = createSnippet(renderNodes(tree, true), {
        on: { default: '1' },
        off: { optional: true },
        live: { run: 'x' },
      })
      assert.equal(expandInRounds({ a }, '#a').text.replace(/\s/g, ''), expectedWords.join(''))
    }),
    getPropertyTestOptions(2000),
  )
})

test('only the commands of included sections run, including those in includes, fences and arguments', async () => {
  const { parts: partsArbitrary } = fc.letrec((tie) => ({
    parts: fc.array(
      fc.oneof({ maxDepth: 4 }, fc.constantFrom('plain', 'fenced', 'included', 'passed'), tie('section')),
      {
        maxLength: 3,
      },
    ),
    section: fc.record({
      name: fc.constantFrom('on', 'off', 'full', 'empty'),
      sign: fc.constantFrom('#', '^'),
      gap: fc.constantFrom('', ' ', '\n', '\n\n'),
      inside: tie('parts'),
    }),
  }))
  await fc.assert(
    fc.property(partsArbitrary, (tree) => {
      const vars = { on: { default: '1' }, off: { optional: true }, full: { run: 'full' }, empty: { run: 'empty' } }
      const snippets = { echo: '{{value}}' }
      const expectedCommands = new Set()
      const renderNodes = (nodes, isActive) =>
        nodes
          .map((node) => {
            if (typeof node === 'string') {
              const name = `v${Object.keys(vars).length}`
              vars[name] = { run: name }
              snippets[name] = createSnippet('{{own}}', { own: { run: name } })
              if (isActive) expectedCommands.add(name)
              const value = `{{${name}}}`
              const fenced = `\n~~~\n${value}\n~~~\n`
              return { plain: value, fenced, included: ` #${name} `, passed: ` #echo(${value}) ` }[node]
            }
            const { name, sign, gap, inside: children } = node
            if (isActive && vars[name].run) expectedCommands.add(name)
            const sectionBody = renderNodes(children, isActive && ['on', 'full'].includes(name) === (sign === '#'))
            return `${gap}{{${sign}${name}}}${gap}${sectionBody}${gap}{{/${name}}}${gap}`
          })
          .join('')
      const a = createSnippet(renderNodes(tree, true), vars)
      const result = expandInRounds({ ...snippets, a }, '#a', ({ target }) => (target === 'empty' ? '' : `<${target}>`))
      assert.deepEqual(new Set(getRoundTargets(result).flat()), expectedCommands)
      const expectedOutputs = [...expectedCommands].filter((name) => name.startsWith('v'))
      assert.deepEqual(result.text.match(/v\d+/g) ?? [], expectedOutputs)
    }),
    getPropertyTestOptions(1000),
  )
})
