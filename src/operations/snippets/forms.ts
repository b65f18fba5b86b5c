import { basename, dirname, join } from 'node:path'
import z from '@deepseek-ai/schemastery'
import type { SnippetParameter } from '../../core/snippets/binding.ts'
import { DIFF_SCOPES, getLiveSource, type SnippetVar, TRAILING_MODES } from '../../core/snippets/vars.ts'
import { stripTagPrefix } from '../../core/tags.ts'
import { truncateText } from '../../core/text.ts'
import { SNIPPET_TEXT_KEYS } from '../../formats/libraries/entry.ts'
import { parseVarInputs, type VarFieldError, type VarInput } from '../../formats/libraries/vars-field.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { createNotFoundError } from '../errors.ts'
import {
  type MutationResult,
  createNewFileEdit,
  computeFileId,
  toFileStem,
  REQUIRED_STRING_SCHEMA,
  resolveFormPath,
  resolveEditablePath,
  VERSION_SCHEMA,
  computeFileVersion,
} from '../files/file-editor.ts'
import { applyChange } from '../history/change.ts'
import { createPreviewValues } from '../live/labels.ts'
import type { Operation } from '../operation.ts'
import { requiresProjectCopy } from '../target.ts'
import type { Workspace } from '../workspace.ts'
import { findIncluders } from './includes.ts'
import { mapFilesToLibraryRows } from './library-rows.ts'
import { findEntryInFile } from './lookup.ts'
import { applySnippetRemoval } from './remove.ts'
import { describePlaceholders, type SaveSnippetResult, applySnippetSave, type SnippetFields } from './save.ts'
import { resolveLibraryPath } from './target.ts'

export interface SnippetFormFields {
  tag: string
  aliases: string
  description: string
  body: string
  prepend: string
  append: string
  vars: SnippetVar[]
}

/** The name of a snippet's configured source, and its file in that source. */
export interface SnippetOrigin {
  source: string
  file: string
  /** The library id that saves a copy in the project. It is set only if a personal copy would be shadowed. */
  projectLibrary?: string
}

/** The id of the project's default library, which need not exist yet. */
const PROJECT_LIBRARY_ID = 'project'

export const getSnippetForm: Operation<
  { library: string; tag: string },
  SnippetFormFields & { version: string; includedBy: string[]; library: string; from: SnippetOrigin | null }
> = {
  input: z.object({ library: REQUIRED_STRING_SCHEMA, tag: REQUIRED_STRING_SCHEMA }),
  run(workspace, { library: id, tag }) {
    const file = resolveFormPath(workspace, id, 'library')
    const entry = findEntryInFile(workspace, file, tag)
    if (!entry) throw createNotFoundError(`#${tag}`)
    const { configuredSource, conversion } = entry.library.parentSource
    // A skill in a Steno directory is read-only too, but has no `use` entry.
    const sourceName = configuredSource?.name ?? (conversion && basename(dirname(file)))
    const projectLibrary = requiresProjectCopy(entry.library.provenance) ? PROJECT_LIBRARY_ID : ''
    return {
      library: sourceName ? projectLibrary : (mapFilesToLibraryRows(workspace).get(file)?.id ?? id),
      from: sourceName ? { source: sourceName, file, ...(projectLibrary && { projectLibrary }) } : null,
      tag: entry.tag,
      aliases: entry.aliases.join(', '),
      description: entry.description,
      body: entry.body,
      prepend: entry.prepend,
      append: entry.append,
      vars: entry.vars,
      version: computeFileVersion(entry.library),
      includedBy: (sourceName ? [] : findIncluders(workspace, entry, [entry.tag])).flatMap(
        ({ tag: includerTag, library }) =>
          library.provenance.isWritable && library.provenance.owner === entry.library.provenance.owner
            ? includerTag
            : [],
      ),
    }
  },
}

const SNIPPET_TEXT_SCHEMA = z.string().max(1_000_000)
/** A plain array schema would default an omitted list to `[]`. */
const createOptionalListSchema = (item: z) => z.union([z.array(item)])
const VARS_SCHEMA = createOptionalListSchema(
  z.object({
    name: z.string().default(''),
    description: SNIPPET_TEXT_SCHEMA,
    default: SNIPPET_TEXT_SCHEMA,
    optional: z.boolean(),
    trailing: z.union(TRAILING_MODES),
    choices: createOptionalListSchema(z.object({ label: REQUIRED_STRING_SCHEMA, text: SNIPPET_TEXT_SCHEMA })),
    run: SNIPPET_TEXT_SCHEMA,
    file: SNIPPET_TEXT_SCHEMA,
    skill: SNIPPET_TEXT_SCHEMA,
    diff: z.union(DIFF_SCOPES),
    base: SNIPPET_TEXT_SCHEMA,
    exclude: createOptionalListSchema(REQUIRED_STRING_SCHEMA),
    timeout: z.string(),
  }),
)

/** Returns the expansion of an unsaved snippet, without its invalid vars. */
export const previewSnippetForm: Operation<
  { tag: string; body: string; prepend?: string; append?: string; vars?: VarInput[] },
  { text: string; placeholders: SnippetParameter[]; warnings: LocalizedMessage[]; varErrors: VarFieldError[] }
> = {
  input: z.object({
    tag: z.string().default(''),
    body: SNIPPET_TEXT_SCHEMA.required(),
    prepend: SNIPPET_TEXT_SCHEMA,
    append: SNIPPET_TEXT_SCHEMA,
    vars: VARS_SCHEMA,
  }),
  run({ engine }, unsavedSnippet, { language }) {
    const texts = SNIPPET_TEXT_KEYS.map((key) => unsavedSnippet[key] ?? '')
    const { vars, errors: varErrors } = parseVarInputs(unsavedSnippet.vars ?? [], texts)
    const { expansion, parameters } = engine.previewUnsaved({ ...unsavedSnippet, vars }, createPreviewValues(language))
    const placeholders = parameters.filter(
      ({ name }) => !vars.some((variable) => variable.name === name && getLiveSource(variable)),
    )
    return {
      text: truncateText(expansion.text, 5000),
      placeholders: placeholders.slice(0, 30),
      warnings: expansion.warnings,
      varErrors,
    }
  },
}

export interface SnippetFormInput extends Omit<SnippetFields, 'vars'> {
  vars?: VarInput[] | undefined
  aliases?: string | undefined
  /** The id of the target library. If omitted, the default library is used. */
  library?: string
  /** With `oldTag`, identifies the snippet that the form was opened on. Omitted for a new snippet. */
  oldLibrary?: string | undefined
  oldTag?: string | undefined
  version?: string | undefined
  updateIncludes?: boolean | undefined
}

export function toSaveSnippetReply({
  file,
  placeholders,
  warnings,
}: SaveSnippetResult): MutationResult & { file: string } {
  return { file, warnings: [...describePlaceholders(placeholders), ...warnings] }
}

/** Returns the file for `tag` in the library `id`. Each Markdown snippet has its own file. */
function resolveDestinationFile(workspace: Workspace, id: string, tag: string, openedFile = ''): string {
  const rowsByFile = mapFilesToLibraryRows(workspace)
  const row = rowsByFile.values().find((candidate) => candidate.id === id)
  if (row?.kind !== 'markdown') return resolveEditablePath(workspace, id, 'library')
  return rowsByFile.get(openedFile) === row ? openedFile : join(row.file, `${stripTagPrefix(tag)}.md`)
}

/** Parses `inputs`. Throws an error that names the first invalid var and field. */
function requireValidVars(inputs: readonly VarInput[], texts: readonly string[]): SnippetVar[] {
  const {
    vars,
    errors: [error],
  } = parseVarInputs(inputs, texts)
  if (!error) return vars
  const { index, field, reason } = error
  throw new StenoError(
    'usage',
    createMessage('var-field.invalid', { number: index + 1, name: inputs[index]?.name.trim() ?? '', field, reason }),
  )
}

export const saveSnippetForm: Operation<SnippetFormInput, MutationResult & { file: string }> = {
  input: z.object({
    tag: REQUIRED_STRING_SCHEMA,
    aliases: z.string(),
    description: z.string(),
    body: z.string(),
    prepend: z.string(),
    append: z.string(),
    vars: VARS_SCHEMA,
    library: z.string(),
    oldLibrary: z.string(),
    oldTag: z.string(),
    version: VERSION_SCHEMA,
    updateIncludes: z.boolean(),
  }),
  async run(workspace, { library: id, oldLibrary, oldTag, version, vars: varInputs, ...fields }, context) {
    const original =
      oldLibrary && oldTag ? { file: resolveFormPath(workspace, oldLibrary, 'library'), tag: oldTag, version } : null
    const isProject = id === PROJECT_LIBRARY_ID
    const library = isProject ? undefined : id && resolveDestinationFile(workspace, id, fields.tag, original?.file)
    const entry = original && findEntryInFile(workspace, original.file, original.tag)
    const vars =
      varInputs &&
      requireValidVars(
        varInputs,
        SNIPPET_TEXT_KEYS.map((key) => fields[key] ?? entry?.[key] ?? ''),
      )
    return toSaveSnippetReply(
      await applySnippetSave(
        workspace,
        { ...fields, vars, library, project: isProject, formOrigin: original },
        context,
      ),
    )
  },
}

export const removeSnippetFromLibrary: Operation<{ library: string; tag: string; version?: string }, MutationResult> = {
  input: z.object({ library: REQUIRED_STRING_SCHEMA, tag: REQUIRED_STRING_SCHEMA, version: VERSION_SCHEMA }),
  async run(workspace, { library: id, tag, version }, context) {
    const removal = await applySnippetRemoval(
      workspace,
      { tag, library: resolveEditablePath(workspace, id, 'library'), version },
      context,
    )
    if (!removal.removed) throw new StenoError('not-found', removal.message)
    return removal
  },
}

export const createLibrary: Operation<{ name: string; project: boolean }, MutationResult & { id: string }> = {
  input: z.object({ name: REQUIRED_STRING_SCHEMA, project: z.boolean().default(false) }),
  async run(workspace, { name, project }, context) {
    const file = resolveLibraryPath(workspace, toFileStem(name), project)
    const summary = createMessage('did.create-library', { name: toFileStem(name) })
    await applyChange(workspace, context, { summary, edits: [createNewFileEdit(file, 'library', 'entries:\n')] })
    return { id: computeFileId(file), warnings: [] }
  },
}
