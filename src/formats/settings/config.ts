import z from '@deepseek-ai/schemastery'
import { findIntendedKey } from '../../core/typos.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { describeSchemaError } from './schema-error.ts'

/** A directory, file or pack that is loaded without being copied. */
export type SourceConfigEntry = string | { source: string; name?: string; from?: string }

export type Config = {
  libraries: string[]
  use: SourceConfigEntry[]
  defaultLibrary?: string
  variables: Record<string, string>
  menu: boolean
  skipCode: boolean
  keepUnknown: boolean
  maxDepth: number
  maxExpansions: number
  maxExpandedChars: number
  maxValueChars: number
  glossary: {
    enabled: boolean
    paths: string[]
    fields: string[]
    scanReplies: boolean
    maxTerms: number
    maxChars: number
    maxCharsPerTerm?: number
    presets: string[]
    skipWorkspaces: string[]
    mutedTerms: string[]
  }
  locale: 'auto' | 'en' | 'zh'
  rules: { prefixes: string[]; projectFile?: string; globalFile?: string; maxChars: number }
  detect: {
    rules: boolean
    terms: boolean
    provider?: string
    model?: string
    maxChars: number
    timeoutMs: number
    threshold: number
    termSessions: number
  }
}

/** A config before defaults are applied. Every key is optional. */
export type ConfigInput = {
  [K in keyof Config]?: Config[K] extends unknown[] | string | number | boolean | undefined
    ? Config[K]
    : Partial<Config[K]>
}

const stringListSchema = z.array(z.string().min(1).required())
const createBooleanSchema = (defaultValue: boolean, description: string) =>
  z.boolean().default(defaultValue).description(description)

/** The schema of dsh's row config, of `settings.json` and of `createPlugin`'s `config`. */
export const Config: z<Partial<Config>, Config> = z.object({
  libraries: stringListSchema.description(
    'Library files or directories, highest priority first. Replaces discovery. Expands ~ and ${VAR}.',
  ),
  use: z
    .array(
      z
        .union([
          z.string().min(1),
          z.object({ source: z.string().min(1).required(), name: z.string(), from: z.string() }),
        ])
        .required(),
    )
    .max(100)
    .description('Directories, files and packs to load without copying, highest priority first. Adds to discovery.'),
  defaultLibrary: z.string().description('The name or path of the library in which new snippets are saved.'),
  variables: z.dict(z.string().required()).description('Values for placeholders in every snippet.'),
  menu: createBooleanSchema(true, 'Open a menu of snippets when # is typed in dsh web.'),
  skipCode: createBooleanSchema(true, 'Do not expand tags in code or quoted lines.'),
  keepUnknown: createBooleanSchema(true, 'Keep a placeholder that has no value, instead of removing it.'),
  maxDepth: z.natural().min(1).max(100).default(8).description('The maximum nesting depth of snippet includes.'),
  maxExpansions: z.natural().min(1).default(200).description('The maximum number of tag expansions per message.'),
  maxExpandedChars: z
    .natural()
    .min(1)
    .max(100_000_000)
    .default(1_000_000)
    .description('The maximum number of characters that snippets add to one message.'),
  maxValueChars: z
    .natural()
    .min(100)
    .max(4_000_000)
    .default(50_000)
    .description("The maximum number of characters sent from a command's output, a file or a skill."),
  glossary: z.object({
    enabled: createBooleanSchema(true, 'Inject the definitions of your terms into the model context.'),
    paths: stringListSchema.description('Additional personal glossary files or directories.'),
    fields: stringListSchema
      .default(['definition', 'refers to', 'boundary', 'counterexample', 'avoid'])
      .description('The term fields to inject.'),
    scanReplies: createBooleanSchema(true, "Also match terms in the model's own replies and reasoning."),
    maxTerms: z.natural().default(64).description('The maximum number of injected terms in the model context.'),
    maxChars: z.natural().default(12_000).description('The maximum total length of injected terms, in characters.'),
    maxCharsPerTerm: z
      .natural()
      .min(1)
      .description("The length at which one term's fields are truncated, in characters."),
    presets: stringListSchema.description('The dsh modes in which the glossary runs. Empty means all.'),
    skipWorkspaces: stringListSchema.description('Path segments under which the glossary does not run.'),
    mutedTerms: stringListSchema.description('The names of the terms that are never injected.'),
  }),
  locale: z
    .union(['auto', 'en', 'zh'] as const)
    .default('auto')
    .description('The language of all Steno output. With auto, it follows the page, the system or your message.'),
  rules: z.object({
    prefixes: stringListSchema
      .default(['remember:', '记住：', '記住：'])
      .description('Message prefixes that propose a rule. ASCII and full-width colons both match.'),
    projectFile: z
      .string()
      .min(1)
      .description('The rule file for "This project", relative to the project root. Default: AGENTS.md.'),
    globalFile: z
      .string()
      .min(1)
      .description('The rule file for "Everywhere", relative to dsh\'s home. Default: AGENTS.md.'),
    maxChars: z
      .natural()
      .default(60_000)
      .description('The maximum total length of the scoped rules that one request adds, in characters.'),
  }),
  detect: z.object({
    rules: createBooleanSchema(true, 'Suggest rules detected in your messages.'),
    terms: createBooleanSchema(true, 'Suggest terms that the glossary lacks.'),
    provider: z.string().min(1).description("The provider of the side call. Default: the dsh session's."),
    model: z.string().min(1).description("The model of the side call. Default: the dsh session's."),
    maxChars: z
      .natural()
      .max(10_000)
      .default(500)
      .description('The maximum length of a message to classify, in characters.'),
    timeoutMs: z
      .natural()
      .min(1)
      .max(600_000)
      .default(8000)
      .description('The timeout of the side call, in milliseconds.'),
    threshold: z
      .number()
      .min(0)
      .max(1)
      .default(0.7)
      .description('The minimum confidence at which a rule is suggested.'),
    termSessions: z
      .natural()
      .min(1)
      .max(100)
      .default(3)
      .description('The number of dsh sessions in which an undefined term must occur before it is suggested.'),
  }),
})

/** Applies the defaults to `input`. Throws an error that names the key of an invalid value. */
export function resolveConfig(input: unknown): Config {
  let sanitizedInput = input
  try {
    // schemastery mutates its input.
    return Config((sanitizedInput = deleteNullValues(structuredClone(input ?? {}))))
  } catch {
    throw new StenoError(
      'config',
      createMessage('config.invalid', { fault: describeSchemaError(Config, sanitizedInput) }),
    )
  }
}

/** A blank YAML value is null, which schemastery preserves if the key has no default. */
function deleteNullValues<T>(config: T): T {
  for (const group of isRecord(config) ? [config, ...Object.values(config)] : []) {
    if (isRecord(group)) for (const [key, value] of Object.entries(group)) if (value === null) delete group[key]
  }
  return config
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/**
 * Returns the top-level keys, or the keys of a `group` such as `glossary`. Returns `undefined` if `group` is not a
 * group.
 */
export function listConfigKeys(group?: string): string[] | undefined {
  const keys = (group === undefined ? Config : Config.dict?.[group])?.dict
  return keys && Object.keys(keys)
}

/** Returns the error for an unknown `key`, because schemastery accepts unknown keys. */
export function validateConfigKey(key: string, group?: string): LocalizedMessage | undefined {
  const keys = listConfigKeys(group) ?? []
  if (key === '$schema' || keys.includes(key)) return undefined
  const suggestedKey = findIntendedKey(key, keys)
  const [firstSegment = '', ...otherSegments] = key.split('.')
  const name = group === undefined ? key : `${group}.${key}`
  if (otherSegments.length > 0 && listConfigKeys(firstSegment))
    return createMessage('config.dotted-key', { name, group: firstSegment, key: otherSegments.join('.') })
  return suggestedKey
    ? createMessage('config.misspelt-key', { name, intended: suggestedKey })
    : createMessage('config.unknown-key', { name, keys })
}

export function validateConfigKeys(config: object, group?: string): LocalizedMessage[] {
  return Object.entries(config).flatMap(([key, value]: [string, unknown]) =>
    group === undefined && listConfigKeys(key) && isRecord(value)
      ? validateConfigKeys(value, key)
      : (validateConfigKey(key, group) ?? []),
  )
}

/** Merges `overrides` into `base` per key, including the keys within each group. */
export function mergeConfigs(
  base: Record<string, unknown>,
  overrides: Record<string, unknown>,
): Record<string, unknown> {
  const mergedEntries = Object.entries(overrides).map(([key, value]) => {
    const baseValue = base[key]
    return [
      key,
      listConfigKeys(key) && isRecord(baseValue) && isRecord(value) ? { ...baseValue, ...value } : value,
    ] as const
  })
  return { ...base, ...Object.fromEntries(mergedEntries) }
}
