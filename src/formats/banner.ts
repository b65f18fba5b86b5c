const DECORATION = String.raw`[-=#*~_+─━═—]`
const BANNER = new RegExp(String.raw`^(?:#+ |${DECORATION}{2}(?:${DECORATION}|\s|$)|(?:end)?region\b|MARK:)`)

/** Returns whether a comment's `text`, without its delimiters, titles a section rather than describes one entry. */
export const isBannerComment = (text: string): boolean => BANNER.test(text.trim())
