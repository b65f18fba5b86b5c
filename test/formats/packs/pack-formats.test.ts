import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import {
  parsePackAddress,
  derivePackName,
  redactSourceCredentials,
  validatePackAddress,
} from '../../../src/formats/packs/address.ts'
import { parsePackLock, updateLockEntries } from '../../../src/formats/packs/lock.ts'
import { sanitizePackRules, parsePackSections, setPackRules } from '../../../src/formats/rules/pack-section.ts'
import { parseRuleFile, upsertRule } from '../../../src/formats/rules/section.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { toCrlf, toWindowsText } from '../helpers.ts'

const [COMMIT_A, COMMIT_B] = ['a'.repeat(40), 'b'.repeat(40)]

test('an address is parsed into a repository, ref, directory and name', () => {
  for (const [source, url, ref, directory, name] of [
    ['https://h.test/team/x.git#v3', 'https://h.test/team/x.git', 'v3', undefined, 'x'],
    ['git+HTTPS://h.test/team/x/', 'https://h.test/team/x', undefined, undefined, 'x'],
    ['git@h.test:team/x.git#fix/a:./p/q/', 'git@h.test:team/x.git', 'fix/a', 'p/q', 'q'],
    ['ssh://git@h.test:22/x＃：提示', 'ssh://git@h.test:22/x', undefined, '提示', '提示'],
    ['../x.git#:.dsh/steno', '../x.git', undefined, '.dsh/steno', 'x'],
    ['C:\\code\\x#main', 'C:\\code\\x', 'main', undefined, 'x'],
    ['/code/x/.git', '/code/x/.git', undefined, undefined, 'x'],
    ['https://h.test/o/r/tree/main/my%20prompts', 'https://h.test/o/r', 'main', 'my prompts', 'my prompts'],
    ['https://h.test/g/s/r/-/tree/v1?ref_type=tags', 'https://h.test/g/s/r', 'v1', undefined, 'r'],
    ['https://h.test/o/r/src/branch/dev/p', 'https://h.test/o/r', 'dev', 'p', 'p'],
  ]) {
    const address = parsePackAddress(source!)!
    assert.deepEqual([address.url, address.ref, address.folder, derivePackName(address)], [url, ref, directory, name])
    assert.equal(validatePackAddress(address), undefined)
  }
})

test('a plain path is not a pack address', () => {
  for (const path of ['', '~/.claude/commands', 'C:\\x', 'notes/C#/prompts', 'C#', 'C#.md', 'C# notes', '#x', 'a@b/c'])
    assert.equal(parsePackAddress(path), undefined, path)
})

test('an address that git could parse as an option, a remote helper or a path traversal is rejected', () => {
  for (const source of [
    'ext::x',
    '-x.git',
    'ssh://-x/y',
    'a@-x:y',
    'ftp://h.test/x',
    'x.git#--all',
    'x.git#+a',
    'x.git#:../y',
    'x.git#:.git',
  ])
    assert.ok(validatePackAddress(parsePackAddress(source)!), source)
})

test('any address has a non-empty name and idempotent redaction', async () => {
  await fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom('https://', ...'a/#:@%.?\\'.split(''), '.git', '/tree/') }),
      (text) => {
        const address = parsePackAddress(text)
        if (address) assert.notEqual(derivePackName(address), '')
        assert.equal(redactSourceCredentials(redactSourceCredentials(text)), redactSourceCredentials(text))
      },
    ),
    getPropertyTestOptions(1000),
  )
})

test('a password or token is redacted, but a username is not', () => {
  for (const credentials of ['me:pw', 'me:p@w', 'me:p/w', 'me:p#w', 'ghp_abc', '0123456789abcdef0123'])
    assert.equal(redactSourceCredentials(`https://${credentials}@h.test/x.git#v1`), 'https://***@h.test/x.git#v1')
  assert.equal(
    redactSourceCredentials('https://h.test/x?private_token=abc#v1'),
    'https://h.test/x?private_token=***#v1',
  )
  for (const source of ['https://me@h.test/x', 'ssh://git@h.test:22/x', 'git@h.test:x', 'https://h.test:8443/x#a@1'])
    assert.equal(redactSourceCredentials(source), source)
})

test('a lock update sorts entries, preserves line endings, and returns undefined when none remain', () => {
  const text = updateLockEntries(undefined, 'l', [
    ['z.git', { commit: COMMIT_A }],
    ['a.git', { commit: COMMIT_B }],
  ])!
  assert.deepEqual(Object.keys(JSON.parse(text).packs), ['a.git', 'z.git'])
  assert.equal(
    updateLockEntries(toWindowsText(text), 'l', [['z.git', { commit: COMMIT_B }]]),
    toWindowsText(text.replace(COMMIT_A, COMMIT_B)),
  )
  assert.equal(
    updateLockEntries(text, 'l', [
      ['z.git', undefined],
      ['a.git', undefined],
    ]),
    undefined,
  )
})

test('an invalid lock is rejected with a line number', () => {
  for (const [text, expected] of [
    ['{\n<<<<<<< HEAD\n', /l:2: .*merge conflict/],
    ['{"packs": {\n"x": {"commit": "../../y"}}}', /l:2: .*full commit hash/],
    [`{"packs": {"x": {"commit": "${COMMIT_A}", "folder": ".."}}}`, /l:1: .*inside the repository/],
    [`{"packs": {"x": {"commit": "${COMMIT_A}"},\n"x": {"commit": "${COMMIT_B}"}}}`, /l:2: .*two commits/],
    ['{"version": 2}', /newer Steno/],
    ['[]', /not the JSON/],
    ['['.repeat(100_000), /not the JSON/],
  ] as const)
    assert.throws(() => parsePackLock(text, 'l'), expected)
})

test('any pack rules stay inside their section, and removing it restores the file', async () => {
  const fragmentArbitrary = fc.constantFrom(
    ...'\n|\n|\r\n|\n\n| |    |- |> |`|```|````|~~~|<!--|-->|\\|<pre>|规则'.split('|'),
    '<!-- end steno pack: p -->',
    '<!-- steno pack: q (1) -->',
    '<!-- steno: learned rules -->',
    '<!-- end steno -->',
  )
  const existingTextArbitrary = fc.constantFrom('', '\ufeff# A\r\n\r\nText\r\n', 'No end', '```\ncode\n```\n\n\n')
  await fc.assert(
    fc.property(fc.string({ unit: fragmentArbitrary, maxLength: 14 }), existingTextArbitrary, (rules, before) => {
      const text = sanitizePackRules(rules)
      const after = setPackRules(before, 'f', 'p', text)
      assert.equal(setPackRules(after, 'f', 'p', text), after)
      assert.equal(setPackRules(after, 'f', 'p', ''), before)
      const extendedText = `${upsertRule(parseRuleFile(after, 'f'), 'Mine.')}\n\n\`\`\`\`\`\`\`\`\nx\n\`\`\`\`\`\`\`\`\n~~~\ny\n~~~\n`
      assert.deepEqual(
        parseRuleFile(extendedText, 'f').rules.map((rule) => rule.text),
        ['Mine.'],
      )
      assert.deepEqual(
        parsePackSections(extendedText, 'f').map(({ name, isEdited }) => [name, isEdited]),
        text === '' ? [] : [['p', false]],
      )
    }),
    getPropertyTestOptions(1000),
  )
})

test('sanitizePackRules preserves ordinary Markdown', () => {
  const text = '# Rules\n\n- Use `<!-- x -->` sparingly.\n\n```html\n<!-- fine -->\n```'
  assert.equal(sanitizePackRules(`\ufeff\r\n${toCrlf(text)}\r\n`), text)
})
