import type { ComponentFile } from '../../formats/external/component.ts';
import type { ImportNote } from '../../formats/external/reader.ts';
import type { Library } from '../../formats/libraries/parse.ts';
import type { PackAddress } from '../../formats/packs/address.ts';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
import type { ExternalFormat } from '../import/external-formats.ts';
import type { Provenance } from './provenance.ts';
/** One entry of a `use` list. */
export interface ConfiguredSource {
    name: string;
    /** The path or pack address as configured, without expansion. */
    source: string;
    /** The format in the entry's `from` field, if any. */
    declaredFormat?: ExternalFormat | undefined;
    /** The scope of the list that contains the entry. */
    scope: 'personal' | 'project';
    /** The settings file that contains the list. */
    settingsFile: string;
    provenance: Provenance;
    pack?: PackAddress | undefined;
    commit?: string | undefined;
    /** `undefined` for a pack that is not fetched yet. */
    path?: string | undefined;
    /** The pack's checkout was written by a release that dropped executable bits. */
    lacksFileModes?: boolean;
}
export interface SourceConversion {
    format: ExternalFormat;
    libraries: Library[];
    files: string[];
    /** Set only in the conversion of a source's skills and plugins. */
    components?: readonly ComponentFile[];
    /** One diagnostic for each file that could not be read. */
    diagnostics: Diagnostic[];
    /** Returns the notes on content that is skipped or behaves differently. This converts every file. */
    listNotes(): ImportNote[];
}
