// Snapshots of the exit code and the `--json` output of every command.
import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { runCommandLine } from '../../../src/adapters/commands/command-line.ts'
import { COMMANDS } from '../../../src/adapters/commands/index.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { localHost } from '../../../src/store/live/local-host.ts'
import { createSampleConnectorHost } from '../../support/agents/connector.ts'
import {
  addInvalidFiles,
  assertSnapshot,
  createEmptyFixture,
  createPopulatedFixture,
  type ContractFixture,
  normalizeValue,
  readSnapshot,
} from '../../support/contracts.ts'
import { readUtf8File, REPOSITORY_ROOT, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { startGitServer, createPackRepository } from '../../support/git-server.ts'
import { ATTRIBUTION_PROMPTS, findCitedLines, getTimestampDaysAgo } from '../../support/habits.ts'
import { createLibraryFromEntries } from '../../support/live-values.ts'
import { createUsageSession } from '../../support/usage.ts'

/** Runs `argv` in this process, as the CLI does. `session` and `host` mock capabilities that only dsh provides. */
async function runInProcess(fixture: ContractFixture, argv: string[], { session, ...host }: object) {
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  const context = {
    ...createUserContext('en', { live: { host: localHost }, hasTerminal: false, confirm: async () => false, ...host }),
    session,
  }
  const workspace = runtime.openWorkspace(fixture.project)
  try {
    return await runCommandLine(argv, {
      program: 'dsh-steno',
      workspace,
      context,
      stdin: async () => 'Use #focus',
    })
  } finally {
    runtime.dispose()
  }
}

/** Runs `commandLine` with `--json` and records the result. A string is split at spaces. */
type RecordCommand = (commandLine: string | string[], capabilities?: object) => Promise<void>

const snapshotNames: string[] = []

function defineScenario(
  name: string,
  setUpFixture: () => ContractFixture,
  runScenario: (recordCommand: RecordCommand, fixture: ContractFixture, t: TestContext) => Promise<void>,
) {
  snapshotNames.push(`cli-${name}`)
  test(`CLI contract: ${name}`, async (t) => {
    const fixture = setUpFixture()
    const records: unknown[] = []
    const recordCommand: RecordCommand = async (commandLine, capabilities = {}) => {
      const argv = typeof commandLine === 'string' ? commandLine.split(' ') : commandLine
      const { exitCode, result } = await runInProcess(fixture, [...argv, '--json'], capabilities)
      records.push(normalizeValue({ command: argv.join(' '), exitCode, output: JSON.parse(result) }, fixture.base))
    }
    await runScenario(recordCommand, fixture, t)
    assertSnapshot(`cli-${name}`, records)
  })
}

async function recordAll(recordCommand: RecordCommand, ...commandLines: (string | string[])[]) {
  for (const commandLine of commandLines) await recordCommand(commandLine)
}

function writeExternalFiles({ base, project }: ContractFixture) {
  const directory = join(base, '.claude/commands')
  writeFixtureFile(
    join(directory, 'issue.md'),
    '---\ndescription: Fix an issue\nmodel: opus\n---\nFix $ARGUMENTS. !`echo ready`\n',
  )
  writeFixtureFile(join(directory, 'review.md'), 'Compare $1 with @notes.txt\n')
  writeFixtureFile(join(directory, 'empty.md'), '')
  writeFixtureFile(join(project, '.cursor/commands/plan.md'), 'Plan $ARGUMENTS.\n')
  writeFixtureFile(
    join(project, 'GLOSSARY.md'),
    '# Glossary\n\n- **Chargeback**: a reversed payment\n- **Batch**: a set of payments\n',
  )
  return directory
}

defineScenario('snippets', createPopulatedFixture, async (recordCommand, fixture) => {
  fixture.trustProject()
  await recordAll(
    recordCommand,
    'list',
    'list --library team',
    'search cr',
    'search commit',
    'search jira',
    'search style --limit 2',
    'search zzzzzz',
  )
  await recordAll(
    recordCommand,
    'expand #cr --var target=main',
    'expand #review #jira #style',
    'expand #greet',
    'expand #absent',
    'expand -',
  )
  await recordCommand(['expand', '#include <stdio.h>\n#focus\nint main() {\n  return 0;\n}'])
  await recordCommand(['expand', 'Explain this:\nbody {\n  color: red;\n}\n#focus {\n  color: blue;\n}'])
  await recordAll(recordCommand, 'preview greet', 'preview commit --var ticket=7', 'preview unknown')
  await recordCommand('add hello Hi {{name}} --alias hi --description Greeting --prepend Before --append After')
  await recordAll(
    recordCommand,
    'add hello Hello',
    'add hello Hello',
    'add piped --stdin --project',
    'add style Other --alias cr',
  )
  await recordAll(recordCommand, 'remove hello', 'remove focus', 'remove unknown')
})

defineScenario('terms', createPopulatedFixture, async (recordCommand, fixture) => {
  fixture.trustProject()
  await recordAll(recordCommand, 'term list', 'term show ledger', 'term show Tenant', 'term show ledgr')
  await recordAll(
    recordCommand,
    'term add sku a stock unit --alias item',
    'term add sku a product code',
    'term add sku a product code',
  )
  await recordAll(
    recordCommand,
    'term add ledger a table --project',
    'term mute sku',
    'term unmute sku',
    'term remove sku',
    'term remove ledger',
    'term remove unknown',
  )
})

defineScenario('session', createPopulatedFixture, async (recordCommand, fixture) => {
  const commandLines = [
    'pause',
    'resume',
    'mute',
    'unmute',
    'term use billing on',
    'term use billing off',
    'term use billing follow',
    'pin',
    'pin #focus',
    'pin #release',
    'pin',
  ]
  for (const commandLine of commandLines) await recordCommand(`${commandLine} --session one`)
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  await runtime.sessions.update('one', ({ pins }) => ({
    pins: [...pins, { kind: 'rule', name: 'Be brief.', text: 'Be brief.' }],
  }))
  runtime.dispose()
  rmSync(join(fixture.home, 'steno/release.md'))
  await recordAll(
    recordCommand,
    'pin --session one',
    'unpin focus --session one',
    'unpin --session one',
    'pause',
    'allow',
  )
  await recordCommand('allow', { session: { id: 'one', owner: 'one' } })
})

defineScenario('rules', createEmptyFixture, async (recordCommand, fixture) => {
  await recordAll(
    recordCommand,
    'rule list',
    'rule add Use pnpm.',
    'rule add Use pnpm.',
    'rule add Run the linter. --local',
    'rule add Be brief. --global',
  )
  await recordAll(recordCommand, 'rule list', 'rule remove 1', 'rule remove linter', 'rule remove 99')
  const file = join(fixture.project, 'AGENTS.md')
  await recordCommand('rule add Write tests.')
  writeFixtureFile(file, readUtf8File(file).replace(/<!--[^>]*-->\s*$/, ''))
  await recordCommand('rule list')
  await recordCommand('rule edit brief Be short.')
  await recordAll(
    recordCommand,
    'rule edit short --deny-command npm',
    'rule test npm ci',
    'rule test --write a.go',
    'rule edit short --no-guards --paths *.go',
    'rule remove short',
  )
})

defineScenario('suggestions', createEmptyFixture, async (recordCommand, fixture) => {
  await recordAll(recordCommand, 'review', 'habits')
  const otherProject = join(fixture.base, 'other')
  writeFixtureFile(join(otherProject, '.git/HEAD'), 'ref: refs/heads/trunk\n')
  const topics = [
    { keyword: 'attribution', kind: 'rule', text: 'Leave attribution out of commits.', scope: 'project' },
    { keyword: 'ledger', kind: 'term', name: 'ledger', text: 'the billing table', scope: 'global' },
    {
      keyword: 'changelog',
      kind: 'snippet',
      name: 'changelog',
      text: 'Update the changelog for this change.',
      scope: 'global',
    },
    { keyword: 'tabs', kind: 'rule', text: 'Indent with tabs.', scope: 'project' },
  ]
  // The digest merges similar prompts, so no two of these share their wording.
  const promptsByKeyword = {
    attribution: ATTRIBUTION_PROMPTS,
    ledger: [
      'the ledger is our billing table',
      'query that ledger by month',
      'why does ledger grow so fast',
      'ledger rows never change',
    ],
    changelog: [
      'update the changelog for this',
      'changelog needs one more entry',
      'did you forget our changelog',
      'put both fixes into changelog',
    ],
    tabs: ['indent with tabs here', 'tabs, never spaces', 'convert that file back to tabs', 'we always prefer tabs'],
  }
  const prompts = topics.flatMap(({ keyword }) =>
    promptsByKeyword[keyword].map((text, index) => ({
      text,
      time: getTimestampDaysAgo(index + 1),
      directory: keyword === 'tabs' ? otherProject : fixture.project,
    })),
  )
  const habits = {
    listPastSessions: async () => [async () => prompts],
    getRoute: () => ({ provider: 'mock', model: 'mock' }),
    async callModel(_route, { input }) {
      return JSON.stringify({
        habits: topics.map(({ keyword, ...habit }) => ({ ...habit, lines: findCitedLines(input, keyword) })),
      })
    },
  }
  await recordCommand('habits', { habits })
  await recordCommand('habits', { habits, confirm: async () => true })
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  const text = 'Prefer small functions.'
  await runtime.suggestions.add({
    kind: 'rule',
    text,
    said: text,
    scope: 'global',
    root: fixture.project,
    session: 'one',
    toEdit: true,
  })
  runtime.dispose()
  await recordAll(
    recordCommand,
    'review',
    'review accept 1 --local',
    'review accept 2',
    'review accept 3',
    'review skip 5',
    'review accept 99',
  )
})

defineScenario('trust', createPopulatedFixture, async (recordCommand) => {
  await recordAll(
    recordCommand,
    'trust --list',
    'list --library team',
    'expand #style #status',
    'trust',
    'trust --list',
    'expand #style',
    'untrust',
    'untrust',
  )
})

defineScenario('sources', createPopulatedFixture, async (recordCommand, fixture) => {
  const directory = writeExternalFiles(fixture)
  await recordAll(
    recordCommand,
    'use',
    ['use', directory],
    'use claude --allow-commands',
    'use GLOSSARY.md --project',
    'use .cursor/commands',
  )
  writeFixtureFile(join(fixture.base, 'extra/invalid.yaml'), 'entries: [\n')
  writeFixtureFile(join(fixture.base, 'extra/valid.yaml'), createLibraryYaml({ extra: 'Extra.' }))
  await recordAll(recordCommand, ['use', join(fixture.base, 'extra')], 'trust --list', 'paths', 'search issue')
  rmSync(directory, { recursive: true })
  await recordAll(recordCommand, 'use', 'unuse claude', 'unuse unknown')
})

defineScenario('import', createPopulatedFixture, async (recordCommand, fixture) => {
  const vars = { notes: { file: '/srv/notes.txt' }, output: { run: 'echo ready' } }
  writeFixtureFile(
    join(fixture.base, 'live.yaml'),
    createLibraryFromEntries({ tag: 'live', vars, body: '{{notes}} {{output}}' }),
  )
  await recordCommand('import ../live.yaml --from steno --dry-run')
  const directory = writeExternalFiles(fixture)
  await recordAll(
    recordCommand,
    'import',
    ['import', directory, '--dry-run'],
    ['import', directory, '--allow-commands'],
    ['import', directory],
  )
  await recordCommand('add issue Edited')
  writeFixtureFile(join(directory, 'issue.md'), 'Close $ARGUMENTS.\n')
  writeFixtureFile(join(directory, 'review.md'), 'Compare $1 again.\n')
  writeFixtureFile(join(fixture.base, 'match.yml'), 'matches:\n  - trigger: ":logo"\n    image_path: logo.png\n')
  await recordAll(
    recordCommand,
    ['import', directory],
    'import GLOSSARY.md',
    'import ../match.yml --from espanso',
    'import absent',
  )
})

defineScenario('packs', createEmptyFixture, async (recordCommand, fixture, t) => {
  const serverDirectory = join(fixture.base, 'server')
  const createPackFiles = (name: string) => ({
    'pack.yaml': createLibraryFromEntries(
      { tag: name, vars: { output: { run: `echo ${name}` } }, body: '{{output}}' },
      { tag: 'shared', vars: { output: { run: `echo shared ${name}` } }, body: `${name} {{output}}` },
    ),
    'glossary/general.md': `## ${name}\n\n- definition: a term\n\n## shared\n\n- definition: ${name}\n`,
    'rules.md': `- Use ${name}.\n`,
  })
  const pack = createPackRepository(serverDirectory, 'prompts', createPackFiles('first'))
  const { url } = await startGitServer(t, serverDirectory)
  await recordAll(
    recordCommand,
    'sync',
    `use ${url}/prompts.git --project`,
    'use',
    'sync',
    'sync --rules',
    'trust --list',
  )
  pack.commit(createPackFiles('second'))
  await recordCommand('sync --update')
  const rulesFile = join(fixture.project, 'AGENTS.md')
  writeFixtureFile(rulesFile, readUtf8File(rulesFile).replace(/<!-- end[^>]*-->/, ''))
  await recordCommand('sync --rules')
  rmSync(rulesFile)
  rmSync(join(fixture.project, '.dsh/steno/packs.lock.json'))
  await recordCommand('sync')
  rmSync(join(fixture.home, 'steno'), { recursive: true })
  await recordAll(recordCommand, 'use', 'trust', 'sync', 'untrust', 'use', 'unuse prompts --project')
  fixture.writePersonalFile('settings.json', JSON.stringify({ use: [`${url}/absent.git`] }))
  await recordCommand('sync')
})

defineScenario('history', createEmptyFixture, async (recordCommand) => {
  await recordAll(
    recordCommand,
    'undo --list',
    'undo',
    'add one First',
    'term add sku a stock unit',
    'undo',
    'undo --list',
    'redo',
    'undo 1',
    'redo 1',
    'undo x',
  )
})

defineScenario('init', createEmptyFixture, async (recordCommand, fixture) => {
  await recordAll(recordCommand, 'check', 'init', 'init', 'check', 'init --lang zh --dir elsewhere')
  fixture.writePersonalFile('core.yaml', readUtf8File(join(REPOSITORY_ROOT, 'test/cases/starters/8b8c410.en.yaml')))
  await recordCommand('init')
})

defineScenario('diagnostics', createPopulatedFixture, async (recordCommand, fixture) => {
  await recordAll(recordCommand, 'check --strict', 'check .dsh/steno')
  addInvalidFiles(fixture)
  await recordAll(recordCommand, 'check', 'expand #ping')
  await recordCommand('paths', {
    listFeatures: () => [{ name: 'tools', present: false, expected: true, cause: 'Not registered' }],
  })
  fixture.writePersonalFile('settings.json', '{ "maxDepth": "deep" }')
  await recordAll(recordCommand, 'list --library team', 'paths')
})

defineScenario('agents', createEmptyFixture, async (recordCommand, { base }) => {
  for (const commandLine of ['connect', 'connect sample', 'connect', 'disconnect sample', 'connect unknown'])
    await recordCommand(commandLine, createSampleConnectorHost(base))
})

defineScenario('rule-imports', createEmptyFixture, async (recordCommand, { project }) => {
  writeFixtureFile(join(project, 'CLAUDE.md'), '# Notes\n')
  await recordAll(recordCommand, 'rule add Use pnpm', 'check', 'check --fix')
})

defineScenario('stats', createPopulatedFixture, async (recordCommand, { home, project }) => {
  delete process.env.DSH_AGENTS_HOME
  await recordCommand('stats --unused')
  writeFixtureFile(join(project, 'AGENTS.md'), '- Use pnpm <!-- steno: deny-command npm -->\n')
  writeFixtureFile(join(home, 'steno/rules/sql.md'), '---\npaths: ["*.sql"]\n---\nUse upper case.\n')
  const session = createUsageSession({ home, project })
  await session.sendPrompt('#cr(the ledger) in db/schema.sql')
  await session.checkCommand('npm install')
  session.runtime.dispose()
  await recordCommand('stats')
})

defineScenario('errors', createEmptyFixture, async (recordCommand) => {
  await recordAll(
    recordCommand,
    'lst',
    'add',
    'list extra',
    'list --unknown',
    'list --library unknown',
    'search a --limit x',
    'expand a --var x',
  )
  await recordAll(recordCommand, 'rule add Text --local --global', 'rule add the db password is now Hunter2!x')
})

test('the bundled CLI prints the same JSON and exit code as the in-process runner', async () => {
  const fixture = createPopulatedFixture()
  for (const argv of [['list'], ['expand', '#greet'], ['remove', 'unknown'], ['lst']]) {
    const { exitCode, result } = await runInProcess(fixture, [...argv, '--json'], {})
    const { status, stdout } = fixture.runCli([...argv, '--json'])
    assert.deepEqual({ status, stdout }, { status: exitCode, stdout: `${result}\n` })
  }
})

test('every command has a snapshot of a successful run', () => {
  const commandNames = Object.keys(COMMANDS)
  const coveredNames = snapshotNames
    .flatMap((name) => readSnapshot(name))
    .filter(({ exitCode }) => exitCode === 0)
    .map(({ command }) => command.split(' '))
    .map(([firstWord, secondWord]) =>
      commandNames.includes(`${firstWord} ${secondWord}`) ? `${firstWord} ${secondWord}` : firstWord,
    )
  assert.deepEqual(
    commandNames.filter((name) => !coveredNames.includes(name)),
    [],
  )
})
