import { resolve } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { parseGuardedRules } from '../formats/rules/guarded-rules.ts'
import type { Diagnostic } from '../i18n/diagnostic.ts'
import { FileError, StenoError } from '../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../i18n/message.ts'
import { statIfExists } from '../store/fs/files.ts'
import { expandTilde } from '../store/fs/paths.ts'
import { type AddedImport, addMissingImports, lintRuleImports } from './agents/rule-imports.ts'
import { lintWorkspaceGlossaries } from './glossaries/lint.ts'
import { lintUnusedGlossaries } from './import/unused-glossaries.ts'
import type { Operation } from './operation.ts'
import { lintOrphanedPackRules, lintPackSections, readPackRuleFile } from './packs/rules.ts'
import type { RequestContext } from './request-context.ts'
import { lintGuards } from './rules/guards.ts'
import { lintMisplacedGuards } from './rules/misplaced-guards.ts'
import { lintRuleTargets, loadRuleTargets } from './rules/targets.ts'
import { lintEntries } from './snippets/lint.ts'
import { resolveFormatOverride } from './sources/detect-format.ts'
import { listSourceNotes } from './sources/report.ts'
import { lintDetectionProvider } from './suggestions/provider.ts'
import type { Workspace } from './workspace.ts'

export interface CheckResult {
  snippets: number
  terms: number
  diagnostics: Diagnostic[]
  /** Present only with `fix`. */
  addedImports?: AddedImport[] | undefined
  /** The failure reason. Undefined if the check passed. */
  failure?: LocalizedMessage | undefined
}

/**
 * Lints the workspace, or only the directory `folder` as a pack. With `strict`, warnings also fail the check. With
 * `fix`, the missing imports of the project's rule file are added first.
 */
export const checkWorkspace: Operation<
  { folder?: string | undefined; strict?: boolean | undefined; fix?: boolean | undefined },
  CheckResult
> = {
  input: z.object({ folder: z.string(), strict: z.boolean(), fix: z.boolean() }),
  async run(currentWorkspace, { folder: directory, strict = false, fix }, context) {
    if (fix && directory !== undefined)
      throw new StenoError('usage', createMessage('usage.extra', { name: 'check --fix', extra: directory }))
    const addedImports = fix ? await addMissingImports(currentWorkspace, context) : undefined
    const packDirectory = directory === undefined ? undefined : resolvePackDirectory(currentWorkspace, directory)
    const workspace =
      packDirectory === undefined
        ? currentWorkspace
        : currentWorkspace.isolateSource(
            packDirectory,
            resolveFormatOverride(currentWorkspace, packDirectory, undefined),
          )
    const { entries } = workspace.catalog
    const rulesResult =
      packDirectory === undefined ? await checkRuleFiles(workspace, context) : checkPackRules(packDirectory)
    const diagnostics = [
      ...workspace.diagnostics.filter(
        (diagnostic) => packDirectory === undefined || !currentWorkspace.settings.diagnostics.includes(diagnostic),
      ),
      // Entries converted from an external format are not linted; that is the external tool's responsibility.
      ...lintEntries(
        workspace,
        entries.filter(({ library }) => !library.parentSource.conversion),
        packDirectory !== undefined,
      ),
      ...lintWorkspaceGlossaries(workspace),
      ...rulesResult.diagnostics,
      ...(packDirectory === undefined
        ? [
            ...lintDetectionProvider(workspace, context),
            ...lintUnusedGlossaries(workspace),
            ...(await lintOrphanedPackRules(workspace, context)),
            ...(await lintRuleImports(workspace, context)),
          ]
        : [...listPackDiagnostics(workspace), ...lintMisplacedGuards(workspace, [])]),
    ]
    const termCount = workspace.glossaries.all.reduce((sum, glossary) => sum + glossary.terms.length, 0)
    const fileOrder = new Map([...new Set(diagnostics.map(({ file }) => file))].map((file, index) => [file, index]))
    const getFileIndex = ({ file }: Diagnostic): number => fileOrder.get(file) ?? 0
    const failureCount = diagnostics.filter(
      ({ severity }) => severity === 'error' || (strict && severity === 'warning'),
    ).length
    const isEmpty = entries.length + termCount + rulesResult.count + workspace.scopedRules.rules.length === 0
    return {
      snippets: entries.length,
      terms: termCount,
      addedImports,
      diagnostics: diagnostics.toSorted((a, b) => getFileIndex(a) - getFileIndex(b) || (a.line ?? 0) - (b.line ?? 0)),
      failure:
        failureCount > 0
          ? createMessage(strict ? 'check.failed-strict' : 'check.failed', {
              errors: failureCount,
              problems: diagnostics.length,
            })
          : isEmpty
            ? describeEmptyResult(packDirectory)
            : undefined,
    }
  },
}

const describeEmptyResult = (packDirectory: string | undefined): LocalizedMessage =>
  packDirectory === undefined
    ? createMessage('check.nothing')
    : createMessage('check.nothing-in', { path: packDirectory })

function checkPackRules(packDirectory: string): { count: number; diagnostics: Diagnostic[] } {
  try {
    const { file = '', source = '' } = readPackRuleFile(packDirectory) ?? {}
    return { count: Number(source.trim() !== ''), diagnostics: parseGuardedRules(source, file).diagnostics }
  } catch (error) {
    if (error instanceof FileError) return { count: 0, diagnostics: [error.diagnostic] }
    throw error
  }
}

function resolvePackDirectory({ paths }: Workspace, directory: string): string {
  const path = resolve(paths.cwd, expandTilde(directory))
  if (!statIfExists(path)) throw new StenoError('not-found', createMessage('import.missing-path', { path }))
  return path
}

async function checkRuleFiles(
  workspace: Workspace,
  context: RequestContext,
): Promise<{ count: number; diagnostics: Diagnostic[] }> {
  const targets = await loadRuleTargets(workspace, context)
  return {
    count: targets.reduce((sum, { content, packRules }) => sum + content.rules.length + packRules.length, 0),
    diagnostics: [
      ...lintRuleTargets(targets),
      ...lintGuards(targets),
      ...lintMisplacedGuards(workspace, targets),
      ...lintPackSections(workspace, targets),
    ],
  }
}

function listPackDiagnostics(workspace: Workspace): Diagnostic[] {
  return workspace.configuredSources
    .flatMap((configuredSource) => listSourceNotes(workspace, configuredSource))
    .map(({ kind, file, line, reason }) => ({
      severity: kind === 'skipped' && reason.code === 'use.yaml-below' ? 'warning' : 'note',
      file,
      line,
      message: reason,
    }))
}
