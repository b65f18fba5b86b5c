import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import {
  sanitizePackRules,
  findPackSection,
  isEquivalentMarkdown,
  parsePackSections,
  normalizePackSectionName,
  setPackRules,
} from '../../formats/rules/pack-section.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { diagnosticToMessage, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { withFileErrors, readTextIfExists, statIfExists } from '../../store/fs/files.ts'
import { hashText } from '../../store/hash.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import type { RequestContext } from '../request-context.ts'
import { type RuleTarget, loadRuleTargets } from '../rules/targets.ts'
import { assertNoSecret } from '../secrets.ts'
import type { Workspace } from '../workspace.ts'

/** Half of dsh's total budget for instruction files. */
const MAX_RULES_BYTES = 32 * 1024

export interface PackRulesOwner {
  name: string
  scope: 'personal' | 'project'
  /** The checkout of the locked commit, if it is fetched. */
  path?: string | undefined
}

/** A rule file change that awaits approval. */
export interface PackRulesProposal {
  /** A hash of the real path, `name` and `text`, so that an approval by ID covers only this change. */
  id: string
  name: string
  file: string
  /** Empty if the pack no longer has rules, in which case its section is removed. */
  text: string
}

/** Reads `rules.md` in `directory`, unsanitized. Returns `undefined` if the file does not exist. */
export function readPackRuleFile(directory: string): { file: string; source: string } | undefined {
  const names = statIfExists(directory)?.isDirectory() ? withFileErrors(directory, () => readdirSync(directory)) : []
  const name = names.toSorted().findLast((fileName) => fileName.toLowerCase() === 'rules.md')
  if (name === undefined) return undefined
  const file = join(directory, name)
  const source = readTextIfExists(file) ?? ''
  if (Buffer.byteLength(source) > MAX_RULES_BYTES)
    throw new FileError(file, undefined, createMessage('pack-rules.too-long', { size: Buffer.byteLength(source) }))
  return { file, source }
}

/** Returns the sanitized content of `rules.md` in `directory`, or an empty string if the file does not exist. */
export function readPackRules(directory: string): string {
  return sanitizePackRules(readPackRuleFile(directory)?.source ?? '')
}

/** Returns the rule file for a pack's `scope`. A personal pack applies in every project, so it uses the global file. */
const findPackRuleTarget = (targets: readonly RuleTarget[], { scope }: PackRulesOwner): RuleTarget | undefined =>
  targets.find((candidate) => candidate.scope === (scope === 'project' ? 'project' : 'global'))

async function resolvePackRuleTarget(
  workspace: Workspace,
  pack: PackRulesOwner,
  context: RequestContext,
): Promise<RuleTarget> {
  const target = findPackRuleTarget(await loadRuleTargets(workspace, context), pack)
  if (!target) throw new StenoError('refused', createMessage('rule.no-project'))
  return target
}

function createSectionEdit({ realPath, path }: RuleTarget, name: string, text: string, lockedText = text): FileEdit {
  const edit = (currentText: string | undefined): string | undefined =>
    currentText === undefined && text === ''
      ? currentText
      : setPackRules(currentText ?? '', path, name, text, lockedText)
  return { file: realPath, kind: 'rules', edit, isEmpty: (newText) => newText.trim() === '' }
}

/** Returns the proposal and edit that update the section of `pack`, or `undefined`. Throws if it cannot be updated. */
export async function proposePackRules(
  workspace: Workspace,
  pack: PackRulesOwner & { directory: string },
  context: RequestContext,
): Promise<{ offer: PackRulesProposal; edit: FileEdit } | undefined> {
  const { name } = pack
  const text = readPackRules(pack.directory)
  const target = await resolvePackRuleTarget(workspace, pack, context)
  const { source } = target.content
  if (text === '' && !/steno\s+pack/i.test(source)) return undefined
  if (target.diagnostic) throw new StenoError('refused', target.diagnostic)
  const edit = createSectionEdit(target, name, text)
  if (edit.edit(source) === source) return undefined
  // The user reviews `text` before the write, so only definite secrets are rejected, not suspected ones.
  assertNoSecret([text], { ...context, notSecret: true })
  return { offer: { id: hashText([target.realPath, name, text].join('\0')), name, file: target.path, text }, edit }
}

/** Returns whether `sync` would propose a change or report an error for the rules in `pack.directory`. */
export function hasPendingPackRules(
  workspace: Workspace,
  pack: PackRulesOwner & { directory: string },
  context: RequestContext,
): Promise<boolean> {
  return proposePackRules(workspace, pack, context).then(Boolean, (error: unknown) => {
    if (error instanceof StenoError) return true
    throw error
  })
}

/** Returns the rules of the locked commit, or an empty string if they are not fetched or not readable. */
function readLockedRules({ path }: PackRulesOwner): string {
  try {
    return path === undefined ? '' : readPackRules(path)
  } catch (error) {
    if (error instanceof FileError) return ''
    throw error
  }
}

/** Returns the edit that removes the section of `pack`, or no edit if the section was edited manually. */
export async function createSectionRemovalEdits(
  workspace: Workspace,
  pack: PackRulesOwner,
  context: RequestContext,
): Promise<FileEdit[]> {
  const target = await resolvePackRuleTarget(workspace, pack, context)
  try {
    const edit = createSectionEdit(target, pack.name, '', readLockedRules(pack))
    return edit.edit(target.content.source) === target.content.source ? [] : [edit]
  } catch (error) {
    if (error instanceof FileError) return []
    throw error
  }
}

/** Returns a notice if the section of `pack` remains in the rule file after `unuse`. */
export async function describeRemainingPackRules(
  workspace: Workspace,
  pack: PackRulesOwner,
  context: RequestContext,
): Promise<LocalizedMessage[]> {
  const { content, path: file } = await resolvePackRuleTarget(workspace, pack, context)
  try {
    const line = findPackSection(content.source, file, pack.name)?.open.number
    return line === undefined ? [] : [createMessage('pack-rules.left', { name: pack.name, file, line })]
  } catch (error) {
    if (error instanceof FileError) return [diagnosticToMessage(error.diagnostic)]
    throw error
  }
}

function lintPackSection({ content, path: file }: RuleTarget, name: string, lockedText: string): Diagnostic[] {
  // `lintOrphanedPackRules` reports unbalanced markers.
  let section
  try {
    section = findPackSection(content.source, file, name)
  } catch (error) {
    if (error instanceof FileError) return []
    throw error
  }
  if (isEquivalentMarkdown(section?.text ?? '', lockedText)) return []
  const sectionCode = section && (section.isEdited ? 'rule.pack-edited' : 'rule.pack-outdated')
  const message = createMessage(sectionCode ?? 'rule.pack-missing', { name })
  return [{ severity: 'warning', file, line: section?.open.number, message }]
}

/** Reports each fetched pack whose section in `targets` is missing, edited, or not that of the locked commit. */
export function lintPackSections({ configuredSources }: Workspace, targets: readonly RuleTarget[]): Diagnostic[] {
  return configuredSources.flatMap((source) => {
    const target = findPackRuleTarget(targets, source)
    if (!source.pack || source.path === undefined || !target || target.diagnostic) return []
    try {
      return lintPackSection(target, source.name, readPackRules(source.path))
    } catch (error) {
      if (error instanceof FileError) return [error.diagnostic]
      throw error
    }
  })
}

/** Reports each section whose pack is no longer configured, as after a manual edit of the settings. */
export async function lintOrphanedPackRules(workspace: Workspace, context: RequestContext): Promise<Diagnostic[]> {
  const names = new Set(
    workspace.configuredSources.flatMap(({ pack, name }) => (pack ? normalizePackSectionName(name) : [])),
  )
  return (await loadRuleTargets(workspace, context)).flatMap(({ content, path: file }): Diagnostic[] => {
    try {
      return parsePackSections(content.source, file)
        .filter(({ name }) => !names.has(name))
        .map(({ name, open: openingMarker }) => ({
          severity: 'warning',
          file,
          line: openingMarker.number,
          message: createMessage('pack-rules.orphaned', { name }),
        }))
    } catch (error) {
      if (error instanceof FileError) return [error.diagnostic]
      throw error
    }
  })
}
