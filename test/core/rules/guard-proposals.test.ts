import assert from 'node:assert/strict'
import { test } from 'node:test'
import { proposeGuards } from '../../../src/core/rules/guard-proposals.ts'
import { formatGuardKind } from '../../../src/core/rules/guard.ts'
import { GuardMatcher } from '../../../src/store/guards/matcher.ts'

const NPM = 'deny-command npm install|i|ci|add'
const FORCE_PUSH = 'deny-command git push --force|-f|--force-with-lease'
const RECURSIVE_REMOVAL = 'rm -r|-R|--recursive -f|--force'
const NO_VERIFY = ['deny-command git commit --no-verify|-n', 'deny-command git push --no-verify']

for (const [rule, ...expected] of [
  ['Use pnpm, not npm', NPM],
  ['Always use pnpm', NPM],
  ['Prefer pnpm over yarn', 'deny-command yarn'],
  ['Never use npm, yarn or bun; use pnpm', NPM, 'deny-command yarn', 'deny-command bun install|i|add'],
  ["Don't use pip, use uv", 'deny-command pip|pip3 install'],
  ['本项目使用 pnpm，不使用 npm', NPM],
  ['别用npm，用pnpm', NPM],
  ['Never force-push', FORCE_PUSH],
  ['禁止强推', FORCE_PUSH],
  ['Never force-push; use --force-with-lease', 'deny-command git push --force|-f'],
  ['Never use `--no-verify`', ...NO_VERIFY],
  ['提交时不要跳过 pre-commit 钩子', ...NO_VERIFY],
  ['Push only when I ask', 'ask-command git push'],
  ["Don't commit or push unless I tell you to", 'ask-command git commit', 'ask-command git push'],
  ['我没说提交就不要提交', 'ask-command git commit'],
  ['Never edit `src/generated/`, run scripts/gen.sh', 'deny-write src/generated/**'],
  ['dist/ is generated; never edit it', 'deny-write dist/**'],
  ['generated 目录是自动生成的，任何时候都不要手改', 'deny-write generated/**'],
  ['Never edit the vendor directory', 'deny-write vendor/**'],
  ['不要修改 pnpm-lock.yaml', 'deny-write pnpm-lock.yaml'],
  ["Don't touch .env without asking", 'ask-write .env'],
  ["Don't run npm install without asking", 'ask-command npm install|i|ci|add'],
  ['Use pnpm install, not npm install', NPM],
  ['Prefer pnpm over npm install', NPM],
  ['Use uv pip install instead of pip install', 'deny-command pip|pip3 install'],
  ['no rm -rf', `deny-command ${RECURSIVE_REMOVAL}`],
  ['Never run `rm -fr`; use trash.', `deny-command ${RECURSIVE_REMOVAL}`],
  ['禁止执行rm -rf命令', `deny-command ${RECURSIVE_REMOVAL}`],
  ["Don't use rm -rf without asking", `ask-command ${RECURSIVE_REMOVAL}`],
  ['执行 rm -rf 之前先问我', `ask-command ${RECURSIVE_REMOVAL}`],
  ['Ask before running git reset --hard', 'ask-command git reset --hard'],
  ['No git reset --hard or git clean -fd', 'deny-command git reset --hard', 'deny-command git clean -f|--force'],
  ['Never rm -rf /'],
  ['Never rm -rf outside the project'],
  ['No rm -rf, except in /tmp'],
  ['Use rm -rf'],
  ['Use npm ci, not npm install'],
  ['用 npm ci，不要用 npm install'],
  ['Never use npm install without --save-exact'],
  ['Never run npm install -g'],
  ['禁止 pip install 加 --user'],
  ['Write commit messages in English'],
  ['Use npm'],
  ['Run the tests before you push'],
  ['Never run npm publish'],
  ['Edit src/config.ts for new options'],
  ['特别注意 npm 的版本'],
])
  test(`the proposals for "${rule}"`, () => {
    assert.deepEqual(
      proposeGuards(rule).map((guard) => `${formatGuardKind(guard)} ${guard.pattern}`),
      expected,
    )
  })

test('the guard for "no rm -rf" stops each spelling of it, and no other removal', () => {
  const matcher = new GuardMatcher(proposeGuards('no rm -rf'))
  const expected = ['rm -rf a', 'sudo rm -fR a', 'rm -r a -f', 'rm --force --recursive a']
  const commands = [...expected, 'rm a', 'rm -f a', 'rm -r a', 'git rm -rf a']
  assert.deepEqual(
    commands.filter((command) => matcher.findForCommand(command)),
    expected,
  )
})
