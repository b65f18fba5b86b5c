// Format 2 trusted a whole directory after a save in it, and stored approvals as hashes with no source.
import { accessSync, constants, existsSync } from 'node:fs'
import { join, relative } from 'node:path'
import { parseGlossary } from '../../formats/glossaries/parse.ts'
import { parseLibrary } from '../../formats/libraries/parse.ts'
import { type Config, resolveConfig } from '../../formats/settings/config.ts'
import { parseProjectSettings, parseSettings } from '../../formats/settings/settings.ts'
import { FileError } from '../../i18n/error.ts'
import { readTextIfExists } from '../fs/files.ts'
import { getPersonalSettingsFile, getProjectStenoDirectory } from '../fs/paths.ts'
import { ProjectIdentity } from '../git/project-identity.ts'
import { GLOSSARY_FILES } from '../glossaries/glossaries.ts'
import { getEntrySource } from '../sources/configured-sources.ts'
import {
  fingerprintEntry,
  type SerializedEntry,
  serializeSnippet,
  serializeTerm,
  serializeVariables,
} from '../sources/entry-fingerprints.ts'
import { DIRECTORY_SOURCE_ID, getSourceId, type SourceListLocation } from '../sources/provenance.ts'
import { type FileKind, LIBRARY_FILES, listParentNames, listSourceFiles } from '../sources/sources.ts'
import { createApprovalFile } from '../state/approvals.ts'
import { addSavedEntries, createTrustFile, type TrustGrant } from '../state/trust.ts'

/** Returns `undefined` if `file` is missing or does not parse. */
function parseFile<T>(file: string, parse: (text: string, file: string) => T): T | undefined {
  try {
    const text = readTextIfExists(file)
    return text === undefined ? undefined : parse(text, file)
  } catch (error) {
    if (error instanceof FileError) return undefined
    throw error
  }
}

const readSettings = (file: string, parse = parseProjectSettings): Config =>
  resolveConfig(parseFile(file, parse)?.values)

function readEntries(
  directory: string,
  fileKind: FileKind,
  parse: (text: string, file: string, parentNames: readonly string[]) => SerializedEntry[],
): SerializedEntry[] {
  return listSourceFiles(() => directory, 'skip-symlinks', fileKind, []).flatMap((listing) =>
    listing.files.flatMap((file) => parseFile(file, (text) => parse(text, file, listParentNames(listing, file))) ?? []),
  )
}

/** Lists the snippets, terms and variables in a `.dsh/steno` directory. */
function listDirectoryEntries(directory: string, { variables }: Config): SerializedEntry[] {
  return [
    ...readEntries(directory, LIBRARY_FILES, (...args) => parseLibrary(...args).entries.map(serializeSnippet)),
    ...readEntries(join(directory, 'glossary'), GLOSSARY_FILES, (text, file) =>
      parseGlossary(text, file).terms.map(serializeTerm),
    ),
    serializeVariables(variables),
  ]
}

/**
 * Replaces each directory grant with the entries and sources that the directory has now, and binds every grant to its
 * repository.
 */
export function convertTrustGrants(home: string): void {
  const file = createTrustFile(home)
  // An unreadable file reads as empty, which must not complete the migration.
  accessSync(file.path, constants.R_OK)
  let { savedEntries } = file.read()
  const projects = file.read().projects.flatMap(({ folder, source, ...otherFields }): TrustGrant[] => {
    const project = new ProjectIdentity(otherFields.root)
    const key = otherFields.instance === undefined ? { ...otherFields, ...project.key } : otherFields
    if (folder === undefined) return [key]
    const sharedDirectory = join(key.root, relative(project.worktree, folder))
    if (source !== undefined) return [{ ...key, folder: sharedDirectory, source }]
    if (!existsSync(folder)) return []
    const settings = readSettings(join(folder, 'settings.json'))
    savedEntries = addSavedEntries(savedEntries, project, listDirectoryEntries(folder, settings).map(fingerprintEntry))
    return settings.use.map((entry) => ({ ...key, folder: sharedDirectory, source: getEntrySource(entry) }))
  })
  if (file.read().projects.length > 0) file.updateWhileLocked(() => ({ projects, savedEntries }))
}

const listSourceIds = ({ use }: Config, list: SourceListLocation): string[] =>
  use.map((entry) => getSourceId(getEntrySource(entry), list, list.baseDirectory))

/** Binds each approval hash to its repository, and to the sources that are listed now. */
export function convertApprovalHashes(home: string): void {
  const file = createApprovalFile(home)
  accessSync(file.path, constants.R_OK)
  const personalFile = getPersonalSettingsFile(home)
  const personalSettings = readSettings(personalFile, parseSettings)
  const records = Object.entries(file.read().projects).flatMap(([root, hashes]) => {
    const settingsFile = join(getProjectStenoDirectory(root), 'settings.json')
    const sourceIds = [
      DIRECTORY_SOURCE_ID,
      ...listSourceIds(readSettings(settingsFile), { scope: 'project', settingsFile, baseDirectory: root }),
      ...listSourceIds(personalSettings, { scope: 'personal', settingsFile: personalFile, baseDirectory: root }),
    ]
    const { key } = new ProjectIdentity(root)
    return hashes.map((hash) => ({ ...key, hash, sourceIds }))
  })
  if (records.length > 0)
    file.updateWhileLocked(({ approvals }) => ({ approvals: [...approvals, ...records], projects: {} }))
}
