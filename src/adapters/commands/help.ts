import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import { type Command, type CommandTable, COMMON_OPTIONS } from './command.ts'
import { COMMANDS, HELP_SECTIONS } from './index.ts'

type HelpRow = [usage: string, description: LocalizedMessage]

function formatHelpTable(rows: HelpRow[], language: Language): string {
  const columnWidth = Math.max(...rows.map(([usage]) => usage.length))
  return rows
    .map(([usage, description]) => `  ${usage.padEnd(columnWidth)}  ${renderMessage(description, language)}`)
    .join('\n')
}

function toHelpRows(commands: CommandTable): HelpRow[] {
  return Object.entries(commands).map(([name, { positionals, summary }]) => [[name, ...positionals].join(' '), summary])
}

/** Lists the commands by subject. With `namePrefix`, such as `term `, it lists only those whose names start with it. */
export function formatHelpOverview(program: string, namePrefix: string, language: Language): string {
  const sections =
    namePrefix === ''
      ? [
          createMessage('help.start', { program }),
          ...HELP_SECTIONS.map(
            ({ title, commands }) =>
              `${renderMessage(title, language)}\n${formatHelpTable(toHelpRows(commands), language)}`,
          ),
        ]
      : [
          formatHelpTable(
            toHelpRows(COMMANDS).filter(([usage]) => usage.startsWith(namePrefix)),
            language,
          ),
        ]
  const parts = [createMessage('help.usage', { program }), ...sections, createMessage('help.every-command')]
  return parts.map((part) => renderMessage(part, language)).join('\n\n')
}

export function formatCommandHelp(
  commandName: string,
  { positionals, summary, options }: Command,
  language: Language,
): string {
  const rows = Object.entries({ ...options, ...COMMON_OPTIONS }).map(([option, { value, help }]): HelpRow => [
    value === undefined ? `--${option}` : `--${option} <${value}>`,
    help,
  ])
  const parts = [
    createMessage('help.command-usage', { line: [commandName, ...positionals].join(' ') }),
    summary,
    formatHelpTable(rows, language),
  ]
  return parts.map((part) => renderMessage(part, language)).join('\n\n')
}
