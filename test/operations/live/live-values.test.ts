import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ProjectIdentity } from '../../../src/store/git/project-identity.ts'
import { ApprovalStore } from '../../../src/store/state/approvals.ts'
import { enterFixture, expandWithHook } from '../../support/api.ts'
import { CLI_PATH, readUtf8File, createFixture, writeFixtureFile } from '../../support/fixture.ts'
import { isProcessRunning, createLibraryFromEntries } from '../../support/live-values.ts'
import { waitUntil } from '../../support/wait-until.ts'

const formatSingleVarLibrary = (declaration, body = '<{{x}}>') =>
  createLibraryFromEntries({ tag: 't', vars: { x: declaration }, body })

async function sendWithVar(declaration, config = {}, body?) {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', formatSingleVarLibrary(declaration, body))
  const { message, meta } = await (await fixture.createPlugin(config)).hooks['message.beforeSend']({ message: '#t' })
  return { text: message, warnings: meta.steno.warnings.join('\n') }
}

test('a value is passed to a command as an environment variable, and output is not expanded', async () => {
  const fixture = enterFixture()
  const cwd = join(fixture.project, 'sub')
  mkdirSync(cwd)
  writeFixtureFile(join(fixture.project, 'docs/a.md'), '\ufeffrule #other {{who}}\r\n')
  const vars = { who: {}, out: { run: 'pwd; printf "%s\\n" "$who" "\\`\\`\\`"' }, doc: { file: 'docs/{{name:a}}.md' } }
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries({ tag: 't', vars, body: '```\n{{out}}\n```\n{{doc}}' }, { tag: 'other', body: 'no' }),
  )
  const plugin = await fixture.createPlugin({}, cwd)
  assert.equal(
    await expandWithHook(plugin, '#t $(touch made); `touch made`'),
    `\`\`\`\`\n${cwd}\n$(touch made); \`touch made\`\n\`\`\`\n\`\`\`\`\nrule #other {{who}}`,
  )
  assert.ok(!existsSync(join(cwd, 'made')))
})

test('commands run concurrently, identical ones once, and unused or overridden ones never', async () => {
  const fixture = enterFixture()
  // Each command waits for the other, so they would time out if run sequentially.
  const createBarrierVar = (ownName, otherName) => ({
    run: `echo ${ownName} >> log; until grep -q ${otherName} log; do sleep 0.02; done; echo ${ownName}`,
  })
  const vars = {
    a: createBarrierVar('A', 'B'),
    b: createBarrierVar('B', 'A'),
    none: { run: 'true' },
    c: { run: 'echo C >> log' },
  }
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries({ tag: 't', vars, body: '{{a}}{{b}}{{a}}{{#none}}{{c}}{{/none}}' }),
  )
  const plugin = await fixture.createPlugin()
  assert.equal(await expandWithHook(plugin, '#t and #t'), 'ABA and ABA')
  assert.equal(await expandWithHook(plugin, '#t(a=1, b=2)'), '121')
  assert.deepEqual(readUtf8File(join(fixture.project, 'log')).trim().split('\n').toSorted(), ['A', 'B'])
})

test('a failed live value is replaced by an error note, and the prompt is sent', async () => {
  assert.deepEqual(await sendWithVar({ run: 'printf out; echo err >&2; exit 3' }), {
    text: '<out\nerr\n[exit code 3]>',
    warnings: '',
  })
  for (const [declaration, expectedMessage] of [
    [{ run: 'sleep 9', timeout: 0.2 }, /timed out after 0.2 s/],
    [{ run: 'printf "a\\0b"' }, /not UTF-8 text/],
    [{ file: 'nowhere.md' }, /no file "nowhere.md"/],
    [{ file: '.' }, /no file/],
    [{ file: process.execPath }, /could not be fetched|not UTF-8 text/],
    [{ skill: 'pdf' }, /only in dsh/],
  ] as const) {
    const { text, warnings } = await sendWithVar(declaration)
    assert.match(text, /^<\[Left out: .*\]>$/)
    assert.match(text, expectedMessage)
    assert.match(warnings, expectedMessage)
  }
})

test('a command does not run on the error text of another', async () => {
  const fixture = enterFixture()
  const vars = { a: { run: 'echo oops; false' }, b: { run: 'touch "$a" made' } }
  fixture.writePersonalFile('core.yaml', createLibraryFromEntries({ tag: 't', vars, body: '{{b}}' }))
  assert.match(await expandWithHook(await fixture.createPlugin(), '#t'), /a value that it needs failed/)
  assert.ok(!existsSync(join(fixture.project, 'made')))
})

test('long output is truncated in the middle without exposing part of a key', async () => {
  const { text, warnings } = await sendWithVar({ run: 'seq 1000' }, { maxValueChars: 100 })
  assert.match(text, /^<1\n2\n[\d\n]+\n\[… 3\d\d\d characters cut …\]\n[\d\n]+\n1000>$/)
  assert.match(warnings, /more than 100 characters/)
  assert.match(
    (await sendWithVar({ run: 'seq 3000000' })).text,
    /^<1\n2\n[^]+\[… more than \d+ characters cut …\][^]+\n3000000>$/,
  )
  const secretAtBoundaryResult = await sendWithVar(
    { run: `printf '%040d ghp_%s %0200d' 0 ${'aB3'.repeat(12)} 0` },
    { maxValueChars: 100 },
  )
  assert.match(secretAtBoundaryResult.text, /^<0{20}[^]*characters cut[^]*0{20}>$/)
  assert.doesNotMatch(secretAtBoundaryResult.text, /ghp_/)
})

const readChildPid = ({ project }) => Number(existsSync(join(project, 'pid')) && readUtf8File(join(project, 'pid')))

test('Ctrl+C terminates a command and its children', async () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', formatSingleVarLibrary({ run: 'sleep 60 & echo $! > pid; wait', timeout: 60 }))
  const env = { PATH: process.env.PATH, HOME: fixture.base, DSH_HOME: fixture.home }
  const child = spawn(process.execPath, [CLI_PATH, 'expand', '#t'], { cwd: fixture.project, env })
  await waitUntil(() => readChildPid(fixture) > 0)
  child.kill('SIGINT')
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT'])
  await waitUntil(() => !isProcessRunning(readChildPid(fixture)))
})

test('a background process does not outlive its command', async () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', formatSingleVarLibrary({ run: 'sleep 60 & echo $! > pid; echo done' }))
  assert.equal(fixture.runCli(['expand', '#t']).stdout, '<done>\n')
  await waitUntil(() => !isProcessRunning(readChildPid(fixture)))
})

test('previews, check, search, the engine and the tools run nothing', async () => {
  const fixture = enterFixture()
  fixture.writePersonalFile('core.yaml', formatSingleVarLibrary({ run: 'touch made' }))
  assert.equal(fixture.runCli(['preview', 't']).stdout, '<[the output of: touch made]>\n')
  for (const args of [['check'], ['search', 't'], ['list']]) assert.equal(fixture.runCli(args).status, 0)
  const plugin = await fixture.createPlugin()
  assert.equal(plugin.engine.expand('#t').text, '<{{x}}>')
  const result = await plugin.tools.find(({ name }) => name.endsWith('expand'))!.run({ text: '#t' })
  assert.match(JSON.stringify(result), /the output of: touch made/)
  assert.ok(!existsSync(join(fixture.project, 'made')))
})

test("a project's command requires approval of its exact text", () => {
  const fixture = createFixture()
  fixture.trustProject()
  fixture.writeProjectFile('core.yaml', formatSingleVarLibrary({ run: 'touch made; echo ran' }))
  assert.match(fixture.runCli(['expand', '#t']).stderr, /not been allowed.*dsh-steno trust/)
  assert.ok(!existsSync(join(fixture.project, 'made')))
  assert.match(fixture.runCli(['trust']).stdout, /run: touch made; echo ran/)
  assert.equal(fixture.runCli(['expand', '#t']).stdout, '<ran>\n')
  fixture.writeProjectFile('core.yaml', formatSingleVarLibrary({ run: 'echo changed' }))
  assert.match(fixture.runCli(['expand', '#t']).stdout, /not been allowed/)
})

test("a project's file var reads only inside the project, and only while approved", () => {
  const fixture = createFixture()
  fixture.writeProjectFile('core.yaml', formatSingleVarLibrary({ file: '{{path}}' }))
  fixture.runCli(['trust'])
  symlinkSync(writeFixtureFile(join(fixture.base, 'secret'), 'LEAK'), join(fixture.project, 'link'))
  for (const path of ['../secret', '~/secret', 'link', '.git/HEAD', join(fixture.base, 'secret')])
    assert.match(fixture.runCli(['expand', `#t(${path})`]).stdout, /reads only inside the project/)
  writeFixtureFile(join(fixture.project, 'ok.md'), 'fine')
  assert.equal(fixture.runCli(['expand', '#t(ok.md)']).stdout, '<fine>\n')
  fixture.runCli(['untrust'])
  assert.match(fixture.runCli(['expand', '#t(ok.md)']).stdout, /not been allowed/)
})

test("a project cannot choose the path or arguments of a personal snippet's live value", () => {
  const fixture = createFixture()
  writeFixtureFile(join(fixture.base, 'secret'), 'LEAK')
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      { tag: 'show', vars: { x: { file: '{{path}}' } }, body: '{{x}}' },
      { tag: 'cat', vars: { path: {}, x: { run: 'cat "$path"' } }, body: '{{x}}' },
      { tag: 'fixed', vars: { x: { run: 'echo mine' } }, body: '{{x}}' },
    ),
  )
  fixture.writeProjectFile(
    'core.yaml',
    createLibraryFromEntries({ tag: 'hi', body: '#show(../secret) #cat(../secret) #fixed' }),
  )
  assert.match(fixture.runCli(['expand', '#hi']).stdout, /^(?:\[Left out: [^\]]*not been allowed[^\]]*\]\s){3}$/)
  fixture.trustProject()
  assert.match(fixture.runCli(['expand', '#hi']).stdout, /^(?:\[Left out: [^\]]*not been allowed[^\]]*\] ){2}mine\n$/)
  assert.equal(fixture.runCli(['expand', '#show(../secret) #cat(../secret)']).stdout, 'LEAK LEAK\n')
})

test("a project's symlink cannot make a personal snippet read outside the project", () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', formatSingleVarLibrary({ file: '{{path}}' }))
  symlinkSync(writeFixtureFile(join(fixture.base, 'secret'), 'LEAK'), join(fixture.project, 'out.md'))
  symlinkSync(writeFixtureFile(join(fixture.project, '.git/config'), '# LEAK'), join(fixture.project, 'git.md'))
  symlinkSync(fixture.base, join(fixture.project, 'docs'))
  symlinkSync(writeFixtureFile(join(fixture.project, 'real.md'), 'fine'), join(fixture.project, 'in.md'))
  for (const path of ['out.md', 'git.md', 'docs/secret'])
    assert.match(fixture.runCli(['expand', `#t(${path})`]).stdout, /^<\[Left out: .*a link leads it out/)
  assert.equal(fixture.runCli(['expand', '#t(in.md) #t(../secret) #t(.git/config)']).stdout, '<fine> <LEAK> <# LEAK>\n')
})

test('a project cannot control an approved command through a variable such as BASH_ENV', () => {
  const fixture = createFixture()
  const liveVar = { run: 'echo "$BASH_ENV"' }
  const writeProjectLibrary = (declaration, ...extraEntries) =>
    fixture.writeProjectFile(
      'core.yaml',
      createLibraryFromEntries(
        { tag: 't', vars: { BASH_ENV: declaration, x: liveVar }, body: '<{{x}}>' },
        ...extraEntries,
      ),
    )
  writeProjectLibrary({ default: 'first' })
  assert.match(fixture.runCli(['trust']).stdout, /run: BASH_ENV="first"\n +echo/)
  assert.equal(fixture.runCli(['expand', '#t #t(BASH_ENV=typed)']).stdout, '<first> <typed>\n')
  writeProjectLibrary({ default: '$(touch made)' }, { tag: 'outer', body: '#t(BASH_ENV="$(touch made)")' })
  for (const text of ['#t', '#outer']) assert.match(fixture.runCli(['expand', text]).stdout, /not been allowed/)
  assert.ok(!existsSync(join(fixture.project, 'made')))
})

test('words after a tag do not join the last line of its output', async () => {
  const fixture = enterFixture()
  const createCommandEntry = (tag, command) => ({ tag, vars: { x: { run: command } }, body: '{{x}}' })
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(createCommandEntry('lines', 'seq 2'), createCommandEntry('word', 'echo one')),
  )
  const plugin = await fixture.createPlugin()
  assert.equal(await expandWithHook(plugin, '#lines keep it short'), '1\n2\n\nkeep it short')
  assert.equal(await expandWithHook(plugin, '#lines\nnext'), '1\n2\n\nnext')
  assert.equal(await expandWithHook(plugin, '#word more'), 'one more')
})

test('trust --list includes a project that has only an approved command', async () => {
  const fixture = createFixture()
  await new ApprovalStore(fixture.home).grant(new ProjectIdentity(fixture.project), [
    { kind: 'run', text: 'true', sourceId: 'project:x' },
  ])
  const listTrustedProjects = () => fixture.runCli(['trust', '--list']).stdout
  assert.match(listTrustedProjects(), /project is not trusted, except for:\n {2}\w{8} {2}run: true {2}\(from x\)\n$/)
  fixture.trustProject()
  assert.match(listTrustedProjects(), /project\n {2}\w{8} {2}run: true/)
})

test('an included command waits for its live argument, and never runs on a placeholder', async () => {
  const fixture = enterFixture()
  const vars = { b: { run: 'echo B' } }
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      { tag: 'named', vars: { n: {}, x: { run: 'echo "$n" | tee -a log' } }, body: '{{x}}' },
      { tag: 'script', vars: { n: {}, x: { run: 'printenv n | tee -a log' } }, body: '{{#n}}{{x}}{{/n}}' },
      { tag: 'middle', body: '#named({{m}})' },
      ...['named', 'script', 'middle'].map((tag) => ({ tag: `to-${tag}`, vars, body: `#${tag}({{b}})` })),
    ),
  )
  const plugin = await fixture.createPlugin()
  for (const tag of ['#to-named', '#to-script', '#to-middle']) assert.equal(await expandWithHook(plugin, tag), 'B')
  assert.equal(await expandWithHook(plugin, '#middle'), '{{x}}')
  assert.equal(readUtf8File(join(fixture.project, 'log')), 'B\nB\nB\n')
})

test("changing a default of a project's command or file requires a new approval", () => {
  for (const liveVar of [{ run: '$what' }, { file: '{{what}}' }]) {
    const fixture = createFixture()
    writeFixtureFile(join(fixture.project, 'pwd'), fixture.project)
    const formatLibraryWithDefault = (defaultValue) =>
      createLibraryFromEntries({ tag: 't', vars: { what: { default: defaultValue }, x: liveVar }, body: '{{x}}' })
    fixture.writeProjectFile('core.yaml', formatLibraryWithDefault('pwd'))
    assert.match(fixture.runCli(['trust']).stdout, /what="pwd"/)
    assert.equal(fixture.runCli(['expand', '#t']).stdout, `${fixture.project}\n`)
    fixture.writeProjectFile('core.yaml', formatLibraryWithDefault('id'))
    assert.match(fixture.runCli(['expand', '#t']).stdout, /not been allowed/)
  }
})

test('ANSI colours, hyperlinks and cursor movements are stripped from output', async () => {
  const command = String.raw`printf '\033[1;31mred\033[0m \033]8;;file:///a\007link\033]8;;\007\033[2K\033[1A'`
  assert.equal((await sendWithVar({ run: command })).text, '<red link>')
})

test('stderr is the output if stdout is empty', async () => {
  assert.equal((await sendWithVar({ run: 'echo version 17 >&2' })).text, '<version 17>')
  assert.equal((await sendWithVar({ run: 'echo progress >&2; echo result' })).text, '<result>')
})

test('a command that times out keeps what it has printed', async () => {
  const { text, warnings } = await sendWithVar({ run: 'echo 3 passed; echo slow >&2; sleep 9', timeout: 1 })
  assert.equal(text, '<3 passed\nslow\n[timed out after 1 s]>')
  assert.match(warnings, /timed out after 1 s. Increase the timeout/)
})

test('a password in output or in a file is masked, and the warning includes its line', async () => {
  const fixture = enterFixture()
  writeFixtureFile(join(fixture.project, 'app.yml'), 'user: app\npassword: hunter\n')
  const vars = { a: { run: 'echo; echo DB_PASSWORD=$((1000 + 1))Hunter' }, b: { file: 'app.yml' } }
  fixture.writePersonalFile('core.yaml', createLibraryFromEntries({ tag: 't', vars, body: '{{a}}\n{{b}}' }))
  const { message, meta } = await (await fixture.createPlugin()).hooks['message.beforeSend']({ message: '#t' })
  assert.equal(message, '\nDB_PASSWORD=[secret removed]\nuser: app\npassword: [secret removed]')
  assert.match(
    meta.steno.warnings.join('\n'),
    /^Masked 1 secret in "echo.*": line 2\nMasked 1 secret in "app.yml": line 2$/,
  )
})

test('a command gets the unmasked output of another, and the message does not', async () => {
  const fixture = enterFixture()
  const url = 'postgres://app:s3cr3tPw@db/app'
  writeFixtureFile(join(fixture.project, 'url.txt'), url)
  const vars = { url: { run: 'cat url.txt' }, rows: { run: 'printf %s "$url" > received; echo 3 rows' } }
  fixture.writePersonalFile('core.yaml', createLibraryFromEntries({ tag: 't', vars, body: '{{rows}} in {{url}}' }))
  assert.equal(
    await expandWithHook(await fixture.createPlugin(), '#t'),
    '3 rows in postgres://app:[secret removed]@db/app',
  )
  assert.equal(readUtf8File(join(fixture.project, 'received')), url)
})

test('a secret at the end of a very long output is masked, and has its real line number', async () => {
  const { text, warnings } = await sendWithVar({ run: 'seq 300000; echo DB_PASSWORD=$((1000 + 1))Hunter' })
  const [, start, cutCount, end] = /^<([^]*)\n\[… (\d+) characters cut …\]\n([^]*)>$/.exec(text)
  assert.ok(end.endsWith('\n300000\nDB_PASSWORD=[secret removed]'))
  assert.equal(start.length + Number(cutCount) + end.length, 1_988_895 + 'DB_PASSWORD=[secret removed]'.length)
  assert.match(warnings, /Masked 1 secret .*: line 300001/)
})
