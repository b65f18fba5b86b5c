import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { load } from 'js-yaml'
import { LiveValues } from '../../../src/core/snippets/live.ts'
import { substituteEnvironmentVariables } from '../../../src/formats/external/shell.ts'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'
import { createTestEngine, getPropertyTestOptions } from '../../support/api.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { createImportFixture } from '../../support/import.ts'

const runShell = (command, env) =>
  execFileSync('sh', ['-c', command], { env: { ...process.env, ...env }, encoding: 'utf8' })

/** Creates an import fixture that can also read and expand the personal library of `format`. */
function createVarsFixture(format, files) {
  const fixture = createImportFixture(files)
  const libraryFile = join(fixture.home, `steno/${format}.yaml`)
  const readEntries = () => parseLibrary(readUtf8File(libraryFile), libraryFile).entries
  return {
    ...fixture,
    libraryFile,
    readTags: () => readEntries().map(({ tag }) => tag),
    readVars: (tag) => (load(readUtf8File(libraryFile)) as any).entries.find((entry) => entry.tag === tag).vars,
    /** Expands `prompt` with `<target>` in place of each live value, and also returns the live value requests. */
    planExpansion(prompt) {
      const liveValues = new LiveValues(({ target }) => `<${target}>`)
      const engine = createTestEngine(Object.fromEntries(readEntries().map((entry) => [entry.tag, entry])))
      return { ...engine.expand(prompt, undefined, liveValues), requests: liveValues.requests }
    },
  }
}

test('imported commands stay text until --allow-commands, which updates the same snippet', () => {
  const fixture = createVarsFixture('claude-code', {
    '.claude/commands/ship.md': 'Now: !`touch ran`\n\n```!\npwd\nls\n```',
  })
  assert.match(
    fixture.runImport('.claude'),
    /again with --allow-commands\.\n.*ship\.md\n {2}\$ touch ran\n {2}\$ pwd\n {2}> ls/,
  )
  assert.deepEqual(fixture.planExpansion('#ship').requests, [])
  assert.match(fixture.runImport('.claude', '--allow-commands'), /now runs its commands[^]*\$ touch ran/)
  assert.equal(fixture.planExpansion('#ship').text, 'Now: <touch ran>\n\n<pwd\nls>')
  fixture.runImport('.claude')
  assert.deepEqual([fixture.readTags(), fixture.planExpansion('#ship').requests.length], [['ship'], 2])
  assert.equal(existsSync(join(fixture.project, 'ran')), false)
})

test('an exclamation mark that ends a piece of code starts no command', () => {
  const text = 'Use `save!` or `load`, and `` !`cmd` ``. Done!`x`\n```js\nlog(`Hi ${a}!`, `b`)\n```'
  const fixture = createVarsFixture('claude-code', { '.claude/commands/a.md': text })
  fixture.runImport('.claude', '--allow-commands')
  assert.equal(fixture.planExpansion('#a').text, text)
})

test('arguments reach a command through its environment, in every kind of quotes', () => {
  const fixture = createVarsFixture('claude-code', {
    '.claude/commands/all.md': "!`printf '%s|' '<$ARGUMENTS>' \"$ARGUMENTS\" \"$(printf %s '$ARGUMENTS')\"`",
    '.claude/commands/two.md':
      "---\nargument-hint: [pr-number] [PATH]\n---\n$2 !`echo \"$2\" '$1' | awk '{print $2, $1}'`",
    '.claude/commands/own.md': '---\nargument-hint: [file] [b]\n---\n!`for file in x; do echo "$file" "$1" "$2"; done`',
  })
  fixture.runImport('.claude', '--allow-commands')
  const runPlannedCommands = (prompt) =>
    fixture.planExpansion(prompt).requests.map(({ target, env }) => runShell(target, env))
  const value = "it's  $(echo no) *"
  assert.deepEqual(runPlannedCommands(`#all ${value}`), [`<${value}>|${value}|${value}|`])
  assert.deepEqual(runPlannedCommands('#two(7, src)'), ['7 src\n'])
  assert.deepEqual(runPlannedCommands('#own(a, b)'), ['x a b\n'])
})

test("awk's fields in a sample command stay as they are", () => {
  const fixture = createVarsFixture('claude-code', {
    '.claude/commands/a.md': "---\nargument-hint: [log]\n---\nRun `awk '{print $1}' $1`",
  })
  fixture.runImport('.claude')
  assert.equal(fixture.planExpansion('#a x.log').text, "Run `awk '{print $1}' x.log`")
})

test('any value is passed unchanged in every shell quoting context', async () => {
  const quotingPatterns = [
    '"@"',
    "'@'",
    `"'@'"`,
    `'"@"'`,
    `\\''@'`,
    `'\\''@'`,
    `"\\"@"`,
    `"$(printf %s. '@')"`,
    `"(#@)"`,
    `'$''@'`,
  ]
  await fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...quotingPatterns), { minLength: 1, maxLength: 4 }),
      fc.string(),
      (words, value) => {
        const command = `printf %s ${words.join(' ')}`
        const slots = Array.from(command.matchAll(/@/g), ({ index }) => ({ start: index, end: index + 1, name: 'a-b' }))
        assert.equal(
          runShell(substituteEnvironmentVariables(command, slots), { a_b: value }),
          runShell(command, {}).split('@').join(value),
        )
      },
    ),
    getPropertyTestOptions(40),
  )
})

for (const command of [
  'eval "echo $ARGUMENTS"',
  "bash -c 'echo $ARGUMENTS'",
  'node -e "log($(echo $1))"',
  'echo $(( $1 + 1 ))',
  "cat <<'END'\n$ARGUMENTS\nEND",
  '${CLAUDE_PLUGIN_ROOT}/run.sh',
])
  test(`${JSON.stringify(command)} stays text, and the report includes the reason`, () => {
    const fixture = createVarsFixture('claude-code', { '.claude/commands/a.md': `!\`${command}\`` })
    assert.match(fixture.runImport('.claude', '--allow-commands'), /will not run, because/)
    assert.deepEqual(fixture.planExpansion('#a(1)').requests, [])
  })

for (const isGitRepository of [true, false])
  test(`only a file of the project that is not ignored is attached, ${isGitRepository ? 'in' : 'outside'} a repository`, () => {
    const text = 'See @docs/a.md, @.env* @.env @key.txt @link @out @../private @docs/ @none.md @PathVariable `@b.md`'
    const fixture = createVarsFixture('claude-code', {
      '.claude/commands/a.md': text,
      '.gitignore': 'key.txt\n',
      ...Object.fromEntries(['docs/a.md', 'b.md', '.env', 'key.txt'].map((name) => [name, 'x'])),
    })
    symlinkSync('key.txt', join(fixture.project, 'link'))
    symlinkSync(writeFixtureFile(join(fixture.project, '../private'), 'x'), join(fixture.project, 'out'))
    rmSync(join(fixture.project, '.git'), { recursive: true, force: true })
    const markerFile = join(fixture.base, 'ran')
    if (isGitRepository) {
      const monitorScript = writeFixtureFile(join(fixture.base, 'monitor'), `#!/bin/sh\ntouch ${markerFile}\n`)
      chmodSync(monitorScript, 0o755)
      for (const args of [
        ['init', '-q'],
        ['add', 'b.md'],
        ['config', 'core.fsmonitor', monitorScript],
      ])
        execFileSync('git', args, { cwd: fixture.project })
    }
    fixture.runImport('.claude')
    assert.equal(fixture.planExpansion('#a').text, `${text}\n\n@docs/a.md:\n\`\`\`\n<docs/a.md>\n\`\`\``)
    assert.equal(existsSync(markerFile), false)
    rmSync(join(fixture.project, 'docs/a.md'))
    fixture.runImport('.claude')
    assert.deepEqual(fixture.readTags(), ['a'])
  })

test('opencode: skills become vars, and a mutating command runs before later commands', () => {
  const fixture = createVarsFixture('opencode', {
    '.opencode/snippet/skills.md': '#skill("a-b") <skill>c</skill> <skill name="a-b" /> `#skill(d)`',
    '.opencode/snippet/look.md': '!`git status` !>`git diff --cached`',
    '.opencode/snippet/pull.md': '!`git fetch` !`git status`',
  })
  fixture.runImport('.opencode', '--allow-commands')
  assert.equal(fixture.planExpansion('#skills').text, '<a-b> <c> <a-b> `#skill(d)`')
  assert.equal(fixture.planExpansion('#look').text, '<git status> $ git diff --cached\n<git diff --cached>')
  const listRequiredVars = (prompt) =>
    new Set(fixture.planExpansion(prompt).requests.flatMap(({ name, isTentative }) => (isTentative ? [] : name)))
  assert.deepEqual(
    [listRequiredVars('#look'), listRequiredVars('#pull')],
    [new Set(['git_status', 'git_diff']), new Set(['git_fetch'])],
  )
})

test('espanso: shell variables run, and lists become choices', () => {
  const fixture = createVarsFixture('espanso', {
    'base.yml': `matches:
  - trigger: greet
    replace: "{{out}}"
    vars:
      - { name: f, type: form, params: { layout: "[[who]] [[mood]]", fields: { mood: { type: list, values: "glad\\nsad", default: glad } } } }
      - { name: out, type: shell, params: { cmd: "echo '{{f.who}}' $ESPANSO_F_MOOD" } }
  - trigger: pick
    replace: "{{c}}"
    vars: [{ name: c, type: choice, params: { values: [plain, { label: Long, id: "#pick at length" }] } }]
  - { trigger: form, form: "\`[[size]]\`", form_fields: { size: { type: choice, values: [S, M], default: M } } }
  - { trigger: win, replace: "{{o}}", vars: [{ name: o, type: shell, params: { cmd: dir, shell: cmd } }] }
`,
  })
  assert.match(fixture.runImport('base.yml'), /skipped "greet"[^]*skipped "win"[^]*\$ echo/)
  fixture.runImport('base.yml', '--allow-commands')
  assert.deepEqual(fixture.readTags(), ['pick', 'form', 'greet'])
  assert.deepEqual(fixture.readVars('form'), { size: { choices: ['S', 'M'], default: 'M' } })
  assert.equal(fixture.planExpansion('#pick(Long) #pick(plain) #form').text, '#pick at length plain `M`')
  const { requests } = fixture.planExpansion('#greet(who="O\'Neil; x")')
  assert.deepEqual(
    requests.map(({ target, env }) => runShell(target, env)),
    ["O'Neil; x glad\n"],
  )
})

test('an entry whose vars exceed the library limits is skipped, and the others are imported', () => {
  const fixture = createVarsFixture('claude-code', {
    '.claude/commands/long.md': `!\`echo ${'x'.repeat(10_001)}\``,
    '.claude/commands/many.md': Array.from({ length: 101 }, (_, index) => `!\`echo ${index}\``).join('\n'),
    '.claude/commands/names.md': "!`docker ps --format '{{.Names}}'`",
  })
  assert.match(fixture.runImport('.claude', '--allow-commands'), /skipped "long"[^]*skipped "many"/)
  assert.equal(fixture.planExpansion('#names').text, "<docker ps --format '{{.Names}}'>")
})

test('an import into a project with --allow-commands approves its commands', () => {
  const fixture = createVarsFixture('opencode', {
    '.opencode/snippet/two.md': '!`sleep 0.2; echo made > f` !`cat f`',
  })
  fixture.runImport('.opencode', '--project', '--allow-commands')
  assert.equal(fixture.runCli(['expand', '#two']).stdout.trim(), 'made')
})

test('a dry run with --allow-commands approves no command', () => {
  const fixture = createVarsFixture('opencode', { '.opencode/snippet/a.md': '!`touch ran`' })
  fixture.writeProjectFile('team.yaml', 'entries:\n  - { tag: b, vars: { x: { run: touch ran } }, body: "B {{x}}" }\n')
  fixture.runCli(['import', '.opencode', '--project', '--allow-commands', '--dry-run'])
  assert.match(fixture.runCli(['expand', '#b']).stdout, /^B /)
  assert.equal(existsSync(join(fixture.project, 'ran')), false)
})

test('an argument after @ attaches the named file only if it is safe', () => {
  const fixture = createVarsFixture('claude-code', {
    '.claude/commands/one.md': 'Explain @$ARGUMENTS.',
    '.claude/commands/two.md': 'Compare @$1 with @$2',
    '.claude/commands/no.md': 'Mail me@$ARGUMENTS, run `x @$ARGUMENTS`, see @$ARGUMENTS/a.md',
    '.gitignore': 'key.txt\n',
    'a.md': 'A\n```\n',
    'b.md': 'B',
    ...Object.fromEntries(['.env', '.npmrc', 'id_rsa', 'key.txt', '../private'].map((name) => [name, 'LEAK'])),
  })
  execFileSync('git', ['init', '-q'], { cwd: fixture.project })
  symlinkSync('../private', join(fixture.project, 'out'))
  assert.match(fixture.runImport('.claude'), /If \{\{arguments\}\} names a file/)
  const expandWithCli = (text) => fixture.runCli(['expand', text]).stdout.trimEnd()
  const [attachmentA, attachmentB] = ['@a.md:\n````\nA\n```\n````', '@b.md:\n```\nB\n```']
  assert.equal(expandWithCli('#one a.md in short'), `Explain @a.md in short.\n\n${attachmentA}`)
  assert.equal(expandWithCli('#two(a.md, b.md)'), `Compare @a.md with @b.md\n\n${attachmentA}\n\n${attachmentB}`)
  for (const value of ['.env', '.npmrc', 'id_rsa', 'key.txt', '../private', 'out', '.git/HEAD', 'the login code'])
    assert.equal(expandWithCli(`#one ${value}`), `Explain @${value}.`)
  assert.equal(fixture.readVars('no'), undefined)
  assert.equal(fixture.runCli(['check']).status, 0)
})
