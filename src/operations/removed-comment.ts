import { maskSecrets } from '../core/secrets/secrets.ts'
import { toSingleLine, truncateText } from '../core/text.ts'
import { createMessage, type LocalizedMessage } from '../i18n/message.ts'

const MAX_COMMENT_LENGTH = 200

/** Returns a warning that quotes `comment`, which was removed with an entry and may have been a section title. */
export function describeRemovedComment(comment: string): LocalizedMessage[] {
  const excerpt = truncateText(toSingleLine(maskSecrets(comment)).trim(), MAX_COMMENT_LENGTH)
  return excerpt === '' ? [] : [createMessage('library.comment-removed', { comment: excerpt })]
}
