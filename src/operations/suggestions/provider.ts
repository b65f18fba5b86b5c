import { isRecord } from '../../formats/settings/config.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { createMessage } from '../../i18n/message.ts'
import { getPersonalSettingsFile } from '../../store/fs/paths.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'

/** Reports a `detect.provider` that dsh does not have. The provider list is available only inside dsh. */
export function lintDetectionProvider({ config, settings, paths }: Workspace, context: RequestContext): Diagnostic[] {
  const { provider, rules: detectsRules, terms: detectsTerms } = config.detect
  if (provider === undefined || !(detectsRules || detectsTerms)) return []
  const providers = context.host.listProviders?.()
  if (!providers || providers.includes(provider)) return []
  const storedDetect = settings.storedValues['detect']
  const file = isRecord(storedDetect) && 'provider' in storedDetect ? getPersonalSettingsFile(paths.home) : 'config'
  return [{ severity: 'warning', file, message: createMessage('value.no-provider', { provider, providers }) }]
}
