import { splitFrontMatter } from './front-matter.ts'
import { getYamlText, parseYamlRoot, pickYamlFields } from './yaml-access.ts'

/** The content of a `SKILL.md`. */
export interface SkillDocument {
  /** Empty if the front matter has no `name`. */
  name: string
  description: string
  body: string
  isModelInvocable: boolean
  isUserInvocable: boolean
}

const FALSE_VALUE = /^(?:false|no|off|0)$/i

export function parseSkillDocument(text: string): SkillDocument {
  const { getValues, body } = splitFrontMatter(text)
  const getText = (key: string): string => getValues(key).join(', ').trim()
  const description = [getText('description'), getText('when_to_use')].join(' ').trim()
  const disableValue = getText('disable-model-invocation')
  return {
    name: getText('name'),
    description,
    body,
    // A misspelt value, or front matter that was not recognized, must not expose the skill to the model.
    isModelInvocable: description !== '' && (disableValue === '' || FALSE_VALUE.test(disableValue)),
    isUserInvocable: !FALSE_VALUE.test(getText('user-invocable')),
  }
}

/** Reads the policy in a Codex skill's `agents/openai.yaml`. Throws a `FileError` if `text` is not valid YAML. */
export function allowsImplicitInvocation(text: string, file: string): boolean {
  const { policy } = pickYamlFields(parseYamlRoot({ file, text }), ['policy'])
  const fields = pickYamlFields(policy, ['allow_implicit_invocation'])
  return !FALSE_VALUE.test(getYamlText(fields.allow_implicit_invocation))
}
