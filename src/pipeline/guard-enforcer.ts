import { relative } from 'node:path'
import type { ActiveGuard } from '../formats/rules/guarded-rules.ts'
import type { Diagnostic } from '../i18n/diagnostic.ts'
import { getErrorMessage } from '../i18n/error.ts'
import { createMessage, diagnosticToMessage, type LocalizedMessage } from '../i18n/message.ts'
import { formatDeclinedReason, formatDenialReason, formatUnansweredReason } from '../i18n/model-guards.ts'
import { renderMessage } from '../i18n/render.ts'
import { formatLiveLabel } from '../operations/live/labels.ts'
import type { RequestContext } from '../operations/request-context.ts'
import type { StenoRuntime } from '../operations/runtime.ts'
import { recordGuardStop } from '../operations/usage/record.ts'
import type { Workspace } from '../operations/workspace.ts'
import { isPathInside } from '../store/fs/paths.ts'
import { hashText } from '../store/hash.ts'
import { GuardCache, loadGuards } from './guard-cache.ts'
import { formatAsCodeBlock } from './questions.ts'
import type { ToolCall } from './tool-call.ts'

export interface GuardRequest {
  call: ToolCall
  cwd: string
  /** The tool's name and every argument that affects what it does. An allowance covers only an equal value. */
  identity: Record<string, unknown>
  /** It is called only if a rule file has changed or a guard matches. `ruleText` is a hint of the user's language. */
  createContext(ruleText?: string): RequestContext
  /** Runs the host's other checks. It is called before a card, so that the user approves no call that they deny. */
  isDeniedByHost?(): Promise<boolean>
}

export interface GuardVerdict {
  /** The reason for the model. If it is undefined, the guards do not object, and the host's own checks decide. */
  denialReason?: string
  /** The line that tells the user of the denial. */
  denialNotice?: LocalizedMessage
  /** The reasons that a guard was not checked. */
  warnings: LocalizedMessage[]
  /** Returns the allowance that the call used. The host calls this if another check then denies the call. */
  restoreAllowance?: () => void
}

type Decision = Omit<GuardVerdict, 'warnings'>

function formatSubject({ call, cwd }: Pick<GuardRequest, 'call' | 'cwd'>): string {
  return (
    call.command ?? call.writePaths.map((path) => (isPathInside(cwd, path) ? relative(cwd, path) : path)).join('\n')
  )
}

const describeBlockedCall = ({ rule, file, line }: ActiveGuard, subject: string) => ({
  subject: formatLiveLabel({ kind: 'run', target: subject }),
  rule,
  location: `${file}:${line}`,
})

const describeInactiveGuard = (diagnostic: Diagnostic): LocalizedMessage =>
  createMessage('enforce.inactive', { problem: diagnosticToMessage(diagnostic) })

const isGuardable = ({ command, writePaths }: ToolCall): boolean => command !== undefined || writePaths.length > 0

/** The order of the arguments does not affect the key. */
function computeCallKey({ cwd, identity }: GuardRequest): string {
  return hashText(JSON.stringify([cwd, Object.entries(identity).toSorted(([a], [b]) => (a < b ? -1 : 1))]))
}

/** Returns `undefined` if nobody answers. */
async function askForApproval(
  { host, language, signal }: RequestContext,
  guard: ActiveGuard,
  call: ToolCall,
  subject: string,
): Promise<Decision | undefined> {
  const render = (message: LocalizedMessage): string => renderMessage(message, language)
  const acceptLabel = render(createMessage('enforce.card-yes'))
  const question = {
    question: render(createMessage(call.command !== undefined ? 'enforce.card-command' : 'enforce.card-write')),
    detail: [
      formatAsCodeBlock(subject),
      render(createMessage('enforce.card-rule')),
      formatAsCodeBlock(guard.rule),
    ].join('\n\n'),
    options: [{ label: render(createMessage('enforce.card-no')) }, { label: acceptLabel }],
  }
  const answer = await host.askUser?.(question, signal)
  if (!answer) return undefined
  return answer.label === acceptLabel ? {} : { denialReason: formatDeclinedReason(guard, answer.custom) }
}

/** Checks `call` in a process that handles no other. If `canAsk`, the host asks the `question` of an `ask` guard. */
export async function checkGuardsOnce(
  workspace: Workspace,
  call: ToolCall,
  canAsk: boolean,
): Promise<GuardVerdict & { question?: LocalizedMessage }> {
  if (!isGuardable(call)) return { warnings: [] }
  const { guardSet, diagnostics } = await loadGuards(workspace, { host: {} })
  const warnings = diagnostics.map(describeInactiveGuard)
  const guard = guardSet?.findGuard(call)
  if (!guard) return { warnings }
  recordGuardStop(workspace, guard)
  const params = describeBlockedCall(guard, formatSubject({ call, cwd: workspace.paths.cwd }))
  if (guard.action === 'deny')
    return { warnings, denialReason: formatDenialReason(guard), denialNotice: createMessage('enforce.blocked', params) }
  return canAsk
    ? { warnings, question: createMessage('agent.approval', params) }
    : { warnings, denialReason: formatUnansweredReason(guard), denialNotice: createMessage('agent.cannot-ask', params) }
}

/** Decides whether the guards stop a tool call. It never overrides another check of the host. */
export class GuardEnforcer {
  private readonly runtime: StenoRuntime
  private readonly cache: GuardCache

  constructor(runtime: StenoRuntime) {
    this.runtime = runtime
    this.cache = new GuardCache(runtime)
  }

  /** Never throws. After a failure, the call is denied if a guard had matched it, and otherwise passes with a warning. */
  async checkCall(request: GuardRequest): Promise<GuardVerdict> {
    const { call, cwd } = request
    const warnings: LocalizedMessage[] = []
    if (!isGuardable(call)) return { warnings }
    let guard: ActiveGuard | undefined
    try {
      const { guardSet, newDiagnostics } = await this.cache.load(cwd, () => request.createContext())
      warnings.push(...newDiagnostics.map(describeInactiveGuard))
      guard = guardSet?.findGuard(call)
      return { warnings, ...(guard && (await this.decideMatchedCall(request, guard))) }
    } catch (error) {
      warnings.push(createMessage('enforce.failed', { cause: getErrorMessage(error) }))
      return { warnings, ...(guard && { denialReason: formatDenialReason(guard) }) }
    }
  }

  private async decideMatchedCall(request: GuardRequest, guard: ActiveGuard): Promise<Decision> {
    const context = request.createContext(guard.rule)
    const blockedCalls = this.runtime.blockedCalls.getList(context.session?.owner ?? '')
    const [key, subject] = [computeCallKey(request), formatSubject(request)]
    const allowedCall = blockedCalls.takeAllowed(key)
    if (allowedCall) return { restoreAllowance: () => blockedCalls.restore(allowedCall) }

    const { action, rule, file, line } = guard
    if (action === 'ask' && (await request.isDeniedByHost?.())) return {}
    recordGuardStop(this.runtime.openWorkspace(request.cwd), guard)
    const decision = action === 'ask' ? await askForApproval(context, guard, request.call, subject) : undefined
    if (decision) return decision
    if (context.signal?.aborted) return { denialReason: formatDeclinedReason(guard, undefined) }
    const { id } = blockedCalls.add({ key, subject, rule, file, line })
    const params = describeBlockedCall(guard, subject)
    return action === 'ask'
      ? { denialReason: formatUnansweredReason(guard, id), denialNotice: createMessage('enforce.unanswered', params) }
      : { denialReason: formatDenialReason(guard, id), denialNotice: createMessage('enforce.blocked', params) }
  }
}
