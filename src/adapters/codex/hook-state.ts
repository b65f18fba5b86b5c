// Reads which hooks the user has trusted or disabled in Codex. Only Codex writes that state.
import type { HookGroup, LocatedHandler } from '../../formats/agents/hook-groups.ts'
import { isRecord } from '../../formats/settings/config.ts'
import { parseTomlTable } from '../../formats/toml.ts'
import { lazy } from '../../lazy.ts'
import { readTextIfExists } from '../../store/fs/files.ts'
import { computeSha256 } from '../../store/hash.ts'

const toRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {})
const toSnakeCase = (event: string): string => event.replace(/\B[A-Z]/g, '_$&').toLowerCase()

/** Returns Codex's hash of a `group` with one handler: the SHA-256 of its JSON, with defaults and sorted keys. */
function computeHookHash(event: string, { matcher, hooks }: HookGroup): string {
  const identity = {
    event_name: toSnakeCase(event),
    matcher,
    hooks: hooks.map((handler) => ({ async: false, ...handler })),
  }
  const sortedKeys = [identity, ...identity.hooks].flatMap((record) => Object.keys(record)).toSorted()
  return `sha256:${computeSha256(JSON.stringify(identity, sortedKeys), 'hex')}`
}

export function readHookSettings(configFile: string, hooksFile: string) {
  const config = parseTomlTable({ file: configFile, text: readTextIfExists(configFile) ?? '' }, lazy('smol-toml'))
  const features = toRecord(config['features'])
  // `codex_hooks` is the earlier name of the feature.
  const featureKey = 'hooks' in features ? 'hooks' : 'codex_hooks'
  const states = toRecord(toRecord(config['hooks'])['state'])
  const getState = ({ event, groupIndex, handlerIndex }: LocatedHandler) =>
    toRecord(states[[hooksFile, toSnakeCase(event), groupIndex, handlerIndex].join(':')])
  return {
    /** The key of `[features]` that disables every hook. */
    disabledFeature: features[featureKey] === false ? featureKey : undefined,
    isDisabled: (handler: LocatedHandler) => getState(handler)['enabled'] === false,
    isTrusted: (handler: LocatedHandler, group: HookGroup) =>
      getState(handler)['trusted_hash'] === computeHookHash(handler.event, group),
  }
}
