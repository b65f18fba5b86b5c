import { toSingleLine } from '../../core/text.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { type ListedPin, listPins, pinSnippets, removePins } from '../../operations/pins/pin.ts'
import { type PinJson, toPinJson } from '../json/session.ts'
import { type CommandTable, createSessionCommand } from './command.ts'

function formatPins(pins: ListedPin[]): (string | LocalizedMessage)[] {
  const rows = pins.flatMap(({ text, inactiveReason: diagnostic }, index) => [
    toSingleLine(`${index + 1}. ${text}`),
    ...(diagnostic ? [diagnostic] : []),
  ])
  return rows.length > 0 ? rows : [createMessage('pin.none')]
}

const toPinsJson = (pins: ListedPin[]): PinJson[] => pins.map(toPinJson)

const listPinsCommand = createSessionCommand(createMessage('pin.help'), listPins, () => ({}), formatPins, toPinsJson)
const pinCommand = createSessionCommand(
  createMessage('pin.help'),
  pinSnippets,
  (args) => ({ text: args.join(' ') }),
  (pins) => pins.map(({ name }) => createMessage('pin.done', { name })),
  toPinsJson,
  ['[tag…]'],
)

export const PIN_COMMANDS: CommandTable = {
  pin: {
    ...pinCommand,
    run: (workspace, invocation) =>
      (invocation.positionals.length > 0 ? pinCommand : listPinsCommand).run(workspace, invocation),
  },
  unpin: createSessionCommand(
    createMessage('pin.help-unpin'),
    removePins,
    (args) => ({ name: args.length > 0 ? args.join(' ') : undefined }),
    (pins) => pins.map(({ name }) => createMessage('pin.ended', { name })),
    toPinsJson,
    ['[tag|number…]'],
  ),
}
