// Lists what a pack's checkout contains, by category. To compare another kind of content, add it to `PACK_CATEGORIES`.
import { toTermKey } from '../../core/glossaries/terms.ts'
import { normalizeTag, TagIndex } from '../../core/tags.ts'
import { FileError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import { canShadowEntry } from '../../store/packs/unfetched-packs.ts'
import { getRulePathInSource } from '../../store/rules/scoped-rules.ts'
import type { ConfiguredSource } from '../../store/sources/configured-sources.ts'
import { hasPriorityOver } from '../../store/sources/source-priority.ts'
import { listDeclaredApprovals } from '../live/approval.ts'
import { isFromConfiguredSource } from '../sources/list.ts'
import type { Workspace } from '../workspace.ts'
import { readPackRules } from './rules.ts'
import { listSkillFiles } from './skill-files.ts'

/** One unit of comparison, such as a snippet. */
export interface PackItem {
  /** Identifies the item across commits. */
  name: string
  /** The heading of its diff. Empty if `lines` need none. */
  label: string
  /** All of its content that has an effect. */
  lines: string[]
  /** The names by which it can shadow another source's item. */
  claimedNames?: string[]
}

/** A name of the user's, and the file that defines it. */
export interface ShadowedName {
  name: string
  file: string
}

export interface LoadedCheckout {
  directory: string
  /** Loads only `directory`. */
  workspace: Workspace
}

export interface PackCategoryDefinition {
  heading: LocalizedMessage
  listItems: (checkout: LoadedCheckout) => PackItem[]
  /** The items whose names the summary lists, if they differ from those that are diffed. */
  listSummaryItems?: (checkout: LoadedCheckout) => PackItem[]
  /** Returns a function from a claimed name to the user's name that `pack` would shadow with it. */
  createShadowLookup?(workspace: Workspace, pack: ConfiguredSource): (name: string) => ShadowedName | undefined
}

const indentLine = (line: string): string => `  ${line}`

/** Formats a field as lines. A text of several lines is indented, so that it cannot be read as another field. */
function formatField(key: string, value: unknown): string[] {
  if (value === undefined) return []
  if (typeof value === 'string')
    return value.includes('\n') ? [`${key}:`, ...value.split('\n').map(indentLine)] : [`${key}: ${value || '""'}`]
  if (typeof value !== 'object' || value === null) return [`${key}: ${JSON.stringify(value)}`]
  return Object.entries(value).flatMap(([childKey, child]) => formatField(`${key}.${childKey}`, child))
}

const formatNonEmptyFields = (fields: Record<string, string>): string[] =>
  Object.entries(fields).flatMap(([key, value]) => formatField(key, value || undefined))

function readRuleLines({ directory }: LoadedCheckout): string[] {
  try {
    const text = readPackRules(directory).trimEnd()
    return text === '' ? [] : text.split('\n')
  } catch (error) {
    // `writePackRules` reports the read error.
    if (error instanceof FileError) return []
    throw error
  }
}

function createTagShadowLookup(
  { catalog, configuredSources }: Workspace,
  pack: ConfiguredSource,
): (name: string) => ShadowedName | undefined {
  const userNames = new TagIndex<ShadowedName>()
  for (const entry of catalog.entries.toReversed()) {
    const { provenance, file } = entry.library
    if (provenance.owner !== 'user' || !canShadowEntry(pack, entry, configuredSources)) continue
    for (const name of [entry.tag, ...entry.aliases, ...entry.names])
      userNames.set(normalizeTag(name), { name: `#${name}`, file })
  }
  return (name) => {
    const activeEntry = catalog.tags.get(normalizeTag(name))
    const takesEffect =
      !activeEntry ||
      isFromConfiguredSource(activeEntry.library.parentSource, pack) ||
      canShadowEntry(pack, activeEntry, configuredSources)
    // Tags match by longest prefix, so #专注处理 also shadows the user's #专注.
    return takesEffect ? userNames.matchAt(name, 0)?.value : undefined
  }
}

function listNonSkillEntries(workspace: Workspace): CatalogEntry[] {
  const components = workspace.componentSources.flatMap(({ conversion }) => conversion?.components ?? [])
  const skillFiles = new Set(components.flatMap(({ skill, file }) => (skill ? file : [])))
  return workspace.catalog.entries.filter(({ library }) => !skillFiles.has(library.file))
}

const SNIPPETS: PackCategoryDefinition = {
  heading: createMessage('sync.snippets'),
  listItems: ({ workspace }) =>
    listNonSkillEntries(workspace).map(({ tag, aliases, short, names, description, body, prepend, append, vars }) => {
      const otherNames = short !== undefined && names.includes(short) ? [...aliases, short] : aliases
      return {
        name: tag,
        label: `#${tag}`,
        claimedNames: [tag, ...otherNames],
        lines: [
          ...formatNonEmptyFields({ aliases: otherNames.join(', '), description }),
          ...vars.flatMap(({ name, ...options }) => [
            `vars.${name}:`,
            ...Object.entries(options).flatMap(([key, value]) => formatField(key, value).map(indentLine)),
          ]),
          ...formatNonEmptyFields({ prepend, append }),
          'body:',
          ...body.split('\n').map(indentLine),
        ],
      }
    }),
  createShadowLookup: createTagShadowLookup,
}

const SKILLS: PackCategoryDefinition = {
  heading: createMessage('sync.skills'),
  listItems: ({ workspace }) =>
    listSkillFiles(workspace).map(({ path, tags, lines }) => ({ name: path, label: path, lines, claimedNames: tags })),
  listSummaryItems: ({ workspace }) =>
    listSkillFiles(workspace).map(({ path, skillName, lines }) => ({
      name: skillName || path,
      label: '',
      lines: [path, ...lines],
    })),
  createShadowLookup: createTagShadowLookup,
}

const TERMS: PackCategoryDefinition = {
  heading: createMessage('sync.terms'),
  listItems: ({ workspace }) =>
    workspace.glossaries.all.flatMap(({ terms, workspaces }) =>
      terms.map(({ name, aliases, fields, active }) => ({
        name,
        label: name,
        claimedNames: [name, ...aliases],
        lines: [
          ...formatNonEmptyFields({
            aliases: aliases.join(', '),
            workspace: workspaces.map(({ value }) => value).join(', '),
          }),
          ...fields.flatMap(({ id, value }) => formatField(id, value)),
          ...(active ? [] : formatField('active', false)),
        ],
      })),
    ),
  createShadowLookup({ glossaries, configuredSources }, pack) {
    const userNames = new Map<string, ShadowedName>()
    for (const glossary of glossaries.all.toReversed()) {
      if (glossary.provenance.owner !== 'user' || !hasPriorityOver(pack, glossary, configuredSources)) continue
      for (const name of glossary.terms.flatMap((term) => [term.name, ...term.aliases]))
        userNames.set(toTermKey(name), { name, file: glossary.file })
    }
    return (name) => userNames.get(toTermKey(name))
  },
}

const RULES: PackCategoryDefinition = {
  heading: createMessage('sync.rules'),
  listItems(checkout) {
    const lines = readRuleLines(checkout)
    return lines.length > 0 ? [{ name: 'rules.md', label: '', lines }] : []
  },
  listSummaryItems: (checkout) =>
    [...new Set(readRuleLines(checkout).map((line) => line.trim()))]
      .filter((line) => line !== '')
      .map((name) => ({ name, label: '', lines: [] })),
}

const SCOPED_RULES: PackCategoryDefinition = {
  heading: createMessage('scoped-rule.pack-heading'),
  listItems: ({ workspace }) =>
    workspace.scopedRules.rules.map((rule) => {
      const { mode, paths, description, text } = rule
      const name = getRulePathInSource(rule)
      const fields = formatNonEmptyFields({ mode, paths: paths.join(', '), description })
      return { name, label: name, lines: [...fields, 'text:', ...text.split('\n').map(indentLine)] }
    }),
}

const COMMANDS: PackCategoryDefinition = {
  heading: createMessage('sync.commands'),
  listItems: ({ workspace }) =>
    listDeclaredApprovals(workspace.catalog.entries).map(({ kind, text }) => ({
      name: `${kind}: ${text}`,
      label: '',
      lines: formatField(kind, text),
    })),
}

/** The categories in display order. */
export const PACK_CATEGORIES = {
  snippets: SNIPPETS,
  skills: SKILLS,
  terms: TERMS,
  rules: RULES,
  scopedRules: SCOPED_RULES,
  commands: COMMANDS,
}
