import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { ALLOW_COMMAND } from './allow.ts'
import type { CommandTable } from './command.ts'
import { CONNECT_COMMANDS } from './connect.ts'
import { HABITS_COMMAND } from './habits.ts'
import { HISTORY_COMMANDS } from './history.ts'
import { IMPORT_COMMAND } from './import.ts'
import { PIN_COMMANDS } from './pins.ts'
import { RULE_COMMANDS } from './rules.ts'
import { SETUP_COMMANDS } from './setup.ts'
import { PAUSE_COMMANDS, SNIPPET_COMMANDS } from './snippets.ts'
import { SOURCE_COMMANDS } from './sources.ts'
import { STATS_COMMAND } from './stats.ts'
import { SYNC_COMMAND } from './sync.ts'
import { MUTE_COMMANDS, TERM_COMMANDS } from './terms.ts'
import { TRUST_COMMANDS } from './trust.ts'

/** The commands grouped by subject, in help order. */
export const HELP_SECTIONS: { title: LocalizedMessage; commands: CommandTable }[] = [
  { title: createMessage('help.subject-snippets'), commands: SNIPPET_COMMANDS },
  { title: createMessage('help.subject-terms'), commands: TERM_COMMANDS },
  { title: createMessage('help.subject-rules'), commands: { ...RULE_COMMANDS, habits: HABITS_COMMAND } },
  {
    title: createMessage('help.subject-session'),
    commands: { ...PAUSE_COMMANDS, ...MUTE_COMMANDS, ...PIN_COMMANDS, allow: ALLOW_COMMAND },
  },
  {
    title: createMessage('help.subject-sharing'),
    commands: {
      ...SOURCE_COMMANDS,
      sync: SYNC_COMMAND,
      import: IMPORT_COMMAND,
      ...TRUST_COMMANDS,
      ...CONNECT_COMMANDS,
    },
  },
  {
    title: createMessage('help.subject-files'),
    commands: { ...SETUP_COMMANDS, stats: STATS_COMMAND, ...HISTORY_COMMANDS },
  },
]

/** All commands by name. */
export const COMMANDS: CommandTable = Object.fromEntries(
  HELP_SECTIONS.flatMap(({ commands }) => Object.entries(commands)),
)
