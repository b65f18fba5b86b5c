import { normalizeTag } from '../../core/tags.ts'
import type { ConvertedTexts } from '../../formats/external/import-batch.ts'
import { stripAttachments } from '../../formats/external/references.ts'
import { serializeVars } from '../../formats/libraries/write-vars.ts'
import { hashText } from '../../store/hash.ts'

/** The fields that an import writes and a reimport may replace. Tags and aliases are excluded: the user owns them. */
export type ImportedContent = ConvertedTexts & { description: string }

export const stripNumericSuffix = (name: string): string => normalizeTag(name).replace(/-\d+$/, '')

const joinTexts = ({ body, prepend, append }: ConvertedTexts): string =>
  stripAttachments(`${body}\0${prepend}\0${append}`)

export const listRunCommands = ({ vars }: ConvertedTexts): string[] => vars.flatMap(({ run: command }) => command ?? [])

export function hashImportedContent({ description, body, prepend, append, vars }: ImportedContent): string {
  // The hash is stored, so it covers only the `pairs` of a mapping, and none of the editor's options.
  return hashText(JSON.stringify([description.trim(), body, prepend, append, serializeVars(vars)], ['pairs'])).slice(
    0,
    16,
  )
}

/** Returns a fingerprint of `texts` that is stable across imports. Ignores escapes and numeric suffixes on tags. */
export function computeImportFingerprint(texts: ConvertedTexts): string {
  const text = joinTexts(texts).replace(/\\?(#[\p{L}\p{M}\p{Nd}_-]+)/gu, (_, name: string) => stripNumericSuffix(name))
  return `${listRunCommands(texts).join('\0')}\0${text}`
}

/** Returns whether `left` and `right` are equal except for attachments, which depend on the importing project. */
export function isEqualIgnoringAttachments(left: ImportedContent, right: ImportedContent): boolean {
  const [leftHash, rightHash] = [left, right].map((content) =>
    hashImportedContent({
      description: content.description,
      body: joinTexts(content),
      prepend: '',
      append: '',
      vars: content.vars.filter(({ name, file }) => file === undefined || !name.startsWith('file_')),
    }),
  )
  return leftHash === rightHash
}

/** Returns the Dice coefficient (0 to 1) of the word sets of `left` and `right`. Each Han character is one word. */
export function computeTextSimilarity(left: ConvertedTexts, right: ConvertedTexts): number {
  const collectWords = (texts: ConvertedTexts) =>
    new Set(
      joinTexts(texts)
        .slice(0, 20_000)
        .toLowerCase()
        .match(/\p{sc=Han}|[^\s\p{P}\p{sc=Han}\0]+/gu),
    )
  const [leftWords, rightWords] = [collectWords(left), collectWords(right)]
  return (2 * leftWords.intersection(rightWords).size) / (leftWords.size + rightWords.size || 1)
}
