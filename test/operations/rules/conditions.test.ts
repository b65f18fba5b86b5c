import assert from 'node:assert/strict'
import { existsSync, globSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { parseChatArguments } from '../../../src/adapters/commands/chat-arguments.ts'
import { runCommandLine } from '../../../src/adapters/commands/command-line.ts'
import { listRuleGroups, saveRuleForm } from '../../../src/operations/rules/forms.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createRuleSession } from '../../support/rules.ts'

function createSession() {
  const session = createRuleSession()
  const runShell = (...argv) =>
    runCommandLine(argv, {
      program: 'dsh-steno',
      workspace: session.runtime.openWorkspace(session.project),
      context: { language: 'en', host: {} },
    })
  return {
    ...session,
    runShell,
    runChat: async (input) => (await session.runCommand(input)).text,
    listRules: async () => JSON.parse((await runShell('rule', 'list', '--json')).result).rules,
    listScopedFiles: () => globSync(join(session.base, '**/{.dsh/steno,steno}/rules/*.md')),
  }
}

test('a guard is attached to a saved rule, moves with it, and is removed and restored', async () => {
  const { runChat, readRuleFile, home } = createSession()
  await runChat('rule add Use pnpm, not npm')
  const unguardedText = readRuleFile()
  const command = `rule add use PNPM, not npm. --deny-command "npm install|i|ci" --ask-write=‘my docs/**’`
  assert.match(await runChat(command), /^Saved.*\nGuards: deny-command "npm install\|i\|ci", ask-write "my docs/)
  const item =
    '\n- Use pnpm, not npm <!-- steno: deny-command "npm install|i|ci" --> <!-- steno: ask-write "my docs/**" -->\n'
  assert.ok(readRuleFile().includes(item), readRuleFile())
  assert.match(await runChat(command), /already/)
  await runChat('undo')
  assert.equal(readRuleFile(), unguardedText)
  await runChat(command)
  assert.match(await runChat('rule edit 1 --global'), /^Moved the rule .* to .*AGENTS\.md\./)
  const readGlobalFile = () => readUtf8File(join(home, 'AGENTS.md'))
  assert.deepEqual([readGlobalFile().includes(item), readRuleFile().includes('npm')], [true, false])
  await runChat(`rule add Use pnpm, not npm --ask-command='npm install|i|ci'`)
  assert.match(await runChat('rule list'), /1\. Use pnpm, not npm\n +Guards: ask-\w+ "[^"]+", ask-\w+ "[^"]+"$/)
  assert.match(await runChat('rule edit 1 Use npm'), /still enforces .*--no-guards/)
  assert.match(await runChat('rule edit 1 --no-guards'), /No longer enforced/)
  assert.ok(readGlobalFile().includes('\n- Use npm\n'))
})

test('invalid or ambiguous options save nothing', async () => {
  const { runShell, runChat, file, listScopedFiles } = createSession()
  for (const [args, expected] of [
    [['--deny-write', 'src/{a'], /src\/\{a/],
    [['--paths', 'src/{a'], /src\/\{a/],
    [['--paths', ''], /empty/],
    [['--deny-command', 'npm', 'install'], /quotes/],
    [['--paths', 'a.go', 'b.go'], /quotes/],
    [['--paths', '*.go', '--deny-command', 'npm'], /both paths and a guard/],
    [['--paths', '*.go', '--local'], /local scope/],
    [['--deny-command', 'mysql --password=Hunter2!x9'], /secret/],
  ]) {
    const { exitCode, diagnostics } = await runShell('rule', 'add', 'Use pnpm', ...args)
    assert.notEqual(exitCode, 0)
    assert.match(diagnostics.join('\n'), expected)
  }
  assert.match(await runChat('rule add Use pnpm --deny-command npm install'), /quotes/)
  assert.deepEqual([existsSync(file), listScopedFiles()], [false, []])
})

test('rule test names the rule, and exits with 1 if the call would be stopped', async () => {
  const { runShell, runCommand, file } = createSession()
  await runShell('rule', 'add', 'Ask first', '--ask-command', 'git push', '--deny-write', 'src/generated/**')
  const asked = await runShell('rule', 'test', 'cd x && git push')
  assert.equal(asked.exitCode, 1)
  assert.ok(asked.result.includes(`"Ask first" (ask-command "git push", ${file}:4)`), asked.result)
  const denied = await runShell('rule', 'test', '--write', 'src/generated/a.ts', '--json')
  assert.deepEqual([denied.exitCode, JSON.parse(denied.result).action], [1, 'deny'])
  assert.equal((await runShell('rule', 'test', 'echo "git push"')).exitCode, 0)
  assert.equal((await runShell('rule', 'test')).exitCode, 2)
  const { kind, text } = await runCommand('rule test git push --force')
  assert.deepEqual([kind, text.startsWith('Needs your approval')], ['success', true])
})

test('a scoped rule is listed, deduplicated, edited, moved and removed', async () => {
  const { runChat, listRules, listScopedFiles, readRuleFile, sendPrompt } = createSession()
  await runChat(`rule add Wrap errors with context --paths '**/*.{go,mod}, cmd/**'`)
  await runChat(`rule add Wrap errors with context. --paths tools/**`)
  assert.match(await runChat('rule list'), /1\. Wrap errors with context\n +Paths: \*\*\/\*\.\{go,mod\}, cmd.*, tools/)
  assert.match(await runChat('rule add wrap errors with context'), /already/)
  assert.equal((await sendPrompt('remember: Wrap errors with context')).decision.outcome, 'known')
  assert.match(await runChat('rule edit 1 --deny-write x'), /both paths and a guard/)
  await runChat('rule edit 1 Wrap all errors')
  await runChat('rule edit 1 --global --paths *.go')
  const [rule, ...otherRules] = await listRules()
  assert.deepEqual([rule.text, rule.scope, rule.paths, otherRules], ['Wrap all errors', 'global', ['*.go'], []])
  await runChat('rule edit 1 --project --no-paths')
  assert.deepEqual([readRuleFile().includes('\n- Wrap all errors\n'), existsSync(rule.file)], [true, false])
  assert.match(await runChat('rule add Wrap all errors --paths *.go'), /already, for all files/)
  await runChat('undo')
  assert.deepEqual(await listRules(), [rule])
  await runChat('rule edit 1 --project --no-paths')
  await runChat('rule edit 1 --paths *.rs')
  assert.deepEqual([readRuleFile().includes('Wrap'), listScopedFiles().length], [false, 1])
  await runChat('rule remove errors')
  assert.deepEqual([await listRules(), listScopedFiles()], [[], []])
})

test('the form keeps the headings of a manually written scoped rule, and rejects a stale version', async () => {
  const { writeProjectFile, callOperation, listScopedFiles } = createSession()
  writeProjectFile('rules/go.md', '---\npaths: ["*.go"]\n---\n\n# Go\n\n- Wrap errors\n')
  const [{ text, scopedFile, version }] = (await callOperation(listRuleGroups)).groups[0].rules
  const input = { scope: 'project', oldText: text, scopedFile, version, text: `${text}\n- Use gofmt` }
  await callOperation(saveRuleForm, input)
  assert.match(readUtf8File(listScopedFiles()[0]), /\*\.go[^]*\n# Go\n\n- Wrap errors\n- Use gofmt\n/)
  await assert.rejects(callOperation(saveRuleForm, input), { code: 'changed' })
})

test("another tool's rule is listed with its source, and is read-only", async () => {
  const { project, runChat } = createSession()
  const original = '---\nglobs: *.ts\n---\nUse strict types\n'
  const file = writeFixtureFile(join(project, '.cursor/rules/ts.mdc'), original)
  await runChat('use .cursor/rules --project')
  assert.match(await runChat('rule list'), /ts\.mdc \(source .*, read-only\)\n +1\. Use strict types\n +Paths: \*\.ts/)
  assert.match(await runChat('rule remove 1'), /only reads that rule/)
  assert.equal(readUtf8File(file), original)
})

test('the card saves a guard only if it is selected, and Replace names the guards that it removes', async () => {
  const { sendPrompt, readRuleFile } = createSession()
  const prompt = 'remember: Use pnpm, not npm'
  await sendPrompt(prompt, 'Enforce it too…', 'Do not enforce it', 'This project')
  assert.ok(readRuleFile().includes('\n- Use pnpm, not npm\n'))
  const { cards } = await sendPrompt(prompt, 'Enforce it too…', 'This project')
  assert.match(cards[1].detail, /Guards: deny-command "npm/)
  assert.match(readRuleFile(), /- Use pnpm, not npm <!-- steno: deny-command "npm/)
  const replacement = await sendPrompt('remember: Use npm, not pnpm', 'Replace the similar rule')
  assert.match(JSON.stringify(replacement.cards[0].options), /No longer enforced: deny-command \\"npm/)
  assert.deepEqual(readRuleFile().match(/^- .*/gm), ['- Use npm, not pnpm'])
})

test('the card asks again for an invalid glob, and offers only the scopes that can hold paths', async () => {
  const { sendPrompt, listRules } = createSession()
  const answers = ['Only for some files…', { custom: '*.{go' }, { custom: '*.go，cmd/**' }, 'This project']
  const { cards, decision } = await sendPrompt('remember: Wrap errors', ...answers)
  assert.deepEqual(
    cards[3].options.map(({ label }) => label),
    ['This project', 'Everywhere', 'Only for some files…', 'Edit first…'],
  )
  const [{ file, paths }] = await listRules()
  assert.deepEqual([paths, decision.detail, cards[3].options[0].description], [['*.go', 'cmd/**'], file, file])
})

test('quoted patterns survive the chat parser', async () => {
  const patterns = fc.constantFrom('npm install|i|ci', 'git push --force|-f', '文档 目录/**', '*.{ts,tsx}', '[a,b].go')
  const quotes = fc.constantFrom('""', "''", '“”', '‘’')
  await fc.assert(
    fc.property(patterns, quotes, fc.constantFrom(' ', '='), (pattern, [open, close], separator) => {
      const { argv } = parseChatArguments(`rule add Don't do it --ask-write${separator}${open}${pattern}${close}`)
      assert.deepEqual([argv.slice(2, -2).join('='), argv.at(-1)], [`--ask-write=${pattern}`, "Don't do it"])
    }),
    getPropertyTestOptions(100),
  )
})
