import { useState } from 'react'
import { maskSecrets } from '../../core/secrets/secrets.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { STENO_COMMANDS } from '../command-names.ts'
import type { ChatTranscript, ChatProps, CommandRun } from '../dsh.ts'
import { useChat } from '../host.ts'
import { HashIcon } from '../icons.tsx'
import { DismissibleNotice } from './DismissibleNotice.tsx'

/**
 * Splits a run into its command line and reply. The command line is the first line of the output, or is in `args` if an
 * earlier release logged it.
 */
function splitCommandRun({ name, args, outcome }: CommandRun): { commandLine: string; reply: string } {
  const text = outcome?.text ?? ''
  const heading = args === null ? /^\/steno .*\n/.exec(text)?.[0] : undefined
  if (heading) return { commandLine: heading.trimEnd(), reply: text.slice(heading.length) }
  return { commandLine: `/${name} ${maskSecrets(args?.trim() ?? '')}`, reply: text }
}

function CommandOutcome({ run, t }: { run: CommandRun } & LocalizedProps) {
  const { outcome } = run
  return (
    <div className="steno-reply-text" data-outcome={outcome?.kind} tabIndex={0}>
      {outcome ? splitCommandRun(run).reply : t('working')}
    </div>
  )
}

/** Renders a command's full reply in the transcript. dsh's default row truncates long lines. */
export function CommandReplyRow({ node, t }: { node: CommandRun } & LocalizedProps) {
  return (
    <div className="steno-reply" data-steno="reply">
      <div className="steno-reply-head">
        <HashIcon />
        <span className="steno-fill">{splitCommandRun(node).commandLine}</span>
      </div>
      <CommandOutcome run={node} t={t} />
    </div>
  )
}

/** Returns Steno's latest command run, if `chat` contains only commands. */
function findUnrenderedRun(chat: ChatTranscript | undefined): CommandRun | undefined {
  if (!chat?.order.every((key) => chat.nodes.get(key)?.kind === 'command')) return undefined
  return chat.order.map((key) => chat.nodes.get(key)?.data).findLast((run) => STENO_COMMANDS.includes(run?.name ?? ''))
}

/** Renders a command's reply above the composer until the first message, before which dsh renders no transcript. */
export function DockedCommandReply({ t, ...props }: ChatProps & LocalizedProps) {
  const run = useChat(props, findUnrenderedRun)
  const [dismissedId, setDismissedId] = useState<string>()
  if (!run?.outcome || run.commandId === dismissedId) return null
  return (
    <DismissibleNotice
      kind="reply"
      title={splitCommandRun(run).commandLine}
      onDismiss={() => setDismissedId(run.commandId)}
      t={t}
    >
      <CommandOutcome run={run} t={t} />
    </DismissibleNotice>
  )
}
