import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { findTerm, removeGlossaryTerm, upsertTerm } from '../../../src/formats/glossaries/edit.ts'
import { stripTerminalCodes } from '../../../src/formats/terminal-codes.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { parseTestGlossary } from '../helpers.ts'

const listNames = (text) => parseTestGlossary(text).terms.map(({ name, aliases }) => [name, ...aliases].join('='))
const saveDefinition = (text, name, definition, rename?) =>
  upsertTerm(parseTestGlossary(text), { name, rename, fields: { definition } })
function removeTerm(text, name) {
  const glossary = parseTestGlossary(text)
  return removeGlossaryTerm(glossary, findTerm(glossary, name)!).text
}

test('a column header with a note is still that column', () => {
  const formatTable = (header) =>
    `| No. (auto) | Name | ${header} | Meaning (avoid jargon) |\n|-|-|-|-|\n| 1 | Batch | Lot | Many. |\n`
  for (const header of [
    '别名 (其他叫法)',
    '别名（其他术语）',
    '别名/简称',
    '别名<br>逗号分隔',
    'Also',
    'Alias(es)',
    'Aliases, if any',
  ])
    assert.deepEqual(listNames(formatTable(header)), ['Batch=Lot'], header)
  for (const header of ['别名（禁用）', 'Aliases (avoid)', 'See also'])
    assert.deepEqual(listNames(formatTable(header)), ['Batch'], header)
})

test('the fields of a section about the file are no terms, but a domain of that name has terms', () => {
  const terms = '# Glossary\n\n## Billing\n\n- **Seat**: A login.\n\n'
  for (const section of [
    '## Maintenance\n\n**Owner**: Platform team\n\n**Review cadence**: quarterly',
    '## 维护\n\n- **负责人**：小王\n- **流程**：提交 MR',
    '## Colophon\n\n- **Author**: Ann\n- **Created**: 2026-01-02',
  ])
    assert.deepEqual(listNames(terms + section), ['Seat'], section)
  assert.deepEqual(listNames(`${terms}## Maintenance\n\n- **Work order**: A repair request.`), ['Seat', 'Work order'])
})

const PROSE =
  '# Glossary\n\n## Baskets\n\nA _basket_ holds items. It expires. A *line* (or row) is one\nproduct.\n\n## Paying\n\nA **tender** has two parts: kind and sum.\n\n*尾款*是指最后一笔付款。\n'

test('in prose, the emphasized names are the terms and the headings are not', () => {
  assert.deepEqual(listNames(PROSE), ['basket', 'line=row', 'tender', '尾款'])
  assert.equal(parseTestGlossary(PROSE).terms[0].fields[0].value, 'A _basket_ holds items. It expires.')
  assert.deepEqual(listNames('## Crate\n\nA _crate_ is a unit. A _root_ is its file.\n\n## Edition\n\nA year.'), [
    'Crate',
    'Edition',
  ])
})

test('an edit of a prose term changes only its sentences', () => {
  const sentences = 'A _basket_ holds items. It expires.'
  assert.equal(saveDefinition(PROSE, 'basket', 'a bag'), PROSE.replace(sentences, '*basket* means a bag.'))
  assert.equal(saveDefinition(PROSE, 'basket', sentences, 'cart'), PROSE.replace('_basket_', '*cart*'))
  assert.equal(removeTerm(PROSE, 'basket'), PROSE.replace(`${sentences} `, ''))
  assert.equal(removeTerm(PROSE, 'line'), PROSE.replace(' A *line* (or row) is one\nproduct.', ''))
  assert.equal(removeTerm(saveDefinition(PROSE, 'fee', 'a cost'), 'fee'), PROSE)
})

test('colour codes at any offsets are ignored, and an edit keeps those outside its range', async () => {
  const text = '## Seat\n- definition: A login.\n\n## Plan\n- definition: A price.\n'
  const code = '\u001b[1;32m'
  await fc.assert(
    fc.property(fc.uniqueArray(fc.nat(text.length)), (offsets) => {
      const coloured = offsets
        .toSorted((a, b) => b - a)
        .reduce((all, offset) => all.slice(0, offset) + code + all.slice(offset), text)
      assert.deepEqual(listNames(coloured), ['Seat', 'Plan'])
      const edited = saveDefinition(coloured, 'Seat', 'New.')
      assert.equal(stripTerminalCodes(edited), text.replace('A login.', 'New.'))
      const start = text.indexOf('A login.')
      assert.equal(
        edited.split(code).length - 1,
        offsets.filter((offset) => offset <= start || offset >= start + 8).length,
      )
    }),
    getPropertyTestOptions(100),
  )
})
