import { quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

/** Messages of the connection to Codex. */
export const CODEX_EN = {
  // This text is part of the hook's command, so a change of it makes every connection outdated.
  'codex.not-started': (_: unknown, { program }: Reader) =>
    `Steno did not run. To repair it, run ${program} connect codex.`,
  'codex.hooks-untrusted': ({ events }: { events: string[] }) =>
    `Codex skips these hooks until you trust them: ${events.join(', ')}. Restart Codex and review them when it asks, or in /hooks.`,
  'codex.hooks-disabled': ({ events }: { events: string[] }) =>
    `These hooks are disabled: ${events.join(', ')}. Enable them in Codex with /hooks.`,
  'codex.feature-disabled': ({ file, key }: { file: string; key: string }) =>
    `${file} disables all hooks. Remove "${key} = false" from [features].`,
  'codex.not-strict-json':
    'Codex ignores this file, because it is not strict JSON. Remove its comments and trailing commas, and save it without a BOM.',
  'codex.unknown-key': ({ key }: { key: string }) =>
    `Codex ignores this file, because it has the top-level key ${quoteExcerpt(key)}. Only "hooks" and "description" are allowed.`,
  'codex.hooks-moved': 'Codex identifies a hook by its position, so it will ask you to trust the later hooks again.',
}
