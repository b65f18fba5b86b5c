import z from '@deepseek-ai/schemastery'
import { toTermKey } from '../../core/glossaries/terms.ts'
import { mergeConfigs, resolveConfig } from '../../formats/settings/config.ts'
import { parseSettings, updateSettingsText } from '../../formats/settings/settings.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { getPersonalSettingsFile } from '../../store/fs/paths.ts'
import { applyChange } from '../history/change.ts'
import type { Operation } from '../operation.ts'
import type { Workspace } from '../workspace.ts'
import { findSimilarTermNames, findTermByName } from './terms.ts'
import { getVocabulary } from './vocabulary.ts'

export interface TermMuteResult {
  name: string
  muted: boolean
  changed: boolean
  warnings: LocalizedMessage[]
}

/** Finds `name` among the muted names and in every glossary, since a muted term may be removed or apply elsewhere. */
function findExactName({ config, glossaries }: Workspace, name: string): string | undefined {
  const termNames = glossaries.all.flatMap(({ terms }) => terms.map((term) => term.name))
  return [...config.glossary.mutedTerms, ...termNames].find((other) => toTermKey(other) === toTermKey(name.trim()))
}

/** Adds a term to the user's `glossary.mutedTerms`, or removes it. No glossary is changed. */
export const setTermMuted: Operation<{ name: string; muted: boolean }, TermMuteResult> = {
  input: z.object({ name: z.string().max(500).required(), muted: z.boolean().required() }),
  async run(workspace, { name: requestedName, muted }, context) {
    const { runtime, paths } = workspace
    const { session } = context
    const vocabulary = getVocabulary(workspace, session)
    const name = findExactName(workspace, requestedName) ?? findTermByName(vocabulary, requestedName)?.name
    if (name === undefined) {
      const near = findSimilarTermNames(vocabulary, requestedName)
      throw new StenoError('not-found', createMessage('term.not-found', { name: requestedName, near }))
    }
    const file = getPersonalSettingsFile(paths.home)
    const edit = (text: string | undefined): string | undefined => {
      const { values } = parseSettings(text ?? '', file)
      const { mutedTerms } = resolveConfig(mergeConfigs(runtime.baseConfig, values)).glossary
      const otherNames = mutedTerms.filter((other) => toTermKey(other.trim()) !== toTermKey(name))
      const wasMuted = otherNames.length < mutedTerms.length
      if (wasMuted === muted) return text
      const names = muted ? [...otherNames, name] : otherNames
      const isDefault = names.length + runtime.baseConfig.glossary.mutedTerms.length === 0
      return updateSettingsText(text, file, ['glossary', 'mutedTerms'], isDefault ? undefined : names)
    }
    const { changed } = await applyChange(workspace, context, {
      summary: createMessage(muted ? 'did.mute-term' : 'did.unmute-term', { name }),
      edits: [{ file, kind: 'settings', edit }],
    })
    const isSessionMuted = !muted && session !== undefined && runtime.sessions.read(session.owner).muted
    return { name, muted, changed, warnings: isSessionMuted ? [createMessage('term.session-muted')] : [] }
  },
}
