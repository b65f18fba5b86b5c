import type { CheckResult } from '../../operations/check.ts'
import type { ResolvedPathsReport } from '../../operations/resolved-paths.ts'
import type { InitializeResult } from '../../operations/snippets/init.ts'
import { type DiagnosticJson, toDiagnosticJson, type MessageText, pickKeys } from './mapping.ts'

export interface InitJson {
  files: string[]
  renewed: { file: string; tags: string[] }[]
  language: 'en' | 'zh'
  loaded: boolean
  warnings: MessageText[]
}

export const toInitJson = (result: InitializeResult): InitJson => ({
  files: result.files,
  renewed: result.renewed.map((renewal) => pickKeys(renewal, 'file', 'tags')),
  ...pickKeys(result, 'language', 'loaded', 'warnings'),
})

export interface CheckJson {
  snippets: number
  terms: number
  problems: DiagnosticJson[]
  /** Present only with `--fix`. */
  addedImports: { file: string; importLine: string }[] | undefined
  failure: MessageText | undefined
}

export const toCheckJson = (result: CheckResult): CheckJson => ({
  ...pickKeys(result, 'snippets', 'terms'),
  problems: result.diagnostics.map(toDiagnosticJson),
  addedImports: result.addedImports?.map((addedImport) => pickKeys(addedImport, 'file', 'importLine')),
  failure: result.failure,
})

type OriginJson = 'config' | 'environment' | 'project' | 'personal'

export interface PathsJson {
  cwd: string
  root: string
  settings: { path: string; exists: boolean }
  sources: {
    path: string
    origin: OriginJson
    scope: 'personal' | 'project'
    writable: boolean
    kind: 'file' | 'folder' | 'missing'
    files: readonly string[]
    name: string | undefined
  }[]
  libraries: { name: string; file: string; origin: OriginJson; snippets: number }[]
  glossaries: { file: string; layer: 'project' | 'task' | 'general'; terms: number; applies: boolean }[]
  features: { name: string; present: boolean; expected: boolean; cause: string | undefined }[] | undefined
  testedDshVersion: string
  problems: DiagnosticJson[]
}

export const toPathsJson = (result: ResolvedPathsReport): PathsJson => ({
  ...pickKeys(result, 'cwd', 'root'),
  settings: pickKeys(result.settings, 'path', 'exists'),
  sources: result.sources.map((source) =>
    pickKeys(source, 'path', 'origin', 'scope', 'writable', 'kind', 'files', 'name'),
  ),
  libraries: result.libraries.map((library) => pickKeys(library, 'name', 'file', 'origin', 'snippets')),
  glossaries: result.glossaries.map((glossary) => pickKeys(glossary, 'file', 'layer', 'terms', 'applies')),
  features: result.features?.map((feature) => pickKeys(feature, 'name', 'present', 'expected', 'cause')),
  testedDshVersion: result.testedDshVersion,
  problems: result.diagnostics.map(toDiagnosticJson),
})
