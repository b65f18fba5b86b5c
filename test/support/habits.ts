import { join } from 'node:path'
import { HABITS_PROMPT } from '../../src/i18n/model.ts'
import type { DshFixture } from './dsh.ts'
import { writeFixtureFile } from './fixture.ts'
import { getRequestTexts } from './model.ts'

export const getTimestampDaysAgo = (days: number) => Date.now() - days * 86_400_000

/** Writes `messages` to Claude Code's history file, one per day, ending yesterday. */
export function writeClaudeHistory(fixture: DshFixture, messages: string[], project = '/gone') {
  const lines = messages.map((display, index) =>
    JSON.stringify({ display, timestamp: getTimestampDaysAgo(messages.length - index), project }),
  )
  return writeFixtureFile(join(fixture.base, '.claude/history.jsonl'), `${lines.join('\n')}\n`)
}

/** Returns the numbers of the lines in `digest` that contain `keyword`. */
export const findCitedLines = (digest: string, keyword: string) =>
  digest.split('\n').flatMap((line) => (line.includes(keyword) ? Number.parseInt(line) : []))

/**
 * Makes the mock model propose `habits`, each citing the digest lines that contain its `words`. Returns the array that
 * collects the received digests.
 */
export function mockHabitProposals(fixture: DshFixture, habits: { words: string; [key: string]: unknown }[]) {
  const digests: string[] = []
  fixture.model.auxiliaryReply = (request) => {
    if (getRequestTexts(request, 'system')[0] !== HABITS_PROMPT) return 'A title'
    const [digest] = getRequestTexts(request)
    digests.push(digest)
    return JSON.stringify({
      habits: habits.map(({ words: keyword, ...habit }) => ({ ...habit, lines: findCitedLines(digest, keyword) })),
    })
  }
  return digests
}

export const ATTRIBUTION_PROMPTS = [
  'no attribution in the commit please',
  'you added the attribution again',
  'commit, and leave out any attribution',
  'I told you: commits have no attribution line',
]
