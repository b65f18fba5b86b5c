/** Matches the path of a pack checkout, whose directory is named after its commit. */
const CHECKOUT_PREFIX_PATTERN = /^.*[/\\][\da-f]{40,}[/\\]/

/** Renders the last three segments of `file`, with the full path as a tooltip. */
export function FileLocationLabel({ file, line }: { file: string; line?: number | undefined }) {
  return (
    <span className="steno-file-location" title={file}>
      {file.replace(CHECKOUT_PREFIX_PATTERN, '').split(/[/\\]/).slice(-3).join('/')}
      {line !== undefined && `:${line}`}
    </span>
  )
}
