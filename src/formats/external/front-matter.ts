import { FileError } from '../../i18n/error.ts'
import { findFrontMatter } from '../front-matter.ts'
import type { YamlNode } from '../yaml/tree.ts'
import { listYamlPairs, parseYamlRoot, listYamlTexts } from './yaml-access.ts'

export interface MarkdownDocument {
  /** Returns the value of `key` as a list of strings. */
  getValues: (key: string) => string[]
  /** Returns the unparsed value of `key`. */
  getRawValue: (key: string) => string
  /** Returns the parsed value of `key`, or `undefined` if it is absent or is not valid YAML. */
  getNode: (key: string) => YamlNode | undefined
  body: string
}

/** Returns the mapping's values by lowercase key, or `undefined` if `text` is not valid YAML. */
function tryParseMapping(text: string): Map<string, YamlNode | undefined> | undefined {
  try {
    return new Map(listYamlPairs(parseYamlRoot({ file: '', text })).map(([key, value]) => [key.toLowerCase(), value]))
  } catch (error) {
    if (error instanceof FileError) return undefined
    throw error
  }
}

/**
 * Splits `text` into front matter and body. If the front matter is not valid YAML, each key is parsed separately, with
 * its raw value as the fallback.
 */
export function splitFrontMatter(text: string): MarkdownDocument {
  const { contentStart, closing } = findFrontMatter(text.slice(0, 20_000)) ?? {}
  const frontMatter = closing ? text.slice(contentStart, closing.start) : ''
  const rawValues = new Map<string, string>()
  for (const chunk of frontMatter.split(/^(?=[\w-]+ ?[:：])/m)) {
    const [, key, value = ''] = /^([\w-]+) ?[:：]([^]*)/.exec(chunk) ?? []
    if (key) rawValues.set(key.toLowerCase(), value)
  }
  // Prose between two `---` lines is not front matter.
  if (frontMatter.trim() !== '' && !/^(?:[a-z][\w-]*|Description|Alias|Aliases) ?[:：]/m.test(frontMatter))
    return splitFrontMatter(`---\n---\n${text}`)
  const getRawValue = (key: string): string => rawValues.get(key)?.trim() ?? ''
  let parsedMapping: ReturnType<typeof tryParseMapping> | null = null
  const getNode = (key: string): YamlNode | undefined => {
    if (!rawValues.has(key)) return undefined
    if (parsedMapping === null) parsedMapping = tryParseMapping(frontMatter)
    return parsedMapping?.get(key) ?? tryParseMapping(`${key}: ${rawValues.get(key)}`)?.get(key)
  }
  return {
    getRawValue,
    getNode,
    getValues(key) {
      if (/^(?:|\[\s*\]|""|''|~|null)$/.test(getRawValue(key))) return []
      const values = listYamlTexts(getNode(key))
      return values.length > 0 ? values : [getRawValue(key)]
    },
    body: text
      .slice(closing?.end)
      .replace(/^\s*\n/, '')
      .trimEnd(),
  }
}
