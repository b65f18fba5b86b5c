import { basename, extname, join } from 'node:path'
import { TermMatcher } from '../../core/glossaries/matcher.ts'
import { createExactSpelling, deriveSpellings } from '../../core/glossaries/spellings.ts'
import { type Term, toTermKey } from '../../core/glossaries/terms.ts'
import { matchesWorkspaceDirectory } from '../../core/glossaries/workspace-match.ts'
import { LruCache } from '../../core/lru-cache.ts'
import type { Glossary } from '../../formats/glossaries/glossary.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { expandTilde, getPersonalDirectory } from '../fs/paths.ts'
import type { LoadedFile } from '../libraries/registry.ts'
import { serializeTerm } from '../sources/entry-fingerprints.ts'
import { isEntryTrusted, type Provenance } from '../sources/provenance.ts'
import {
  type FileKind,
  resolveUserSource,
  findProjectSources,
  type WorkspacePaths,
  resolveConfiguredPath,
  type Source,
} from '../sources/sources.ts'
import type { ProjectTrust } from '../state/trust.ts'

export const GLOSSARY_FILES: FileKind = {
  id: 'glossary',
  name: 'glossary',
  accepts: (name) => /^[^.].*\.md$/i.test(name) && !/^readme\b/i.test(name),
  setting: '"glossary.paths"',
}

export function getPersonalGlossaryDirectory(home: string): string {
  return join(getPersonalDirectory(home), 'glossary')
}

/** Returns the project's glossary directories, the personal one, and then the `configuredPaths` of `glossary.paths`. */
export function findGlossarySources(
  configuredPaths: readonly string[],
  paths: WorkspacePaths,
  trust: ProjectTrust,
  diagnostics: Diagnostic[],
): Source[] {
  return [
    ...findProjectSources('glossary', GLOSSARY_FILES, paths, trust, diagnostics),
    ...resolveUserSource(
      () => getPersonalGlossaryDirectory(paths.home),
      'personal',
      GLOSSARY_FILES,
      paths,
      diagnostics,
    ),
    ...configuredPaths.flatMap((path) =>
      resolveUserSource(() => resolveConfiguredPath(path, paths), 'config', GLOSSARY_FILES, paths, diagnostics).flatMap(
        (source) =>
          source.kind === 'folder'
            ? [
                source,
                ...resolveUserSource(
                  () => join(source.path, 'domains'),
                  'personal',
                  GLOSSARY_FILES,
                  paths,
                  diagnostics,
                ),
              ]
            : [source],
      ),
    ),
  ]
}

const LAYERS = ['project', 'task', 'general'] as const

export interface LoadedGlossary extends Glossary {
  /** The file name without its extension. */
  id: string
  layer: (typeof LAYERS)[number]
  parentSource: Source
  provenance: Provenance
  isHeldBack?: boolean | undefined
}

/** A session's overrides for task glossaries, by id. A glossary without one is selected by its `workspace` values. */
type TaskSwitches = Readonly<Record<string, 'on' | 'off'>>

export function isBoundToDirectory({ workspaces }: Glossary, cwd: string): boolean {
  return workspaces.length === 0 || workspaces.some(({ value }) => matchesWorkspaceDirectory(expandTilde(value), cwd))
}

/** Returns the sort key, where 0 wins. The user's `use` entries follow the layers, and an untrusted project is last. */
function getGlossaryPriority({ layer, provenance }: LoadedGlossary): number {
  if (!provenance.isTrusted) return LAYERS.length + 1
  return provenance.kind === 'user-entry' ? LAYERS.length : LAYERS.indexOf(layer)
}

/** All glossaries of a workspace, highest priority first. */
export class GlossaryCatalog {
  readonly all: LoadedGlossary[]
  readonly diagnostics: Diagnostic[]
  private readonly vocabularyCache = new LruCache<string, Vocabulary>(8)

  constructor(loaded: LoadedFile<Glossary>[], diagnostics: Diagnostic[]) {
    this.all = loaded
      .map(({ value, parentSource, isHeldBack }): LoadedGlossary => {
        const id = basename(value.file, extname(value.file))
        return {
          ...value,
          id,
          parentSource,
          provenance: parentSource.provenance,
          isHeldBack,
          // A glossary that the user listed keeps its layer, even if it is inside the project.
          layer: parentSource.provenance.isSelectedByProject
            ? 'project'
            : id.toLowerCase() === 'general'
              ? 'general'
              : 'task',
        }
      })
      .toSorted((a, b) => getGlossaryPriority(a) - getGlossaryPriority(b))
    this.diagnostics = [...diagnostics, ...this.all.flatMap((glossary) => glossary.diagnostics)]
  }

  /** Returns the terms that apply in `cwd`, given the session's `switches`. */
  getVocabulary(cwd: string, switches: TaskSwitches = {}): Vocabulary {
    const applicableGlossaries = this.all.filter((glossary) => {
      const hasSwitch = glossary.layer === 'task' && Object.hasOwn(switches, glossary.id)
      return hasSwitch ? switches[glossary.id] === 'on' : isBoundToDirectory(glossary, cwd)
    })
    return this.vocabularyCache.getOrCreate(
      applicableGlossaries.map(({ file }) => file).join('\0'),
      () => new Vocabulary(applicableGlossaries),
    )
  }
}

/** The terms of one glossary that have the same trust. */
interface TermGroup {
  glossary: LoadedGlossary
  terms: readonly Term[]
  isTrusted: boolean
}

/** Returns the terms in priority order. Those that the user saved in an untrusted project come first. */
function groupTermsByTrust(glossaries: readonly LoadedGlossary[]): TermGroup[] {
  const savedGroups: TermGroup[] = []
  const groups = glossaries.map((glossary) => {
    const { provenance, terms } = glossary
    if (provenance.isTrusted) return { glossary, terms, isTrusted: true }
    const { saved = [], other = [] } = Object.groupBy(terms, (term) =>
      isEntryTrusted(provenance, term, serializeTerm) ? 'saved' : 'other',
    )
    savedGroups.push({ glossary, terms: saved, isTrusted: true })
    return { glossary, terms: other, isTrusted: false }
  })
  return [...savedGroups, ...groups]
}

/**
 * The merged terms of several glossaries. A name shadows the same name in a lower-priority glossary, even if its term
 * is inactive.
 */
export class Vocabulary {
  readonly glossaries: LoadedGlossary[]
  /** Maps each term that is not shadowed to its glossary. */
  readonly terms = new Map<Term, LoadedGlossary>()
  /** The terms of an untrusted project that would replace or shadow one of the user's. */
  readonly withheldTerms: Term[] = []
  /** Those of `terms` that come from an untrusted project. */
  readonly untrustedTerms = new Set<Term>()
  /** All terms of `glossaries`, highest priority first. */
  readonly groups: readonly TermGroup[]
  private matcher: TermMatcher<Term> | undefined
  /** Matches only trusted terms. It is set only if there is an untrusted glossary. */
  private readonly trustedMatcher: TermMatcher<Term> | undefined
  private withheldMatcher: TermMatcher<Term> | undefined

  /** `glossaries` must have the untrusted ones last. */
  constructor(glossaries: LoadedGlossary[]) {
    this.glossaries = glossaries
    this.groups = groupTermsByTrust(glossaries)
    const names = new Set<string>()
    let skippedMatcher: TermMatcher<Term> | undefined
    for (const { glossary, terms, isTrusted } of this.groups) {
      const trustedMatcher = isTrusted ? undefined : (this.trustedMatcher ??= this.createMatcher())
      for (const term of terms) {
        const isWithheld =
          trustedMatcher &&
          (glossary.isHeldBack ||
            overlapsAnyName(term, trustedMatcher) ||
            overlapsAnyName(term, (skippedMatcher ??= createSkippedTermMatcher(glossaries))))
        if (isWithheld) this.withheldTerms.push(term)
        else if (names.size < names.add(toTermKey(term.name)).size) {
          this.terms.set(term, glossary)
          if (!isTrusted) this.untrustedTerms.add(term)
        }
      }
    }
  }

  /** Returns the active terms that occur in `text`, with trusted terms before untrusted ones. */
  match(text: string): Term[] {
    if (this.terms.size === 0 || text === '') return []
    const matches = (this.matcher ??= this.createMatcher()).match(text)
    return (this.trustedMatcher ? [...new Set([...this.trustedMatcher.match(text), ...matches])] : matches).filter(
      (term) => term.active,
    )
  }

  /** Returns the `withheldTerms` that occur in `text`. */
  matchWithheld(text: string): Term[] {
    if (this.withheldTerms.length === 0) return []
    this.withheldMatcher ??= createTermMatcher(this.withheldTerms)
    return this.withheldMatcher.match(text)
  }

  /**
   * Creates the matcher. An inactive term still masks shorter names inside it, but loses to an active term of the same
   * name.
   */
  private createMatcher(): TermMatcher<Term> {
    return new TermMatcher(this.listNames(true).concat(this.listNames(false)))
  }

  /** Lists the names and then the aliases of each glossary in turn. */
  private listNames(isActive: boolean): { name: string; value: Term }[] {
    const names: { name: string; value: Term }[] = []
    for (const group of this.groups) {
      const terms = group.terms.filter((term) => term.active === isActive && this.terms.has(term))
      terms.forEach((term) => names.push({ name: term.name, value: term }))
      terms.forEach((term) => term.aliases.forEach((name) => names.push({ name, value: term })))
    }
    return names
  }
}

const listTermNames = ({ name, aliases }: Term): string[] => [name, ...aliases]

function createTermMatcher(terms: readonly Term[]): TermMatcher<Term> {
  return new TermMatcher(
    terms.flatMap((term) => listTermNames(term).flatMap((name) => (name ? { name, value: term } : []))),
  )
}

/** Matches the trusted terms that failed to load. Their names stay reserved against an untrusted project. */
function createSkippedTermMatcher(glossaries: readonly LoadedGlossary[]): TermMatcher<Term> {
  return createTermMatcher(glossaries.flatMap(({ provenance, skipped }) => (provenance.isTrusted ? skipped : [])))
}

/**
 * Returns whether any spelling of `term` contains a name in `matcher`. The upper-case form covers case-sensitive names.
 */
function overlapsAnyName(term: Term, matcher: TermMatcher<Term>): boolean {
  return listTermNames(term).some((name) => {
    const spelling = createExactSpelling(name)
    const texts = [name, ...[spelling, ...deriveSpellings(name, spelling)].map(({ text }) => text)]
    return texts
      .flatMap((text) => [text, text.toUpperCase()])
      .some((text) => matcher.match(text, { includesPaths: true }).length > 0)
  })
}
