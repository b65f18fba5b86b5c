import assert from 'node:assert/strict'
import { test } from 'node:test'
import { GuardMatcher } from '../../../src/store/guards/matcher.ts'

test('PowerShell ignores the case of a program and of a cmdlet parameter, and Bash ignores neither', () => {
  const cases = [
    ['Remove-Item -Recurse', 'remove-item build -recurse', true],
    ['remove-item -recurse', 'Remove-Item -Recurse build', true],
    ['Remove-Item -Recurse', 'remove-item build', false],
    ['npm install', 'NPM.exe install', true],
    ['git branch -D', 'Git branch -D old', true],
    ['git branch -D', 'git branch -d old', false],
  ] as const
  for (const [pattern, command, isMatch] of cases) {
    const matcher = new GuardMatcher([{ action: 'deny', target: 'command', pattern } as const])
    assert.equal(matcher.findForCommand(command, 'powershell') !== undefined, isMatch, command)
    assert.equal(matcher.findForCommand(command), undefined, command)
  }
})
