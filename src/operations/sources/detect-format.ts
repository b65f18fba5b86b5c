import { join } from 'node:path'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { statIfExists } from '../../store/fs/files.ts'
import { toPosixPath } from '../../store/fs/paths.ts'
import type { ExternalFormat } from '../../store/import/external-formats.ts'
import { findImportFiles } from '../../store/import/find-files.ts'
import { isExternalRulePath } from '../../store/rules/scoped-rule-layout.ts'
import { detectSkillFormatByPath } from '../../store/skills/layout.ts'
import { findReservedReason } from '../../store/sources/reserved-files.ts'
import { IMPORT_ONLY_FORMATS, PROMPT_FORMATS } from '../../store/sources/source-files.ts'
import type { Workspace } from '../workspace.ts'

/** Returns the `from` value that an entry for `path` requires, or `undefined` if the inferred format is correct. */
export function resolveFormatOverride(
  workspace: Workspace,
  path: string,
  requestedFormat: ExternalFormat | undefined,
): ExternalFormat | undefined {
  if (isExternalRulePath(path)) return undefined
  const { sources, catalog, glossaries, scopedRules } = workspace.isolateSource(path)
  const inferredFormat =
    sources[0]?.conversion?.format ?? (glossaries.all[0]?.parentSource.kind === 'file' ? 'glossary' : undefined)
  const hasLibrary = catalog.libraries.some(({ syntax }) => syntax.entries)
  const hasGlossary = statIfExists(join(path, 'glossary'))?.isDirectory()
  const detectFormat = hasGlossary ? detectPromptFormat : detectFormatByContent
  const hasOnlyRules = scopedRules.files.size > 0 && catalog.libraries.length === 0
  const format =
    requestedFormat ?? inferredFormat ?? (hasLibrary || hasOnlyRules ? 'steno' : detectFormat(workspace, path))
  if (IMPORT_ONLY_FORMATS.includes(format) || /\.[ct]sv$/i.test(path))
    throw new StenoError('refused', createMessage('use.import-only', { name: path }))
  // Beside a glossary, the inferred format would change when a Markdown file is added.
  if (hasGlossary && format !== 'steno') return format
  return format === (inferredFormat ?? 'steno') ? undefined : format
}

function detectFormatByContent({ paths }: Workspace, path: string): ExternalFormat {
  const { files, visitedPaths } = findImportFiles([path], undefined, paths, {
    fallbackFormat: 'steno',
    skipsComponents: true,
    findSkipReason: (file) => findReservedReason(path, 'pack', file),
  })
  // The Markdown files beside `.claude/skills` are a project's documentation, not snippets.
  const hasClaudeSkills = visitedPaths.some(
    (visitedPath) => detectSkillFormatByPath(toPosixPath(visitedPath)) === 'claude-code',
  )
  return (
    [...files].toSorted(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? (hasClaudeSkills ? 'claude-code' : 'steno')
  )
}

/** Returns the format of the prompts beside a `glossary` directory. It is Steno's own unless one tool is identified. */
function detectPromptFormat(workspace: Workspace, path: string): ExternalFormat {
  try {
    const format = detectFormatByContent(workspace, path)
    return PROMPT_FORMATS.includes(format) ? format : 'steno'
  } catch (error) {
    if (error instanceof StenoError) return 'steno'
    throw error
  }
}
