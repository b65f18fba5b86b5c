// The law of every editor: whatever a change does not name, comments included, keeps its bytes and its entry.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { findTerm, removeGlossaryTerm, upsertTerm } from '../../src/formats/glossaries/edit.ts'
import { removeSnippetEntry, upsertSnippet } from '../../src/formats/libraries/edit.ts'
import { insertMovedSnippet } from '../../src/formats/libraries/move.ts'
import { parseLibrary } from '../../src/formats/libraries/parse.ts'
import { updateLockEntries } from '../../src/formats/packs/lock.ts'
import { setPackRules } from '../../src/formats/rules/pack-section.ts'
import { parseRuleFile, removeRuleFromFile, upsertRule } from '../../src/formats/rules/section.ts'
import { updateSettingsText } from '../../src/formats/settings/settings.ts'
import { getPropertyTestOptions } from '../support/api.ts'
import { parseTestGlossary, parseTestLibrary, toCrlf, toWindowsText } from './helpers.ts'

/**
 * Renders three entries, and checks that each edit of one equals the rendering of the edited entries. In a template,
 * `@` is the entry's number, `OLD` its value, and `«…»` an optional part.
 */
function testEditor(name, { header, footer = '\n', separator = '\n', template }, edits) {
  const optionsArbitrary = fc.array(fc.boolean(), { minLength: 8, maxLength: 8 })
  test(`${name}: an edit preserves everything that it does not name`, async () => {
    await fc.assert(
      fc.property(
        fc.array(optionsArbitrary, { minLength: 3, maxLength: 3 }),
        fc.nat(2),
        fc.constantFrom(String, toCrlf, toWindowsText),
        fc.constantFrom(...edits),
        (options, index, encode, [edit, editEntry]) => {
          const entries = options.map((flags, number) => {
            const remainingFlags = [...flags]
            return template
              .replace(/«([^»]*)»/g, (_, part) => (remainingFlags.pop() ? part : ''))
              .replaceAll('@', number)
          })
          const render = (parts) => encode(header + parts.filter(Boolean).join(separator) + footer)
          assert.equal(edit(render(entries), index), render(entries.with(index, editEntry(entries[index]))))
        },
      ),
      getPropertyTestOptions(40),
    )
  })
}
const setValue = (entry) => entry.replace('OLD', 'NEW')
const removeEntry = () => ''

const editSnippet = (file, createChange) => (text, index) => {
  const parse = (source) => parseLibrary(source, file)
  const entry = parse(text).entries[index]
  return upsertSnippet(parse(text), { tag: entry.tag, ...createChange(entry) }, parse)
}
const setDefault = (vars, index) => ({ vars: vars.with(index, { ...vars[index], default: 'NEW' }) })
const SNIPPET_EDITS = [
  [editSnippet('x.yaml', ({ vars }) => setDefault(vars, 0)), setValue],
  [editSnippet('x.yaml', () => ({ body: 'Other' })), (entry) => entry.replace('Text', 'Other')],
  [
    (text, index) => {
      const library = parseTestLibrary(text)
      return removeSnippetEntry(library, library.entries[index], parseTestLibrary)
    },
    removeEntry,
  ],
]
const SNIPPET_TEMPLATE =
  '«  # about @\n»  - tag: t@« # tag @»\n    vars:\n«      # var @\n»      v:\n        default: OLD« # value @»\n«    x-owner: me\n»    body: Text« # body @»«\n    # end @»'
testEditor('block YAML', { header: '# File\nentries:\n  # --- Group ---\n', template: SNIPPET_TEMPLATE }, SNIPPET_EDITS)
testEditor(
  'flow YAML',
  {
    header: 'entries: [\n',
    footer: '\n ]\n',
    template: '«  # about @\n»  { tag: t@, vars: {v: {default: OLD}}, body: Text },« # end @»',
  },
  SNIPPET_EDITS,
)
testEditor(
  'front matter',
  {
    header: '---\n# File\nvars:\n',
    footer: '\n---\nText\n',
    template: '«  # about @\n»  v@:« # name @»\n    default: OLD« # value @»',
  },
  [
    [(text, index) => editSnippet('a.md', ({ vars }) => setDefault(vars, index))(text, 0), setValue],
    [(text, index) => editSnippet('a.md', ({ vars }) => ({ vars: vars.toSpliced(index, 1) }))(text, 0), removeEntry],
  ],
)

const editTerm = (change) => (text, index) =>
  upsertTerm(parseTestGlossary(text), { name: `Merge Request${index}`, fields: {}, ...change })
const TERM_EDITS = [
  [editTerm({ fields: { definition: 'NEW' } }), setValue],
  [editTerm({ rename: 'Change' }), (entry) => entry.replace(/Merge Request\d/, 'Change').replace('(MR)', '(aka MR)')],
  [
    (text, index) => {
      const glossary = parseTestGlossary(text)
      return removeGlossaryTerm(glossary, findTerm(glossary, `Merge Request${index}`)!).text
    },
    removeEntry,
  ],
]
const [ABOVE, TITLE, VALUE] = ['«<!-- about @ -->\n»', '« <!-- name @ -->»', 'OLD«<!--tight-->»« <!-- value @ -->»']
for (const [layout, separator, template, tableHeader = ''] of [
  ['native', '\n\n', `${ABOVE}## Merge Request@« (aliases: m@)»${TITLE}\n- definition: ${VALUE}«\n  <!-- below @ -->»`],
  ['heading', '\n\n', `${ABOVE}### Merge Request@« (MR)»${TITLE}\n\n${VALUE}`],
  ['bold', '\n\n', `${ABOVE}**Merge Request@« (MR)»**: ${VALUE}`],
  ['bold above', '\n\n', `${ABOVE}**Merge Request@**« (MR)»:${TITLE}\n${VALUE}`],
  ['bullet', '\n', `${ABOVE}- **Merge Request@« (MR)»** — ${VALUE}`],
  [
    'table',
    '\n',
    `| Merge Request@« (MR)»${TITLE} | ${VALUE} |« <!-- row @ -->»`,
    '| Term | Definition |\n|---|---|\n',
  ],
])
  testEditor(
    `${layout} glossary`,
    { header: `<!-- File -->\n# Glossary\n\n${tableHeader}`, separator, template },
    TERM_EDITS,
  )

const editRule = (edit) => (text, index) => {
  const ruleFile = parseRuleFile(text, 'AGENTS.md')
  return edit(ruleFile, ruleFile.rules[index], index)
}
testEditor(
  'rule file',
  {
    header: '# Mine\n\n<!-- steno: learned rules -->\n<!-- note -->\n\n',
    footer: '\n\n<!-- end steno -->\nTail',
    template: '- Use OLD for case @',
  },
  [
    [editRule((ruleFile, rule, index) => upsertRule(ruleFile, `Use NEW for case ${index}`, rule)), setValue],
    [editRule((ruleFile, rule) => removeRuleFromFile(ruleFile, rule)), removeEntry],
  ],
)

test('pack sections: adding, updating and removing one preserves the rest of the file', async () => {
  const lineArbitrary = fc.constantFrom('# Mine', '', '<!-- note -->', '- a rule  ', '```\ncode\n```')
  await fc.assert(
    fc.property(fc.array(lineArbitrary), fc.constantFrom(String, toWindowsText), (lines, encode) => {
      const setRules = (source, pack, rules) => setPackRules(source, 'AGENTS.md', pack, rules)
      const text = encode(`Top\n${lines.join('\n')}`)
      const addBoth = (rules) => setRules(setRules(text, 'a', rules), 'b', '- B')
      assert.equal(setRules(addBoth('- Old'), 'a', '- New'), addBoth('- New'))
      assert.equal(setRules(setRules(addBoth('- Old'), 'a', ''), 'b', ''), text)
    }),
    getPropertyTestOptions(40),
  )
})

testEditor(
  'settings',
  {
    header: '// File\n{\n  "variables": {\n',
    footer: '\n  }\n}\n',
    template: '«    // about @\n»    "v@":« » "OLD",« // value @»',
  },
  [[(text, index) => updateSettingsText(text, 'settings.json', ['variables', `v${index}`], 'NEW'), setValue]],
)
const [OLD_COMMIT, NEW_COMMIT] = ['a'.repeat(40), 'b'.repeat(40)]
testEditor(
  'lock',
  {
    header: '{\n  "version": 1,\n  "packs": {\n',
    footer: '\n  }\n}\n',
    template: `«    // about @\n»    "org/p@": { "commit": "${OLD_COMMIT}"«, "x-why": 1» },« // pin @»`,
  },
  [
    [
      (text, index) => updateLockEntries(text, 'lock.json', [[`org/p${index}`, { commit: NEW_COMMIT }]]),
      (entry) => entry.replace(OLD_COMMIT, NEW_COMMIT),
    ],
  ],
)

test('a move carries comments and custom keys between YAML and Markdown', () => {
  const moveSnippet = (origin, file, text) => {
    const parse = (source) => parseLibrary(source, file)
    const { tag, aliases, description, vars, body, prepend, append } = origin.entries[0]
    const change = { tag, aliases, description, vars, body, prepend, append }
    return insertMovedSnippet(parse(text), origin, origin.entries[0], change, parse)
  }
  const item = '# about\n- tag: a # name\n  x-owner: me # who\n  body: Text\n'
  const origin = parseTestLibrary(`# File\nentries:\n${item}`)
  assert.equal(moveSnippet(origin, 'y.yaml', ''), `entries:\n${item.replace(/^(?=.)/gm, '  ')}`)
  const markdown = moveSnippet(origin, 'a.md', '')
  assert.equal(markdown, '---\n# about\n# name\nx-owner: me # who\n---\nText\n')
  assert.equal(
    moveSnippet(parseLibrary(markdown, 'a.md'), 'y.yaml', ''),
    'entries:\n  - tag: a\n    # about\n    # name\n    x-owner: me # who\n    body: Text\n',
  )
  assert.throws(() => moveSnippet(origin, 'y.yaml', '{"entries": []}'), /cannot be carried over/)
})

test('a bracketed alias can be replaced or removed', () => {
  for (const [change, expected] of [
    [{ rename: 'Pull Request (PR)' }, 'Pull Request (PR)'],
    [{ name: 'Merge Request (MR)', rename: 'Pull Request', aliases: ['PR'] }, 'Pull Request (PR)'],
    [{ aliases: [] }, 'Merge Request'],
  ] as const) {
    const glossary = parseTestGlossary('- **Merge Request (MR)**: A change.\n')
    assert.equal(
      upsertTerm(glossary, { name: 'Merge Request', fields: {}, ...change } as never),
      `- **${expected}**: A change.\n`,
    )
  }
})
