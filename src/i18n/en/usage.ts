import { formatCount } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

const formatTokens = (tokens: number): string => `about ${tokens.toLocaleString('en')} token${tokens === 1 ? '' : 's'}`

/** Messages of `stats` and of the Usage tab. */
export const USAGE_EN = {
  'stats.help': 'Show what is used and its estimated tokens',
  'stats.help-unused': 'List only what was never used',
  'stats.since': ({ date }: { date: string }) =>
    `Counted on this machine since ${date}. An unused entry may have been used before that, or by a teammate.`,
  'stats.not-started':
    'No use has been counted on this machine yet, so entries appear unused. Counting starts when you send one.',
  'stats.estimates': 'Tokens are estimates.',
  'stats.snippets': 'Snippets',
  'stats.terms': 'Terms',
  'stats.rules': 'Scoped rules',
  'stats.guards': 'Guards',
  'stats.column-uses': 'Uses',
  'stats.column-stops': 'Calls stopped',
  'stats.column-last-use': 'Last use',
  'stats.column-tokens': 'Tokens/use',
  'stats.column-total': 'Total tokens',
  'stats.earlier': 'earlier',
  'stats.project': 'project',
  'stats.muted': 'muted',
  'stats.included': ({ tag }: { tag: string }) => `included by #${tag}`,
  'stats.external': 'another tool may use it',
  'stats.lookup-only': 'lookup only',
  'stats.enforced': 'enforced',
  'stats.over-budget': "over dsh's size limit",
  'stats.live-values': '+ marks a snippet with live values. Only its total includes them.',
  'stats.more': ({ count }: { count: number }) => `${count} more are in Settings → Steno → Usage.`,
  'stats.unused-count': ({ count }: { count: number }, { program }: Reader) =>
    `${count} unused. For the list, run "${program} stats --unused".`,
  'stats.skills': ({ count, tokens }: { count: number; tokens: number }) =>
    `Skill descriptions: ${formatTokens(tokens)} in every request, for ${formatCount(count, 'skill')} from Steno`,
  'stats.no-entries': 'There are no snippets, terms, scoped rules or guards here.',
  'stats.none-unused': 'Nothing is unused.',
  'stats.instructions': ({ tokens }: { tokens: number }) =>
    tokens === 0 ? 'Instruction files: none' : `Instruction files: ${formatTokens(tokens)} in every request`,
  'stats.file-summary': ({ tokens, isOverBudget }: { tokens: number; isOverBudget: boolean }) =>
    `${formatTokens(tokens)}${isOverBudget ? " sent, because it is over dsh's size limit" : ''}`,
  'stats.cost': ({ tokens, hasLiveValues }: { tokens: number; hasLiveValues: boolean }) =>
    `${formatTokens(tokens)} per use${hasLiveValues ? ', plus live values' : ''}`,
  'stats.used-summary': (row: { uses: number; date: string; cost: string; totalTokens: number }) =>
    `${formatCount(row.uses, 'use')}, last on ${row.date} · ${row.cost} · ${row.totalTokens.toLocaleString('en')} in total`,
  'stats.earlier-summary': ({ cost }: { cost: string }) => `Used before counting started · ${cost}`,
  'stats.uncounted-summary': ({ reason, cost }: { reason: string; cost: string }) =>
    `No counted use (${reason}) · ${cost}`,
  'stats.unused-summary': ({ cost }: { cost: string }) => `Unused · ${cost}`,
  'stats.guard-summary': ({ uses, date }: { uses: number; date: string }) =>
    uses === 0 ? 'No call stopped' : `${formatCount(uses, 'call')} stopped, last on ${date}`,
}
