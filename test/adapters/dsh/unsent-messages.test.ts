import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsDsh, setUpDshFixture } from '../../support/dsh.ts'
import { readUtf8File } from '../../support/fixture.ts'
import { createLibraryFromEntries } from '../../support/live-values.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

const createLibrary = (tag: string, variable: object) =>
  createLibraryFromEntries({ tag, vars: { x: variable }, body: '{{x}}' })
const IMAGE = { type: 'image', attachment: { attachmentId: 'sha256:0', mediaType: 'image/png', name: 'a.png' } }

for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
  test(`a message that waits for Steno is sent once after ${signal} and a restart`, needsDsh, async (t) => {
    const fixture = await setUpDshFixture(t)
    const run = 'while [ -d "$PWD" ]; do sleep 0.2; done'
    fixture.writePersonalFile('core.yaml', createLibrary('slow', { run, timeout: 60 }))
    fixture.writeProjectFile('core.yaml', createLibrary('ci', { run: 'touch ran' }))
    const stateFile = join(fixture.home, 'steno/state/unsent/messages.json')
    const countRecords = () => (existsSync(stateFile) ? JSON.parse(readUtf8File(stateFile)).messages.length : 0)
    const cases = [
      { prompt: 'remember: pin versions\n\n#slow answered card', answer: 'This session only', isStopped: true },
      { prompt: '#slow password=hunter2x9', isStopped: true },
      { prompt: 'remember: use pnpm\n\nstopped card', isStopped: true },
      { prompt: '#slow running command' },
      { prompt: '#ci open approval card' },
      { prompt: 'remember: use tabs\n\nopen rule card' },
    ]
    let dsh = await fixture.startDriver()
    const sessions: string[] = []
    for (const { prompt, answer, isStopped } of cases) {
      await dsh.call('answerWith', ...(answer ? [answer] : []))
      const session = await dsh.call('create', fixture.project)
      sessions.push(session)
      const pendingSend = dsh.call('send', session, prompt).catch(() => {})
      await waitUntil(() => countRecords() === sessions.length && readUtf8File(stateFile).includes('pinned'))
      if (isStopped) await dsh.call('cancel', session).then(() => pendingSend)
    }
    const imageSession = await dsh.call('create', fixture.project)
    const imageSend = dsh.call('send', imageSession, [{ type: 'text', text: '#slow' }, IMAGE])
    await waitUntil(() => countRecords() === cases.length + 1)
    await dsh.call('cancel', imageSession).then(() => imageSend)
    assert.doesNotMatch(readUtf8File(stateFile), /hunter2x9/)
    await dsh.stop(signal)

    dsh = await fixture.startDriver()
    await dsh.call('answerWith', null, null)
    for (const [index, session] of sessions.entries()) {
      await dsh.call('resume', session)
      await dsh.call('send', session, 'go on')
      const sentText = getRequestTexts(fixture.model.last).join('\n')
      const lastWord = cases[index].prompt.split(/#\w+ |\n/).at(-1)!
      assert.equal(sentText.split(lastWord).length, 2, sentText)
      assert.match(sentText.slice(sentText.indexOf(lastWord)), /go on/)
    }
    const cards = (await dsh.call('cards')).map(({ detail }: any) => detail)
    assert.deepEqual(cards, ['> use pnpm', '> use tabs'])
    assert.ok(!existsSync(join(fixture.project, 'ran')))
    await dsh.call('resume', imageSession)
    await dsh.call('send', imageSession, 'go on')
    assert.deepEqual((await dsh.call('history', imageSession))[0].content[1], IMAGE)
    await waitUntil(() => countRecords() === 0)
  })
}
