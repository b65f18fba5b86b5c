import { VAR_KEYS, type VarChoice, type SnippetVar } from '../../core/snippets/vars.ts'
import type { WritableMapping, WritableValue } from '../yaml/values.ts'

/** Doubles a final newline, because the parser strips one. */
export const preserveTrailingNewline = (text: string): string => (text.endsWith('\n') ? `${text}\n` : text)

/** Serializes `vars` canonically: lists that parse to the same values produce equal results. */
export function serializeVars(vars: readonly SnippetVar[]): WritableMapping {
  return { pairs: vars.map((snippetVar) => [snippetVar.name, serializeVar(snippetVar)]) }
}

function serializeVar(snippetVar: SnippetVar): WritableMapping {
  const values: Record<(typeof VAR_KEYS)[number], WritableValue | undefined> = {
    run: snippetVar.run?.trim(),
    file: snippetVar.file?.trim(),
    skill: snippetVar.skill?.trim(),
    diff: snippetVar.diff,
    base: snippetVar.base?.trim(),
    exclude: snippetVar.exclude && [...snippetVar.exclude],
    choices: snippetVar.choices && serializeChoices(snippetVar.choices),
    default: snippetVar.default && preserveTrailingNewline(snippetVar.default),
    optional: snippetVar.optional || undefined,
    trailing: snippetVar.trailing,
    timeout: snippetVar.timeout,
    description: snippetVar.description?.trim() || undefined,
  }
  return {
    pairs: VAR_KEYS.flatMap((key) => (values[key] === undefined ? [] : [[key, values[key]] as const])),
    hasFixedKeys: true,
  }
}

function serializeChoices(choices: readonly VarChoice[]): WritableValue {
  if (choices.every(({ text }) => text === undefined)) return choices.map(({ label }) => label.trim())
  return { pairs: choices.map(({ label, text = label }) => [label.trim(), preserveTrailingNewline(text)]) }
}
