// Edits the names in a term's heading, and leaves its markup, annotations and comments as they are.
import { ALIASES_IN_BRACKETS, parseTermNames } from '../../core/glossaries/names.ts'
import { hasChinese, splitAliases } from '../../core/glossaries/terms.ts'
import { createReplacement, type Splice } from '../../core/splices.ts'
import { stripTrailingComment } from './fields.ts'
import type { ParsedTerm } from './glossary.ts'

const ALIAS_LIST = /^[(（][^()（）]*(?:[(（][^()（）]*[)）][^()（）]*){0,1000}[)）]?/
const ALIAS_BRACKETS = /(?<!\])( ?[(（])((?:aka |又称 ?|(?:alias(?:es)?|别名)[:：] ?)?)([^()（）]+)([)）])/gi

export function formatAliasSuffix(aliases: readonly string[], isChinese: boolean): string {
  return aliases.length === 0 ? '' : isChinese ? `（别名：${aliases.join('、')}）` : ` (aliases: ${aliases.join(', ')})`
}

/** Returns the splices that set the name and, if defined, the `aliases` in the heading of a native-format term. */
export function planNativeHeadingUpdate(
  source: string,
  term: ParsedTerm,
  name: string,
  aliases: readonly string[] | undefined,
  isChinese: boolean,
): Splice[] {
  const { start, end } = term.heading
  const line = stripTrailingComment(/.*/.exec(source.slice(start, end))?.[0] ?? '').replace(/ #+$/, '')
  const titleOffset = line.search(/[^\s#＃]|$/)
  const bracketOffset = ALIASES_IN_BRACKETS.exec(line)?.index ?? line.length
  const nameEnd = start + line.slice(0, bracketOffset).trimEnd().length
  const splices: Splice[] = []
  if (name !== term.name) {
    const offset = line.slice(0, bracketOffset).indexOf(term.name, titleOffset)
    splices.push(
      offset < 0
        ? createReplacement(start + titleOffset, nameEnd, name)
        : createReplacement(start + offset, start + offset + term.name.length, name),
    )
  }
  const bracketEnd = start + bracketOffset + (ALIAS_LIST.exec(line.slice(bracketOffset))?.[0].length ?? 0)
  if (aliases) splices.push(createReplacement(nameEnd, bracketEnd, formatAliasSuffix(aliases, isChinese)))
  return splices
}

/** One way to write the brackets after a name such as `Merge Request (MR)`. */
export interface BracketEdit {
  name: string
  /** All aliases that the edited term must have. */
  aliases: string[]
  /** The aliases that need no field. */
  headingAliases: string[]
  splice: Splice
}

/**
 * Lists the ways to write a team-format term's bracketed aliases after a change, most faithful first. `(MR)` is an alias
 * only if it abbreviates the name, so another name may need `(aka MR)`. Returns none if the brackets are not affected.
 */
export function listBracketEdits(
  source: string,
  term: ParsedTerm,
  newName: string,
  newAliases: readonly string[] | undefined,
): BracketEdit[] {
  const { heading } = term
  const rawName = source.slice(heading.start, heading.end)
  const match = [...rawName.matchAll(ALIAS_BRACKETS)].at(-1)
  const [brackets = '', opening = '', label = '', list = '', closing = ''] = match ?? []
  const oldItems = splitAliases(list)
  const oldAliases = oldItems.filter((item) => heading.aliases.includes(item))
  const isUnaffected = newName === term.name && oldAliases.every((alias) => newAliases?.includes(alias) ?? true)
  if (!match || oldAliases.length === 0 || isUnaffected || !rawName.includes(term.name)) return []

  const requested = parseTermNames(newName)
  const hasOwnBrackets = requested.aliases.length > 0 && requested.name !== newName
  const name = hasOwnBrackets ? requested.name : newName
  const implied = heading.aliases.filter((alias) => !oldAliases.includes(alias))
  const dropped = [name, ...(name === term.name ? [] : implied), ...(hasOwnBrackets && !newAliases ? oldAliases : [])]
  const retained = (newAliases ?? term.aliases).filter((alias) => !dropped.includes(alias))
  const aliases = [...new Set([...(hasOwnBrackets ? requested.aliases : []), ...retained])]
  const bracketAliases = aliases.filter((alias) => oldAliases.includes(alias) || !term.aliases.includes(alias))
  const annotations = oldItems.filter((item) => !oldAliases.includes(item))
  const items = [...bracketAliases, ...annotations]
  const newList = items.join('\n') === oldItems.join('\n') ? list : items.join(hasChinese(items.join('')) ? '、' : ', ')
  const labels = label === '' && annotations.length === 0 ? ['', hasChinese(name) ? '又称' : 'aka '] : [label]
  const start = heading.start + match.index
  return labels.map((newLabel) => ({
    name,
    aliases,
    headingAliases: [...implied, ...bracketAliases],
    splice: createReplacement(start, start + brackets.length, newList && opening + newLabel + newList + closing),
  }))
}
