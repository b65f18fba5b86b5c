// Each scenario writes the files of one feature at a given size, so that a message with `#it` uses that feature.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { createLibraryYaml, createTempDirectory, type Fixture, writeFixtureFile } from '../../test/support/fixture.ts'
import { createPackRepository } from '../../test/support/git-server.ts'
import { createRepository } from '../../test/support/repository.ts'
import {
  formatLibraryYaml,
  generateArray,
  generatePaste,
  generateProse,
  generateSnippets,
  generateWord,
  type InputLanguage,
} from './inputs.ts'
import { runCliOrThrow } from './setup.ts'

interface ScenarioInput {
  /** The default is `#it` and a sentence. */
  message?: string
  config?: object
  /** The term that the API and the CLI look up instead, because their expansion reads no glossary. */
  term?: string
}

export interface Scenario {
  /** The unit of the size. */
  name: string
  writeFiles: (fixture: Fixture, size: number, language: InputLanguage) => ScenarioInput | void
}

const writePersonalSnippet = (fixture: Fixture, body: string) =>
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ it: body }))

const writeLiveSnippet = (fixture: Fixture, declaration: string): void =>
  void fixture.writePersonalFile('core.yaml', `entries: [{ tag: it, vars: { x: { ${declaration} } }, body: '{{x}}' }]`)

/** Returns `size` prompts by path. Each path is a tag followed by `suffix`, and the first tag is `it`. */
function generatePromptFiles(size: number, language: InputLanguage, suffix = '.md'): Record<string, string> {
  return Object.fromEntries(
    generateArray(size, (index) => [
      `${index === 0 ? 'it' : `task${index}`}${suffix}`,
      `---\ndescription: Task\n---\n${generateProse(language, 2000)}\n`,
    ]),
  )
}

function writeDirectory(directory: string, files: Record<string, string>): string {
  for (const [path, text] of Object.entries(files)) writeFixtureFile(join(directory, path), text)
  return directory
}

const useNewDirectory = (path: string, files: Record<string, string>): ScenarioInput => ({
  config: { use: [writeDirectory(join(createTempDirectory(), path), files)] },
})

export const SCENARIOS = {
  library: {
    name: 'snippets in one YAML file',
    writeFiles(fixture, size) {
      const entries = generateSnippets(size)
      entries[0].tag = 'it'
      fixture.writePersonalFile('core.yaml', formatLibraryYaml(entries))
    },
  },
  paste: {
    name: 'characters of paste as a value',
    writeFiles(fixture, size, language) {
      writePersonalSnippet(fixture, 'Explain: {{arguments}}')
      return { message: `#it\n${generatePaste(language, size, ['none', 'none'])}` }
    },
  },
  output: {
    name: "characters of a command's output",
    writeFiles(fixture, size, language) {
      writeFixtureFile(join(fixture.project, 'output.txt'), generateProse(language, size))
      writeLiveSnippet(fixture, 'run: cat output.txt')
    },
  },
  markdown: {
    name: 'Markdown snippets',
    writeFiles: ({ home }, size, language) =>
      void writeDirectory(join(home, 'steno'), generatePromptFiles(size, language)),
  },
  commands: {
    name: 'Claude Code commands in use',
    writeFiles: (_, size, language) => useNewDirectory('.claude/commands', generatePromptFiles(size, language)),
  },
  skills: {
    name: 'skills in use',
    writeFiles: (_, size, language) => useNewDirectory('skills', generatePromptFiles(size, language, '/SKILL.md')),
  },
  pack: {
    name: 'snippets in a pack',
    writeFiles: (_, size, language) => ({
      config: { use: [createPackRepository(createTempDirectory(), 'team', generatePromptFiles(size, language)).path] },
    }),
  },
  glossary: {
    name: "terms in a team's glossary",
    writeFiles(fixture, size, language) {
      const names = generateArray(size, (index) => `${generateWord(language)}${index}`)
      const text = names.map((name) => `- **${name}**: ${generateProse(language, 80)}`).join('\n')
      writePersonalSnippet(fixture, `About ${names[0]}.`)
      return { term: names[0], config: { use: [writeFixtureFile(join(createTempDirectory(), 'GLOSSARY.md'), text)] } }
    },
  },
  diff: {
    name: 'changed files in a diff',
    /** Commits `size` files of 200 lines, and then changes ten lines of each. */
    writeFiles(fixture, size, language) {
      writeLiveSnippet(fixture, 'diff: worktree')
      const { commitFiles, writeFiles } = createRepository(fixture.project)
      const lines = generateProse(language, 60 * (size + 200)).match(/.{1,60}/g)!
      const createFiles = (isChanged: boolean) =>
        Object.fromEntries(
          generateArray(size, (index) => {
            const text = lines
              .slice(index, index + 200)
              .map((line, lineIndex) => (isChanged && lineIndex % 20 === 0 ? `${line};` : line))
            return [`src/module-${index % 40}/file-${index}.ts`, `${text.join('\n')}\n`]
          }),
        )
      commitFiles(createFiles(false))
      writeFiles(createFiles(true))
    },
  },
} satisfies Record<string, Scenario>

/** Replaces the personal files of `fixture` with those of `scenario`, and fetches its pack. */
export async function installScenario(fixture: Fixture, scenario: Scenario, size: number, language: InputLanguage) {
  rmSync(join(fixture.home, 'steno'), { recursive: true, force: true })
  const {
    message = `#it ${generateProse(language, 60)}`,
    config = {},
    term,
  } = scenario.writeFiles(fixture, size, language) ?? {}
  fixture.writePersonalFile('settings.json', JSON.stringify({ ...config, detect: { rules: false, terms: false } }))
  if (scenario === SCENARIOS.pack) runCliOrThrow(fixture, ['sync'])
  // A file that has just changed is not cached.
  await setTimeout(50)
  return { message, config, term }
}
