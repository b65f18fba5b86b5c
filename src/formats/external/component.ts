// Converts components to snippets. A component is a skill, or a command of a Claude Code plugin.
import { formatSkillDirectory } from '../../i18n/model.ts'
import { splitFrontMatter } from './front-matter.ts'
import { derivePromptName } from './prompt-file.ts'
import { type ExternalFile, type ExternalReader, type ExternalSnippet, readExternalFiles } from './reader.ts'
import { createShellScanner } from './shell.ts'
import type { SkillDocument } from './skill.ts'

export interface ComponentFile extends ExternalFile {
  /** The syntax of the body. `skill` is plain text, except in opencode's directories. */
  format: 'claude-code' | 'skill'
  name: string
  short?: string | undefined
  /** `undefined` for a command. */
  skill: SkillDocument | undefined
  /** The value of `${CLAUDE_SKILL_DIR}`. */
  skillDirectory: string | undefined
  /** The value of `${CLAUDE_PLUGIN_ROOT}`. */
  pluginRoot: string | undefined
}

export const isComponentFile = (file: ExternalFile): file is ComponentFile => 'skillDirectory' in file

/** Each `marker` is a Unicode noncharacter. It replaces the variable while a reader runs, so a path is never parsed. */
const PATH_VARIABLES = [
  { variable: '${CLAUDE_SKILL_DIR}', marker: '\ufdd0', key: 'skillDirectory' },
  { variable: '${CLAUDE_PLUGIN_ROOT}', marker: '\ufdd1', key: 'pluginRoot' },
] as const
const MARKER = /[\ufdd0\ufdd1]/g

function markPathVariables(text: string, component: ComponentFile): string {
  return PATH_VARIABLES.reduce(
    (result, { variable, marker, key }) =>
      component[key] === undefined ? result : result.replaceAll(variable, marker),
    text,
  )
}

function replaceMarkers(
  text: string,
  component: ComponentFile,
  formatPath: (path: string, offset: number) => string = (path) => path,
): string {
  return text.replace(MARKER, (match, offset: number) => {
    const key = PATH_VARIABLES.find(({ marker }) => marker === match)?.key
    return formatPath((key && component[key]) ?? match, offset)
  })
}

/** Replaces the markers in `command` so that the shell reads each path as literal text. */
function replaceMarkersInCommand(command: string, component: ComponentFile): string {
  const getShellContext = createShellScanner(command)
  return replaceMarkers(command, component, (path, offset) => {
    if (/^[\p{L}\p{N}_./:-]+$/u.test(path)) return path
    const { quote } = getShellContext(offset)
    // A command may not contain `{{`, so the braces are separated by empty quotes.
    const escapedPath = path.replaceAll("'", String.raw`'\''`).replace(/\{(?=\{)/g, "{''")
    return `${quote.slice(-1)}'${escapedPath}'${quote}`
  })
}

/** Fills `${CLAUDE_SKILL_DIR}` and `${CLAUDE_PLUGIN_ROOT}` in `text`. */
export const fillPathVariables = (text: string, component: ComponentFile): string =>
  replaceMarkers(markPathVariables(text, component), component)

/** Returns the tag of a component, or of any other single-prompt file. */
export function deriveComponentName(file: ExternalFile): ReturnType<typeof derivePromptName> {
  return isComponentFile(file) ? { name: file.name, ...(file.short && { short: file.short }) } : derivePromptName(file)
}

function completeSnippet(snippet: ExternalSnippet, component: ComponentFile): ExternalSnippet {
  const { name, short, skillDirectory } = component
  const body = snippet.body.map((segment) =>
    typeof segment === 'string' ? replaceMarkers(segment, component) : segment,
  )
  return {
    ...snippet,
    names: [name],
    short,
    description: replaceMarkers(snippet.description, component),
    body: skillDirectory === undefined ? body : [`${formatSkillDirectory(skillDirectory)}\n\n`, ...body],
    vars: (snippet.vars ?? []).map((variable) =>
      variable.run === undefined ? variable : { ...variable, run: replaceMarkersInCommand(variable.run, component) },
    ),
  }
}

/** Extends the single-prompt reader that `selectReader` returns with the names and the directories of components. */
export function createComponentReader(selectReader: (file: ExternalFile) => ExternalReader): ExternalReader {
  return (files, permissions) =>
    readExternalFiles(files, (file, entries) => {
      const component = isComponentFile(file) ? file : undefined
      const { snippets, notes } = selectReader(file)(
        [component ? { ...file, text: markPathVariables(file.text, component) } : file],
        permissions,
      )
      entries.snippets.push(...snippets.map((snippet) => (component ? completeSnippet(snippet, component) : snippet)))
      entries.notes.push(...notes)
    })
}

/** Reads skills in which no argument is filled and no command is run. */
export const readPlainSkills: ExternalReader = (files) =>
  readExternalFiles(files, ({ file, text }, { snippets }) => {
    const { getValues, body } = splitFrontMatter(text)
    const { name } = derivePromptName({ file, text, directories: [] })
    snippets.push({ file, names: [name], description: getValues('description').join(', '), body: [body], changes: [] })
  })
