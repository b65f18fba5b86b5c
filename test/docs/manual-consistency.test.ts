import assert from 'node:assert/strict'
import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { test } from 'node:test'
import { Ajv } from 'ajv'
import { load } from 'js-yaml'
import { COMMANDS } from '../../src/adapters/commands/index.ts'
import { Config } from '../../src/formats/settings/config.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../support/fixture.ts'
import { parseManualPage, MANUAL_PAGE_PAIRS } from '../support/manual.ts'

/**
 * Returns the structure that must match in both languages. An example's names and text may differ, but not its
 * commands.
 */
function getPageOutline(name) {
  const { headings, fences, tables, items, links } = parseManualPage(name)
  return {
    headings: headings.map(({ level }) => level),
    fences: fences.map(({ language, code }) => ({
      language,
      lines: code.split('\n').length,
      commands: code.match(/^(?:dsh-steno|\/steno|npm|dsh|git) [a-z-]+|--(?!lang)[a-z][a-z-]+/gm),
    })),
    tables: tables.map(({ head, rows }) => [head.length, rows.length]),
    items,
    links: links.map((link) => basename(link.replace(/#.*/, '')).replace(/[.-]zh\./, '.')),
  }
}

test('each Chinese page has the headings, examples, lists and links of the English one', () => {
  for (const [englishPage, chinesePage] of MANUAL_PAGE_PAIRS)
    assert.deepEqual({ [chinesePage]: getPageOutline(chinesePage) }, { [chinesePage]: getPageOutline(englishPage) })
  assert.equal(readdirSync(join(REPOSITORY_ROOT, 'docs/zh')).length, MANUAL_PAGE_PAIRS.length - 2)
})

test('every link resolves to a file and a heading', () => {
  const toAnchor = ({ title }) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-')
  for (const name of [...MANUAL_PAGE_PAIRS.flat(), 'docs/architecture.md']) {
    for (const link of parseManualPage(name).links) {
      const [file, heading] = link.split('#')
      const target = file ? join(dirname(name), file) : name
      assert.ok(existsSync(join(REPOSITORY_ROOT, target)), `${name}: ${link}`)
      if (heading) assert.ok(parseManualPage(target).headings.map(toAnchor).includes(heading), `${name}: ${link}`)
    }
  }
})

test('the README links to every page', () => {
  for (const pair of MANUAL_PAGE_PAIRS.slice(1))
    for (const [languageIndex, name] of pair.entries())
      assert.ok(parseManualPage(MANUAL_PAGE_PAIRS[0][languageIndex]).links.includes(name), name)
})

test('every setting and every command is documented', () => {
  const settingKeys = Object.entries(Config.dict).flatMap(([name, { dict }]) =>
    dict ? Object.keys(dict).map((nestedKey) => `${name}.${nestedKey}`) : name,
  )
  for (const directory of ['docs', 'docs/zh']) {
    for (const [page, names] of Object.entries({ configuration: settingKeys, commands: Object.keys(COMMANDS) })) {
      const documentedNames = parseManualPage(`${directory}/${page}.md`).tables[0].rows.map(([firstCell]) => firstCell)
      for (const name of names)
        assert.match(documentedNames.join(), new RegExp(`\`${name}[ \`]`), `${directory}: ${name}`)
    }
  }
})

test('the library schema accepts valid libraries and rejects common mistakes', () => {
  const readRepositoryFile = (name) => readUtf8File(join(REPOSITORY_ROOT, name))
  const validateLibrary = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readRepositoryFile('library.schema.json')),
  )
  const exampleLibraries = MANUAL_PAGE_PAIRS.flat().flatMap((name) =>
    parseManualPage(name).fences.flatMap(({ code }) => (code.startsWith('entries:') ? code : [])),
  )
  for (const text of [
    ...exampleLibraries,
    readRepositoryFile('libs/en.yaml'),
    readRepositoryFile('libs/zh.yaml'),
    'entries: [{ tag: a, append: 1, x-by: me }]',
  ])
    assert.ok(validateLibrary(load(text)), JSON.stringify(validateLibrary.errors))
  for (const vars of ['v: git diff', 'a b: {}', 'v: { run: a, file: b }', 'v: { cmd: a }', 'v: { choices: [] }'])
    assert.equal(validateLibrary(load(`entries: [{ tag: a, body: b, vars: { ${vars} } }]`)), false, vars)
  for (const entry of ['tag: a', 'body: b', 'tag: 1a, body: b', 'tag: a b, body: b', 'tag: a, body: b, alias: c'])
    assert.equal(validateLibrary(load(`entries: [{ ${entry} }]`)), false, entry)
})
