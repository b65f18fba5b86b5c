import assert from 'node:assert/strict'
import { test } from 'node:test'
import { listScopedRules } from '../../../src/operations/rules/scoped.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { enterFixture } from '../../support/api.ts'
import { createPackRepository } from '../../support/git-server.ts'

test("a pack whose subdirectory is another tool's rule directory has rules and no snippets", () => {
  const { base, home, project, runCli } = enterFixture()
  const repository = createPackRepository(base, 'team', {
    '.claude/rules/always.md': 'A\n',
    '.claude/rules/go/errors.md': '---\npaths: "*.go"\n---\nB\n',
    '.cursor/rules/web/style.mdc': '---\nglobs: *.ts\n---\nC\n',
    '.github/instructions/api/python.instructions.md': '---\napplyTo: "*.py"\n---\nD\n',
  })
  for (const subdirectory of ['.claude/rules', '.cursor/rules', '.github/instructions'])
    assert.match(runCli(['use', `${repository.path}#:${subdirectory}`]).stdout, /: \d rules?\./)
  const workspace = new StenoRuntime({ home, readSettings: true }).openWorkspace(project)
  const rules = listScopedRules(workspace).map(({ text, mode }) => `${text} ${mode}`)
  assert.deepEqual(rules.toSorted(), ['A always', 'B paths', 'C paths', 'D paths'])
  assert.deepEqual([workspace.catalog.entries, workspace.diagnostics], [[], []])

  repository.commit({ '.claude/rules/always.md': 'Edited\n' })
  assert.match(runCli(['sync', '--update', '--dry-run']).stdout, /Scoped rules:\n +~ always\.md\n[^]*\+ +Edited/)
})
