import { basename, relative, sep } from 'node:path'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { isPathInside } from './paths.ts'

/** The kind of file that a symlink in a project must resolve to. */
export interface ProjectFilePolicy {
  name: 'library' | 'glossary'
  /** The name of the setting that lists files of this kind, for error messages. */
  setting: string
  accepts: (name: string) => boolean
  /** Replaces the default error of `name` for a target that `accepts` rejects. */
  wrongKindError?: LocalizedMessage
}

const WRONG_KIND_MESSAGE_CODES = {
  library: 'link.no-library',
  glossary: 'link.no-glossary',
} as const

/**
 * Returns an error if `realPath` is outside the project or inside `.git`. A cloned repository could otherwise read any
 * of the user's files.
 */
export function validateProjectDirectory(
  realRoot: string,
  realPath: string,
  { setting }: ProjectFilePolicy,
): LocalizedMessage | undefined {
  if (!isPathInside(realRoot, realPath)) return createMessage('file.outside-project', { setting })
  return isProjectContent(realRoot, realPath) ? undefined : createMessage('link.into-git')
}

/** Returns whether `realPath` is inside `realRoot` and outside `.git`. */
export function isProjectContent(realRoot: string, realPath: string): boolean {
  return isPathInside(realRoot, realPath) && !relative(realRoot, realPath).toLowerCase().split(sep).includes('.git')
}

/** Returns an error if `realPath` fails `validateProjectDirectory`, or if `policy` rejects its file name. */
export function validateProjectFile(
  realRoot: string,
  realPath: string,
  policy: ProjectFilePolicy,
): LocalizedMessage | undefined {
  return (
    validateProjectDirectory(realRoot, realPath, policy) ??
    (policy.accepts(basename(realPath))
      ? undefined
      : (policy.wrongKindError ?? createMessage(WRONG_KIND_MESSAGE_CODES[policy.name])))
  )
}

/**
 * Returns an error unless `realPath` is project content and is a rule file: it has the name of `path`, is Markdown, or
 * is an external rule file such as `.cursorrules`.
 */
export function validateRuleFile(
  realRoot: string,
  { path, realPath }: { path: string; realPath: string },
): LocalizedMessage | undefined {
  if (!isProjectContent(realRoot, realPath)) return createMessage('rule.link-outside', { target: realPath })
  const isRuleFile =
    basename(realPath) === basename(path) || /(?:\.md|\.mdc|\.markdown|^\.\w*rules)$/i.test(basename(realPath))
  return isRuleFile ? undefined : createMessage('link.refused', { file: realPath })
}

/** Returns whether `realPath` is a permitted symlink target for a project's settings file or lock file. */
export function isProjectJson(realRoot: string, realPath: string): boolean {
  return isProjectContent(realRoot, realPath) && /(?:^|[\\/])(?:settings|[\w.-]*lock)\.json$/i.test(realPath)
}
