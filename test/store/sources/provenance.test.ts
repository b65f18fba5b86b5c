import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import type { Provenance } from '../../../src/store/sources/provenance.ts'
import { createFixture, createLibraryYaml, type Fixture, writeFixtureFile } from '../../support/fixture.ts'

const LIBRARY = createLibraryYaml({ x: 'text' })
const GLOSSARY = '## SKU\n\n- definition: a variant\n'

interface ProvenanceCase {
  title: string
  /** The file whose provenance is checked, relative to the fixture's base directory. */
  file: string
  createConfig?(base: string): object
  projectUse?: string[]
  isProjectTrusted?: true
  /** The kind, the owner, and then each boolean field that is true, in alphabetical order. */
  expected: string
}

const CASES: ProvenanceCase[] = [
  { title: 'the personal directory', file: 'home/steno/a.yaml', expected: 'user-directory user isTrusted isWritable' },
  {
    title: 'the directory of an untrusted project',
    file: 'project/.dsh/steno/a.yaml',
    expected: 'project-directory project isConfinedToProject isSelectedByProject isThirdParty isWritable',
  },
  {
    title: 'the directory of a trusted project',
    file: 'project/.dsh/steno/a.yaml',
    isProjectTrusted: true,
    expected: 'project-directory project isConfinedToProject isSelectedByProject isThirdParty isTrusted isWritable',
  },
  {
    title: 'a `libraries` path outside the project',
    file: 'shared/a.yaml',
    createConfig: (base) => ({ libraries: [join(base, 'shared')] }),
    expected: 'user-directory user isTrusted isWritable',
  },
  {
    title: 'a `libraries` path inside the project',
    file: 'project/prompts/a.yaml',
    createConfig: () => ({ libraries: ['prompts'] }),
    expected: 'user-directory project isThirdParty isTrusted isWritable',
  },
  {
    title: "an absolute path in the user's `use` list",
    file: 'shared/a.yaml',
    createConfig: (base) => ({ use: [join(base, 'shared')] }),
    expected: 'user-entry user isThirdParty isTrusted',
  },
  {
    title: "a relative path in the user's `use` list",
    file: 'project/prompts/a.yaml',
    createConfig: () => ({ use: ['./prompts'] }),
    expected: 'project-entry project isConfinedToProject isSelectedByProject isThirdParty',
  },
  {
    title: "a path in a trusted project's `use` list",
    file: 'project/prompts/a.yaml',
    projectUse: ['./prompts'],
    isProjectTrusted: true,
    expected: 'project-entry project isConfinedToProject isSelectedByProject isThirdParty isTrusted',
  },
  {
    title: "a glossary file outside the project in the user's `use` list",
    file: 'shared/GLOSSARY.md',
    createConfig: (base) => ({ use: [join(base, 'shared/GLOSSARY.md')] }),
    expected: 'user-entry user isThirdParty isTrusted',
  },
  {
    title: "a glossary file inside the project in the user's `use` list",
    file: 'project/GLOSSARY.md',
    createConfig: (base) => ({ use: [join(base, 'project/GLOSSARY.md')] }),
    expected: 'user-entry project isThirdParty isTrusted isWritable',
  },
]

function formatProvenance(provenance: Provenance | undefined) {
  assert.ok(provenance)
  const trueFields = Object.entries(provenance).flatMap(([field, value]) => (value === true ? field : []))
  return [provenance.kind, provenance.owner, ...trueFields.toSorted()].join(' ')
}

const openWorkspace = ({ home, project }: Fixture, config?: object) =>
  new StenoRuntime({ home, config }).openWorkspace(project)

for (const testCase of CASES)
  test(`provenance of ${testCase.title}`, () => {
    const fixture = createFixture()
    const file = writeFixtureFile(join(fixture.base, testCase.file), testCase.file.endsWith('.md') ? GLOSSARY : LIBRARY)
    if (testCase.projectUse) fixture.writeProjectFile('settings.json', JSON.stringify({ use: testCase.projectUse }))
    if (testCase.isProjectTrusted) fixture.trustProject()
    const { sources, glossarySources } = openWorkspace(fixture, testCase.createConfig?.(fixture.base))
    const source = [...sources, ...glossarySources].find(({ files }) => files.includes(file))
    assert.equal(formatProvenance(source?.provenance), testCase.expected)
  })

test("a pack is owned by its list's owner and is not confined to the project", () => {
  const fixture = createFixture()
  fixture.writeProjectFile('settings.json', JSON.stringify({ use: ['https://example.invalid/team.git'] }))
  const { configuredSources } = openWorkspace(fixture, { use: ['https://example.invalid/mine.git'] })
  assert.deepEqual(
    configuredSources.map(({ provenance }) => formatProvenance(provenance)),
    ['project-entry project isSelectedByProject isThirdParty', 'user-entry user isThirdParty isTrusted'],
  )
})

test("a trusted project's directory that is a symlink out of the project is untrusted and empty", () => {
  const fixture = createFixture()
  writeFixtureFile(join(fixture.base, 'shared/steno/a.yaml'), LIBRARY)
  symlinkSync(join(fixture.base, 'shared'), join(fixture.project, '.dsh'), 'junction')
  fixture.trustProject()
  const source = openWorkspace(fixture).sources.find(({ provenance }) => provenance.kind === 'project-directory')
  assert.deepEqual([source?.provenance.isTrusted, source?.files], [false, []])
})
