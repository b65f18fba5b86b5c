import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { convertExternalSnippets } from '../../../src/formats/external/import-batch.ts'
import { hasPromptColumn } from '../../../src/formats/external/prompts-csv.ts'
import { FORMAT_DEFINITIONS } from '../../../src/store/import/external-formats.ts'
import { createTestEngine, getPropertyTestOptions } from '../../support/api.ts'
import { createFixture, writeFixtureFile } from '../../support/fixture.ts'

const IMPORT_CASES = [
  [
    '.codex/prompts/a.md',
    '---\nargument-hint: FILE=<p> [WHY=<w>]\n---\nSee $FILE$WHY for $$5, `cat $FILE $HOME`',
    '#a(x.ts)',
    'See x.ts for $$5, `cat x.ts $HOME`',
  ],
  [
    '.codex/prompts/a.md',
    "$2 then $1 for $100, `awk '{print $3}'`",
    '#a(x, y)',
    "y then x for $100, `awk '{print $3}'`",
  ],
  ['.cursor/commands/a.md', 'Do $ARGUMENTS, $1 !`ls` {{x}}', '#a it', 'Do it, $1 !`ls` {{x}}'],
  ['.opencode/command/a.md', '---\nagent: plan\n---\n$1 and $2: !`echo hi`', '#a(x, y)', 'x and y: hi'],
  [
    '.github/prompts/a.prompt.md',
    'On ${input:topic:What}, `${input:topic}`, ${selection} ${other}',
    '#a(x, y)',
    'On x, `x`, y ${other}',
  ],
  [
    '.gemini/commands/git/a.toml',
    '\ufeffprompt = """\r\n{{args}}: !{printf "%s|" {{args}} | awk \'{print}\'}\r\n"""',
    '#git-a x  y',
    'x  y: x  y|',
  ],
  ['p.csv', 'act,prompt\nJob Interviewer,"Ask a ${Role:tester}, #now"', '#job-interviewer', 'Ask a tester, #now'],
  ['p.csv', '我的收藏\n名称;提示词\n翻译;把 ${原文} 译成英文', '#翻译(你好)', '把 你好 译成英文'],
  ['lib.yaml', 'entries:\n  - { tag: a, body: "#b {{x:1}}" }\n  - { tag: b, body: B }\n', '#a', 'B 1'],
] as const

for (const [path, text, prompt, expected] of IMPORT_CASES)
  test(`${path}: ${prompt} sends ${expected}`, () => {
    const fixture = createFixture()
    writeFixtureFile(join(fixture.project, path), text)
    assert.equal(fixture.runCli(['import', path, '--allow-commands']).status, 0)
    assert.equal(fixture.runCli(['expand', prompt]).stdout.trim(), expected)
  })

test('a file that fails to parse is reported with its line', () => {
  const fixture = createFixture()
  writeFixtureFile(join(fixture.project, '.gemini/commands/a.toml'), 'description = "x"\nprompt = "open\n')
  writeFixtureFile(join(fixture.project, 'p.csv'), 'act,prompt\nA,one, two\n')
  writeFixtureFile(
    join(fixture.project, 'lib.yaml'),
    'entries:\n  - { tag: a, vars: { k: { file: ~/key } }, body: "{{k}}" }\n',
  )
  assert.match(
    fixture.runCli(['import', '.gemini', 'p.csv', 'lib.yaml']).stdout,
    /2: skipped\. This file is not valid TOML[^]*2: skipped "a"\. This snippet runs[^]*2: skipped "A"[^]*file: ~\/key/,
  )
})

test('a glossary that defines the word "prompt" is not detected as a prompt collection', () => {
  const texts = ['Term,Meaning\nPrompt,A text', '术语,含义\n提示词,名称', 'Title,Prompt\nTerm,x']
  assert.deepEqual(texts.map(hasPromptColumn), [false, false, true])
})

test('an imported text without format-specific syntax expands to itself', async () => {
  const fragmentArbitrary = fc.constantFrom('a', ' ', '\n', '#a', '{{x}}', '`', '\\', '请', '{', '}', '$$')
  const textArbitrary = fc.array(fragmentArbitrary, { maxLength: 12 }).map((fragments) => `x${fragments.join('')}x`)
  await fc.assert(
    fc.property(textArbitrary, fc.constantFrom('codex', 'cursor', 'copilot', 'gemini'), (body, format) => {
      const text = format === 'gemini' ? `prompt = ${JSON.stringify(body)}` : body
      const { snippets } = FORMAT_DEFINITIONS[format].read([{ file: 'p.md', text, directories: [] }], {
        commands: true,
        files: 'at-send',
      })
      const { entries, notes } = convertExternalSnippets(snippets)
      const [entry] = entries
      if (entry) assert.equal(createTestEngine({ p: entry }).expand('#p').text, body)
      else assert.equal(notes[0]?.reason.code, 'import.braces')
    }),
    getPropertyTestOptions(200),
  )
})

test('an import that would exceed the library size limit is rejected and writes nothing', () => {
  const fixture = createFixture()
  const writePromptCsv = (name: string, rowCount: number): string =>
    writeFixtureFile(
      join(fixture.base, `${name}.csv`),
      `act,prompt\n${Array.from({ length: rowCount }, (_, index) => `${name}${index},Text ${index}\n`).join('')}`,
    )
  const { status, stderr } = fixture.runCli(['import', writePromptCsv('a', 25_000), writePromptCsv('b', 25_001)])
  assert.equal(status, 1)
  assert.match(stderr, /50,?001.*50,?000/)
  assert.ok(!existsSync(join(fixture.home, 'steno/prompts-csv.yaml')))
})
