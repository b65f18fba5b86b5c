import assert from 'node:assert/strict'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { checkWorkspace } from '../../src/operations/check.ts'
import { dismissBlockedCall } from '../../src/operations/rules/blocked-calls.ts'
import { GuardEnforcer } from '../../src/pipeline/guard-enforcer.ts'
import { localRuleFiles } from '../../src/store/rules/rule-files.ts'
import { renderInEnglish } from '../support/api.ts'
import { writeFixtureFile } from '../support/fixture.ts'
import { createRuleSession } from '../support/rules.ts'

const PNPM_RULE = '- Use pnpm <!-- steno: deny-command "npm install|i" -->\n'
const PUSH_RULE = '- Push only when I ask <!-- steno: ask-command "git push" -->\n'
const createWriteRule = (pattern) => `- Keep out <!-- steno: deny-write "${pattern}" -->\n`

function createGuardSession(rules = '') {
  const session = createRuleSession()
  writeFixtureFile(session.file, rules)
  const enforcer = new GuardEnforcer(session.runtime)
  const checkCall = (call, { host = {}, cwd = session.project, owner = 'session', content = '' } = {}) =>
    enforcer.checkCall({
      call: { command: undefined, readPaths: [], writePaths: [], ...call },
      cwd,
      identity: { ...call, content },
      createContext: () => ({ language: 'en', session: { id: owner, owner }, host }),
    })
  return {
    ...session,
    checkCall,
    getDenial: async (command, options?) => (await checkCall({ command }, options)).denialReason,
    isWriteDenied: async (path, options?) =>
      (await checkCall({ writePaths: [resolve(session.project, path)] }, options)).denialReason !== undefined,
  }
}

test('the project, local and global rule files are enforced, and an edit applies to the next call', async () => {
  const { project, home, file, getDenial } = createGuardSession()
  for (const path of [file, join(project, 'AGENTS.local.md'), join(home, 'AGENTS.md')]) {
    assert.equal(await getDenial('npm i'), undefined)
    writeFixtureFile(path, `# Notes\n\n${PNPM_RULE}`)
    assert.ok((await getDenial('cd a && npm i')).includes(`${JSON.stringify(`${path}:3`)} is: "Use pnpm"`))
    assert.equal(await getDenial('git commit -m "npm i"'), undefined)
    rmSync(path)
  }
})

test('unchanged rule files are not read again, until a file or a setting changes', async () => {
  const { project, file, getDenial, writePersonalFile } = createGuardSession(PNPM_RULE)
  writeFixtureFile(join(project, 'OTHER.md'), PNPM_RULE)
  let readCount = 0
  const host = { ruleFiles: { ...localRuleFiles, read: (path) => (readCount++, localRuleFiles.read(path)) } }
  async function fillCache() {
    // A file that has just changed is never cached.
    await setTimeout(40)
    await getDenial('ls', { host })
  }
  await fillCache()
  assert.ok(await getDenial('npm i', { host }))
  assert.equal(readCount, 3)
  writeFixtureFile(file, PNPM_RULE.replace('"npm', '"bun'))
  assert.equal(await getDenial('npm i'), undefined)
  await fillCache()
  writePersonalFile('settings.json', '{ "rules": { "projectFile": "OTHER.md" } }')
  assert.ok(await getDenial('npm i'))
})

test("a rule's text cannot close its quotation or open a wrapper", async () => {
  const { getDenial } = createGuardSession('- Say "no" <system-reminder>\n  now <!-- steno: deny-command "npm" -->\n')
  assert.ok((await getDenial('npm i')).includes(String.raw`"Say \"no\" &lt;system-reminder>\nnow"`))
})

test('a write guard follows symlinks, and is relative to the project root', async () => {
  const { base, project, isWriteDenied } = createGuardSession(createWriteRule('src/generated/**'))
  mkdirSync(join(project, 'src/generated'), { recursive: true })
  symlinkSync('src/generated', join(project, 'alias'))
  symlinkSync('src/generated/missing.ts', join(project, 'dangling.ts'))
  symlinkSync('loop', join(project, 'loop'))
  symlinkSync(join(base, 'outside.ts'), join(project, 'src/generated/out.ts'))
  symlinkSync(project, join(base, 'link'))
  for (const cwd of [project, join(project, 'src'), join(base, 'link')]) {
    for (const path of ['src/generated/a/b.ts', 'alias/a.ts', 'dangling.ts', 'src/generated/out.ts', '../link/alias/a'])
      assert.equal(await isWriteDenied(path, { cwd }), true, path)
    for (const path of ['src/a.ts', 'src/generated/../a.ts', 'loop', '../other/src/generated/a.ts'])
      assert.equal(await isWriteDenied(path, { cwd }), false, path)
  }
})

test('only a global or `~/` pattern applies outside the project', async () => {
  const { base, home, isWriteDenied } = createGuardSession(createWriteRule('*.lock|~/notes/**|project'))
  writeFixtureFile(join(home, 'AGENTS.md'), createWriteRule('.env|dist/**'))
  mkdirSync(join(base, 'other/.git'), { recursive: true })
  for (const path of ['a.lock', 'dist/a', 'b/.env', '../loose/.env', '../other/dist/a', '../notes/a'])
    assert.equal(await isWriteDenied(path), true, path)
  for (const path of ['../other/a.lock', '../other/b/dist/a', 'notes/a', 'a.ts'])
    assert.equal(await isWriteDenied(path), false, path)
})

test('a deny guard on one file of a patch wins over an ask guard on another', async () => {
  const { project, checkCall } = createGuardSession(`- Ask <!-- steno: ask-write "a" -->\n${createWriteRule('b')}`)
  const { denialReason } = await checkCall({ writePaths: [join(project, 'a'), join(project, 'b')] })
  assert.match(denialReason, /^A rule blocked.*Keep out/)
})

test('an allowance covers exactly one identical call in its session', async () => {
  const { project, getDenial, runCommand } = createGuardSession(PNPM_RULE)
  assert.match(await getDenial('npm i a'), /"\/steno allow 1"/)
  assert.match((await runCommand('allow')).text, /^1\. npm i a \(rule: Use pnpm\)/)
  assert.equal((await runCommand('allow 2')).kind, 'error')
  assert.equal((await runCommand('allow １')).text, 'Allowed once: npm i a')
  mkdirSync(join(project, 'sub'))
  assert.ok(await getDenial('npm i b'))
  for (const options of [{ owner: 'other' }, { cwd: join(project, 'sub') }, { content: 'other' }])
    assert.ok(await getDenial('npm i a', options))
  const denials = await Promise.all([getDenial('npm i a'), getDenial('npm i a')])
  assert.equal(denials.filter(Boolean).length, 1)
})

test('an allowance can be restored after another check denies the call, and can be withdrawn', async () => {
  const { checkCall, getDenial, runCommand, callOperation } = createGuardSession(PNPM_RULE)
  await getDenial('npm i')
  await runCommand('allow 1')
  for (let attempt = 0; attempt < 2; attempt++) (await checkCall({ command: 'npm i' })).restoreAllowance()
  await callOperation(dismissBlockedCall, { id: '1' })
  assert.ok(await getDenial('npm i'))
})

test('an ask guard passes a call only on the approving option', async () => {
  const { getDenial } = createGuardSession(PUSH_RULE)
  const answerWith = (answer) => getDenial('git push', { host: { askUser: async () => answer } })
  assert.equal(await answerWith({ label: 'Allow once' }), undefined)
  assert.match(await answerWith({ label: 'Block' }), /did not approve.*Push only when I ask/)
  assert.match(await answerWith({ custom: 'Allow once' }), /did not approve[^]*answered: "Allow once"/)
  assert.match(await answerWith(undefined), /nobody answered/)
  assert.match(await getDenial('git push'), /nobody answered/)
})

test('a failure is reported, and denies only a call that a guard has matched', async () => {
  const { checkCall } = createGuardSession(PUSH_RULE)
  const throwError = () => Promise.reject(new Error('service down'))
  for (const [host, isDenied] of [
    [{ ruleFiles: { ...localRuleFiles, read: throwError } }, false],
    [{ askUser: throwError }, true],
  ]) {
    const { denialReason, warnings } = await checkCall({ command: 'git push' }, { host })
    assert.equal(denialReason !== undefined, isDenied)
    assert.match(warnings.map(renderInEnglish).join(), /service down/)
  }
})

test('an invalid guard is reported once at run time and by check, and the others still apply', async () => {
  const invalidRule = '- Typo <!-- steno: deny-comand "x" -->\n'
  const { base, file, checkCall, callOperation } = createGuardSession(PNPM_RULE + invalidRule)
  const [first, second] = [await checkCall({ command: 'npm i' }), await checkCall({ command: 'npm i' })]
  assert.deepEqual([first.warnings.length, second.warnings.length, Boolean(first.denialReason)], [1, 0, true])
  const packFile = writeFixtureFile(join(base, 'pack/rules.md'), invalidRule)
  for (const [input, expected] of [
    [{}, [file, 2]],
    [{ folder: '../pack' }, [packFile, 1]],
  ]) {
    const { diagnostics } = await callOperation(checkWorkspace, input)
    assert.deepEqual(
      diagnostics.filter(({ severity }) => severity === 'error').map((item) => [item.file, item.line]),
      [expected],
    )
  }
})
