// Shared setup of the contract tests. `UPDATE_CONTRACTS=1 npm test -- contracts` rewrites their snapshots.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { enterFixture } from './api.ts'
import { readUtf8File, REPOSITORY_ROOT, writeFixtureFile, createLibraryYaml } from './fixture.ts'
import { createLibraryFromEntries } from './live-values.ts'

export const TEXT_PLACEHOLDER = '<text>'

/** The keys whose value is a localized sentence, or an array of sentences. */
export const SENTENCE_KEYS = 'cause failure message notes problems rulesCause summary trouble warnings why'.split(' ')

const { version } = JSON.parse(readUtf8File(join(REPOSITORY_ROOT, 'package.json')))

function normalizeString(text: string, baseDirectory: string) {
  if (text === version) return '<version>'
  return text
    .replaceAll(baseDirectory, '<base>')
    .replaceAll(/<base>\S*/g, (path) => path.replaceAll('\\', '/'))
    .replaceAll(/127\.0\.0\.1:\d+/g, '127.0.0.1:<port>')
    .replaceAll(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, '<time>')
    .replaceAll(/^[\da-f]{8}$/g, '<id>')
    .replaceAll(/\b[\da-f]{40}\b/g, '<commit>')
}

/** Replaces the parts of `value` that vary between runs, and each non-empty string under one of `sentenceKeys`. */
export function normalizeValue(value: unknown, baseDirectory: string, sentenceKeys = SENTENCE_KEYS, key = '') {
  if (Array.isArray(value)) return value.map((item) => normalizeValue(item, baseDirectory, sentenceKeys, key))
  if (value === undefined) return '<undefined>'
  if (typeof value === 'function') return '<function>'
  if (typeof value === 'object' && value !== null) {
    const entries = Object.entries(value)
    return Object.fromEntries(
      entries.map(([name, item]) => [name, normalizeValue(item, baseDirectory, sentenceKeys, name)]),
    )
  }
  if (typeof value !== 'string' || value === '') return value
  if (sentenceKeys.includes(key)) return TEXT_PLACEHOLDER
  if (['id', 'commandsVersion'].includes(key) && /^(?:[\w-]{12}|[\w-]{16}|[\w-]{43})$/.test(value)) return '<hash>'
  if (key === 'testedDshVersion') return '<version>'
  return normalizeString(value, baseDirectory)
}

const getSnapshotPath = (name: string) => join(REPOSITORY_ROOT, 'test', 'cases', 'contracts', `${name}.json`)

export const readSnapshot = (name: string) => JSON.parse(readUtf8File(getSnapshotPath(name)))

/** Compares `actual` with the snapshot `name`. The order of object keys is not part of a contract. */
export function assertSnapshot(name: string, actual: unknown) {
  const path = getSnapshotPath(name)
  if (process.env.UPDATE_CONTRACTS === '1') writeFixtureFile(path, `${JSON.stringify(actual, null, 2)}\n`)
  assert.ok(existsSync(path), `Snapshot ${name}.json does not exist. Set UPDATE_CONTRACTS=1 to create it.`)
  assert.deepEqual(actual, readSnapshot(name))
}

/** Creates an empty dsh home and a git project, and points the environment of this process at them. */
export function createEmptyFixture() {
  const fixture = enterFixture()
  for (const name of ['CODEX_HOME', 'CLAUDE_CONFIG_DIR', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'APPDATA'])
    delete process.env[name]
  execFileSync('git', ['init', '--quiet'], { cwd: fixture.project })
  return fixture
}

export type ContractFixture = ReturnType<typeof createEmptyFixture>

/** Creates personal and project libraries and glossaries. The project is not trusted. */
export function createPopulatedFixture() {
  const fixture = createEmptyFixture()
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      { tag: 'focus', body: 'Be careful.' },
      { tag: 'review', aliases: ['cr'], description: 'Code review', body: 'Review {{target}}. #focus' },
      { tag: 'jira', body: 'the Jira server', prepend: 'Use the REST API.', append: 'Its team field is 11401.' },
      { tag: 'style', body: 'Personal style.' },
      { tag: 'greet', vars: { name: { run: 'echo hello', timeout: 5 } }, body: 'Say {{name}}.' },
      { tag: 'absent', vars: { content: { file: 'absent.txt' } }, body: 'Read {{content}}' },
      {
        tag: 'commit',
        vars: {
          type: { description: 'Commit type', choices: { feat: 'a feature', fix: 'a bug fix' }, default: 'feat' },
          ticket: { optional: true },
          scope: { choices: ['core', 'cli'] },
          notes: { file: 'notes.txt' },
          staged: { diff: 'staged', exclude: ['*.lock'] },
          branch: { diff: 'branch', base: 'trunk' },
        },
        body: '{{type}} {{ticket}} {{scope}} {{notes}} {{staged}} {{branch}}',
      },
    ),
  )
  fixture.writePersonalFile('release.md', '---\naliases: [rel]\n---\n\nWrite the release notes.\n')
  fixture.writePersonalFile(
    'glossary/general.md',
    '## ledger (aliases: book of record)\n\n- definition: the billing table\n- refers to: db/ledger.sql\n' +
      '- boundary: not the audit log\n- counterexample: a report\n- status: confirmed\n\n' +
      '## cart\n\n- definition: an open order\n- status: retired\n',
  )
  fixture.writePersonalFile(
    'glossary/billing.md',
    '> task: Billing\n> workspace: shop/billing\n\n## invoice\n\n- definition: a bill\n',
  )
  fixture.writeProjectFile(
    'team.yaml',
    createLibraryFromEntries(
      { tag: 'style', body: 'Project style.' },
      {
        tag: 'status',
        vars: { output: { run: 'echo ready' }, notes: { file: 'notes.txt' }, changes: { diff: 'staged' } },
        body: '{{output}} {{notes}} {{changes}}',
      },
    ),
  )
  fixture.writeProjectFile('glossary/general.md', '### Tenant\n\nA company that pays for an account.\n')
  writeFixtureFile(join(fixture.project, 'notes.txt'), 'Project notes.\n')
  return fixture
}

/** Adds files that cause diagnostics of each severity, and a cycle of includes. */
export function addInvalidFiles(fixture: ContractFixture) {
  fixture.writePersonalFile('invalid.yaml', 'entries: [\n')
  fixture.writePersonalFile(
    'unknown-key.yaml',
    createLibraryFromEntries({ tag: 'typo', body: 'See #reviw and {{a b}}.', colour: 'red' }),
  )
  fixture.writePersonalFile('cycle.yaml', createLibraryYaml({ ping: '#pong', pong: '#ping' }))
  fixture.writePersonalFile(
    'glossary/invalid.md',
    '## empty\n\n## sku\n\n- definition: a stock unit\n- status: unknown\n',
  )
}
