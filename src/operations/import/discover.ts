import z from '@deepseek-ai/schemastery'
import { isComponentFile } from '../../formats/external/component.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { statIfExists } from '../../store/fs/files.ts'
import { hashText } from '../../store/hash.ts'
import { EXTERNAL_FORMATS, type ExternalFormat, FORMAT_DEFINITIONS } from '../../store/import/external-formats.ts'
import { findImportFiles, type ImportFiles } from '../../store/import/find-files.ts'
import type { Operation } from '../operation.ts'
import type { Workspace } from '../workspace.ts'
import { listSnippetCommands, type ListedCommand, hashCommands } from './commands.ts'
import { type ImportOptions, type ImportResult, importFiles } from './plan.ts'

export interface DiscoveredSource {
  id: string
  tool: ExternalFormat
  path: string
  snippets: number
  /** The number of `snippets` that are skills. */
  skills: number
  terms: number
  commands: ListedCommand[]
  /** The value of `allowCommands` that approves exactly these `commands`. */
  commandsVersion: string
}

function listDefaultLocations(
  { paths }: Workspace,
  formats: readonly ExternalFormat[] = EXTERNAL_FORMATS,
): Pick<DiscoveredSource, 'id' | 'tool' | 'path'>[] {
  return formats.flatMap((format) =>
    [...new Set(FORMAT_DEFINITIONS[format].listDefaultPaths(paths))]
      .filter((path) => statIfExists(path))
      .map((path) => ({ id: hashText(format + path).slice(0, 16), tool: format, path })),
  )
}

const parseEntries = ({ files }: ImportFiles, format: ExternalFormat) =>
  FORMAT_DEFINITIONS[format].read(files.get(format) ?? [], { commands: true, files: new Set() })

/** Returns whether `path` is a `CONTEXT.md` that only describes the project, so that its headings are not terms. */
const isPlainContextFile = (path: string, text = ''): boolean =>
  /context\.md$/i.test(path) && !/^(?:#+ .*(?:language|glossary|term|vocabulary|术语|词汇)|_Avoid_)/im.test(text)

/** Parses the entries in the default locations of `formats`. */
export function discoverSources(workspace: Workspace, formats: readonly ExternalFormat[]) {
  return listDefaultLocations(workspace, formats).flatMap((source) => {
    const sourceFiles = findImportFiles([source.path], source.tool, workspace.paths, { isDefaultLocation: true })
    const files = sourceFiles.files.get(source.tool) ?? []
    const [firstFile] = files
    if (!firstFile || (source.tool === 'glossary' && isPlainContextFile(source.path, firstFile.text))) return []
    const skills = files.filter((file) => isComponentFile(file) && file.skill).length
    return { ...source, skills, ...parseEntries(sourceFiles, source.tool) }
  })
}

export const listDiscoveredSources: Operation<object, DiscoveredSource[]> = {
  input: z.object({}),
  run: (workspace) =>
    discoverSources(workspace, EXTERNAL_FORMATS).map(({ id, tool: format, path, snippets, skills, glossaries }) => {
      const commands = listSnippetCommands(snippets)
      const termCount = glossaries.reduce((sum, glossary) => sum + glossary.terms.length, 0)
      return {
        id,
        tool: format,
        path,
        snippets: snippets.length,
        skills,
        terms: termCount,
        commands,
        commandsVersion: hashCommands(commands),
      }
    }),
}

/** Imports the discovered source `id`. The client sends IDs, never paths. */
export const importDiscoveredSource: Operation<
  { id: string; allowCommands?: string | undefined } & Pick<ImportOptions, 'project' | 'personal'>,
  ImportResult
> = {
  input: z.object({
    id: z.string().required(),
    allowCommands: z.string(),
    project: z.boolean(),
    personal: z.boolean(),
  }),
  run(workspace, input, context) {
    const source = listDefaultLocations(workspace).find(({ id }) => id === input.id)
    if (!source) throw new StenoError('not-found', createMessage('page.no-file'))
    const sourceFiles = findImportFiles([source.path], source.tool, workspace.paths, { isDefaultLocation: true })
    const allowCommands = input.allowCommands !== undefined
    if (
      allowCommands &&
      input.allowCommands !== hashCommands(listSnippetCommands(parseEntries(sourceFiles, source.tool).snippets))
    )
      throw new StenoError('refused', createMessage('import.commands-changed'))
    return importFiles(
      workspace,
      sourceFiles,
      { allowCommands, project: input.project, personal: input.personal },
      context,
    )
  },
}
