import { isFileMention, type SnippetVar } from '../../core/snippets/vars.ts'
import { createMessage } from '../../i18n/message.ts'
import { parseLibrary } from '../libraries/parse.ts'
import { readExternalFiles, type ExternalReader } from './reader.ts'

/** Returns whether a var runs a command or reads a file at an unrestricted path. */
export const varRequiresApproval = ({ run, file }: SnippetVar): boolean =>
  run !== undefined || (file !== undefined && !isFileMention(file))

/** Reads Steno's own libraries and Markdown snippets. Entries are copied verbatim. */
export const readStenoLibraries: ExternalReader = (files, permissions) =>
  readExternalFiles(files, ({ file, text, directories }, { snippets, notes }) => {
    const { entries, diagnostics } = parseLibrary(text, file, directories)
    for (const { severity, line, message: reason } of diagnostics)
      notes.push({ kind: severity === 'error' ? 'skipped' : 'changed', file, line, name: '', reason })
    for (const { tag, aliases, short, description, vars, line, body, prepend, append } of entries) {
      if (!permissions.commands && vars.some(varRequiresApproval))
        notes.push({ kind: 'skipped', file, line, name: tag, reason: createMessage('import.entry-runs') })
      else {
        const verbatim = { body, prepend, append }
        snippets.push({
          file,
          line,
          names: [tag, ...aliases],
          short,
          description,
          verbatim,
          body: [],
          vars,
          changes: [],
        })
      }
    }
  })
