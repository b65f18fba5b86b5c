import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { Parser } from 'commonmark'
import * as fc from 'fast-check'
import { CodeRegions } from '../../../src/core/markdown/code-regions.ts'
import { createTestEngine, getPropertyTestOptions } from '../../support/api.ts'

describe('#in is inside code and stays literal, and #out expands', () => {
  for (const input of [
    '#out\n```js\n#in\n```\n#out',
    '~~~\n#in\n```\n#in\n~~~~\n#out',
    '````\n```\n#in\n```\n#in\n````\n#out',
    '``` #in\n```',
    '```\n    ```\n#in\n```\n#out',
    '1. step\n   ```\n   #in\n\n   #in\n   ```\n2. #out',
    '- > ```\n  > #in\n  > ```\n#out',
    '```\r\n#in\r\n\r\n```\r\n#out',
    '```\r#in\r\r```\r#out',
    '`a\n\n#out`',
    '- `a\n- #out`',
    '\\`#out `#in`',
    '`#in\\` #out `',
    '    #out',
    'Like this:\n    ```\n    #in\n\n    #in\n    ```\n#out',
    '<details>\n```\n#in\n\n```\n</details>',
    '```\n#in ``` #out',
    'a ``` #in\n```\n#out',
    '```\n`#in` #out',
    '````\n```\n#in\n```\n#out',
    '> ```\n> #in\n\n#out\n```',
  ]) {
    test(JSON.stringify(input), () => {
      assert.equal(createTestEngine({ in: 'IN', out: 'OUT' }).expand(input).text, input.replaceAll('#out', 'OUT'))
    })
  }
})

/** Returns the reference parser's code in `text`, or `undefined` where Steno intentionally differs. */
function extractReferenceCode(text) {
  let code = ''
  const lines = text.split('\n')
  const walker = new Parser().parse(text).walker()
  for (let step = walker.next(); step; step = walker.next()) {
    const { type, literal, info, sourcepos } = step.node
    if (type === 'code') code += literal
    // Steno treats an indented fence inside a paragraph as a fence.
    if (
      /paragraph|heading/.test(type) &&
      lines.slice(sourcepos[0][0], sourcepos[1][0]).some((line) => /^[ \t>]*(```|~~~)/.test(line))
    )
      return undefined
    if (type !== 'code_block') continue
    const isClosed = sourcepos[1][0] - sourcepos[0][0] === literal.split('\n').length
    if (info === null || !isClosed) return undefined
    code += info + literal
  }
  return code
}

test('code regions match the CommonMark reference parser', async () => {
  const prefixArbitrary = fc.constantFrom(
    '',
    '',
    '',
    '',
    ' ',
    '  ',
    '   ',
    '\t',
    '> ',
    '>',
    '- ',
    '* ',
    '1. ',
    '2) ',
    '> - ',
    '- > ',
    '  - ',
    '  > ',
    '-\t',
    '>\t',
  )
  const wordsArbitrary = fc
    .array(fc.constantFrom('§', '§', ' ', '`', '`', '``', 'x```', '\\'), { maxLength: 6 })
    .map((parts) => parts.join(''))
  const contentArbitrary = fc.oneof(
    { arbitrary: wordsArbitrary, weight: 3 },
    fc.constantFrom('', '', '---', '===', '# `§', '```', '~~~', '````'),
  )
  const lineArbitrary = fc.tuple(prefixArbitrary, contentArbitrary).map((parts) => parts.join(''))
  const fenceArbitrary = fc
    .tuple(
      prefixArbitrary,
      fc.constantFrom('```', '~~~', '````'),
      fc.constantFrom('', ' §'),
      fc.array(contentArbitrary, { maxLength: 3 }),
    )
    .map(([linePrefix, delimiter, info, contentLines]) =>
      [
        linePrefix + delimiter + info,
        ...[...contentLines, delimiter].map((lineText) => linePrefix.replace(/[^>\t]/g, ' ') + lineText),
      ].join('\n'),
    )
  const documentArbitrary = fc.array(
    fc.oneof({ arbitrary: lineArbitrary, weight: 4 }, fenceArbitrary, fc.constant('')),
    { maxLength: 10 },
  )

  let comparisonCount = 0
  await fc.assert(
    fc.property(documentArbitrary, fc.nat(), fc.boolean(), (lines, queryMask, usesCrlf) => {
      let wordCount = 0
      const text = lines.join('\n').replace(/§/g, () => `w${wordCount++}w`)
      const code = extractReferenceCode(text)
      if (code === undefined) return
      const input = usesCrlf ? text.replaceAll('\n', '\r\n') : text
      const regions = new CodeRegions(input)
      // Querying a subset of the words exercises the skipping in `BlockReader`.
      for (const [index, word] of [...input.matchAll(/w\d+w/g)].entries()) {
        if (!((queryMask >> (index % 30)) & 1)) continue
        assert.equal(
          regions.containsOffset(word.index),
          code.includes(word[0]),
          `${word[0]} in ${JSON.stringify(input)}`,
        )
        comparisonCount++
      }
    }),
    getPropertyTestOptions(20_000),
  )
  assert.ok(comparisonCount > 2000)
})
