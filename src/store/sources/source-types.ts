import type { ImportNote } from '../../formats/external/reader.ts'
import type { Library } from '../../formats/libraries/parse.ts'
import type { PackAddress } from '../../formats/packs/address.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import type { ExternalFormat } from '../import/external-formats.ts'
import type { Provenance } from './provenance.ts'

/** One entry of a `use` list. */
export interface ConfiguredSource {
  name: string
  /** As it is written. */
  source: string
  /** The tool whose files these are, if the entry says so. */
  declaredFormat?: ExternalFormat | undefined
  /** Whose list it is in. */
  scope: 'personal' | 'project'
  /** The file with that list. */
  settingsFile: string
  provenance: Provenance
  pack?: PackAddress | undefined
  commit?: string | undefined
  /** Undefined while a pack is not fetched. */
  path?: string | undefined
}

export interface SourceConversion {
  format: ExternalFormat
  libraries: Library[]
  files: string[]
  /** The files that could not be read. */
  diagnostics: Diagnostic[]
  /** What was passed over, or will work differently. This converts every file. */
  listNotes(): ImportNote[]
}
