import { maskOutputSecrets } from '../../core/secrets/masking.ts'
import { type LiveValueRequest, LiveValues } from '../../core/snippets/live.ts'
import type { DiffRequest } from '../../core/snippets/vars.ts'
import { truncateText, toSingleLine } from '../../core/text.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'

const STAND_IN_CODES = {
  run: 'live.stand-in-run',
  file: 'live.stand-in-file',
  skill: 'live.stand-in-skill',
  diff: 'live.stand-in-diff',
} as const

const DIFF_NAME_CODES = { staged: 'diff.staged', worktree: 'diff.worktree', branch: 'diff.branch' } as const

/** Returns a single-line, truncated label for a command, file, skill or diff. */
export function formatLiveLabel({ kind, target }: Pick<LiveValueRequest, 'kind' | 'target'>): string {
  return truncateText(toSingleLine(kind === 'diff' ? `diff: ${target}` : maskOutputSecrets(target).text), 200)
}

/** Returns the `description` or `name` of a command var, or `undefined` for other kinds, whose target is the label. */
export function getVarLabel({ kind, name, description }: LiveValueRequest): string | undefined {
  return kind === 'run' ? truncateText(toSingleLine(description ?? name), 80) : undefined
}

/** Returns the display name of a diff, such as "staged changes". */
export function describeDiff({ scope, base }: DiffRequest): LocalizedMessage {
  const name = createMessage(DIFF_NAME_CODES[scope])
  return base === '' ? name : createMessage('diff.since', { name, base })
}

/** Escapes the control and format characters in `text`, which could hide part of it in an approval prompt. */
export function escapeInvisibleCharacters(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`)
}

/** Creates `LiveValues` that resolve each request to a description of what it would run or read. */
export function createPreviewValues(language: Language): LiveValues {
  return new LiveValues((request) => {
    const label = request.diff ? describeDiff(request.diff) : formatLiveLabel(request)
    return renderMessage(createMessage(STAND_IN_CODES[request.kind], { what: label }), language)
  })
}
