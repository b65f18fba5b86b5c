// Times a message of 1 MB that has nothing but tags, in the engine and in dsh.
import assert from 'node:assert/strict'
import { markInsertion } from '../../src/core/snippets/hash-marks.ts'
import { needsBrowser, openWebSession } from '../../test/support/browser.ts'
import { createDshFixture, type DshFixture } from '../../test/support/dsh.ts'
import { formatLibraryYaml, type GeneratedSnippet, generateSnippets, pickRandom, toFlatString } from './inputs.ts'
import { compareAsyncCalls, printHeading, printRow } from './measure.ts'

/** The shortest tag gives the most tags for each megabyte. */
export const SHORT_SNIPPET: GeneratedSnippet = { tag: 'ok', aliases: [], description: 'x', body: 'OK.' }

const TAG_FORMATS: Record<string, (tag: string) => string> = {
  'on one line': (tag) => `#${tag} `,
  'one on each line': (tag) => `#${tag}\n`,
  'in brackets': (tag) => `(#${tag}) `,
  'one short tag, repeated': () => `#${SHORT_SNIPPET.tag} `,
  'one short tag in brackets, repeated': () => `(#${SHORT_SNIPPET.tag}) `,
}

/** Returns a named message of 1 MB for each format, with random tags of `entries`. */
export function generateTagFloods(entries: GeneratedSnippet[]): { name: string; message: string }[] {
  return Object.entries(TAG_FORMATS).map(([name, formatTag]) => {
    let text = ''
    while (text.length < 1_000_000) text += formatTag(pickRandom(entries).tag)
    return { name, message: toFlatString(text) }
  })
}

/** Prints a row for each flood. The baseline has only the first tag of the message. */
async function measureFloods(entries: GeneratedSnippet[], timeMessage: (message: string) => Promise<number>) {
  for (const { name, message } of generateTagFloods(entries)) {
    const baselineMessage = message.slice(0, 2) + message.slice(2).replaceAll('#', '%')
    const result = await compareAsyncCalls(
      3,
      () => timeMessage(message),
      () => timeMessage(baselineMessage),
    )
    printRow({ name, ...result })
  }
}

/** Replays the page's preview request with each text as a paste, so that the time excludes dsh's editor. */
async function benchmarkPreview(fixture: DshFixture, entries: GeneratedSnippet[]): Promise<void> {
  printHeading("The page's preview request, 1 MB of nothing but tags", 'the same text with one tag')
  const web = await openWebSession(fixture)
  try {
    const [request] = await Promise.all([
      web.page.waitForRequest((candidate) => candidate.postData()?.includes('previewDraft') ?? false),
      web.fill(`#${SHORT_SNIPPET.tag} it`),
    ])
    await measureFloods(entries, async (message) => {
      const marks = markInsertion(message, true)
      const data = JSON.stringify(request.postDataJSON(), (key, value) =>
        key === 'text' ? message : key === 'marks' ? marks : value,
      )
      const start = performance.now()
      assert.match(await (await web.page.request.fetch(request, { data })).text(), /"suppressedTags"/)
      return performance.now() - start
    })
  } finally {
    await web.close()
  }
}

export async function benchmarkTagFloodInDsh(): Promise<void> {
  const fixture = await createDshFixture()
  const entries = generateSnippets(500)
  fixture.writePersonalFile('core.yaml', formatLibraryYaml([...entries, SHORT_SNIPPET]))
  try {
    // The page comes first, because `openWebSession` requires a home without sessions.
    if (!needsBrowser.skip) await benchmarkPreview(fixture, entries)
    printHeading('A turn in dsh, 1 MB of nothing but tags', 'the same text with one tag')
    const dsh = await fixture.startDriver()
    await measureFloods(entries, async (message) =>
      dsh.call('send', await dsh.call('create', fixture.project), message),
    )
  } finally {
    await fixture.close()
  }
}
