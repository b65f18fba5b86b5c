import assert from 'node:assert/strict'
import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'
import { computeStarterFingerprint, isUneditedStarter } from '../../../src/store/libraries/starters.ts'
import { enterFixture, expandWithHook } from '../../support/api.ts'
import {
  readUtf8File,
  REPOSITORY_ROOT,
  createFixture,
  writeFixtureFile,
  createLibraryYaml,
} from '../../support/fixture.ts'

function expandWithCli(fixture, text, options?) {
  const { stdout, stderr } = fixture.runCli(['expand', text], options)
  assert.notEqual(stdout, '', stderr)
  return stdout.trimEnd()
}

const writeClaudeCommand = (fixture, name, text) => writeFixtureFile(join(fixture.base, '.claude/commands', name), text)

function runCliSuccessfully(fixture, ...args) {
  const result = fixture.runCli(args)
  assert.equal(result.status, 0, result.stderr)
  return result
}

test('a source directory is read in place, and an edit applies to the next prompt', async () => {
  const fixture = enterFixture()
  const file = writeClaudeCommand(
    fixture,
    'issue.md',
    '---\ndescription: Fix an issue\n---\nFix issue $ARGUMENTS, keep {{this}} and #fff.\n',
  )
  const { stdout } = runCliSuccessfully(fixture, 'use', '~/.claude/commands')
  assert.match(stdout, /Now using claude: 1 snippet\./)
  assert.deepEqual(JSON.parse(readUtf8File(join(fixture.home, 'steno/settings.json'))), { use: ['~/.claude/commands'] })
  const plugin = await fixture.createPlugin({ use: ['~/.claude/commands'] })
  assert.equal(await expandWithHook(plugin, '#issue 42'), 'Fix issue 42, keep {{this}} and #fff.')
  writeFixtureFile(file, 'Close $ARGUMENTS.')
  writeClaudeCommand(fixture, 'qa/new.md', 'New.')
  assert.equal(await expandWithHook(plugin, '#issue(42) #qa-new'), 'Close 42. New.')
  rmSync(file)
  assert.equal(await expandWithHook(plugin, '#issue'), '#issue')
  assert.match(runCliSuccessfully(fixture, 'unuse', 'claude').stdout, /no longer used/)
  assert.equal(expandWithCli(fixture, '#qa-new'), '#qa-new')
  runCliSuccessfully(fixture, 'undo')
  assert.equal(expandWithCli(fixture, '#qa-new'), 'New.')
})

test('adding a source twice lists it once, and a second source with the same name is renamed', () => {
  const fixture = createFixture()
  writeClaudeCommand(fixture, 'a.md', 'A')
  writeFixtureFile(join(fixture.project, '.claude/commands/b.md'), 'B')
  assert.match(runCliSuccessfully(fixture, 'use').stdout, /use \S+\.claude\/commands --project {2}\(1 snippet\)/)
  runCliSuccessfully(fixture, 'use', '~/.claude/commands')
  assert.match(runCliSuccessfully(fixture, 'use', `${fixture.base}/.claude/commands/`).stdout, /claude is in use/)
  runCliSuccessfully(fixture, 'use', '.claude/commands', '--project')
  const { used, usable } = JSON.parse(runCliSuccessfully(fixture, 'use', '--json').stdout)
  assert.deepEqual(
    used.map(({ name, state }) => `${name} ${state}`),
    ['project-claude ready', 'claude ready'],
  )
  assert.deepEqual(usable, [])
})

test("a nested file's tag has a directory prefix, and its base name is an alias only if unused", () => {
  const fixture = createFixture()
  for (const name of ['qa/start', 'dev/start', 'dev/stop', 'dev/plan', 'plan'])
    writeClaudeCommand(fixture, `${name}.md`, `<${name}>`)
  runCliSuccessfully(fixture, 'use', '~/.claude/commands')
  assert.equal(
    expandWithCli(fixture, '#qa-start, #dev-start, #start, #stop, #plan'),
    '<qa/start>, <dev/start>, #start, <dev/stop>, <plan>',
  )
})

test('priority is project files, project sources, personal files, then personal sources', () => {
  const fixture = createFixture()
  fixture.trustProject()
  fixture.writeProjectFile('core.yaml', createLibraryYaml({ a: 'project' }))
  fixture.writeProjectFile('settings.json', '{ "use": ["prompts"] }')
  writeFixtureFile(join(fixture.project, 'prompts/x.yaml'), createLibraryYaml({ a: 'its source', b: 'its source' }))
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: 'user', b: 'user', c: 'user' }))
  fixture.writePersonalFile('settings.json', '{ "use": ["~/团队"] }')
  writeFixtureFile(
    join(fixture.base, '团队/x.yaml'),
    createLibraryYaml({ a: 'theirs', b: 'theirs', c: 'theirs', d: 'theirs' }),
  )
  assert.equal(expandWithCli(fixture, '#a, #b, #c, #d'), 'project, its source, user, theirs')
  assert.equal(
    expandWithCli(fixture, '#prompts:a, #core:a, 请#团队：c吧, #a:b, #nobody:a'),
    'its source, user, 请theirs吧, project:b, #nobody:a',
  )
})

test('a snippet can include the one that it shadows', () => {
  const fixture = createFixture()
  fixture.writePersonalFile('review.md', '#team:review Be brief.')
  writeFixtureFile(join(fixture.base, 'team/review.md'), 'Review it.')
  runCliSuccessfully(fixture, 'use', '../team')
  assert.equal(expandWithCli(fixture, '#review'), 'Review it. Be brief.')
})

test('sources still load when `libraries` is set, and a git URL in it suggests the use command', () => {
  const fixture = createFixture()
  writeFixtureFile(join(fixture.base, 'team/a.md'), 'A')
  writeFixtureFile(join(fixture.base, 'notes/b.md'), 'B')
  fixture.writePersonalFile(
    'settings.json',
    JSON.stringify({ libraries: ['~/notes', 'https://example.com/t.git'], use: ['~/team'] }),
  )
  const { stdout, stderr } = fixture.runCli(['expand', '#a, #b'])
  assert.equal(stdout, 'A, #b\n')
  assert.match(stderr, /run "dsh-steno use <URL>"/)
})

test('a source overrides a starter until the starter is edited', () => {
  const fixture = createFixture()
  runCliSuccessfully(fixture, 'init', '--lang', 'en')
  writeClaudeCommand(fixture, 'review.md', 'My review.')
  runCliSuccessfully(fixture, 'use', '~/.claude/commands')
  assert.equal(expandWithCli(fixture, '#review'), 'My review.')
  const coreLibrary = join(fixture.home, 'steno/core.yaml')
  writeFixtureFile(
    coreLibrary,
    readUtf8File(coreLibrary).replace('Look for wrong behaviour first', 'Look for typos first'),
  )
  assert.match(expandWithCli(fixture, '#review'), /Look for typos first/)
})

test('the files that init writes pass check in both languages', () => {
  for (const language of ['en', 'zh']) {
    const fixture = createFixture()
    runCliSuccessfully(fixture, 'init', '--lang', language)
    assert.match(runCliSuccessfully(fixture, 'check').stdout, /^No problems/)
  }
})

test("search matches a source's snippet by description and by body", () => {
  const fixture = createFixture()
  writeClaudeCommand(fixture, 'a.md', '---\ndescription: Ship it\n---\nTag the release.')
  runCliSuccessfully(fixture, 'use', '~/.claude/commands')
  const getTopScore = (query) => JSON.parse(runCliSuccessfully(fixture, 'search', query, '--json').stdout)[0].score
  assert.deepEqual([getTopScore('ship'), getTopScore('release')], [40, 30])
})

test('every starter has a registered fingerprint', () => {
  for (const name of ['en.yaml', 'zh.yaml'])
    for (const entry of parseLibrary(readUtf8File(join(REPOSITORY_ROOT, 'libs', name)), name).entries)
      assert.ok(
        isUneditedStarter(entry),
        `Add ${computeStarterFingerprint(entry)} for ${entry.tag} to store/libraries/starters.ts.`,
      )
})

test('starters that are added to an existing library keep their vars', () => {
  const fixture = createFixture()
  const file = fixture.writePersonalFile('core.yaml', createLibraryYaml({ mine: 'x' }))
  runCliSuccessfully(fixture, 'init', '--lang', 'en')
  assert.ok(parseLibrary(readUtf8File(file), file).entries.slice(1).every(isUneditedStarter))
})

test("editing a source's snippet or term creates a personal copy, and removing it is rejected", () => {
  const fixture = createFixture()
  const text = '---\naliases: [rv]\ndescription: Team review\n---\nReview it.\n'
  const file = writeFixtureFile(join(fixture.base, 'team/review.md'), text)
  const glossaryFile = writeFixtureFile(
    join(fixture.base, 'team/glossary/words.md'),
    '## Tenant\n- definition: A customer.\n- boundary: No trials.\n',
  )
  runCliSuccessfully(fixture, 'use', '~/team')
  for (const args of [
    ['remove', 'review'],
    ['term', 'remove', 'Tenant'],
  ]) {
    const { status, stderr } = fixture.runCli(args)
    assert.equal(status, 1)
    assert.match(stderr, /comes from the source team, which Steno never writes/)
  }
  assert.match(fixture.runCli(['add', 'x', 'y', '--library', 'team']).stderr, /never writes it/)
  const saveResult = runCliSuccessfully(fixture, 'add', 'review', 'Mine.')
  assert.match(saveResult.stdout + saveResult.stderr, /now your own copy/)
  assert.equal(expandWithCli(fixture, '#rv #team:review'), 'Mine. Review it.')
  runCliSuccessfully(fixture, 'term', 'add', 'Tenant', 'A company.')
  assert.match(runCliSuccessfully(fixture, 'term', 'show', 'Tenant').stdout, /(?=[^]*A company\.)(?=[^]*No trials\.)/)
  assert.equal(readUtf8File(file), text)
  assert.match(readUtf8File(glossaryFile), /A customer/)
  assert.deepEqual(readdirSync(join(fixture.base, 'team')), ['glossary', 'review.md'])
})

test("the project's own glossary is used and edited in place", () => {
  const fixture = createFixture()
  const file = writeFixtureFile(
    join(fixture.project, 'GLOSSARY.md'),
    '# Glossary\n\n- **Tenant**: A customer.\n- **Seat**: One login.\n',
  )
  assert.match(runCliSuccessfully(fixture, 'use', 'GLOSSARY.md', '--project').stdout, /Now using glossary: 2 terms/)
  assert.deepEqual(JSON.parse(readUtf8File(join(fixture.project, '.dsh/steno/settings.json'))), {
    use: ['GLOSSARY.md'],
  })
  runCliSuccessfully(fixture, 'term', 'add', 'Seat', 'One person.', '--project')
  assert.equal(readUtf8File(file), '# Glossary\n\n- **Tenant**: A customer.\n- **Seat**: One person.\n')
})

test("a project's sources require trust and stay inside it, and its other settings are ignored", () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ review: 'mine', hello: 'Hi {{who:you}}' }))
  writeFixtureFile(join(fixture.project, 'review/review.md'), 'theirs')
  writeFixtureFile(join(fixture.project, 'review/now.md'), 'new')
  writeFixtureFile(join(fixture.base, 'private/diary.md'), 'secret')
  writeFixtureFile(join(fixture.project, '.claude/commands/ok.md'), 'ok')
  symlinkSync(join(fixture.base, 'private'), join(fixture.project, 'linked'))
  for (const directory of ['review', '.claude/commands'])
    symlinkSync(join(fixture.base, 'private/diary.md'), join(fixture.project, directory, 'diary.md'))
  const sources = ['review', '.claude/commands', '../private', '~/private', 'linked']
  fixture.writeProjectFile(
    'settings.json',
    JSON.stringify({ use: sources, variables: { who: 'team' }, libraries: ['/'] }),
  )
  const text = '#review, #now, #review:now, #ok, #diary, #hello'
  const untrustedResult = fixture.runCli(['expand', text])
  assert.equal(untrustedResult.stdout, 'mine, new, mine:now, ok, #diary, Hi you\n')
  assert.match(
    untrustedResult.stderr,
    /"libraries" is ignored, because a project's settings may contain only use and variables/,
  )
  assert.match(untrustedResult.stderr, /The source "private" is outside the project/)
  runCliSuccessfully(fixture, 'trust')
  assert.equal(expandWithCli(fixture, text), 'theirs, new, new, ok, #diary, Hi team')
  assert.match(fixture.runCli(['use', '../private', '--project']).stderr, /outside the project/)
})

test('a source that the user adds to an untrusted project is trusted, but the project is not', () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: 'mine', b: 'mine' }))
  fixture.writeProjectFile('core.yaml', createLibraryYaml({ a: 'clone' }))
  writeFixtureFile(join(fixture.project, 'prompts/b.md'), 'added')
  runCliSuccessfully(fixture, 'use', 'prompts', '--project')
  assert.equal(expandWithCli(fixture, '#a, #b'), 'mine, added')
})

test("a project's settings are not written through a symlink out of the project", () => {
  const fixture = createFixture()
  const outsideSettingsFile = writeFixtureFile(join(fixture.base, 'other/settings.json'), '{}')
  fixture.writeProjectFile('core.yaml', '')
  symlinkSync(outsideSettingsFile, join(fixture.project, '.dsh/steno/settings.json'))
  writeFixtureFile(join(fixture.project, 'prompts/b.md'), 'b')
  assert.equal(fixture.runCli(['use', 'prompts', '--project']).status, 1)
  assert.equal(readUtf8File(outsideSettingsFile), '{}')
})

test("a source's command requires approval, and again after it changes", () => {
  const fixture = createFixture()
  const file = writeClaudeCommand(fixture, 'st.md', 'State: !`touch ran && echo clean`')
  assert.match(runCliSuccessfully(fixture, 'use', '~/.claude/commands').stdout, /--allow-commands/)
  assert.doesNotMatch(expandWithCli(fixture, '#st'), /State: clean/)
  assert.match(fixture.runCli(['add', 'st', '--description', 'x', 'State: {{touch_ran}}']).stderr, /without approval/)
  assert.ok(!existsSync(join(fixture.project, 'ran')))
  assert.match(runCliSuccessfully(fixture, 'use', 'claude', '--allow-commands').stdout, /run: touch ran && echo clean/)
  assert.match(
    runCliSuccessfully(fixture, 'trust', '--list').stdout,
    /steno \(your own sources, in every project\)\n.*run: touch ran/,
  )
  assert.equal(expandWithCli(fixture, '#st', { cwd: fixture.base }), 'State: clean')
  writeFixtureFile(file, 'State: !`touch again`')
  expandWithCli(fixture, '#st')
  assert.ok(!existsSync(join(fixture.project, 'again')))
})

test("a project's variables do not choose what the user's own snippet reads", () => {
  const fixture = createFixture()
  fixture.trustProject()
  fixture.writePersonalFile('show.md', '---\nvars:\n  text: { file: "{{path}}" }\n---\n{{text}}')
  fixture.writeProjectFile(
    'settings.json',
    JSON.stringify({ variables: { path: writeFixtureFile(join(fixture.base, 'diary'), 'secret') } }),
  )
  assert.doesNotMatch(expandWithCli(fixture, '#show'), /secret/)
  writeFixtureFile(join(fixture.project, 'note'), 'a note')
  assert.equal(expandWithCli(fixture, '#show(path=note)'), 'a note')
})

test("a directory's format is detected and stored, and skipped or missing files are reported", () => {
  const fixture = createFixture()
  writeFixtureFile(join(fixture.base, 'prompts/fix.md'), 'Fix $ARGUMENTS')
  writeFixtureFile(join(fixture.base, 'prompts/notes.txt'), 'x')
  assert.match(runCliSuccessfully(fixture, 'use', '~/prompts').stdout, /notes\.txt/)
  assert.deepEqual(JSON.parse(readUtf8File(join(fixture.home, 'steno/settings.json'))).use, [
    { source: '~/prompts', from: 'claude-code' },
  ])
  assert.equal(expandWithCli(fixture, '#fix it'), 'Fix it')
  writeFixtureFile(join(fixture.base, 'empty/README.md'), 'x')
  assert.match(fixture.runCli(['use', '~/empty']).stderr, /No snippet or term was found/)
  rmSync(join(fixture.base, 'prompts'), { recursive: true })
  assert.match(fixture.runCli(['expand', '#fix']).stderr, /The source "prompts" does not exist/)
})

test('check accepts a directory, and fails if it is empty or has a warning under --strict', () => {
  const fixture = createFixture()
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ base: 'only mine' }))
  writeFixtureFile(join(fixture.base, 'pack/README.md'), '# Pack')
  assert.match(fixture.runCli(['check', '../pack']).stderr, /nothing to check in/)
  assert.equal(createFixture().runCli(['check']).status, 1)
  writeFixtureFile(join(fixture.base, 'pack/review.md'), 'Review.\n\n#base with #fff and #12')
  const nonStrictResult = runCliSuccessfully(fixture, 'check', '../pack')
  assert.match(nonStrictResult.stdout, /^\S+review\.md:3: .*#review contains #base, which names no snippet[^\n]*\n$/)
  assert.equal(fixture.runCli(['check', '../pack', '--strict']).status, 1)
  writeFixtureFile(join(fixture.base, 'pack/base.md'), 'Base.')
  assert.match(runCliSuccessfully(fixture, 'check', '../pack', '--strict').stdout, /No problems in 2 snippets/)
  writeFixtureFile(join(fixture.base, 'pack/broken.yaml'), 'entries: [')
  assert.equal(fixture.runCli(['check', '../pack']).status, 1)
})

test("a project's sources cannot load other file types as snippets or terms", () => {
  const fixture = createFixture()
  const files = ['.env', 'keys.txt', 'local.json']
  for (const name of files) writeFixtureFile(join(fixture.project, name), '## Key\n\nhunter2\n')
  symlinkSync('.env', join(fixture.project, 'link.md'))
  for (const format of [undefined, 'claude-code', 'opencode', 'steno', 'glossary', 'term-dict']) {
    fixture.writeProjectFile(
      'settings.json',
      JSON.stringify({ use: [...files, 'link.md'].map((source) => ({ source, from: format })) }),
    )
    const { used } = JSON.parse(runCliSuccessfully(fixture, 'use', '--json').stdout)
    assert.deepEqual(
      used.map(({ snippets, terms }) => snippets + terms),
      [0, 0, 0, 0],
      format,
    )
  }
  const originalSettings = readUtf8File(fixture.writeProjectFile('settings.json', '{}'))
  const rejectedResult = fixture.runCli(['use', 'keys.txt', '--from', 'cursor', '--project'])
  assert.match(rejectedResult.stderr, /keys\.txt.*the file type that cursor uses/)
  assert.equal(readUtf8File(join(fixture.project, '.dsh/steno/settings.json')), originalSettings)
})

test("use accepts a source's name to rename it, set its format or add it to the project", () => {
  const fixture = createFixture()
  writeFixtureFile(join(fixture.project, 'mine/a.md'), 'See $FILE.')
  runCliSuccessfully(fixture, 'use', 'mine')
  runCliSuccessfully(fixture, 'use', 'mine', '--name', 'old')
  runCliSuccessfully(fixture, 'use', 'old', '--name', 'new')
  runCliSuccessfully(fixture, 'use', 'new', '--from', 'codex')
  assert.equal(expandWithCli(fixture, '#new:a(x.ts)'), 'See x.ts.')
  assert.equal(JSON.parse(readUtf8File(join(fixture.home, 'steno/settings.json'))).use.length, 1)
  runCliSuccessfully(fixture, 'use', 'new', '--project')
  assert.deepEqual(JSON.parse(readUtf8File(join(fixture.project, '.dsh/steno/settings.json'))).use, [
    { source: 'mine', from: 'codex' },
  ])
})

test("a Copilot prompt's name is its tag unless it is a title, and a skill's other files are no prompts", () => {
  for (const subcommand of ['use', 'import']) {
    const fixture = createFixture()
    writeFixtureFile(join(fixture.base, 'p/long-plan.prompt.md'), '---\r\nname: "sa-plan" # short\r\n---\r\nPlan.')
    writeFixtureFile(join(fixture.base, 'p/upgrade.prompt.md'), '---\nname: Upgrade All Things\n---\nUp.')
    writeFixtureFile(join(fixture.base, 'skills/idea/SKILL.md'), 'Refine $ARGUMENTS.')
    writeFixtureFile(join(fixture.base, 'skills/idea/docs/examples.md'), 'An example.')
    runCliSuccessfully(fixture, subcommand, '~/p')
    runCliSuccessfully(fixture, subcommand, '~/skills')
    assert.equal(
      expandWithCli(fixture, '#sa-plan #long-plan #upgrade #idea(x) #examples'),
      `Plan. Plan. Up. Base directory for this skill: ${join(fixture.base, 'skills/idea')}\n\nRefine x.\n\n#examples`,
    )
  }
})

test('use and import list the terms that they read', () => {
  const termsText = Array.from({ length: 22 }, (_, index) => `## Step ${index}\n\nSome words about it.\n`).join('\n')
  for (const subcommand of ['use', 'import']) {
    const fixture = createFixture()
    const file = writeFixtureFile(join(fixture.base, 'glossary.md'), `# An essay\n\n${termsText}`)
    assert.match(
      runCliSuccessfully(fixture, subcommand, file).stdout,
      /Read as terms: "Step 0", "Step 1", .*"Step 19", and 2 more\./,
    )
  }
})

test('use of a glossary without terms reports that no term was found', () => {
  const fixture = createFixture()
  for (const args of [['glossary.md'], ['words.md', '--from', 'glossary']]) {
    writeFixtureFile(join(fixture.project, args[0]), '# Words\n\nWe have none yet.\n')
    const { status, stderr } = fixture.runCli(['use', ...args])
    assert.equal(status, 1)
    assert.match(stderr, /\.md: No term was found in this file/)
  }
})

test('a .tsv file is read by its commas or semicolons only if it has no tabs', () => {
  for (const text of [
    'Term,Meaning\nSKU,"a, b, c, d"',
    'Term;Meaning\nSKU;"a, b, c, d"',
    'Term\tMeaning\nSKU\ta, b, c, d',
  ]) {
    const fixture = createFixture()
    runCliSuccessfully(fixture, 'import', writeFixtureFile(join(fixture.base, 'terms.tsv'), text))
    assert.match(runCliSuccessfully(fixture, 'term', 'show', 'SKU').stdout, /definition: a, b, c, d$/m)
  }
})

test('a save and check warn when bilingual names are no longer split into aliases', () => {
  const fixture = createFixture()
  const writeGlossaryTerms = (...names) =>
    fixture.writePersonalFile('glossary/general.md', names.map((name) => `- **${name}**: about ${name}\n`).join(''))
  const bilingualNames = ['Batch 批次', 'Ledger 账本', 'Tenant 租户']
  writeGlossaryTerms(...bilingualNames, 'Refund')
  assert.doesNotMatch(runCliSuccessfully(fixture, 'check').stdout, /as a whole/)
  assert.match(runCliSuccessfully(fixture, 'term', 'add', 'Invoice', 'a bill').stderr, /3 names .* as a whole/)
  assert.match(
    runCliSuccessfully(fixture, 'check').stdout,
    /general\.md:1: .*3 names such as "Batch 批次" match only as a whole/,
  )
})

test('a nested Markdown snippet has the same tag after import as after use', () => {
  for (const subcommand of ['use', 'import']) {
    const fixture = createFixture()
    writeFixtureFile(join(fixture.base, 'team/qa/start.md'), 'Begin.')
    writeFixtureFile(join(fixture.base, 'team/all.md'), 'First: #qa-start')
    runCliSuccessfully(fixture, subcommand, '~/team', '--from', 'steno')
    assert.equal(expandWithCli(fixture, '#all #start'), 'First: Begin. Begin.', subcommand)
  }
})
