import { join } from 'node:path'
import { createDshFixture } from '../../test/support/dsh.ts'
import { writeFixtureFile, createLibraryYaml } from '../../test/support/fixture.ts'
import { getTimestampDaysAgo } from '../../test/support/habits.ts'
import { generateProse } from './inputs.ts'
import { printHeading, computePercentile, compareAsyncCalls, printRow } from './measure.ts'

async function setUpSessions(count: number, language: 'en' | 'zh') {
  const fixture = await createDshFixture({ answer: generateProse(language, 2000) })
  fixture.writePersonalFile('settings.json', '{ "detect": { "rules": false, "terms": false } }')
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  for (let turn = 0; turn < 5; turn++) await dsh.call('send', session, `TYPED ${turn}`)
  const copies = Array.from({ length: count }, (_, index) => ({
    days: index % 200,
    replace: ['TYPED', JSON.stringify(generateProse(language, 80)).slice(1, -1)],
  }))
  await dsh.call('storeCopies', session, copies)
  async function searchHabits(...answers: string[]) {
    await dsh.call('answerWith', ...answers, null)
    await dsh.call('command', session, '/steno habits')
  }
  return { fixture, dsh, session, searchHabits }
}

export async function benchmarkHabits(): Promise<void> {
  await measureSessionSearch()
  await measureHistorySearch()
}

async function measureSessionSearch(): Promise<void> {
  printHeading('`/steno habits`, until the digest is shown', "reading the same logs with dsh's own storage service")
  const { fixture, dsh, searchHabits } = await setUpSessions(300, 'en')
  const result = await compareAsyncCalls(
    3,
    () => searchHabits(),
    () => dsh.call('readAll'),
  )
  printRow({ name: '300 dsh sessions', target: 1.2, ...result })
  const otherSession = await dsh.call('create', fixture.project)
  const sendTurn = () => dsh.call('send', otherSession, 'go on')
  const [idleTimes, busyTimes]: number[][] = [[], []]
  while (idleTimes.length < 15) idleTimes.push(await sendTurn())
  const state = { isSearching: true }
  const searching = searchHabits().finally(() => (state.isSearching = false))
  while (state.isSearching) busyTimes.push(await sendTurn())
  await searching
  printRow({
    name: 'the slowest concurrent turn, against the median idle turn',
    steno: Math.max(...busyTimes),
    baseline: computePercentile(idleTimes, 0.5),
  })
  await fixture.close()
}

async function measureHistorySearch(): Promise<void> {
  printHeading("`/steno habits` with Claude Code's history", 'the same with a tenth of the messages')
  const variants = []
  for (const count of [100_000, 10_000]) {
    const variant = await setUpSessions(0, 'zh')
    const lines = Array.from({ length: count }, (_, index) =>
      JSON.stringify({
        display: generateProse(index % 2 === 0 ? 'en' : 'zh', 80),
        timestamp: getTimestampDaysAgo((index * 300) / count),
      }),
    )
    writeFixtureFile(join(variant.fixture.base, '.claude/history.jsonl'), lines.join('\n'))
    variants.push(variant)
  }
  const [large, small] = variants
  printRow({
    name: '100,000 messages',
    ...(await compareAsyncCalls(
      1,
      () => large.searchHabits('Yes'),
      () => small.searchHabits('Yes'),
    )),
  })
  await Promise.all(variants.map(({ fixture }) => fixture.close()))
}

export async function benchmarkPins(): Promise<void> {
  printHeading('A turn with pins of 2,000 characters', 'a turn with none')
  const fixture = await createDshFixture()
  const tags = Array.from({ length: 20 }, (_, index) => `mode${index}`)
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryYaml(Object.fromEntries(tags.map((tag) => [tag, generateProse('zh', 2000)]))),
  )
  const dsh = await fixture.startDriver()
  const [pinnedSession, baselineSession] = [
    await dsh.call('create', fixture.project),
    await dsh.call('create', fixture.project),
  ]
  await dsh.call('command', pinnedSession, `/steno pin ${tags.join(' ')}`)
  // Adds the snippet texts to the baseline session, so that both histories contain them once.
  await dsh.call('send', baselineSession, tags.map((tag) => `#${tag}`).join('\n'))
  const createTurnCall = (id: string) => () => dsh.call('send', id, 'go on')
  printRow({
    name: `${tags.length} pins`,
    ...(await compareAsyncCalls(15, createTurnCall(pinnedSession), createTurnCall(baselineSession))),
  })
  await fixture.close()
}
