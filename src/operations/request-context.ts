import { Config } from '../formats/settings/config.ts'
import type { Language } from '../i18n/message.ts'
import type { AgentHost } from './agent-host.ts'

/** What only dsh knows of a dsh session. */
export interface SessionContext {
  id: string
  /** The dsh session whose switches count. For a subagent, it is the one that the person sees. */
  owner: string
  /** Its mode, where dsh has modes. */
  preset?: string | undefined
}

/** The origin of a request. */
export interface RequestContext {
  language: Language
  /** The request came through one of the model's tools. */
  isModel?: true
  session?: SessionContext | undefined
  /** The user confirmed that a suspected secret is none. No tool of the model can set this. */
  notSecret?: boolean | undefined
  /** Aborts a slow operation. */
  signal?: AbortSignal | undefined
  host: AgentHost
}

/** Returns the context of a user or a program outside any session. */
export function createUserContext(language: Language, host: AgentHost = {}): RequestContext {
  return { language, host }
}

/** The language that the `locale` setting asks for. With `auto`, it is the surface's own. */
export function resolveLanguage({ locale }: Config, autoLanguage: Language): Language {
  return locale === 'auto' ? autoLanguage : locale
}

export function getSystemLanguage(): Language {
  // Each of these classes knows the system's language. This one loads no large table to tell it.
  return new Intl.PluralRules().resolvedOptions().locale.startsWith('zh') ? 'zh' : 'en'
}
