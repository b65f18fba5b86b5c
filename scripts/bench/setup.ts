import assert from 'node:assert/strict'
import { join } from 'node:path'
import type * as Steno from '../../src/index.ts'
import { REPOSITORY_ROOT, type Fixture, createFixture } from '../../test/support/fixture.ts'
import { formatLibraryYaml, type GeneratedSnippet } from './inputs.ts'

/** The bundle is measured instead of the source, because users run the bundle. */
const bundle: typeof Steno = await import(join(REPOSITORY_ROOT, 'dist', 'index.js'))

export function loadBundledPlugin(fixture: Fixture, config = {}) {
  // The user's shell and git configuration would otherwise be timed with each live value.
  process.env.HOME = fixture.base
  process.env.DSH_HOME = fixture.home
  delete process.env.DSH_STENO_LIBRARIES
  return bundle.createPlugin({ cwd: fixture.project, config })
}

export function createLibraryFixture(entries: GeneratedSnippet[]) {
  const fixture = createFixture()
  return { ...fixture, file: fixture.writePersonalFile('core.yaml', formatLibraryYaml(entries)) }
}

export function runCliOrThrow(fixture: Fixture, ...args: Parameters<Fixture['runCli']>) {
  const result = fixture.runCli(...args)
  assert.equal(result.status, 0, result.stderr)
  return result
}

export const formatCount = (size: number) => size.toLocaleString('en')

export const LIBRARY_SIZES = [50, 10_000]

export function getToolRunner(plugin: Steno.StenoPlugin, name: string) {
  return plugin.tools.find((tool) => tool.name === `steno.${name}`)!.run
}
