import { isUtf8 } from 'node:buffer'
import { resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { widenFence } from '../../core/snippets/fences.ts'
import type { LiveValueRequest } from '../../core/snippets/live.ts'
import { isFileMention } from '../../core/snippets/vars.ts'
import { listFileMentions } from '../../formats/external/references.ts'
import { getErrorMessage, StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { LIVE_VALUE_MARKERS } from '../../i18n/model.ts'
import { expandTilde } from '../../store/fs/paths.ts'
import { isProjectContent } from '../../store/fs/symlink-policy.ts'
import { findAttachableFiles } from '../../store/import/attachable.ts'
import type { LiveHost } from '../../store/live/host.ts'
import type { Workspace } from '../workspace.ts'
import { isProjectSnippet } from './approval.ts'
import { createDiffValue } from './diff.ts'
import { formatLiveLabel } from './labels.ts'
import { createOutputValue, type LiveValue } from './value.ts'

const DEFAULT_TIMEOUT_SECONDS = 10
const MIN_OUTPUT_BYTES = 4 * 1024 * 1024

/** A fetched value, or the reason that the fetch failed. */
export type FetchOutcome = LiveValue | { note: LocalizedMessage }

interface FetchOptions {
  workspace: Workspace
  host: LiveHost
  signal: AbortSignal
}

/** Fetches the value of an approved `request`. Returns failures as a `note` and never throws. */
export async function fetchLiveValue(request: LiveValueRequest, options: FetchOptions): Promise<FetchOutcome> {
  const label = formatLiveLabel(request)
  const abortedOutcome = { note: createMessage('live.stopped', { what: label }) }
  try {
    options.signal.throwIfAborted()
    const outcome = await FETCHERS[request.kind](request, options)
    return options.signal.aborted ? abortedOutcome : outcome
  } catch (error) {
    if (options.signal.aborted) return abortedOutcome
    return {
      note: createMessage('live.failed', {
        what: label,
        cause: error instanceof StenoError ? error.reason : getErrorMessage(error),
      }),
    }
  }
}

async function readFileValue(
  request: LiveValueRequest,
  { workspace, host, signal }: FetchOptions,
): Promise<FetchOutcome> {
  const label = formatLiveLabel(request)
  const { root } = workspace.paths
  const requestedPath = resolve(root, expandTilde(request.target))
  const [resolvedRoot, path] = await Promise.all([host.resolveRealPath(root), host.resolveRealPath(requestedPath)])
  if (!isProjectContent(resolvedRoot, path)) {
    if (isProjectSnippet(request.snippet)) return { note: createMessage('live.outside-project', { what: label }) }
    // A project symlink must not control what a user's snippet reads. A `~` path is user-controlled.
    if (!request.target.startsWith('~') && isProjectContent(root, requestedPath))
      return { note: createMessage('live.link-outside', { what: label }) }
  }
  const bytes = await host.readFile(path, signal)
  if (!bytes) return { note: createMessage('live.no-file', { what: label }) }
  if (bytes.includes(0) || !isUtf8(bytes)) return { note: createMessage('live.not-text', { what: label }) }
  return createOutputValue(new TextDecoder().decode(bytes), { label, path, maxChars: workspace.config.maxValueChars })
}

/** Returns the path and fenced content of the file in the first word of `request.target`. Empty if not attachable. */
async function attachMentionedFile(request: LiveValueRequest, options: FetchOptions): Promise<FetchOutcome> {
  const mentionedPaths = listFileMentions(request.target.replace(/^@+/, '@').split(/\s/, 1)[0] ?? '').slice(0, 1)
  const [target] = await findAttachableFiles(options.workspace.paths.root, mentionedPaths)
  if (target === undefined) return { text: '', notes: [] }
  const outcome = await readFileValue({ ...request, target }, options)
  if ('note' in outcome) return outcome
  const fence = widenFence('```', [outcome.text])
  return { notes: outcome.notes, text: `@${target}:\n${fence}\n${outcome.text}\n${fence}` }
}

const FETCHERS: Record<
  LiveValueRequest['kind'],
  (request: LiveValueRequest, options: FetchOptions) => Promise<FetchOutcome>
> = {
  async run(request, { workspace, host, signal }) {
    const label = formatLiveLabel(request)
    const timeoutSeconds = request.timeout ?? DEFAULT_TIMEOUT_SECONDS
    const result = await host.runCommand({
      command: request.target,
      cwd: workspace.paths.cwd,
      env: request.env,
      timeoutMs: timeoutSeconds * 1000,
      // A UTF-16 code unit takes up to three bytes in UTF-8.
      maxBytes: Math.max(MIN_OUTPUT_BYTES, 4 * workspace.config.maxValueChars),
      signal,
    })
    const { exitCode, timedOut } = result
    const [stdout = '', stderr = '', outputHead] = [result.stdout, result.stderr, result.outputHead].map(
      (text) => text && stripVTControlCharacters(text),
    )
    if (stdout.includes('\0')) return { note: createMessage('live.not-text', { what: label }) }
    const hasFailed = timedOut || exitCode !== 0
    const separator = stdout === '' || stdout.endsWith('\n') ? '' : '\n'
    const output = hasFailed || stdout.trim() === '' ? stdout + separator + stderr : stdout
    const value = createOutputValue(output, { label, maxChars: workspace.config.maxValueChars, outputHead })
    if (!hasFailed) return { ...value, exitCode }
    const timeoutNote = createMessage('live.timed-out', { what: label, seconds: timeoutSeconds })
    if (timedOut && value.text === '') return { note: timeoutNote }
    const statusLine = timedOut ? LIVE_VALUE_MARKERS.timedOut(timeoutSeconds) : LIVE_VALUE_MARKERS.exit(exitCode)
    return {
      text: value.text ? `${value.text}\n${statusLine}` : statusLine,
      notes: timedOut ? [timeoutNote, ...value.notes] : value.notes,
      exitCode: timedOut ? null : exitCode,
    }
  },

  async diff(request, { workspace, host, signal }) {
    if (!request.diff) throw new TypeError(`The diff var "${request.name}" has no request`)
    const timeoutSeconds = request.timeout ?? DEFAULT_TIMEOUT_SECONDS
    const timeoutMs = Math.ceil(timeoutSeconds * 1000)
    const timeoutSignal = AbortSignal.timeout(timeoutMs)
    try {
      return await createDiffValue(workspace, request.diff, {
        host,
        timeoutMs,
        signal: AbortSignal.any([signal, timeoutSignal]),
      })
    } catch (error) {
      if (!timeoutSignal.aborted) throw error
      return { note: createMessage('live.timed-out', { what: formatLiveLabel(request), seconds: timeoutSeconds }) }
    }
  },

  file: (request, options) => (isFileMention(request.raw) ? attachMentionedFile : readFileValue)(request, options),

  async skill(request, { workspace, host, signal }) {
    const label = formatLiveLabel(request)
    const text = await host.readSkill?.(request.target, signal)
    if (text !== undefined) return createOutputValue(text, { label, maxChars: workspace.config.maxValueChars })
    return { note: createMessage(host.readSkill ? 'live.no-skill' : 'live.skill-needs-dsh', { what: label }) }
  },
}
