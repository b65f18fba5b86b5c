import { useEffect, useState } from 'react'
import type { LocalizedProps } from '../i18n/page/index.ts'
import type { ChatTranscript, ChatProps } from './dsh.ts'
import { useSession } from './hooks.ts'
import { useChat } from './host.ts'
import type { RpcCall } from './session-store.ts'

const POLL_INTERVAL_MS = 300

const PROGRESS_METHODS = {
  habit: { getProgress: 'getHabitProgress', stop: 'stopHabitSearch' },
  command: { getProgress: 'getCommandProgress', stop: 'stopCommands' },
} as const

interface TaskProgressProps extends LocalizedProps {
  task: keyof typeof PROGRESS_METHODS
  callRpc: RpcCall
  className: string
}

/** Renders the progress of `task` and a Stop button, or nothing while the task is idle. */
export function TaskProgress({ task, callRpc, className, t }: TaskProgressProps) {
  const { getProgress, stop } = PROGRESS_METHODS[task]
  const [progress, setProgress] = useState<string | null>(null)
  useEffect(() => {
    const timer = setInterval(() => void callRpc(getProgress, {}).then(setProgress, () => {}), POLL_INTERVAL_MS)
    return () => clearInterval(timer)
  }, [callRpc, getProgress])
  if (progress === null) return null
  return (
    <div className={className} data-steno={`${task}-progress`}>
      <span role="status" className="steno-fill">
        {progress}
      </span>
      <button type="button" className="steno-button" onClick={() => void callRpc(stop, {}).catch(() => {})}>
        {t('stop')}
      </button>
    </div>
  )
}

/** Returns whether any `/steno` command is running. dsh does not receive the arguments, so it may be the search. */
function isStenoCommandRunning(chat: ChatTranscript | undefined): boolean {
  return !!chat?.order.some((key) => {
    const node = chat.nodes.get(key)
    const run = node?.kind === 'command' ? node.data : undefined
    return run?.name === 'steno' && run.outcome === null
  })
}

/** Renders the progress of `/steno habits` and `/steno sync` above the composer. */
export function CommandProgress({ sessionId, t, ...props }: { sessionId: string } & ChatProps & LocalizedProps) {
  const session = useSession(sessionId)
  const isRunning = useChat(props, isStenoCommandRunning)
  useEffect(() => (isRunning ? session.suggestions.refresh : undefined), [session, isRunning])
  if (!isRunning) return null
  return (['habit', 'command'] as const).map((task) => (
    <TaskProgress
      key={task}
      task={task}
      callRpc={session.callRpc}
      className="steno-dock steno-dock-head steno-progress"
      t={t}
    />
  ))
}
