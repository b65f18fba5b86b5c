import { parseGlossary } from '../../src/formats/glossaries/parse.ts'
import { parseLibrary } from '../../src/formats/libraries/parse.ts'

export const parseTestLibrary = (text: string) => parseLibrary(text, 'x.yaml')

export const parseTestGlossary = (text: string) => parseGlossary(text, 'g.md')

/** Returns a library whose only entry has the tag `a` and the fields in `lines`, which start on line 3. */
export const formatSingleEntryLibrary = (lines: string) => `entries:\n  - tag: a\n${lines.replace(/^/gm, '    ')}\n`

export const toCrlf = (text: string) => text.replaceAll('\n', '\r\n')

/** Adds a BOM to `text` and converts its line endings to CRLF. */
export const toWindowsText = (text: string) => `\ufeff${toCrlf(text)}`
