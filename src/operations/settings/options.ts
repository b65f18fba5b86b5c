import { isDeepStrictEqual } from 'node:util'
import z from '@deepseek-ai/schemastery'
import { TERM_FIELD_KEYS, toFieldId } from '../../core/glossaries/terms.ts'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { Config, isRecord } from '../../formats/settings/config.ts'
import { describeValueError, isValidForSchema } from '../../formats/settings/schema-error.ts'
import { updateSettingsText } from '../../formats/settings/settings.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { PAGE_TRANSLATORS } from '../../i18n/page/index.ts'
import { getPersonalSettingsFile } from '../../store/fs/paths.ts'
import type { GlossaryCatalog } from '../../store/glossaries/glossaries.ts'
import type { DetectionCounts } from '../../store/state/detection.ts'
import type { MutationResult } from '../files/file-editor.ts'
import { applyChange } from '../history/change.ts'
import { summarizeOptionChange } from '../history/summaries.ts'
import type { Operation } from '../operation.ts'
import type { RpcRequestContext, RpcOperation, ProviderRoute } from '../page-context.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'

/** The settings that the web client may change. None of them holds a file path. */
const OPTION_KEYS = [
  'menu',
  'glossary.enabled',
  'glossary.scanReplies',
  'glossary.fields',
  'glossary.maxTerms',
  'glossary.maxChars',
  'glossary.maxCharsPerTerm',
  'glossary.presets',
  'glossary.skipWorkspaces',
  'detect.rules',
  'detect.terms',
  'detect.provider',
  'detect.model',
  'detect.threshold',
] as const

export type OptionKey = (typeof OPTION_KEYS)[number]

function getValueAtPath(config: Record<string, unknown>, key: string): unknown {
  return key.split('.').reduce<unknown>((value, part) => (isRecord(value) ? value[part] : undefined), config)
}

export interface OptionsResult {
  file: string
  config: Pick<Config, 'menu' | 'detect'> & { glossary: Omit<Config['glossary'], 'paths'> }
  /** The keys that are set in `file`. */
  stored: OptionKey[]
  /** The ids of all term fields that can be selected for injection. */
  fields: string[]
  counts: DetectionCounts
  diagnostics: Diagnostic[]
}

const listUsedFieldIds = memoizeByIdentity(({ all: allGlossaries }: GlossaryCatalog) => {
  const ids = new Set<string>()
  for (const { terms } of allGlossaries) for (const { fields } of terms) for (const { id } of fields) ids.add(id)
  return [...ids].slice(0, 50)
})

export const getOptions: Operation<object, OptionsResult> = {
  input: z.object({}),
  run({ runtime, settings, glossaries, config }) {
    const { menu, detect } = config
    const { paths: _, ...glossary } = config.glossary
    const selectedFields = glossary.fields.map(toFieldId)
    return {
      file: getPersonalSettingsFile(runtime.home),
      config: { menu, detect, glossary: { ...glossary, fields: selectedFields } },
      stored: OPTION_KEYS.filter((key) => getValueAtPath(settings.storedValues, key) !== undefined),
      fields: [
        ...new Set([...Object.keys(TERM_FIELD_KEYS), ...selectedFields, ...listUsedFieldIds(glossaries)]),
      ].filter((id) => id !== 'aliases' && id !== 'inject'),
      counts: runtime.detectionCounts.read(),
      diagnostics: settings.diagnostics,
    }
  },
}

async function saveOptions(
  workspace: Workspace,
  context: RequestContext,
  summary: LocalizedMessage,
  changes: [OptionKey, unknown][],
): Promise<MutationResult> {
  const file = getPersonalSettingsFile(workspace.paths.home)
  const edit = (text: string | undefined): string | undefined =>
    changes.reduce((current, [key, value]) => updateSettingsText(current, file, key.split('.'), value), text)
  await applyChange(workspace, context, { summary, edits: [{ file, kind: 'settings', edit }] })
  return { warnings: [] }
}

export const listModelRoutes: RpcOperation<object, ProviderRoute[]> = {
  input: z.object({}),
  run: (_, __, context) => context.listProviderRoutes(),
}

/** Returns the model id for the newly selected `provider`. The session's model may belong to another provider. */
async function selectProviderModel(
  { config }: Workspace,
  context: RpcRequestContext,
  provider: unknown,
): Promise<string | undefined> {
  if (provider === undefined) return undefined
  const providerRoutes = await context.listProviderRoutes()
  const models = providerRoutes.find(({ id }) => id === provider)?.models
  if (!models)
    throw new StenoError(
      'refused',
      createMessage('page.no-provider', {
        provider: typeof provider === 'string' ? provider : JSON.stringify(provider),
        providers: providerRoutes.map(({ id }) => id),
      }),
    )
  return (models.find(({ id }) => id === config.detect.model) ?? models[0])?.id ?? config.detect.model
}

/** Throws if `value` is invalid for `key`. The error names the option by its label on the page. */
function assertValidOption(key: OptionKey, value: unknown, { language }: RequestContext): void {
  const schema = key.split('.').reduce<z | undefined>((group, part) => group?.dict?.[part], Config)
  if (schema && !isValidForSchema(schema, value))
    throw new StenoError('config', describeValueError(PAGE_TRANSLATORS[language](key), schema, value))
}

/** Stores `value` only if it differs from the base config. An undefined `value` resets `key`. */
export const setOption: RpcOperation<{ key: OptionKey; value?: unknown }, MutationResult> = {
  input: z.object({ key: z.union(OPTION_KEYS).required(), value: z.any() }),
  async run(workspace, { key, value }, context) {
    assertValidOption(key, value, context)
    const changes: [OptionKey, unknown][] = [[key, value]]
    if (key === 'detect.provider') changes.push(['detect.model', await selectProviderModel(workspace, context, value)])
    const summary = summarizeOptionChange(
      key,
      getValueAtPath(workspace.config, key),
      value ?? getValueAtPath(workspace.runtime.baseConfig, key),
    )
    return saveOptions(
      workspace,
      context,
      summary,
      changes.map(([changedKey, newValue]) => [
        changedKey,
        isDeepStrictEqual(newValue, getValueAtPath(workspace.runtime.baseConfig, changedKey)) ? undefined : newValue,
      ]),
    )
  },
}

export const resetOptions: Operation<object, MutationResult> = {
  input: z.object({}),
  run: (workspace, _, context) =>
    saveOptions(
      workspace,
      context,
      createMessage('did.reset-options'),
      OPTION_KEYS.map((key) => [key, undefined]),
    ),
}
