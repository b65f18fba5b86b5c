import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage } from '../../i18n/error.ts'
import { describeMissingFeatures, type HostFeature } from '../../operations/features.ts'
import type { DshBridge } from './bridge.ts'
import { canAskUser, hasWebPage } from './host.ts'

/** The services that Steno registers something with, and the capability that each one provides. */
const REGISTRY_FEATURES = { commands: 'commands', tools: 'tools', skills: 'skills', connection: 'page' } as const

/** The capabilities of the running dsh. None is required, so a message is sent on a dsh that lacks any of them. */
export class HostFeatures {
  private readonly ctx: Context
  /** The error message of each registration that dsh rejected. */
  private readonly registrationErrors = new Map<HostFeature['name'], string>()

  constructor(ctx: Context) {
    this.ctx = ctx
  }

  /** Calls `register` once `service` is available. If it throws, the capability counts as missing. */
  registerWithService(service: keyof typeof REGISTRY_FEATURES, register: (scope: Context) => void): void {
    this.ctx.inject([service], (scope) => {
      try {
        register(scope)
      } catch (error) {
        this.registrationErrors.set(REGISTRY_FEATURES[service], getErrorMessage(error))
      }
    })
  }

  /** Lists what Steno uses of dsh. A dsh without a page is not expected to have all of it. */
  listFeatures(): HostFeature[] {
    const { ctx } = this
    const hasServices = (...services: string[]): boolean => services.every((service) => ctx.get(service) !== undefined)
    const hasPage = hasWebPage(ctx)
    const features: HostFeature[] = [
      { name: 'commands', present: hasServices('commands'), expected: hasPage },
      { name: 'tools', present: hasServices('tools'), expected: true },
      { name: 'model', present: hasServices('llm'), expected: true },
      { name: 'permissions', present: hasServices('sandboxPolicy'), expected: true },
      { name: 'shell', present: hasServices('shell'), expected: true },
      { name: 'files', present: hasServices('fs'), expected: true },
      { name: 'approvals', present: hasServices('approval'), expected: hasPage },
      { name: 'questions', present: canAskUser(ctx), expected: hasPage },
      { name: 'skills', present: hasServices('skills'), expected: hasPage },
      { name: 'history', present: hasServices('sessionQuery', 'sessionPersistence'), expected: hasPage },
      { name: 'workspaces', present: hasServices('workspaceRegistry'), expected: hasPage },
      { name: 'page', present: hasPage, expected: false },
    ]
    return features.map((feature) => {
      const cause = this.registrationErrors.get(feature.name)
      return cause === undefined ? feature : { name: feature.name, present: false, expected: true, cause }
    })
  }

  /** Names each missing capability once. It waits for the first message, since services may load after Steno. */
  notifyOfMissingFeatures(notifier: Pick<DshBridge, 'notify'>): void {
    const removeListener = this.ctx.on('agent/inbox/inserted', () => {
      removeListener()
      notifier.notify(describeMissingFeatures(this.listFeatures()))
    })
  }
}
