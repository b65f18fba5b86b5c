import assert from 'node:assert/strict'
import { existsSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { expandWithHook } from '../../support/api.ts'
import { readUtf8File, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { createImportFixture } from '../../support/import.ts'

/** Creates an import fixture whose `runImport` also asserts that `check` finds no error and no name conflict. */
function createCheckedFixture(files) {
  const fixture = createImportFixture(files)
  return {
    ...fixture,
    runImport(...args) {
      const stdout = fixture.runImport(...args)
      const checkResult = fixture.runCli(['check'])
      assert.deepEqual([checkResult.status, checkResult.stderr], [0, ''], checkResult.stdout)
      assert.doesNotMatch(checkResult.stdout, /clash|shadow/)
      return stdout
    },
    sendPrompt: async (text) => expandWithHook(await fixture.createPlugin(), text),
  }
}

test('opencode: includes follow a renamed snippet, and literal text stays literal', async () => {
  const fixture = createCheckedFixture({
    '.opencode/snippet/review.md':
      '\ufeff---\r\naliases: [cr, mine]\r\ndescription: Check: all\r\n---\r\nTheirs {{x}} #mine2\r\n',
    '.opencode/snippet/2fa.md': 'Do #REVIEW with !`touch ran`\n<append>\nRef\n</append>\n<prepend>Top',
  })
  const personalLibrary = createLibraryYaml({ review: 'Mine', mine: 'M', mine2: 'NO' })
  const file = fixture.writePersonalFile('core.yaml', personalLibrary)
  const report = fixture.runImport('.opencode')
  assert.match(
    report,
    /renamed "2fa"\. The new name is #s-2fa[^]*not run[^]*renamed "review"\. The new name is #review-2[^]*"mine"\. The new name is #mine-2/,
  )
  assert.equal(
    await fixture.sendPrompt('#review #s-2fa'),
    'Top\n\nMine Do Theirs {{x}} #mine2 with !`touch ran`\n\nRef',
  )
  assert.match(fixture.runCli(['list']).stdout, /#review-2 #cr #mine-2 {2}Check: all/)
  assert.deepEqual([readUtf8File(file), existsSync(join(fixture.project, 'ran'))], [personalLibrary, false])
  fixture.runCli(['undo'])
  assert.equal(existsSync(join(fixture.home, 'steno/opencode.yaml')), false)
})

test('Claude Code: arguments become placeholders, but not money or shell variables', async () => {
  const fixture = createCheckedFixture({
    '.claude/commands/git/fix.md':
      '---\nargument-hint: [pr] [level]\ndescription: Fix it\n---\nFix $1 at $2 for $100, `gh $1 $3`, \\$1, #fff, {{ a }}',
    '.claude/commands/all.md': 'Do $ARGUMENTS for $5.',
    '.claude/skills/zero/SKILL.md': '$0 then $1',
    '.claude/skills/zero/notes.md': 'no command',
  })
  const report = fixture.runImport('.claude')
  assert.match(report, /\$1 is read as argument 1, \{\{pr\}\}[^]*\$1 is read as argument 2[^]*Added 3 /)
  assert.equal(
    await fixture.sendPrompt('#fix(7, high) #all(a, b) #zero(x, y)'),
    'Fix 7 at high for $100, `gh 7 $3`, $1, #fff, {{ a }} Do a, b for $5. ' +
      `Base directory for this skill: ${join(fixture.project, '.claude/skills/zero')}\n\nx then y`,
  )
})

test('espanso: triggers, variables and forms are converted', async () => {
  const fixture = createCheckedFixture({
    'base.yml': `global_vars: [{ name: me, type: echo, params: { echo: Ann } }]
matches:
  - { triggers: [":sig", ":s"], replace: 'By {{me}}$|$ \`{{me}}\` \\{\\{me\\}\\} {{other}}' }
  - { trigger: ":SIG", replace: Loud }
  - { trigger: "->", replace: "→" }
  - { trigger: ":f", form: 'Hi [[who]] C:\\[[dir]]', form_fields: { dir: { default: tmp } } }
  - { trigger: ":ip", replace: "{{o}}", vars: [{ name: o, type: shell, params: { cmd: touch ran } }] }
  - { trigger: ":n", replace: "{{m}}!", vars: [{ name: m, type: match, params: { trigger: "->" } }] }
  - { trigger: ":l", replace: "{{a}}", vars: [{ name: a, type: echo, params: { echo: "{{a}}{{a}}" } }] }
`,
  })
  assert.match(
    fixture.runImport('base.yml'),
    /4: renamed ":SIG"\. The new name is #SIG-2[^]*7: skipped ":ip"\. This match runs a shell[^]*9: skipped ":l"[^]*Added 5 /,
  )
  assert.equal(
    await fixture.sendPrompt('#s(Bo) #sig-2 #f(Cy) #n'),
    'By Bo `Ann` {{me}} {{other}} Loud Hi Cy C:\\tmp →!',
  )
})

test('Contextive: terms are scoped to their directory, and a duplicate name is prefixed', () => {
  const fixture = createCheckedFixture({
    'shop.glossary.yml': `contexts:
  - name: Sales
    terms:
      - { name: Order, aliases: [订单, PO], definition: "One\\n\\n## not a term\\n- status: retired" }
      - name: Bare
  - name: Stock
    terms: [{ name: Order, definition: Two }]
  - terms:
`,
  })
  fixture.runCli(['term', 'add', 'PO', 'mine'])
  assert.match(fixture.runImport('.'), /alias "PO" is omitted[^]*skipped "Bare"[^]*The new name is "Stock Order"/)
  assert.equal(
    readUtf8File(join(fixture.home, 'steno/glossary/shop.md')),
    `> workspace: ${fixture.project}\n\n## Order (aliases: 订单)\n- definition: One\n\n    ## not a term\n    - status: retired\n\n## Stock Order\n- definition: Two\n`,
  )
})

test('dsh-term-dict: glossaries are imported as one change, without ledgers and backups', () => {
  const fixture = createCheckedFixture({})
  const dictionaryDirectory = join(fixture.home, 'evolve/dict')
  const novelGlossary = '# 术语字典·任务层·novel\n\n> 工作空间：novels/\n\n## 词条\n- 定义：小说里的\n'
  writeFixtureFile(join(dictionaryDirectory, 'general.md'), '## 词条（别名：词目）\n- 定义：记录\n- 类型：称谓型\n')
  writeFixtureFile(join(dictionaryDirectory, 'domains/novel.md'), novelGlossary)
  for (const name of ['general.md.bak', 'auto/ledger.md'])
    writeFixtureFile(join(dictionaryDirectory, name), '## 候选\n- 定义：否\n')
  const generalGlossaryFile = fixture.writePersonalFile('glossary/general.md', '## mine\n- definition: M\n')
  assert.match(fixture.runCli(['import']).stdout, /evolve\/dict {2}\(term-dict, 2 terms\)/)
  fixture.runImport(dictionaryDirectory)
  assert.equal(
    readUtf8File(generalGlossaryFile),
    '## mine\n- definition: M\n\n## 词条（别名：词目）\n- 定义：记录\n- 类型：称谓型\n',
  )
  assert.equal(readUtf8File(join(fixture.home, 'steno/glossary/novel.md')), novelGlossary)
  fixture.runCli(['undo'])
  assert.deepEqual(readdirSync(join(fixture.home, 'steno/glossary')), ['general.md'])
})

test('an ambiguous import requires --from, and --dry-run and --library control what is written', () => {
  const fixture = createCheckedFixture({ 'notes/a.md': 'Plain', 'bad.yml': 'matches: [' })
  const { status, stderr } = fixture.runCli(['import', 'notes'])
  assert.deepEqual([status, /--from/.test(stderr)], [2, true])
  assert.match(fixture.runCli(['import', 'notes', '--from', 'opencode', '--dry-run']).stdout, /^Would add 1 snippet/)
  assert.equal(existsSync(join(fixture.home, 'steno')), false)
  const teamLibraryFile = fixture.writeProjectFile('team.yaml', '# ours\r\nentries:\r\n- tag: b\r\n  body: B\r\n')
  fixture.runImport('notes', '--from', 'opencode', '--project', '--library', 'team')
  assert.equal(
    readUtf8File(teamLibraryFile),
    '# ours\r\nentries:\r\n- tag: b\r\n  body: B\r\n- tag: a\r\n  body: Plain\r\n',
  )
  const invalidYamlResult = fixture.runCli(['import', 'bad.yml'])
  assert.deepEqual(
    [invalidYamlResult.status, /1: skipped\. This file is not valid YAML/.test(invalidYamlResult.stdout)],
    [1, true],
  )
})

test("a project's symlink to a file outside the project is not read", () => {
  const fixture = createCheckedFixture({ '.claude/commands/a.md': 'A' })
  symlinkSync(
    writeFixtureFile(join(fixture.base, 'private'), 'PRIVATE'),
    join(fixture.project, '.claude/commands/b.md'),
  )
  assert.match(fixture.runImport('.claude/commands'), /resolves outside the project/)
  assert.doesNotMatch(readUtf8File(join(fixture.home, 'steno/claude-code.yaml')), /PRIVATE/)
})

test('import keeps a duplicate body under a new name, reports a dropped alias, and resolves earlier imports', async () => {
  const fixture = createCheckedFixture({
    'one/gpt-5.md': 'Be brief',
    'one/careful.md': '---\naliases: safe\n---\nCareful',
    'one/rule.md': '---\nWarning: never push.\n---\nDeploy',
    'two/rev.md': 'Use #gpt-5, not #careful',
  })
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ 'gpt-4': 'Be brief', careful: 'Careful' }))
  assert.match(fixture.runImport('one', '--from', 'opencode'), /skipped "safe"/)
  assert.match(fixture.runImport('two', '--from', 'opencode', '--project'), /#careful stays as text/)
  assert.equal(
    await fixture.sendPrompt('#rev #rule'),
    'Use Be brief, not #careful\n\n---\nWarning: never push.\n---\nDeploy',
  )
})

test('espanso: match variables resolve in any position, and unconverted values are reported', async () => {
  const formatMatchVar = (trigger) => `vars: [{ name: o, type: match, params: { trigger: "${trigger}" } }]`
  const fixture = createCheckedFixture({
    'base.yml': `matches:
  - { triggers: [":c++", ":c#"], replace: low }
  - { trigger: ":C++", replace: HIGH }
  - { trigger: url, replace: "https://{{o}}s/x", ${formatMatchVar(':C++')} }
  - { trigger: lost, replace: "{{o}}", ${formatMatchVar(':none')} }
  - { trigger: port, form: "\`[[port]]\`", form_fields: { port: { default: 80 } } }
  - { trigger: log, replace: "\`{{d}}\`", vars: [{ name: d, type: date, params: { format: "%F" } }] }
`,
  })
  assert.match(fixture.runImport('base.yml'), /renamed ":c#"[^]*skipped "lost"[^]*replaced by its default/)
  assert.equal(await fixture.sendPrompt('#url'), 'https://HIGHs/x')
})

test("renaming an imported term changes neither the glossary header nor the user's term", () => {
  const fixture = createCheckedFixture({
    'dict/domains/novel.md': '# 术语字典\n\n> 收录判据：常用\n\n## 词条\n- 定义：他的\n',
  })
  fixture.runCli(['term', 'add', '词条', '我的'])
  fixture.runImport('dict')
  assert.equal(
    readUtf8File(join(fixture.home, 'steno/glossary/novel.md')),
    '# 术语字典\n\n> 收录判据：常用\n\n## novel 词条\n- 定义：他的\n',
  )
})

test("Copilot's workspace directory and espanso's date are substituted inside code", async () => {
  const fixture = createCheckedFixture({
    '.github/prompts/where.prompt.md':
      'Look in `${workspaceFolder}/src`.\n```\ncd ${workspaceFolderBasename} ${file}\n```',
    'espanso/base.yml':
      'matches:\n  - trigger: day\n    replace: "`{{d}}.md`"\n    vars: [{ name: d, type: date, params: { format: "%F" } }]\n',
  })
  fixture.runImport('.github/prompts', 'espanso')
  assert.equal(
    await fixture.sendPrompt('#where\nnow'),
    `Look in \`${fixture.project}/src\`.\n\`\`\`\ncd project \${file}\n\`\`\`\n\nnow`,
  )
  assert.match(await fixture.sendPrompt('#day'), /^`\d{4}-\d\d-\d\d\.md`$/)
})

test('the report names each file under "imports:" that was not read, for espanso and Contextive', () => {
  const fixture = createCheckedFixture({
    'base.yml': 'imports: [../more.yml]\nmatches:\n  - { trigger: hi, replace: Hello }\n',
    'both/a.yml': 'imports: [./_b.yml]\nmatches:\n  - { trigger: a, replace: A }\n',
    'both/_b.yml': 'matches:\n  - { trigger: b, replace: B }\n',
    'a.glossary.yml': 'imports: [../other.glossary.yml]\ncontexts:\n  - terms: [{ name: Leg, definition: A part }]\n',
  })
  assert.match(fixture.runImport('base.yml'), /\.\.\/more\.yml.*"imports:" are not read/)
  assert.match(fixture.runImport('both'), /^Added 2 snippets/)
  assert.match(fixture.runImport('a.glossary.yml'), /\.\.\/other\.glossary\.yml.*"imports:" are not read/)
})
