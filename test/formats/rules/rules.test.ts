import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { HtmlRenderer, Parser } from 'commonmark'
import * as fc from 'fast-check'
import { normalizeRuleText } from '../../../src/formats/rules/rule-text.ts'
import { findRule, parseRuleFile, removeRuleFromFile, upsertRule } from '../../../src/formats/rules/section.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { toCrlf } from '../helpers.ts'

const parseTestRules = (text) => parseRuleFile(text, 'AGENTS.md')
const addRuleToText = (text, rule) => upsertRule(parseTestRules(text), normalizeRuleText(rule))
const removeRuleFromText = (text, rule) => {
  const file = parseTestRules(text)
  return removeRuleFromFile(file, findRule(file, rule))
}
const formatTestSection = (content, owner = 'steno') =>
  `<!-- ${owner}: learned rules -->\n## Learned rules\n\n${content}\n\n<!-- end ${owner} -->\n`

describe('the rule section', () => {
  test('the first rule creates the section at the end of the file', () => {
    assert.equal(addRuleToText('', 'Use pnpm'), formatTestSection('- Use pnpm'))
    const fencedText = `\ufeff# Notes\r\n\r\n\`\`\`\r\n<!-- end steno -->\r\n\`\`\`\r\nSee \`<!-- end steno -->\`.\r\n`
    assert.equal(addRuleToText(fencedText, 'Use pnpm'), `${fencedText}\r\n${toCrlf(formatTestSection('- Use pnpm'))}`)
  })

  test('a rule edit follows the existing list style, including in a dsh-reflect section', () => {
    assert.equal(
      addRuleToText(`${formatTestSection('Mine:\n* one\n  more\nlazy\n\nA note.')}after`, 'two'),
      `${formatTestSection('Mine:\n* one\n  more\nlazy\n* two\n\nA note.')}after`,
    )
    assert.equal(addRuleToText(formatTestSection('1. one'), 'two'), formatTestSection('1. one\n2. two'))
    assert.equal(
      addRuleToText(formatTestSection('- 甲', 'dsh-reflect'), '乙'),
      formatTestSection('- 甲\n- 乙', 'dsh-reflect'),
    )
    assert.equal(removeRuleFromText(formatTestSection('- one\n  more\n- two'), 'one more'), formatTestSection('- two'))
  })

  test('trailing whitespace is not part of a rule', () => {
    assert.equal(parseTestRules(formatTestSection('- one\n  more  ')).rules[0].text, 'one\nmore')
  })

  test('normalization escapes a leading marker and preserves code spans', () => {
    assert.deepEqual(['> 300 lines: split', '* is banned', '- Put `<!-- x -->` there'].map(normalizeRuleText), [
      '\\> 300 lines: split',
      '\\* is banned',
      '\\- Put `<!-- x -->` there',
    ])
  })

  test('a multiline rule round-trips with any bullet and line ending', () => {
    const rule = 'Before a release:\n- test\n  - twice\n\n```sh\n# build\n\n  make  all\n```'
    const content =
      '9. a\n10. Before a release:\n    - test\n      - twice\n\n    ```sh\n    # build\n\n      make  all\n    ```'
    for (const eol of ['\n', '\r\n']) {
      const after = addRuleToText(formatTestSection('9. a').replaceAll('\n', eol), rule)
      assert.equal(after, formatTestSection(content).replaceAll('\n', eol))
      assert.equal(parseTestRules(after).rules[1].text, rule)
    }
    const file = parseTestRules(formatTestSection('- Run:\n```\n  x\n```\n- b\n\t- tabbed'))
    assert.deepEqual(
      file.rules.map(({ text }) => text),
      ['Run:\n```\n  x\n```', 'b\n- tabbed'],
    )
    for (const parsedRule of file.rules) assert.equal(upsertRule(file, parsedRule.text, parsedRule), file.source)
  })

  test('a removal includes a lazy continuation line but not a following label', () => {
    assert.equal(removeRuleFromText(formatTestSection('- one\nmore\n- two'), 'one more'), formatTestSection('- two'))
    assert.equal(
      removeRuleFromText(formatTestSection('- one\nBackend:\n- two'), 'one'),
      formatTestSection('Backend:\n- two'),
    )
  })

  test('the line number selects which of two equal rules is removed', () => {
    const file = parseTestRules(formatTestSection('- a\n- b\n- a'))
    assert.equal(removeRuleFromFile(file, findRule(file, 'a', 6)), formatTestSection('- a\n- b'))
  })

  test('a duplicate rule is not written', () => {
    assert.equal(
      addRuleToText(formatTestSection('- Use pnpm，不用 npm。'), ' use  PNPM, 不用npm!'),
      formatTestSection('- Use pnpm，不用 npm。'),
    )
  })

  test('unbalanced markers or an unclosed block are rejected with a line number', () => {
    for (const [text, expectedLine] of [
      ['a\n<!-- steno: learned rules -->\n- x', 2],
      ['\n\n<!-- end steno -->', 3],
      ['# a\n```sh\nfoo\n', 2],
      ['\n<!-- draft\n', 2],
      [formatTestSection('<!-- steno: learned rules -->'), 4],
      [formatTestSection('- x <!-- end steno -->'), 4],
    ]) {
      assert.throws(() => addRuleToText(text, 'y'), new RegExp(`AGENTS.md:${expectedLine}: `))
    }
  })

  test('no rule forges a marker or a heading, and removing it restores the file exactly', async () => {
    const lineArbitrary = fc.constantFrom(
      '',
      '# Title',
      'text  ',
      '```\n<!-- end steno -->\n```',
      '- item',
      '<!-- c -->',
    )
    const fileArbitrary = fc
      .tuple(
        fc.array(lineArbitrary, { maxLength: 5 }),
        fc.constantFrom('', formatTestSection('- old'), formatTestSection('1. old', 'dsh-reflect')),
        fc.constantFrom('\n', '\r\n'),
      )
      .map(([lines, rules, eol]) => [...lines, rules].join('\n').replaceAll('\n', eol))
    const ruleArbitrary = fc
      .array(
        fc.constantFrom(
          '# ',
          '## ',
          '- ',
          '> ',
          '1. ',
          '\n',
          '\n===\n',
          '```',
          '\n```\n',
          '\n  ',
          '\n- ',
          '`',
          '<!-- end steno -->',
          '<!--',
          '\u2028',
          ' ',
        ),
        { maxLength: 8 },
      )
      .chain((parts) => fc.shuffledSubarray([...parts, 'x'], { minLength: parts.length + 1 }))
      .map((parts) => parts.join(''))
    const countHtmlComments = (text) => new HtmlRenderer().render(new Parser().parse(text)).split('<!--').length
    const countHeadings = (text) => {
      let headingCount = 0
      const walker = new Parser().parse(text).walker()
      for (let event = walker.next(); event; event = walker.next())
        if (event.entering && event.node.type === 'heading') headingCount++
      return headingCount
    }
    await fc.assert(
      fc.property(fileArbitrary, ruleArbitrary, (text, input) => {
        const after = addRuleToText(text, input)
        assert.equal(parseTestRules(after).rules.at(-1).text, normalizeRuleText(input))
        assert.equal(normalizeRuleText(normalizeRuleText(input)), normalizeRuleText(input))
        assert.equal(countHeadings(after), countHeadings(addRuleToText(text, 'plain')))
        assert.equal(countHtmlComments(after), countHtmlComments(addRuleToText(text, 'plain')))
        assert.equal(removeRuleFromText(after, normalizeRuleText(input)), text)
      }),
      getPropertyTestOptions(2000),
    )
  })
})
