// Stored names appear here only in fixtures and string literals, so that a rename in src cannot update them too.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { RPC_OPERATIONS } from '../../../src/adapters/rpc/index.ts'
import { EN } from '../../../src/i18n/en/index.ts'
import { type Language, createMessage } from '../../../src/i18n/message.ts'
import { PAGE_TRANSLATORS } from '../../../src/i18n/page/index.ts'
import { renderMessagesDeep } from '../../../src/i18n/render.ts'
import { redoChange, undoChange } from '../../../src/operations/history/undo.ts'
import { resolveLiveValues } from '../../../src/operations/live/resolve.ts'
import { runOperation } from '../../../src/operations/operation.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { localHost } from '../../../src/store/live/local-host.ts'
import {
  readUtf8File,
  REPOSITORY_ROOT,
  createFixture,
  createLibraryYaml,
  writeFixtureFile,
} from '../../support/fixture.ts'
import { createRepository } from '../../support/repository.ts'

const readCase = (name: string) => readUtf8File(join(REPOSITORY_ROOT, 'test/cases', name))
const snapshot: {
  session: string
  untrustedSession: string
  files: Record<string, string>
  undoSteps: Record<string, string | null>[]
} = JSON.parse(readCase('upgrade-format-2.json'))
const STORED_MESSAGES: Record<string, Record<string, unknown>> = JSON.parse(readCase('stored-messages.json'))
const LANGUAGES = ['en', 'zh'] as const
const STATE_DIRECTORY = 'home/steno/state'

/** How format 2 derives a file name from an absolute path. It does not call src, so a changed hash fails the tests. */
const PATH_HASHES = {
  copy: (path: string) => createHash('sha256').update(path, 'utf16le').digest('base64url'),
  lock: (path: string) => createHash('sha256').update(path).digest('hex').slice(0, 20),
}

/** Writes `files` to a new root directory, with their placeholders replaced. */
function createInstallation(files = snapshot.files) {
  const fixture = createFixture()
  const { base, home, project } = fixture
  process.env.HOME = process.env.USERPROFILE = base
  for (const [path, text] of Object.entries(files)) {
    const name = path.replace(/<(copy|lock):(.*)>/, (_, kind, source) => PATH_HASHES[kind](join(base, source)))
    writeFixtureFile(
      join(base, name),
      text.replaceAll('<base>', path.endsWith('.json') ? JSON.stringify(base).slice(1, -1) : base),
    )
  }
  const runtime = new StenoRuntime({ home, readSettings: true })
  function runCli(commandLine: string, cwd = project) {
    // git may use no protocol, so a pack can resolve only from its stored checkout.
    const { status, stdout, stderr } = fixture.runCli(commandLine.split(' '), {
      cwd,
      env: { GIT_ALLOW_PROTOCOL: 'none' },
    })
    assert.equal(status, 0, stdout + stderr)
    return stdout
  }
  /** Returns the result of a page operation as the page receives it. */
  async function callPage(name: string, options: { language?: Language; id?: string; cwd?: string } = {}) {
    const { language = 'en', id = snapshot.session, cwd = project } = options
    const context = { ...createUserContext(language), session: { id, owner: id }, listLineage: async () => [id] }
    const result = await runOperation(RPC_OPERATIONS[name], runtime.openWorkspace(cwd), {}, context)
    return JSON.parse(JSON.stringify(renderMessagesDeep(result, language)))
  }
  const readState = (path: string) => JSON.parse(readUtf8File(join(base, STATE_DIRECTORY, path)))
  return { ...fixture, runtime, runCli, callPage, readState }
}

/** Returns the sorted paths of the keys in `value`. The keys of `dictionaries` are data, and become `*`. */
function listKeyPaths(value: unknown, dictionaries: string[] = [], prefix = ''): string[] {
  if (typeof value !== 'object' || value === null) return [prefix]
  const paths = Object.entries(value).flatMap(([key, item]) => {
    if (Array.isArray(value)) return listKeyPaths(item, dictionaries, prefix)
    if (key === 'params') return `${prefix}.params`
    return listKeyPaths(item, dictionaries, prefix ? `${prefix}.${dictionaries.includes(prefix) ? '*' : key}` : key)
  })
  return [...new Set(paths.length > 0 ? paths : [prefix])].toSorted()
}

/** `expected` has key paths separated by white space, where `a.{b,c}` stands for `a.b a.c`. */
function assertKeyPaths(value: unknown, expected: string, dictionaries?: string[]) {
  const paths = expected.split(/\s+/).flatMap((pattern) => {
    const [prefix, names = ''] = pattern.split(/[{}]/)
    return names.split(',').map((name) => prefix + name)
  })
  assert.deepEqual(listKeyPaths(value, dictionaries), paths.toSorted())
}

test('format 2: every snippet is listed, including those of the sources and the pack', () => {
  const listing = createInstallation().runCli('list')
  for (const tag of 'review plan ok fails hangs floods gone teach status ship issue hi packrun'.split(' '))
    assert.match(listing, new RegExp(`#${tag}\\b`))
})

test('format 2: every term is listed, including those of the source and the pack', () => {
  const listing = createInstallation().runCli('term list')
  for (const term of ['灰度', 'SLA', 'tenant', 'canary']) assert.ok(listing.includes(term), listing)
})

test('format 2: the learned rules are listed', () => {
  assert.match(createInstallation().runCli('rule list'), /1\. Use pnpm\n[^]*2\. Answer briefly/)
})

test('format 2: the settings and the detection counts apply', async () => {
  const { config, counts, diagnostics } = await createInstallation().callPage('getOptions')
  assert.deepEqual([config.menu, counts, diagnostics], [false, { calls: 1, suggestions: 2 }, []])
})

test('format 2: the pack and a source resolve offline', () => {
  assert.equal(
    createInstallation().runCli('expand #hi #r #issue(7)'),
    'From the pack Review this closely. Fix issue 7.\n',
  )
})

test("format 2: sync recognises the pack's checkout, lock and rules, and writes nothing", () => {
  const { runCli, project, base } = createInstallation()
  assert.match(runCli('sync'), /^team is ready, at \w+\.\n$/)
  assert.equal(readUtf8File(join(project, 'AGENTS.md')), snapshot.files['project/AGENTS.md'])
  assert.equal(readdirSync(join(base, STATE_DIRECTORY, 'packs/locks')).length, 1)
})

test('format 2: the approved commands and file resolve without a new approval', () => {
  assert.equal(createInstallation().runCli('expand #status #packrun'), 'approved Notes. pack-ran\n')
})

test('format 2: a command that changed after its approval does not run', () => {
  const { runCli, writeProjectFile } = createInstallation()
  writeProjectFile('core.yaml', snapshot.files['project/.dsh/steno/core.yaml'].replace('echo approved', 'echo changed'))
  assert.match(runCli('expand #status'), /not been allowed/)
})

test('format 2: trust in a project and in a source each keeps its scope', () => {
  const { runtime, base, project } = createInstallation()
  assert.ok(runtime.trust.getProjectTrust(project).isTrusted)
  const trust = runtime.trust.getProjectTrust(join(base, 'third'))
  const isSourceTrusted = (source) => trust.isSourceTrusted({ directory: join(base, 'third/.dsh/steno'), source })
  assert.deepEqual([isSourceTrusted('prompts'), isSourceTrusted('other'), trust.isTrusted], [true, false, false])
})

test('format 2: a directory that a save trusted keeps its entries, sources and variables, and gains none', () => {
  const { runCli, base } = createInstallation({
    ...snapshot.files,
    'home/steno/mine.yaml': createLibraryYaml({ 'team-ship': 'MINE', listed: 'MINE', pulled: 'MINE' }),
    'home/steno/glossary/mine.md': '## canary\n- definition: MINE\n',
    'other/.dsh/steno/team/ship.md': 'ship {{target}}',
    'other/.dsh/steno/glossary/team.md': '## canary\n- definition: OURS\n',
    'other/.dsh/steno/settings.json': '{ "use": ["prompts"], "variables": { "target": "eu" } }',
    'other/prompts/listed.md': 'LISTED',
  })
  const cwd = join(base, 'other')
  writeFixtureFile(join(cwd, '.dsh/steno/pulled.md'), 'THEIRS')
  assert.equal(runCli('expand #team-ship #listed #pulled', cwd), 'ship eu LISTED MINE\n')
  assert.match(runCli('term show canary', cwd), /OURS/)
})

test('format 2: an approval hash is listed with its text, and covers no source that is added later', () => {
  const { runCli, base } = createInstallation()
  assert.match(runCli('trust --list'), /\n {2}\w{8} {2}run: echo approved {2}\(from \.dsh\/steno\)/)
  const laterSnippet = 'entries: [{ tag: later, body: "{{x}}", vars: { x: { run: echo approved } } }]'
  writeFixtureFile(join(base, 'later/a.yaml'), laterSnippet)
  runCli('use ../later')
  assert.match(runCli('expand #later'), /not been allowed/)
})

for (const language of LANGUAGES)
  test(`format 2: each history entry renders in ${language}, with its time and state`, async () => {
    const { callPage, base, readState } = createInstallation()
    const rows = new Map<number, any>()
    for (const name of ['project', 'other', 'third'])
      for (const row of await callPage('listRecentChanges', { language, cwd: join(base, name) }))
        rows.set(row.number, row)
    assert.equal(rows.size, 19)
    for (const [number, row] of rows) {
      const stored = readState(`history/${String(number).padStart(12, '0')}.json`)
      assert.deepEqual(
        [row.id, row.time, row.undone],
        [`${number}.${stored['step']}`, new Date(stored['time']).toISOString(), number === 19],
      )
      const { key, ...params } = stored['summary']['params']
      for (const value of Object.values<string>(params)) assert.ok(row.summary.includes(value))
      if (key) assert.ok(row.summary.includes(PAGE_TRANSLATORS[language](key as 'menu')))
      assert.doesNotMatch(row.summary, /undefined|did\./)
      if (language === 'zh') assert.match(row.summary, /\p{sc=Han}/u)
    }
  })

test('format 2: each change is undone to the bytes that its own release restored, and redone', async () => {
  const { runtime, base, project } = createInstallation()
  const readFiles = (paths: string[]) =>
    Object.fromEntries(
      paths.map((path) => [path, existsSync(join(base, path)) ? readUtf8File(join(base, path)) : null]),
    )
  const redoSteps: typeof snapshot.undoSteps = []
  for (const expected of snapshot.undoSteps) {
    redoSteps.unshift(readFiles(Object.keys(expected)))
    await runOperation(undoChange, runtime.openWorkspace(project), {}, createUserContext('en'))
    assert.deepEqual(readFiles(Object.keys(expected)), expected)
  }
  for (const expected of redoSteps) {
    await runOperation(redoChange, runtime.openWorkspace(project), {}, createUserContext('en'))
    assert.deepEqual(readFiles(Object.keys(expected)), expected)
  }
})

test('format 2: an undo removes the directory that its change created', () => {
  const { runCli, base } = createInstallation()
  runCli('undo 15', join(base, 'other'))
  assert.equal(existsSync(join(base, 'other/.dsh')), false)
})

test('format 2: the undone change is redone', () => {
  const { runCli, home } = createInstallation()
  runCli('redo')
  const expected = `${snapshot.files['home/steno/core.yaml']}  - tag: draft\n    body: Draft.\n`
  assert.equal(readUtf8File(join(home, 'steno/core.yaml')), expected)
})

test('format 2: an undo after a manual edit merges with the stored snapshot', () => {
  const { runCli, project } = createInstallation()
  const file = join(project, 'AGENTS.md')
  writeFixtureFile(file, `Manual edit.\n${readUtf8File(file)}`)
  runCli('undo 18')
  runCli('undo 17')
  assert.equal(readUtf8File(file), 'Manual edit.\n# Shop\n\nRun the tests first.\n')
})

test('format 2: the suggestions are listed with their numbers', () => {
  assert.match(
    createInstallation().runCli('review'),
    /^1\. .*#open-pr.*5 days\)\n3\. .*\(global\): Keep commits small\n4\. .*SKU.*variant\n/,
  )
})

for (const [kind, number, file, expected] of [
  ['snippet', 1, 'steno/core.yaml', /tag: open-pr\n.*Test it, then open a PR/],
  ['rule', 3, 'AGENTS.md', /- Answer briefly\n- Keep commits small\n/],
  ['term', 4, 'steno/glossary/general.md', /## SKU\n.*one product variant/],
] as const)
  test(`format 2: a suggested ${kind} is accepted`, () => {
    const { runCli, home } = createInstallation()
    runCli(`review accept ${number}`)
    assert.match(readUtf8File(join(home, file)), expected)
    assert.doesNotMatch(runCli('review'), new RegExp(`^${number}\\. `, 'm'))
  })

test('format 2: a skipped rule or term is not suggested again', async () => {
  const { runtime, project } = createInstallation()
  const origin = { scope: 'project', root: project, session: 'new', said: 'other' } as const
  assert.equal(await runtime.suggestions.add({ ...origin, kind: 'rule', text: 'Use yarn' }), undefined)
  assert.equal(await runtime.suggestions.add({ ...origin, kind: 'term', term: 'dashboard', text: 'a page' }), undefined)
})

test('format 2: the session count of a term continues', async () => {
  const { suggestions } = createInstallation().runtime
  assert.deepEqual(
    [
      await suggestions.recordTermOccurrence('GMV', snapshot.session),
      await suggestions.recordTermOccurrence('GMV', 'new'),
    ],
    [1, 2],
  )
})

for (const [kind, source, argument, target, oldText] of [
  ['snippet', '.codex/prompts/plan.md', '../.codex/prompts', 'home/steno/codex.yaml', ' first.'],
  ['term', 'terms.csv', '../terms.csv', 'home/steno/glossary/terms.md', ' promise'],
])
  test(`format 2: a repeated import updates the ${kind} that it wrote`, () => {
    const { runCli, base } = createInstallation()
    writeFixtureFile(join(base, source), snapshot.files[source].replace(oldText, ' changed'))
    runCli(`import ${argument}`)
    assert.equal(readUtf8File(join(base, target)), snapshot.files[target].replace(oldText, ' changed'))
  })

test("format 2: a session's switches and pins apply", async () => {
  const { callPage, runCli } = createInstallation()
  const { paused, glossary } = await callPage('getSessionState')
  assert.deepEqual(
    [paused, glossary.muted, glossary.tasks[0].id, glossary.tasks[0].mode],
    [true, true, 'billing', 'on'],
  )
  assert.equal(runCli(`pin --session ${snapshot.session}`), '1. #teach monads\n2. Stay in src\n')
})

test('format 2: a session is not notified of an untrusted project twice', async () => {
  const { callPage, base } = createInstallation()
  const isNoticeDue = async (id: string) =>
    (await callPage('getSessionState', { id, cwd: join(base, 'third') })).untrusted
  assert.deepEqual([await isNoticeDue(snapshot.untrustedSession), await isNoticeDue('new')], [false, true])
})

test('format 2: the recent tags are kept', () => {
  assert.deepEqual(createInstallation().runtime.sessions.listRecentTags().slice(0, 3), ['review', 'local', 'ok'])
})

for (const language of LANGUAGES)
  test(`format 2: the sent message records reach the page in ${language} with every stored field`, async () => {
    const { callPage, readState, project } = createInstallation()
    for (const id of [snapshot.session, snapshot.untrustedSession]) {
      const rows = await callPage('listSentMessages', { language, id })
      const omitRule = (row: object) => Object.entries(row).filter(([key]) => key !== 'rule')
      const stored = renderMessagesDeep(readState(`sessions/${id}.json`)['sent'], language)
      assert.deepEqual(rows.map(omitRule).map(Object.fromEntries), stored.map(omitRule).map(Object.fromEntries))
      assert.doesNotMatch(JSON.stringify(rows), /undefined|"(?:live|trust|rule-text|outcome)\./)
    }
    const rules = (await callPage('listSentMessages', { language })).flatMap(({ rule }) => rule ?? [])
    assert.equal(rules.map(({ outcome }) => outcome).join(' '), 'saved known pinned skipped unanswered refused')
    assert.ok(rules[0].text.includes(join(project, 'AGENTS.md')))
    assert.match(rules[4].text, /Write tests first/)
    assert.match(rules[5].text, /1000/)
  })

test('format 2: rewriting a session record keeps every field, and adds only intents', () => {
  const { runCli, readState } = createInstallation()
  for (const id of [snapshot.session, snapshot.untrustedSession]) {
    const stored = readState(`sessions/${id}.json`)
    runCli(`${stored['muted'] ? 'unmute' : 'mute'} --session ${id}`)
    assert.deepEqual(readState(`sessions/${id}.json`), { ...stored, muted: !stored['muted'], intents: [] })
  }
})

test('the keys of a history record and of a snapshot are unchanged', () => {
  const { runCli, readState, project } = createInstallation({})
  runCli('add first First --project')
  runCli('add second Second --project')
  assertKeyPaths(
    readState('history/000000000001.json'),
    `{version,number,step,cwd,time,undone} summary.{code,params}
    changes.{file,kind,before,after,madeFolder} changes.delta.{from,to,old}`,
  )
  const fileSnapshot = readState(`history/copies/${PATH_HASHES.copy(join(project, '.dsh/steno/core.yaml'))}.json`)
  assertKeyPaths(fileSnapshot, '{hash,text} older.hash older.delta.{from,to,old}')
})

/** The fixture without its state files, and with settings that list no source. */
const USER_FILES = Object.fromEntries(
  Object.entries(snapshot.files).filter(([path]) => !/\/state\/|settings\.json|packs\.lock|codex\.yaml/.test(path)),
)

test('the keys of the trust and approval records are unchanged', () => {
  const { runCli, readState, base } = createInstallation(USER_FILES)
  runCli('trust')
  runCli('use prompts --project', join(base, 'third'))
  runCli('add saved text --project', join(base, 'third'))
  // `instance` is absent if the file system has no creation time.
  const readKeys = (name: string) =>
    JSON.parse(JSON.stringify(readState(name)), (key, value) => (key === 'instance' ? undefined : value))
  assertKeyPaths(
    readKeys('trust/projects.json'),
    'version projects.{root,folder,source} savedEntries.{root,fingerprints} suspended lastChange.{root,isTrusted,step}',
  )
  assertKeyPaths(
    readKeys('trust/allowed.json'),
    'version projects approvals.{root,hash,sourceIds} approvals.display.{kind,text}',
  )
})

test('the keys of the import record are unchanged', () => {
  const { runCli, readState } = createInstallation(USER_FILES)
  runCli('import ../.codex/prompts')
  assertKeyPaths(readState('imports/imports.json'), 'version libraries.*.{tag,tool,source,key,hashes}', ['libraries'])
})

test('the keys of the starter migration record are unchanged', () => {
  const { runCli, readState, writePersonalFile } = createInstallation({})
  const library = writePersonalFile('core.yaml', readCase('starters/6e9814c.en.yaml'))
  runCli('expand #focus')
  assert.deepEqual(Object.keys(readState('migrations/starters.json')['libraries']), [library])
  assertKeyPaths(readState('migrations/starters.json'), 'version libraries.*', ['libraries'])
})

test('the keys of the suggestion and detection records are unchanged', async () => {
  const { runtime, readState, project } = createInstallation({})
  const origin = { scope: 'project', root: project, session: 'new' } as const
  await runtime.suggestions.add({ ...origin, kind: 'rule', text: 'Use tabs', said: 'first', toEdit: true })
  await runtime.suggestions.add({ ...origin, kind: 'snippet', tag: 'ship', text: 'Ship it', said: 'second', days: 4 })
  await runtime.suggestions.add({ ...origin, kind: 'term', term: 'SKU', text: 'a variant', said: 'third' })
  await runtime.suggestions.recordTermOccurrence('GMV', 'new')
  await runtime.detectionCounts.recordCall(1)
  assertKeyPaths(
    readState('suggestions/suggestions.json'),
    `{version,skipped,lastNumber,skippedNumber,lastSkipped} counted.{id,sessions}
    waiting.{id,number,kind,text,term,tag,scope,root,session,said,toEdit,days}`,
  )
  assertKeyPaths(readState('usage/detection.json'), '{version,calls,suggestions}')
})

test('the keys of a session record and of the recent tags are unchanged', async () => {
  const { runtime, runCli, readState, project, writePersonalFile } = createInstallation(USER_FILES)
  createRepository(project).stageFiles({ 'staged.txt': 'Staged.\n' })
  writePersonalFile(
    'diff.yaml',
    JSON.stringify({ entries: [{ tag: 'diff', body: '{{x}}', vars: { x: { diff: 'staged' } } }] }),
  )
  for (const commandLine of ['pin teach monads', 'term use billing on']) runCli(`${commandLine} --session new`)
  const workspace = runtime.openWorkspace(project)
  const { liveResults: liveValues } = await resolveLiveValues(workspace, { host: localHost }, (values) =>
    workspace.engine.expand('#ok #floods #gone #diff', undefined, values),
  )
  const notice = createMessage('trust.used', { used: ['#ship'] })
  const rule = { outcome: 'saved', text: '', detail: 'AGENTS.md', notSecret: true } as const
  await runtime.sessions.recordSentMessage('new', {
    id: 'first',
    tags: ['ok'],
    terms: [],
    rule,
    trust: notice,
    notices: [notice],
    fetched: liveValues,
  })
  await runtime.sessions.saveIntent('new', { id: 'first', paused: true })
  await runtime.sessions.saveIntent('new', {
    id: 'second',
    decisions: workspace.engine.decideTags('#ok #ok #ok', 'pxl'),
  })
  await runtime.sessions.update('new', () => ({ toldUntrusted: project, typedGoalHash: 'hash' }))
  const record = readState('sessions/new.json')
  assertKeyPaths(
    record,
    `{version,paused,muted,toldUntrusted,typedGoalHash,toldPins} tasks.* pins.{kind,name,text}
    intents.{id,paused} intents.decisions.{names,marks,contexts}
    sent.{id,tags,terms} sent.rule.{outcome,text,detail,notSecret} sent.trust.{code,params} sent.notices.{code,params}
    sent.fetched.{kind,what,label,ms,chars,exitCode} sent.fetched.summary.{code,params}
    sent.fetched.note.{code,params} sent.fetched.notes.{code,params}`,
    ['tasks'],
  )
  assert.equal(record['intents'][1]['decisions']['marks'], 'pxl')
  assertKeyPaths(readState('usage/recent.json'), '{version,tags}')
})

test('every history summary code is in stored-messages.json', () => {
  // These two only name an undo or a redo in a permission request. The record keeps its first summary.
  const unstoredCodes = ['did.undo', 'did.redo']
  const unlistedCodes = Object.keys(EN).filter((code) => code.startsWith('did.') && !(code in STORED_MESSAGES))
  assert.deepEqual(unlistedCodes, unstoredCodes)
})

/** Stores `messages` in history records or in a session record, and returns the texts that the page receives. */
async function renderStoredMessages(messages: object[], store: 'history' | 'session', language: Language) {
  if (store === 'session') {
    const sent = messages.map((stored, index) => ({ id: String(index), tags: [], terms: [], notices: [stored] }))
    const { callPage } = createInstallation({ [`${STATE_DIRECTORY}/sessions/new.json`]: JSON.stringify({ sent }) })
    return (await callPage('listSentMessages', { language, id: 'new' })).map(({ notices }) => notices[0])
  }
  const template = JSON.parse(snapshot.files[`${STATE_DIRECTORY}/history/000000000001.json`])
  const files = messages.map((summary, index) => [
    `${STATE_DIRECTORY}/history/${String(index + 1).padStart(12, '0')}.json`,
    JSON.stringify({ ...template, number: index + 1, step: index + 1, summary }),
  ])
  const rows = await createInstallation(Object.fromEntries(files)).callPage('listRecentChanges', { language })
  return rows.map(({ summary }) => summary).toReversed()
}

for (const language of LANGUAGES)
  for (const store of ['history', 'session'] as const)
    test(`each message of a ${store} record renders in ${language} with all its parameters`, async () => {
      const messages = Object.entries(STORED_MESSAGES)
        .filter(([code]) => code.startsWith('did.') === (store === 'history'))
        .map(([code, params]) => ({ code, params }))
      const texts = await renderStoredMessages(messages, store, language)
      for (const [index, { code, params }] of messages.entries()) {
        const [text, assertionMessage] = [texts[index], `${code} renders as: ${texts[index]}`]
        assert.notEqual(text, code, assertionMessage)
        assert.doesNotMatch(text, /undefined|NaN|\[object/, assertionMessage)
        for (const value of Object.values(params)) assert.ok(text.includes(String(value)), assertionMessage)
      }
    })

test('a stored diagnostic renders with its file, line and message', async () => {
  const diagnosticJson =
    '{"severity":"error","file":"AGENTS.md","line":3,"message":{"code":"did.other","params":{"text":"Cause"}}}'
  const stored = { code: 'problem', params: { problem: JSON.parse(diagnosticJson) } }
  assert.deepEqual(await renderStoredMessages([stored], 'session', 'en'), ['AGENTS.md:3: Cause'])
})
