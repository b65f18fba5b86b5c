import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import z from '@deepseek-ai/schemastery'
import { readClaudeCodeCommands } from '../../src/formats/external/claude-code.ts'
import { upsertSnippet } from '../../src/formats/libraries/edit.ts'
import { Config } from '../../src/formats/settings/config.ts'
import { describeSchemaError } from '../../src/formats/settings/schema-error.ts'
import { parseSettings } from '../../src/formats/settings/settings.ts'
import { renderMessage } from '../../src/i18n/render.ts'
import { StenoRuntime } from '../../src/operations/runtime.ts'
import { enterFixture } from '../support/api.ts'
import { writeFixtureFile, createLibraryYaml } from '../support/fixture.ts'
import { parseTestLibrary } from './helpers.ts'

function captureDiagnostic(action) {
  try {
    action()
  } catch (error) {
    return error.diagnostic
  }
  return assert.fail('Expected action to throw.')
}

test('the error for an invalid value is derived from its schema', () => {
  for (const [input, expectedMessage] of [
    [{ maxDepth: 1.5 }, '"maxDepth" must be an integer, not 1.5.'],
    [{ maxDepth: NaN }, '"maxDepth" must be an integer, not NaN.'],
    [{ maxDepth: 101 }, '"maxDepth" must be at most 100, not 101.'],
    [{ menu: 'true' }, '"menu" cannot be the text "true". Write it without quotes.'],
    [{ menu: 'yes' }, '"menu" must be true or false, not "yes".'],
    [{ locale: 'fr' }, '"locale" cannot be "fr". Write one of "auto", "en", "zh".'],
    [{ libraries: 'a' }, '"libraries" must be a list, not "a". Write it as ["one", "two"].'],
    [{ glossary: { paths: ['a', ''] } }, '"glossary.paths[1]" is empty. Give it a value.'],
    [{ variables: { v: 1.1 } }, '"variables.v" must be text, not 1.1. Put it in quotes.'],
    [{ detect: [] }, '"detect" must be an object, not []. Write it as { "key": value }.'],
    [5, 'The value must be an object. Write it as { "key": value }.'],
  ]) {
    assert.equal(renderMessage(describeSchemaError(Config, input), 'en'), expectedMessage)
  }
  assert.equal(
    renderMessage(describeSchemaError(z.object({ tag: z.string().required() }), {}), 'zh'),
    '缺少 "tag"。请提供它的值。',
  )
})

test("a syntax error has a localized cause without the parser's English text", () => {
  const parseTestSettings = (text) => parseSettings(text, 'settings.json')
  for (const [parseText, text, expectedCode] of [
    [parseTestLibrary, 'entries: "a\\q"', 'yaml.escape'],
    [parseTestLibrary, 'entries: [a,, b]', 'yaml.comma'],
    [parseTestLibrary, 'entries: "a', 'yaml.unclosed'],
    [parseTestLibrary, `entries: ${'['.repeat(500)}`, 'yaml.too-deep'],
    [parseTestSettings, '{ "menu": true "skipCode": true }', 'json.comma'],
    [parseTestSettings, '{ "menu" true }', 'json.colon'],
    [parseTestSettings, '{ "menu": }', 'json.value'],
    [parseTestSettings, '{ menu: true }', 'json.symbol'],
    [parseTestSettings, '{ "menu": true', 'json.unclosed'],
    [parseTestSettings, '{} {}', 'json.extra'],
  ]) {
    const { message } = captureDiagnostic(() => parseText(text))
    assert.equal(message.params.fault.code, expectedCode, text)
    assert.doesNotMatch(renderMessage(message, 'zh'), /[a-z]{3}/)
  }
})

test('the diagnostic for falling back to the last valid version is localized', () => {
  const fixture = enterFixture()
  const runtime = new StenoRuntime({ home: fixture.home })
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: 'A' }))
  assert.deepEqual(runtime.openWorkspace(fixture.project).diagnostics, [])
  fixture.writePersonalFile('core.yaml', 'entries: [')
  const [diagnostic] = runtime.openWorkspace(fixture.project).diagnostics
  assert.match(renderMessage(diagnostic, 'zh'), /core\.yaml:1: 文件不是有效的 YAML.*上一个有效的版本。$/)
})

test('an import reports each change once', () => {
  const [{ changes }] = readClaudeCodeCommands([{ directories: [], file: 'a.md', text: '$1 and $1 and $2' }], {
    commands: false,
    files: new Set(),
  }).snippets
  assert.deepEqual(
    Array.from(changes, ({ params }) => params.written),
    ['$1', '$2'],
  )
})

test('a change without a body preserves the body', () => {
  const library = parseTestLibrary(createLibraryYaml({ a: 'A' }))
  const [{ body, append }] = parseTestLibrary(
    upsertSnippet(library, { tag: 'a', append: 'B' }, parseTestLibrary),
  ).entries
  assert.deepEqual([body, append], ['A', 'B'])
})

test('a change that leaves an entry without text is rejected', () => {
  const library = parseTestLibrary(createLibraryYaml({ a: 'A' }))
  assert.throws(() => upsertSnippet(library, { tag: 'a', body: '' }, parseTestLibrary), /#a would have no text/)
  assert.throws(() => upsertSnippet(library, { tag: 'b', aliases: ['c'] }, parseTestLibrary), /#b would have no text/)
})

test('a configured library or glossary inside the project is owned by the project', () => {
  const fixture = enterFixture()
  const libraries = [fixture.project, fixture.base].map((directory) =>
    writeFixtureFile(join(directory, 'a.yaml'), createLibraryYaml({ a: 'A' })),
  )
  const paths = [writeFixtureFile(join(fixture.project, 'general.md'), '## a\n- definition: b\n')]
  const { catalog, glossaries } = new StenoRuntime({
    config: { libraries, glossary: { paths } },
    home: fixture.home,
  }).openWorkspace(fixture.project)
  assert.deepEqual(
    catalog.libraries.map(({ provenance }) => provenance.owner),
    ['project', 'user'],
  )
  const [{ parentSource, provenance, layer }] = glossaries.all
  assert.deepEqual([provenance.owner, parentSource.fileKind.name, layer], ['project', 'glossary', 'general'])
})
