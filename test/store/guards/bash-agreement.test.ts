import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { createGuard } from '../../../src/core/rules/guard.ts'
import { quoteShellArgument } from '../../../src/formats/shell-quoting.ts'
import { GuardMatcher } from '../../../src/store/guards/matcher.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { createTempDirectory, writeFixtureFile } from '../../support/fixture.ts'

const quote = (text: string) => quoteShellArgument(text, 'posix')
/** Returns a here-document delimiter that `script` does not contain. */
const createDelimiter = (script: string) => `END${script.length}`

const commandArbitrary = fc
  .tuple(
    fc.constantFrom('', '', 'A=1 ', 'env -u B A="x y" ', 'timeout -k 1 9 ', 'nice -n 1 ', 'command ', '2>&1 ', '! '),
    fc.constantFrom('mock-tool', './mock-tool', '"mock-tool"', '\\mock-tool', "mock'-'tool", 'echo mock-tool'),
    fc.constantFrom(' ', '\t', ' \\\n  ', ' --level=1 ', ' >/dev/null '),
    fc.constantFrom('push', "'push'", 'pu"s"h', 'p\\ush', "$'push'", 'pu\\\nsh', 'pushed', '"push x"', 'show push'),
    fc.constantFrom('', ' x', ' "$A"', ' </dev/null', ' "a;b"', ' 中文'),
  )
  .map((parts) => parts.join(''))

/** Each context runs its script unconditionally, or never. */
const contextArbitrary = fc.constantFrom<(script: string) => string>(
  (script) => `true && ${script}`,
  (script) => `# it's a comment\n${script}`,
  (script) => `echo '#' a#b; ${script}`,
  (script) => `( ${script}\n) | cat`,
  (script) => `{ ${script}\n} &\nwait`,
  (script) => `x=$( ${script}\n)`,
  (script) => `x=(a "$( ${script}\n)")`,
  (script) => `echo "a $( ${script}\n) b"`,
  (script) => `echo \`${script.replace(/[\\`$]/g, '\\$&')}\n\``,
  (script) => `echo "\${UNSET:-$( ${script}\n)}"`,
  (script) => `echo $(( 1 + 0$( { ${script}\n} >/dev/null) ))`,
  (script) => `[[ -n $( ${script}\n) ]]`,
  (script) => `cat <( ${script}\n)`,
  (script) => `cat <<< "$( ${script}\n)"`,
  (script) => `if ${script}\nthen :; fi`,
  (script) => `for x in a; do ${script}\ndone`,
  (script) => `for x in $( ${script}\n); do :; done`,
  (script) => `while :; do ${script}\nbreak; done`,
  (script) => `case a in b) ;; a|c) ${script}\n;; esac`,
  (script) => `run_step() { ${script}\n}; run_step`,
  (script) => `eval ${quote(script)}`,
  (script) => `bash -o pipefail -c ${quote(script)}`,
  (script) => `bash -c "${script.replace(/[\\`$"]/g, '\\$&')}"`,
  (script) => `echo a | xargs -n 1 bash -c ${quote(script)}`,
  (script) => `find . -maxdepth 0 -exec bash -c ${quote(script)} \\;`,
  (script) => `bash <<< ${quote(script)}`,
  (script) => `bash <<'${createDelimiter(script)}'\n${script}\n${createDelimiter(script)}`,
  (script) => `cat <<'${createDelimiter(script)}'\n${script}\n${createDelimiter(script)}`,
  (script) => `echo ${quote(script)}`,
  (script) => `true # ${script.replaceAll('\n', ' ')}`,
)

test('a script is stopped exactly if Bash would run the guarded command', async () => {
  const directory = createTempDirectory()
  const mockSource = '#!/bin/sh\n[ "$1" = --level=1 ] && shift\n[ "$1" = push ] && echo ran >&3\nexit 0\n'
  chmodSync(writeFixtureFile(join(directory, 'mock-tool'), mockSource), 0o755)
  const matcher = new GuardMatcher([createGuard('deny-command', 'mock-tool push')])
  await fc.assert(
    fc.property(commandArbitrary, fc.array(contextArbitrary, { maxLength: 3 }), (command, contexts) => {
      const script = contexts.reduce((inner, wrap) => wrap(inner), command)
      const { output } = spawnSync('bash', ['--norc', '-c', script], {
        cwd: directory,
        env: { PATH: [directory, process.env.PATH].join(delimiter) },
        stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
        encoding: 'utf8',
      })
      assert.equal(matcher.findForCommand(script) !== undefined, output[3] !== '', script)
    }),
    getPropertyTestOptions(100),
  )
})
