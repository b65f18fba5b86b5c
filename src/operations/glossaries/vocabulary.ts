import { relative, sep } from 'node:path'
import { type Term, toTermKey } from '../../core/glossaries/terms.ts'
import { matchesWorkspaceDirectory } from '../../core/glossaries/workspace-match.ts'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { expandTilde } from '../../store/fs/paths.ts'
import type { LoadedGlossary, Vocabulary } from '../../store/glossaries/glossaries.ts'
import type { SessionContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'

/** Returns whether the config enables the glossary for this workspace and `preset`. Ignores session muting. */
export function isGlossaryEnabled({ config, paths }: Workspace, preset: string | undefined): boolean {
  const { enabled, presets, skipWorkspaces } = config.glossary
  const isPresetEnabled = presets.length === 0 || preset === undefined || presets.includes(preset)
  return (
    enabled &&
    isPresetEnabled &&
    !skipWorkspaces.some((pattern) => matchesWorkspaceDirectory(expandTilde(pattern), paths.cwd))
  )
}

/** Returns the active terms of `workspace`, applying the task glossary selection of `session` if given. */
export function getVocabulary(workspace: Workspace, session?: SessionContext): Vocabulary {
  return workspace.glossaries.getVocabulary(
    workspace.paths.cwd,
    session === undefined ? {} : workspace.runtime.sessions.read(session.owner).tasks,
  )
}

export function isGlossaryActive(workspace: Workspace, { owner, preset }: SessionContext): boolean {
  return isGlossaryEnabled(workspace, preset) && !workspace.runtime.sessions.read(owner).muted
}

const getMutedKeys = memoizeByIdentity((names: string[]) => new Set(names.map((name) => toTermKey(name.trim()))))

export const isTermMuted = ({ config }: Workspace, { name }: Term): boolean =>
  getMutedKeys(config.glossary.mutedTerms).has(toTermKey(name))

/** Returns the terms to inject for `text`. A muted term still masks the shorter names inside it. */
export const matchUnmutedTerms = (workspace: Workspace, vocabulary: Vocabulary, text: string): Term[] =>
  vocabulary.match(text).filter((term) => !isTermMuted(workspace, term))

/** Returns the root-relative path of a project `glossary` for the model, or `undefined` for a personal one. */
export function getProjectGlossaryPath({ paths }: Workspace, glossary: LoadedGlossary | undefined): string | undefined {
  return glossary?.provenance.owner === 'project' ? relative(paths.root, glossary.file).replaceAll(sep, '/') : undefined
}
