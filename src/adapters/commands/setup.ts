import { toSingleLine } from '../../core/text.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import { checkWorkspace, type CheckResult } from '../../operations/check.ts'
import { describeFeature } from '../../operations/features.ts'
import { getResolvedPaths, type ResolvedPathsReport } from '../../operations/resolved-paths.ts'
import { initializeLibrary, type InitializeResult } from '../../operations/snippets/init.ts'
import { toCheckJson, toInitJson, toPathsJson } from '../json/setup.ts'
import { LAYER_CODES, ORIGIN_CODES } from '../message-codes.ts'
import { type CommandTable, createCommandRunner, type CommandOutput } from './command.ts'

function formatCheckResult(result: CheckResult): CommandOutput {
  const { snippets, terms, diagnostics, addedImports = [], failure } = result
  return {
    lines: [
      ...addedImports.map((addedImport) => createMessage('rule-import.added', addedImport)),
      ...(diagnostics.length > 0 || failure ? diagnostics : [createMessage('check.clean', { snippets, terms })]),
    ],
    failure,
    value: toCheckJson(result),
  }
}

function formatPaths(result: ResolvedPathsReport, language: Language): CommandOutput {
  const { cwd, root, settings, sources, libraries, glossaries, features, testedDshVersion } = result
  const librariesByPath = new Map(libraries.map((library) => [library.file, library]))
  const formatRow = (indent: number, text: string | LocalizedMessage, note?: LocalizedMessage): string =>
    toSingleLine(
      ' '.repeat(indent) + renderMessage(text, language) + (note ? `  (${renderMessage(note, language)})` : ''),
    )
  const describeIfEmpty = (count: number) => (count === 0 ? createMessage('paths.none') : undefined)
  const formatFileRow = (file: string): string => {
    const library = librariesByPath.get(file)
    return formatRow(4, file, library ? createMessage('paths.library', library) : createMessage('paths.not-loaded'))
  }
  return {
    lines: [
      createMessage('paths.directory', { path: cwd }),
      createMessage('paths.root', { path: root }),
      formatRow(0, createMessage('paths.settings', settings), describeIfEmpty(Number(settings.exists))),
      createMessage('paths.libraries'),
      ...sources.flatMap(({ origin, path, files, name }) => [
        formatRow(
          2,
          `${name ?? renderMessage(createMessage(ORIGIN_CODES[origin]), language)}: ${path}`,
          name ? createMessage('paths.files', { count: files.length }) : describeIfEmpty(files.length),
        ),
        ...(name ? [] : files.map(formatFileRow)),
      ]),
      formatRow(0, createMessage('paths.glossaries'), describeIfEmpty(glossaries.length)),
      ...glossaries.map(({ layer, file, terms, applies }) =>
        formatRow(
          2,
          `${renderMessage(createMessage(LAYER_CODES[layer]), language)}: ${file}`,
          applies ? createMessage('paths.terms', { terms }) : createMessage('paths.elsewhere'),
        ),
      ),
      ...(features ? [createMessage('paths.features')] : []),
      ...(features ?? []).map((feature) => formatRow(2, describeFeature(feature))),
      createMessage('paths.tested-dsh', { version: testedDshVersion }),
    ],
    value: toPathsJson(result),
  }
}

function formatInitResult(result: InitializeResult): CommandOutput {
  const { files, renewed, language, warnings } = result
  const example = language === 'zh' ? '请#审查这个改动' : 'check this #review'
  const lines = files.map((file) =>
    file.endsWith('.yaml')
      ? createMessage('init.wrote-library', { file, example })
      : createMessage('init.wrote', { file }),
  )
  return {
    lines: [...lines, ...renewed.map((renewal) => createMessage('init.renewed', renewal))],
    notices: warnings,
    value: toInitJson(result),
  }
}

export const SETUP_COMMANDS: CommandTable = {
  init: {
    positionals: [],
    summary: createMessage('help.init'),
    options: {
      dir: { value: 'directory', help: createMessage('option.dir') },
      lang: { value: 'en|zh', help: createMessage('option.lang') },
    },
    run: createCommandRunner(
      initializeLibrary,
      ({ options }) => ({ dir: options['dir']?.at(-1), lang: options['lang']?.at(-1) }),
      formatInitResult,
    ),
  },
  check: {
    positionals: ['[directory…]'],
    summary: createMessage('help.check'),
    options: { strict: { help: createMessage('option.strict') }, fix: { help: createMessage('rule-import.help-fix') } },
    diagnosticsMode: 'result',
    run: createCommandRunner(
      checkWorkspace,
      ({ positionals, options }) => ({
        folder: positionals.join(' ') || undefined,
        strict: options['strict'] !== undefined,
        fix: options['fix'] !== undefined,
      }),
      formatCheckResult,
    ),
  },
  paths: {
    positionals: [],
    summary: createMessage('help.paths'),
    options: {},
    diagnosticsMode: 'notices',
    run: createCommandRunner(getResolvedPaths, () => ({}), formatPaths),
  },
}
