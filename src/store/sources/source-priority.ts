import { getSourcePriority } from './provenance.ts'
import type { ConfiguredSource } from './source-types.ts'
import type { Source } from './sources.ts'

/** A snippet or a glossary, with the source that it was loaded from. */
export interface SourceMember {
  parentSource: Pick<Source, 'provenance' | 'configuredSource'>
  isStarter?: boolean
  /** Overrides the trust of the source, for an entry that the user saved in an untrusted project. */
  isTrusted?: boolean
}

/** Returns whether a name in `pack` shadows the same name in `member`. `configuredSources` is in priority order. */
export function hasPriorityOver(
  pack: ConfiguredSource,
  { parentSource: { provenance, configuredSource }, isStarter, isTrusted = provenance.isTrusted }: SourceMember,
  configuredSources: readonly ConfiguredSource[],
): boolean {
  if (!pack.provenance.isTrusted) return false
  if (isStarter) return true
  const findListIndex = (entry: ConfiguredSource | undefined): number =>
    configuredSources.findIndex(
      ({ source, settingsFile }) => source === entry?.source && settingsFile === entry.settingsFile,
    )
  const difference = getSourcePriority(pack.provenance, false) - getSourcePriority({ ...provenance, isTrusted }, false)
  return (difference || findListIndex(pack) - findListIndex(configuredSource)) < 0
}
