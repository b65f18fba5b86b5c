import type { EN } from './en/index.ts';
export type MessageCode = Exclude<keyof typeof EN, '__proto__'>;
/** A message code and its parameters. An adapter renders it in the user's language. */
export interface LocalizedMessage {
    code: MessageCode;
    params: object;
}
