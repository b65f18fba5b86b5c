/** Returns the SHA-256 digest of `data`. A string is hashed as UTF-8. */
export function computeSha256(data: string | Uint8Array, encoding: 'hex' | 'base64url'): string {
  // Most runs hash nothing, and `node:crypto` is slow to load.
  return process.getBuiltinModule('node:crypto').hash('sha256', data, encoding)
}

/** Returns the SHA-256 hash of `text`, or `''` for `undefined`, which represents a missing file. */
export function hashText(text: string | undefined): string {
  return text === undefined ? '' : computeSha256(Buffer.from(text, 'utf16le'), 'base64url')
}
