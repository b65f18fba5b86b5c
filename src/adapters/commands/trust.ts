import { toSingleLine } from '../../core/text.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { escapeInvisibleCharacters } from '../../operations/live/labels.ts'
import { type ListedTrust, listTrustedProjects, revokeApproval } from '../../operations/trust/list.ts'
import {
  describeTrustGrant,
  type TrustProjectResult,
  trustProject,
  untrustProject,
} from '../../operations/trust/trust.ts'
import type { Approval } from '../../store/state/approvals.ts'
import { toTrustGrantsJson, toTrustJson, toUntrustJson } from '../json/trust.ts'
import { type CommandTable, createCommandRunner } from './command.ts'

export function formatApprovals(approvals: readonly Approval[]): string[] {
  return approvals.map(({ kind, text }) => `  ${kind}: ${escapeInvisibleCharacters(text).replaceAll('\n', '\n    ')}`)
}

function formatTrustResult(result: TrustProjectResult): (string | LocalizedMessage)[] {
  const { live } = result
  return [
    ...describeTrustGrant(result),
    ...(live.length > 0 ? [createMessage('live.allowed')] : []),
    ...formatApprovals(live),
  ]
}

const runTrust = createCommandRunner(
  trustProject,
  () => ({ live: true }),
  (result) => ({ lines: formatTrustResult(result), value: toTrustJson(result) }),
)

const MAX_LISTED_ENTRIES = 20

function formatListedTrust(listed: ListedTrust): (string | LocalizedMessage)[] {
  const { isPersonal, grants, entries, approvals } = listed
  const root = toSingleLine(listed.root)
  const isTrusted = grants.some(({ folder }) => folder === undefined)
  const names = entries.slice(0, MAX_LISTED_ENTRIES).map(toSingleLine)
  return [
    isTrusted ? root : createMessage(isPersonal ? 'trust.list-personal' : 'trust.list-partial', { root }),
    ...(isTrusted ? [] : grants).map(({ source = '' }) =>
      createMessage('trust.list-source', { source: toSingleLine(source) }),
    ),
    ...(names.length > 0 ? [createMessage('trust.list-entries', { names, count: entries.length })] : []),
    ...approvals.map(({ id, approval, sources }) =>
      approval
        ? createMessage('trust.list-approval', { id, approval: formatApprovals([approval]).join('').trim(), sources })
        : createMessage('trust.list-hash', { id }),
    ),
  ]
}

const runListTrusted = createCommandRunner(
  listTrustedProjects,
  () => ({}),
  (projects) => ({
    lines: projects.length > 0 ? projects.flatMap(formatListedTrust) : [createMessage('trust.none')],
    notices: projects.some(({ approvals }) => approvals.length > 0) ? [createMessage('trust.list-hint')] : [],
    value: projects.flatMap(toTrustGrantsJson),
  }),
)
const runUntrust = createCommandRunner(
  untrustProject,
  ({ positionals }) => ({ root: positionals.length > 0 ? positionals.join(' ') : undefined }),
  (result) => ({
    lines: [createMessage(result.changed ? 'trust.revoked' : 'trust.was-not', { root: result.root })],
    value: toUntrustJson(result),
  }),
)
const runRevokeApproval = createCommandRunner(
  revokeApproval,
  ({ options: { approval: ids = [] }, positionals }) => {
    if (ids.length + positionals.length > 1) throw new StenoError('usage', createMessage('trust.one-approval'))
    return { id: ids[0] }
  },
  ({ root }) => ({ lines: [createMessage('trust.approval-revoked')], value: toUntrustJson({ root, changed: true }) }),
)

export const TRUST_COMMANDS: CommandTable = {
  trust: {
    positionals: [],
    summary: createMessage('help.trust'),
    options: { list: { help: createMessage('option.trust-list') } },
    run: (workspace, invocation) => (invocation.options['list'] ? runListTrusted : runTrust)(workspace, invocation),
  },
  untrust: {
    positionals: ['[project…]'],
    summary: createMessage('help.untrust'),
    options: { approval: { value: 'id', help: createMessage('option.untrust-approval') } },
    run: (workspace, invocation) =>
      (invocation.options['approval'] ? runRevokeApproval : runUntrust)(workspace, invocation),
  },
}
