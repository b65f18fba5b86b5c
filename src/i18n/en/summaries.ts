import { truncateText } from '../../core/text.ts'
import { SETTINGS_LABELS_EN } from './page/settings.ts'

/** Quotes the page's label of the option `key`, or `key` itself if a later version stored it. */
const quoteLabel = (key: string): string => `“${Reflect.get(SETTINGS_LABELS_EN, key) ?? key}”`

/** Summaries of changes. History records store these codes, so none may be renamed or removed. */
export const SUMMARIES_EN = {
  'did.create-snippet': ({ tag }: { tag: string }) => `create #${tag}`,
  'did.edit-snippet': ({ tag }: { tag: string }) => `edit #${tag}`,
  'did.rename-snippet': ({ oldTag, tag }: { oldTag: string; tag: string }) => `rename #${oldTag} to #${tag}`,
  'did.create-term': ({ name }: { name: string }) => `create the term ${name}`,
  'did.edit-term': ({ name }: { name: string }) => `edit the term ${name}`,
  'did.rename-term': ({ oldName, name }: { oldName: string; name: string }) => `rename the term ${oldName} to ${name}`,
  'did.create-glossary': ({ name }: { name: string }) => `create the glossary ${name}`,
  'did.edit-glossary': ({ name }: { name: string }) => `edit the glossary ${name}`,
  'did.rename-glossary': ({ oldName, name }: { oldName: string; name: string }) =>
    `rename the glossary ${oldName} to ${name}`,
  'did.add-rule': ({ rule }: { rule: string }) => `add the rule ${rule}`,
  'did.edit-rule': ({ oldRule, rule }: { oldRule: string; rule: string }) => `edit the rule ${oldRule} → ${rule}`,
  'did.change-option': ({ key, oldValue, newValue }: { key: string; oldValue: string; newValue: string }) =>
    `change ${quoteLabel(key)} from ${oldValue} to ${newValue}`,
  'did.add-option-items': ({ key, items }: { key: string; items: string }) => `add ${items} to ${quoteLabel(key)}`,
  'did.remove-option-items': ({ key, items }: { key: string; items: string }) =>
    `remove ${items} from ${quoteLabel(key)}`,
  'did.save-snippet': ({ tag }: { tag: string }) => `save #${tag}`,
  'did.move-snippet': ({ tag }: { tag: string }) => `move #${tag}`,
  'did.remove-snippet': ({ tag }: { tag: string }) => `remove #${tag}`,
  'did.create-library': ({ name }: { name: string }) => `create the library ${name}`,
  'did.save-term': ({ name }: { name: string }) => `save the term ${name}`,
  'did.remove-term': ({ name }: { name: string }) => `remove the term ${name}`,
  'did.mute-term': ({ name }: { name: string }) => `mute the term ${name}`,
  'did.unmute-term': ({ name }: { name: string }) => `unmute the term ${name}`,
  'did.set-up-glossary': ({ name }: { name: string }) => `set up the glossary ${name}`,
  'did.save-rule': ({ rule }: { rule: string }) => `save the rule ${rule}`,
  'did.move-rule': ({ rule }: { rule: string }) => `move the rule ${rule}`,
  'did.remove-rule': ({ rule }: { rule: string }) => `remove the rule ${rule}`,
  'did.edit-source': 'edit the file',
  'did.set-option': ({ key }: { key: string }) => `set ${quoteLabel(key)}`,
  'did.reset-option': ({ key }: { key: string }) => `reset ${quoteLabel(key)}`,
  'did.reset-options': 'reset the options',
  'did.init': 'init',
  'did.renew-starters': 'update the starters',
  'did.import': ({ tools }: { tools: string }) => `import from ${tools}`,
  'did.other': ({ text }: { text: string }) => text,
  'did.undo': ({ summary }: { summary: string }) => `undo "${summary}"`,
  'did.redo': ({ summary }: { summary: string }) => `redo "${summary}"`,

  'option.on': 'on',
  'option.off': 'off',
  'option.unset': '(not set)',
  'option.list': ({ items }: { items: string[] }) => truncateText(items.join(', '), 200),
  'option.term-fields': ({ ids }: { ids: string[] }) => truncateText(ids.join(', '), 200),
}
