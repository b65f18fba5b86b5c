import z from '@deepseek-ai/schemastery'
import type { Diagnostic } from '../i18n/diagnostic.ts'
import { statIfExists } from '../store/fs/files.ts'
import { getPersonalSettingsFile } from '../store/fs/paths.ts'
import { isBoundToDirectory, type LoadedGlossary } from '../store/glossaries/glossaries.ts'
import { type Provenance, toScopeName } from '../store/sources/provenance.ts'
import type { Source } from '../store/sources/sources.ts'
import { type HostFeature, TESTED_DSH_VERSION } from './features.ts'
import type { Operation } from './operation.ts'

export interface ResolvedPathsReport {
  cwd: string
  root: string
  settings: { path: string; exists: boolean }
  /** `name` is set only for a source from a `use` list. */
  sources: (Pick<Source, 'path' | 'kind' | 'files'> & {
    origin: Provenance['origin']
    scope: 'personal' | 'project'
    writable: boolean
    name?: string
  })[]
  libraries: { name: string; file: string; origin: Provenance['origin']; snippets: number }[]
  glossaries: { file: string; layer: LoadedGlossary['layer']; terms: number; applies: boolean }[]
  /** Present only when running inside dsh. */
  features?: HostFeature[]
  testedDshVersion: string
  diagnostics: Diagnostic[]
}

/** Adds the files of each `use` entry's skills and plugins to the entry's preceding source. */
function mergeComponentSources(sources: readonly Source[]): Source[] {
  return sources.flatMap((source, index) => {
    const nextSource = sources[index + 1]
    if (source.conversion?.components) return []
    return nextSource?.conversion?.components ? { ...source, files: [...source.files, ...nextSource.files] } : source
  })
}

/** Reports the resolved paths, their origins and all diagnostics. */
export const getResolvedPaths: Operation<object, ResolvedPathsReport> = {
  input: z.object({}),
  run({ paths, sources, catalog, glossaries, diagnostics }, _input, context) {
    const settingsPath = getPersonalSettingsFile(paths.home)
    return {
      cwd: paths.cwd,
      root: paths.root,
      settings: { path: settingsPath, exists: statIfExists(settingsPath) !== undefined },
      sources: mergeComponentSources(sources).map(
        ({ path: sourcePath, provenance, kind, files, configuredSource }) => ({
          path: sourcePath,
          origin: provenance.origin,
          scope: toScopeName(provenance),
          writable: provenance.isWritable,
          kind,
          files,
          ...(configuredSource && { name: configuredSource.name }),
        }),
      ),
      libraries: catalog.libraries.map(({ name, file, provenance, entries }) => ({
        name,
        file,
        origin: provenance.origin,
        snippets: entries.length,
      })),
      glossaries: glossaries.all.map((glossary) => ({
        file: glossary.file,
        layer: glossary.layer,
        terms: glossary.terms.length,
        applies: isBoundToDirectory(glossary, paths.cwd),
      })),
      ...(context.host.listFeatures && { features: context.host.listFeatures() }),
      testedDshVersion: TESTED_DSH_VERSION,
      diagnostics,
    }
  },
}
