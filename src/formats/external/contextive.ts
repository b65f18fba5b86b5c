import { basename, dirname } from 'node:path'
import { createLineNumberLookup } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { stripTerminalCodes } from '../terminal-codes.ts'
import {
  type ExternalTerm,
  readExternalFiles,
  type ExternalReader,
  type ImportNote,
  listUnreadImportNotes,
} from './reader.ts'
import {
  pickYamlFields,
  listYamlItems,
  listYamlPairs,
  parseYamlRoot,
  getYamlText,
  listYamlTexts,
} from './yaml-access.ts'

export const readContextiveGlossaries: ExternalReader = (files) => {
  const paths = new Set(files.map(({ file }) => file))
  return readExternalFiles(files, ({ file, text: source }, { glossaries, notes }) => {
    const text = stripTerminalCodes(source)
    const root = parseYamlRoot({ file, text })
    const { contexts, imports } = pickYamlFields(root, ['contexts', 'imports'])
    if (root && !contexts && !imports) throw new FileError(file, 1, createMessage('import.not-contextive'))
    const getLineNumber = createLineNumberLookup(text)
    const addNote = (kind: ImportNote['kind'], name: string, reason: LocalizedMessage, line?: number): void =>
      void notes.push({ kind, file, line, name, reason })
    for (const note of listUnreadImportNotes(file, listYamlTexts(imports), paths)) notes.push(note)

    const terms: ExternalTerm[] = []
    for (const node of listYamlItems(contexts)) {
      const contextFields = pickYamlFields(node, ['name', 'terms', 'paths', 'domainvisionstatement', 'meta'])
      const context = getYamlText(contextFields.name).trim()
      if (listYamlTexts(contextFields.paths).some((glob) => glob !== '**'))
        addNote('changed', context, createMessage('import.context-paths'), getLineNumber(node.start))
      if (contextFields.domainvisionstatement || contextFields.meta)
        addNote('changed', context, createMessage('import.context-extras'), getLineNumber(node.start))
      for (const item of listYamlItems(contextFields.terms)) {
        const termFields = pickYamlFields(item, ['name', 'definition', 'aliases', 'examples', 'meta'])
        const fields = {
          definition: getYamlText(termFields.definition),
          examples: listYamlTexts(termFields.examples)
            .map((example) => example.trim())
            .join('\n'),
          note: listYamlPairs(termFields.meta)
            .map(([key, value]) => `${key.replace(/:$/, '')}: ${getYamlText(value)}`)
            .join('\n'),
        }
        terms.push({
          file,
          line: getLineNumber(item.start),
          name: getYamlText(termFields.name),
          aliases: listYamlTexts(termFields.aliases),
          fields,
          context,
        })
      }
    }
    // A glossary applies to its directory tree. The legacy layout stores it in a `.contextive` subdirectory.
    const directory = basename(dirname(file)) === '.contextive' ? dirname(dirname(file)) : dirname(file)
    const id = /^(.+)\.glossary\.ya?ml$/i.exec(basename(file))?.[1] ?? basename(directory)
    glossaries.push({ file, id, title: '', workspaces: [directory], terms })
  })
}
