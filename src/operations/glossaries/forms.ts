import z from '@deepseek-ai/schemastery'
import type { Term, TermField } from '../../core/glossaries/terms.ts'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { normalizeTag } from '../../core/tags.ts'
import { setGlossaryHeader } from '../../formats/glossaries/edit-header.ts'
import { findTerm } from '../../formats/glossaries/edit.ts'
import { parseGlossary } from '../../formats/glossaries/parse.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { type GlossaryCatalog, isBoundToDirectory, type LoadedGlossary } from '../../store/glossaries/glossaries.ts'
import { createNotFoundError } from '../errors.ts'
import {
  type MutationResult,
  createNewFileEdit,
  computeFileId,
  toFileStem,
  REQUIRED_STRING_SCHEMA,
  MAX_RPC_DIAGNOSTICS,
  resolveFormPath,
  PAGE_SIZE,
  resolveEditablePath,
  VERSION_SCHEMA,
  computeFileVersion,
} from '../files/file-editor.ts'
import { applyChange } from '../history/change.ts'
import { summarizeGlossarySave } from '../history/summaries.ts'
import { type Operation, runOperation } from '../operation.ts'
import { requiresProjectCopy } from '../target.ts'
import { checkGlossaries } from './lint.ts'
import { resolvePersonalGlossaryPath } from './target.ts'
import { getVocabulary, isTermMuted } from './vocabulary.ts'
import { removeTerm, saveTerm } from './write.ts'

export interface GlossaryRow {
  id: string
  title: string
  file: string
  layer: LoadedGlossary['layer']
  workspaces: string[]
  applies: boolean
  /** The name of its configured source, if that source is read-only. */
  source: string | undefined
  /** Whether only a copy in the project overrides its terms. */
  requiresProjectCopy: boolean
  count: number
  version: string
}

export interface TermRow {
  glossary: string
  name: string
  aliases: string[]
  fields: TermField[]
  active: boolean
  muted: boolean
  /** Whether a higher-priority glossary shadows this term. */
  hidden: boolean
}

/** Returns each term with its names and field values normalized for search. */
const getTermSearchIndex = memoizeByIdentity(({ all: allGlossaries }: GlossaryCatalog) =>
  allGlossaries.flatMap((glossary) =>
    glossary.terms.map((term) => ({
      term,
      glossary,
      names: normalizeTag([term.name, ...term.aliases].join('\n')),
      fields: normalizeTag(term.fields.map(({ value }) => value).join('\n')),
    })),
  ),
)

/** Lists the glossaries and one page of terms. Terms that match `query` by name precede those that match by field. */
export const listGlossaryPage: Operation<
  { query: string; glossary?: string; page: number },
  { glossaries: GlossaryRow[]; rows: TermRow[]; hasMore: boolean }
> = {
  input: z.object({ query: z.string().max(200).default(''), glossary: z.string(), page: z.natural().default(0) }),
  run(workspace, { query, glossary: selectedId, page }) {
    const { all: allGlossaries } = workspace.glossaries
    const glossaries = allGlossaries.map((glossary): GlossaryRow => ({
      id: computeFileId(glossary.file),
      title: glossary.title || glossary.id,
      file: glossary.file,
      layer: glossary.layer,
      workspaces: glossary.workspaces.map(({ value }) => value),
      applies: isBoundToDirectory(glossary, workspace.paths.cwd),
      source: glossary.provenance.isWritable ? undefined : glossary.parentSource.configuredSource?.name,
      requiresProjectCopy: requiresProjectCopy(glossary.provenance),
      count: glossary.terms.length,
      version: computeFileVersion(glossary),
    }))
    const selectedGlossary = allGlossaries[glossaries.findIndex(({ id }) => id === selectedId)]
    const endIndex = (page + 1) * PAGE_SIZE
    const matches = new Map<Term, LoadedGlossary>()
    const addMatch = (term: Term, glossary: LoadedGlossary): boolean =>
      (selectedGlossary === undefined || glossary === selectedGlossary ? matches.set(term, glossary) : matches).size >
      endIndex
    const normalizedQuery = normalizeTag(query).trim()
    if (normalizedQuery === '')
      (selectedGlossary ? [selectedGlossary] : allGlossaries).some((glossary) =>
        glossary.terms.some((term) => addMatch(term, glossary)),
      )
    else {
      for (const key of ['names', 'fields'] as const)
        getTermSearchIndex(workspace.glossaries).some(
          (indexEntry) => indexEntry[key].includes(normalizedQuery) && addMatch(indexEntry.term, indexEntry.glossary),
        )
    }
    const vocabulary = getVocabulary(workspace)
    const rows = [...matches].slice(endIndex - PAGE_SIZE, endIndex).map(([term, glossary]): TermRow => {
      const { name, aliases, fields, active } = term
      return {
        glossary: glossaries[allGlossaries.indexOf(glossary)]?.id ?? '',
        name,
        aliases,
        fields,
        active,
        muted: isTermMuted(workspace, term),
        hidden: vocabulary.glossaries.includes(glossary) && !vocabulary.terms.has(term),
      }
    })
    return { glossaries, rows, hasMore: matches.size > endIndex }
  },
}

/** Returns the glossary diagnostics. It is separate from `listGlossaryPage` because it scans every term. */
export const lintTerms: Operation<object, Diagnostic[]> = {
  input: z.object({}),
  run: async (workspace, _, context) =>
    (await runOperation(checkGlossaries, workspace, {}, context)).slice(0, MAX_RPC_DIAGNOSTICS),
}

/** Returns the current content of the term `name` and the version of its file. */
export const getTermForm: Operation<
  { glossary: string; name: string },
  Pick<Term, 'name' | 'aliases' | 'fields'> & { version: string }
> = {
  input: z.object({ glossary: REQUIRED_STRING_SCHEMA, name: REQUIRED_STRING_SCHEMA }),
  run(workspace, { glossary: id, name }) {
    const path = resolveFormPath(workspace, id, 'glossary')
    const glossary = workspace.glossaries.all.find(({ file }) => file === path)
    const term = glossary && findTerm(glossary, name)
    if (!glossary || !term) throw createNotFoundError(name)
    return { name: term.name, aliases: term.aliases, fields: term.fields, version: computeFileVersion(glossary) }
  },
}

export interface TermFormInput {
  /** The file ID. Defaults to the general glossary. */
  glossary?: string
  /** Saves the copy of a read-only term in the project. */
  project?: boolean
  oldName?: string
  name: string
  aliases?: string | undefined
  fields: Record<string, string>
  version?: string
}

export const saveTermForm: Operation<TermFormInput, MutationResult> = {
  input: z.object({
    glossary: z.string(),
    project: z.boolean(),
    oldName: z.string(),
    name: REQUIRED_STRING_SCHEMA,
    aliases: z.string(),
    fields: z.dict(z.string().required()),
    version: VERSION_SCHEMA,
  }),
  async run(workspace, { glossary: id, project, oldName, name, aliases, fields, version }, context) {
    const isNew = oldName === undefined
    // Only an existing term can be copied from a read-only glossary.
    const resolvePath = isNew ? resolveEditablePath : resolveFormPath
    const glossary = id ? resolvePath(workspace, id, 'glossary') : resolvePersonalGlossaryPath(workspace, 'general')
    const existingGlossary = workspace.glossaries.all.find(({ file }) => file === glossary)
    if (!isNew && !(existingGlossary && findTerm(existingGlossary, oldName))) throw createNotFoundError(oldName)
    const { warnings } = await runOperation(
      saveTerm,
      workspace,
      {
        glossary,
        name: oldName ?? name,
        rename: name,
        aliases,
        fields,
        version,
        project,
        // The form shows the destinations before the save, so its choice is explicit.
        allowShadowedCopy: true,
        repairSkipped: isNew,
        onlyNew: isNew || existingGlossary?.provenance.isWritable === false,
      },
      context,
    )
    return { warnings }
  },
}

export const removeTermFromGlossary: Operation<{ glossary: string; name: string; version?: string }, MutationResult> = {
  input: z.object({ glossary: REQUIRED_STRING_SCHEMA, name: REQUIRED_STRING_SCHEMA, version: VERSION_SCHEMA }),
  async run(workspace, { glossary, name, version }, context) {
    const { warnings } = await runOperation(
      removeTerm,
      workspace,
      { name, glossary: resolveEditablePath(workspace, glossary, 'glossary'), version },
      context,
    )
    return { warnings }
  },
}

/** Creates a task glossary, or updates the `title` and `workspaces` of `glossary` without renaming its file. */
export const saveGlossary: Operation<
  { glossary?: string; title: string; workspaces: string[]; version?: string },
  MutationResult & { id: string }
> = {
  input: z.object({
    glossary: z.string(),
    title: z.string().max(100).required(),
    workspaces: z.array(z.string().max(1000).required()),
    version: VERSION_SCHEMA,
  }),
  async run(workspace, { glossary, title, workspaces, version }, context) {
    // `title` is arbitrary text, so the file stem is derived from its letters and digits.
    const getFileStem = (): string => toFileStem(title.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, ' '))
    if (!glossary && getFileStem().toLowerCase() === 'general')
      throw new StenoError('usage', createMessage('term.general-reserved'))
    const file = glossary
      ? resolveEditablePath(workspace, glossary, 'glossary')
      : resolvePersonalGlossaryPath(workspace, getFileStem())
    const edit = (text = ''): string =>
      setGlossaryHeader(
        parseGlossary(text, file),
        title.trim(),
        workspaces.map((value) => value.trim()).filter(Boolean),
      )
    const oldGlossary = workspace.glossaries.all.find((candidate) => candidate.file === file)
    await applyChange(workspace, context, {
      summary: summarizeGlossarySave(oldGlossary && (oldGlossary.title || oldGlossary.id), title.trim()),
      edits: [glossary ? { file, kind: 'glossary', version, edit } : createNewFileEdit(file, 'glossary', edit())],
    })
    return { id: computeFileId(file), warnings: [] }
  },
}
