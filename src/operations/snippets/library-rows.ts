// The web client displays a source as one library, and likewise the Markdown snippets of one directory.
import { basename, extname } from 'node:path'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import { computeFileId, computeSourceId } from '../files/file-editor.ts'
import type { Workspace } from '../workspace.ts'

export interface LibraryRow {
  id: string
  kind: 'file' | 'markdown' | 'source'
  name: string
  /** The path of the file, or of the directory that contains the files. */
  file: string
  shared: boolean
  count: number
}

/** Maps each file path to the library row that contains it. */
export function mapFilesToLibraryRows({ sources, catalog }: Workspace): Map<string, LibraryRow> {
  const librariesByPath = new Map(catalog.libraries.map((library) => [library.file, library]))
  const rows = new Map<string, LibraryRow>()
  for (const { files, path, provenance, configuredSource, kind } of sources) {
    const isShared = provenance.owner === 'project'
    const groupRow: LibraryRow = configuredSource
      ? {
          id: computeSourceId(configuredSource),
          kind: 'source',
          name: configuredSource.name,
          file: path,
          shared: isShared,
          count: 0,
        }
      : { id: computeFileId(path), kind: 'markdown', name: 'Markdown', file: path, shared: isShared, count: 0 }
    for (const file of files.filter((candidate) => !rows.has(candidate))) {
      const { name = basename(file, extname(file)), entries = [] } = librariesByPath.get(file) ?? {}
      const isInGroup = configuredSource !== undefined || (kind === 'folder' && isMarkdownFile(file))
      const row: LibraryRow = isInGroup
        ? groupRow
        : { id: computeFileId(file), kind: 'file', name, file, shared: isShared, count: 0 }
      row.count += entries.length
      rows.set(file, row)
    }
  }
  return rows
}
