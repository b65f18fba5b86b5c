import { quoteExcerpt } from '../../core/text.ts'

/** Validation errors of settings and tool arguments. */
export const SETTINGS_EN = {
  'value.missing': ({ key }: { key: string }) => `${quoteExcerpt(key)} is missing. Give it a value.`,
  'value.no-provider': ({ provider, providers }: { provider: string; providers: string[] }) =>
    `dsh has no provider ${quoteExcerpt(provider)}, so Steno suggests no rules or terms. Remove "detect.provider", or set it to one of these: ${providers.join(', ')}.`,
  'value.empty': ({ key }: { key: string }) => `${quoteExcerpt(key)} is empty. Give it a value.`,
  'value.quoted': ({ key, got }: { key: string; got: string }) =>
    `${quoteExcerpt(key)} cannot be the text ${got}. Write it without quotes.`,
  'value.unquoted': ({ key, got }: { key: string; got: string }) =>
    `${quoteExcerpt(key)} must be text, not ${got}. Put it in quotes.`,
  'value.too-small': ({ key, min, got }: { key: string; min: number; got: string }) =>
    `${quoteExcerpt(key)} must be at least ${min}, not ${got}.`,
  'value.too-large': ({ key, max, got }: { key: string; max: number; got: string }) =>
    `${quoteExcerpt(key)} must be at most ${max}, not ${got}.`,
  'value.too-long': ({ key, length, max }: { key: string; length: number; max: number }) =>
    `${quoteExcerpt(key)} has ${length} characters, and the maximum is ${max}. Shorten it.`,
  'value.too-many': ({ key, count, max }: { key: string; count: number; max: number }) =>
    `${quoteExcerpt(key)} has ${count} items, and the maximum is ${max}. Remove some.`,
  'value.not-whole': ({ key, got }: { key: string; got: string }) =>
    `${quoteExcerpt(key)} must be an integer, not ${got}.`,
  'value.not-number': ({ key, got }: { key: string; got: string }) =>
    `${quoteExcerpt(key)} must be a number, not ${got}.`,
  'value.not-text': ({ key, got }: { key: string; got: string }) => `${quoteExcerpt(key)} must be text, not ${got}.`,
  'value.not-boolean': ({ key, got }: { key: string; got: string }) =>
    `${quoteExcerpt(key)} must be true or false, not ${got}.`,
  'value.not-list': ({ key, got }: { key: string; got: string }) =>
    `${quoteExcerpt(key)} must be a list, not ${got}. Write it as ["one", "two"].`,
  'value.not-object': ({ key, got }: { key: string; got: string }) =>
    `${quoteExcerpt(key)} must be an object, not ${got}. Write it as { "key": value }.`,
  'value.no-object': 'The value must be an object. Write it as { "key": value }.',
  'value.not-choice': ({ key, got, choices }: { key: string; got: string; choices: string[] }) =>
    `${quoteExcerpt(key)} cannot be ${got}. Write one of ${choices.join(', ')}.`,
  'value.invalid': ({ key, got }: { key: string; got: string }) =>
    `${quoteExcerpt(key)} cannot be ${got}. Give another value.`,
  'config.invalid': ({ fault }: { fault: string }) => `The Steno config is not valid. ${fault}`,
  'config.dotted-key': ({ name, group, key }: { name: string; group: string; key: string }) =>
    `${quoteExcerpt(name)} is not a Steno setting and is ignored. Write "${group}": { "${key}": … }.`,
  'config.misspelt-key': ({ name, intended }: { name: string; intended: string }) =>
    `${quoteExcerpt(name)} is not a Steno setting and is ignored. Write "${intended}".`,
  'config.unknown-key': ({ name, keys }: { name: string; keys: string[] }) =>
    `${quoteExcerpt(name)} is not a Steno setting and is ignored. The settings are ${keys.join(', ')}.`,
  'json.invalid': ({ fault }: { fault: string }) => `This file is not valid JSON. ${fault}`,
  'json.symbol':
    'This line has a word or a symbol that JSON does not allow. Put text in straight double quotes, and use ASCII punctuation.',
  'json.key': 'A key is missing here. Write "key": value, and remove any extra comma.',
  'json.value': 'A value is missing here. Add one, or remove the key or the extra comma.',
  'json.colon': 'A colon is missing here. Put ":" after the key.',
  'json.comma': 'A comma is missing. Put "," after the value before this one.',
  'json.unclosed': 'A quote, a bracket or a comment is still open. Close it.',
  'json.extra': 'There is text after the last "}". Remove it, or move it inside the braces.',
  'json.number': 'A number here is not complete. Write it like 8 or 0.5.',
  'json.escape':
    'A text here has a backslash or a control character that JSON does not allow. Write "\\" as "\\\\", and a tab as "\\t".',
  'json.not-object': 'This file is not a JSON object. Write { "key": value }.',
  'config.repeated-key': ({ key }: { key: string }) =>
    `"${key}" is set twice, and this value is used. Remove the other.`,
  'config.bad-value': ({ fault, key }: { fault: string; key: string }) => `${fault} Correct or remove "${key}".`,
  'config.edit-repeated-key': ({ key }: { key: string }) =>
    `"${key}" is set twice, so it cannot be changed. Remove one of the two.`,
}
