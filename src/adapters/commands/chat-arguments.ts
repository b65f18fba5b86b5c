import { findCommand, COMMON_OPTIONS } from './command.ts'
import { COMMANDS } from './index.ts'
import { CONDITION_OPTIONS } from './rule-conditions.ts'

const TOKEN_PATTERN = /(?:[-–—－]{1,2}[a-z][a-z-]*=)?(?:"[^"]*"|'[^']*'|“[^“”]*”|‘[^‘’]*’)(?=\s|$)|\S+/g

/** Matches the dashes that smart punctuation or a Chinese input method makes of the `--` of an option. */
const TYPOGRAPHIC_OPTION = /^(?:[–—]{1,2}|－－)(?=([a-z-]+)(?:=|$))/

function unquoteToken(token: string): string {
  return token.replace(/^(--[a-z-]+=)?(?:"([^"]*)"|'([^']*)'|“([^“”]*)”|‘([^‘’]*)’)$/, '$1$2$3$4$5')
}

/**
 * Parses `line`, the text after `/steno`, into shell-style arguments. The body is kept verbatim, including spaces,
 * quotes and line breaks. Options are recognized before the body and at the end of `line`; the latter are also returned
 * as `trailing`.
 */
export function parseChatArguments(line: string): { argv: string[]; trailing: string[] } {
  const matches = [...line.matchAll(TOKEN_PATTERN)]
  const commandMatch = findCommand(
    COMMANDS,
    matches.map(([text]) => unquoteToken(text)),
  )
  const options = { ...commandMatch?.command.options, ...COMMON_OPTIONS }
  const tokens = matches.map(({ 0: text, index: start }) => ({
    text: text.replace(TYPOGRAPHIC_OPTION, (dashes, name: string) => (Object.hasOwn(options, name) ? '--' : dashes)),
    start,
  }))
  const unquotedTokens = tokens.map(({ text }) => unquoteToken(text))
  const bodyIndex = commandMatch?.command.positionals.findIndex((positional) => positional.includes('…')) ?? -1
  if (!commandMatch || bodyIndex < 0 || commandMatch.command.hasSeparateArguments)
    return { argv: unquotedTokens, trailing: [] }

  /** Returns the number of tokens in the option at `tokenIndex`, or 0 if it is not an option. */
  const countOptionTokens = (tokenIndex: number): number => {
    const [, name = '', equalsSign] = /^--([a-z-]+)(?:(=)|$)/.exec(tokens[tokenIndex]?.text ?? '') ?? []
    if (!Object.hasOwn(options, name)) return 0
    return equalsSign || options[name]?.value === undefined ? 1 : 2
  }
  const optionArgs: string[] = []
  const positionals: string[] = []
  let cursor = commandMatch.nameLength
  let isLiteral = false
  while (cursor < tokens.length && !isLiteral) {
    const tokenCount = countOptionTokens(cursor)
    if (tokenCount > 0) optionArgs.push(...unquotedTokens.slice(cursor, (cursor += tokenCount)))
    else if (positionals.length < bodyIndex) positionals.push(unquotedTokens[cursor++] ?? '')
    else if ((isLiteral = tokens[cursor]?.text === '--')) cursor++
    else break
  }
  let endIndex = tokens.length
  while (endIndex > cursor + 1) {
    const tokenCount = [2, 1].find(
      (candidateCount) =>
        !isLiteral &&
        endIndex - candidateCount > cursor &&
        countOptionTokens(endIndex - candidateCount) === candidateCount,
    )
    if (
      tokenCount === undefined ||
      unquotedTokens[endIndex - 1] === '--help' ||
      unquotedTokens[endIndex - 1] === '--stdin'
    )
      break
    endIndex -= tokenCount
  }
  const startOffset = tokens[cursor]?.start ?? line.length
  const indent = /\n([ \t]*)$/.exec(line.slice(0, startOffset))?.[1] ?? ''
  const rawBody = (indent + line.slice(startOffset, tokens[endIndex]?.start)).trimEnd()
  const body = endIndex === cursor + 1 && !isLiteral ? unquoteToken(rawBody) : rawBody
  const isUnquoted = body === rawBody && tokens.some((token, index) => index < cursor && token.text === positionals[0])
  // After an unquoted pattern, the words may be the rest of it. The command rejects them as separate arguments.
  const mayContinuePattern =
    body === rawBody &&
    tokens[cursor - 1]?.text === unquotedTokens[cursor - 1] &&
    Object.keys(CONDITION_OPTIONS).some(
      (name) =>
        name in options &&
        (tokens[cursor - 2]?.text === `--${name}` || tokens[cursor - 1]?.text.startsWith(`--${name}=`)),
    )
  const bodyParts =
    (commandMatch.command.hasMultiWordName && isUnquoted) || mayContinuePattern ? body.split(' ') : [body]
  const trailingOptions = unquotedTokens.slice(endIndex)
  return {
    argv: [
      ...unquotedTokens.slice(0, commandMatch.nameLength),
      ...optionArgs,
      ...trailingOptions,
      '--',
      ...positionals,
      ...(body === '' ? [] : bodyParts),
    ],
    trailing: trailingOptions,
  }
}
