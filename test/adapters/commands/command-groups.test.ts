import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createRuleSession } from '../../support/rules.ts'

test('a group without a valid subcommand lists its commands', async () => {
  const { runCommand } = createRuleSession()
  for (const [input, expected] of [
    ['rule', /rule edit <number[^]*rule needs a subcommand: list, add, edit, remove, test\.$/],
    ['term', /term add <[^]*term needs a subcommand: /],
    ['rule remoev 1', /rule add <[^]*no command "rule remoev"\. Did you mean "rule remove"\?$/],
    ['term rename a b', /term add <[^]*no command "term rename"/],
    ['review acept 1', /review skip <[^]*Did you mean "review accept"\?$/],
    ['rule --json', /"code": "usage\.needs-subcommand"/],
  ]) {
    const { kind, text } = await runCommand(input)
    assert.equal(kind, 'error')
    assert.match(text, expected)
  }
  for (const input of ['rule --help', 'help rule', 'rule help', 'review'])
    assert.equal((await runCommand(input)).kind, 'success', input)
})
