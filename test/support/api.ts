import { ExpansionEngine } from '../../src/core/snippets/engine.ts'
import { TemplateCache } from '../../src/core/snippets/templates.ts'
import { normalizeTag, TagIndex } from '../../src/core/tags.ts'
import { resolveConfig } from '../../src/formats/settings/config.ts'
import { renderMessage } from '../../src/i18n/render.ts'
import { createPlugin } from '../../src/index.ts'
import { createFixture } from './fixture.ts'

/** Creates an in-memory engine. `snippets` maps each tag to a body or an entry. */
export function createTestEngine(snippets, config = {}) {
  const tags = new TagIndex()
  for (const [tag, body] of Object.entries(snippets))
    tags.set(normalizeTag(tag), typeof body === 'string' ? { tag, body } : { tag, ...body })
  const options = resolveConfig(config)
  return new ExpansionEngine(new TemplateCache(tags, options), options, (name) =>
    name === 'now.date' ? '2000-01-02' : undefined,
  )
}

/** Creates a fixture, and points this process's `DSH_HOME` and `HOME` at it for `createPlugin`. */
export function enterFixture() {
  const fixture = createFixture()
  process.env.DSH_HOME = fixture.home
  process.env.HOME = process.env.USERPROFILE = fixture.base
  delete process.env.DSH_STENO_LIBRARIES
  return { ...fixture, createPlugin: (config = {}, cwd = fixture.project) => createPlugin({ config, cwd }) }
}

export async function expandWithHook(plugin, message, variables?) {
  return (await plugin.hooks['message.beforeSend']({ message, variables })).message
}

/** Returns fast-check options with a fixed seed. `FUZZ_RUNS` overrides `numRuns` and uses a random seed. */
export const getPropertyTestOptions = (numRuns) =>
  process.env.FUZZ_RUNS ? { numRuns: Number(process.env.FUZZ_RUNS) } : { numRuns, seed: 20270102 }

export const renderInEnglish = (message) => renderMessage(message, 'en')
