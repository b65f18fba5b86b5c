import { applyFileSplices, createInsertion, createReplacement, type Splice } from '../../core/splices.ts'
import { getBom, normalizeLineEndings } from '../line-endings.ts'
import { readYamlFields } from '../yaml/fields.ts'
import { YamlSplicer } from '../yaml/splicer.ts'
import { type FieldChange, planFieldChanges } from './edit-fields.ts'
import { FRONT_MATTER_KEYS } from './entry.ts'
import { parseMarkdownLayout } from './front-matter.ts'
import type { Library } from './parse.ts'

/** Returns `body` as it would be parsed back from a Markdown file. */
export const normalizeMarkdownBody = (body: string): string =>
  normalizeLineEndings(body)
    .trimEnd()
    .replace(/^(?:[ \t]*\n)+/, '')

/**
 * Returns the source of a Markdown snippet with `fields` and, if defined, `body` replaced. With `isConservative`, the
 * result always has front matter.
 */
export function setMarkdownFields(
  library: Library,
  fields: readonly FieldChange[],
  body: string | undefined,
  isConservative: boolean,
): string {
  const { source, file, syntax } = library
  const { root, normalizedText } = syntax
  const { frontMatterEnd, bodyStart, bodyEnd } = parseMarkdownLayout(source, file)
  const splicer = new YamlSplicer(source.slice(0, frontMatterEnd), normalizedText, isConservative)
  const splices: Splice[] = []
  if (root) {
    const { known } = readYamlFields(root, FRONT_MATTER_KEYS, () => {})
    const existingFields = { ...known, aliases: known.aliases ?? known.alias }
    splices.push(...planFieldChanges(library, splicer, root, existingFields, fields))
  } else {
    const lines = fields.map(({ key, value }) => `${splicer.formatBlockField(key, value, 0, 2)}\n`).join('')
    if (frontMatterEnd > 0) splices.push(createInsertion(frontMatterEnd, lines))
    else if (lines !== '' || isConservative) splices.push(createInsertion(getBom(source).length, `---\n${lines}---\n`))
  }
  const hasEmptyBody = bodyStart === source.length
  const separator = hasEmptyBody && frontMatterEnd > 0 && !/[\r\n]$/.test(source) ? '\n' : ''
  if (body !== undefined)
    splices.push(createReplacement(bodyStart, bodyEnd, separator + body + (hasEmptyBody ? '\n' : '')))
  return applyFileSplices(source, splices)
}
