import { resolve } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { expandTilde } from '../../store/fs/paths.ts'
import { EXTERNAL_FORMATS, type ExternalFormat } from '../../store/import/external-formats.ts'
import { findImportFiles } from '../../store/import/find-files.ts'
import type { Operation } from '../operation.ts'
import { type ImportOptions, type ImportResult, importFiles } from './plan.ts'

export interface ImportPathsResult extends ImportResult {
  /** Set if the paths contain no entry that was imported now or earlier. */
  failure: LocalizedMessage | undefined
}

export const importPaths: Operation<ImportOptions & { paths: string[]; from?: ExternalFormat }, ImportPathsResult> = {
  input: z.object({
    paths: z.array(z.string().required()).required(),
    from: z.union(EXTERNAL_FORMATS),
    library: z.string(),
    project: z.boolean(),
    personal: z.boolean(),
    dryRun: z.boolean(),
    allowCommands: z.boolean(),
  }),
  async run(workspace, { paths: inputPaths, from: format, ...options }, context) {
    const { paths } = workspace
    const result = await importFiles(
      workspace,
      findImportFiles(
        inputPaths.map((path) => resolve(paths.cwd, expandTilde(path))),
        format,
        paths,
      ),
      options,
      context,
    )
    const isEmpty = result.files.length + result.known + result.kept === 0
    return { ...result, failure: isEmpty ? createMessage('import.failed') : undefined }
  },
}
