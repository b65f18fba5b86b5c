import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { createGlossaryMessage } from '../../../src/core/glossaries/injection-message.ts'
import { getTermField } from '../../../src/core/glossaries/terms.ts'
import { findTerm, removeGlossaryTerm, upsertTerm } from '../../../src/formats/glossaries/edit.ts'
import { resolveConfig } from '../../../src/formats/settings/config.ts'
import { FileError } from '../../../src/i18n/error.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { parseTestGlossary } from '../helpers.ts'

const parseDefinitions = (text) =>
  parseTestGlossary(text).terms.map((term) => [term.name, getTermField(term, 'definition')])
const removeTermByName = (glossary, name) => removeGlossaryTerm(glossary, findTerm(glossary, name)!).text
const listTermNames = (text) => parseTestGlossary(text).terms.map(({ name }) => name)

/** The header, the separator and the term formatter of each layout. */
const TERM_LAYOUTS: Record<string, [string, string, (name: string, definition: string) => string]> = {
  heading: ['', '\n\n', (name, definition) => `### ${name}\n\n${definition}`],
  'heading with a label': ['', '\n\n', (name, definition) => `### ${name}\n**Plain English:** ${definition}`],
  bold: ['', '\n\n', (name, definition) => `**${name}**: ${definition}`],
  'bold colon': ['', '\n', (name, definition) => `**${name}:** ${definition}`],
  'bold above': ['', '\n\n', (name, definition) => `**${name}**:\n${definition}`],
  'bold paragraph': ['', '\n\n', (name, definition) => `**${name}**\n\n${definition}`],
  bullet: ['', '\n', (name, definition) => `- **${name}**：${definition}`],
  code: ['', '\n', (name, definition) => `* \`${name}\` — ${definition}`],
  plain: ['', '\n', (name, definition) => `- ${name}: ${definition}`],
  table: ['| Term | Definition |\n|---|---|\n', '\n', (name, definition) => `| **${name}** | ${definition} |`],
  'bare table': ['术语|含义\n:--|:--\n', '\n', (name, definition) => `${name}|${definition}`],
}
const formatGlossaryInLayout = (layout, pairs) => {
  const [header, separator, formatLayoutTerm] = TERM_LAYOUTS[layout]
  return `# Glossary\n\nWhat our words mean.\n\n## Billing\n\n${header}${pairs.map(([name, definition]) => formatLayoutTerm(name, definition)).join(separator)}\n\n## References\n\n- **Handbook**: on the wiki\n`
}
const TERM_DEFINITIONS = [
  ['Tenant', 'A company that pays.'],
  ['长款', '渠道多出的款项。'],
  ['Order line', 'One product.'],
]

for (const layout of Object.keys(TERM_LAYOUTS)) {
  test(`${layout}: parsing, adding, updating and removing a term preserve the layout`, () => {
    const text = formatGlossaryInLayout(layout, TERM_DEFINITIONS)
    assert.deepEqual(parseDefinitions(text), TERM_DEFINITIONS)
    assert.deepEqual(parseTestGlossary(text).diagnostics, [])
    assert.equal(
      upsertTerm(parseTestGlossary(text), { name: 'Batch', fields: { definition: 'Many.' } }),
      formatGlossaryInLayout(layout, [...TERM_DEFINITIONS, ['Batch', 'Many.']]),
    )
    assert.equal(
      upsertTerm(parseTestGlossary(text), { name: '长款', rename: '短款', fields: { definition: '少了。' } }),
      text.replace('长款', '短款').replace('渠道多出的款项。', '少了。'),
    )
    for (const [index, [name]] of TERM_DEFINITIONS.entries())
      assert.equal(
        removeTermByName(parseTestGlossary(text), name),
        formatGlossaryInLayout(layout, TERM_DEFINITIONS.toSpliced(index, 1)),
      )
  })
}

test('one file can mix team layouts and the native format', () => {
  const text = `---
title: Words
---
# Words

**Version**: 3

## ledger
- definition: the table

## 1. [Tenant](https://example.com/a_(b))

A company.

| Plan | Description |
|---|---|
| free | pays nothing |

**Example**: Acme

## Seat

One login.

## Money

**Refund**: Money
back.
_Avoid_: chargeback

**Status**: Where an order is.

- \`T+1\` — the next day

| # | 术语 | 英文 | 含义 | Owner |
|---|---|---|---|---|
| 1 | 批次 | Batch | a \\| b<br>c | Ops |

| Date | Description |
|---|---|
| 2020 | first draft |

## Flagged ambiguities

- **Account**: means two things
`
  const { terms, diagnostics } = parseTestGlossary(text)
  assert.deepEqual(listTermNames(text), ['ledger', 'Tenant', 'Seat', 'Refund', 'Status', 'T+1', '批次'])
  assert.deepEqual(diagnostics, [])
  const getFieldPairs = (index) => terms[index].fields.map(({ id, value }) => [id, value])
  assert.deepEqual(getFieldPairs(3), [
    ['definition', 'Money\nback.'],
    ['avoid', 'chargeback'],
  ])
  assert.deepEqual(terms[3].aliases, [])
  assert.deepEqual(
    [terms[6].aliases, getTermField(terms[6], 'definition'), getTermField(terms[6], 'owner')],
    [['Batch'], 'a | b\nc', 'Ops'],
  )
})

test('only the glossary section of a longer document defines terms', () => {
  const text =
    '# Protocol\n## Idea\nIt pays.\n## Glossary\n* #### *Hop*:\n  * One node.\n\n* #### `fee`:\n  * A cost.\n\n\n## Song\nLa.\n'
  assert.deepEqual(listTermNames(text), ['Hop', 'fee'])
})

test('a term named Workspace or Task is not a header line', () => {
  const { terms, workspaces, title } = parseTestGlossary('# G\n\n**Workspace**: a folder\n\n- **Task**: a job\n')
  assert.deepEqual([terms.length, workspaces, title], [2, [], ''])
})

test('a name that three groups define does not turn the groups into terms', () => {
  const text = ['A', 'B', 'C']
    .map((id) => `## Area ${id}\n\n- **Account**: x\n- **${id}1**: y\n- **${id}2**: z\n`)
    .join('\n')
  assert.deepEqual(listTermNames(text), ['Account', 'A1', 'A2', 'B1', 'B2', 'C1', 'C2'])
})

test('a term that resembles a label is parsed as a term', () => {
  assert.deepEqual(listTermNames('- **Route**: a path\n- **Collision avoidance**: steering\n'), [
    'Route',
    'Collision avoidance',
  ])
  assert.deepEqual(listTermNames('# G\n\n**Project**: A folder of work.\n\n**Seat**: A login.\n'), ['Project', 'Seat'])
  assert.deepEqual(listTermNames('# G\n\n- **项目**：一组相关的任务\n- **席位**：一个账号\n'), ['项目', '席位'])
  assert.deepEqual(listTermNames('# G\n\n**Project**: Acme Billing\n**Owner**: Ann\n\n**Seat**: A login.\n'), ['Seat'])
})

test('a uniformly indented list defines terms', () => {
  const text = '# G\n\n  - **Invoice**: a bill\n  - **Credit**: money back\n'
  assert.deepEqual(listTermNames(text), ['Invoice', 'Credit'])
  assert.equal(
    upsertTerm(parseTestGlossary(text), { name: 'Fee', fields: { definition: 'x' } }),
    `${text}  - **Fee**: x\n`,
  )
})

test('the detail table of a single term defines no terms, so an adjacent term can be removed', () => {
  const text = '# G\n\n## Order\n\nA request.\n\n| State | Meaning |\n|-|-|\n| open | unpaid |\n| done | paid |\n'
  assert.deepEqual(listTermNames(text), ['Order'])
  assert.equal(removeTermByName(parseTestGlossary(`${text}\n## Seat\n\nA login.\n`), 'Seat'), text)
})

test('the only term table is parsed even under a prose heading', () => {
  const changelogSection = '# 词表\n\n## 变更记录\n\n|日期|说明|\n|-|-|\n|周一|初稿|\n\n'
  assert.deepEqual(listTermNames(`${changelogSection}|术语|含义|\n|-|-|\n|批次|一起结算的交易|\n`), ['批次'])
})

test('a section about ambiguities defines no terms', () => {
  assert.deepEqual(listTermNames('**Job**: a task\n\n## Cross-team ambiguities\n\n**Run**: two things\n'), ['Job'])
})

test('in the native format, a custom field is not used as the definition', () => {
  const { terms, diagnostics } = parseTestGlossary(
    '## seat\n- owner: Ann\n- team: Ops\n\n## ledger\n- definition: the table\n',
  )
  assert.deepEqual(
    [terms.map(({ name }) => name), diagnostics.map(({ message }) => message.code)],
    [['ledger'], ['glossary.no-meaning']],
  )
})

test('a file with no terms is reported, but not as an error', () => {
  for (const [text, severity] of [
    ['# Notes\n\nSome prose: nothing more.\n', 'warning'],
    ['', 'note'],
  ])
    assert.deepEqual(
      parseTestGlossary(text).diagnostics.map((diagnostic) => [diagnostic.severity, diagnostic.message.code]),
      [[severity, 'glossary.no-terms']],
    )
})

test('a long prose definition is injected truncated at a sentence, with its avoid field', () => {
  const [term] = parseTestGlossary(`**Tenant**: ${'It pays, e.g. monthly. '.repeat(60)}\n_Avoid_: client\n`).terms
  const [entry] = createGlossaryMessage([term], [], [], resolveConfig({}).glossary)!.entries
  assert.match(entry, /^## Tenant\n- definition: (?:It pays, e\.g\. monthly\. ){21}\[…\]\n- Avoid: client$/)
})

test("aliases and fields are added in the term's layout, or rejected if a table lacks the column", () => {
  const change = { name: 'Tenant', aliases: ['org'], fields: { boundary: 'not a user' } }
  for (const layout of ['heading', 'bold', 'bullet']) {
    const [term] = parseTestGlossary(
      upsertTerm(parseTestGlossary(formatGlossaryInLayout(layout, TERM_DEFINITIONS)), change),
    ).terms
    assert.deepEqual([term.aliases, getTermField(term, 'boundary')], [['org'], 'not a user'])
  }
  assert.throws(
    () => upsertTerm(parseTestGlossary(formatGlossaryInLayout('table', TERM_DEFINITIONS)), change),
    /no-column|no column/,
  )
})

const SAMPLE_LINES = [
  '# T',
  '## Group',
  '### Name',
  '**A**: x',
  '**B**',
  '- **C**: y',
  '  - more',
  '_Avoid_: z',
  'text:',
  '',
  '',
  '---',
  '| Term | Meaning |\n|-|-|',
  '| d | e |',
  '```',
  '> q',
  '- definition: f',
  '- g: h',
]
const markdownArbitrary = fc
  .tuple(fc.array(fc.constantFrom(...SAMPLE_LINES), { maxLength: 14 }), fc.constantFrom('\n', '\r\n'), fc.boolean())
  .map(([lines, eol, hasFinalNewline]) => (lines.join('\n') + (hasFinalNewline ? '\n' : '')).replaceAll('\n', eol))
const definitionArbitrary = fc
  .array(fc.constantFrom('word', '字', '|', '\n', '\n\n', '**b**: ', '- ', '## ', ' ', '`', '\\'), { maxLength: 6 })
  .map((parts) => `x${parts.join('')}y`)

test('in any file, adding a term is either rejected or reversible without affecting other terms', async () => {
  let addedCount = 0
  await fc.assert(
    fc.property(markdownArbitrary, definitionArbitrary, (text, definition) => {
      fc.pre(parseTestGlossary(text).terms.at(-1)?.shape !== undefined)
      let after
      try {
        after = upsertTerm(parseTestGlossary(text), { name: 'Added', fields: { definition } })
      } catch (error) {
        if (error instanceof FileError) return
        throw error
      }
      addedCount++
      assert.deepEqual(
        parseDefinitions(after).filter(([name]) => name !== 'Added'),
        parseDefinitions(text),
      )
      assert.equal(removeTermByName(parseTestGlossary(after), 'Added'), text)
    }),
    getPropertyTestOptions(500),
  )
  assert.ok(addedCount > 200, `only ${addedCount} edits were made`)
})

test('bold names with no colon, and names under a bold bullet, are terms', () => {
  assert.deepEqual(parseDefinitions('# G\n\n- **对账** 核对两边的记录\n- **长款** 多出的款项\n'), [
    ['对账', '核对两边的记录'],
    ['长款', '多出的款项'],
  ])
  assert.deepEqual(parseDefinitions('# G\n\n**Tenant.** A company.\n\n**Seat.** A login.\n'), [
    ['Tenant', 'A company.'],
    ['Seat', 'A login.'],
  ])
  assert.deepEqual(listTermNames('# G\n\n- **Billing**\n  - **Tenant**: a\n  - **Seat**: b\n- **Plan**: c\n'), [
    'Tenant',
    'Seat',
    'Plan',
  ])
  assert.deepEqual(listTermNames('# G\n\n**Bold words** are terms.\n\n**Seat**: A login.\n'), ['Seat'])
})

test('a line of dashes in the native format is not a heading underline', () => {
  const [term, secondTerm] = parseTestGlossary('## a\n- definition: A\n\nsome text\n---\n- boundary: B\n').terms
  assert.deepEqual([getTermField(term, 'boundary'), secondTerm], ['B', undefined])
})

const listDiagnosticCodes = (text) =>
  parseTestGlossary(text).diagnostics.map(({ line, message }) => `${line} ${message.code}`)

test('a label that may be a term is reported, and is not removed with the preceding term', () => {
  const bulletList = '- **Tag**: a word\n- **Note**: a short text\n- **Book**: many notes\n'
  assert.deepEqual(
    [listTermNames(bulletList), listDiagnosticCodes(bulletList)],
    [['Tag', 'Book'], ['2 glossary.read-as-label']],
  )
  assert.equal(removeTermByName(parseTestGlossary(bulletList), 'Tag'), bulletList.replace('- **Tag**: a word\n', ''))
  assert.deepEqual(listDiagnosticCodes(`**Plan**: a price\n\n---\n\n${bulletList}`), ['6 glossary.read-as-label'])
  assert.deepEqual(listDiagnosticCodes('**Plan**: a price\n\n**Usage**: metered calls\n'), ['3 glossary.read-as-label'])
  assert.deepEqual(listDiagnosticCodes('# G\n\n- **Status**: open or paid\n- **Seat**: a login\n'), [
    '3 glossary.read-as-label',
  ])
  assert.deepEqual(listTermNames('- **需求**：要做的事\n- **相关方**：受影响的人\n'), ['需求', '相关方'])
  for (const unambiguousText of [
    '- **Tag**: a word\n  - **Note**: short\n',
    '**Tag**: a word\n**Example**: red\n\n**See also**: Book\n',
    '# G\n\n- **Status**: draft\n\nOur words.\n\n- **Seat**: a login\n',
    ['A', 'B', 'C'].map((name) => `**${name}1**: x\n\n**Example**: y\n\n`).join(''),
  ])
    assert.deepEqual(listDiagnosticCodes(unambiguousText), [], unambiguousText)
})

test('a prose heading among terms is reported unless a definition label makes it a term', () => {
  const textWithOverview = '## Order\n\nA request.\n\n## Overview\n\nFirst page of the app.\n\n## Seat\n\nA login.\n'
  assert.deepEqual(
    [listTermNames(textWithOverview), listDiagnosticCodes(textWithOverview)],
    [['Order', 'Seat'], ['5 glossary.read-as-section']],
  )
  assert.deepEqual(listTermNames(textWithOverview.replace('First', '**Definition**: First')), [
    'Order',
    'Overview',
    'Seat',
  ])
  assert.deepEqual(listDiagnosticCodes('## 订单\n\n一次购买。\n\n## 备注\n\n买家写给卖家的留言。\n'), [
    '5 glossary.read-as-section',
  ])
  assert.deepEqual(
    listDiagnosticCodes('## Overview\n\nThe terms of billing.\n\n## Seat\n\nA login.\n\n## Notes\n\nAsk Ann.\n'),
    [],
  )
})

test('a new term whose name would parse as a label or title is written in the native format', () => {
  for (const [layout, name] of [
    ['bullet', 'Note'],
    ['heading', 'Overview'],
  ]) {
    const text = formatGlossaryInLayout(layout, TERM_DEFINITIONS)
    const after = upsertTerm(parseTestGlossary(text), { name, fields: { definition: 'A page.' } })
    assert.deepEqual(parseDefinitions(after), [...TERM_DEFINITIONS, [name, 'A page.']])
    assert.equal(removeTermByName(parseTestGlossary(after), name), text)
  }
})

test('a translation table defines bilingual terms unless it is an index', () => {
  const table = '| 英文(单数) | 英文(复数) | 中文 |\n|-|-|-|\n| shop | shops | 商店 |\n| line | lines | 行 |\n'
  const parseTermRows = (text) =>
    parseTestGlossary(text).terms.map((term) => [term.name, getTermField(term, 'definition'), ...term.aliases])
  assert.deepEqual(parseTermRows(`# 术语表\n\n## 零售\n\n${table}`), [
    ['shop', '商店', '商店', 'shops'],
    ['line', '行', 'lines'],
  ])
  assert.deepEqual(parseTermRows('|序号|术语原文|术语译文|词频|\n|-|-|-|-|\n|1|branch|分支|37|\n'), [
    ['branch', '分支', '分支'],
  ])
  assert.equal(
    upsertTerm(parseTestGlossary(table), { name: 'sku', fields: { definition: '单品' } }),
    `${table}| sku |  | 单品 |\n`,
  )
  assert.deepEqual(parseTermRows(`${table}\n**shop**: A seller's page.\n`), [['shop', "A seller's page."]])
  assert.deepEqual(listTermNames(`## Index\n\n${table}\n## shop\n- definition: a page\n`), ['shop'])
  assert.deepEqual(listTermNames(`${table}\n## seat\n- definition: a login\n`), ['shop', 'line', 'seat'])
})

test('a word shared by several bilingual names is not an alias', () => {
  const text = ['Node 节点', 'DRAFT 状态', 'LIVE 状态'].map((name) => `- **${name}**: x\n`).join('')
  assert.deepEqual(
    parseTestGlossary(text).terms.map(({ aliases }) => aliases),
    [['Node', '节点'], ['DRAFT'], ['LIVE']],
  )
})

/** Generates glossaries with unique term names in any combination of layouts. */
const glossaryArbitrary = fc
  .tuple(
    fc.array(
      fc.tuple(
        fc.constantFrom(...Object.keys(TERM_LAYOUTS), 'native'),
        fc.integer({ min: 1, max: 3 }),
        fc.constantFrom('', '', 'Some words.\n\n', '<!-- mine -->\n\n', '```\n**Code**: no\n```\n\n'),
      ),
      { minLength: 1, maxLength: 3 },
    ),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\ufeff'),
    fc.constantFrom('', '\n'),
  )
  .map(([groups, eol, bom, finalNewline]) => {
    const groupTexts = groups.map(([layout, termCount, intro], groupIndex) => {
      const [header, separator, formatLayoutTerm] = TERM_LAYOUTS[layout] ?? [
        '',
        '\n\n',
        (name, text) => `### ${name}\n- definition: ${text}`,
      ]
      const terms = ['Seat', '长款', 'Order line']
        .slice(0, termCount)
        .map((name, index) => formatLayoutTerm(name + groupIndex, `Text ${index}.`))
      return `## Area ${groupIndex}\n\n${intro}${header}${terms.join(separator)}`
    })
    return `${bom}# Glossary\n\n${groupTexts.join('\n\n')}${finalNewline}`.replaceAll('\n', eol)
  })
const parseTermValues = (text) =>
  parseTestGlossary(text).terms.map(({ name, aliases, fields }) => ({
    name,
    aliases,
    values: fields.map(({ value }) => value),
  }))
const simpleDefinitionArbitrary = fc.constantFrom('New.', '新的含义', 'a | b', 'Two\nlines', 'Like this: `x`')

test('in any combination of layouts, a simple edit round-trips and preserves other terms and line endings', async () => {
  await fc.assert(
    fc.property(
      glossaryArbitrary,
      fc.nat(),
      simpleDefinitionArbitrary,
      fc.boolean(),
      (text, indexSeed, definition, shouldRename) => {
        const before = parseTermValues(text)
        const index = indexSeed % before.length
        // A group with text and few terms may parse as one term.
        fc.pre(before.length > 0 && before.every(({ name }) => !name.startsWith('Area')))
        const { name } = before[index]
        const newName = shouldRename ? 'Renamed' : undefined
        const after = upsertTerm(parseTestGlossary(text), { name, rename: newName, fields: { definition } })
        assert.deepEqual(parseTermValues(after).toSpliced(index, 1), before.toSpliced(index, 1))
        assert.deepEqual(parseDefinitions(after)[index], [newName ?? name, definition])
        assert.doesNotMatch(after, text.includes('\r') ? /(?<!\r)\n/ : /\r/)
      },
    ),
    getPropertyTestOptions(300),
  )
})

test('in any file, updating or removing a term preserves the others or is rejected', async () => {
  const changeArbitrary = fc.record(
    {
      rename: fc.constant('Renamed'),
      aliases: fc.subarray(['org', '组织']),
      boundary: definitionArbitrary,
      definition: definitionArbitrary,
    },
    { requiredKeys: [] },
  )
  let editCount = 0
  await fc.assert(
    fc.property(
      fc.oneof(markdownArbitrary, glossaryArbitrary),
      fc.nat(),
      fc.option(changeArbitrary, { freq: 3 }),
      (text, indexSeed, change) => {
        const before = parseTermValues(text)
        fc.pre(before.length > 0)
        const { name } = before[indexSeed % before.length]
        const { rename: newName, aliases, ...fields } = change ?? {}
        let after
        try {
          after = change
            ? upsertTerm(parseTestGlossary(text), { name, rename: newName, aliases, fields })
            : removeTermByName(parseTestGlossary(text), name)
        } catch (error) {
          if (error instanceof FileError) return
          throw error
        }
        editCount++
        const otherTerms = before.filter((term) => term.name !== name)
        assert.deepEqual(
          parseTermValues(after).filter((term) => otherTerms.some((otherTerm) => otherTerm.name === term.name)),
          otherTerms,
        )
      },
    ),
    getPropertyTestOptions(500),
  )
  assert.ok(editCount > 300, `only ${editCount} edits were made`)
})

test('a removal is rejected if the emptied group would shadow a term of the same name', () => {
  const text = '## Billing\n\nHow we charge.\n\n- **Fee**: a cost\n\n## Teams\n\n- **Billing**: who charges\n'
  assert.deepEqual(listTermNames(text), ['Fee', 'Billing'])
  assert.throws(() => removeTermByName(parseTestGlossary(text), 'Fee'), /would change another term/)
})

test('one heading with only text does not turn groups that have an introduction into terms', () => {
  const formatGroup = (id) =>
    `## Area ${id}\n\nSome words.\n\n${[1, 2, 3].map((termNumber) => `- **${id}${termNumber}**: x\n`).join('')}`
  const text = `# G\n\n## House style\n\nWe write in plain words.\n\n${['A', 'B', 'C'].map(formatGroup).join('\n')}`
  assert.deepEqual(listTermNames(text).slice(-9), ['A1', 'A2', 'A3', 'B1', 'B2', 'B3', 'C1', 'C2', 'C3'])
})
