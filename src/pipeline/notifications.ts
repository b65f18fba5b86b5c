import { hasChinese } from '../core/glossaries/terms.ts'
import { toSingleLine, truncateText } from '../core/text.ts'
import type { Config } from '../formats/settings/config.ts'
import type { Language } from '../i18n/message.ts'
import { renderMessage } from '../i18n/render.ts'
import { getSystemLanguage, resolveLanguage } from '../operations/request-context.ts'
import type { Notification } from './types.ts'

const MAX_LINE_LENGTH = 1500

/** Returns the language of a reply to `promptText`: that of the `locale` setting, of the page, or of the text. */
export function resolveReplyLanguage(config: Config, promptText: string, pageLanguage: Language | undefined): Language {
  return resolveLanguage(config, pageLanguage ?? (hasChinese(promptText) ? 'zh' : 'en'))
}

/** Returns the language of a line for a terminal: that of the `locale` setting, of the text, or of the system. */
export function resolveNotificationLanguage(config: Config, promptText: string): Language {
  return resolveLanguage(config, hasChinese(promptText) ? 'zh' : getSystemLanguage())
}

/** Renders each notification as one line for a terminal or a log. */
export function formatNotifications(
  config: Config,
  notifications: readonly Notification[],
  promptText: string,
): string[] {
  if (notifications.length === 0) return []
  const language = resolveNotificationLanguage(config, promptText)
  return notifications.map((entry) => truncateText(toSingleLine(renderMessage(entry, language)), MAX_LINE_LENGTH))
}
