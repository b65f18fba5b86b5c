import { toEnvironmentName, isReservedEnvironmentName } from '../../core/snippets/vars.ts'
import type { TextRange } from '../../core/text-scan.ts'

/** The shell's lexical state at one offset of a command. */
interface ShellContext {
  quote: '' | '"' | "'" | "$'"
  /** True if a substituted value would be evaluated as code, or could not be read from the environment. */
  isCode: boolean
  /** True if `$1` belongs to another program or a shell function, as in `awk '{print $1}'`. */
  hasOwnArguments: boolean
}

const CODE_EVALUATOR =
  /(?:^|[\s/])(?:eval|ssh|(?:ba|z|da|k)?sh(?: +-\S+)*? +-\w*c|(?:python[\d.]*|node|perl|ruby|php|pwsh|powershell)(?: +-\S+)*? +-(?:\w*[cepr]|-eval|Command))\s/
const POSITIONAL_FIELD_PROGRAM = /(?:^|[\s/])(?:[gmn]?awk|perl|ruby|php|sd|rename)\s/
const SHELL_TOKEN = /\\[^]|\$\(\(|\$\(|\$'|<<<|<<|\(\) *\{|(?<![^\s;])#|['"`();|&\n]/g
/** The number of leading characters of a simple command that are searched for the program name. */
const MAX_COMMAND_PREFIX_LENGTH = 200

interface NestingFrame {
  quote: ShellContext['quote']
  closingToken: string
  /** The start offset of the current simple command. */
  start: number
  isCode: boolean
}

/** Returns a function that reports the POSIX shell context at an offset of `command`. Offsets must not decrease. */
export function createShellScanner(command: string): (offset: number) => ShellContext {
  const frameStack: NestingFrame[] = []
  const tokenPattern = new RegExp(SHELL_TOKEN)
  let frame: NestingFrame = { quote: '', closingToken: '', start: 0, isCode: false }
  let [hasHeredoc, hasFunction] = [false, false]
  const evaluatesCode = (end: number): boolean =>
    frame.isCode ||
    CODE_EVALUATOR.test(command.slice(frame.start, Math.min(end, frame.start + MAX_COMMAND_PREFIX_LENGTH)))

  const consumeToken = (token: string, offset: number): void => {
    const { quote } = frame
    if (quote === "'" || quote === "$'") {
      if (token === "'" || token === "$'" || (quote === "'" && token === "\\'")) frame.quote = ''
    } else if (token === '"') frame.quote = quote ? '' : '"'
    else if (token === frame.closingToken && !quote) frame = frameStack.pop() ?? frame
    else if (token === '`' || token.startsWith('$(') || (token === '(' && !quote)) {
      const isCode = token === '$((' || command.startsWith('((', offset) || evaluatesCode(offset)
      frameStack.push(frame)
      frame = { quote: '', closingToken: token === '`' ? '`' : ')', start: offset + token.length, isCode }
      if (token === '$((') tokenPattern.lastIndex--
    } else if (quote) return
    else if (token === "'" || token === "$'") frame.quote = token
    else if (token === '<<') hasHeredoc = true
    else if (token.startsWith('()')) hasFunction = true
    else if (token === '#') tokenPattern.lastIndex = (command.indexOf('\n', offset) + 1 || command.length + 1) - 1
    else if (/^[;|&\n]$/.test(token)) frame.start = offset + 1
  }

  let nextMatch = tokenPattern.exec(command)
  return (offset) => {
    for (; nextMatch && nextMatch.index < offset; nextMatch = tokenPattern.exec(command))
      consumeToken(nextMatch[0], nextMatch.index)
    const isCode = hasHeredoc || evaluatesCode(offset)
    const commandPrefix = command.slice(frame.start, Math.min(offset, frame.start + MAX_COMMAND_PREFIX_LENGTH))
    const hasOwnArguments =
      hasFunction || (frame.quote === "'" && (isCode || POSITIONAL_FIELD_PROGRAM.test(commandPrefix)))
    return { quote: frame.quote, isCode, hasOwnArguments }
  }
}

/** Returns whether `name` can be passed as an environment variable without changing a command's behaviour. */
export function isSafeEnvironmentName(name: string): boolean {
  return /^[a-z_]\w*$/i.test(toEnvironmentName(name)) && !isReservedEnvironmentName(toEnvironmentName(name))
}

/** A range of a command to replace with a variable reference or literal text. */
export type CommandSlot = TextRange & ({ name: string } | { text: string })

/**
 * Replaces `slots` in `command` with environment variable references. Returns `undefined` if a value cannot be passed
 * as plain text. An unquoted value undergoes word splitting unless `shouldQuote` is set.
 */
export function substituteEnvironmentVariables(
  command: string,
  slots: readonly CommandSlot[],
  shouldQuote = false,
): string | undefined {
  const getShellContext = createShellScanner(command)
  let [result, consumedOffset] = ['', 0]
  for (const slot of slots) {
    result += command.slice(consumedOffset, slot.start)
    consumedOffset = slot.end
    if ('text' in slot) {
      result += slot.text
      continue
    }
    const { quote, isCode } = getShellContext(slot.start)
    if (isCode || !isSafeEnvironmentName(slot.name)) return undefined
    const variable = `\${${toEnvironmentName(slot.name)}}`
    result += quote.endsWith("'") ? `'"${variable}"${quote}` : shouldQuote && !quote ? `"${variable}"` : variable
  }
  return result + command.slice(consumedOffset)
}

/** Returns whether the `$1` at `offset` in a sample command belongs to another program, as in `awk '{print $1}'`. */
export function isProgramFieldReference(text: string, offset: number): boolean {
  const line =
    text
      .slice(Math.max(0, offset - 300), offset)
      .split(/[\n`]/)
      .at(-1) ?? ''
  return createShellScanner(line)(line.length).hasOwnArguments
}
