// Builds the summaries of history records. They are stored and listed, so each value is masked.
import { maskSecrets } from '../../core/secrets/secrets.ts'
import { toSingleLine, truncateText } from '../../core/text.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'

const MAX_EXCERPT_LENGTH = 60

const formatExcerpt = (text: string): string => truncateText(toSingleLine(maskSecrets(text)), MAX_EXCERPT_LENGTH)

/** `oldTag` is undefined for a new snippet. */
export function summarizeSnippetSave(oldTag: string | undefined, tag: string): LocalizedMessage {
  if (oldTag === undefined) return createMessage('did.create-snippet', { tag })
  return oldTag === tag
    ? createMessage('did.edit-snippet', { tag })
    : createMessage('did.rename-snippet', { oldTag, tag })
}

/** `oldName` is undefined for a new term. */
export function summarizeTermSave(oldName: string | undefined, newName: string): LocalizedMessage {
  const name = maskSecrets(newName)
  if (oldName === undefined) return createMessage('did.create-term', { name })
  return oldName === newName
    ? createMessage('did.edit-term', { name })
    : createMessage('did.rename-term', { oldName: maskSecrets(oldName), name })
}

/** `oldTitle` is undefined for a new glossary. */
export function summarizeGlossarySave(oldTitle: string | undefined, title: string): LocalizedMessage {
  const name = formatExcerpt(title)
  if (oldTitle === undefined) return createMessage('did.create-glossary', { name })
  return oldTitle === title
    ? createMessage('did.edit-glossary', { name })
    : createMessage('did.rename-glossary', { oldName: formatExcerpt(oldTitle), name })
}

/** `oldText` is undefined for a new rule. */
export function summarizeRuleSave(oldText: string | undefined, text: string): LocalizedMessage {
  const rule = formatExcerpt(text)
  return oldText === undefined
    ? createMessage('did.add-rule', { rule })
    : createMessage('did.edit-rule', { oldRule: formatExcerpt(oldText), rule })
}

function describeOptionValue(key: string, value: unknown): LocalizedMessage | string {
  if (typeof value === 'boolean') return createMessage(value ? 'option.on' : 'option.off')
  if (typeof value === 'number') return String(value)
  if (typeof value === 'string') return formatExcerpt(value)
  if (!Array.isArray(value) || value.length === 0) return createMessage('option.unset')
  const items = value.map((item) => formatExcerpt(String(item)))
  return key === 'glossary.fields'
    ? createMessage('option.term-fields', { ids: items })
    : createMessage('option.list', { items })
}

/** Summarizes a change of the option `key`. If a list only grows or only shrinks, it names the differing items. */
export function summarizeOptionChange(key: string, oldValue: unknown, newValue: unknown): LocalizedMessage {
  if (Array.isArray(oldValue) && Array.isArray(newValue)) {
    const [oldItems, newItems] = [new Set(oldValue), new Set(newValue)]
    const differingItems = [...oldItems.symmetricDifference(newItems)]
    const items = describeOptionValue(key, differingItems)
    if (differingItems.length > 0 && oldItems.isSubsetOf(newItems))
      return createMessage('did.add-option-items', { key, items })
    if (differingItems.length > 0 && newItems.isSubsetOf(oldItems))
      return createMessage('did.remove-option-items', { key, items })
  }
  return createMessage('did.change-option', {
    key,
    oldValue: describeOptionValue(key, oldValue),
    newValue: describeOptionValue(key, newValue),
  })
}
