import type { Context } from '@deepseek-ai/cordis';
import type { ConfigInput } from '../../formats/settings/config.ts';
/** Mounts Steno in dsh. No library is read until a message needs one, and Cordis undoes every registration. */
export declare function apply(ctx: Context, config?: ConfigInput): void;
