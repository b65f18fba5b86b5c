import type { Context } from '@deepseek-ai/cordis'
import type { ConfigInput } from '../../formats/settings/config.ts'
import { StenoRuntime } from '../../operations/runtime.ts'
import { resolveDshHome } from '../../store/fs/paths.ts'
import { DshBridge } from './bridge.ts'
import { registerCompactionHook } from './compaction.ts'
import { SuggestionDetector } from './detection.ts'
import { registerEndpoint } from './endpoint.ts'
import { HostFeatures } from './features.ts'
import { registerForkInheritance } from './forks.ts'
import { registerGlossaryToolFilter } from './glossary-tool-filter.ts'
import { registerGuardHook } from './guard-hook.ts'
import { registerPreStepHook } from './pre-step.ts'
import { registerScopedRuleHook } from './scoped-rule-hook.ts'
import { registerSkillProvider } from './skill-provider.ts'
import { registerSkill } from './skill.ts'
import { registerSlashCommands } from './slash-command.ts'
import { registerTools } from './tools.ts'
import { UnsentMessages } from './unsent-messages.ts'

/** Mounts Steno in dsh. No library is read until a message needs one, and Cordis undoes every registration. */
export function apply(ctx: Context, config?: ConfigInput): void {
  const runtime = new StenoRuntime({ config, home: resolveDshHome(), readSettings: true })
  ctx.effect(() => () => runtime.dispose())
  const bridge = new DshBridge(ctx, runtime)
  const detector = new SuggestionDetector(bridge)
  const unsentMessages = new UnsentMessages(bridge)
  registerPreStepHook(bridge, detector, unsentMessages)
  registerCompactionHook(bridge)
  registerScopedRuleHook(bridge)
  registerForkInheritance(bridge)
  registerGlossaryToolFilter(bridge)
  registerGuardHook(bridge)

  const features = new HostFeatures(ctx)
  features.notifyOfMissingFeatures(bridge)
  features.registerWithService('tools', (scope) => registerTools(scope, bridge))
  features.registerWithService('skills', (scope) => {
    registerSkill(scope)
    registerSkillProvider(scope, bridge)
  })
  features.registerWithService('commands', (scope) => registerSlashCommands(scope, bridge, features))
  features.registerWithService('connection', (scope) =>
    registerEndpoint(scope, bridge, detector, features, unsentMessages),
  )
}
