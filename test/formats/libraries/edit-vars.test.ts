import assert from 'node:assert/strict'
import { test } from 'node:test'
import { upsertSnippet } from '../../../src/formats/libraries/edit.ts'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'
import { formatSingleEntryLibrary, toWindowsText } from '../helpers.ts'

const CONTAINERS = [
  ['x.yaml', (vars) => formatSingleEntryLibrary(`${vars}\nbody: B`)],
  ['x.yaml', (vars) => toWindowsText(formatSingleEntryLibrary(`body: B\n${vars}`).trimEnd())],
  ['a.md', (vars) => `---\n${vars}\n---\nB\n`],
] as const
const BLOCK =
  'vars: # all\n  # about a\n  a: # first\n    Description: D\n    # why\n    default: one # now\n\n  # about b\n  b: { run: ls, timeout: 1m } # second'
const [BLOCK_A, BLOCK_B] = BLOCK.replace('vars: # all\n', '').split('\n\n')
const formatChoices = (choices) => `vars:\n  c:\n    choices:${choices.replaceAll('\n', '\n      ')}`

// The vars of the second text are saved to the first, which must then equal the second.
for (const [name, before, after] of [
  ['a default', BLOCK, BLOCK.replace('one', 'two')],
  ['a default of several lines', BLOCK, BLOCK.replace('one # now', '| # now\n      x\n      y')],
  ['a value in a flow mapping', BLOCK, BLOCK.replace('ls', 'pwd')],
  ['an added key', BLOCK, BLOCK.replace('# now', '# now\n    optional: true').replace('1m', '1m, description: E')],
  ['a removed key', BLOCK, BLOCK.replace('    Description: D\n', '').replace(', timeout: 1m', '')],
  ['a changed kind', BLOCK, BLOCK.replace('run: ls', 'diff: staged')],
  ['an added var', BLOCK, `${BLOCK}\n  c: { file: x }`],
  ['a removed var', BLOCK, `vars: # all\n\n${BLOCK_B}`],
  ['a renamed and changed var', BLOCK, BLOCK.replace('a: #', '名: #').replace('one', 'two')],
  ['reordered and changed vars', BLOCK, `vars: # all\n${BLOCK_B.replace('ls', 'pwd')}\n\n${BLOCK_A}`],
  ['a flag that is false', 'vars:\n  a:\n    optional: no # c', 'vars:\n  a:\n    optional: true # c'],
  ['a var without keys', 'vars:\n  a: # c\n  b:', 'vars:\n  a: # c\n    default: x\n  b:'],
  ['a full-width colon', 'vars：\n  a:\n    default：旧 # c', 'vars：\n  a:\n    default： 新 # c'],
  ['flow vars', 'vars: {a: {default: x}, b: {}} # c', 'vars: {b: {}, a: {default: z}} # c'],
  ['JSON', 'vars: {"a": {"default": "x"}}', 'vars: {"a": {"default": "x", "description": "D"}}'],
  ['a renamed choice', formatChoices('\n- a # 1\n- b # 2'), formatChoices('\n- a # 1\n- c # 2\n- d')],
  ['reordered choices', formatChoices('\n# 0\n- a # 1\n- b'), formatChoices('\n- b\n# 0\n- a # 1')],
  ['a text for a choice', formatChoices('\n- a # 1\n- b # 2'), formatChoices('\n- a # 1\n- b: B # 2')],
  ['the text of a choice', formatChoices('\na: A # 1\nb: # 2'), formatChoices('\na: Z # 1\nb: # 2')],
  ['choices without texts', formatChoices('\na: A # 1\nb: B # 2'), formatChoices('\n- a # 1\n- b # 2')],
  ['flow choices', formatChoices(' [ a,b ] # c'), formatChoices(' [ a,c,b ] # c')],
  ['one flow choice per line', formatChoices(' [\na, # 1\nb # 2\n]'), formatChoices(' [\nb, # 2\na # 1\n]')],
  ['choices in one text', formatChoices(' 甲、乙 # c'), formatChoices(' 甲、乙、丙 # c')],
  [
    'a key beside a merge key',
    'vars:\n  a: &x { run: ls }\n  b:\n    <<: *x # c\n    timeout: 5',
    'vars:\n  a: &x { run: ls }\n  b:\n    <<: *x # c\n    timeout: 6',
  ],
])
  test(`saving vars changes only ${name}`, () => {
    for (const [file, embedVars] of CONTAINERS) {
      const parse = (text) => parseLibrary(text, file)
      const { vars } = parse(embedVars(after)).entries[0]
      assert.equal(upsertSnippet(parse(embedVars(before)), { tag: 'a', vars }, parse), embedVars(after))
    }
  })

test('a change to a var that another var refers to is rejected with the reason', () => {
  const parse = (text) => parseLibrary(text, 'x.yaml')
  const library = parse(formatSingleEntryLibrary('body: B\nvars:\n  a: &x { run: ls }\n  b: *x'))
  const vars = library.entries[0].vars.with(0, { name: 'a', run: 'pwd' })
  assert.throws(() => upsertSnippet(library, { tag: 'a', vars }, parse), /"&x" is used on line 6/)
})
