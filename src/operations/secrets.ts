import { detectSecrets } from '../core/secrets/secrets.ts'
import { StenoError } from '../i18n/error.ts'
import { createMessage } from '../i18n/message.ts'
import { isPathInside, getProjectStenoDirectory } from '../store/fs/paths.ts'
import type { FileEdit } from '../store/history/writer.ts'
import type { RequestContext } from './request-context.ts'
import { findLoadingSource } from './target.ts'
import type { Workspace } from './workspace.ts'

/** Truncates `value` to a prefix that is just long enough to locate it, because the error may be logged. */
const truncateSecret = (value: string): string => `${value.slice(0, value.length < 8 ? 2 : 3)}…`

/** Throws if `texts` contain a secret, or a suspected secret without `notSecret`. Ignores values in `previousTexts`. */
export function assertNoSecret(
  texts: readonly string[],
  { notSecret: isConfirmedNotSecret }: RequestContext,
  previousTexts: readonly string[] = [],
): void {
  const existingSecrets = new Set(
    previousTexts
      .map(detectSecrets)
      .flatMap(({ keys: confirmedSecrets, suspectedSecrets }) => [...confirmedSecrets, ...suspectedSecrets]),
  )
  const scanResults = texts.map(detectSecrets)
  if (scanResults.some(({ keys: confirmedSecrets }) => confirmedSecrets.some((key) => !existingSecrets.has(key))))
    throw new StenoError('secret', createMessage('rule-text.secret'))
  const newSuspectedSecrets = [...new Set(scanResults.flatMap(({ suspectedSecrets }) => suspectedSecrets))].filter(
    (value) => !existingSecrets.has(value),
  )
  if (newSuspectedSecrets.length > 0 && !isConfirmedNotSecret)
    throw new StenoError(
      'doubt',
      createMessage('secret.doubt', { values: newSuspectedSecrets.slice(0, 10).map(truncateSecret) }),
    )
}

/** Splits `text` into entries, so that a keyword in one entry cannot mark a value in the next as a suspected secret. */
const splitEntries = (text: string): string[] =>
  text.split(/^(?=[ \t]*- tag:|#{1,6} |(?:[-*] )?\*\*|\|)/m).map((entry) => entry.trim())

/** Wraps `edit` so that it throws if it adds a secret to a project library or glossary. */
export function addSecretGuard(workspace: Workspace, edit: FileEdit, context: RequestContext): FileEdit {
  const { file, kind } = edit
  if (kind !== 'library' && kind !== 'glossary') return edit
  const { paths } = workspace
  const owner = findLoadingSource(workspace, file, kind === 'library' ? workspace.sources : workspace.glossarySources)
    ?.source.provenance.owner
  if (owner ? owner !== 'project' : !isPathInside(getProjectStenoDirectory(paths.root), file)) return edit
  return {
    ...edit,
    edit(oldText) {
      const newText = edit.edit(oldText)
      const [oldEntries, newEntries] = [new Set(splitEntries(oldText ?? '')), new Set(splitEntries(newText ?? ''))]
      const addedEntries = [...newEntries.difference(oldEntries)]
      assertNoSecret(addedEntries, context, [...oldEntries.difference(newEntries)])
      return newText
    },
  }
}
