import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import Handlebars from 'handlebars'
import { runCommandLine } from '../../../src/adapters/commands/command-line.ts'
import { convertExternalSnippets } from '../../../src/formats/external/import-batch.ts'
import { readOpencodeSnippets } from '../../../src/formats/external/opencode.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { localHost } from '../../../src/store/live/local-host.ts'
import RECORDED_CASES from '../../cases/external-prompts.json' with { type: 'json' }
import { createTestEngine, getPropertyTestOptions } from '../../support/api.ts'
import { createLibraryYaml, writeFixtureFile } from '../../support/fixture.ts'
import { createImportFixture } from '../../support/import.ts'

/** Creates a project with `files`, and returns it with a function that runs a command in this process. */
function createCommandFixture(files) {
  const fixture = createImportFixture({ 'notes.txt': 'NOTE-LINE-1\nNOTE-LINE-2\n', 'docs/a.txt': 'DOC-A\n', ...files })
  execFileSync('git', ['init', '-q'], { cwd: fixture.project })
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  async function runCommand(...argv) {
    const context = createUserContext('en', { live: { host: localHost } })
    const workspace = runtime.openWorkspace(fixture.project)
    return (await runCommandLine(argv, { program: 'dsh-steno', context, workspace })).result
  }
  return { ...fixture, runCommand }
}

const FORM = `---
fields:
  target: { label: File, required: true }
  depth: { type: select, options: [quick, full], default: quick }
  count: { type: number, default: 1, min: 0 }
  fix: { type: checkbox }
---
Check {{target}} {{#if (eq depth "full")}}fully{{else}}briefly{{/if}}, {{count}} {{plural count "time" "times"}}, fix: {{fix}}.
{{#if fix}}
<append>Patch {{target}}.</append>
{{/if}}`
const TWO_INPUTS = 'Move ${input:from} to ${input:to}.'

const OTHER_CASES = [
  ['.claude/commands/gap.md', 'Only $2.', '#gap a b', 'Only b. a'],
  ['.claude/commands/gap.md', 'Only $2.', '#gap(a, b)', 'Only b.(a)'],
  ['.claude/commands/gap-all.md', '$2 of $ARGUMENTS.', '#gap-all a b', 'b of a b.'],
  ['.claude/commands/gap-all.md', '$2 of $ARGUMENTS.', '#gap-all(x, y, z)', 'y of z.(x)'],
  ['.claude/commands/fee.md', 'The fee is $2.', '#fee', 'The fee is $2.'],
  ['.claude/commands/mixed.md', '$1 after $ARGUMENTS[0]', '#mixed a b', 'b after a'],
  ['.claude/commands/echo.md', 'See !>`echo x`', '#echo', 'See !>`echo x`'],
  ['.claude/commands/run.md', '---\narguments: a b\n---\n`$b` !`echo $a` \\$a $ab', '#run 1 2', '`2` 1 $a $ab'],
  ['.claude/commands/maps.md', '---\narguments:\n  - name: a\n---\n$name $a', '#maps', '$name $a'],
  ['.opencode/commands/old.md', '---\nname: 新名\n---\nText', '#新名 #old', 'Text Text'],
  ['.codex/prompts/pair.md', '$FILE: $FOCUS', '#pair FOCUS="two words" FILE=a.js', 'a.js: two words'],
  ['.github/prompts/move.prompt.md', TWO_INPUTS, '#move keep it small', 'Move {{from}} to {{to}}. keep it small'],
  ['.github/prompts/move.prompt.md', TWO_INPUTS, '#move to=b from=a', 'Move a to b.'],
  ['.github/prompts/move.prompt.md', TWO_INPUTS, '#move(from=a) the lib', 'Move a to the lib.'],
  ['.opencode/snippet/x.md', FORM, '#x(target="a.ts")', 'Check a.ts briefly, 1 time, fix: no.'],
  [
    '.opencode/snippet/x.md',
    FORM,
    '#x(target=a, depth=full, count=2, fix=true)',
    'Check a fully, 2 times, fix: yes.\n\nPatch a.',
  ],
  ['.opencode/snippet/x.md', FORM, '#x(target=a) no rush', 'Check a briefly, 1 time, fix: no. no rush'],
  ['.opencode/snippet/twice.md', '#x(count=2)', '#twice(target=a)', 'Check a briefly, 2 times, fix: no.'],
  ['.opencode/snippet/twice.md', '#x(count=2)', '#twice(target=a, count=3)', 'Check a briefly, 3 times, fix: no.'],
  ['.opencode/snippet/run.md', '---\nfields: { a: {} }\n---\n!`echo {{a}}`', '#run(a="1; 2")', '1; 2'],
  ['.opencode/snippet/plain.md', '{{a}}\n```!\npwd\n```', '#plain', '{{a}}\n```!\npwd\n```'],
].map(([file, text, prompt, expected]) => ({ file, text, prompt, expected }))

const getRootDirectory = ({ file }) => file.split('/').slice(0, 2).join('/')

// A recorded case with a `difference` is listed under "Deliberate differences" in docs/importing.md.
for (const [directory, cases] of Map.groupBy([...RECORDED_CASES, ...OTHER_CASES], getRootDirectory))
  for (const command of ['use', 'import'])
    test(`${command} ${directory}: each prompt sends the expected text`, async () => {
      const { runCommand, project } = createCommandFixture(
        Object.fromEntries(cases.map(({ file, text }) => [file, text])),
      )
      await runCommand(command, join(project, directory), '--allow-commands')
      const actual = []
      for (const { prompt } of cases) actual.push([prompt, (await runCommand('expand', prompt)).trimEnd()])
      assert.deepEqual(
        actual,
        cases.map(({ prompt, expected }) => [prompt, expected]),
      )
    })

test('the report names each part of a form that does not convert', async () => {
  const { runCommand } = createCommandFixture({
    '.opencode/snippet/a.md':
      '---\nfields:\n  n: { min: 1 }\n  m: { type: multiselect, options: [x] }\n---\n{{n}} {{lookup m 0}} {{#each m}}{{this}}{{/each}}',
    '.opencode/snippet/b.md': '---\nfields: {}\n---\n{{#if a}}',
    '.opencode/snippet/c.md': '---\nfields: [a]\n---\n{{a}}',
  })
  assert.match(
    await runCommand('import', '.opencode', '--verbose'),
    /\{\{n\}\}: min[^]*\{\{m\}\} now takes any text[^]*\{\{lookup m 0\}\}" stays[^]*sent once[^]*not valid Handlebars[^]*not a valid YAML mapping[^]*Added 3/,
  )
})

test('reimport declares the arguments of an entry that has no import record', async () => {
  const fixture = createCommandFixture({})
  fixture.writePersonalFile('claude-code.yaml', createLibraryYaml({ swap: '{{arg2}} {{arg1}}' }))
  const file = writeFixtureFile(join(fixture.base, '.claude/commands/swap.md'), '$2 $1')
  assert.match(await fixture.runCommand('import', file), /Updated 1 snippet/)
  assert.equal(await fixture.runCommand('expand', '#swap a b'), 'b a')
})

test('a converted form sends the words that Handlebars renders', async () => {
  const { template } = fc.letrec<any>((tie) => ({
    template: fc.array(tie('node'), { maxLength: 3 }).map((nodes) => nodes.join('')),
    node: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(' x ', '\n', '\n\n', ' {{a}} ', ' {{n}} ', ' #y ', '{{! note }}'),
      fc
        .tuple(fc.constantFrom('a', 'n', '(gt n 1)', '(eq a "v")'), tie('template'), tie('template'))
        .map(([condition, first, second]) => `{{#if ${condition}}}${first}{{else}}${second}{{/if}}`),
    ),
  }))
  const helpers = { eq: (left, right) => left === right, gt: (left, right) => left > right }
  const listWords = (text) => text.match(/\S+/g)
  await fc.assert(
    fc.property(template, fc.constantFrom('', 'v', 'w'), fc.nat(2), (source, a, n) => {
      const body = `start\n${source}\nend`
      const text = `---\nfields: { a: { default: "${a}" }, n: { type: number, default: ${n} } }\n---\n${body}`
      const { snippets } = readOpencodeSnippets([{ file: 'p.md', text, directories: [] }], {
        commands: true,
        files: 'at-send',
      })
      const engine = createTestEngine({ p: convertExternalSnippets(snippets).entries[0] })
      assert.deepEqual(listWords(engine.expand('#p').text), listWords(Handlebars.compile(body)({ a, n }, { helpers })))
    }),
    getPropertyTestOptions(100),
  )
})
