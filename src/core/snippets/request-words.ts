// Words that distinguish a user's request from a comment or a log message.

const REQUEST = /[?？:：]$|\bplease\b|[请請](?!求)|帮|一下/i
const REFERENCE = /\b(?:why|what|how|it|this|these|above|below)\b|[吗嗎呢这這]|为什么|上面|下面/i

/** Whether `words`, which follow a `#word`, ask for something. A comment does not. */
export function isRequestText(words: string): boolean {
  return REQUEST.test(words)
}

/** Whether `words` ask for something or refer to a paste, which a comment at the end of one seldom does. */
export function isAddressedToModel(words: string): boolean {
  return REQUEST.test(words) || REFERENCE.test(words)
}

const REQUEST_PREFIX = /(?:\b(?:please|pls|(?:can|could) you)|[请請]你?|帮[我忙]|麻烦你?|[?？]) ?$/i
const REQUEST_SUFFIX =
  /^,? (?:(?:it|this|these|that|please|(?:the )?above)[.!]?$|(?:why|what|how) |this \w+[.!]?$)|^ ?(?:一下|为什么|这[个段些是])|[\p{L} ][?？]$/iu

/** Whether `before` and `after` form a request. It is stricter than `isAddressedToModel`, since logs contain prose. */
export function isExplicitRequest(before: string, after: string): boolean {
  return REQUEST_PREFIX.test(before.slice(-20)) || REQUEST_SUFFIX.test(after)
}
