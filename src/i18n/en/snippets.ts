import type { SuppressedTag } from '../../core/snippets/expansion.ts'
import { truncateText, quoteExcerpt } from '../../core/text.ts'
import { formatPlaceholderList, formatTagList } from '../lists.ts'
import type { Reader } from '../reader.ts'

/** Messages of snippet expansion and snippet operations. */
export const SNIPPETS_EN = {
  'expand.loop': ({ name, loop }: { name: string; loop: string[] }) =>
    `#${name} was not expanded: it includes itself in a loop (#${loop.join(' → #')}).`,
  'expand.max-depth': ({ name, maxDepth }: { name: string; maxDepth: number }) =>
    `#${name} was not expanded: snippets are nested more than ${maxDepth} deep (maxDepth).`,
  'expand.max-expansions': ({ name, maxExpansions }: { name: string; maxExpansions: number }) =>
    `#${name} was not expanded: the message has more than ${maxExpansions} expansions (maxExpansions).`,
  'expand.max-characters': ({ name, maxExpandedChars }: { name: string; maxExpandedChars: number }) =>
    `#${name} was not expanded: snippets would add more than ${maxExpandedChars} characters (maxExpandedChars).`,
  'expand.stray-bracket': ({ name }: { name: string }) =>
    `An unmatched ")" follows #${name}(…), so its value may have ended too early. Put the value in double quotes.`,
  'expand.missing': ({ names, example }: { names: string[]; example: string }) =>
    `No value was given for ${formatPlaceholderList(names, ', ')}. Type it after the tag, or write ${example}.`,
  'expand.held-back': ({ tags }: { tags: SuppressedTag[] }) =>
    `Left as typed, because it looks like code or output: ${tags.map(({ name, line }) => `#${name} (line ${line})`).join(', ')}. To expand a tag, put it alone after a blank line.`,
  'snippet.created': ({ tag, file }: { tag: string; file: string }) => `Created #${tag} in ${file}.`,
  'snippet.updated': ({ tag, file }: { tag: string; file: string }) => `Updated #${tag} in ${file}.`,
  'snippet.unchanged': ({ tag, file }: { tag: string; file: string }) =>
    `Nothing changed: #${tag} in ${file} already has these values.`,
  'snippet.placeholders': ({ names }: { names: string[] }) => `Placeholders: ${formatPlaceholderList(names, ', ')}.`,
  'snippet.removed': ({ tag, file }: { tag: string; file: string }) => `Removed #${tag} from ${file}.`,
  'snippet.now-gives': ({ tag, place }: { tag: string; place: string }) =>
    `#${tag} now resolves to the snippet at ${place}.`,
  'snippet.included-by': ({ tag, others }: { tag: string; others: string[] }) =>
    `These snippets include #${tag}, and will now send it as plain text: ${formatTagList(others, ', ')}.`,
  'snippet.includes-updated': ({ others }: { others: string[] }) =>
    `These snippets now use the new name: ${formatTagList(others, ', ')}.`,
  'snippet.empty': ({ tag }: { tag: string }) => `The body is empty. Give the text that #${tag} stands for.`,
  'snippet.tag-is-alias': ({ tag, holder }: { tag: string; holder: string }) =>
    `#${tag} is an alias of #${holder} here, so a new snippet would be shadowed. Save #${holder} instead, or choose another tag.`,
  'snippet.remove-alias': ({ tag, holder }: { tag: string; holder: string }) =>
    `#${tag} is an alias of #${holder}. Remove that snippet, or save it with other aliases.`,
  'snippet.taken': ({ tag, file }: { tag: string; file: string }) =>
    `#${tag} already exists in ${file}. Choose another tag.`,
  'snippet.elsewhere': ({ tag, file, other }: { tag: string; file: string; other: string }) =>
    `#${tag} is not in ${file}, but in ${other}.`,
  'snippet.not-found': ({ tag, near }: { tag: string; near: string[] }) =>
    `There is no snippet ${quoteExcerpt(`#${tag}`)}.${near.length > 0 ? ` Did you mean ${formatTagList(near, ' or ')}?` : ''}`,
  'snippet.projects-own': ({ name, file }: { name: string; file: string }, { selectAdvice }: Reader) =>
    `#${name} belongs to the project, in ${file}. ${selectAdvice(`Change or remove it in the project's library.`, { command: 'To change or remove it there, add --project. To make your own for other projects, use add with --library core.', model: 'To change or remove it there, pass project: true. For a personal one, save with library: "core".' })}`,
  'snippet.shadowed': ({ name, tag, place }: { name: string; tag: string; place: string }) =>
    `#${name} is shadowed by ${quoteExcerpt(tag)} at ${place}, so the tag still resolves to that snippet.`,
  'snippet.shadows': ({ name, place }: { name: string; place: string }) => `It shadows #${name} at ${place}.`,
  'snippet.shadowed-name': ({ name }: { name: string }) => `#${name} (shadowed)`,
  'snippet.loop': ({ tags }: { tags: string[] }) =>
    `These snippets include each other in a loop: ${truncateText(formatTagList(tags, ' → '), 300)}. Remove one tag, or write it as \\#tag.`,
  'snippet.near-miss': ({ word, tag, meant }: { word: string; tag: string; meant: string }) =>
    `${quoteExcerpt(`#${word}`)} in the body of #${tag} is not a tag. Write #${meant}, or \\#${word} if it is text.`,
  'snippet.spaced-name': ({ name, tag }: { name: string; tag: string }) =>
    `{{${name}}} in the body of #${tag} is not a placeholder, because its name has a space. Write {{${name.replaceAll(' ', '-')}}}, or put \\ before it if it is text.`,
  'snippet.draft-not-savable': 'A snippet cannot contain this combination of braces and backslashes. Change the draft.',
  'snippet.none': (_: unknown, { program }: Reader) =>
    `No snippet is loaded. "${program} init" writes a starter library.`,
  'snippet.no-match': 'No snippet matches.',
  'target.no-library': ({ name, names }: { name: string; names: string[] }) =>
    `There is no library ${quoteExcerpt(name)}. ${names.length > 0 ? `The libraries are ${names.map(quoteExcerpt).join(', ')}.` : 'None is loaded.'} To create one, give a file name that ends in .yaml.`,
  'target.no-project': ({ folder }: { folder: string }) =>
    `There is no project here: ${folder} is your personal directory. Go to the project first.`,
  'target.not-projects': ({ name }: { name: string }) => `${quoteExcerpt(name)} is not one of the project's libraries.`,
  'target.ambiguous': ({ name, files }: { name: string; files: string[] }) =>
    `${quoteExcerpt(name)} is ambiguous. Give one of these paths: ${files.join(', ')}`,
  'target.windows-name': ({ name }: { name: string }) =>
    `Windows does not allow a file named ${quoteExcerpt(name)}. Choose another name.`,
  'target.not-loaded': ({ file, places, setting }: { file: string; places: string[]; setting: string }) =>
    `${file} would not be loaded, so it was not modified. Use a file in ${places.join(', ')}, or list this one in ${setting}.`,
  'target.read-only': ({ file }: { file: string }) =>
    `Steno only reads ${file}, and never writes it. Choose another file.`,
  'snippet.body-elsewhere': ({ tag, place }: { tag: string; place: string }) =>
    `#${tag} is at ${place}. A new snippet with no body would shadow it. Give the body too, or save to that library.`,
  'snippet.aliases-dropped': ({ names }: { names: string[] }) =>
    `These aliases were replaced, and no longer work: ${formatTagList(names, ', ')}. To keep one, name it too.`,
  'expand.no-such-choice': ({ name, value, choices }: { name: string; value: string; choices: string[] }) =>
    `${quoteExcerpt(value)} is not one of the choices for {{${name}}}, and is sent as it is. The choices are ${truncateText(choices.join(', '), 300)}.`,
  'snippet.unknown-include': ({ word, tag }: { word: string; tag: string }) =>
    `#${tag} contains #${word}, which names no snippet, so it is sent as text. Add that snippet, or write \\#${word} if it is text.`,
}
