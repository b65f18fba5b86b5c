import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { createGuard } from '../../../src/core/rules/guard.ts'
import { validateGuard } from '../../../src/formats/guards/pattern.ts'
import { readGuardComments, setGuardComments } from '../../../src/formats/rules/guard-comments.ts'
import { attachRuleComments, splitRuleComments } from '../../../src/formats/rules/rule-comments.ts'
import { GuardMatcher } from '../../../src/store/guards/matcher.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../../support/fixture.ts'

const isStopped = (pattern: string, command: string) =>
  new GuardMatcher([createGuard('deny-command', pattern)]).findForCommand(command) !== undefined

test('every labelled violation is stopped, and no look-alike', () => {
  const cases = readUtf8File(join(REPOSITORY_ROOT, 'test/cases/guards.jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  assert.equal(cases.length, 400)
  assert.deepEqual(
    cases.filter(({ pattern, command, violation }) => isStopped(pattern, command) !== violation),
    [],
  )
})

for (const [pattern, command, expected] of [
  ['npm install|yarn add', 'yarn add zod', true],
  ['npm install | yarn add', 'npm install', true],
  ['npm install|yarn add', 'yarn test', false],
  ['docker rmi|rm', 'rm a', false],
  ['npm install｜i', 'npm i', true],
  ['rm -rf', 'rm -f -r a', true],
  ['rm -rf', 'rm -r a', false],
  ['terraform apply', 'terraform -chdir=infra apply', true],
  ['helm uninstall', 'helm -n prod uninstall web', true],
  ['helm uninstall', 'helm get uninstall', false],
  ['docker compose down', 'docker compose -f a.yml down', true],
  ['git push * main', 'git push -u origin main', true],
  ['git push', 'git push --help', false],
  ['git push', 'bash <<EOF\ngit push\nEOF', true],
  ['git push', 'cat <<EOF\n$(git push)\nEOF', true],
  ['git push', "cat <<'EOF'\n$(git push)\nEOF", false],
  ['sudo', 'sudo ls', true],
  ['* --no-verify', 'git push --no-verify', true],
  ['./deploy.sh', 'scripts/deploy.sh prod', true],
] as const)
  test(`"${pattern}" ${expected ? 'stops' : 'allows'} ${JSON.stringify(command)}`, () => {
    assert.equal(isStopped(pattern, command), expected)
  })

test('a command is stopped inside any wrappers, and its quoted form is data', () => {
  const quote = (text: string) => `'${text.replaceAll("'", String.raw`'\''`)}'`
  const prefixes = fc.array(fc.constantFrom('sudo -u me ', 'env A=1 ', 'timeout 5 ', 'xargs -n 1 '), { maxLength: 3 })
  const contexts = fc.array(
    fc.constantFrom(
      (inner: string) => `cd a && ${inner}`,
      (inner: string) => `( ${inner} ) | tail`,
      (inner: string) => `x=$( ${inner} )`,
      (inner: string) => `bash -lc ${quote(inner)}`,
      (inner: string) => `if true; then ${inner}; fi`,
    ),
    { maxLength: 4 },
  )
  fc.assert(
    fc.property(prefixes, contexts, (words, wrappers) => {
      const command = wrappers.reduce((inner, wrap) => wrap(inner), `${words.join('')}git -C a push`)
      assert.deepEqual([isStopped('git push', command), isStopped('git push', `echo ${quote(command)}`)], [true, false])
    }),
    getPropertyTestOptions(300),
  )
})

test('malformed shell code never throws', () => {
  const tokens = fc.constantFrom(
    ...'git push $( ) ` " \' <<E E \n bash -c eval { } ${ (( ; | \\ if env'.split(' '),
    ' ',
  )
  fc.assert(
    fc.property(fc.array(tokens, { maxLength: 30 }), (parts) => {
      assert.equal(isStopped('npm install', parts.join(' ')), false)
    }),
    getPropertyTestOptions(300),
  )
})

test('a guard that denies has priority over one that asks', () => {
  const guards = [createGuard('ask-command', 'git push'), createGuard('deny-command', 'git push -f')]
  const matcher = new GuardMatcher(guards)
  assert.deepEqual(
    [matcher.findForCommand('git push; git push -f'), matcher.findForCommand('git push')],
    guards.toReversed(),
  )
})

for (const [pattern, path, expected] of [
  ['src/generated/**', 'src/generated/a/.b.ts', true],
  ['src/generated', 'src/generated/a.ts', true],
  ['src/generated', 'src/generated.ts', false],
  ['src\\generated\\', 'src/generated/a.ts', true],
  ['*.lock|.env', 'app/.env', true],
  ['./dist/**', 'app/dist/a.js', false],
  ['src/*', 'src/a/b.ts', false],
  ['app/(auth)/**', 'app/(auth)/page.tsx', true],
  ['**/*.{go,rs}|!vendor/**', 'vendor/a.go', false],
  ['**/*.{go,rs}|!vendor/**', 'a.rs', true],
] as const)
  test(`the write pattern "${pattern}" ${expected ? 'stops' : 'allows'} ${path}`, () => {
    assert.equal(new GuardMatcher([createGuard('deny-write', pattern)]).findForWrite(path) !== undefined, expected)
  })

test('shell code, a regular expression and a comment terminator are invalid patterns', () => {
  for (const pattern of ['', 'a && b', '^npm', 'git push .* -f', 'a -->', '--force', 'a||b'])
    assert.ok(validateGuard(createGuard('deny-command', pattern)), pattern)
  for (const pattern of ['a -->', '*.{a,b', '*a*a*a*a*a'])
    assert.ok(validateGuard(createGuard('deny-write', pattern)), pattern)
})

test('a valid guard reads back from its comment, and other comments stay', () => {
  const patterns = fc.string({ unit: fc.constantFrom(...Array.from('ab -|*/.>"\'：文$')), maxLength: 12 })
  fc.assert(
    fc.property(fc.constantFrom('deny-command', 'ask-write'), patterns, (kind, pattern) => {
      const guard = createGuard(kind, pattern)
      if (validateGuard(guard)) return
      const original = { inline: ' <!-- mine -->', trailing: '' }
      const { text, comments } = splitRuleComments(attachRuleComments('Rule', setGuardComments(original, [guard])))
      assert.deepEqual([text, readGuardComments(comments)], ['Rule', { guards: [guard], errors: [] }])
      assert.deepEqual(setGuardComments(comments, []), original)
    }),
    getPropertyTestOptions(300),
  )
})

test('a hand-written guard may use other quotes, case and colons', () => {
  const inline = ' <!--Steno： Deny_Command “git push” --> <!-- steno: ask-write dist/** --> <!-- steno: block x -->'
  const { guards, errors } = readGuardComments({ inline, trailing: '' })
  assert.deepEqual(guards, [createGuard('deny-command', 'git push'), createGuard('ask-write', 'dist/**')])
  assert.deepEqual(
    errors.map(({ code }) => code),
    ['pattern.bad-kind'],
  )
})
