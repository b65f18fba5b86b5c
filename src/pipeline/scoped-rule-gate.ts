import { formatUnseenRulesDenial } from '../i18n/model.ts'
import { getRuleDisplayPath, matchScopedRules } from '../operations/rules/scoped-matching.ts'
import type { RuntimeState } from '../operations/runtime-state.ts'
import { InjectionTracker } from './injection-tracker.ts'
import { VisibleRules } from './scoped-rules.ts'
import { listWrittenPaths, type ToolCall } from './tool-call.ts'

/** Bounds the memory of a program that reads a whole disk in one step. A denied write is recorded regardless. */
const MAX_ACCESSED_PATHS = 10_000

export interface GateSession {
  id: string
  listVisibleMessageIds(): string[]
}

/**
 * Checks the tool calls of one session. It records their paths, and `injectScopedRules` sends the matching rules
 * with the next request. So every call of one step is checked against what the model saw when it wrote them.
 */
export class ScopedRuleGate {
  private readonly runtime: RuntimeState
  private readonly session: GateSession
  /** Read from the history at the first matching write of a step. */
  private visibleRules: VisibleRules | undefined
  /** The file keys of the rules that denied a write in this step, and in the previous one. */
  private deniedKeys = new Set<string>()
  private previousDeniedKeys = new Set<string>()

  constructor(runtime: RuntimeState, session: GateSession) {
    this.runtime = runtime
    this.session = session
  }

  startStep(): void {
    this.visibleRules = undefined
    this.previousDeniedKeys = this.deniedKeys
    this.deniedKeys = new Set()
  }

  /** Returns the reason to deny `call`, if it writes a file that has a rule which the model has not seen. */
  checkCall(call: ToolCall): string | undefined {
    const { accessedPaths, stepRules } = this.runtime.getSessionMemory(this.session.id)
    // Without a rule, no command is parsed.
    const writePaths = stepRules?.scopedRules.rules.length ? listWrittenPaths(call) : call.writePaths
    const reason = writePaths.length > 0 ? this.checkWrite(writePaths) : undefined
    if (reason !== undefined || accessedPaths.size < MAX_ACCESSED_PATHS)
      for (const path of [...call.readPaths, ...writePaths]) accessedPaths.add(path)
    return reason
  }

  private checkWrite(writePaths: readonly string[]): string | undefined {
    const { runtime, session } = this
    const { stepRules } = runtime.getSessionMemory(session.id)
    if (!stepRules) return undefined
    const matchedRules = matchScopedRules(stepRules, writePaths)
    if (matchedRules.length === 0) return undefined
    const visibleRules = (this.visibleRules ??= new VisibleRules(
      new InjectionTracker(runtime, session.id, session.listVisibleMessageIds()),
    ))
    // A rule never denies in two consecutive steps, so a failed injection cannot cause a loop.
    const unseenRules = matchedRules.filter(
      (rule) => !visibleRules.has(rule) && !this.previousDeniedKeys.has(rule.fileKey),
    )
    if (unseenRules.length === 0) return undefined
    for (const { fileKey } of unseenRules) this.deniedKeys.add(fileKey)
    return formatUnseenRulesDenial(unseenRules.map((rule) => getRuleDisplayPath(rule, stepRules.paths)))
  }
}
