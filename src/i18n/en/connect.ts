import { quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

type AgentName = { id: string; title: string }

/** Messages of `connect` and `disconnect`. */
export const CONNECT_EN = {
  'connect.help': 'Set Steno up in Claude Code, Codex or opencode; with no agent, list them',
  'connect.help-disconnect': 'Remove Steno from another agent',
  'connect.needs-terminal':
    'This is a terminal command. Run "dsh-steno connect" or "dsh-steno disconnect <agent>" in a terminal.',
  'connect.unknown-agent': ({ name, similarId, ids }: { name: string; similarId: string; ids: string[] }) =>
    `Steno cannot connect to ${quoteExcerpt(name)}.${similarId && ` Did you mean "${similarId}"?`} Give one of these agents: ${ids.join(', ')}.`,
  'connect.created': ({ file }: { file: string }) => `Created ${file}`,
  'connect.changed': ({ file }: { file: string }) => `Changed ${file}`,
  'connect.deleted': ({ file }: { file: string }) => `Deleted ${file}`,
  'connect.unchanged': 'No file needed a change.',
  'connect.external-file': 'Steno did not write this file, and does not replace it. Move it, then connect again.',
  'connect.restart': ({ title }: { title: string }) => `Restart ${title} to apply the change.`,
  'connect.disconnected': ({ title }: { title: string }) => `${title}: not connected.`,
  'connect.not-found': ({ title }: { title: string }) => `${title}: not found.`,
  'connect.install-agent': ({ title }: { title: string }) =>
    `${title} was not found on PATH, and had no config directory. The connection takes effect once you install it.`,
  'connect.state-connected': ({ title }: AgentName) => `${title}: connected.`,
  'connect.state-disconnected': ({ id, title }: AgentName, { program }: Reader) =>
    `${title}: not connected. Run "${program} connect ${id}".`,
  'connect.state-outdated': ({ id, title }: AgentName, { program }: Reader) =>
    `${title}: the connection is outdated. Run "${program} connect ${id}" again.`,
  'connect.state-awaiting-approval': ({ title }: AgentName) => `${title}: set up, and waiting for your approval.`,
  'connect.state-disabled': ({ title }: AgentName) => `${title}: set up, but disabled in its settings.`,
  'connect.state-unknown': ({ title }: AgentName) => `${title}: its settings cannot be read.`,
  'connect.expected-object': ({ key }: { key: string }) =>
    `The value of ${quoteExcerpt(key)} must be an object. Write it as { … }, or remove the key.`,
  'connect.expected-array': ({ key }: { key: string }) =>
    `The value of ${quoteExcerpt(key)} must be an array. Write it as [ … ], or remove the key.`,
}
