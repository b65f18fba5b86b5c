import type { ListedPin } from '../../operations/pins/pin.ts'
import type { BlockedCallView } from '../../operations/rules/blocked-calls.ts'
import type { setGlossaryMuted, setSessionPaused, setTaskGlossaryMode } from '../../operations/sessions/switches.ts'
import { type MessageText, type OperationResult, pickKeys } from './mapping.ts'

export interface PauseStateJson {
  paused: boolean
}

export const toPauseStateJson = (result: OperationResult<typeof setSessionPaused>): PauseStateJson =>
  pickKeys(result, 'paused')

export interface MuteStateJson {
  muted: boolean
}

export const toMuteStateJson = (result: OperationResult<typeof setGlossaryMuted>): MuteStateJson =>
  pickKeys(result, 'muted')

export interface GlossaryModeJson {
  glossary: string
  mode: 'follow' | 'on' | 'off'
}

export const toGlossaryModeJson = (result: OperationResult<typeof setTaskGlossaryMode>): GlossaryModeJson =>
  pickKeys(result, 'glossary', 'mode')

export interface PinJson {
  kind: 'snippet' | 'rule'
  name: string
  text: string
  trouble: MessageText | undefined
}

export const toPinJson = (pin: ListedPin): PinJson => ({
  ...pickKeys(pin, 'kind', 'name', 'text'),
  trouble: pin.inactiveReason,
})

export interface BlockedCallJson {
  id: number
  subject: string
  rule: string
  file: string
  line: number
  allowed: boolean
}

export const toBlockedCallJson = (call: BlockedCallView): BlockedCallJson => ({
  ...pickKeys(call, 'id', 'subject', 'rule', 'file', 'line'),
  allowed: call.isAllowed,
})
