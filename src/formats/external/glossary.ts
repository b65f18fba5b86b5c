import { basename, extname } from 'node:path'
import { isKnownField } from '../../core/glossaries/terms.ts'
import { parseGlossary } from '../glossaries/parse.ts'
import { stripTerminalCodes } from '../terminal-codes.ts'
import { readExternalFiles, type ExternalReader } from './reader.ts'
import { readSpreadsheetTerms } from './spreadsheet.ts'

/** Reads Markdown glossaries, in a team format or dsh-term-dict's, and spreadsheets. */
export const readExternalGlossaries: ExternalReader = (files) =>
  readExternalFiles(files, (source, { glossaries, notes }) => {
    const { file, text } = source
    const id = basename(file, extname(file))
    if (/\.[ct]sv$/i.test(file)) {
      glossaries.push({
        file,
        id,
        title: '',
        workspaces: [],
        terms: readSpreadsheetTerms({ ...source, text: stripTerminalCodes(text) }, notes),
      })
      return
    }
    const { title, workspaces, terms, diagnostics } = parseGlossary(text, file)
    const isTeamFormat = terms.some(({ shape }) => shape)
    for (const { severity, line, message } of diagnostics) {
      const isSkipped = severity === 'error' || terms.length === 0 || (isTeamFormat && severity === 'note')
      if (isSkipped || severity === 'warning')
        notes.push({ kind: isSkipped ? 'skipped' : 'changed', file, line, name: '', reason: message })
    }
    glossaries.push({
      file,
      text,
      isTeamFormat,
      title,
      id,
      workspaces: workspaces.map(({ value }) => value),
      terms: terms.map(({ name, aliases, fields, line, shape }) => ({
        file,
        line,
        name,
        aliases,
        context: '',
        fields: Object.fromEntries(
          fields.map((field) => [shape && isKnownField(field.id) ? field.id : field.key, field.value]),
        ),
      })),
    })
  })
