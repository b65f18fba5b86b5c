import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { applyFileEdit, type FileWriter } from '../history/writer.ts'
import type { HostRuleFiles } from './rule-files.ts'

const MAX_WRITE_ATTEMPTS = 8

/** A file as a host's file service read it. */
export interface GuardedFile {
  text: string | undefined
  /** Resolves to false, and writes nothing, if the file has changed since it was read. */
  writeIfUnchanged(text: string): Promise<boolean>
}

/**
 * Returns a `write` for a host that has guarded writes but no lock. An edit is applied again if its file changes
 * meanwhile.
 */
export function createGuardedWrite(
  writer: FileWriter,
  readFile: (path: string) => Promise<GuardedFile>,
): HostRuleFiles['write'] {
  return async (metadata, edits) => {
    const pendingEdits = new Set(edits)
    for (let attempt = 0; attempt < MAX_WRITE_ATTEMPTS; attempt++) {
      const snapshots = await Promise.all(
        [...pendingEdits].map(async (edit) => ({ edit, file: await readFile(edit.file) })),
      )
      const plans = snapshots.flatMap(({ edit, file }) => {
        const after = applyFileEdit(edit, file.text)
        if (after === undefined || after === file.text) return []
        return [{ edit, guardedFile: file, realPath: edit.file, kind: edit.kind, before: file.text, after }]
      })
      if (plans.length === 0) return pendingEdits.size < edits.length
      const isWritten = await writer.recordExternalWrite(metadata, plans, async () => {
        for (const { edit, guardedFile, after } of plans) {
          if (!(await guardedFile.writeIfUnchanged(after))) return false
          pendingEdits.delete(edit)
        }
        return true
      })
      if (isWritten) return true
    }
    throw new FileError([...pendingEdits][0]?.file ?? '', undefined, createMessage('write.keeps-changing'))
  }
}
