import assert from 'node:assert/strict'
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, isDsh01, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import {
  ATTRIBUTION_PROMPTS,
  writeClaudeHistory,
  getTimestampDaysAgo,
  mockHabitProposals,
} from '../../support/habits.ts'

const RULE_HABIT = { kind: 'rule', text: 'Leave attribution out of commits', scope: 'global', words: 'attribution' }

async function setUpSession(t, habits) {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('settings.json', '{ "detect": { "rules": false, "terms": false } }')
  const digests = mockHabitProposals(fixture, habits)
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  const runStenoCommand = async (line, ...answers) => {
    await dsh.call('answerWith', ...answers)
    return (await dsh.call('command', session, `/steno ${line}`)).text
  }
  return { fixture, dsh, session, digests, runStenoCommand }
}

test('habit search requires one approval to send the digest and another to save a suggestion', needsDsh, async (t) => {
  const { fixture, dsh, session, digests, runStenoCommand } = await setUpSession(t, [RULE_HABIT])
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'EXPANDED' }))
  await dsh.call('send', session, 'the first task of today, #x')
  await dsh.call('send', session, 'a guest never says this', { kind: 'user', principal: 'guest' })
  await dsh.call('fork', session)
  assert.match(await runStenoCommand('habits'), /from 1 day\. Nothing was sent/)
  const createSessionCopy = (text, index) => ({ days: index + 1, replace: ['the first task of today', text] })
  await dsh.call('storeCopies', session, [
    ...ATTRIBUTION_PROMPTS.map(createSessionCopy),
    { ...createSessionCopy('never delegate this', 7), origin: 'subagent' },
  ])

  assert.equal(await runStenoCommand('habits', 'No'), 'Nothing was sent.')
  assert.equal(await runStenoCommand('habits', null), 'Nothing was sent.')
  assert.deepEqual(digests, [])
  const reply = await runStenoCommand('habits', 'Yes')
  const { question, detail } = (await dsh.call('cards')).at(-1)
  assert.match(question, /Yes and No are below the text/)
  assert.equal(detail, `\`\`\`\n${digests[0]}\n\`\`\``)
  assert.ok(
    question.includes(`to ${fixture.model.auxiliaryRequests.at(-1).model} `) &&
      question.includes(`${digests[0].length} characters`),
  )
  assert.deepEqual(
    digests[0].split('\n').map((line) => line.replace(/^\d\. \[[\d-]+\] /, '')),
    [...ATTRIBUTION_PROMPTS.toReversed(), 'the first task of today'].map((text) => `${text}, #x`),
  )
  assert.match(
    reply,
    /^1\. Rule \(global\): Leave attribution out of commits \(said on 4 days\)\n( {3}> .*attribution.*\n){3}Answer/,
  )
  const file = join(fixture.home, 'AGENTS.md')
  assert.equal(existsSync(file), false)
  await runStenoCommand('review accept 1')
  assert.match(readUtf8File(file), /- Leave attribution out of commits/)
  assert.match(await runStenoCommand('habits', 'Yes'), /^No new habit/)
})

test('external histories are read after approval, and yield rules, terms and snippets', needsDsh, async (t) => {
  const snippet = {
    kind: 'snippet',
    name: 'ship',
    text: 'Test {{it}}, then #push',
    scope: 'global',
    words: 'open a PR',
  }
  const term = { kind: 'term', name: '大盘', text: '监控首页', scope: 'global', words: '大盘' }
  const { fixture, digests, runStenoCommand } = await setUpSession(t, [
    { ...RULE_HABIT, scope: 'project' },
    snippet,
    term,
  ])
  const otherProject = join(fixture.base, 'other')
  writeFixtureFile(join(otherProject, 'AGENTS.md'), '')
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ push: 'PUSHED' }))
  const claudeHistoryFile = writeClaudeHistory(fixture, ATTRIBUTION_PROMPTS, otherProject)
  appendFileSync(claudeHistoryFile, '{"display":"cut sh')
  const codexHistoryLines = [1, 2, 3, 4, 5].flatMap((days) =>
    ['test it and open a PR', `看看大盘第${days}页的数据`].map((text) =>
      JSON.stringify({ ts: getTimestampDaysAgo(days) / 1000, text }),
    ),
  )
  writeFixtureFile(join(fixture.base, '.codex/history.jsonl'), codexHistoryLines.join('\r\n'))
  assert.match(await runStenoCommand('habits', 'No'), /from 0 days/)

  const reply = await runStenoCommand('habits', 'Yes', 'Yes')
  assert.equal(digests.length, 1)
  assert.match(reply, /Rule \(project\).*\n {3}It belongs to .*other.*\n2\. Snippet #ship .*5 days\)\n3\. Term 大盘/)
  assert.match(reply, /history\.jsonl:5: This line is not a history entry of Claude Code/)
  assert.match(fixture.runCli(['review'], { cwd: otherProject }).stdout, /^1\. Rule.*said on 4 days/)
  const stenoDirectory = join(fixture.home, 'steno')
  const storedTexts = readdirSync(stenoDirectory, { recursive: true }).flatMap((name) =>
    statSync(join(stenoDirectory, name)).isFile() ? readUtf8File(join(stenoDirectory, name)) : [],
  )
  for (const text of [reply, ...storedTexts]) assert.doesNotMatch(text, /open a PR|you added|的数据/)

  await runStenoCommand('review accept 2')
  assert.equal(fixture.runCli(['expand', '#ship']).stdout.trim(), snippet.text)
  await runStenoCommand('review skip 3')
  writeFixtureFile(join(otherProject, 'AGENTS.md'), '# Git\n\n- Always leave attribution out of commits.\n')
  assert.match(await runStenoCommand('habits', 'Yes', 'Yes'), /^No new habit/)
})

test('a failed call and an unparsable response are reported differently from an empty result', needsDsh, async (t) => {
  const { fixture, runStenoCommand } = await setUpSession(t, [])
  writeClaudeHistory(fixture, ATTRIBUTION_PROMPTS)
  fixture.model.auxiliaryReply = 'I cannot help'
  assert.match(await runStenoCommand('habits', 'Yes', 'Yes'), /could not parse the model's response/)
  fixture.model.auxiliaryReply = () => Promise.reject(new Error('out of credit'))
  assert.match(await runStenoCommand('habits', 'Yes', 'Yes'), /did not answer: .*out of credit/)
  const { status, stderr } = fixture.runCli(['habits'])
  assert.deepEqual([status, /\/steno habits/.test(stderr)], [1, true])
})

test('a corrupt dsh log is reported, and external histories are still read', needsDsh, async (t) => {
  const { fixture, dsh, session, runStenoCommand } = await setUpSession(t, [RULE_HABIT])
  writeClaudeHistory(fixture, ATTRIBUTION_PROMPTS)
  await dsh.call('send', session, 'the first task of today')
  await dsh.call('storeCopies', session, [{ days: 1, replace: ['first', 'second'] }])
  const logDirectory = join(fixture.home, 'sessions')
  const copiedLogPath = readdirSync(logDirectory, { recursive: true }).find(
    (name) => name.includes('.jsonl') && !name.includes(session),
  )
  // dsh 0.4 does not list a log with a corrupt header, so its events are corrupted instead.
  writeFixtureFile(
    join(logDirectory, copiedLogPath),
    isDsh01 ? 'damaged\n' : readFileSync(join(logDirectory, copiedLogPath)).fill(0, 400, 500),
  )
  const reply = await runStenoCommand('habits', 'Yes', 'Yes')
  assert.match(reply, /said on 4 days/)
  assert.match(reply, isDsh01 ? /dsh could not list its sessions.*corrupt/ : /dsh could not open 1 session/)
})
