import { isLiteralBraces, PLACEHOLDER_NAME } from './placeholders.ts'
import { toEnvironmentName } from './vars.ts'

const REFERENCE = new RegExp(
  String.raw`(?<!\\)(\{\{\s*(?:[#^/] *)?)(${PLACEHOLDER_NAME})(?=\s*(?:\}\}|[:：])|(?<=[#^][^{]*) *[=>])`,
  'gu',
)
const COMMAND_VARIABLE = /(?<!\\)(\$\{?(?:env:)?)([\p{L}\p{N}_]+)/gu

/** Replaces the names of the placeholders and section markers in `text`. `newNames` is keyed by the old name. */
export function renamePlaceholders(text: string, newNames: ReadonlyMap<string, string>): string {
  return text.replace(REFERENCE, (match, prefix: string, name: string, offset: number) =>
    isLiteralBraces(text, offset) ? match : prefix + (newNames.get(name) ?? name),
  )
}

/** Replaces the environment variables of renamed vars in `command`. `newNames` is keyed by the old name. */
export function renameCommandVariables(command: string, newNames: ReadonlyMap<string, string>): string {
  const variables = new Map(
    Array.from(newNames, ([oldName, name]) => [toEnvironmentName(oldName), toEnvironmentName(name)]),
  )
  return command.replace(COMMAND_VARIABLE, (_, prefix: string, name: string) => prefix + (variables.get(name) ?? name))
}
