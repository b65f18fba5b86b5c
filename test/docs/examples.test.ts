// Runs the examples of every manual page, in both languages. test/adapters/dsh/install.test.ts covers installation.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parseChatArguments } from '../../src/adapters/commands/chat-arguments.ts'
import { runCommandLine } from '../../src/adapters/commands/command-line.ts'
import { parseSettings } from '../../src/formats/settings/settings.ts'
import { createUserContext } from '../../src/operations/request-context.ts'
import { StenoRuntime } from '../../src/operations/runtime.ts'
import { enterFixture, expandWithHook } from '../support/api.ts'
import {
  CLI_PATH,
  REPOSITORY_ROOT,
  createTempDirectory,
  writeFixtureFile,
  createLibraryYaml,
} from '../support/fixture.ts'
import { createPackRepository } from '../support/git-server.ts'
import { parseManualPage, MANUAL_PAGE_PAIRS } from '../support/manual.ts'

const packsDirectory = createTempDirectory()
createPackRepository(packsDirectory, 'prompts', {
  'team.yaml': createLibraryYaml({ ours: 'Ours.' }),
  'rules.md': '- Use pnpm.\n',
}).git('tag', 'v3')

/** Creates the files that the examples assume. Git's `insteadOf` maps the example URL to a local directory. */
function createExampleFixture() {
  const fixture = enterFixture()
  rmSync(join(fixture.project, '.git'), { recursive: true })
  execFileSync('git', ['init', '-q', fixture.project])
  writeFixtureFile(
    join(fixture.base, '.gitconfig'),
    `[url "${packsDirectory}/"]\n\tinsteadOf = https://example.com/team/\n`,
  )
  writeFixtureFile(join(fixture.base, '.claude/commands/issue.md'), 'Fix $ARGUMENTS in !`git status`\n')
  writeFixtureFile(join(fixture.base, '.claude/skills/ship/SKILL.md'), '---\ndescription: Ship it\n---\nShip.\n')
  mkdirSync(join(fixture.base, '.dsh'))
  symlinkSync(join(fixture.home, 'steno'), join(fixture.base, '.dsh/steno'))
  for (const [file, text] of Object.entries({
    'GLOSSARY.md': '- **Ledger**: the billing table\n',
    '术语表.md': '- **账本**：计费表\n',
    'terms.csv': 'term,definition\nRefund,money paid back\n',
    'docs/COMMITS.md': 'Keep it short.\n',
    'docs/提交规范.md': '要简短。\n',
    '.dsh/steno/team.yaml': createLibraryYaml({ ticket: 'Our tickets.' }),
    'prompts/review.yaml': createLibraryYaml({ review: 'Review it.' }),
  }))
    writeFixtureFile(join(fixture.project, file), text)
  return fixture
}

const stripBackticks = (cell) => cell.replace(/^(`+)(.*)\1$/, '$2')

async function assertTableExamples(fixture, tables) {
  const plugin = await fixture.createPlugin()
  assert.deepEqual(plugin.warnings, [])
  for (const { head, rows } of tables) {
    if (['You type', '你输入'].includes(head[0]))
      for (const [input, expected] of rows)
        assert.equal((await expandWithHook(plugin, stripBackticks(input))).trimEnd(), stripBackticks(expected))
    if (['Finds', '找到'].includes(head[1]))
      for (const [input, expectedTerm] of rows)
        assert.deepEqual(
          plugin.glossary.match(stripBackticks(input)),
          ['nothing', '无'].includes(expectedTerm) ? [] : [expectedTerm],
          input,
        )
  }
}

function runInShell(fixture, lines) {
  const script = `dsh-steno() { "${process.execPath}" "${CLI_PATH}" "$@"; }\nset -ex\n${lines}`
  const env = { PATH: process.env.PATH, HOME: fixture.base, DSH_HOME: fixture.home }
  const { status, stderr } = spawnSync('bash', ['-c', script], { cwd: fixture.project, env, encoding: 'utf8' })
  assert.equal(status, 0, stderr)
}

async function runInChat(fixture, line) {
  const habits = { listPastSessions: async () => [], getRoute: () => ({ provider: 'p', model: 'm' }) }
  const context = { ...createUserContext('en', { habits }), session: { id: 'chat', owner: 'chat' } }
  const workspace = new StenoRuntime({ home: fixture.home, readSettings: true }).openWorkspace(fixture.project)
  const reply = await runCommandLine(parseChatArguments(line).argv, { program: '/steno', context, workspace })
  assert.deepEqual([line, reply.exitCode, reply.diagnostics], [line, 0, []])
}

function runScript(fixture, script) {
  mkdirSync(join(fixture.project, 'node_modules'))
  symlinkSync(REPOSITORY_ROOT, join(fixture.project, 'node_modules/dsh-steno'))
  const output = execFileSync(process.execPath, [writeFixtureFile(join(fixture.project, 'example.mjs'), script)], {
    encoding: 'utf8',
  })
  assert.equal(output.trim(), /console\.log.* \/\/ (.*)/.exec(script)[1])
}

for (const name of MANUAL_PAGE_PAIRS.flat()) {
  const { fences, tables } = parseManualPage(name)
  if (fences.length === 0) continue
  test(`the examples in ${name} work as shown`, { skip: process.platform === 'win32' }, async () => {
    const fixture = createExampleFixture()
    for (const [index, { file, code: text }] of fences.entries())
      if (file || text.startsWith('entries:')) fixture.writePersonalFile(file ?? `example${index}.yaml`, text)
    await assertTableExamples(fixture, tables)
    for (const { language, code: text } of fences) {
      if (language === 'sh' && text.startsWith('dsh-steno ')) runInShell(fixture, text)
      if (language === 'js') runScript(fixture, text)
      if (language === 'json') assert.deepEqual(parseSettings(text, name).diagnostics, [])
      for (const [, line] of text.matchAll(/^\/steno (.*)$/gm)) await runInChat(fixture, line)
    }
  })
}
