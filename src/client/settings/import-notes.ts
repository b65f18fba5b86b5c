import type { RenderedDiagnostic } from '../../i18n/render.ts'

/** Converts an import note to a diagnostic with the text `message`. A skipped entry is a warning. */
export function toImportDiagnostic(
  { kind, file, line }: { kind: string; file: string; line?: number | undefined },
  message: string,
): RenderedDiagnostic {
  return {
    severity: kind === 'skipped' ? 'warning' : 'note',
    code: kind,
    file,
    ...(line !== undefined && { line }),
    message,
  }
}
