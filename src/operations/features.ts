import { type LocalizedMessage, createMessage } from '../i18n/message.ts'

/** The latest dsh version on which the full test suite was run. */
export const TESTED_DSH_VERSION = '0.4.1-alpha.2'

const FEATURE_CODES = {
  commands: { present: 'feature.commands', absent: 'feature.no-commands' },
  tools: { present: 'feature.tools', absent: 'feature.no-tools' },
  model: { present: 'feature.model', absent: 'feature.no-model' },
  permissions: { present: 'feature.permissions', absent: 'feature.no-permissions' },
  shell: { present: 'feature.shell', absent: 'feature.no-shell' },
  files: { present: 'feature.files', absent: 'feature.no-files' },
  approvals: { present: 'feature.approvals', absent: 'feature.no-approvals' },
  questions: { present: 'feature.questions', absent: 'feature.no-questions' },
  skills: { present: 'feature.skills', absent: 'feature.no-skills' },
  history: { present: 'feature.history', absent: 'feature.no-history' },
  workspaces: { present: 'feature.workspaces', absent: 'feature.no-workspaces' },
  page: { present: 'feature.page', absent: 'feature.no-page' },
} as const

/** A dsh service that Steno uses. */
export interface HostFeature {
  name: keyof typeof FEATURE_CODES
  present: boolean
  /** Whether its absence produces a warning. */
  expected: boolean
  /** dsh's error message, if it has the service and rejected Steno's registration. */
  cause?: string
}

/** Describes what `feature` provides, or what is unavailable without it. */
export function describeFeature({ name, present: isPresent, cause }: HostFeature): LocalizedMessage {
  const description = createMessage(FEATURE_CODES[name][isPresent ? 'present' : 'absent'])
  return cause === undefined ? description : createMessage('feature.rejected', { description, cause })
}

/** Describes each feature that is expected and missing. */
export function describeMissingFeatures(features: readonly HostFeature[]): LocalizedMessage[] {
  return features
    .filter(({ present: isPresent, expected: isExpected }) => isExpected && !isPresent)
    .map(describeFeature)
}
