import { StenoError } from '../i18n/error.ts'
import { createMessage } from '../i18n/message.ts'
import type { ConfiguredSource } from '../store/sources/configured-sources.ts'

/** Creates the error for a form whose entry `name` was renamed or removed after the form was opened. */
export function createNotFoundError(name: string): StenoError {
  return new StenoError('not-found', createMessage('page.gone', { name }))
}

/**
 * Creates the error for removing `name` from a read-only source. For a pack it omits `file`: a checkout must not be
 * edited.
 */
export function createReadOnlySourceError(
  name: string,
  { name: sourceName, pack }: ConfiguredSource,
  file: string,
): StenoError {
  const reason = pack
    ? createMessage('use.cannot-remove-from-pack', { name, source: sourceName })
    : createMessage('use.cannot-remove', { name, source: sourceName, file })
  return new StenoError('refused', reason)
}
