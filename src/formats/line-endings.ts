export const BOM = '\ufeff'
export const LINE_ENDING = /\r\n?|\n/

/** Returns the byte order mark that `text` starts with, or the empty string. */
export const getBom = (text: string): string => (text.startsWith(BOM) ? BOM : '')

export const stripBom = (text: string): string => text.slice(getBom(text).length)

/** Converts CRLF and CR to LF. */
export const normalizeLineEndings = (text: string): string =>
  text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
