import type z from '@deepseek-ai/schemastery';
import type { RequestContext } from './request-context.ts';
import type { Workspace } from './workspace.ts';
/** One use case. Every adapter calls it through `runOperation`, so none can skip input validation. */
export interface Operation<I, O, C extends RequestContext = RequestContext> {
    input: z<Partial<I>, I>;
    /** `run` always reads the snippets, so `runOperation` first loads them without blocking the event loop. */
    readsSnippets?: true;
    /** Returns JSON-serializable data, with user-facing text as `LocalizedMessage` values. */
    run(workspace: Workspace, input: I, context: C): O | Promise<O>;
}
export declare function runOperation<I, O, C extends RequestContext>(operation: Operation<I, O, C>, workspace: Workspace, input: unknown, context: C): Promise<O>;
export declare function validateInput<I>(schema: z<Partial<I>, I>, input: unknown): I;
