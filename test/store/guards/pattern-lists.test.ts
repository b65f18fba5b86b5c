import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createGuard } from '../../../src/core/rules/guard.ts'
import { validateGuard } from '../../../src/formats/guards/pattern.ts'
import { GuardMatcher } from '../../../src/store/guards/matcher.ts'

for (const [pattern, allowedCommand, ...blockedCommands] of [
  ['npm install, npm i', 'npm test', 'npm install', 'npm i x'],
  ['npm install,i, ci', 'npm test', 'npm i', 'npm ci'],
  ['npm、yarn', 'pnpm add x', 'npm test', 'yarn'],
  ['git push --force，git push -f', 'git push', 'git push --force', 'git push -f'],
  ['git push --force, -f', 'git push', 'git push --force', 'git push -f'],
  ['make deploy, fab deploy', 'make test', 'make deploy', 'fab deploy'],
  ['shipit apply|shipit destroy', 'shipit plan', 'shipit apply', 'shipit destroy'],
  ['deploy --to=eu,us', 'deploy --to=eu', 'deploy --to=eu,us'],
])
  test(`the command pattern "${pattern}" matches each item`, () => {
    const matcher = new GuardMatcher([createGuard('deny-command', pattern)])
    const commands = [allowedCommand, ...blockedCommands]
    assert.deepEqual(
      commands.filter((command) => matcher.findForCommand(command)),
      blockedCommands,
    )
  })

for (const pattern of ['dist/, *.{lock,sum}', 'dist/，*.lock、go.sum', 'dist/ *.lock|go.sum'])
  test(`the write pattern "${pattern}" matches each item`, () => {
    const matcher = new GuardMatcher([createGuard('deny-write', pattern)])
    const paths = ['src/a.js', 'dist/a.js', 'uv.lock', 'go.sum']
    assert.deepEqual(
      paths.filter((path) => matcher.findForWrite(path)),
      paths.slice(1),
    )
  })

test('a pattern of only separators is invalid', () => {
  assert.equal(validateGuard(createGuard('deny-write', '，'))?.code, 'pattern.empty')
})
