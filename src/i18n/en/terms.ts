import { quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

/** Messages of term operations and session switches. */
export const TERMS_EN = {
  'term.created': ({ name, file }: { name: string; file: string }) => `Created ${quoteExcerpt(name)} in ${file}.`,
  'term.updated': ({ name, file }: { name: string; file: string }) => `Updated ${quoteExcerpt(name)} in ${file}.`,
  'term.unchanged': ({ name, file }: { name: string; file: string }) =>
    `Nothing changed: ${quoteExcerpt(name)} in ${file} already has these values.`,
  'term.removed': ({ name, file }: { name: string; file: string }) => `Removed ${quoteExcerpt(name)} from ${file}.`,
  'term.not-found': ({ name, near }: { name: string; near: string[] }) =>
    `There is no term ${quoteExcerpt(name)}.${near.length > 0 ? ` Similar names: ${near.map(quoteExcerpt).join(', ')}.` : ''}`,
  'term.projects-own': ({ name, file }: { name: string; file: string }, { selectAdvice }: Reader) =>
    `${quoteExcerpt(name)} belongs to the project, in ${file}. ${selectAdvice(`Change or remove it in the project's glossary.`, { command: 'To change or remove it there, add --project. To make your own for other projects, use term add with --glossary general.', model: 'To change it there, pass project: true. For a personal one, write with glossary: "general".' })}`,
  'term.taken': ({ name, file }: { name: string; file: string }) =>
    `The term ${quoteExcerpt(name)} already exists in ${file}. Choose another name.`,
  'term.name-length': ({ length, limit }: { length: number; limit: number }) =>
    `A term's name must have 1 to ${limit} characters, not ${length}.`,
  'term.bad-key': ({ key }: { key: string }) =>
    `${quoteExcerpt(key)} cannot be the name of a field. Start with a letter or a digit, and use no colon.`,
  'term.bad-status': ({ value, statuses }: { value: string; statuses: string[] }) =>
    `${quoteExcerpt(value)} is not a valid status. Give one of ${statuses.join(', ')}.`,
  'term.not-here': ({ file }: { file: string }) => `The glossary ${file} does not apply in this directory.`,
  'term.none': (_: unknown, { program }: Reader) => `No term applies here yet. "${program} term add" adds one.`,
  'term.look-up-only': ({ names }: { names: string }) => `${names} (look-up only)`,
  'term.names-muted': ({ names }: { names: string }) => `${names} (muted)`,
  'term.muted': ({ name }: { name: string }, { program }: Reader) =>
    `${quoteExcerpt(name)} is muted for you, in every project. "${program} term unmute" reverses that.`,
  'term.unmuted': ({ name }: { name: string }) => `${quoteExcerpt(name)} is not muted.`,
  'term.session-muted': 'All terms are still muted in this dsh session.',
  'term.general-reserved': '"general" is the name of the general glossary. Choose another.',
  'layer.project': 'project',
  'layer.task': 'task',
  'layer.general': 'general',
  'switch.paused': 'Paused: in this dsh session, #tags are sent as typed.',
  'switch.resumed': 'Resumed: #tags expand again.',
  'switch.muted': 'Muted: in this dsh session, no more terms are explained.',
  'switch.unmuted': 'Unmuted: terms are explained again.',
  'switch.follow': ({ glossary }: { glossary: string }) =>
    `In this dsh session, ${quoteExcerpt(glossary)} follows its workspaces.`,
  'switch.on': ({ glossary }: { glossary: string }) => `In this dsh session, ${quoteExcerpt(glossary)} is on.`,
  'switch.off': ({ glossary }: { glossary: string }) => `In this dsh session, ${quoteExcerpt(glossary)} is off.`,
  'switch.no-glossary': ({ name, names }: { name: string; names: string[] }) =>
    `There is no task glossary ${quoteExcerpt(name)}. There are: ${names.join(', ') || 'none'}.`,
  'switch.no-session': (_: unknown, { selectAdvice }: Reader) =>
    `This is for one dsh session. Type it there after /steno${selectAdvice('', { command: ', or give --session' })}.`,
  'term.is-alias': ({ name, holder }: { name: string; holder: string }) =>
    `${quoteExcerpt(name)} is an alias of ${quoteExcerpt(holder)} here. Save ${quoteExcerpt(holder)} instead, or remove that alias first.`,
  'term.aliases-dropped': ({ names }: { names: string[] }) =>
    `These aliases were replaced, and no longer work: ${names.map(quoteExcerpt).join(', ')}. To keep one, name it too.`,
}
