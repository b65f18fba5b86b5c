import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { parseGuardedRules } from '../../../src/formats/rules/guarded-rules.ts'
import { listPackRules, sanitizePackRules, setPackRules } from '../../../src/formats/rules/pack-section.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const GUARD = '<!-- steno: deny-command "npm i" -->'

function parseSummary(source) {
  const { guards, diagnostics } = parseGuardedRules(source, 'AGENTS.md')
  return [...guards.map(({ rule, line }) => `${line}: ${rule}`), ...diagnostics.map(({ line }) => `${line}: error`)]
}

for (const [name, source, expected] of [
  ['in the section', `<!-- steno: learned rules -->\n  - A ${GUARD}\n<!-- end steno -->\n`, ['2: A']],
  ['in an unclosed section', `<!-- steno: learned rules -->\n\n- A ${GUARD}\n`, ['3: A']],
  ['with a BOM and CRLF', `\ufeff# Title\r\n\r\n1. 甲${GUARD}\r\n`, ['3: 甲']],
  ['on a paragraph', `A\n${GUARD}\n`, ['1: A']],
  ['on an indented line', `- A\n  ${GUARD}\n- B\n`, ['1: A']],
  ['without a rule', `- A\n\n${GUARD}\n\n- B\n`, ['3: error']],
  ['in code', `- A \`${GUARD}\`\n\n\`\`\`md\n- B ${GUARD}\n\`\`\`\n`, []],
  ['commented out', `<!-- - A ${GUARD} -->\n\n<!--\n- B ${GUARD}\n-->\n`, []],
])
  test(`a guard ${name}`, () => assert.deepEqual(parseSummary(source), expected))

test("a pack's guards are enforced, and its other comments are escaped", () => {
  const text = sanitizePackRules(
    `- A <!-- note --> ${GUARD}\n- B\n  ${GUARD}\n- C <!-- steno: learned rules -->\n- D \`${GUARD}\`\n`,
  )
  const source = setPackRules('', 'AGENTS.md', 'team', text)
  assert.deepEqual(parseSummary(source), ['3: A <\\!-- note -->', '4: B'])
  assert.equal(listPackRules(source, 'AGENTS.md')[1].text, 'B')
  assert.equal(text.match(/<!--/g).length, 2)
})

test("no pack's text breaks its section, or keeps a comment that is not a guard", async () => {
  const markers = ['<!-- end steno pack: team -->', '<!-- steno: learned rules -->', '<!-- end steno -->']
  const parts = [
    GUARD,
    ...markers,
    '<!-- steno: deny-write "',
    '" -->',
    '<!--',
    '-->',
    '\n',
    '- ',
    ' ',
    '\\',
    '```',
    'a',
  ]
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 14 }), (tokens) => {
      const text = sanitizePackRules(tokens.join(''))
      const textWithoutGuards = text.replace(/<!-- steno: deny-(?:write|command) "[^<>]*-->/g, '')
      assert.doesNotMatch(textWithoutGuards.replace(/`[^]*/, ''), /<!--/)
      setPackRules('# Mine\n', 'AGENTS.md', 'team', text)
    }),
    getPropertyTestOptions(1000),
  )
})
