import type { Reader } from '../reader.ts'

/** Messages of the hooks in other agents. */
export const AGENTS_EN = {
  'agent.timed-out': ({ seconds }: { seconds: number }) => `it timed out after ${seconds} s.`,
  'agent.failed': ({ cause }: { cause: string }) => `Steno failed: ${cause}`,
  'agent.invalid-input': 'stdin is not a JSON object.',
  'agent.unknown-hook': ({ names }: { names: string[] }, { program }: Reader) =>
    `"hook" is run by a connected agent, and takes one of: ${names.join(', ')}. To set it up, run "${program} connect".`,
  'agent.masked':
    "Steno masked a suspected secret in the message. The agent's own history may hold what you typed, so rotate a real secret.",
  'agent.not-masked':
    'The message has a suspected secret. This agent does not let Steno mask it, so the model received it. Rotate a real secret.',
  'agent.long-context': ({ length, max }: { length: number; max: number }) =>
    `The added text has ${length} characters, and this agent sends at most ${max} directly. It saved the text to a file, which the model was told to read.`,
  'agent.tag-typo': ({ word, tag }: { word: string; tag: string }) =>
    `#${word} is not a tag, and was sent as typed. Did you mean #${tag}?`,
  'agent.approval': ({ rule, location }: { rule: string; location: string }) =>
    `The rule "${rule}" (${location}) requires your approval.`,
  'agent.cannot-ask': ({ subject, rule, location }: { subject: string; rule: string; location: string }) =>
    `Blocked "${subject}": the rule "${rule}" (${location}) requires your approval, and this agent cannot ask for it. Run it yourself if you approve.`,
  'agent.rules-not-recorded':
    "A write was not checked against your scoped rules, because Steno's state directory is not writable.",
}
