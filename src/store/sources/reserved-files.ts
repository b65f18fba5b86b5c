// Identifies the Markdown files of a source directory that are not prompts.
import { existsSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { toPosixPath } from '../fs/paths.ts'

const DOCUMENTATION_DIRECTORY = /^(?:docs?|documentation|文档|\.github|\.gitlab|\.gitea|\.changeset)\//i

/** A pack or the root of a clone has documentation directories. In any other directory, `docs/` is a tag prefix. */
export type SourceLayout = 'pack' | 'repository' | 'directory'

export function detectSourceLayout(path: string, isPack: boolean): SourceLayout {
  if (isPack) return 'pack'
  return existsSync(join(path, '.git')) ? 'repository' : 'directory'
}

/** Returns the reason that `file` is not a prompt of the source at `path`, or `undefined`. */
export function findReservedReason(path: string, layout: SourceLayout, file: string): LocalizedMessage | undefined {
  if (!isMarkdownFile(basename(file))) return undefined
  const relativePath = toPosixPath(relative(path, file))
  if (layout !== 'directory' && DOCUMENTATION_DIRECTORY.test(relativePath)) return createMessage('use.documentation')
  return isTermsOrRulesPath(relativePath, layout) ? createMessage('import.terms-or-rules') : undefined
}

const isTermsOrRulesPath = (relativePath: string, layout: SourceLayout): boolean =>
  relativePath.startsWith('glossary/') || (layout === 'pack' && relativePath.toLowerCase() === 'rules.md')
