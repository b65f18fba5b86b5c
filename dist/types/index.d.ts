import { createPlugin, type PluginOptions, type StenoPlugin } from './adapters/api.ts';
import { apply } from './adapters/dsh/apply.ts';
import { Config } from './formats/settings/config.ts';
export type { PublicExpansion as Expansion } from './operations/prompts/expansion-warnings.ts';
export type { Variables } from './core/snippets/expansion.ts';
export type { RenderedDiagnostic as Problem } from './i18n/render.ts';
export type { PluginOptions, StenoPlugin };
export declare const name = "dsh-steno";
/** No service is required: a missing service disables only the feature that uses it. */
export declare const inject: string[];
export { apply, Config, createPlugin };
declare const pluginFactory: (options?: PluginOptions) => Promise<StenoPlugin>;
export default pluginFactory;
