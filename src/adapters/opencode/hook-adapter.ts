import { resolve } from 'node:path'
import { describeFileCall, describeShellCall, listPatchPaths, type ToolCall } from '../../pipeline/tool-call.ts'
import type { HookAdapter } from '../hooks/hook-adapter.ts'
import { getStringField } from '../string-field.ts'
import { isInstructionFile } from './config.ts'
import type { HookInput } from './protocol.ts'

/** A quoted first argument. Other arguments follow after a space, and piped input after a line feed. */
const QUOTED_ARGUMENT = /^"(.*?)(?:(?<!\\)"(?=[ \n])|"$)/s

/** Removes the quotes that `opencode run` puts around a first argument with a space. Later arguments keep theirs. */
export function unquoteRunArgument(text: string): string {
  return text.replace(QUOTED_ARGUMENT, (match, argument: string) =>
    argument.includes(' ') && !/(?<!\\)"/.test(argument) ? argument.replaceAll('\\"', '"') : match,
  )
}

function describeToolCall(tool: string, args: Record<string, unknown>, cwd: string): ToolCall {
  if (tool === 'bash')
    return describeShellCall(getStringField(args, 'command'), resolve(cwd, getStringField(args, 'workdir')))
  if (tool === 'apply_patch')
    return describeFileCall('writePaths', listPatchPaths(getStringField(args, 'patchText')), cwd)
  return describeFileCall(tool === 'read' ? 'readPaths' : 'writePaths', [getStringField(args, 'filePath')], cwd)
}

const isHookInput = (input: Record<string, unknown>): input is HookInput =>
  input.kind === 'prompt' || input.kind === 'tool-call'

export const OPENCODE_ADAPTER: HookAdapter = {
  profile: {
    id: 'opencode',
    canReplacePrompt: true,
    // opencode declares a `permission.ask` hook, but never calls it.
    canAskForApproval: false,
    timeoutMs: 25_000,
  },

  parseEvent(input) {
    if (!isHookInput(input)) return undefined
    const event = { ...input, isNativeRuleFile: (file: string) => isInstructionFile(file, input) }
    if (event.kind === 'tool-call') return { ...event, call: describeToolCall(event.tool, event.args, event.cwd) }
    return event.isFromRun && event.author === 'user' ? { ...event, texts: event.texts.map(unquoteRunArgument) } : event
  },

  formatResponse: (response) => response,
}
