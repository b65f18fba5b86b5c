import { getTermField } from '../../core/glossaries/terms.ts'
import { truncateText } from '../../core/text.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import { describeSkippedLines } from '../../operations/glossaries/loaded-terms.ts'
import { setTermMuted } from '../../operations/glossaries/mute.ts'
import { type ListedTerm, listTerms, showTerm, formatTermDetails } from '../../operations/glossaries/terms.ts'
import { getVocabulary } from '../../operations/glossaries/vocabulary.ts'
import { removeTerm, saveTerm } from '../../operations/glossaries/write.ts'
import { setGlossaryMuted, setTaskGlossaryMode } from '../../operations/sessions/switches.ts'
import { createTermsTrustNotice } from '../../operations/trust/notices.ts'
import { toRemovedTermJson, toSavedTermJson, toTermJson, toTermLookupJson, toTermMuteJson } from '../json/glossaries.ts'
import { toGlossaryModeJson, toMuteStateJson } from '../json/session.ts'
import { LAYER_CODES, TERM_ACTION_CODES } from '../message-codes.ts'
import {
  ALIAS_OPTION,
  type Command,
  type CommandTable,
  formatGroupedRows,
  type CommandLineInvocation,
  NOT_SECRET_OPTIONS,
  type CommandOption,
  createCommandRunner,
  type CommandOutput,
  createSessionCommand,
} from './command.ts'

const MODE_CODES = { follow: 'switch.follow', on: 'switch.on', off: 'switch.off' } as const

const GLOSSARY_OPTIONS: Record<string, CommandOption> = {
  project: { help: createMessage('option.project-glossary') },
  glossary: { value: 'name|path', help: createMessage('option.glossary') },
}

function parseGlossaryOptions({ options }: CommandLineInvocation): object {
  return { glossary: options['glossary']?.at(-1), project: options['project'] !== undefined }
}

function formatTerms(terms: ListedTerm[], language: Language): CommandOutput {
  const formatHeading = ({ glossary, layer }: ListedTerm): string =>
    `${glossary} (${renderMessage(createMessage(LAYER_CODES[layer]), language)})`
  const formatRow = (term: ListedTerm): string => {
    const names = truncateText([term.name, ...term.aliases].join(', '), 120)
    const definition = truncateText(getTermField(term, 'definition') ?? getTermField(term, 'refers to') ?? '', 80)
    const label = createMessage(term.muted ? 'term.names-muted' : 'term.look-up-only', { names })
    return `${term.active && !term.muted ? names : renderMessage(label, language)}  ${definition}`
  }
  return {
    lines: terms.length > 0 ? formatGroupedRows(terms, formatHeading, formatRow) : [createMessage('term.none')],
    value: terms.map(toTermJson),
  }
}

const MAX_NAME_WORDS = 5
/** After this many words, a colon inside a word probably belongs to the definition, as in `build:prod`. */
const MAX_INNER_COLON_WORDS = 2

/** Matches a full-width colon, or an ASCII colon that is not inside a Latin word. */
const COLON_PATTERN = /：|(?<![!-~]):|(?<!:):(?![!-~])/
/** Matches a colon inside a word, except in a time, port, URL, drive letter or `a::b`. */
const INNER_COLON_PATTERN = /(?<!:):(?![\d:/\\])/

/**
 * Matches a standalone equals sign or dash. Inside a word, as in `mode=fast`, it may belong to the name or definition.
 */
const EQUALS_PATTERN = /^(?:[-=＝–]|—+)$/
/** After this many words, the sign probably belongs to the definition, as in `margin the price - the cost`. */
const MAX_EQUALS_WORDS = 3

/**
 * Splits `words` at the first match of `separatorPattern` within `maxWords` words, or returns `undefined`. Quoted text
 * after the first word is never part of the name.
 */
function splitAtSeparator(
  separatorPattern: RegExp,
  maxWords: number,
  words: readonly string[],
): [string, string] | undefined {
  for (const [index, word] of words.slice(0, maxWords).entries()) {
    if (index > 0 && (word.includes(' ') || /[ ,;，；。]/.test(words[index - 1] ?? ''))) break
    const { index: offset = -1, 0: separator = '' } = separatorPattern.exec(word) ?? {}
    if (offset < 0 || offset + index === 0) continue
    if (index > 0 && /[,;，；。]/.test(word.slice(0, offset))) break
    return [
      [...words.slice(0, index), word.slice(0, offset)].join(' '),
      [word.slice(offset + separator.length), ...words.slice(index + 1)].join(' ').trim(),
    ]
  }
  return undefined
}

/** Parses `name definition`, and the forms `order line: one product`, `SLA = service level` and `sku:stock unit`. */
function parseNameAndDefinition(words: readonly string[]): [string, string] {
  const [name = '', ...definitionWords] = words
  // A quoted definition already delimits the name.
  const isQuoted = definitionWords.length === 1 && definitionWords[0]?.includes(' ')
  const unquotedWords = isQuoted ? [] : words
  // If the definition is a list, its first dash is not a separator.
  const isList = /\n\s*- /.test(definitionWords.join(' '))
  const splits = [
    splitAtSeparator(COLON_PATTERN, MAX_NAME_WORDS, words) ??
      splitAtSeparator(INNER_COLON_PATTERN, MAX_INNER_COLON_WORDS, unquotedWords),
    isList ? undefined : splitAtSeparator(EQUALS_PATTERN, MAX_EQUALS_WORDS, unquotedWords),
  ].filter((split) => split !== undefined)
  return splits.toSorted((a, b) => a[0].length - b[0].length)[0] ?? [name, definitionWords.join(' ').trim()]
}

function parseTermInput(invocation: CommandLineInvocation): object {
  const [name, definition] = parseNameAndDefinition(invocation.positionals)
  const fields = definition === '' ? {} : { definition }
  return { ...parseGlossaryOptions(invocation), name, aliases: invocation.options['alias'], fields }
}

/** Wraps `run` to add the trust notice for the term in the positionals, or for all terms if there are none. */
function addTrustNotice(run: Command['run']): Command['run'] {
  return async (workspace, invocation) => {
    const output = await run(workspace, invocation)
    const notice = createTermsTrustNotice(
      workspace,
      invocation.context.session,
      invocation.positionals.join(' ') || undefined,
    )
    return notice ? { ...output, notices: [...(output.notices ?? []), notice] } : output
  }
}

const runTermList: Command['run'] = async (workspace, invocation) => ({
  ...(await createCommandRunner(listTerms, () => ({}), formatTerms)(workspace, invocation)),
  notices: describeSkippedLines(getVocabulary(workspace, invocation.context.session).glossaries),
})

const describeMutedTerm = (name: string): LocalizedMessage => createMessage('term.muted', { name })

function createTermMuteCommand(summary: LocalizedMessage, muted: boolean): Command {
  return {
    positionals: ['<name…>'],
    summary,
    options: {},
    run: createCommandRunner(
      setTermMuted,
      ({ positionals }) => ({ name: positionals.join(' '), muted }),
      (result) => ({
        lines: [muted ? describeMutedTerm(result.name) : createMessage('term.unmuted', { name: result.name })],
        notices: result.warnings,
        value: toTermMuteJson(result),
      }),
    ),
  }
}

export const describeMuteState = ({ muted }: { muted: boolean }): LocalizedMessage =>
  createMessage(muted ? 'switch.muted' : 'switch.unmuted')

export const TERM_COMMANDS: CommandTable = {
  'term list': {
    positionals: [],
    summary: createMessage('help.term-list'),
    options: {},
    run: addTrustNotice(runTermList),
  },
  'term show': {
    positionals: ['<name…>'],
    summary: createMessage('help.term-show'),
    options: {},
    run: addTrustNotice(
      createCommandRunner(
        showTerm,
        ({ positionals }) => ({ name: positionals.join(' ') }),
        (result) => ({
          ...(result.term
            ? {
                lines: [
                  formatTermDetails(result.term),
                  ...(result.term.muted ? [describeMutedTerm(result.term.name)] : []),
                ],
              }
            : { lines: [], failure: createMessage('term.not-found', { name: result.name, near: result.near }) }),
          value: toTermLookupJson(result),
        }),
      ),
    ),
  },
  'term add': {
    positionals: ['<name>', '[definition…]'],
    hasMultiWordName: true,
    summary: createMessage('help.term-add'),
    options: { alias: ALIAS_OPTION, ...GLOSSARY_OPTIONS, ...NOT_SECRET_OPTIONS },
    run: createCommandRunner(saveTerm, parseTermInput, (saved) => ({
      lines: [createMessage(TERM_ACTION_CODES[saved.action], { name: saved.name, file: saved.file })],
      notices: saved.warnings,
      value: toSavedTermJson(saved),
    })),
  },
  'term remove': {
    positionals: ['<name…>'],
    summary: createMessage('help.term-remove'),
    options: GLOSSARY_OPTIONS,
    run: createCommandRunner(
      removeTerm,
      (invocation) => ({ ...parseGlossaryOptions(invocation), name: invocation.positionals.join(' ') }),
      (removed) => ({
        lines: [createMessage('term.removed', { name: removed.name, file: removed.file })],
        notices: removed.warnings,
        value: toRemovedTermJson(removed),
      }),
    ),
  },
  'term mute': createTermMuteCommand(createMessage('help.term-mute'), true),
  'term unmute': createTermMuteCommand(createMessage('help.term-unmute'), false),
}

export const MUTE_COMMANDS: CommandTable = {
  'term use': createSessionCommand(
    createMessage('help.term-use'),
    setTaskGlossaryMode,
    ([glossary, mode]) => ({ glossary, mode }),
    ({ glossary, mode }) => createMessage(MODE_CODES[mode], { glossary }),
    toGlossaryModeJson,
    ['<glossary>', '<follow|on|off>'],
  ),
  mute: {
    ...createSessionCommand(
      createMessage('help.mute'),
      setGlossaryMuted,
      () => ({ muted: true }),
      describeMuteState,
      toMuteStateJson,
    ),
    alternativeCommand: 'term mute',
  },
  unmute: {
    ...createSessionCommand(
      createMessage('help.unmute'),
      setGlossaryMuted,
      () => ({ muted: false }),
      describeMuteState,
      toMuteStateJson,
    ),
    alternativeCommand: 'term unmute',
  },
}
