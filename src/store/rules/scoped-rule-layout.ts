// Identifies scoped rule files and their directories by path.
import { basename } from 'node:path'
import type { ScopedRuleFormat } from '../../formats/rules/scoped-rule.ts'
import { createMessage } from '../../i18n/message.ts'
import { toPosixPath } from '../fs/paths.ts'
import type { FileKind } from '../sources/sources.ts'

export const RULES_DIRECTORY_NAME = 'rules'

/** The rule directory of each external tool, relative to the directory that it applies to. */
export const EXTERNAL_RULE_DIRECTORIES = [
  { format: 'cursor', relativePath: '.cursor/rules' },
  { format: 'claude-code', relativePath: '.claude/rules' },
  { format: 'copilot', relativePath: '.github/instructions' },
] as const

const RULE_DIRECTORY = /\/(?:\.cursor\/rules|\.claude\/rules|\.github\/instructions|\.dsh\/steno\/rules)\//i

const CHECKOUT_FORMAT_SUFFIX = /\/state\/packs\/[\da-f]{20}-([a-z-]+)\//
const STENO_RULES_CHECKOUT = /\/state\/packs\/[\da-f]{20}-steno\/[^/]+$/

export function detectScopedRuleFormat(path: string): ScopedRuleFormat {
  const posixPath = toPosixPath(path).toLowerCase()
  if (posixPath.endsWith('.mdc')) return 'cursor'
  if (posixPath.endsWith('.instructions.md')) return 'copilot'
  const checkoutFormat = CHECKOUT_FORMAT_SUFFIX.exec(posixPath)?.[1]
  const directory = EXTERNAL_RULE_DIRECTORIES.find(
    ({ format, relativePath }) => format === checkoutFormat || `${posixPath}/`.includes(`/${relativePath}/`),
  )
  return directory?.format ?? 'steno'
}

/** Returns the suffix of a pack's directory name. A checkout's path omits `subdirectory`, so the suffix has its format. */
export const getCheckoutFormatSuffix = (subdirectory: string): string =>
  isRuleDirectory(`/${subdirectory}`) ? `-${detectScopedRuleFormat(`/${subdirectory}`)}` : ''

/** Returns whether the files directly in `path` can be scoped rules. */
export const isRuleDirectory = (path: string): boolean =>
  isExternalRulePath(path) || basename(path) === RULES_DIRECTORY_NAME || STENO_RULES_CHECKOUT.test(toPosixPath(path))

/** Returns whether `path` is an external tool's rule file or rule directory, which contains no snippets or terms. */
export const isExternalRulePath = (path: string): boolean => detectScopedRuleFormat(path) !== 'steno'

/** Returns the directory that contains the tool's directory of `file`, such as `/a` for `/a/.cursor/rules/b.mdc`. */
export function findRuleOwnerDirectory(file: string): string | undefined {
  const index = toPosixPath(file).search(RULE_DIRECTORY)
  return index < 0 ? undefined : file.slice(0, index)
}

export const SCOPED_RULE_FILES: FileKind = {
  id: 'scoped-rule',
  name: 'library',
  wrongKindError: createMessage('scoped-rule.bad-link'),
  setting: '"use"',
  accepts: (name) => /^[^.].*\.mdc?$/i.test(name),
  isRecursive: true,
  listsWholeTree: true,
}

/** The files in the root of a source that are rules by their names. */
export const NAMED_RULE_FILES: FileKind = {
  ...SCOPED_RULE_FILES,
  id: 'named-rule',
  accepts: (name) => /^[^.].*\.(?:mdc|instructions\.md)$/i.test(name),
  isRecursive: undefined,
}
