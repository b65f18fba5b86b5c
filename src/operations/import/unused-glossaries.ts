import { relative } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { toTermKey } from '../../core/glossaries/terms.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { Operation } from '../operation.ts'
import type { Workspace } from '../workspace.ts'
import { discoverSources } from './discover.ts'

export interface UnusedGlossary {
  /** The `id` input of `importDiscoveredSource`. */
  id: string
  /** The path relative to the project root. */
  name: string
  file: string
  terms: number
}

/** Finds the project's glossaries in the default locations, excluding those with at least half their terms loaded. */
function findUnusedGlossaries(workspace: Workspace): UnusedGlossary[] {
  try {
    const sources = discoverSources(workspace, ['glossary'])
    if (sources.length === 0) return []
    const loadedKeys = new Set(
      workspace.glossaries.all.flatMap(({ terms }) => terms.map(({ name }) => toTermKey(name))),
    )
    return sources.flatMap(({ id, path, glossaries }) => {
      const terms = glossaries.flatMap((glossary) => glossary.terms)
      const isUsed = 2 * terms.filter(({ name }) => loadedKeys.has(toTermKey(name))).length >= terms.length
      return isUsed ? [] : { id, name: relative(workspace.paths.root, path), file: path, terms: terms.length }
    })
  } catch (error) {
    // The user did not configure these files, so their errors are not reported.
    if (error instanceof StenoError) return []
    throw error
  }
}

export const listUnusedGlossaries: Operation<object, UnusedGlossary[]> = {
  input: z.object({}),
  run: findUnusedGlossaries,
}

export function lintUnusedGlossaries(workspace: Workspace): Diagnostic[] {
  return findUnusedGlossaries(workspace).map(({ file, terms: termCount }) => ({
    severity: 'note',
    file,
    message: createMessage('import.unused-glossary', { count: termCount, path: relative(workspace.paths.cwd, file) }),
  }))
}
