import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createLibraryFromEntries } from '../../support/live-values.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

const createLiveSnippet = (tag, declaration) => ({ tag, vars: { x: declaration }, body: `${tag}<{{x}}>` })

async function setUpSession(t, env?) {
  const fixture = await setUpDshFixture(t)
  writeFixtureFile(
    join(fixture.home, 'skills/tidy/SKILL.md'),
    '---\nname: tidy\ndescription: Tidies\n---\nKeep it tidy.\n',
  )
  const dsh = await fixture.startDriver(env)
  const session = await dsh.call('create', fixture.project)
  /** Sends `prompt`, and returns its expansion from the model request. */
  async function sendPrompt(prompt) {
    await dsh.call('send', session, prompt)
    return getRequestTexts(fixture.model.last).findLast((messageText) => /^\w+</.test(messageText))
  }
  return { fixture, dsh, session, sendPrompt }
}

test('a command, a file and a skill reach the model in its first request', needsDsh, async (t) => {
  const { fixture, dsh, sendPrompt } = await setUpSession(t)
  writeFixtureFile(join(fixture.project, 'RULES.md'), 'Be brief.\n')
  const vars = { who: {}, a: { run: 'echo "$who" "$PWD"' }, b: { file: 'RULES.md' }, c: { skill: 'tidy' } }
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      { tag: 'all', vars, body: 'all<{{a}}|{{b}}|{{c}}>' },
      createLiveSnippet('fails', { run: 'echo bad >&2; exit 2' }),
      createLiveSnippet('hangs', { run: 'echo started; sleep 9', timeout: 1 }),
      createLiveSnippet('floods', { run: 'seq 2000000' }),
      createLiveSnippet('gone', { file: 'gone.md' }),
      createLiveSnippet('pick', { choices: ['feat', 'fix'], default: 'feat' }),
    ),
  )
  assert.equal(await sendPrompt('#all $(id)'), `all<$(id) ${fixture.project}|Be brief.|Keep it tidy.>`)
  assert.equal(fixture.model.turns.length, 1)
  assert.equal(await sendPrompt('#pick fix, then push'), 'pick<fix>, then push')
  assert.equal(await sendPrompt('#fails'), 'fails<bad\n[exit code 2]>')
  assert.equal(await sendPrompt('#hangs'), 'hangs<started\n[timed out after 1 s]>')
  assert.match(await sendPrompt('#floods'), /^floods<1\n2\n[^]+characters cut …\][^]+\n2000000>$/)
  assert.match(await sendPrompt('#gone'), /no file "gone.md"/)
  await waitUntil(() => /timed out after 1 s[^]*truncated in the middle[^]*no file "gone.md"/.test(dsh.stderr))
})

test("a project's command requires approval, and again after it changes", needsDsh, async (t) => {
  const { fixture, dsh, sendPrompt } = await setUpSession(t)
  fixture.writeProjectFile(
    'core.yaml',
    createLibraryFromEntries(createLiveSnippet('t', { run: 'touch made; echo ran' })),
  )
  assert.match(await sendPrompt('#t'), /not been allowed/)
  await dsh.call('answerWith', 'Send without it', null, { custom: 'Allow' }, 'Allow', 'Send without it')
  for (let attempt = 0; attempt < 3; attempt++) assert.match(await sendPrompt('#t'), /not been allowed/)
  assert.ok(!existsSync(join(fixture.project, 'made')))
  assert.equal(await sendPrompt('#t'), 't<ran>')
  assert.equal(await sendPrompt('#t'), 't<ran>')
  fixture.writeProjectFile('core.yaml', createLibraryFromEntries(createLiveSnippet('t', { run: 'echo a\u202eb' })))
  assert.match(await sendPrompt('#t'), /not been allowed/)
  const details = (await dsh.call('cards')).map(({ detail }) => detail)
  assert.equal(details.length, 5)
  assert.match(details[0], /```\ntouch made; echo ran\n```/)
  assert.match(details[4], /echo a\\u\{202e\}b/)
})

test('a command cannot write in a read-only dsh session', needsDsh, async (t) => {
  const { fixture, sendPrompt } = await setUpSession(t, { DSH_PERMISSION_MODE: 'read-only' })
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(createLiveSnippet('t', { run: 'echo tried; touch made' })),
  )
  assert.match(await sendPrompt('#t'), /^t<tried\n[^]*\[exit code 1\]>$/)
  assert.ok(!existsSync(join(fixture.project, 'made')))
})

test('Stop terminates a command and its children, and keeps the prompt', needsDsh, async (t) => {
  const { fixture, dsh, session, sendPrompt } = await setUpSession(t)
  const heartbeatFile = join(fixture.project, 'beat')
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      createLiveSnippet('t', { run: '(while :; do echo >> beat; sleep 0.02; done) & wait', timeout: 60 }),
    ),
  )
  const pendingSend = dsh.call('send', session, '#t my words')
  await waitUntil(() => existsSync(heartbeatFile))
  await dsh.call('cancel', session)
  await pendingSend
  const heartbeats = readUtf8File(heartbeatFile)
  await sendPrompt('go on')
  assert.equal(readUtf8File(heartbeatFile), heartbeats)
  assert.match(getRequestTexts(fixture.model.last).join('\n'), /t<\[Left out: .* was stopped.\]> my words[^]*go on/)
})

// Without the sandbox, only dsh terminates a command's orphaned processes.
for (const mode of ['workspace-write', 'danger-full-access']) {
  test(`a command that waits, ignores signals or forks does not block the prompt (${mode})`, needsDsh, async (t) => {
    const { fixture, sendPrompt } = await setUpSession(t, { DSH_PERMISSION_MODE: mode })
    const waitLoop = `while [ -d "${fixture.project}" ]; do sleep 0.1; done`
    fixture.writePersonalFile(
      'core.yaml',
      createLibraryFromEntries(
        createLiveSnippet('reads', { run: 'cat; echo done' }),
        createLiveSnippet('deaf', { run: `trap '' TERM; ${waitLoop}`, timeout: 1 }),
        createLiveSnippet('forks', { run: `(${waitLoop}) & echo started`, timeout: 600 }),
        createLiveSnippet('leaves', { run: `setsid sh -c '${waitLoop}' & echo started`, timeout: 600 }),
      ),
    )
    assert.match(
      await sendPrompt('#reads #forks #leaves #deaf'),
      /^reads<done> forks<started> leaves<started> deaf<\[Left out: .*timed out after 1 s/,
    )
  })
}
