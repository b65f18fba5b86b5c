import type { Reader } from './reader.ts';
/** An entry of a message table: a constant string, or a function of named parameters and the reader. */
export type Template = string | ((params: never, reader: Reader) => string);
/** The parameters of template `T`. For a union of templates, the parameters that satisfy every member. */
export type TemplateParameters<T> = Exclude<T, string> extends (params: infer P, reader: Reader) => string ? P : never;
/** The arguments that follow the key of template `T`: `Params`, or none if it has no parameters. */
export type TemplateArguments<T, Params = TemplateParameters<T>> = unknown extends TemplateParameters<T> ? [] : [params: Params];
/** The type of a translated table. It must have every key of the English `Table`, with the same parameters. */
export type Translation<Table> = {
    [Key in keyof Table]: Table[Key] extends string ? string : Table[Key];
};
/** Renders `template`. The caller's signature checks `params`, with `TemplateArguments`. */
export declare function renderTemplate(template: Template, params: unknown, reader?: Reader): string;
