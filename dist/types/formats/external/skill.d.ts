/** The content of a `SKILL.md`. */
export interface SkillDocument {
    /** Empty if the front matter has no `name`. */
    name: string;
    description: string;
    body: string;
    isModelInvocable: boolean;
    isUserInvocable: boolean;
}
export declare function parseSkillDocument(text: string): SkillDocument;
/** Reads the policy in a Codex skill's `agents/openai.yaml`. Throws a `FileError` if `text` is not valid YAML. */
export declare function allowsImplicitInvocation(text: string, file: string): boolean;
