import assert from 'node:assert/strict'
import {
  toFlatString,
  type InputLanguage,
  generatePaste,
  pickRandom,
  generateProse,
  generateSnippets,
  generateArray,
} from './inputs.ts'
import { printHeading, compareSyncCalls, formatDuration, printRow, timeSyncCalls } from './measure.ts'
import { loadPeerExpander } from './peer.ts'
import { loadBundledPlugin, createLibraryFixture } from './setup.ts'
import { generateTagFloods, SHORT_SNIPPET } from './tag-flood.ts'

const TAG_PATTERN = /[#＃](\p{L}[\p{L}\p{M}\p{N}_-]*)/gu

/** Forces V8 to flatten `text`, which it otherwise defers until the first read. */
const flattenString = (text: string): number => text.charCodeAt(text.length >> 1)

/** Normalizes separators: unlike the baselines, the engine puts a paragraph break after a multi-line snippet. */
const collapseSeparators = (text: string): string => text.replace(/ *\n\n| +/g, ' ')

export async function benchmarkEngine(): Promise<void> {
  const entries = generateSnippets(10_000)
  const listTags = (language: InputLanguage) =>
    entries.filter((_, index) => index % 2 === (language === 'en' ? 0 : 1)).map(({ tag }) => tag)
  const branches = generateArray(20, (branch) => ({
    tag: `branch${branch}`,
    body: generateArray(9, (leaf) => `${generateProse('en', 15)}#${entries[(branch * 9 + leaf) * 2].tag}`).join(' '),
  }))
  const allEntries = [
    ...entries,
    SHORT_SNIPPET,
    ...branches.map((branch) => ({ ...branch, aliases: [], description: 'x' })),
  ]
  const plugin = await loadBundledPlugin(
    createLibraryFixture([...allEntries, { tag: 'ask', aliases: [], description: 'x', body: 'Ask {{what}}' }]),
  )
  const bodies = new Map(allEntries.map(({ tag, body }) => [tag, body]))
  const expandFlat = (text: string): string =>
    text.replace(TAG_PATTERN, (match, name: string) => bodies.get(name.toLowerCase()) ?? match)
  const expandNested = (text: string): string =>
    text.replace(TAG_PATTERN, (match, name: string) => {
      const body = bodies.get(name.toLowerCase())
      return body === undefined ? match : expandNested(body)
    })
  const expandWithSteno = (text: string): string => plugin.engine.expand(text).text
  const expandWithPeer = await loadPeerExpander(allEntries)
  /** `minSpeedup` is the goal for the peer's time over Steno's. */
  const measureRow = (name: string, minSpeedup: number, messages: string[], baseline = expandFlat): void => {
    const expanders = [expandWithSteno, baseline, ...(expandWithPeer ? [expandWithPeer] : [])]
    for (const message of messages)
      for (const expand of expanders.slice(1))
        assert.equal(collapseSeparators(expandWithSteno(message)), collapseSeparators(expand(message)))
    const [stenoMs, baselineMs, peerMs] = timeSyncCalls(
      expanders.map((expand) => (round) => flattenString(expand(messages[round % messages.length]))),
    )
    const speedup = peerMs / stenoMs
    const peerCells = expandWithPeer
      ? [formatDuration(peerMs), speedup.toFixed(2), `${minSpeedup}${speedup < minSpeedup ? ', missed' : ''}`]
      : ['', '', '']
    const cells = [name, formatDuration(stenoMs), formatDuration(baselineMs), (stenoMs / baselineMs).toFixed(2)]
    console.log(`| ${[...cells, ...peerCells].join(' | ')} |`)
  }

  console.log(
    '\n### `engine.expand`, 10,000 snippets\n\nBaseline: one regex replace with a Map lookup, recursive for the nested row. Peer: the module that STENO_BENCH_PEER names.\n\n| Input | Steno | Baseline | Ratio | Peer | Peer over Steno | Goal, at least |\n| --- | --- | --- | --- | --- | --- | --- |',
  )
  for (const language of ['en', 'zh'] as const) {
    const tags = listTags(language)
    const pickTag = (): string => (language === 'en' ? ` #${pickRandom(tags)} ` : `#${pickRandom(tags)}，`)
    const generateShortMessage = (): string =>
      toFlatString(
        `${generateProse(language, 60)}${pickTag()}${generateProse(language, 60)}${pickTag()}${generateProse(language, 45)}`,
      )
    measureRow(`200 characters, two tags (${language})`, 10, generateArray(64, generateShortMessage))
    const createPasteGenerator = (size: number) => () =>
      generatePaste(
        language,
        size,
        generateArray(4, () => pickRandom(tags)),
      )
    measureRow(`100 KB paste, four tags (${language})`, 2, generateArray(8, createPasteGenerator(100_000)))
    measureRow(`1 MB paste, four tags (${language})`, 2, generateArray(2, createPasteGenerator(1_000_000)))
  }
  measureRow('200 nested expansions', 10, [toFlatString(branches.map(({ tag }) => `#${tag}`).join(' '))], expandNested)

  printHeading('`engine.expand`, 1 MB of nothing but tags', 'one regex replace with a Map lookup')
  for (const { name, message } of generateTagFloods(entries)) {
    assert.ok(plugin.engine.expand(message).expansions > 0)
    printRow({
      name,
      target: 5,
      ...compareSyncCalls(
        () => flattenString(expandWithSteno(message)),
        () => flattenString(expandFlat(message)),
      ),
    })
  }

  printHeading('Pathological input, 1 MB', 'the same text at 100 KB, so 10 is linear')
  const createRepeater = (unit: string) => (size: number) => unit.repeat(size / unit.length)
  const pathologicalInputs: Record<string, (size: number) => string> = {
    'runs of backticks': (size) =>
      generateArray(Math.sqrt(size * 2), (length) => `${'`'.repeat(length + 1)}x`).join(''),
    'code spans and tags': createRepeater('`a` #ask '),
    'unclosed fences': createRepeater('```a\n'),
    'unclosed fences, decreasing length': (size) =>
      generateArray(Math.sqrt(size * 2), (index) => '`'.repeat(Math.sqrt(size * 2) + 3 - index)).join('\n'),
    'unclosed fences in a quoted list': (size) => `> - a\n${createRepeater('>   ~~~a\n')(size)}`,
    'unclosed `{{a:`': createRepeater('{{a:'),
    'unknown tags': createRepeater('#unknown '),
    'unknown Chinese tags': createRepeater(`#${generateProse('zh', 60).replace(/[，。]/g, '')}A`),
    'unclosed arguments': createRepeater('#ask(a '),
    'nested brackets': (size) => `${createRepeater('#ask(')(size / 2)}${createRepeater(')')(size / 2)}`,
    'combining marks': (size) => `#a${createRepeater('\u0316\u0301')(size)}`,
    'tags in lines of code': createRepeater('a = 1;\n#ask it\n'),
    'tags in one line of code': createRepeater('f(x); #ask '),
    'fences opened after text': createRepeater('a: ```js\n#ask\n'),
    'unclosed quoted values': createRepeater('#ask("a\n'),
    'one long value': (size) => `#ask ${createRepeater('a, ')(size)}`,
    'tags in one long word': createRepeater('/#ask'),
  }
  for (const [name, generateInput] of Object.entries(pathologicalInputs)) {
    const [large, small] = [1_000_000, 100_000].map((size) =>
      toFlatString(`#ask \`\n${generateInput(size)}\n #ask \` {{a}}`),
    )
    const options = { variables: { a: 'b' } }
    printRow({
      name,
      ...compareSyncCalls(
        () => plugin.engine.expand(large, options),
        () => plugin.engine.expand(small, options),
      ),
    })
  }
}
