import { parseGlossary } from '../../src/formats/glossaries/parse.ts'
import { createDshFixture } from '../../test/support/dsh.ts'
import { generateGlossaryText, generateProse, generateTermNames } from './inputs.ts'
import { printHeading, compareSyncCalls, compareAsyncCalls, printRow } from './measure.ts'
import { formatCount } from './setup.ts'

export async function benchmarkGlossary(): Promise<void> {
  const names = generateTermNames(5000)
  printHeading('One turn in dsh, with an already injected term', 'the same turn without Steno')
  const fixtures = [await createDshFixture(), await createDshFixture({ installed: false })]
  fixtures[0].writePersonalFile('glossary/general.md', generateGlossaryText(names))
  const hosts = await Promise.all(fixtures.map((fixture) => fixture.startDriver()))
  for (const size of [100, 10_000]) {
    const turns = []
    for (const [index, dsh] of hosts.entries()) {
      const session = await dsh.call('create', fixtures[index].project)
      await dsh.call('fill', session, size)
      turns.push(() => dsh.call('send', session, `about the ${names[0]}`))
    }
    printRow({ name: `${formatCount(size)} messages`, ...(await compareAsyncCalls(7, turns[0], turns[1])) })
    for (const { model } of fixtures) model.turns.length = 0
  }
  await Promise.all(fixtures.map((fixture) => fixture.close()))
}

const GLOSSARY_LAYOUTS: Record<string, [string, (name: string, meaning: string) => string]> = {
  headings: ['', (name, meaning) => `### ${name}\n\n${meaning}\n`],
  'bold names': ['', (name, meaning) => `**${name}**:\n${meaning}\n_Avoid_: other\n`],
  bullets: ['', (name, meaning) => `- **${name}**: ${meaning}`],
  'a table': ['| Term | Meaning | Owner |\n|---|---|---|\n', (name, meaning) => `| ${name} | ${meaning} | Ops |`],
}

export async function benchmarkGlossaryLayouts(): Promise<void> {
  printHeading("Reading a team's glossary", "as many terms in Steno's own format")
  const names = generateTermNames(5000)
  const nativeText = generateGlossaryText(names)
  for (const [name, [header, formatTerm]] of Object.entries(GLOSSARY_LAYOUTS)) {
    const text =
      header +
      names
        .map((term, index) => formatTerm(term, index % 2 === 0 ? generateProse('en', 60) : generateProse('zh', 30)))
        .join('\n')
    const createParseCall = (source: string) => () => parseGlossary(source, 'g.md')
    printRow({
      name: `${formatCount(names.length)} terms, as ${name}`,
      target: 2,
      ...compareSyncCalls(createParseCall(text), createParseCall(nativeText)),
    })
  }
}
