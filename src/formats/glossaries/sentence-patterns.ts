// The grammar of a sentence that defines an emphasized name, as in `A _basket_ holds items.`
import { parseTermNames } from '../../core/glossaries/names.ts'
import { hasChinese } from '../../core/glossaries/terms.ts'
import type { TextRange } from '../../core/text-scan.ts'

const NAME = String.raw`(?<marked>(?<mark>\*{1,3}|_{1,3})(?<name>[\p{L}\p{N}\x60](?:[^*_.。,，:：;!?]|(?<=\w)[._](?=[a-z])){0,59})(?<!\s)\k<mark>)(?:\s?[(（](?<brackets>[^()（）]{1,80})[)）])?`
const VERB = String.raw`\s+(?:(?:[a-z]+ly|also|then)\s+)?(?:are|can|may|must|have|refer|[a-z]+(?<![su])s)\b`
const CHINESE_VERB = String.raw`\s?(?:就?是|指|即|表示|代表|用[于来]|包含|负责|描述|记录|保存|存放|由)`
const DEFINING_SENTENCES = [
  String.raw`^(?:An?|The|Each|Every)\s+${NAME}(?:${VERB}|\s+(?:of|in|for)\s|,\s+(?:or|also)\s)`,
  String.raw`^(?:所谓的?|一[个种条次]|每个)?\s?${NAME}(?:${VERB}|${CHINESE_VERB})`,
  String.raw`(?:\b(?:is|are)\s+(?:called|known\s+as|termed)\s+(?:(?:an?|the)\s+)?|(?:称之?为|称作|叫[做作])\s?)${NAME}`,
].map((pattern) => new RegExp(pattern, 'du'))
/** Words that are emphasized for stress or as a label. */
const STRESSED_WORD =
  /^(?:only|not|no|never|all|both|same|other|first|last|next|real|actual|whole|this|that|these|it|what|which|note|important|warning|注意|不|这|它)$/i

export const SENTENCE_BOUNDARY = /(?<!\b(?:e\.g|i\.e|vs))[.!?]["')*_]{0,3}\s+|[。！？]\s*/g

/** The range covers the name with its emphasis marks. */
export interface DefinedName extends TextRange {
  name: string
  aliases: string[]
}

/** Returns the name that `sentence` defines, or `undefined`. */
export function findDefinedName(sentence: string): DefinedName | undefined {
  for (const pattern of DEFINING_SENTENCES) {
    const match = pattern.exec(sentence)
    const { name: rawName, brackets } = match?.groups ?? {}
    if (rawName === undefined || STRESSED_WORD.test(rawName) || rawName.split(/\s+/).length > 6) continue
    const [start = 0, end = 0] = match?.indices?.groups?.['marked'] ?? []
    const namesWithBrackets = brackets && parseTermNames(`${rawName} (${brackets})`)
    const hasAliases = namesWithBrackets && namesWithBrackets.aliases.length > 0
    return { ...(hasAliases ? namesWithBrackets : parseTermNames(rawName)), start, end }
  }
  return undefined
}

/** Returns `definition` as a sentence that defines `name`. If it defines `oldName` already, only the name changes. */
export function formatDefiningSentence(definition: string, name: string, oldName = name): string {
  const defined = findDefinedName(definition)
  if (defined?.name === name) return definition
  if (defined?.name === oldName) return `${definition.slice(0, defined.start)}*${name}*${definition.slice(defined.end)}`
  // Without a full stop, the sentence would include the next one in its paragraph.
  const isChinese = hasChinese(definition)
  const fullStop = /[.!?。！？]["')*_]*$/.test(definition) ? '' : isChinese ? '。' : '.'
  return `*${name}*${isChinese ? '是指' : ' means '}${definition}${fullStop}`
}
