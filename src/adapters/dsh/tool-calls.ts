import { resolve } from 'node:path'
import { describeFileCall, describeShellCall, listPatchPaths, type ToolCall } from '../../pipeline/tool-call.ts'
import { getStringField } from '../string-field.ts'

/** Describes a call of one of dsh's shell and file tools in `cwd`. Returns `undefined` for any other tool. */
export function describeToolCall(name: string, args: unknown, cwd: string): ToolCall | undefined {
  const getText = (key: string): string => getStringField(args, key)
  const describeFiles = (access: 'readPaths' | 'writePaths', paths: string[]) => describeFileCall(access, paths, cwd)
  switch (name) {
    case 'bash':
    case 'pwsh':
      return describeShellCall(
        getText('command'),
        resolve(cwd, getText('workdir')),
        name === 'pwsh' ? 'powershell' : 'posix',
      )
    case 'read':
    case 'read_image':
      return describeFiles('readPaths', [getText('file_path')])
    case 'write':
    case 'edit':
      return describeFiles('writePaths', [getText('file_path')])
    case 'apply_patch':
      return describeFiles('writePaths', listPatchPaths(getText('input')))
    case 'str_replace_editor':
      return describeFiles(getText('command') === 'view' ? 'readPaths' : 'writePaths', [getText('path')])
    default:
      return undefined
  }
}
