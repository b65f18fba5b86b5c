/** The ratios in DeepSeek's API documentation, in tokens per 10 characters. */
const LATIN_TOKEN_RATIO = 3
const CJK_TOKEN_RATIO = 6

/** Matches UTF-16 code units from the first CJK block on, which includes full-width punctuation. */
export const isWideCodeUnit = (codeUnit: number): boolean => codeUnit >= 0x2e80

/** Returns an estimate of the number of tokens in `text`. It is at least 1 unless `text` is empty. */
export function estimateTokens(text: string): number {
  let sum = 0
  for (let offset = 0; offset < text.length; offset++)
    sum += isWideCodeUnit(text.charCodeAt(offset)) ? CJK_TOKEN_RATIO : LATIN_TOKEN_RATIO
  return Math.ceil(sum / 10)
}
