import { quoteExcerpt } from '../../core/text.ts'

/** Diagnostics of file discovery, file reads and rule files. */
export const FILES_EN = {
  'file.not-utf8': 'This file is not UTF-8. Save it as UTF-8.',
  'file.unreadable': ({ cause }: { cause: string }) =>
    `This file cannot be read (${cause}). Check its permissions and links.`,
  'file.code-fence': 'The text is inside a Markdown code fence. Remove the lines of ``` around it.',
  'file.left-alone': ({ cause }: { cause: string }) => `${cause} The file was not modified. Edit it manually.`,
  'file.no-permission': ({ cause }: { cause: string }) =>
    `This file cannot be read: permission is denied (${cause}). Check the permissions of the file and its directories.`,
  'file.link-loop': ({ cause }: { cause: string }) =>
    `This file cannot be read: its links form a loop (${cause}). Fix or remove the link.`,
  'file.long-path': ({ cause }: { cause: string }) =>
    `This file cannot be read: its path is too long (${cause}). Use a shorter path.`,
  'file.gone': ({ cause }: { cause: string }) =>
    `This file cannot be read: it was moved or deleted (${cause}). Check the path and try again.`,
  'file.busy': ({ cause }: { cause: string }) =>
    `This file cannot be read: another program is using it (${cause}). Close it there and try again.`,
  'file.too-many-open': ({ cause }: { cause: string }) =>
    `This file cannot be read: too many files are open (${cause}). Close some programs and try again.`,
  'file.disk-error': ({ cause }: { cause: string }) =>
    `This file cannot be read: the disk reported an error (${cause}). Check the disk or the network drive.`,
  'file.not-ordinary': 'This path is not a regular file. Move what is there, or use another path.',
  'file.too-large': 'This file is over the limit of 16 MiB. Split it into smaller files.',
  'file.dangling': 'This link points to a file that does not exist. Fix or remove the link.',
  'file.outside-project': ({ setting }: { setting: string }) =>
    `This file resolves outside the project, so it is not read. If you trust it, list it in ${setting}.`,
  'file.unset-variable': ({ name }: { name: string }) =>
    `The variable ${quoteExcerpt(name)} is not set, so this path is not loaded. Set the variable, or write the full path.`,
  'file.listed-missing': ({ list }: { list: string }) =>
    `This path is listed in ${list} but does not exist. Create it, or remove it from the list.`,
  'file.last-good-copy': ({ problem }: { problem: string }) => `${problem} Until then the last valid version is used.`,
  'rule-text.secret':
    'That looks like a secret, so it is not saved. Name the variable that holds it instead, such as ${API_KEY}.',
  'rule-text.empty': 'The rule is empty. Write what the model should do.',
  'rule-text.too-long': ({ max }: { max: number }) => `A rule has at most ${max} characters. Shorten it.`,
  'rule-file.marker-shares-line':
    'This marker of the learned rules shares its line with other text. Give it a line of its own.',
  'rule-file.second-start': ({ line }: { line: number }) =>
    `The learned rules start again here, but those on line ${line} have not ended. Remove one of the two markers.`,
  'rule-file.no-start':
    'This end marker of the learned rules has no start marker. Remove it, or put the start marker back above the rules.',
  'rule-file.no-end': ({ owner }: { owner: string }) =>
    `The learned rules that start here have no end marker. Add the line "<!-- end ${owner} -->" below them.`,
  'rule-file.unclosed': 'This code fence or comment is never closed, so a new rule would be inside it. Close it.',
  'rule-file.not-read-back': 'After this edit, the rules would not parse as intended.',
  'file.copy': ({ original }: { original: string }) =>
    `This file looks like a copy of ${quoteExcerpt(original)}, which has priority for names that are in both. Move what you need into that file and delete this one, or rename it.`,
  'file.copy-not-loaded': ({ original }: { original: string }) =>
    `This file looks like a copy of ${quoteExcerpt(original)}, so it is not loaded. Move what you need into that file and delete this one, or rename it.`,
  'file.txt-ending': ({ meant }: { meant: string }) =>
    `This file is not loaded, because its name ends in ".txt". Rename it to ${quoteExcerpt(meant)}. Your file manager may hide that extension.`,
  'file.more-problems': ({ max }: { max: number }) =>
    `This file has more than ${max} problems of this severity, and the rest are not listed. Fix these and check again.`,
  'file.too-many-lines': ({ max }: { max: number }) =>
    `This file has more than ${max.toLocaleString('en')} lines, so it is not loaded. Split it into smaller files.`,
  'file.too-many-values': ({ max }: { max: number }) =>
    `This file has more than ${max.toLocaleString('en')} keys and values, so it is not loaded. Split it into smaller files.`,
  'file.too-many-entries': ({ max }: { max: number }) =>
    `This file has more than ${max.toLocaleString('en')} entries, so it is not loaded. Split it into smaller files.`,
  'file.too-many-aliases': ({ max }: { max: number }) =>
    `This file has more than ${max.toLocaleString('en')} aliases, so it is not loaded. Split it into smaller files.`,
  'file.too-many-marks': ({ max }: { max: number }) =>
    `This file has more than ${max.toLocaleString('en')} of "#" and "{{", so it is not loaded. Split it into smaller files.`,
  'file.too-many-fields': ({ max }: { max: number }) =>
    `This file has more than ${max.toLocaleString('en')} fields, so it is not loaded. Split it into smaller files.`,
  'file.too-many-workspaces': ({ max }: { max: number }) =>
    `This file has more than ${max.toLocaleString('en')} workspaces, so it is not loaded. Split it into smaller files.`,
  'file.too-many-letters': ({ max }: { max: number }) =>
    `This file has more than ${max.toLocaleString('en')} characters in names and aliases, so it is not loaded. Split it into smaller files.`,
  'file.too-many-variables': ({ max }: { max: number }) =>
    `This file has more than ${max.toLocaleString('en')} of "$" and "[[", so it is not loaded. Split it into smaller files.`,
}
