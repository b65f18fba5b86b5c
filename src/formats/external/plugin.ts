// Parses the manifests of Claude Code plugins and marketplaces.
import { parse, type ParseError } from 'jsonc-parser'
import { createLineNumberLookup } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { isRecord } from '../settings/config.ts'

/** The parts of a plugin that are never loaded. */
export const UNSUPPORTED_PLUGIN_PARTS = ['agents', 'hooks', 'mcpServers'] as const

export interface PluginManifest {
  /** The manifest that declares the plugin. */
  file: string
  name: string
  /** The paths that replace `commands/`, if the manifest has that key. */
  commandPaths: string[] | undefined
  /** The commands that are defined in the manifest itself, without a file. */
  inlineCommandNames: string[]
  skillPaths: string[]
  unsupportedParts: (typeof UNSUPPORTED_PLUGIN_PARTS)[number][]
}

export interface MarketplaceEntry extends PluginManifest {
  /** Relative to the marketplace. `undefined` if the plugin is in another repository or in a package. */
  path: string | undefined
}

function parseJsonObject(text: string, file: string): Record<string, unknown> {
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true })
  if (errors.length === 0 && isRecord(value)) return value
  throw new FileError(file, createLineNumberLookup(text)(errors[0]?.offset ?? 0), createMessage('plugin.bad-manifest'))
}

const listStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string')

function toPluginManifest(fields: Record<string, unknown>, file: string): PluginManifest {
  const { name, commands, skills } = fields
  const namedCommands = Object.entries(isRecord(commands) ? commands : {}).map(([commandName, command]) => ({
    commandName,
    paths: listStrings(isRecord(command) && command['source']),
  }))
  return {
    file,
    name: listStrings(name)[0] ?? '',
    commandPaths:
      commands === undefined ? undefined : [...listStrings(commands), ...namedCommands.flatMap(({ paths }) => paths)],
    inlineCommandNames: namedCommands.flatMap(({ commandName, paths }) => (paths.length === 0 ? commandName : [])),
    skillPaths: listStrings(skills),
    unsupportedParts: UNSUPPORTED_PLUGIN_PARTS.filter((part) => Object.keys(fields[part] ?? {}).length > 0),
  }
}

export const parsePluginManifest = (text: string, file: string): PluginManifest =>
  toPluginManifest(parseJsonObject(text, file), file)

export function parseMarketplace(text: string, file: string): MarketplaceEntry[] {
  const { plugins, metadata } = parseJsonObject(text, file)
  const [pluginRoot = '.'] = listStrings(isRecord(metadata) && metadata['pluginRoot'])
  return [plugins]
    .flat()
    .filter(isRecord)
    .map((entry) => {
      const [source] = listStrings(entry['source'])
      const path = source === undefined || /^[./]/.test(source) ? source : `${pluginRoot}/${source}`
      return { ...toPluginManifest(entry, file), path }
    })
}
