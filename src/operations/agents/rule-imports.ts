// Reports the agents that would miss the project's rule file, and adds the import that makes them read it.
import { join, relative } from 'node:path'
import { formatImportLine, insertImportLine } from '../../formats/agents/instruction-imports.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import {
  getImportBase,
  hasClaudeRuleLink,
  INSTRUCTION_READERS,
  type InstructionFile,
  loadImportedFiles,
} from '../../store/agents/instruction-files.ts'
import { isPathInside, toPosixPath } from '../../store/fs/paths.ts'
import { validateRuleFile } from '../../store/fs/symlink-policy.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import { localRuleFiles } from '../../store/rules/rule-files.ts'
import { applyChange } from '../history/change.ts'
import type { RequestContext } from '../request-context.ts'
import { loadRuleTargets } from '../rules/targets.ts'
import type { Workspace } from '../workspace.ts'

export interface AddedImport {
  file: string
  importLine: string
}

interface MissingImport extends InstructionFile {
  importLine: string
}

/** Returns the imports that can be added, and a note for each agent that misses the rules or cannot be checked. */
async function findMissingImports(
  workspace: Workspace,
  context: RequestContext,
): Promise<{ imports: MissingImport[]; diagnostics: Diagnostic[] }> {
  const [imports, diagnostics]: [MissingImport[], Diagnostic[]] = [[], []]
  const target = (await loadRuleTargets(workspace, context)).find(({ scope }) => scope === 'project')
  if (!target || target.content.rules.length + target.packRules.length === 0 || !isPathInside(target.root, target.path))
    return { imports, diagnostics }
  const files = context.host.ruleFiles ?? localRuleFiles
  const root = await files.resolveRealPath(target.root)
  const ruleFile = toPosixPath(relative(target.root, target.path))
  // An equal text is a link or a generated copy. A file that is about to get the import needs no second one.
  const providesRules = ({ realPath, text }: InstructionFile): boolean =>
    text === target.content.source || imports.some((missingImport) => missingImport.realPath === realPath)

  for (const { title: agent, dialect, listEntryFiles } of INSTRUCTION_READERS)
    try {
      if (dialect === 'claude' && (ruleFile.startsWith('.claude/rules/') || hasClaudeRuleLink(root, target.realPath)))
        continue
      const entryFiles = await listEntryFiles(files, root)
      // A cloned repository chooses these names and their symlinks, so only Markdown in the project is edited.
      const markdownFiles = entryFiles.filter(({ path }) => /\.md$/i.test(path))
      const file = markdownFiles.find(({ text }) => text !== undefined) ?? markdownFiles[0]
      if (!file || (await loadImportedFiles(files, root, entryFiles, dialect)).some(providesRules)) continue
      const linkError = validateRuleFile(root, file)
      if (linkError) throw new FileError(file.path, undefined, linkError)
      const importLine = formatImportLine(
        toPosixPath(relative(getImportBase(file, dialect), join(root, ruleFile))),
        dialect,
      )
      if (importLine === undefined) throw new FileError(file.path, undefined, createMessage('rule-import.invalid-path'))
      imports.push({ ...file, importLine })
      const name = toPosixPath(relative(root, file.path))
      const message = createMessage('rule-import.missing', { agent, ruleFile, importLine, name })
      diagnostics.push({ severity: 'note', file: file.path, message })
    } catch (error) {
      if (!(error instanceof FileError)) throw error
      const { file, line, message: cause } = error.diagnostic
      const name = toPosixPath(relative(root, file)) + (line === undefined ? '' : `:${line}`)
      const message = createMessage('rule-import.unchecked', { agent, ruleFile, name, cause })
      diagnostics.push({ ...error.diagnostic, severity: 'note', message })
    }
  return { imports, diagnostics }
}

/** These are notes, since a team may keep its instruction files apart on purpose, and `--strict` must still pass. */
export async function lintRuleImports(workspace: Workspace, context: RequestContext): Promise<Diagnostic[]> {
  return (await findMissingImports(workspace, context)).diagnostics
}

/** Returns the notices to show after a rule is saved in the project's rule file. */
export async function describeMissingImports(
  workspace: Workspace,
  context: RequestContext,
): Promise<LocalizedMessage[]> {
  return (await lintRuleImports(workspace, context)).map(({ message }) => message)
}

/** Adds the missing imports as one change. The caller must have the user's approval. */
export async function addMissingImports(workspace: Workspace, context: RequestContext): Promise<AddedImport[]> {
  const { imports } = await findMissingImports(workspace, context)
  const edits = imports.map(({ realPath, importLine }): FileEdit => ({
    file: realPath,
    kind: 'rules',
    edit: (text) => insertImportLine(text ?? '', importLine),
  }))
  if (edits.length > 0) await applyChange(workspace, context, { summary: createMessage('did.add-rule-import'), edits })
  return imports.map(({ path, importLine }) => ({ file: path, importLine }))
}
