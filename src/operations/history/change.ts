import type { LocalizedMessage } from '../../i18n/message.ts'
import type { HistoryRecord } from '../../store/history/record.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import type { HostRuleFiles, RuleFiles } from '../../store/rules/rule-files.ts'
import type { RequestContext } from '../request-context.ts'
import { addSecretGuard } from '../secrets.ts'
import { assertSafeJsonSymlinks, assertSafeSymlinks } from '../symlink-guard.ts'
import { type EntryOrigins, SavedEntryRecorder } from '../trust/saved-entries.ts'
import { listSourcesIn, updateSourceTrust } from '../trust/source-trust.ts'
import type { Workspace } from '../workspace.ts'

interface ChangeRequest extends EntryOrigins {
  /** The description of the change, as `undo` reports it. */
  summary: LocalizedMessage
  edits: readonly FileEdit[]
  /** The text to be written, shown in an approval prompt. */
  text?: string | undefined
  /** The record that an undo or redo reverts. */
  reverts?: HistoryRecord
}

const isHostRuleFiles = (files: RuleFiles | undefined): files is HostRuleFiles =>
  files !== undefined && 'write' in files

/** Applies `change`; every write to a user's files goes through here. `after` is a snapshot that shows the result. */
export async function applyChange(
  workspace: Workspace,
  context: RequestContext,
  change: ChangeRequest,
): Promise<{ changed: boolean; after: Workspace }> {
  const isRevert = change.reverts !== undefined
  const settingsFiles = change.edits.flatMap(({ kind, file }) => (kind === 'settings' ? file : []))
  const before = listSourcesIn(workspace, settingsFiles)
  const recorder = new SavedEntryRecorder(workspace)
  const edits = context.isModel || isRevert ? change.edits : change.edits.map((edit) => recorder.observe(edit))
  const hasChanged = await writeEdits(workspace, context, { ...change, edits })
  // The write has succeeded, so a failed grant is ignored. The user is notified when trust is first required.
  await Promise.allSettled([recorder.grantAddedEntries(change)])
  if (settingsFiles.length > 0)
    await updateSourceTrust(workspace, { before, after: listSourcesIn(workspace.reopen(), settingsFiles), isRevert })
  return { changed: hasChanged, after: workspace.reopenAfterChange() }
}

/** Calls `host.authorizeWrite` for each file, then writes all edits as one change. Returns whether any file changed. */
async function writeEdits(workspace: Workspace, context: RequestContext, change: ChangeRequest): Promise<boolean> {
  const { runtime, paths } = workspace
  const { summary, text, reverts: revertedRecord } = change
  // A revert only restores earlier content, so it skips the secret guard.
  const edits = revertedRecord ? change.edits : change.edits.map((edit) => addSecretGuard(workspace, edit, context))
  for (const { file, kind } of edits)
    if (kind === 'library' || kind === 'glossary') assertSafeSymlinks(workspace, file, kind)
    else if (kind === 'scoped-rule') assertSafeSymlinks(workspace, file, 'library')
    else if (kind !== 'rules') assertSafeJsonSymlinks(workspace, file)
  for (const { file, kind } of edits) await context.host.authorizeWrite?.({ file, kind, summary, text })
  const metadata = { summary, cwd: paths.cwd, reverts: revertedRecord }
  // In a dsh session, a rule file may be on a remote host that only dsh can access. History covers local files only.
  const { ruleFiles } = context.host
  if (!revertedRecord && isHostRuleFiles(ruleFiles) && edits.every(({ kind }) => kind === 'rules')) {
    const files = edits.map(({ file }) => file)
    return runtime.writer.withHardLinksPreserved(files, () => ruleFiles.write(metadata, edits))
  }
  return runtime.writer.applyEdits(metadata, edits)
}
