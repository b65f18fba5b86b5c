import type { Reader } from '../reader.ts'

/** Messages of project trust and the symlink policy. */
export const TRUST_EN = {
  'help.trust': "Let this project's snippets and terms replace yours",
  'help.untrust': 'Stop trusting this project, or the one at that path',
  'option.trust-list': 'List what is trusted and approved',
  'option.untrust-approval': 'Withdraw only this approval; trust --list shows the ids',
  'trust.used': ({ used }: { used: string[] }, { program }: Reader) =>
    `This project is not trusted. Text from its files is used for ${used.join(', ')}. To trust it, run ${program} trust.`,
  'trust.withheld': ({ withheld }: { withheld: string[] }, { program }: Reader) =>
    `This project is not trusted, so its text for ${withheld.join(', ')} is not used. To trust it, run ${program} trust.`,
  'trust.used-and-withheld': ({ used, withheld }: { used: string[]; withheld: string[] }, { program }: Reader) =>
    `This project is not trusted. Text from its files is used for ${used.join(', ')}. Its text for ${withheld.join(', ')} is not used. To trust it, run ${program} trust.`,
  'trust.own-unread':
    "Until this file loads, the untrusted project's files of this kind are not used, because they could shadow its names.",
  'trust.granted': ({ root }: { root: string }) =>
    `Trusted ${root}. Its snippets and terms can now replace yours, also after its files change.`,
  'trust.replacing': ({ names }: { names: string[] }) => `These now come from the project: ${names.join(', ')}.`,
  'trust.revoked': ({ root }: { root: string }) =>
    `${root} is no longer trusted. It can add snippets and terms, but cannot replace yours.`,
  'trust.was-not': ({ root }: { root: string }) => `${root} was not trusted, so nothing changed.`,
  'trust.none': 'No project is trusted.',
  'trust.list-partial': ({ root }: { root: string }) => `${root} is not trusted, except for:`,
  'trust.list-personal': ({ root }: { root: string }) => `${root} (your own sources, in every project)`,
  'trust.list-source': ({ source }: { source: string }) => `  The source that you added: ${source}`,
  'trust.list-entries': ({ names, count }: { names: string[]; count: number }) =>
    `  The entries that you saved: ${names.join(', ')}${count > names.length ? ` … (${count})` : ''}`,
  'trust.list-approval': ({ id, approval, sources }: { id: string; approval: string; sources: string[] }) =>
    `  ${id}  ${approval}  (from ${sources.join(', ')})`,
  'trust.list-hash': ({ id }: { id: string }) => `  ${id}  An approval whose text an earlier version did not store`,
  'trust.list-hint': (_: unknown, { program }: Reader) =>
    `To withdraw an approval, run "${program} untrust --approval <id>".`,
  'trust.no-approval': ({ id }: { id: string }, { program }: Reader) =>
    `There is no approval "${id}". "${program} trust --list" shows the ids.`,
  'trust.one-approval': '--approval takes one id and no project.',
  'trust.approval-revoked': 'The approval is withdrawn. You are asked again before it runs.',
  'trust.undo-trust': (_: unknown, { program }: Reader) =>
    `Your last action was "${program} trust", which undo does not revert. Run "${program} untrust" for that.`,
  'trust.undo-untrust': (_: unknown, { program }: Reader) =>
    `Your last action was "${program} untrust", which undo does not revert. Run "${program} trust" for that.`,
  'trust.undo-earlier': (
    { reason, number, summary }: { reason: string; number: number; summary: string },
    { program }: Reader,
  ) => `${reason} To undo the change before it (${summary}), run "${program} undo ${number}".`,
  'trust.no-folder': ({ root }: { root: string }) =>
    `There is no .dsh/steno here in ${root}, so there is nothing to trust. Run this in the project.`,
  'trust.is-trusted': 'This project is trusted. Its snippets and terms can replace yours.',
  'trust.is-untrusted': 'This project is not trusted. It can add snippets and terms, but cannot replace yours.',
  'trust.grant': 'Trust this project',
  'trust.revoke': 'Stop trusting',
  'trust.settings-unread': ({ problem }: { problem: string }) =>
    `${problem} Until then detection is off, and no project's .dsh/steno is read.`,
  'link.into-git': 'This path links into .git, so it is not read. Remove the link.',
  'link.no-library':
    'This path does not resolve to a .yaml or .yml library, so it is not read. Fix or remove the link.',
  'link.no-glossary': 'This path does not resolve to a .md glossary, so it is not read. Fix or remove the link.',
  'link.refused': ({ file }: { file: string }) =>
    `This path links to ${file}, so it was not modified. A project's link must resolve to a file of the same type, inside the project and outside .git. Remove the link, or give the real path.`,
}
