import type { ExternalEntries, ExternalFile, ExternalSnippet, ImportLocation } from '../../formats/external/reader.ts'
import { varRequiresApproval } from '../../formats/external/steno.ts'
import { hashText } from '../../store/hash.ts'
import { findAttachableFiles } from '../../store/import/attachable.ts'
import { type ExternalFormat, FORMAT_DEFINITIONS } from '../../store/import/external-formats.ts'

/** A command as it would be executed, and the entry that declares it. */
export interface ListedCommand extends ImportLocation {
  name: string
  command: string
  /** Set if `command` is the path of a file that a Steno-format entry reads. */
  isFile?: true
}

export function listSnippetCommands(snippets: readonly ExternalSnippet[]): ListedCommand[] {
  return snippets.flatMap(({ file, line, names: [name = ''], vars = [], verbatim }) =>
    vars.flatMap((variable): ListedCommand[] => {
      const { run: command, file: path = '' } = variable
      if (command !== undefined) return [{ file, line, name, command }]
      return verbatim && varRequiresApproval(variable) ? [{ file, line, name, command: path, isFile: true }] : []
    }),
  )
}

/** Hashes `commands`, so that an approval covers only the list that was displayed. */
export const hashCommands = (commands: readonly ListedCommand[]): string => hashText(JSON.stringify(commands))

export interface ParsedImportSource extends ExternalEntries {
  commands: ListedCommand[]
  /** Maps each snippet with commands to its conversion under the opposite value of `allowCommands`. */
  alternates: Map<ExternalSnippet, ExternalSnippet>
}

/** Parses `files` as `format`. Commands are always listed, but converted to vars only if `allowCommands` is set. */
export async function parseImportSource(
  format: ExternalFormat,
  files: readonly ExternalFile[],
  root: string,
  allowCommands: boolean,
): Promise<ParsedImportSource> {
  const { read: parseFiles, findMentions } = FORMAT_DEFINITIONS[format]
  const mentions = files.flatMap(({ text }) => findMentions?.(text) ?? [])
  const attachablePaths = await findAttachableFiles(root, mentions)
  const withCommands = parseFiles(files, { commands: true, files: attachablePaths })
  const commands = listSnippetCommands(withCommands.snippets)
  if (commands.length === 0) return { ...withCommands, commands, alternates: new Map() }
  const withoutCommands = parseFiles(files, { commands: false, files: attachablePaths })
  const [selected, alternate] = allowCommands ? [withCommands, withoutCommands] : [withoutCommands, withCommands]
  const getSnippetKey = ({ file, line, names }: ExternalSnippet): string => JSON.stringify([file, line, names])
  const alternatesByKey = new Map(alternate.snippets.map((snippet) => [getSnippetKey(snippet), snippet]))
  const alternates = new Map<ExternalSnippet, ExternalSnippet>()
  for (const snippet of selected.snippets) {
    const alternateSnippet = alternatesByKey.get(getSnippetKey(snippet))
    if (alternateSnippet && listSnippetCommands([snippet, alternateSnippet]).length > 0)
      alternates.set(snippet, alternateSnippet)
  }
  return { ...selected, commands, alternates }
}
