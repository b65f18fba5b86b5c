import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { describeToolCall } from '../../../src/adapters/dsh/tool-calls.ts'
import { createGuard } from '../../../src/core/rules/guard.ts'
import { GuardSet } from '../../../src/operations/rules/guard-set.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { createFixture, writeFixtureFile } from '../../support/fixture.ts'

function createGuardedProject() {
  const { project, runCli } = createFixture()
  for (const name of ['src/gen/a.ts', 'src/b.ts', 'yarn.lock', 'node_modules/x/yarn.lock', 'tmp/yarn.lock.txt'])
    writeFixtureFile(join(project, name), 'a\n')
  symlinkSync('src/gen', join(project, 'alias'))
  const guards = [createGuard('deny-write', 'src/gen/**|*.lock'), createGuard('deny-command', 'npm install')].map(
    (guard) => ({ ...guard, rule: 'Rule', file: 'AGENTS.md', line: 1 }),
  )
  const guardSet = new GuardSet(project, guards, [])
  const isStopped = (command, tool = 'bash', workdir?) =>
    guardSet.findGuard(describeToolCall(tool, { command, workdir }, project)!) !== undefined
  return { project, runCli, isStopped }
}

const CASES = {
  bash: {
    violations: [
      'echo x > src/gen/a.ts',
      'echo x 2>>yarn.lock',
      'make &> "src/gen/new file.ts"',
      "cat > src/gen/a.ts <<'EOF'\nx\nEOF",
      '{ echo a; echo b; } >| yarn.lock',
      '> yarn.lock',
      'echo x | sudo tee -a out src/gen/a.ts',
      "sed -i 's/a/b/' src/gen/a.ts",
      "sed -i '' -e 's/a/b/' yarn.lock",
      "sed -Ei.safe 's/a/b/' src/*/a.ts",
      "perl -0pi -e 's/a/b/' yarn.lock",
      'cp src/b.ts src/gen',
      'cp -t src/gen src/b.ts',
      'cp /elsewhere/yarn.lock .',
      'mv yarn.{lock,old}',
      'mv src lib',
      'rm -rf src',
      'rm -f -- *.lock',
      'rm alias/a.ts',
      'touch alias/new.ts',
      'git -C src rm gen/a.ts',
      'git mv src/b.ts src/gen/b.ts',
      'dd if=/dev/zero of=yarn.lock',
      'curl -sSLo src/gen/a.ts example.invalid',
      'patch -p1 src/gen/a.ts fix.diff',
      'rsync -a tmp/ src/gen/',
      "find src/gen -type f -exec sed -i 's/a/b/' {} +",
      "find . -name '*.lock' -delete",
      'find src -type f -delete',
      'perl -pi fix.pl yarn.lock',
      'cd src && cd gen; echo x > a.ts',
      'cd src/gen && (cd .. && ls) && touch a.ts',
      'pushd tmp; popd; cd tmp; cd -; touch src/gen/a.ts',
      'cd src && bash -lc "touch gen/a.ts"',
      'env -C src touch gen/a.ts',
      'out=src/gen; echo x > "$out/$name.ts"',
      'for f in src/b.ts src/gen/*.ts; do sed -i s/a/b/ "$f"; done',
      'echo x > "$PWD/yarn.lock"',
      'pwsh -Command "Set-Content yarn.lock x"',
    ],
    lookAlikes: [
      'cat src/gen/a.ts > out.ts',
      'sort < yarn.lock 2>&1 >/dev/null',
      'cd src/gen && ls >&2',
      'echo "x > src/gen/a.ts" \\> yarn.lock',
      "cat > notes.md <<'EOF'\nrm yarn.lock\necho > src/gen/a.ts\nEOF",
      'git commit -m "rm yarn.lock" # > yarn.lock',
      '[[ a > yarn.lock ]]',
      "sed -n '1,5p' src/gen/a.ts",
      "sed -i 's/a/b/;/x/d;s/c/yarn.lock' src/b.ts",
      'sed -i -f src/gen/a.ts src/b.ts',
      "perl -Mstrict -ne 'print' yarn.lock",
      'cp src/gen/a.ts src/gen/a.ts.d /elsewhere',
      'cp -r src/b.ts tmp',
      'perl tools/report.pl -i yarn.lock',
      'rsync -a /elsewhere/gen/ src',
      'find tmp -type f -delete',
      'find . -type l -delete',
      'cp yarn.lock yarn.lock.bak',
      'ln -s src/gen link',
      'rm alias',
      'rm -rf node_modules tmp/*',
      'touch -r yarn.lock stamp',
      'git rm --cached yarn.lock',
      'git diff src/gen/a.ts',
      'rsync -a tmp/ host:yarn.lock',
      'cd src/gen && wget -qO- example.invalid | tee >(wc -l)',
      "find src/gen -name '*.ts' -exec cp {} tmp ';'",
      "find . -name '*.pyc' -delete",
      "find . ! -name '*.lock' -name '*.tmp' -delete",
      '(cd src/gen && ls); touch a.ts',
      'cd src/gen | cat; x=$(cd src/gen; pwd); touch a.ts',
      'cd src/gen > out.log',
      'cd tmp && touch src/gen/a.ts',
      'cd "$(mktemp -d)" && touch yarn.lock',
      'd=$(mktemp -d); touch "$d/yarn.lock" "$TMPDIR/yarn.lock"',
      'for f in src/gen/*.ts; do wc -l "$f" >> counts; done',
    ],
  },
  pwsh: {
    violations: [
      'cd app; npm install',
      'npm test && npm.cmd install 2>&1 | Out-Null',
      'if ($ok) { npm install }',
      '$out = npm install',
      "& 'C:\\Program Files\\nodejs\\npm.cmd' install",
      'Write-Host "C:\\dir\\"; npm `\r\n  install',
      "'x' > src\\gen\\a.ts",
      "Set-Location -Path src; (Get-Content b.ts) -replace 'a','b' | Set-Content -Encoding utf8 gen\\a.ts",
      "@'\nit's\n'@ | Out-File -Append -FilePath yarn.lock",
      'Remove-Item -Recurse -Force tmp, src\\gen',
      'cp -Path src\\b.ts -Destination src\\gen',
    ],
    lookAlikes: [
      'git commit -m "a; npm install"',
      "Write-Output 'it''s; npm install' \"`\"; npm install\"",
      'npm test # ; npm install',
      '<# a\nnpm install #>',
      "@'\nnpm install\n'@ | Set-Content notes.md",
      'Set-Content notes.md yarn.lock',
      'Set-Content -Value yarn.lock -Path notes.md',
      'Get-Content src\\gen\\a.ts 2>$null',
      'Copy-Item src\\gen\\a.ts tmp',
      'Remove-Item yarn.lock -WhatIf',
    ],
  },
}

for (const [tool, { violations, lookAlikes }] of Object.entries(CASES))
  describe(tool, () => {
    test('a command that breaks a guard is stopped', () => {
      const { isStopped } = createGuardedProject()
      assert.deepEqual(
        violations.filter((command) => !isStopped(command, tool)),
        [],
      )
    })

    test('a look-alike passes', () => {
      const { isStopped } = createGuardedProject()
      assert.deepEqual(
        lookAlikes.filter((command) => isStopped(command, tool)),
        [],
      )
    })

    test('malformed code never throws', async () => {
      const { isStopped } = createGuardedProject()
      const tokens = fc.constantFrom(...`rm cp cd sed -i > { , } ( ) [ * $a a= " ' \` @' <# ; | \\ \n`.split(' '), ' ')
      const property = fc.property(fc.array(tokens, { maxLength: 30 }), (parts) => {
        assert.equal(typeof isStopped(parts.join(' '), tool), 'boolean')
      })
      await fc.assert(property, getPropertyTestOptions(300))
    })
  })

test("a command's paths are relative to its workdir", () => {
  const { isStopped } = createGuardedProject()
  assert.deepEqual(
    [isStopped('touch a.ts', 'bash', 'src/gen'), isStopped('touch src/gen/a.ts', 'bash', 'tmp')],
    [true, false],
  )
})

test('a global guard ignores devices, and follows an assignment to HOME', () => {
  const { project } = createFixture()
  const findGuard = (pattern, command) => {
    const guards = [{ ...createGuard('deny-write', pattern), rule: 'Rule', file: 'AGENTS.md', line: 1 }]
    return new GuardSet(project, guards, guards).findGuard(describeToolCall('bash', { command }, project)!)
  }
  assert.equal(findGuard('**|!src/**', 'ls 2>/dev/null | tee /dev/stderr'), undefined)
  assert.equal(findGuard('~/.npmrc', 'export HOME=$(mktemp -d); echo x > "$HOME/.npmrc"'), undefined)
  assert.ok(findGuard('~/.npmrc', '(echo x > "$HOME/.npmrc")'))
})

test('rule test checks the files that a command writes', () => {
  const { project, runCli } = createGuardedProject()
  writeFixtureFile(join(project, 'AGENTS.md'), '- Keep out <!-- steno: deny-write "*.lock" -->\n')
  assert.equal(runCli(['rule', 'test', 'echo x > yarn.lock']).status, 1)
})

test(
  'a guard stops a command exactly if Bash writes the guarded file',
  { skip: process.platform === 'win32' },
  async () => {
    const { project, isStopped } = createGuardedProject()
    const statements = fc.constantFrom(
      ...['$PWD', project, `${project}/src`, `${project}/src/gen`].flatMap((directory) => [
        `cd ${directory}`,
        `(cd ${directory})`,
        `cd ${directory} | cat`,
        `{ cd ${directory}; }`,
        `x=$(cd ${directory})`,
      ]),
    )
    let fileCount = 0
    const property = fc.property(fc.array(statements, { maxLength: 4 }), (prefixes) => {
      const name = `out${fileCount++}`
      const command = [...prefixes, `echo x > ${name}`].join('; ')
      const expected = isStopped(command)
      spawnSync('bash', ['-c', command], { cwd: project })
      assert.equal(existsSync(join(project, 'src/gen', name)), expected)
    })
    await fc.assert(property, getPropertyTestOptions(40))
  },
)
