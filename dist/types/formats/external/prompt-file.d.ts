import { type MarkdownDocument } from './front-matter.ts';
import { type ImportPermissions, type ExternalFile, type ExternalSnippet, type MessageSet, type ExternalReader } from './reader.ts';
/** The result of converting one prompt. */
export interface ConvertedPrompt extends Pick<ExternalSnippet, 'body' | 'vars'> {
    changes: MessageSet;
}
/** Derives the name of a single-prompt file. `qa/start.md` has the name `qa-start` and the short name `start`. */
export declare function derivePromptName({ file, directories }: ExternalFile): {
    name: string;
    short?: string;
};
/**
 * Creates a function that prefers the `name:` in a file's front matter, and keeps the file's name as the short name. A
 * `name:` that does not match `namePattern` is a title, which is common and unsuitable as a tag.
 */
export declare function createDeclaredNameDeriver(namePattern: RegExp): typeof derivePromptName;
/** Creates the snippet for a single-prompt file, and reports the unsupported `droppedSettings`. */
export declare function createExternalSnippet(source: ExternalFile, description: string, prompt: ConvertedPrompt, droppedSettings: string[], { name, short }?: {
    name: string;
    short?: string;
}): ExternalSnippet;
/** Creates a reader for one prompt per Markdown file. Front matter keys in `unsupportedSettings` are reported. */
export declare function createMarkdownReader(convert: (markdown: MarkdownDocument, permissions: ImportPermissions) => ConvertedPrompt, unsupportedSettings: string[], deriveName?: typeof derivePromptName): ExternalReader;
