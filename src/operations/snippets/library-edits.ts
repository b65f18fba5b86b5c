import { basename, join } from 'node:path'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import type { Library } from '../../formats/libraries/parse.ts'
import { parseScopedRule } from '../../formats/rules/scoped-rule.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { isPathInside } from '../../store/fs/paths.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import { RULES_DIRECTORY_NAME } from '../../store/rules/scoped-rule-layout.ts'
import { findLoadingSource } from '../target.ts'
import type { Workspace } from '../workspace.ts'

/** Returns the new text of `library`. `parseText` caches its last result, so validated text is not reparsed on load. */
export type LibraryTransform = (library: Library, parseText: (text: string) => Library) => string

/** Returns a function that parses a text as the library `file`, through that file's cache entry. */
export function createLibraryParser(workspace: Workspace, file: string): (text: string) => Library {
  const source = isMarkdownFile(file) ? findLoadingSource(workspace, file, workspace.sources)?.source : undefined
  const cachedFile = workspace.runtime.libraries.getCachedFile(file, source)
  return (text) => cachedFile.parse(text)
}

/** Throws if `file` is a scoped rule, or `updatedText` would make it one. The model can save snippets, but not rules. */
function assertNotScopedRule(workspace: Workspace, file: string, updatedText: string): void {
  if (!isMarkdownFile(file)) return
  const isInRuleDirectory = workspace.sources.some(({ path }) =>
    isPathInside(basename(path) === RULES_DIRECTORY_NAME ? path : join(path, RULES_DIRECTORY_NAME), file),
  )
  if (
    workspace.scopedRules.files.has(file) ||
    (isInRuleDirectory && parseScopedRule(updatedText, file, 'steno').isRuleFile)
  )
    throw new StenoError('refused', createMessage('scoped-rule.not-a-snippet', { file }))
}

/** Collects library transforms and composes them into one edit per file. */
export class LibraryEditBuilder {
  private readonly workspace: Workspace
  private readonly transforms = new Map<string, LibraryTransform[]>()
  private readonly expectedVersions = new Map<string, string | undefined>()

  constructor(workspace: Workspace) {
    this.workspace = workspace
  }

  add(file: string, transform: LibraryTransform): void {
    this.transforms.set(file, [...(this.transforms.get(file) ?? []), transform])
  }

  /** Makes the change fail unless the hash of `file` equals `version`. */
  expectVersion(file: string, version: string | undefined): void {
    this.expectedVersions.set(file, version)
  }

  toFileEdits(): FileEdit[] {
    return Array.from(this.transforms, ([file, transforms]) => {
      const parseText = createLibraryParser(this.workspace, file)
      const edit = (currentText = ''): string | undefined => {
        const updatedText = transforms.reduce((text, transform) => transform(parseText(text), parseText), currentText)
        assertNotScopedRule(this.workspace, file, updatedText)
        // Removing a Markdown snippet deletes its file.
        return updatedText === '' && isMarkdownFile(file) ? undefined : updatedText
      }
      return { file, kind: 'library', version: this.expectedVersions.get(file), edit }
    })
  }
}
