import { Config } from '../formats/settings/config.ts';
import type { Language } from '../i18n/message.ts';
import type { AgentHost } from './agent-host.ts';
/** The session data that dsh provides. */
export interface SessionContext {
    id: string;
    /** The id of the session whose settings apply. For a subagent, it is the user-visible session. */
    owner: string;
    /** The agent preset, if this dsh version supports presets. */
    preset?: string | undefined;
}
/** The origin of a request. */
export interface RequestContext {
    language: Language;
    /** Set if the request is a tool call by the model. */
    isModel?: true;
    session?: SessionContext | undefined;
    /** Whether the user confirmed that a suspected secret is a false positive. No model tool can set this. */
    notSecret?: boolean | undefined;
    /** Aborts a slow operation. */
    signal?: AbortSignal | undefined;
    host: AgentHost;
}
/** Creates the context for a user or program request outside any session. */
export declare function createUserContext(language: Language, host?: AgentHost): RequestContext;
/** Returns the `locale` setting, or `autoLanguage` if it is `auto`. */
export declare function resolveLanguage({ locale }: Config, autoLanguage: Language): Language;
export { getSystemLanguage } from '../i18n/system-language.ts';
