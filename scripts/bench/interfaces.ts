import assert from 'node:assert/strict'
import { appendFileSync } from 'node:fs'
import { load } from 'js-yaml'
import { createDshFixture } from '../../test/support/dsh.ts'
import { readUtf8File } from '../../test/support/fixture.ts'
import {
  generateGlossaryText,
  formatLibraryYaml,
  pickRandom,
  generateProse,
  generateSnippets,
  generateTermNames,
} from './inputs.ts'
import { printHeading, compareAsyncCalls, printRow, runEmptyNode } from './measure.ts'
import { formatCount, loadBundledPlugin, LIBRARY_SIZES, createLibraryFixture, runCliOrThrow } from './setup.ts'

export async function benchmarkLoading(): Promise<void> {
  printHeading('Loading a library', "js-yaml's `load` of the same file")
  for (const size of LIBRARY_SIZES) {
    const fixture = createLibraryFixture(generateSnippets(size))
    printRow({
      name: `${formatCount(size)} snippets`,
      ...(await compareAsyncCalls(
        7,
        () => loadBundledPlugin(fixture),
        () => load(readUtf8File(fixture.file)),
      )),
    })
  }
}

export async function benchmarkCli(): Promise<void> {
  printHeading('The CLI', '`node -e 0`')
  for (const size of LIBRARY_SIZES) {
    const entries = generateSnippets(size)
    const fixture = createLibraryFixture(entries)
    const names = generateTermNames(Math.min(size, 5000))
    fixture.writePersonalFile('glossary/general.md', generateGlossaryText(names))
    const measureRow = async (name: string, getArgs: (round: number) => string[]): Promise<void> => {
      const runCli = (round: number) => runCliOrThrow(fixture, getArgs(round))
      printRow({ name, ...(await compareAsyncCalls(3, runCli, runEmptyNode)) })
    }
    const [snippetsLabel, termsLabel] = [`${formatCount(size)} snippets`, `${formatCount(names.length)} terms`]
    await measureRow(`\`expand\`, ${snippetsLabel}`, () => ['expand', `check this #${entries[0].tag}`])
    await measureRow(`\`search\`, ${snippetsLabel}`, () => ['search', 'qingqiu'])
    await measureRow(`\`add\`, ${snippetsLabel}`, (round) => ['add', `new${round}`, generateProse('en', 80)])
    await measureRow(`\`term show\`, ${termsLabel}`, () => ['term', 'show', pickRandom(names)])
    await measureRow(`\`term add\`, ${termsLabel}`, (round) => ['term', 'add', `new${round}`, generateProse('zh', 40)])
    await measureRow(`\`check\`, ${snippetsLabel} and ${termsLabel}`, () => ['check'])
    if (size === 50) await measureRow('`rule add`', (round) => ['rule', 'add', `${generateProse('en', 60)} ${round}`])
  }
}

export async function benchmarkHeadlessDsh(): Promise<void> {
  printHeading('A whole headless dsh run, just after an edit', 'the same run without Steno')
  const [withSteno, withoutSteno] = [await createDshFixture(), await createDshFixture({ installed: false })]
  for (const [snippetCount, termCount, target, roundCount] of [
    [500, 500, 1.12, 15],
    [10_000, 5000, 1.6, 3],
  ]) {
    const [entries, names] = [generateSnippets(snippetCount), generateTermNames(termCount)]
    const files = [
      withSteno.writePersonalFile('core.yaml', formatLibraryYaml(entries)),
      withSteno.writePersonalFile('glossary/general.md', generateGlossaryText(names)),
    ]
    const prompt = `${generateProse('en', 200)} ${names[0]} #${entries[0].tag}`
    const runAfterEdit = () => {
      for (const file of files) appendFileSync(file, '\n')
      return withSteno.runHeadless(prompt)
    }
    printRow({
      name: `a tag and a term, ${formatCount(snippetCount)} snippets and ${formatCount(termCount)} terms`,
      target,
      ...(await compareAsyncCalls(roundCount, runAfterEdit, () => withoutSteno.runHeadless(prompt))),
    })
    assert.match(JSON.stringify(withSteno.model.last), /<steno-glossary>/)
  }
  await Promise.all([withSteno.close(), withoutSteno.close()])
}

export async function benchmarkRunningDsh(): Promise<void> {
  printHeading('In a running dsh, 10,000 snippets and 5,000 terms', 'the same with 50 of each')
  const variants = []
  for (const size of LIBRARY_SIZES.toReversed()) {
    const fixture = await createDshFixture()
    const [entries, names] = [generateSnippets(size), generateTermNames(Math.min(size, 5000))]
    fixture.writePersonalFile('core.yaml', formatLibraryYaml(entries))
    fixture.writePersonalFile('glossary/general.md', generateGlossaryText(names))
    const host = await fixture.startDriver()
    const session = await host.call('create', fixture.project)
    const runCommand = (line: string) => host.call('command', session, `/steno ${line}`)
    const callTool = (name: string, args: object) => {
      fixture.model.script.push({ tool: name, args })
      return host.call('send', session, 'go')
    }
    const scenarios: Record<string, (round: number) => unknown> = {
      'a turn with a tag and a new term': () =>
        host.call('send', session, `${generateProse('zh', 80)} ${pickRandom(names)} #${pickRandom(entries).tag}`),
      'a turn with `steno_search`': () => callTool('steno_search', { query: pickRandom(entries).tag }),
      'a turn with `steno_glossary`': () => callTool('steno_glossary', { action: 'lookup', term: pickRandom(names) }),
      '`/steno expand`': () => runCommand(`expand #${pickRandom(entries).tag}`),
      '`/steno search`': () => runCommand(`search ${pickRandom(entries).tag}`),
      '`/steno add`': (round) => runCommand(`add new${round} ${generateProse('en', 80)}`),
      '`/steno term add`': (round) => runCommand(`term add new${round} ${generateProse('zh', 40)}`),
      '`/steno rule add`': (round) => runCommand(`rule add ${generateProse('en', 60)} ${round}`),
    }
    variants.push({ fixture, scenarios })
  }
  const [large, small] = variants
  for (const name of Object.keys(large.scenarios))
    printRow({ name, ...(await compareAsyncCalls(5, large.scenarios[name], small.scenarios[name])) })
  await Promise.all(variants.map(({ fixture }) => fixture.close()))
}
