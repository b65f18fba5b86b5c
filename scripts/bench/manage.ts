import { setTimeout } from 'node:timers/promises'
import { load } from 'js-yaml'
import { readUtf8File } from '../../test/support/fixture.ts'
import { pickRandom, generateProse, generateSnippets, generateArray, generateWord } from './inputs.ts'
import { printHeading, compareAsyncCalls, printRow, sink } from './measure.ts'
import { formatCount, loadBundledPlugin, LIBRARY_SIZES, getToolRunner, createLibraryFixture } from './setup.ts'

export async function benchmarkSave(): Promise<void> {
  printHeading('`steno.save`', "js-yaml's `load` of that file")
  for (const size of LIBRARY_SIZES) {
    const entries = generateSnippets(size)
    const fixture = createLibraryFixture(entries)
    const runTool = getToolRunner(await loadBundledPlugin(fixture), 'save')
    const parseYaml = () => load(readUtf8File(fixture.file))
    const target = size > 50 ? 2.5 : undefined
    const addSnippet = (round: number) => runTool({ tag: `new${round}`, body: generateProse('zh', 80) })
    const updateSnippet = () => runTool({ tag: pickRandom(entries).tag, body: generateProse('en', 200) })
    printRow({
      name: `a new entry, ${formatCount(size)} snippets`,
      target,
      ...(await compareAsyncCalls(11, addSnippet, parseYaml)),
    })
    printRow({
      name: `an update, ${formatCount(size)} snippets`,
      target,
      ...(await compareAsyncCalls(11, updateSnippet, parseYaml)),
    })
  }
}

export async function benchmarkSearch(): Promise<void> {
  printHeading('`steno.search`', 'a lower-case `includes` filter over all fields')
  for (const size of LIBRARY_SIZES) {
    const entries = generateSnippets(size)
    const runTool = getToolRunner(await loadBundledPlugin(createLibraryFixture(entries)), 'search')
    // The stat cache rereads a new file until its mtime is old enough to detect a later write.
    await setTimeout(2200)
    const englishEntries = entries.filter((_, index) => index % 2 === 0)
    const queryGenerators: Record<string, () => string> = {
      'a prefix': () => pickRandom(entries).tag.slice(0, 3),
      'a whole tag': () => pickRandom(entries).tag,
      pinyin: () => pickRandom(['qingqiu', 'hc', 'yonghu', 'bsh', 'cuowu']),
      'a typo': () => pickRandom(englishEntries).tag.replace(/^(.)(.)(.)/, '$1$3$2'),
      'a miss (en)': () => `${generateWord('en')}ish`,
      'a miss (zh)': () => `${generateWord('zh')}猫`,
    }
    for (const [name, generateQuery] of Object.entries(queryGenerators)) {
      const queries = generateArray(16, generateQuery)
      const filterEntries = (query: string) =>
        entries.filter(({ tag, aliases, description, body }) => {
          const containsQuery = (field: string): boolean => field.toLowerCase().includes(query)
          return containsQuery(tag) || aliases.some(containsQuery) || containsQuery(description) || containsQuery(body)
        })
      const timeQueries = (search: (query: string) => unknown) => async () => {
        const start = performance.now()
        for (const query of queries) sink.value = await search(query)
        return (performance.now() - start) / queries.length
      }
      const result = await compareAsyncCalls(
        11,
        timeQueries((query) => runTool({ query })),
        timeQueries(filterEntries),
      )
      printRow({ name: `${name}, ${formatCount(size)} snippets`, target: size > 50 ? 0.5 : undefined, ...result })
    }
  }
}
