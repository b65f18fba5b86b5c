import type { Reader } from '../reader.ts'

/** Messages of file writes, undo and redo. */
export const HISTORY_EN = {
  'write.changed': ({ file }: { file: string }) => `${file} has changed on disk.`,
  'write.too-large': 'This change would make the file exceed the limit of 16 MiB. Use another file.',
  'write.dead-link': 'This path links to a file that does not exist. Fix or remove the link.',
  'write.host-failed': ({ cause }: { cause: string }) => `dsh's file service did not save this file: ${cause}`,
  'write.failed': ({ cause }: { cause: string }) =>
    `This file was not saved (${cause}). Check the free disk space and the permissions, and close any program that has it open.`,
  'write.state-failed': ({ cause }: { cause: string }) =>
    `The change was not saved, because Steno cannot write its records here (${cause}). Check the free disk space, and the permissions of this path and its directory.`,
  'state.not-json': ({ file, backup }: { file: string; backup: string }) =>
    `${file} is not valid JSON, so its records are not used. You can fix it by hand. Before Steno replaces it, it keeps a copy in ${backup}.`,
  'state.invalid-rows': ({
    file,
    backup,
    paths,
    count,
  }: {
    file: string
    backup: string
    paths: string[]
    count: number
  }) =>
    `${file} has invalid records, which are skipped: ${paths.join(', ')}${count > paths.length ? ` … (${count})` : ''}. The others still apply. Before Steno rewrites the file, it keeps a copy in ${backup}.`,
  'write.keeps-changing': 'Another program keeps changing this file, so it was not saved. Try again.',
  'write.locked': ({ lock }: { lock: string }) =>
    `Timed out after 60 s waiting for another process to unlock this file. If no other Steno is running, remove ${lock}.`,
  'undo.done': ({ summary, files }: { summary: string; files: string[] }) =>
    `Undid "${summary}" in ${files.join(', ')}.`,
  'redo.done': ({ summary, files }: { summary: string; files: string[] }) =>
    `Redid "${summary}" in ${files.join(', ')}.`,
  'undo.not-applied': ({ summary, files }: { summary: string; files: string[] }, { program }: Reader) =>
    `"${summary}" does not apply here: it is not in ${files.join(', ')}, as on another git branch. Nothing was changed, and it stays in the history. To undo another change, see "${program} undo --list" and use "${program} undo <number>".`,
  'redo.already-applied': ({ summary, files }: { summary: string; files: string[] }) =>
    `"${summary}" is already in ${files.join(', ')}. Nothing was changed, and it stays in the history.`,
  'undo.nothing': 'There is nothing to undo here.',
  'redo.nothing': 'There is nothing to redo here.',
  'undo.unknown': ({ number }: { number: number }, { program }: Reader) =>
    `There is no change ${number} for the files that apply here. "${program} undo --list" shows the numbers.`,
  'undo.not-a-number': ({ word }: { word: string }, { program }: Reader) =>
    `"${word}" is not the number of a change. "${program} undo --list" shows the numbers.`,
  'undo.list-or-number': 'Give either --list or a number, not both.',
  'undo.already': ({ number }: { number: number }, { program }: Reader) =>
    `Change ${number} is already undone. "${program} redo ${number}" reapplies it.`,
  'redo.already': ({ number }: { number: number }) => `Change ${number} is not undone, so there is nothing to redo.`,
  'undo.stale': 'This change was undone or redone somewhere else, or it is no longer kept. No file was changed.',
  'undo.overlap': ({ summary }: { summary: string }, { program }: Reader) =>
    `A later edit overlaps "${summary}", so nothing was undone. Edit this file manually. To undo another change, see "${program} undo --list" and use "${program} undo <number>".`,
  'undo.no-copy': ({ summary }: { summary: string }, { program }: Reader) =>
    `This file has changed since "${summary}", and Steno has no copy from that time, so nothing was undone. Edit this file manually. To undo another change, see "${program} undo --list" and use "${program} undo <number>".`,
  'undo.deleted': ({ summary }: { summary: string }, { program }: Reader) =>
    `This file was deleted after "${summary}", so nothing was undone. Restore the file first. To undo another change, see "${program} undo --list" and use "${program} undo <number>".`,
  'redo.overlap': ({ summary }: { summary: string }) =>
    `This file has changed since "${summary}" was undone, and the two cannot be merged, so nothing was redone. Make the change again, or edit this file manually.`,
  'undo.damaged': (_: unknown, { program }: Reader) =>
    `This history record is corrupt or unreadable, so nothing was undone. Delete it, or see "${program} undo --list" and use "${program} undo <number>".`,
  'undo.list-empty': 'No changes are kept for the files that apply here.',
  'undo.row': ({ number, summary, files, time }: { number: number; summary: string; files: string[]; time: string }) =>
    `${number}. ${summary} (${files.join(', ')})${time && ` · ${time}`}`,
  'undo.row-undone': ({
    number,
    summary,
    files,
    time,
  }: {
    number: number
    summary: string
    files: string[]
    time: string
  }) => `${number}. [undone] ${summary} (${files.join(', ')})${time && ` · ${time}`}`,
  'undo.help': 'Revert the latest change here, or the one with that number',
  'undo.help-list': 'List the changes with their numbers',
  'redo.help': 'Reapply an undone change',
}
