import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { normalizeRuleText } from '../../../src/formats/rules/rule-text.ts'
import { parseRuleFile, upsertRule } from '../../../src/formats/rules/section.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createRuleSession } from '../../support/rules.ts'

const formatSection = (items) => `<!-- steno: learned rules -->\n${items}\n<!-- end steno -->\n`

test('rule edit rewords and moves a rule with its comment, and can be undone', async () => {
  const { runCommand, file, home, readRuleFile } = createRuleSession()
  const original = formatSection('* Use npm  <!-- paths: web/** -->\n* Be brief')
  writeFixtureFile(file, original)
  assert.equal(
    (await runCommand('rule edit 1 Use "pnpm"')).text,
    `Replaced "Use npm" with "Use \\"pnpm\\"" in ${file}.`,
  )
  assert.equal(readRuleFile(), original.replace('npm', '"pnpm"'))
  assert.match((await runCommand('undo')).text, /edit the rule/)
  assert.match((await runCommand('rule add use NPM.')).text, /already/)
  assert.match((await runCommand('rule edit 1 be brief')).text, /already/)
  assert.match((await runCommand('rule edit 1')).text, /Give the new text/)
  assert.match((await runCommand('rule edit 7 x')).text, /no rule "7"/)
  assert.match((await runCommand('rule edit 1 密码是 Abc@12345')).text, /--not-secret/)
  assert.equal(readRuleFile(), original)
  const { action, previous } = JSON.parse((await runCommand('rule edit npm --global --json')).text)
  assert.deepEqual([action, previous.text, readRuleFile()], ['replaced', 'Use npm', formatSection('* Be brief')])
  assert.ok(readUtf8File(join(home, 'AGENTS.md')).includes('\n- Use npm  <!-- paths: web/** -->\n'))
})

test('an edit keeps the comments of its item and the bytes of the others', async () => {
  const texts = fc.constantFrom(
    'a',
    '用 $& b',
    'Run:\n```\n<!-- code -->\n```',
    'Keep `<!-- x -->`',
    'Order:\n\n1. a\n2. b',
  )
  const [inlineComments, trailingComments] = [
    fc.constantFrom('', ' <!-- $& -->', '\t<!-- a --> <!--b-->'),
    fc.constantFrom('', '\n<!-- c -->', '\n<!-- d\ne -->'),
  ]
  await fc.assert(
    fc.property(
      texts,
      texts,
      inlineComments,
      trailingComments,
      fc.constantFrom('\n', '\r\n'),
      (oldText, newText, inline, trailing, eol) => {
        const formatFile = (text) => {
          const [firstLine, ...otherLines] = (text + trailing).split('\n')
          const item = [firstLine + inline, ...otherLines.map((line) => line && `  ${line}`)].join('\n')
          return formatSection(`- x <!-- 1 -->\n- ${item}\n<!-- 2 -->\n- y`).replaceAll('\n', eol)
        }
        const ruleFile = parseRuleFile(formatFile(oldText), 'AGENTS.md')
        assert.equal(ruleFile.rules[1].text, oldText)
        assert.equal(upsertRule(ruleFile, normalizeRuleText(newText), ruleFile.rules[1]), formatFile(newText))
      },
    ),
    getPropertyTestOptions(300),
  )
})
