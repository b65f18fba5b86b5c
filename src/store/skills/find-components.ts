import { basename, dirname, join } from 'node:path'
import { normalizeTag, toValidTagName } from '../../core/tags.ts'
import type { ComponentFile } from '../../formats/external/component.ts'
import { derivePromptName } from '../../formats/external/prompt-file.ts'
import type { ImportNote } from '../../formats/external/reader.ts'
import { parseSkillDocument } from '../../formats/external/skill.ts'
import { createMessage } from '../../i18n/message.ts'
import { toPosixPath } from '../fs/paths.ts'
import { type ExternalFormat, FORMAT_DEFINITIONS } from '../import/external-formats.ts'
import type { Pausable } from '../pausable.ts'
import { detectSkillFormatByPath, findSkillEntry, isPluginDirectory, isSkillFile } from './layout.ts'
import { PluginScanner } from './plugins.ts'
import { type Boundary, ComponentScanner, type ScannedFile } from './scanner.ts'

interface ComponentSearchOptions {
  boundary?: Boundary
  /** The format that the user requested. It applies to a skill whose path identifies no tool. */
  declaredFormat?: ExternalFormat | undefined
  /** Replaces the name of the searched directory, which for a pack is a commit hash. */
  rootName?: string | undefined
  /** If set, these skills are read and no directory is searched. */
  skillFiles?: readonly string[] | undefined
}

export interface ComponentSearchResult {
  components: ComponentFile[]
  notes: ImportNote[]
  readErrors: ImportNote[]
  visitedPaths: string[]
}

function detectComponentFormat(
  { file, text, plugin }: ScannedFile,
  declaredFormat: ExternalFormat | undefined,
): ComponentFile['format'] {
  if (plugin) return 'claude-code'
  const hasClaudeSyntax =
    declaredFormat && declaredFormat !== 'steno'
      ? declaredFormat === 'claude-code'
      : text.includes('${CLAUDE_') || FORMAT_DEFINITIONS['claude-code'].contentSignature?.test(text)
  return detectSkillFormatByPath(toPosixPath(file)) ?? (hasClaudeSyntax ? 'claude-code' : 'skill')
}

function createComponent(scannedFile: ScannedFile, path: string, options: ComponentSearchOptions): ComponentFile {
  const { kind, file, text, directories, plugin } = scannedFile
  const format = detectComponentFormat(scannedFile, options.declaredFormat)
  const fields = { file, text, directories, format, pluginRoot: plugin?.root }
  if (kind === 'command') return { ...fields, ...derivePromptName(fields), skill: undefined, skillDirectory: undefined }
  const skill = parseSkillDocument(text)
  if (scannedFile.isExplicitOnly) skill.isModelInvocable = false
  const skillDirectory = dirname(file)
  const directoryName = (skillDirectory === path && options.rootName) || basename(skillDirectory)
  // A `name` that is not a valid tag is a title.
  const name = skill.name !== '' && toValidTagName(skill.name) === skill.name ? skill.name : directoryName
  const hasShortName = name !== directoryName && !(skillDirectory === path && options.rootName)
  return { ...fields, name, short: hasShortName ? directoryName : undefined, skill, skillDirectory }
}

/** Gives each scanned file a unique name. A copy of an earlier component, such as one for another tool, is skipped. */
function* createUniqueComponents(
  scanner: ComponentScanner,
  path: string,
  options: ComponentSearchOptions,
): Pausable<ComponentFile[]> {
  const componentsByName = new Map<string, ComponentFile>()
  const toKey = (name: string): string => normalizeTag(toValidTagName(name))
  const getToolFormat = ({ file, plugin }: ScannedFile) =>
    plugin ? undefined : detectSkillFormatByPath(toPosixPath(file))
  // Of a skill's copies, Claude Code's has the most features.
  const getSortKey = (scannedFile: ScannedFile): number =>
    scannedFile.kind === 'command' ? 2 : Number(getToolFormat(scannedFile) === 'skill')
  for (const scannedFile of scanner.files.toSorted((a, b) => getSortKey(a) - getSortKey(b))) {
    yield
    const component = createComponent(scannedFile, path, options)
    const { file, name, text, skill } = component
    const original = componentsByName.get(toKey(name))
    if (original) {
      const tag = `${scannedFile.plugin?.name ?? basename(dirname(dirname(file)))}-${name}`
      if (original.text === text || getToolFormat(scannedFile) || componentsByName.has(toKey(tag))) {
        scanner.reportSkipped(file, createMessage('skill.duplicate', { file: original.file }), name)
        continue
      }
      scanner.notes.push({ kind: 'renamed', file, name, reason: createMessage('skill.renamed', { tag }) })
      Object.assign(component, { name: tag, short: undefined })
    }
    if (skill?.description === '')
      scanner.notes.push({ kind: 'changed', file, name, reason: createMessage('skill.no-description') })
    componentsByName.set(toKey(component.name), component)
  }
  return [...componentsByName.values()]
}

/** Finds the skills at or below `path`, and the commands and skills of the Claude Code plugins there. */
export function* findComponents(path: string, options: ComponentSearchOptions = {}): Pausable<ComponentSearchResult> {
  const scanner = new ComponentScanner()
  const addSkill = (file: string): Pausable<void> =>
    scanner.addFile({ kind: 'skill', file, directories: [], plugin: undefined }, options.boundary)
  const stats = scanner.statPath(path)
  if (options.skillFiles) for (const file of options.skillFiles) yield* addSkill(file)
  else if (stats?.isDirectory())
    yield* scanner.walk(path, options.boundary, function* ({ directory, entries }) {
      const isPlugin = isPluginDirectory(directory, entries)
      const skillEntry = findSkillEntry(directory, entries)
      if (isPlugin) yield* new PluginScanner(scanner, directory).scanPlugins()
      else if (skillEntry) yield* addSkill(join(directory, skillEntry.name))
      return !isPlugin && !skillEntry
    })
  else if (stats && isSkillFile(dirname(path), basename(path))) yield* addSkill(path)
  const components = yield* createUniqueComponents(scanner, path, options)
  return { components, notes: scanner.notes, readErrors: scanner.readErrors, visitedPaths: [...scanner.visitedPaths] }
}
