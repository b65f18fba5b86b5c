import { basename, join } from 'node:path'
import { normalizeTag } from '../../core/tags.ts'
import { findTerm } from '../../formats/glossaries/edit.ts'
import { type LoadedGlossary, getPersonalGlossaryDirectory } from '../../store/glossaries/glossaries.ts'
import { resolveConfiguredPath } from '../../store/sources/sources.ts'
import type { SessionContext } from '../request-context.ts'
import { requireWritablePath, type TargetResolver, resolveProjectPath, requireSingleFile } from '../target.ts'
import type { Workspace } from '../workspace.ts'
import { getVocabulary } from './vocabulary.ts'

/** Replaces the path separators in `name`: "CI/CD" is stored in `CI-CD.md`. */
const toGlossaryId = (name: string): string => name.replace(/\s*[/\\]\s*/g, '-')

/** Returns whether `reference` is a path. A slash is not sufficient, since a glossary name can contain one. */
const isPath = (reference: string): boolean =>
  basename(reference) !== reference && /^(?:[.~/\\]|[a-z]:)|\.md$/i.test(reference)

export function matchesGlossaryName({ id, title }: LoadedGlossary, name: string): boolean {
  return normalizeTag(title) === normalizeTag(name) || normalizeTag(id) === normalizeTag(toGlossaryId(name))
}

/** Creates the resolver that selects the glossary file for a term. */
export function createGlossaryResolver(workspace: Workspace, session?: SessionContext): TargetResolver {
  const { glossaries, paths } = workspace
  const activeGlossaries = getVocabulary(workspace, session).glossaries
  const getGlossaryPath = (id: string, isProject: boolean): string =>
    isProject
      ? resolveProjectPath(workspace, join('glossary', `${id}.md`))
      : join(getPersonalGlossaryDirectory(paths.home), `${id}.md`)
  return {
    workspace,
    sources: workspace.glossarySources,
    findFilesContaining: (name) => activeGlossaries.filter((glossary) => findTerm(glossary, name)),
    resolveReference(reference, isProject) {
      if (isPath(reference)) return resolveConfiguredPath(reference, { ...paths, root: paths.cwd })
      const id = reference.replace(/\.md$/i, '')
      const matches = glossaries.all.filter((glossary) => matchesGlossaryName(glossary, id))
      const projectFiles = matches.flatMap(({ layer, file }) => (layer === 'project' ? file : []))
      // A name resolves to a project glossary only if `isProject` is set or no personal glossary matches.
      const personalMatch = isProject ? undefined : matches.find(({ layer }) => layer !== 'project')
      if (personalMatch) return personalMatch.file
      return projectFiles.length > 0 && (isProject || id !== 'general')
        ? requireSingleFile(projectFiles, reference)
        : getGlossaryPath(toGlossaryId(id), isProject)
    },
    getDefaultFile: (isProject) =>
      (isProject
        ? activeGlossaries.find(({ layer, provenance }) => layer === 'project' && provenance.isWritable)?.file
        : undefined) ?? getGlossaryPath(isProject ? 'project' : 'general', isProject),
    projectOnlyCode: 'term.projects-own',
  }
}

/** Returns the path of the personal glossary `name`. The file need not exist. */
export function resolvePersonalGlossaryPath(workspace: Workspace, name: string): string {
  const file = join(getPersonalGlossaryDirectory(workspace.paths.home), `${name}.md`)
  return requireWritablePath(workspace, file, workspace.glossarySources)
}

/** Returns a glossary in the project's `.dsh/steno`. Unlike one in a `use` list, it has priority over every source. */
export function resolveProjectCopyPath(workspace: Workspace, session?: SessionContext): string {
  return (
    getVocabulary(workspace, session).glossaries.find(({ provenance }) => provenance.kind === 'project-directory')
      ?.file ?? resolveProjectPath(workspace, join('glossary', 'project.md'))
  )
}
