import { StenoError } from '../../i18n/error.ts'
import { redactFileContent } from '../../i18n/parameter-roles.ts'
import { renderMessage } from '../../i18n/render.ts'

/** Rethrows `error` without the file content that its diagnostics quote, since the model reads it. */
export function rethrowForModel(error: unknown): never {
  if (!(error instanceof StenoError)) throw error
  const reason = redactFileContent(error.reason)
  throw Object.assign(new StenoError(error.code, reason), { message: renderMessage(reason, 'en', 'model') })
}
