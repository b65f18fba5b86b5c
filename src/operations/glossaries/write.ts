import z from '@deepseek-ai/schemastery'
import {
  toFieldId,
  splitAliases,
  TERM_STATUSES,
  parseTermStatus,
  type Term,
  toTermKey,
} from '../../core/glossaries/terms.ts'
import { maskSecrets } from '../../core/secrets/secrets.ts'
import { findTerm, type TermChange, removeGlossaryTerm, upsertTerm } from '../../formats/glossaries/edit.ts'
import { MAX_TERM_NAME_LENGTH } from '../../formats/glossaries/glossary.ts'
import { StenoError } from '../../i18n/error.ts'
import { diagnosticToMessage, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { createReadOnlySourceError } from '../errors.ts'
import { applyChange } from '../history/change.ts'
import { summarizeTermSave } from '../history/summaries.ts'
import type { Operation } from '../operation.ts'
import { describeRemovedComment } from '../removed-comment.ts'
import type { RequestContext } from '../request-context.ts'
import { removeSavedSuggestions } from '../suggestions/pending.ts'
import { findExistingTarget, isProjectOwnedFile, requiresProjectCopy, resolveSaveTarget } from '../target.ts'
import type { Workspace } from '../workspace.ts'
import { lintGlossaries, lintUnsplitNames } from './lint.ts'
import { enforceRewriteLimit } from './rewrite-limit.ts'
import { createGlossaryResolver, resolveProjectCopyPath } from './target.ts'
import { findSimilarTermNames, findTermByName } from './terms.ts'
import { getVocabulary } from './vocabulary.ts'

export interface TermTarget {
  name: string
  glossary?: string | undefined
  project?: boolean | undefined
  /** The hash of the file when its form was opened. */
  version?: string | undefined
}

const TERM_TARGET_FIELDS = {
  name: z.string().required(),
  glossary: z.string(),
  project: z.boolean(),
  version: z.string(),
}

export interface SaveTermInput extends TermTarget {
  rename?: string | undefined
  aliases?: string[] | string | undefined
  fields: Record<string, string>
  /** Rejects the save if the term exists. */
  onlyNew?: boolean | undefined
  /** With `onlyNew`, still allows a save onto a term that the parser skipped, such as one with no definition. */
  repairSkipped?: boolean | undefined
  /** Allows a personal copy of a term that a project's source would shadow. */
  allowShadowedCopy?: boolean | undefined
}

function validateTermName(rawName: string): string {
  const name = rawName.trim().replace(/\s+/g, ' ')
  if (name === '' || name.length > MAX_TERM_NAME_LENGTH)
    throw new StenoError(
      'usage',
      createMessage('term.name-length', { length: name.length, limit: MAX_TERM_NAME_LENGTH }),
    )
  return name
}

function validateTermChange({ name: rawName, rename, aliases, fields }: SaveTermInput): TermChange {
  const name = validateTermName(rawName)
  for (const [key, value] of Object.entries(fields)) {
    if (!/^[\p{L}\p{N}][^:：*`\r\n]{0,39}$/u.test(key) || toFieldId(key) === 'aliases')
      throw new StenoError('usage', createMessage('term.bad-key', { key }))
    if (toFieldId(key) === 'status' && value !== '' && !parseTermStatus(value)) {
      throw new StenoError('usage', createMessage('term.bad-status', { value, statuses: Object.keys(TERM_STATUSES) }))
    }
  }
  const aliasList = [aliases ?? []]
    .flat()
    .flatMap(splitAliases)
    .filter((alias) => toTermKey(alias) !== toTermKey(rename ?? name))
  return {
    name,
    rename: rename === undefined ? undefined : validateTermName(rename),
    aliases: aliases === undefined ? undefined : [...new Set(aliasList)],
    fields,
  }
}

function formatTermChange({ aliases, fields }: TermChange): string {
  const entries = Object.entries({ ...(aliases && { aliases: aliases.join(', ') }), ...fields })
  return entries.map(([key, value]) => `${key}: ${value || '""'}`).join('; ')
}

/** Returns the active term `name` if it belongs to a read-only source. */
function findReadOnlyTerm(workspace: Workspace, { session }: RequestContext, name: string) {
  const { terms } = getVocabulary(workspace, session)
  const [term, glossary] = terms.entries().find(([candidate]) => toTermKey(candidate.name) === toTermKey(name)) ?? []
  const configuredSource = glossary?.provenance.isWritable ? undefined : glossary?.parentSource.configuredSource
  return term && glossary && configuredSource ? { term, file: glossary.file, use: configuredSource } : undefined
}

function createTermCopy({ name, aliases, fields }: Term, requestedChange: TermChange): TermChange {
  const changedKeysById = new Map(Object.keys(requestedChange.fields).map((key) => [toFieldId(key), key]))
  const originalFields = fields.map(({ id, value }) => [changedKeysById.get(id) ?? id, value] as const)
  return {
    name: requestedChange.rename ?? name,
    aliases: requestedChange.aliases ?? aliases,
    fields: { ...Object.fromEntries(originalFields), ...requestedChange.fields },
  }
}

/**
 * Returns the aliases of the untrusted `original` that its personal copy omits, because they would become trusted. Of
 * those in `requestedChange`, it omits only the names of trusted terms, including those of inactive glossaries.
 */
function listUntrustedAliases({ glossaries }: Workspace, original: Term, requestedChange: TermChange): string[] {
  if (!requestedChange.aliases) return original.aliases
  const trustedTerms = glossaries.all.flatMap(({ provenance, terms }) => (provenance.isTrusted ? terms : []))
  const trustedKeys = new Set(trustedTerms.flatMap(({ name, aliases }) => [name, ...aliases].map(toTermKey)))
  const conflictingKeys = trustedKeys.intersection(new Set(original.aliases.map(toTermKey)))
  return requestedChange.aliases.filter((alias) => conflictingKeys.has(toTermKey(alias)))
}

function createGlossaryParser({ runtime }: Workspace, file: string) {
  return (text: string) => runtime.glossaries.getCachedFile(file).parse(text)
}

export interface SavedTerm {
  name: string
  file: string
  action: 'created' | 'updated' | 'unchanged'
  warnings: LocalizedMessage[]
}

async function applyTermSave(workspace: Workspace, input: SaveTermInput, context: RequestContext): Promise<SavedTerm> {
  const requestedChange = validateTermChange(input)
  const { glossary: reference, project, version } = input
  const resolver = createGlossaryResolver(workspace, context.session)
  const readOnlyTerm = findReadOnlyTerm(workspace, context, requestedChange.name)
  const isCopy =
    readOnlyTerm && (!reference || resolver.resolveReference(reference, project ?? false) === readOnlyTerm.file)
  const isProjectCopyRequired = isCopy && requiresProjectCopy(readOnlyTerm.use.provenance)
  const isRename = toTermKey(requestedChange.rename ?? requestedChange.name) !== toTermKey(requestedChange.name)
  if (isProjectCopyRequired && !project && !isRename && !input.allowShadowedCopy)
    throw new StenoError(
      'refused',
      createMessage('use.copy-needs-project', {
        name: readOnlyTerm.term.name,
        source: readOnlyTerm.use.name,
        option: '--glossary general',
      }),
    )
  const copyFile = isProjectCopyRequired && project ? resolveProjectCopyPath(workspace, context.session) : undefined
  const file = resolveSaveTarget(resolver, {
    name: requestedChange.name,
    file: isCopy ? copyFile : reference,
    project,
  })
  const untrustedOriginal = isCopy && !readOnlyTerm.use.provenance.isTrusted ? readOnlyTerm.term : undefined
  const omittedAliases =
    untrustedOriginal && !isProjectOwnedFile(workspace, file)
      ? listUntrustedAliases(workspace, untrustedOriginal, requestedChange)
      : []
  const change = isCopy ? createTermCopy(readOnlyTerm.term, requestedChange) : requestedChange
  if (omittedAliases.length > 0) change.aliases = change.aliases?.filter((alias) => !omittedAliases.includes(alias))
  const parseText = createGlossaryParser(workspace, file)
  let name = change.name
  let removedAliases: string[] = []
  let unsplitNameWarnings: LocalizedMessage[] = []
  let action: SavedTerm['action'] = 'created'
  const edit = (text = ''): string => {
    const glossary = parseText(text)
    const existingTerm = findTerm(glossary, change.name)
    if (existingTerm && input.onlyNew && !(input.repairSkipped && glossary.skipped.includes(existingTerm)))
      throw new StenoError('refused', createMessage('term.taken', { name: existingTerm.name, file }))
    const conflictingTerm =
      change.rename === undefined ? undefined : findTerm({ ...glossary, skipped: [] }, change.rename)
    if (conflictingTerm && conflictingTerm !== existingTerm)
      throw new StenoError('refused', createMessage('term.taken', { name: conflictingTerm.name, file }))
    const isAlias = (alias: string): boolean => toTermKey(alias) === toTermKey(change.name)
    const aliasOwner = existingTerm ? undefined : glossary.terms.find(({ aliases }) => aliases.some(isAlias))
    if (aliasOwner) throw new StenoError('refused', createMessage('term.is-alias', { name, holder: aliasOwner.name }))
    removedAliases = existingTerm?.aliases.filter((alias) => change.aliases?.includes(alias) === false) ?? []
    name = change.rename ?? existingTerm?.name ?? change.name
    action = existingTerm ? 'updated' : 'created'
    const updatedText = upsertTerm(glossary, change, parseText)
    unsplitNameWarnings =
      lintUnsplitNames(glossary).length > 0 ? [] : lintUnsplitNames(parseText(updatedText)).map(diagnosticToMessage)
    return updatedText
  }
  const oldGlossary = workspace.glossaries.all.find((glossary) => glossary.file === file)
  const oldName = oldGlossary && findTerm(oldGlossary, change.name)?.name
  const { changed: hasChanged, after: updatedWorkspace } = await applyChange(workspace, context, {
    summary: summarizeTermSave(oldName, change.rename ?? oldName ?? name),
    edits: [{ file, kind: 'glossary', edit, version: isCopy ? undefined : version }],
    text: formatTermChange(change),
    untrustedOriginal,
  })
  await removeSavedSuggestions(workspace, { kind: 'term', term: name, text: '' })
  const vocabulary = getVocabulary(updatedWorkspace, context.session)
  const warnings = vocabulary.glossaries.some((glossary) => glossary.file === file)
    ? lintGlossaries(vocabulary, (term) => toTermKey(term.name) === toTermKey(name)).map(diagnosticToMessage)
    : [createMessage('term.not-here', { file })]
  if (omittedAliases.length > 0) warnings.unshift(createMessage('use.copy-omits-aliases', { names: omittedAliases }))
  if (isCopy)
    warnings.unshift(
      createMessage(project ? 'use.project-copy' : 'use.own-copy', { name, source: readOnlyTerm.use.name }),
    )
  if (removedAliases.length > 0) warnings.unshift(createMessage('term.aliases-dropped', { names: removedAliases }))
  return { name, file, action: hasChanged ? action : 'unchanged', warnings: [...warnings, ...unsplitNameWarnings] }
}

export const saveTerm: Operation<SaveTermInput, SavedTerm> = {
  input: z.object({
    ...TERM_TARGET_FIELDS,
    rename: z.string(),
    aliases: z.union([z.array(z.string().required()), z.string()]),
    fields: z.dict(z.string().required()),
    onlyNew: z.boolean(),
    repairSkipped: z.boolean(),
    allowShadowedCopy: z.boolean(),
  }),
  run: (workspace, input, context) =>
    enforceRewriteLimit(workspace, context, input.name, () => applyTermSave(workspace, input, context)),
}

export const removeTerm: Operation<TermTarget, { name: string; file: string; warnings: LocalizedMessage[] }> = {
  input: z.object(TERM_TARGET_FIELDS),
  async run(workspace, { name, glossary: reference, project, version }, context) {
    const createMissingTermError = (): StenoError => {
      const vocabulary = getVocabulary(workspace, context.session)
      const matchingTerm = findTermByName(vocabulary, name)
      const similarNames = matchingTerm ? [matchingTerm.name] : findSimilarTermNames(vocabulary, name)
      return new StenoError('not-found', createMessage('term.not-found', { name, near: similarNames }))
    }
    const file = findExistingTarget(createGlossaryResolver(workspace, context.session), {
      name,
      file: reference,
      project,
    })
    const readOnlyTerm = file === undefined ? findReadOnlyTerm(workspace, context, name) : undefined
    if (readOnlyTerm) throw createReadOnlySourceError(name, readOnlyTerm.use, readOnlyTerm.file)
    if (file === undefined) throw createMissingTermError()
    const parseText = createGlossaryParser(workspace, file)
    let groupName: string | undefined
    let comment = ''
    const edit = (text = ''): string => {
      const glossary = parseText(text)
      const term = findTerm(glossary, name)
      if (!term) throw createMissingTermError()
      const removal = removeGlossaryTerm(glossary, term, parseText)
      groupName = removal.formerGroup?.name
      comment = removal.comment
      return removal.text
    }
    const summary = createMessage('did.remove-term', { name: maskSecrets(name) })
    const { after: updatedWorkspace } = await applyChange(workspace, context, {
      summary,
      edits: [{ file, kind: 'glossary', edit, version }],
    })
    const errors = updatedWorkspace.glossaries.diagnostics.filter(
      (diagnostic) => diagnostic.file === file && diagnostic.severity === 'error',
    )
    return {
      name,
      file,
      warnings: [
        ...describeRemovedComment(comment),
        ...(groupName ? [createMessage('glossary.group-is-term', { name: groupName })] : []),
        ...errors.slice(0, 5).map(diagnosticToMessage),
      ],
    }
  },
}
