import type { Reader } from '../reader.ts'

/** Messages of guards at run time. */
export const ENFORCEMENT_EN = {
  'enforce.no-rule': "This guard belongs to no rule, so it is not enforced. Move it to the end of its rule's line.",
  'enforce.wrong-file':
    "A guard in this file is not enforced. Move its rule to AGENTS.md in the project root, or to a pack's rules.md.",
  'enforce.blocked': ({ subject, rule, location }: { subject: string; rule: string; location: string }) =>
    `Blocked "${subject}" by the rule "${rule}" (${location}).`,
  'enforce.unanswered': ({ subject, rule, location }: { subject: string; rule: string; location: string }) =>
    `Blocked "${subject}": the rule "${rule}" (${location}) requires your approval, and nobody answered.`,
  'enforce.failed': ({ cause }: { cause: string }) => `The guard check of a tool call failed: ${cause}`,
  'enforce.inactive': ({ problem }: { problem: string }) => `A guard may not be enforced. ${problem}`,
  'enforce.card-command': 'Allow the model to run this command?',
  'enforce.card-write': 'Allow the model to change these files?',
  'enforce.card-rule': 'This rule requires your approval:',
  'enforce.card-no': 'Block',
  'enforce.card-yes': 'Allow once',
  'enforce.help-allow': 'Allow a call that a rule blocked, once, or list the blocked calls',
  'enforce.none': 'No call is blocked in this dsh session.',
  'enforce.list-row': ({ id, subject, rule }: { id: number; subject: string; rule: string }) =>
    `${id}. ${subject} (rule: ${rule})`,
  'enforce.list-hint': (_: unknown, { program }: Reader) => `To allow a call once, run "${program} allow <number>".`,
  'enforce.allowed': ({ subject }: { subject: string }) => `Allowed once: ${subject}`,
  'enforce.not-found': ({ id }: { id: string }, { program }: Reader) =>
    `No blocked call has the number ${id}. "${program} allow" lists the blocked calls.`,
  'enforce.needs-chat': 'A blocked call can be allowed only in its own dsh session. Type "/steno allow" there.',
}
