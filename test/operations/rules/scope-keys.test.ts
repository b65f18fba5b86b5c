import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseScopedRule, serializeScopedRule } from '../../../src/formats/rules/scoped-rule.ts'
import { createRuleSession } from '../../support/rules.ts'

function openWorkspaceWithRule(source) {
  const { writePersonalFile, runtime, project } = createRuleSession()
  writePersonalFile('rules/go.md', source)
  return runtime.openWorkspace(project)
}

test('a synonym of paths makes a rule, and an edit of its globs replaces the key', () => {
  for (const field of ['globs: *.go', 'Glob："*.go"', 'path:\n  - "*.go"', '"applyTo": ["*.go"]'])
    for (const title of ['', '# Go\n\n']) {
      const source = `${title}---\ndescription: Go\n${field}\n---\nWrap errors.\n`.replaceAll('\n', '\r\n')
      const { scopedRules, catalog } = openWorkspaceWithRule(source)
      assert.deepEqual([scopedRules.rules.map(({ paths }) => paths), catalog.entries], [[['*.go']], []], source)
      assert.equal(
        serializeScopedRule({ text: 'Text', paths: ['*.py'] }, source).replaceAll('\r', ''),
        '---\ndescription: Go\npaths:\n  - "*.py"\n---\n\nText\n',
      )
    }
  const { diagnostics } = parseScopedRule('---\npath: *.go\nWrap errors.\n', 'go.md', 'steno')
  assert.equal(diagnostics[0].message.code, 'scoped-rule.unclosed')
})

test('a file with a snippet key, an empty synonym or a var named path stays a snippet', () => {
  for (const fields of ['aliases: [go]\npath: src', 'globs:', 'vars:\n  path:\n    default: src', 'description: Go']) {
    const { scopedRules, catalog } = openWorkspaceWithRule(`---\n${fields}\n---\nWrap errors.\n`)
    assert.deepEqual([scopedRules.rules.length, catalog.entries.length], [0, 1], fields)
  }
})

test('a bare extension matches its files, and a dotfile still matches itself', () => {
  const [rule] = openWorkspaceWithRule('---\npaths: .go, .env, .github, !.pb.go\n---\nText\n').scopedRules.rules
  const expected = ['main.go', 'cmd/main.go', 'app/.env', '.github/ci.yml']
  assert.deepEqual([...expected, 'api.pb.go', 'cargo', 'main.gox'].filter(rule.matchesPath), expected)
})
