/** The enforced part of a rule. It can only stop a tool call. */
export interface Guard {
  action: 'deny' | 'ask'
  target: 'command' | 'write'
  pattern: string
}

/** The names of the command-line options and of the stored comments. */
export const GUARD_KINDS = ['deny-command', 'ask-command', 'deny-write', 'ask-write'] as const
export type GuardKind = (typeof GUARD_KINDS)[number]

export const formatGuardKind = ({ action, target }: Pick<Guard, 'action' | 'target'>): GuardKind =>
  `${action}-${target}`

export const createGuard = (kind: GuardKind, pattern: string): Guard => ({
  action: kind.startsWith('deny') ? 'deny' : 'ask',
  target: kind.endsWith('command') ? 'command' : 'write',
  pattern: pattern.trim(),
})
