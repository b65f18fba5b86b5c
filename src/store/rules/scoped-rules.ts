// Finds and loads the scoped rules of the Steno directories and of the `use` lists.
import { basename, join, relative } from 'node:path'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { computeFingerprint } from '../../core/text.ts'
import { createPathMatcher } from '../../formats/globs.ts'
import { parseScopedRule, type ScopedRuleContent, type ScopedRuleFile } from '../../formats/rules/scoped-rule.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { getPersonalDirectory, isPathInside, toPosixPath } from '../fs/paths.ts'
import { FileRegistry, type LoadedFile } from '../libraries/registry.ts'
import { inspectConfiguredSource, reportMissingSource } from '../sources/source-files.ts'
import type { ConfiguredSource } from '../sources/source-types.ts'
import { findProjectSources, resolveUserSource, type Source, type WorkspacePaths } from '../sources/sources.ts'
import type { ProjectTrust } from '../state/trust.ts'
import {
  detectScopedRuleFormat,
  findRuleOwnerDirectory,
  isRuleDirectory,
  NAMED_RULE_FILES,
  RULES_DIRECTORY_NAME,
  SCOPED_RULE_FILES,
} from './scoped-rule-layout.ts'

export interface ScopedRule extends ScopedRuleContent {
  file: string
  parentSource: Source
  /** Identifies the rule across edits, and across the commits of a pack. */
  fileKey: string
  textKey: string
  /** The directory that contains the rule's tool directory, if the project owns the rule. */
  ownerDirectory: string | undefined
  /** Tests a relative POSIX path against `paths`. */
  matchesPath: (path: string) => boolean
}

export interface ScopedRuleCatalog {
  /** Highest priority first. */
  rules: ScopedRule[]
  /** The rule files, including those with errors. None of them is a snippet. */
  files: ReadonlySet<string>
  diagnostics: Diagnostic[]
}

export interface ScopedRuleSnapshot {
  scopedRules: ScopedRuleCatalog
  paths: WorkspacePaths
}

/** Converts an extension such as `.go` to `*.go`, which still matches a dotfile or a directory of that name. */
const expandBareExtension = (glob: string): string => glob.replace(/^(!?)(?=(?:\.(?:[\w+]+|\{[\w,]+\}))+$)/, '$1*')

const getPathMatcher = memoizeByIdentity(({ paths }: ScopedRuleContent) =>
  createPathMatcher(paths.map(expandBareExtension)),
)
const getTextKey = memoizeByIdentity(({ text }: ScopedRuleContent) => computeFingerprint(text))

/** Returns the path of `file` inside the directory of its `use` entry or, without one, its rule directory. */
export function getRulePathInSource({ file, parentSource }: Pick<ScopedRule, 'file' | 'parentSource'>): string {
  return toPosixPath(relative(parentSource.configuredSource?.path ?? parentSource.path, file)) || basename(file)
}

function buildScopedRuleCatalog(loaded: LoadedFile<ScopedRuleFile>[], diagnostics: Diagnostic[]): ScopedRuleCatalog {
  const rules = loaded.flatMap(({ value: { file, content }, parentSource }): ScopedRule[] => {
    if (!content) return []
    const { provenance, configuredSource } = parentSource
    const identity = configuredSource?.pack ? provenance.sourceId + getRulePathInSource({ file, parentSource }) : file
    return [
      {
        ...content,
        file,
        parentSource,
        fileKey: computeFingerprint(identity),
        textKey: getTextKey(content),
        ownerDirectory: provenance.isConfinedToProject ? findRuleOwnerDirectory(file) : undefined,
        matchesPath: (path) => getPathMatcher(content)(path),
      },
    ]
  })
  return {
    rules,
    files: new Set(loaded.flatMap(({ value }) => (value.isRuleFile ? value.file : []))),
    diagnostics: [
      // Rules shadow nothing, so an untrusted one is not held back.
      ...diagnostics.filter(({ message }) => message.code !== 'trust.own-unread'),
      ...loaded.flatMap(({ value }) => value.diagnostics),
    ],
  }
}

export const createScopedRuleRegistry = (): FileRegistry<ScopedRuleFile, ScopedRuleCatalog> =>
  new FileRegistry((text, file) => parseScopedRule(text, file, detectScopedRuleFormat(file)), buildScopedRuleCatalog)

const isDirectorySource = ({ kind }: Source): boolean => kind === 'folder'

/** Returns the `rules` directories of the project's and the user's Steno directories. */
export function findScopedRuleSources(paths: WorkspacePaths, trust: ProjectTrust, diagnostics: Diagnostic[]): Source[] {
  const personalDirectory = join(getPersonalDirectory(paths.home), RULES_DIRECTORY_NAME)
  return [
    ...findProjectSources(RULES_DIRECTORY_NAME, SCOPED_RULE_FILES, paths, trust, diagnostics),
    ...resolveUserSource(() => personalDirectory, 'personal', SCOPED_RULE_FILES, paths, diagnostics),
  ].filter(isDirectorySource)
}

export function resolveScopedRuleSources(
  configuredSource: ConfiguredSource,
  paths: WorkspacePaths,
  diagnostics: Diagnostic[],
): Source[] {
  const { path } = configuredSource
  if (path === undefined) return []
  if (isRuleDirectory(path)) {
    const sources = inspectConfiguredSource(configuredSource, path, SCOPED_RULE_FILES, paths, diagnostics)
    for (const source of sources) reportMissingSource(source, diagnostics)
    return sources
  }
  // `resolveLibrarySources` reports an invalid path, so these diagnostics are discarded.
  const rootSources = inspectConfiguredSource(configuredSource, path, NAMED_RULE_FILES, paths, [])
  if (!rootSources.some(isDirectorySource)) return []
  const subdirectory = join(path, basename(path) === '.github' ? 'instructions' : RULES_DIRECTORY_NAME)
  return [
    ...rootSources,
    ...inspectConfiguredSource(configuredSource, subdirectory, SCOPED_RULE_FILES, paths, diagnostics),
  ].filter(isDirectorySource)
}

/** Returns the library `source` without the files in `ruleFiles`. */
export function excludeScopedRuleFiles(source: Source, ruleFiles: ReadonlySet<string>): Source {
  const { path, files, otherFiles, conversion } = source
  if (!ruleFiles.values().some((file) => isPathInside(path, file))) return source
  const isRetained = (file: string): boolean => !ruleFiles.has(file)
  return {
    ...source,
    files: files.filter(isRetained),
    ...(otherFiles && { otherFiles: otherFiles.filter(isRetained) }),
    ...(conversion && {
      conversion: {
        ...conversion,
        libraries: conversion.libraries.filter(({ file }) => isRetained(file)),
        listNotes: () => conversion.listNotes().filter(({ file }) => isRetained(file)),
      },
    }),
  }
}
