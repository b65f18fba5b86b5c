import type { Variables } from '../core/snippets/expansion.ts';
import type { Config, ConfigInput } from '../formats/settings/config.ts';
import { type RenderedDiagnostic } from '../i18n/render.ts';
import { type PublicExpansion } from '../operations/prompts/expansion-warnings.ts';
import { type ListedSnippet } from '../operations/snippets/list.ts';
import type { JsonSchema } from './json-schema.ts';
export interface PluginOptions {
    config?: ConfigInput;
    /** Default: the process's working directory. */
    cwd?: string;
    /** Receives each config or library diagnostic once, when it first occurs. */
    logger?: {
        warn?(message: string): void;
    };
}
export interface BeforeSendInput<M> {
    message: M;
    variables?: Variables;
    /** Aborts the commands that the message's snippets run. */
    signal?: AbortSignal;
}
export interface BeforeSendResult<M> {
    message: M | string;
    meta: {
        steno: Omit<PublicExpansion, 'text'> & {
            applied: boolean;
        };
    };
}
export interface StenoPlugin {
    id: 'steno';
    name: 'Steno';
    version: string;
    config: Config;
    hooks: {
        'message.beforeSend'<M>(input: BeforeSendInput<M>): Promise<BeforeSendResult<M>>;
    };
    tools: {
        name: string;
        description: string;
        inputSchema: JsonSchema;
        run(input?: unknown): Promise<unknown>;
    }[];
    /** All config and library diagnostics from the last load, formatted as `file:line: message`. */
    readonly warnings: string[];
    registry: {
        /** Reloads changed files. */
        refresh(): void;
        list(): ListedSnippet[];
        /** Returns the snippet whose tag or alias is `name`. */
        resolve(name: string): ListedSnippet | undefined;
        readonly problems: RenderedDiagnostic[];
    };
    engine: {
        expand(text: string, options?: {
            variables?: Variables;
        }): PublicExpansion;
    };
    /** `match` returns the names of the glossary terms in `text`. */
    glossary: {
        match(text: string): string[];
    };
    dispose(): void;
}
/** Creates a Steno instance that runs without dsh. It uses only `config` and does not read `settings.json`. */
export declare function createPlugin({ config, cwd, logger }?: PluginOptions): Promise<StenoPlugin>;
