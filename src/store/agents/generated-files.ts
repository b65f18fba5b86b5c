// Writes and deletes the files that `connect` generates. A file without its `marker` is external, and never changed.
import { FileError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { readTextIfExists } from '../fs/files.ts'
import type { Connector, ConnectorContext, ConnectorEdit } from './connector.ts'

export interface GeneratedFile {
  file: string
  text: string
}

const isExternalText = (text: string | undefined, marker: string): boolean => text?.includes(marker) === false

export function readGeneratedState(files: readonly GeneratedFile[], marker: string) {
  const storedTexts = files.map(({ file }) => readTextIfExists(file))
  if (!storedTexts.some((text) => text?.includes(marker))) return 'disconnected'
  return files.every(({ text }, index) => text === storedTexts[index]) ? 'connected' : 'outdated'
}

function createWriteEdits(files: readonly GeneratedFile[], marker: string): ConnectorEdit[] {
  return files.map(({ file, text }) => ({
    file,
    transform(storedText) {
      if (isExternalText(storedText, marker))
        throw new FileError(file, undefined, createMessage('connect.external-file'))
      return text
    },
  }))
}

function createDeleteEdits(files: readonly GeneratedFile[], marker: string): ConnectorEdit[] {
  return files.map(({ file }) => ({ file, transform: (text) => (isExternalText(text, marker) ? text : undefined) }))
}

/** Returns the plans of a connector that only writes and deletes the files of `createFiles`. */
export function createGeneratedFilePlans(
  createFiles: (context: ConnectorContext) => GeneratedFile[],
  marker: string,
  note: LocalizedMessage,
): Pick<Connector, 'planConnect' | 'planDisconnect'> {
  return {
    planConnect: async (context) => ({ edits: createWriteEdits(createFiles(context), marker), notes: [note] }),
    planDisconnect: async (context) => ({ edits: createDeleteEdits(createFiles(context), marker), notes: [note] }),
  }
}
