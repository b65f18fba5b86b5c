import { normalizeTag } from '../tags.ts'

/** The known fields with their spellings: the English one that Steno writes, the Chinese one, and then synonyms. */
export const TERM_FIELD_KEYS = {
  aliases: ['aliases', '别名', 'alias', 'aka', '别称', '別名', '別稱'],
  definition: ['definition', '定义', '定義'],
  'refers to': ['refers to', '默认指代', 'refersto', '默認指代'],
  boundary: ['boundary', '边界', '邊界'],
  counterexample: ['counterexample', '反例', 'counter example', 'counterexamples'],
  avoid: ['avoid', '避免'],
  status: ['status', '状态', '狀態'],
  note: ['note', '备注', 'notes', '備註'],
  inject: ['inject', '灌注'],
} as const

export const TERM_STATUSES = {
  confirmed: '已确认',
  partial: '部分确认',
  watching: '待观察',
  retired: '已废',
} as const

const FIELD_IDS_BY_KEY = new Map<string, string>(
  Object.entries(TERM_FIELD_KEYS).flatMap(([id, keys]) => keys.map((key) => [key, id])),
)

/** Maps every spelling of a key to one id. A custom field is its own id. */
export function toFieldId(key: string): string {
  const knownId = FIELD_IDS_BY_KEY.get(key)
  if (knownId) return knownId
  const normalizedKey = normalizeTag(key)
    .replace(/[\s_-]+/g, ' ')
    .trim()
  return FIELD_IDS_BY_KEY.get(normalizedKey) ?? normalizedKey
}

export function isKnownField(id: string): id is keyof typeof TERM_FIELD_KEYS {
  return Object.hasOwn(TERM_FIELD_KEYS, id)
}

export interface TermField {
  id: string
  /** The raw key. */
  key: string
  value: string
}

export interface Term {
  name: string
  aliases: string[]
  /** In file order, without the aliases. */
  fields: TermField[]
  /** False for a term that can be looked up but is never injected. */
  active: boolean
  /** The term comes from prose documentation, so its definition may be very long. */
  isProse?: boolean
  line: number
}

export function getTermField({ fields }: Pick<Term, 'fields'>, id: string): string | undefined {
  return fields.findLast((field) => field.id === id && field.value !== '')?.value
}

/** Returns the identity of a name. Case is ignored unless it is all upper case: `IT` and `it` are two terms. */
export function toTermKey(name: string): string {
  const normalized = /^[ -~]*$/.test(name) ? name : name.normalize('NFKC')
  const collapsed = normalized.includes('  ') ? normalized.replace(/ +/g, ' ') : normalized
  return isUpperCase(collapsed) ? collapsed : collapsed.toLowerCase()
}

export function isUpperCase(name: string): boolean {
  return name === name.toUpperCase() && name !== name.toLowerCase()
}

/** Parses the status at the start of a value, in either language. */
export function parseTermStatus(value: string): string | undefined {
  const text = normalizeTag(value)
  return Object.entries(TERM_STATUSES).find((names) => names.some((name) => text.startsWith(name)))?.[0]
}

/** A slash separates names in Chinese, or with spaces around it. In `CI/CD` and `读/写分离` it is part of the name. */
export function splitAtSlashes(name: string): string[] {
  if (!/[/／]/.test(name)) return [name]
  const parts = name.split(/ [/／] |／|(?<=\p{sc=Han})\/|\/(?=\p{sc=Han})/u).map((part) => part.trim())
  return parts.some((part) => /^\p{sc=Han}$/u.test(part)) ? [name] : parts
}

export function splitAliases(text: string): string[] {
  return text
    .replace(/^\s*[[【](.*)[\]】]\s*$/s, '$1')
    .split(/[,，、;；\n]/)
    .flatMap(splitAtSlashes)
    .map((alias) =>
      stripNameDelimiters(
        alias
          .replace(/^\s*[-*] /, '')
          .replace(/\s+/g, ' ')
          .replace(/[.。] ?$/, ''),
      ),
    )
    .filter((alias) => /[\p{L}\p{N}]/u.test(alias) && !/^(?:无|暂无|none|n\/a)$/i.test(alias))
}

/** Strips the emphasis, backticks or quotes around a name. */
export function stripNameDelimiters(text: string): string {
  const name = text.trim()
  return /^(?:\*\*(.+)\*\*|`(.+)`|"(.+)"|“(.+)”|「(.+)」)$/.exec(name)?.slice(1).join('').trim() ?? name
}

export const hasChinese = (text: string): boolean => /\p{sc=Han}/u.test(text)
