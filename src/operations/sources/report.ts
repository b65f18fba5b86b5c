import { basename } from 'node:path'
import type { ImportNote } from '../../formats/external/reader.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { resolveRealPath } from '../../store/fs/paths.ts'
import { isRepositoryDocument } from '../../store/import/detect-format.ts'
import { SKILL_FILE_NAME } from '../../store/skills/layout.ts'
import type { ConfiguredSource } from '../../store/sources/configured-sources.ts'
import { detectSourceLayout, findReservedReason } from '../../store/sources/reserved-files.ts'
import type { Workspace } from '../workspace.ts'
import { isFromConfiguredSource } from './list.ts'

/**
 * Returns notes on the content of `configuredSource` that is skipped or behaves differently than in its original tool.
 */
export function listSourceNotes({ sources }: Workspace, configuredSource: ConfiguredSource): ImportNote[] {
  const matchingSources = sources.filter((source) => isFromConfiguredSource(source, configuredSource))
  const isExpected = (name: string): boolean =>
    name === SKILL_FILE_NAME ||
    isRepositoryDocument(`/${name}`, false) ||
    /^(?:licen[cs]e|settings\.json|.*lock\.json)$/i.test(name) ||
    (configuredSource.pack !== undefined && /^rules\.md$/i.test(name))
  return matchingSources.flatMap(({ path, conversion, otherFiles = [] }): ImportNote[] =>
    conversion
      ? conversion.listNotes()
      : otherFiles
          .filter((file) => !isExpected(basename(file)))
          .map((file) => ({
            kind: 'skipped',
            file,
            name: '',
            reason:
              findReservedReason(path, detectSourceLayout(path, configuredSource.pack !== undefined), file) ??
              createMessage(/\.ya?ml$/i.test(file) ? 'use.yaml-below' : 'use.other-file'),
          })),
  )
}

/** A file is loaded only once. Returns a note for each other source that loads files of `configuredSource`. */
export function describeOverlappingSources(
  { sources, catalog }: Workspace,
  configuredSource: ConfiguredSource,
): LocalizedMessage[] {
  const { own = [], other = [] } = Object.groupBy(catalog.libraries, ({ parentSource }) =>
    isFromConfiguredSource(parentSource, configuredSource) ? 'own' : 'other',
  )
  const loadedFiles = new Set(own.map(({ file }) => file))
  const unloadedRealPaths = new Set(
    sources
      .flatMap((source) => (isFromConfiguredSource(source, configuredSource) ? source.files : []))
      .filter((file) => !loadedFiles.has(file))
      .map((file) => resolveRealPath(file)),
  )
  if (unloadedRealPaths.size === 0) return []
  const sharedLibraries = other.filter(({ file }) => unloadedRealPaths.has(resolveRealPath(file)))
  return [...Map.groupBy(sharedLibraries, ({ name }) => name)].flatMap(([name, libraries]) => {
    const tags = libraries.flatMap(({ entries }) => entries.map(({ tag }) => tag))
    return tags[0] === undefined ? [] : createMessage('use.overlaps', { name, count: tags.length, tag: tags[0] })
  })
}
