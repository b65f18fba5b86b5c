import type { RenderedDiagnostic } from '../i18n/render.ts'
import { FileLocationLabel } from './FileLocationLabel.tsx'

export function DiagnosticLine({ diagnostic: { file, line, message } }: { diagnostic: RenderedDiagnostic }) {
  return (
    <>
      <FileLocationLabel file={file} line={line} /> {message}
    </>
  )
}

/** Renders the items of a `.steno-notes` list. */
export function DiagnosticItems({ diagnostics }: { diagnostics: readonly RenderedDiagnostic[] }) {
  return diagnostics.map((diagnostic, index) => (
    <li key={index} data-tone={diagnostic.severity}>
      <span>
        <DiagnosticLine diagnostic={diagnostic} />
      </span>
    </li>
  ))
}
