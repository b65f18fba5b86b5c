// Validates the vars of the snippet form. The errors name form fields, where those of `readVars` describe YAML.
import { type SnippetVar, toEnvironmentName } from '../../core/snippets/vars.ts'
import { foldText } from '../../core/text.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { findPlaceholderInCommand, listPlaceholderNames, VAR_LIMITS, VAR_NAME } from './read-vars.ts'

/** A var as the form sends it, with the `timeout` as typed. */
export interface VarInput extends Omit<SnippetVar, 'timeout'> {
  timeout?: string | undefined
}

export interface VarFieldError {
  /** The index of the var in the form's list. */
  index: number
  field: keyof VarInput
  reason: LocalizedMessage
}

type FieldErrors = [field: keyof VarInput, reason: LocalizedMessage | undefined][]

function normalizeVar({ timeout, ...input }: VarInput): SnippetVar {
  const snippetVar: SnippetVar = { ...input, name: input.name.trim() }
  for (const key of ['run', 'file', 'skill', 'base'] as const)
    if (input[key] !== undefined) snippetVar[key] = input[key].trim()
  if (input.choices) snippetVar.choices = input.choices.map((choice) => ({ ...choice, label: choice.label.trim() }))
  if (input.exclude)
    snippetVar.exclude = input.exclude
      .flatMap((line) => line.split(/[,，、]/))
      .map((pattern) => pattern.trim())
      .filter((pattern) => pattern !== '')
  if (snippetVar.base === '') delete snippetVar.base
  if (timeout?.trim()) snippetVar.timeout = Number(foldText(timeout).replace(/(?<=\d) ?(?:s|秒)$/, ''))
  return snippetVar
}

function validateName(name: string, precedingVars: readonly SnippetVar[]): LocalizedMessage | undefined {
  if (name === '') return createMessage('var-field.empty')
  if (name.length > VAR_LIMITS.name || !VAR_NAME.test(name))
    return createMessage('var-field.bad-name', { max: VAR_LIMITS.name })
  const other = precedingVars.find((candidate) => toEnvironmentName(candidate.name) === toEnvironmentName(name))
  return other && createMessage('var-field.same-name', { name: other.name })
}

function validateText(text: string | undefined, isMultiline = false): LocalizedMessage | undefined {
  if (text === undefined) return undefined
  if (text === '') return createMessage('var-field.empty')
  if (text.length > VAR_LIMITS.command) return createMessage('var-field.too-long', { max: VAR_LIMITS.command })
  return (isMultiline ? /[^\P{Cc}\t\n]/u : /\p{Cc}/u).test(text)
    ? createMessage('var-field.control-character')
    : undefined
}

function validateCommand(command: string | undefined, names: ReadonlySet<string>): LocalizedMessage | undefined {
  const name = command && findPlaceholderInCommand(command, names)
  return name
    ? createMessage('vars.placeholder-in-command', { name, variable: toEnvironmentName(name) })
    : validateText(command, true)
}

function validateChoices(choices: SnippetVar['choices']): LocalizedMessage | undefined {
  if (!choices) return undefined
  if (choices.length === 0 || choices.length > VAR_LIMITS.choices)
    return createMessage('var-field.choice-count', { max: VAR_LIMITS.choices })
  const labels = choices.map(({ label }) => label)
  if (labels.includes('')) return createMessage('var-field.no-label')
  const label = labels.find((candidate, index) => labels.indexOf(candidate) < index)
  return label === undefined ? undefined : createMessage('var-field.same-choice', { label })
}

function validatePatterns(patterns: readonly string[] = []): LocalizedMessage | undefined {
  return patterns.length > VAR_LIMITS.patterns || patterns.some((pattern) => /^!|[{}]|[^\P{Cc}\t]/u.test(pattern))
    ? createMessage('var-field.bad-exclude', { max: VAR_LIMITS.patterns })
    : undefined
}

function validateTimeout(seconds: number | undefined): LocalizedMessage | undefined {
  return seconds === undefined || (seconds >= 0.000_001 && seconds <= VAR_LIMITS.seconds)
    ? undefined
    : createMessage('var-field.bad-timeout', { max: VAR_LIMITS.seconds })
}

/** Returns the valid vars of `inputs`, and the errors of the others. `texts` are the snippet's body and blocks. */
export function parseVarInputs(
  inputs: readonly VarInput[],
  texts: readonly string[],
): { vars: SnippetVar[]; errors: VarFieldError[] } {
  if (inputs.length > VAR_LIMITS.vars) {
    const reason = createMessage('var-field.var-count', { max: VAR_LIMITS.vars })
    return { vars: [], errors: [{ index: VAR_LIMITS.vars, field: 'name', reason }] }
  }
  const vars = inputs.map(normalizeVar)
  const names = new Set([...vars.map(({ name }) => name), ...texts.flatMap(listPlaceholderNames)])
  const errors = vars.flatMap((snippetVar, index) => {
    const fieldErrors: FieldErrors = [
      ['name', validateName(snippetVar.name, vars.slice(0, index))],
      ['run', validateCommand(snippetVar.run, names)],
      ['file', validateText(snippetVar.file)],
      ['skill', validateText(snippetVar.skill)],
      ['base', validateText(snippetVar.base)],
      ['exclude', validatePatterns(snippetVar.exclude)],
      ['choices', validateChoices(snippetVar.choices)],
      ['timeout', validateTimeout(snippetVar.timeout)],
    ]
    return fieldErrors.flatMap(([field, reason]) => (reason ? { index, field, reason } : []))
  })
  return { vars: vars.filter((_, index) => errors.every((error) => error.index !== index)), errors }
}
