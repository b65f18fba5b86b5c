import { StenoError } from '../../i18n/error.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { expandSnippets, previewSnippet } from '../../operations/prompts/expand.ts'
import {
  type ExpansionWithWarnings,
  collectExpansionWarnings,
  describeHeldBackTags,
  toPublicExpansion,
} from '../../operations/prompts/expansion-warnings.ts'
import { setSessionPaused } from '../../operations/sessions/switches.ts'
import { listSnippets } from '../../operations/snippets/list.ts'
import { removeSnippet } from '../../operations/snippets/remove.ts'
import { describePlaceholders, saveSnippet } from '../../operations/snippets/save.ts'
import { searchSnippets } from '../../operations/snippets/search.ts'
import { toPauseStateJson } from '../json/session.ts'
import { toListedSnippetJson, toRemovedSnippetJson, toSavedSnippetJson, toSearchResultJson } from '../json/snippets.ts'
import { formatSearchRows, formatSnippetRows } from '../snippet-rows.ts'
import {
  ALIAS_OPTION,
  type CommandTable,
  type CommandLineInvocation,
  NOT_SECRET_OPTIONS,
  type CommandOption,
  createCommandRunner,
  type CommandOutput,
  createSessionCommand,
} from './command.ts'

const SAVE_ACTION_CODES = {
  created: 'snippet.created',
  updated: 'snippet.updated',
  unchanged: 'snippet.unchanged',
} as const

const VAR_OPTION: CommandOption = { value: 'name=value', help: createMessage('option.var') }
const LIBRARY_OPTIONS: Record<string, CommandOption> = {
  library: { value: 'name|path', help: createMessage('option.library') },
  project: { help: createMessage('option.project-library') },
}

function parseVariableOptions({ options }: CommandLineInvocation): Record<string, string> {
  return Object.fromEntries(
    (options['var'] ?? []).map((pair) => {
      const equalsIndex = pair.indexOf('=')
      if (equalsIndex < 1) throw new StenoError('usage', createMessage('usage.var', { pair }))
      return [pair.slice(0, equalsIndex), pair.slice(equalsIndex + 1)]
    }),
  )
}

function parseLibraryOptions({ options }: CommandLineInvocation): object {
  return { library: options['library']?.at(-1), project: options['project'] !== undefined }
}

function formatExpansion(expansion: ExpansionWithWarnings, language: Language): CommandOutput {
  const notices = [...collectExpansionWarnings(expansion), ...describeHeldBackTags(expansion)]
  return { lines: [expansion.text], notices, tags: expansion.touched, value: toPublicExpansion(expansion, language) }
}

async function readSnippetBody({
  positionals: [, ...body],
  options,
  stdin,
}: CommandLineInvocation): Promise<string | undefined> {
  if (!options['stdin']) return body.length > 0 ? body.join(' ') : undefined
  if (body.length > 0) throw new StenoError('usage', createMessage('usage.body-twice'))
  return (await stdin()).replace(/^\ufeff/, '').replaceAll('\r\n', '\n')
}

const describePauseState = ({ paused }: { paused: boolean }): LocalizedMessage =>
  createMessage(paused ? 'switch.paused' : 'switch.resumed')

export const SNIPPET_COMMANDS: CommandTable = {
  list: {
    positionals: [],
    summary: createMessage('help.list'),
    options: { library: { value: 'name|path', help: createMessage('option.library') } },
    run: createCommandRunner(
      listSnippets,
      ({ options }) => ({ library: options['library']?.at(-1) }),
      (snippets, language, reader) => ({
        lines: formatSnippetRows(snippets, language, reader),
        value: snippets.map(toListedSnippetJson),
      }),
    ),
  },
  search: {
    positionals: ['<text…>'],
    summary: createMessage('help.search'),
    options: { limit: { value: 'n', help: createMessage('option.limit') } },
    run: createCommandRunner(
      searchSnippets,
      ({ positionals, options }) => {
        const limit = options['limit']?.at(-1)
        return { query: positionals.join(' '), limit: /^\d+$/.test(limit ?? '') ? Number(limit) : limit }
      },
      (results, language) => ({ lines: formatSearchRows(results, language), value: results.map(toSearchResultJson) }),
    ),
  },
  add: {
    positionals: ['<tag>', '[body…]'],
    summary: createMessage('help.add'),
    options: {
      ...LIBRARY_OPTIONS,
      alias: ALIAS_OPTION,
      description: { value: 'text', help: createMessage('option.description') },
      prepend: { value: 'text', help: createMessage('option.prepend') },
      append: { value: 'text', help: createMessage('option.append') },
      stdin: { help: createMessage('option.stdin') },
      ...NOT_SECRET_OPTIONS,
    },
    run: createCommandRunner(
      saveSnippet,
      async (invocation) => ({
        ...parseLibraryOptions(invocation),
        tag: invocation.positionals[0],
        body: await readSnippetBody(invocation),
        aliases: invocation.options['alias'],
        description: invocation.options['description']?.at(-1),
        prepend: invocation.options['prepend']?.at(-1),
        append: invocation.options['append']?.at(-1),
      }),
      (saved) => ({
        lines: [
          createMessage(SAVE_ACTION_CODES[saved.action], { tag: saved.tag, file: saved.file }),
          ...describePlaceholders(saved.placeholders),
        ],
        notices: saved.warnings,
        value: toSavedSnippetJson(saved),
      }),
    ),
  },
  remove: {
    positionals: ['<tag>'],
    summary: createMessage('help.remove'),
    options: LIBRARY_OPTIONS,
    run: createCommandRunner(
      removeSnippet,
      (invocation) => ({ ...parseLibraryOptions(invocation), tag: invocation.positionals[0] }),
      (result) => ({
        ...(result.removed
          ? { lines: [result.message], notices: result.warnings }
          : { lines: [], failure: result.message }),
        value: toRemovedSnippetJson(result),
      }),
    ),
  },
  preview: {
    positionals: ['<tag>'],
    summary: createMessage('help.preview'),
    options: { var: VAR_OPTION },
    run: createCommandRunner(
      previewSnippet,
      (invocation) => ({ tag: invocation.positionals[0], variables: parseVariableOptions(invocation) }),
      formatExpansion,
    ),
  },
  expand: {
    positionals: ['<text…|->'],
    summary: createMessage('help.expand'),
    options: { var: VAR_OPTION },
    run: createCommandRunner(
      expandSnippets,
      async (invocation) => {
        const text = invocation.positionals.join(' ')
        return { variables: parseVariableOptions(invocation), text: text === '-' ? await invocation.stdin() : text }
      },
      formatExpansion,
    ),
  },
}

export const PAUSE_COMMANDS: CommandTable = {
  pause: createSessionCommand(
    createMessage('help.pause'),
    setSessionPaused,
    () => ({ paused: true }),
    describePauseState,
    toPauseStateJson,
  ),
  resume: createSessionCommand(
    createMessage('help.resume'),
    setSessionPaused,
    () => ({ paused: false }),
    describePauseState,
    toPauseStateJson,
  ),
}
